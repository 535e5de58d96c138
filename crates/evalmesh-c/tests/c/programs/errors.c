// Mistakes give codes. Valgrind sees to it that none of them touches memory that it should not.
#include "check.h"

static void null_contexts(void) {
  float value = 0;
  FAILS(INVALID_VALUE, evalmesh_map1f(NULL, EVALMESH_MAP1_INDEX, 0, 1, 1, 1, &value));
  FAILS(INVALID_VALUE, evalmesh_eval_mesh2(NULL, EVALMESH_FILL, 0, 1, 0, 1));
  FAILS(INVALID_VALUE, evalmesh_eval_coord1fv(NULL, &value));
  FAILS(INVALID_VALUE, evalmesh_get_floatv(NULL, EVALMESH_MAX_EVAL_ORDER, &value));
  FAILS(INVALID_VALUE, evalmesh_set_sink(NULL, NULL));
  FAILS(INVALID_VALUE, evalmesh_clear(NULL));
  FAILS(INVALID_VALUE, evalmesh_get_error(NULL));
  CHECK(!evalmesh_is_enabled(NULL, EVALMESH_AUTO_NORMAL) && !evalmesh_get_draw(NULL, 0).count);
  CHECK(!evalmesh_vertex_count(NULL) && !evalmesh_positions(NULL) && *evalmesh_error_message(NULL));
  evalmesh_context_free(NULL);
}

static void null_arrays(evalmesh_context *c) {
  FAILS(INVALID_VALUE, evalmesh_map1d(c, EVALMESH_MAP1_INDEX, 0, 1, 1, 1, NULL));
  FAILS(INVALID_VALUE, evalmesh_map2f(c, EVALMESH_MAP2_INDEX, 0, 1, 1, 1, 0, 1, 1, 1, NULL));
  FAILS(INVALID_VALUE, evalmesh_eval_coord2dv(c, NULL));
  FAILS(INVALID_VALUE, evalmesh_color4fv(c, NULL));
  FAILS(INVALID_VALUE, evalmesh_get_booleanv(c, EVALMESH_AUTO_NORMAL, NULL));
  FAILS(INVALID_VALUE, evalmesh_get_mapiv(c, EVALMESH_MAP1_INDEX, EVALMESH_ORDER, NULL));
  FAILS(INVALID_VALUE, evalmesh_getn_mapdv(c, EVALMESH_MAP1_INDEX, EVALMESH_ORDER, 8, NULL));
}

static void maps_read_no_more_than_they_need(evalmesh_context *c) {
  float *points = calloc(5 + 3, sizeof(float));
  OK(evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_3, 0, 1, 5, 2, points));
  OK(evalmesh_map2f(c, EVALMESH_MAP2_NORMAL, 0, 1, INT32_MAX, 1, 0, 1, 5, 2, points));
  FAILS(INVALID_ENUM, evalmesh_map1f(c, 0xBAD, 0, 1, 3, 64, points));
  FAILS(INVALID_ENUM, evalmesh_map1f(c, EVALMESH_MAP2_VERTEX_3, 0, 1, 3, 2, points));
  FAILS(INVALID_VALUE, evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_3, 1, 1, 3, 2, points));
  FAILS(INVALID_VALUE, evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_3, 0, 1, -3, 64, points));
  FAILS(INVALID_VALUE, evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_3, 0, 1, 3, INT32_MIN, points));
  OK(evalmesh_set_active_texture_unit(c, 1));
  FAILS(INVALID_OPERATION, evalmesh_map1f(c, EVALMESH_MAP1_TEXTURE_COORD_1, 0, 1, 1, 1, points));
  OK(evalmesh_set_active_texture_unit(c, 0));
  free(points);
}

static void bad_enums_and_bad_order(evalmesh_context *c) {
  FAILS(INVALID_ENUM, evalmesh_enable(c, 0xBAD));
  FAILS(INVALID_ENUM, evalmesh_begin(c, 0xBAD));
  FAILS(INVALID_ENUM, evalmesh_eval_mesh1(c, EVALMESH_FILL, 0, 1));
  FAILS(INVALID_VALUE, evalmesh_map_grid1f(c, 0, 0, 1));
  FAILS(STACK_UNDERFLOW, evalmesh_pop_attrib(c));
  FAILS(INVALID_OPERATION, evalmesh_end(c));
  OK(evalmesh_begin(c, EVALMESH_LINES));
  FAILS(INVALID_OPERATION, evalmesh_disable(c, EVALMESH_AUTO_NORMAL));
  FAILS(INVALID_OPERATION, evalmesh_set_sink(c, NULL));
  FAILS(INVALID_OPERATION, evalmesh_reset_arrays(c, 1));
  FAILS(INVALID_OPERATION, evalmesh_clear(c));
  OK(evalmesh_end(c));
}

static void the_first_error_is_kept(evalmesh_context *c) {
  evalmesh_get_error(c);
  evalmesh_map1f(c, EVALMESH_MAP1_INDEX, 0, 1, 1, 65, (float[]){0});
  evalmesh_end(c);
  FAILS(INVALID_VALUE, evalmesh_get_error(c));
  CHECK(!strcmp(evalmesh_error_message(c), "order 65 is outside 1 to 64"));
  OK(evalmesh_get_error(c));
  CHECK(!strcmp(evalmesh_error_message(c), "no error"));
  CHECK(!evalmesh_is_enabled(c, 0xBAD));
  FAILS(INVALID_ENUM, evalmesh_get_error(c));
  CHECK(!evalmesh_get_draw(c, 0).count);
  FAILS(INVALID_VALUE, evalmesh_get_error(c));
}

static void limits(evalmesh_context *c) {
  FAILS(OUT_OF_MEMORY, evalmesh_eval_mesh2(c, EVALMESH_FILL, INT32_MIN, INT32_MAX, INT32_MIN, INT32_MAX));
  uint16_t *narrow = malloc(65536 * sizeof *narrow);
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 0, 0, 1, 65535));
  FAILS(INVALID_OPERATION, evalmesh_copy_indices16(c, 65534, narrow));
  FAILS(INVALID_VALUE, evalmesh_copy_indices16(c, 65535, NULL));
  OK(evalmesh_copy_indices16(c, 65535, narrow));
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 0, 0, 0, 0));
  FAILS(INVALID_OPERATION, evalmesh_copy_indices16(c, 65536, narrow));
  free(narrow);

  OK(evalmesh_reset_arrays(c, 7));
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, 1));
  FAILS(OUT_OF_MEMORY, evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, 1));
  CHECK(evalmesh_vertex_count(c) == 4);
}

int main(void) {
  evalmesh_context *c = flat(1);
  null_contexts();
  null_arrays(c);
  maps_read_no_more_than_they_need(c);
  bad_enums_and_bad_order(c);
  the_first_error_is_kept(c);
  limits(c);
  evalmesh_context_free(c);
  return 0;
}

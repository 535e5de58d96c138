// Every call that draws, and the arrays that result.
#include "check.h"

static void meshes_share_vertices_and_add_up(void) {
  evalmesh_context *c = flat(1);
  CHECK(!evalmesh_positions(c) && !evalmesh_indices(c) && !evalmesh_draw_count(c));
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, 1));
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, 1));
  OK(evalmesh_eval_mesh2(c, EVALMESH_LINE, 0, 1, 0, 0));
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 1, 1, 0, 0));
  CHECK(evalmesh_vertex_count(c) == 11 && evalmesh_index_count(c) == 15 && evalmesh_draw_count(c) == 3);
  FLOATS(evalmesh_positions(c), 0, 0, 0, 0, 4, 0, 2, 0, 0, 2, 4, 0);
  FLOATS(evalmesh_positions(c) + 30, 2, 0, 0);
  CHECK(!evalmesh_normals(c) && !evalmesh_colors(c) && !evalmesh_tex_coords(c) && !evalmesh_color_indices(c));

  const evalmesh_draw draws[] = {{EVALMESH_TRIANGLES, 0, 12}, {EVALMESH_LINES, 12, 2}, {EVALMESH_POINTS, 14, 1}};
  for (size_t k = 0; k < 3; k++) {
    evalmesh_draw draw = evalmesh_get_draw(c, k);
    CHECK(draw.mode == draws[k].mode && draw.first == draws[k].first && draw.count == draws[k].count);
  }
  uint16_t narrow[15];
  OK(evalmesh_copy_indices16(c, 15, narrow));
  CHECK(ARE(uint16_t, narrow, 0, 1, 3, 2, 0, 3, 4, 5, 7, 6, 4, 7, 8, 9, 10));
  for (int k = 0; k < 15; k++) CHECK(narrow[k] == evalmesh_indices(c)[k]);

  OK(evalmesh_clear(c));
  CHECK(!evalmesh_vertex_count(c) && !evalmesh_positions(c) && !evalmesh_draw_count(c));
  OK(evalmesh_copy_indices16(c, 0, NULL));
  OK(evalmesh_get_error(c));
  evalmesh_context_free(c);
}

static void surfaces_by_every_call(void) {
  evalmesh_context *c = flat(1);
  OK(evalmesh_enable(c, EVALMESH_AUTO_NORMAL));
  OK(evalmesh_map_grid2d(c, 2, 0, 1, 4, 1, 0));
  OK(evalmesh_begin(c, EVALMESH_POINTS));
  OK(evalmesh_eval_coord2f(c, .5f, .75f));
  OK(evalmesh_eval_coord2d(c, .5, .75));
  OK(evalmesh_eval_coord2fv(c, (float[]){.5f, .75f}));
  OK(evalmesh_eval_coord2dv(c, (double[]){.5, .75}));
  OK(evalmesh_eval_point2(c, 1, 1));
  OK(evalmesh_end(c));
  // The same surface in doubles, on another domain, with padding between its points.
  const double points[] = {0, 0, 0, -1, 0, 4, 0, -1, 2, 0, 0, -1, 2, 4, 0};
  OK(evalmesh_map2d(c, EVALMESH_MAP2_VERTEX_3, -1, 2, 8, 2, 0, 1, 4, 2, points));
  OK(evalmesh_set_vertex_shader_active(c, 1));
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 1, 1, 1, 1));
  CHECK(evalmesh_vertex_count(c) == 6);
  for (int k = 0; k < 6; k++) {
    FLOATS(evalmesh_positions(c) + 3 * k, 1, 3, 0);
    FLOATS(evalmesh_normals(c) + 3 * k, 0, 0, k < 5 ? 1 : 8);
  }
  evalmesh_context_free(c);
}

static void curves_by_every_call(void) {
  evalmesh_context *c = evalmesh_context_new();
  OK(evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_4, 0, 2, 4, 2, (float[]){0, 0, 0, 2, 8, 16, 24, 2}));
  OK(evalmesh_map1d(c, EVALMESH_MAP1_INDEX, 0, 2, 1, 2, (double[]){0, 20}));
  OK(evalmesh_enable(c, EVALMESH_MAP1_VERTEX_4));
  OK(evalmesh_enable(c, EVALMESH_MAP1_INDEX));
  OK(evalmesh_map_grid1f(c, 4, 0, 2));
  OK(evalmesh_begin(c, EVALMESH_LINE_STRIP));
  OK(evalmesh_eval_coord1f(c, .5f));
  OK(evalmesh_eval_coord1d(c, .5));
  OK(evalmesh_eval_coord1fv(c, (float[]){.5f}));
  OK(evalmesh_eval_coord1dv(c, (double[]){.5}));
  OK(evalmesh_eval_point1(c, 1));
  OK(evalmesh_end(c));
  OK(evalmesh_map_grid1d(c, 4, 2, 0));
  OK(evalmesh_eval_mesh1(c, EVALMESH_POINT, 3, 3));
  CHECK(evalmesh_vertex_count(c) == 6 && evalmesh_index_count(c) == 9);
  for (int k = 0; k < 6; k++) {
    FLOATS(evalmesh_positions(c) + 3 * k, 1, 2, 3);
    FLOATS(evalmesh_color_indices(c) + k, 5);
  }
  evalmesh_context_free(c);
}

static void plain_vertices_take_current_values(void) {
  evalmesh_context *c = evalmesh_context_new();
  evalmesh_begin(c, EVALMESH_POINTS);
  evalmesh_vertex2f(c, 1, 2);
  evalmesh_color3f(c, 1, 2, 3), evalmesh_normal3f(c, 4, 5, 6), evalmesh_tex_coord2f(c, 7, 8), evalmesh_indexf(c, 9);
  evalmesh_vertex3f(c, 1, 2, 3);
  evalmesh_color4f(c, 4, 3, 2, 0), evalmesh_normal3fv(c, (float[]){6, 5, 4}), evalmesh_tex_coord4f(c, 5, 6, 7, 8);
  evalmesh_vertex4f(c, 2, 4, 8, 2);
  evalmesh_color3fv(c, (float[]){5, 6, 7}), evalmesh_tex_coord2fv(c, (float[]){2, 3});
  evalmesh_vertex3fv(c, (float[]){7, 8, 9});
  evalmesh_color4fv(c, (float[]){9, 8, 7, 6});
  evalmesh_vertex2f(c, 0, 0);
  evalmesh_end(c);
  OK(evalmesh_get_error(c));
  FLOATS(evalmesh_positions(c), 1, 2, 0, 1, 2, 3, 1, 2, 4, 7, 8, 9, 0, 0, 0);
  FLOATS(evalmesh_colors(c), 1, 1, 1, 1, 1, 2, 3, 1, 4, 3, 2, 0, 5, 6, 7, 1, 9, 8, 7, 6);
  FLOATS(evalmesh_normals(c), 0, 0, 1, 4, 5, 6, 6, 5, 4);
  FLOATS(evalmesh_tex_coords(c), 0, 0, 0, 1, 7, 8, 0, 1, 5, 6, 7, 8, 2, 3, 0, 1);
  FLOATS(evalmesh_color_indices(c), 1, 9);
  evalmesh_context_free(c);
}

int main(void) {
  meshes_share_vertices_and_add_up();
  surfaces_by_every_call();
  curves_by_every_call();
  plain_vertices_take_current_values();
  return 0;
}

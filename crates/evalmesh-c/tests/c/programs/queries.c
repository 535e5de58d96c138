// State comes back in every type. The last value of each buffer shows that nothing more was written.
#include "check.h"

int main(void) {
  evalmesh_context *c = flat(3);
  float f[] = {9, 9, 9, 9, 9};
  double d[] = {9, 9, 9, 9, 9};
  int32_t i[] = {9, 9, 9, 9, 9};
  uint8_t b[] = {9, 9, 9, 9, 9};

  OK(evalmesh_push_attrib(c, EVALMESH_EVAL_BIT));
  OK(evalmesh_disable(c, EVALMESH_MAP2_VERTEX_3));
  CHECK(evalmesh_is_enabled(c, EVALMESH_MAP2_VERTEX_3) == 0);
  OK(evalmesh_map_grid2d(c, 5, 0, .1, 6, 2.5, -3));
  OK(evalmesh_get_floatv(c, EVALMESH_MAP2_GRID_DOMAIN, f));
  OK(evalmesh_get_doublev(c, EVALMESH_MAP2_GRID_DOMAIN, d));
  OK(evalmesh_get_integerv(c, EVALMESH_MAP2_GRID_DOMAIN, i));
  OK(evalmesh_get_booleanv(c, EVALMESH_MAP2_GRID_DOMAIN, b));
  CHECK(ARE(float, f, 0, .1f, 2.5f, -3, 9) && ARE(double, d, 0, .1, 2.5, -3, 9));
  CHECK(ARE(int32_t, i, 0, 0, 3, -3, 9) && ARE(uint8_t, b, 0, 1, 1, 1, 9));
  OK(evalmesh_pop_attrib(c));
  CHECK(evalmesh_is_enabled(c, EVALMESH_MAP2_VERTEX_3) == 1);
  OK(evalmesh_get_integerv(c, EVALMESH_MAP2_GRID_SEGMENTS, i));
  CHECK(ARE(int32_t, i, 3, 3));

  const evalmesh_enum map = EVALMESH_MAP2_INDEX;
  OK(evalmesh_map2f(c, map, 5, 6, 1, 2, 7, 8, 2, 2, (float[]){1, 2, 3, 4}));
  OK(evalmesh_get_mapfv(c, map, EVALMESH_COEFF, f));
  OK(evalmesh_get_mapdv(c, map, EVALMESH_DOMAIN, d));
  OK(evalmesh_get_mapiv(c, map, EVALMESH_ORDER, i));
  CHECK(ARE(float, f, 1, 3, 2, 4, 9) && ARE(double, d, 5, 6, 7, 8, 9) && ARE(int32_t, i, 2, 2, 3));

  FAILS(INVALID_OPERATION, evalmesh_getn_mapfv(c, map, EVALMESH_DOMAIN, 15, f));
  FAILS(INVALID_VALUE, evalmesh_getn_mapfv(c, map, EVALMESH_DOMAIN, -1, f));
  FAILS(INVALID_ENUM, evalmesh_get_mapfv(c, map, 0xBAD, f));
  FLOATS(f, 1, 3, 2, 4, 9);
  OK(evalmesh_getn_mapfv(c, map, EVALMESH_DOMAIN, 16, f));
  OK(evalmesh_getn_mapdv(c, map, EVALMESH_COEFF, 32, d));
  OK(evalmesh_getn_mapiv(c, map, EVALMESH_COEFF, INT32_MAX, i));
  CHECK(ARE(float, f, 5, 6, 7, 8, 9) && ARE(double, d, 1, 3, 2, 4, 9) && ARE(int32_t, i, 1, 3, 2, 4, 9));
  evalmesh_context_free(c);
  return 0;
}

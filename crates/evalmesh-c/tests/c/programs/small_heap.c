// The bare library on a small device's malloc, which aligns to 4 bytes and has no large blocks. Link with --wrap.
#include "check.h"

void *__real_malloc(size_t size);
void __real_free(void *block);
static size_t blocks;

void *__wrap_malloc(size_t size) {
  char *block = size < 1 << 20 ? __real_malloc(size + 4) : NULL;
  blocks += block != NULL;
  return block ? block + 4 : NULL;
}

void __wrap_free(void *block) {
  blocks--;
  __real_free((char *)block - 4);
}

int main(void) {
  evalmesh_context *c = flat(16);
  OK(evalmesh_enable(c, EVALMESH_AUTO_NORMAL));
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 16, 0, 16));
  FAILS(OUT_OF_MEMORY, evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1000, 0, 1000));
  CHECK(evalmesh_vertex_count(c) == 289 && blocks > 0);
  FLOATS(evalmesh_positions(c) + 3 * 288, 2, 4, 0);
  FLOATS(evalmesh_normals(c) + 3 * 288, 0, 0, 1);

  // Too large are the pieces, then the copy of the points, and then the knots.
  static const double points[3 * 400000];
  const size_t counts[][2] = {{100, 100}, {500, 500}, {100000, 4}};
  evalmesh_get_error(c);
  for (int k = 0; k < 3; k++) {
    const evalmesh_spline spline = {.u = {4, counts[k][0], NULL}, .v = {4, counts[k][1], NULL}, .points = points};
    CHECK(!evalmesh_nurbsd_new(c, &spline));
    SAID(c, OUT_OF_MEMORY, "no memory");
  }
  evalmesh_context_free(c);
  CHECK(blocks == 0);
  return 0;
}

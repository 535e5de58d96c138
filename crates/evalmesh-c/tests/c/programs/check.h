// What the test programs share.
#include <evalmesh.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == EVALMESH_NO_ERROR)
#define FAILS(code, call) CHECK((call) == EVALMESH_##code)

// Whether the values at `actual` are exactly those listed.
#define ARE(type, actual, ...) (memcmp(actual, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})) == 0)
#define FLOATS(actual, ...) CHECK(same(actual, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)))

static inline int same(const float *a, const float *b, size_t count) {
  while (count--)
    if (a[count] != b[count]) return 0;
  return 1;
}

// A context whose surface is (2u, 4v, 0), on a grid of n by n.
static inline evalmesh_context *flat(int n) {
  static const float points[] = {0, 0, 0, 2, 0, 0, 0, 4, 0, 2, 4, 0};
  evalmesh_context *c = evalmesh_context_new();
  OK(evalmesh_map2f(c, EVALMESH_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, points));
  OK(evalmesh_enable(c, EVALMESH_MAP2_VERTEX_3));
  OK(evalmesh_map_grid2f(c, n, 0, 1, n, 0, 1));
  return c;
}

// Whether the first error since the last check has this code, and this in its message.
#define SAID(c, code, words) \
  CHECK(evalmesh_get_error(c) == EVALMESH_##code && strstr(evalmesh_error_message(c), words))

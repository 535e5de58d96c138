// The callback sink.
#include "check.h"

enum { ENOUGH = 77 };

typedef struct {
  char calls[32];  // a digit for each begin's mode, v for a vertex and e for an end
  size_t count, stop_at;
  evalmesh_vertex last;
} Trace;

static evalmesh_error note(Trace *trace, char call) {
  CHECK(trace->count + 1 < sizeof trace->calls);
  trace->calls[trace->count++] = call;
  return trace->count == trace->stop_at ? ENOUGH : 0;
}
static evalmesh_error begin(void *trace, evalmesh_enum mode) { return note(trace, (char)('0' + mode)); }
static evalmesh_error end(void *trace) { return note(trace, 'e'); }
static evalmesh_error vertex(void *trace, const evalmesh_vertex *v) {
  ((Trace *)trace)->last = *v;
  return note(trace, 'v');
}

static void follow(evalmesh_context *c, Trace *trace, size_t stop_at) {
  *trace = (Trace){.stop_at = stop_at};
  OK(evalmesh_set_sink(c, &(evalmesh_sink){trace, begin, vertex, end}));
}

static void vertices_come_undivided_and_marked(evalmesh_context *c) {
  Trace trace;
  follow(c, &trace, 0);
  evalmesh_color4f(c, 1, 2, 3, 4), evalmesh_tex_coord2f(c, 5, 6), evalmesh_indexf(c, 7);
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, 2));
  CHECK(!strcmp(trace.calls, "8vvvve8vvvve") && trace.last.evaluated == 0 && trace.last.index == 7);
  FLOATS(trace.last.position, 1, 4, 0, 1);
  FLOATS(trace.last.normal, 0, 0, 1);
  FLOATS(trace.last.color, 1, 2, 3, 4);
  FLOATS(trace.last.tex_coord, 5, 6, 0, 1);

  OK(evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_4, 0, 1, 4, 1, (float[]){1, 2, 3, 0}));
  OK(evalmesh_enable(c, EVALMESH_MAP1_VERTEX_4));
  const uint32_t maps[][2] = {{EVALMESH_MAP1_NORMAL, EVALMESH_EVALUATED_NORMAL},
                              {EVALMESH_MAP1_COLOR_4, EVALMESH_EVALUATED_COLOR},
                              {EVALMESH_MAP1_TEXTURE_COORD_2, EVALMESH_EVALUATED_TEX_COORD},
                              {EVALMESH_MAP1_INDEX, EVALMESH_EVALUATED_INDEX}};
  for (int k = 0; k < 4; k++) {
    OK(evalmesh_enable(c, maps[k][0]));
    OK(evalmesh_eval_mesh1(c, EVALMESH_POINT, 0, 0));
    CHECK(trace.last.evaluated == maps[k][1]);
    FLOATS(trace.last.position, 1, 2, 3, 0);
    OK(evalmesh_disable(c, maps[k][0]));
  }
  CHECK(evalmesh_vertex_count(c) == 0);
}

static void any_callback_can_stop_a_mesh(evalmesh_context *c) {
  const char *seen[] = {"8", "8ve", "8vve", "8vvve", "8vvvve", "8vvvve"};
  for (size_t k = 0; k < 6; k++) {
    Trace trace;
    follow(c, &trace, k + 1);
    CHECK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1, 0, INT32_MAX) == ENOUGH);
    CHECK(!strcmp(trace.calls, seen[k]) && evalmesh_get_error(c) == ENOUGH);
    FAILS(INVALID_ENUM, evalmesh_enable(c, 0xBAD));
    evalmesh_get_error(c);
  }
}

static evalmesh_error come_back(void *c, const evalmesh_vertex *v) {
  FAILS(INVALID_OPERATION, evalmesh_vertex3fv(c, v->position));
  FAILS(INVALID_OPERATION, evalmesh_set_sink(c, NULL));
  CHECK(!evalmesh_positions(c));
  evalmesh_context_free(c);
  evalmesh_context_free(flat(1));
  return 0;
}

static void a_callback_cannot_disturb_its_context(evalmesh_context *c) {
  OK(evalmesh_set_sink(c, &(evalmesh_sink){.user = c, .vertex = come_back}));
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 0, 1, 0, 1));
  FAILS(INVALID_OPERATION, evalmesh_get_error(c));
  OK(evalmesh_set_sink(c, NULL));
  OK(evalmesh_eval_mesh2(c, EVALMESH_POINT, 0, 1, 0, 1));
  CHECK(evalmesh_vertex_count(c) == 4);
}

int main(void) {
  evalmesh_context *c = flat(2);
  vertices_come_undivided_and_marked(c);
  any_callback_can_stop_a_mesh(c);
  a_callback_cannot_disturb_its_context(c);
  evalmesh_context_free(c);
  return 0;
}

// Times the C library: packed positions and unit normals of random patches, with the map calls counted.
// Prints a line for each workload: its name, then million vertices per second for each way of drawing it.
// An argument chooses the workloads whose names contain it.
#define _POSIX_C_SOURCE 200809L
#include <evalmesh.h>
#include <stdio.h>
#include <string.h>

#include "timing.h"

enum { PATCHES = 32, MOST_POINTS = 256, SCATTERED = 1000000 };

// With no segments, it is one call of evalmesh_eval_coord2f for each of the scattered points. With order 1 along v, it
// is a curve. `painted` adds maps of colour and texture.
typedef struct {
  const char *name;
  int patches, uorder, vorder, size, segments, painted;
} Workload;

static const Workload workloads[] = {
    {"grid-4", PATCHES, 4, 4, 3, 4, 0},
    {"grid-8", PATCHES, 4, 4, 3, 8, 0},
    {"grid-16", PATCHES, 4, 4, 3, 16, 0},
    {"grid-64", PATCHES, 4, 4, 3, 64, 0},
    {"grid-256", PATCHES, 4, 4, 3, 256, 0},
    {"order-8", 1, 8, 8, 4, 64, 0},
    {"one-by-one", 1, 4, 4, 3, 0, 0},
    {"grid-16, rational", PATCHES, 4, 4, 4, 16, 0},
    {"grid-16, colour and texture", PATCHES, 4, 4, 3, 16, 1},
    {"grid-16, orders 3 x 12", PATCHES, 3, 12, 3, 16, 0},
    {"grid-16, orders 16 x 16", PATCHES, 16, 16, 3, 16, 0},
    {"cubic curves of 8 segments", PATCHES, 4, 1, 3, 8, 0},
    {"cubic curves of 100 segments", PATCHES, 4, 1, 3, 100, 0},
};
static float nets[PATCHES][MOST_POINTS * 4], scattered[SCATTERED][2];

// What is being timed.
static Workload w;
static evalmesh_enum mode;
static evalmesh_context *c;

static size_t width(void) { return w.vorder == 1 ? 1 : w.segments + 1; }
static size_t points_each(void) { return w.segments ? (w.segments + 1) * width() : SCATTERED; }

static void draw_curve(const float *net) {
  evalmesh_map1f(c, EVALMESH_MAP1_VERTEX_3, 0, 1, w.size, w.uorder, net);
  evalmesh_map_grid1f(c, w.segments, 0, 1);
  evalmesh_eval_mesh1(c, mode, 0, w.segments);
}

static void draw_patch(evalmesh_enum target, const float *net) {
  evalmesh_map2f(c, target, 0, 1, w.vorder * w.size, w.uorder, 0, 1, w.size, w.vorder, net);
  if (w.painted) {
    evalmesh_map2f(c, EVALMESH_MAP2_COLOR_4, 0, 1, 8, 2, 0, 1, 4, 2, net);
    evalmesh_map2f(c, EVALMESH_MAP2_TEXTURE_COORD_2, 0, 1, 4, 2, 0, 1, 2, 2, net);
  }
  if (w.segments) {
    evalmesh_map_grid2f(c, w.segments, 0, 1, w.segments, 0, 1);
    evalmesh_eval_mesh2(c, mode, 0, w.segments, 0, w.segments);
  } else {
    evalmesh_begin(c, EVALMESH_POINTS);
    for (int k = 0; k < SCATTERED; k++) evalmesh_eval_coord2f(c, scattered[k][0], scattered[k][1]);
    evalmesh_end(c);
  }
}

static void run(void) {
  const evalmesh_enum target = w.size == 3 ? EVALMESH_MAP2_VERTEX_3 : EVALMESH_MAP2_VERTEX_4;
  evalmesh_clear(c);
  evalmesh_enable(c, w.vorder == 1 ? EVALMESH_MAP1_VERTEX_3 : target);
  evalmesh_enable(c, EVALMESH_AUTO_NORMAL);
  if (w.painted) evalmesh_enable(c, EVALMESH_MAP2_COLOR_4), evalmesh_enable(c, EVALMESH_MAP2_TEXTURE_COORD_2);
  for (int p = 0; p < w.patches; p++) w.vorder == 1 ? draw_curve(nets[p]) : draw_patch(target, nets[p]);
}

static double bernstein(int degree, int i, double t) {
  return tgamma(degree + 1) / tgamma(i + 1) / tgamma(degree - i + 1) * pow(t, i) * pow(1 - t, degree - i);
}

static double coordinate(const float *net, int axis, double u, double v) {
  double sum = 0, weights = 0;
  for (int k = 0; k < w.uorder * w.vorder; k++) {
    double basis = bernstein(w.uorder - 1, k / w.vorder, u) * bernstein(w.vorder - 1, k % w.vorder, v);
    sum += basis * net[k * w.size + axis];
    weights += basis * (w.size == 4 ? net[k * 4 + 3] : 1);
  }
  return sum / weights;
}

// Compares a vertex with the definition, and its normal with that of central differences.
static int is_right(const float *net, double u, double v, const float *position, const float *found) {
  const double h = 1e-6;
  double du[3], dv[3], normal[3];
  int right = 1;
  for (int a = 0; a < 3; a++) {
    right &= fabs(position[a] - coordinate(net, a, u, v)) < 1e-5;
    du[a] = coordinate(net, a, u + h, v) - coordinate(net, a, u - h, v);
    dv[a] = coordinate(net, a, u, v + h) - coordinate(net, a, u, v - h);
  }
  for (int a = 0; a < 3; a++) normal[a] = du[(a + 1) % 3] * dv[(a + 2) % 3] - du[(a + 2) % 3] * dv[(a + 1) % 3];
  const double length = hypot(hypot(normal[0], normal[1]), normal[2]);
  for (int a = 0; a < 3 && w.vorder > 1; a++) right &= fabs(found[a] - normal[a] / length) < 1e-3;
  return right;
}

static int arrays_are_right(void) {
  const size_t n = w.segments, each = points_each(), total = w.patches * each;
  const size_t lines = n * width() + (n + 1) * (width() - 1);
  const size_t indices = w.patches * (mode == EVALMESH_FILL ? 6 * n * n : mode == EVALMESH_LINE ? 2 * lines : each);
  int right = evalmesh_vertex_count(c) == total && evalmesh_index_count(c) == indices && !w.painted == !evalmesh_colors(c);
  for (size_t sample = 0; right && sample <= 40; sample++) {
    const size_t entry = sample * (total - 1) / 40, k = entry % each;
    const double u = n ? (double)(k / width()) / n : scattered[k][0], v = n ? (double)(k % width()) / n : scattered[k][1];
    const float *normal = w.vorder > 1 ? evalmesh_normals(c) + 3 * entry : NULL;
    right = is_right(nets[entry / each], u, v, evalmesh_positions(c) + 3 * entry, normal);
  }
  return right;
}

static size_t taken;
static evalmesh_vertex last;

static evalmesh_error take(void *user, const evalmesh_vertex *vertex) {
  (void)user;
  if (++taken == w.patches * points_each()) last = *vertex;
  return 0;
}

static int callbacks_are_right(void) {
  const float *p = last.position, position[] = {p[0] / p[3], p[1] / p[3], p[2] / p[3]};
  const float *at = w.segments ? (const float[]){1, 1} : scattered[SCATTERED - 1];
  return taken == w.patches * points_each() && is_right(nets[w.patches - 1], at[0], at[1], position, last.normal);
}

static void print_rate(evalmesh_enum how, const evalmesh_sink *sink) {
  printf("\t");
  if ((how != EVALMESH_POINT && !w.segments) || (how == EVALMESH_FILL && w.vorder == 1)) return;
  c = evalmesh_context_new(), mode = how, taken = 0;
  evalmesh_set_sink(c, sink);
  run();
  if (evalmesh_get_error(c) || !(sink ? callbacks_are_right() : arrays_are_right())) {
    fprintf(stderr, "%s gives wrong values\n", w.name);
    exit(1);
  }
  printf("%.1f", rate(run, w.patches * points_each()));
  evalmesh_context_free(c);
}

int main(int count, char **arguments) {
  for (int p = 0; p < PATCHES; p++)
    for (size_t k = 0; k < sizeof nets[p] / sizeof(float); k++) nets[p][k] = .5f + 1.5f * uniform();
  for (int k = 0; k < 2 * SCATTERED; k++) scattered[k / 2][k % 2] = uniform();
  for (size_t k = 0; k < sizeof workloads / sizeof *workloads; k++) {
    w = workloads[k];
    if (count > 1 && !strstr(w.name, arguments[1])) continue;
    printf("%s", w.name);
    for (evalmesh_enum how = EVALMESH_POINT; how <= EVALMESH_FILL; how++) print_rate(how, NULL);
    print_rate(EVALMESH_POINT, &(evalmesh_sink){.vertex = take});
    printf("\n");
  }
  return 0;
}

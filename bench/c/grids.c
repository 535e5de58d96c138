// Times the C library: packed positions and unit normals of random patches, with the map calls counted.
// Prints a line for each workload: its name, then million vertices per second for each way of drawing it.
#define _POSIX_C_SOURCE 200809L
#include <evalmesh.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PATCHES = 32, MAX_ORDER = 8, SCATTERED = 1000000 };

// With no segments, it is one call of evalmesh_eval_coord2f for each of the scattered points.
typedef struct {
  const char *name;
  int patches, order, size, segments;
} Workload;

static const Workload workloads[] = {
    {"grid-4", PATCHES, 4, 3, 4},   {"grid-8", PATCHES, 4, 3, 8},     {"grid-16", PATCHES, 4, 3, 16},
    {"grid-64", PATCHES, 4, 3, 64}, {"grid-256", PATCHES, 4, 3, 256}, {"order-8", 1, MAX_ORDER, 4, 64},
    {"one-by-one", 1, 4, 3, 0},
};
static float nets[PATCHES][MAX_ORDER * MAX_ORDER * 4], scattered[SCATTERED][2];

static size_t points_each(Workload w) { return w.segments ? (w.segments + 1) * (w.segments + 1) : SCATTERED; }

static void run(evalmesh_context *c, Workload w, evalmesh_enum mode) {
  const evalmesh_enum target = w.size == 3 ? EVALMESH_MAP2_VERTEX_3 : EVALMESH_MAP2_VERTEX_4;
  evalmesh_clear(c);
  evalmesh_enable(c, target);
  evalmesh_enable(c, EVALMESH_AUTO_NORMAL);
  for (int p = 0; p < w.patches; p++) {
    evalmesh_map2f(c, target, 0, 1, w.order * w.size, w.order, 0, 1, w.size, w.order, nets[p]);
    if (w.segments) {
      evalmesh_map_grid2f(c, w.segments, 0, 1, w.segments, 0, 1);
      evalmesh_eval_mesh2(c, mode, 0, w.segments, 0, w.segments);
    } else {
      evalmesh_begin(c, EVALMESH_POINTS);
      for (int k = 0; k < SCATTERED; k++) evalmesh_eval_coord2f(c, scattered[k][0], scattered[k][1]);
      evalmesh_end(c);
    }
  }
}

static double bernstein(int degree, int i, double t) {
  if (i < 0 || i > degree) return 0;
  return degree ? (1 - t) * bernstein(degree - 1, i, t) + t * bernstein(degree - 1, i - 1, t) : 1;
}

static double coordinate(Workload w, const float *net, int axis, double u, double v) {
  double sum = 0, weights = 0;
  for (int k = 0; k < w.order * w.order; k++) {
    double basis = bernstein(w.order - 1, k / w.order, u) * bernstein(w.order - 1, k % w.order, v);
    sum += basis * net[k * w.size + axis];
    weights += basis * (w.size == 4 ? net[k * 4 + 3] : 1);
  }
  return sum / weights;
}

// Compares a spread of the output with the definition, and normals with those of central differences.
static int is_right(evalmesh_context *c, Workload w, evalmesh_enum mode) {
  const size_t n = w.segments, each = points_each(w), total = w.patches * each;
  const size_t indices = mode == EVALMESH_FILL ? w.patches * 6 * n * n : total;
  int right = !evalmesh_get_error(c) && evalmesh_vertex_count(c) == total && evalmesh_index_count(c) == indices;
  for (size_t sample = 0; right && sample <= 40; sample++) {
    const size_t entry = sample * (total - 1) / 40, k = entry % each;
    const double u = n ? (double)(k / (n + 1)) / n : scattered[k][0], h = 1e-6;
    const double v = n ? (double)(k % (n + 1)) / n : scattered[k][1];
    const float *net = nets[entry / each];
    double du[3], dv[3], normal[3];
    for (int a = 0; a < 3; a++) {
      right &= fabs(evalmesh_positions(c)[3 * entry + a] - coordinate(w, net, a, u, v)) < 1e-5;
      du[a] = coordinate(w, net, a, u + h, v) - coordinate(w, net, a, u - h, v);
      dv[a] = coordinate(w, net, a, u, v + h) - coordinate(w, net, a, u, v - h);
    }
    for (int a = 0; a < 3; a++) normal[a] = du[(a + 1) % 3] * dv[(a + 2) % 3] - du[(a + 2) % 3] * dv[(a + 1) % 3];
    const double length = hypot(hypot(normal[0], normal[1]), normal[2]);
    for (int a = 0; a < 3; a++) right &= fabs(evalmesh_normals(c)[3 * entry + a] - normal[a] / length) < 1e-3;
  }
  return right;
}

static double seconds(evalmesh_context *c, Workload w, evalmesh_enum mode, int repeats) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int k = 0; k < repeats; k++) run(c, w, mode);
  clock_gettime(CLOCK_MONOTONIC, &end);
  return (end.tv_sec - start.tv_sec + 1e-9 * (end.tv_nsec - start.tv_nsec)) / repeats;
}

// The best of 7 timings, each of about 20 ms or one run.
static double rate(Workload w, evalmesh_enum mode) {
  evalmesh_context *c = evalmesh_context_new();
  run(c, w, mode);
  if (!is_right(c, w, mode)) {
    fprintf(stderr, "%s gives wrong values\n", w.name);
    exit(1);
  }
  const int repeats = (int)fmax(1, 0.02 / seconds(c, w, mode, 1));
  double best = INFINITY;
  for (int k = 0; k < 7; k++) best = fmin(best, seconds(c, w, mode, repeats));
  evalmesh_context_free(c);
  return w.patches * points_each(w) / best / 1e6;
}

static float uniform(void) { return (float)rand() / (float)RAND_MAX; }

int main(void) {
  for (int p = 0; p < PATCHES; p++)
    for (size_t k = 0; k < sizeof nets[p] / sizeof(float); k++) nets[p][k] = .5f + 1.5f * uniform();
  for (int k = 0; k < 2 * SCATTERED; k++) scattered[k / 2][k % 2] = uniform();
  for (size_t k = 0; k < sizeof workloads / sizeof *workloads; k++) {
    printf("%s\t%.1f", workloads[k].name, rate(workloads[k], EVALMESH_POINT));
    if (workloads[k].segments) printf("\t%.1f", rate(workloads[k], EVALMESH_FILL));
    printf("\n");
  }
  return 0;
}

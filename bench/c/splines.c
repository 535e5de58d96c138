// Times the C library on cubic splines with short and long knot vectors, and prints a Markdown table of million points
// per second. Each repeat makes the spline again.
#define _POSIX_C_SOURCE 200809L
#include <evalmesh.h>
#include <stdio.h>

#include "timing.h"

enum { MOST = 1 << 20 };

// The control points and the segments along u and v. A curve has none along v.
static const struct {
  const char *name;
  size_t counts[2], segments[2];
} workloads[] = {
    {"Curve of 100, 100 points", {100, 0}, {99, 0}},
    {"Curve of 100,000, a million points", {100000, 0}, {999999, 0}},
    {"Surface of 32 x 32, 512 x 512 segments", {32, 32}, {512, 512}},
    {"Surface of 200 x 200, 512 x 512 segments", {200, 200}, {512, 512}},
    {"Surface of 4 x 5,000, 8 x 50,000 segments", {4, 5000}, {8, 50000}},
};
static double points[MOST][3];
static float positions[MOST][3], normals[MOST][3], places[2 * MOST];

// What is being timed.
static evalmesh_context *c;
static evalmesh_spline spline;
static const size_t *segments;
static size_t total;
static int scattered;

static void run(void) {
  const evalmesh_samplesf samples = {.positions = positions[0], .normals = spline.v.count ? normals[0] : NULL};
  evalmesh_nurbsf *nurbs = evalmesh_nurbsf_new(c, &spline);
  if (scattered) evalmesh_nurbsf_points(c, nurbs, total, places, &samples);
  else evalmesh_nurbsf_grid(c, nurbs, segments[0], segments[1], &samples);
  evalmesh_nurbsf_free(nurbs);
}

// The mean of control point k's knots. With these for its coordinates, a spline gives back its parameter.
static double greville(size_t k, size_t count) {
  double sum = 0;
  for (int step = -2; count && step <= 0; step++) sum += fmin(1, fmax(0, ((double)k + step) / (count - 3)));
  return sum / 3;
}

static int is_right(void) {
  const size_t width = segments[1] + 1, size = spline.v.count ? 2 : 1;
  int right = !evalmesh_get_error(c);
  for (size_t k = 0; k < total; k++)
    for (size_t a = 0; a < size; a++) {
      const double given = scattered ? places[size * k + a] : (double)(a ? k % width : k / width) / segments[a];
      right &= fabs(positions[k][a] - given) < 1e-5;
    }
  return right;
}

int main(void) {
  c = evalmesh_context_new();
  for (int k = 0; k < 2 * MOST; k++) places[k] = uniform();
  puts("| Control points, and samples | On a grid | As many at random |\n| --- | ---: | ---: |");
  for (size_t row = 0; row < sizeof workloads / sizeof *workloads; row++) {
    const size_t m = workloads[row].counts[0], n = workloads[row].counts[1], width = n ? n : 1;
    spline = (evalmesh_spline){.u = {4, m, NULL}, .v = {n ? 4 : 0, n, NULL}, .points = points[0]};
    segments = workloads[row].segments, total = (segments[0] + 1) * (segments[1] + 1);
    for (size_t k = 0; k < m * width; k++)
      points[k][0] = greville(k / width, m), points[k][1] = greville(k % width, n), points[k][2] = uniform() / m / width;
    printf("| %s |", workloads[row].name);
    for (scattered = 0; scattered < 2; scattered++) {
      run();
      if (!is_right()) return fprintf(stderr, "%s gives wrong values\n", workloads[row].name), 1;
      printf(" %.1f |", rate(run, total));
    }
    printf("\n");
  }
  evalmesh_context_free(c);
  return 0;
}

// NURBS curves and surfaces: values against an exact cylinder, and refusals.
#include <math.h>

#include "check.h"

#define NEAR(a, b) CHECK(fabs((a) - (b)) < 1e-12)

// Half a cylinder of radius 5 and height 2, with u from 0 to 2.
static const double knots[] = {0, 0, 0, 1, 2, 2, 2}, weights[] = {1, 1, .5, .5, .5, .5, 1, 1};
static const double points[] = {5, 0, 0, 5, 0, 2, 5, 5, 0, 5, 5, 2, -5, 5, 0, -5, 5, 2, -5, 0, 0, -5, 0, 2};
static const evalmesh_spline wall = {.u = {3, 4, knots}, .v = {2, 2, NULL}, .points = points, .weights = weights};

static void surfaces(evalmesh_context *c) {
  evalmesh_nurbsd *exact = evalmesh_nurbsd_new(c, &wall);
  evalmesh_nurbsf *rounded = evalmesh_nurbsf_new(c, &wall);
  for (size_t n = 1; n < 40; n += 7) {
    size_t count = (n + 1) * 3;
    double *p = malloc(12 * count * sizeof *p), *normals = p + 3 * count, *du = p + 6 * count, *dv = p + 9 * count;
    double *uv = malloc(2 * count * sizeof *uv), *batch = malloc(3 * count * sizeof *batch);
    float *floats = malloc(3 * count * sizeof *floats);
    OK(evalmesh_nurbsd_grid(c, exact, n, 2, &(evalmesh_samplesd){p, normals, du, dv}));
    for (int again = 0; again < 2; again++)
      OK(evalmesh_nurbsf_grid(c, rounded, n, 2, &(evalmesh_samplesf){.positions = floats}));
    for (size_t k = 0; k < count; k++) uv[2 * k] = 2. * (k / 3) / n, uv[2 * k + 1] = k % 3 / 2.;
    OK(evalmesh_nurbsd_points(c, exact, count, uv, &(evalmesh_samplesd){.positions = batch}));
    for (size_t k = 0; k < count; k++) {
      double *at = p + 3 * k, one[3], slope[3];
      NEAR(hypot(at[0], at[1]), 5), NEAR(at[2], k % 3), NEAR(dv[3 * k + 2], 2);
      NEAR(normals[3 * k], at[0] / 5), NEAR(normals[3 * k + 1], at[1] / 5);
      OK(evalmesh_nurbsd_point(c, exact, uv[2 * k], uv[2 * k + 1], &(evalmesh_samplesd){one, NULL, slope, NULL}));
      for (int i = 0; i < 3; i++) {
        NEAR(one[i], at[i]), NEAR(batch[3 * k + i], at[i]), NEAR(slope[i], du[3 * k + i]);
        CHECK(fabs(floats[3 * k + i] - at[i]) < 1e-5);
      }
    }
    free(p), free(uv), free(batch), free(floats);
  }
  evalmesh_nurbsd_free(exact), evalmesh_nurbsf_free(rounded);
}

static void curves(evalmesh_context *c) {
  const double bent[] = {0, 0, 0, 1, 4, 0, 0, 2, 4, 8, 0, 2};
  evalmesh_nurbsf *curve = evalmesh_nurbsf_new(c, &(evalmesh_spline){.u = {2, 3, NULL}, .homogeneous = bent});
  float p[9], du[9];
  const evalmesh_samplesf both = {.positions = p, .du = du};
  OK(evalmesh_nurbsf_grid(c, curve, 2, 0, &both));
  FLOATS(p, 0, 0, 0, 2, 0, 0, 2, 4, 0);
  OK(evalmesh_nurbsf_points(c, curve, 2, (float[]){1.5, .75}, &both));
  FLOATS(p, 2, 8, 0, 2, 2, 0);
  OK(evalmesh_nurbsf_point(c, curve, .625, 0, &both));
  FLOATS(p, 2, 1, 0), FLOATS(du, 0, 8, 0);
  OK(evalmesh_nurbsf_points(c, curve, 0, NULL, &both));

  FAILS(INVALID_VALUE, evalmesh_nurbsf_point(c, curve, 0, 0, &(evalmesh_samplesf){.normals = p}));
  SAID(c, INVALID_VALUE, "neither normals");
  FAILS(INVALID_VALUE, evalmesh_nurbsf_grid(c, curve, 0, 0, &both));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_grid(c, curve, SIZE_MAX, 0, &both));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_points(c, curve, SIZE_MAX, p, &both));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_points(c, curve, 1, NULL, &both));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_point(c, curve, 0, 0, NULL));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_point(c, NULL, 0, 0, &both));
  FAILS(INVALID_VALUE, evalmesh_nurbsf_point(NULL, curve, 0, 0, &both));
  SAID(c, INVALID_VALUE, "segment");
  evalmesh_nurbsf_free(curve), evalmesh_nurbsf_free(NULL);
}

#define REFUSED(change, words)              \
  do {                                      \
    evalmesh_spline s = wall;               \
    change, CHECK(!evalmesh_nurbsd_new(c, &s)); \
    SAID(c, INVALID_VALUE, words);          \
  } while (0)

int main(void) {
  evalmesh_context *c = evalmesh_context_new();
  surfaces(c), curves(c);
  REFUSED(s.v.order = 0, "along v: order 0");
  REFUSED(s.u.order = SIZE_MAX, "along u: order");
  REFUSED(s.u.count = 2, "fewer control points than the order");
  REFUSED(s.u.count = SIZE_MAX, "more than");
  REFUSED(s.u.knots = weights, "along u: knot 2 is less");
  REFUSED(s.weights = points, "weight 1");
  REFUSED(s.points = NULL, "needs points");
  REFUSED(s.homogeneous = points, "or else homogeneous");
  CHECK(!evalmesh_nurbsd_new(NULL, &wall) && !evalmesh_nurbsf_new(c, NULL));
  SAID(c, INVALID_VALUE, "null");
  evalmesh_context_free(c);
  return 0;
}

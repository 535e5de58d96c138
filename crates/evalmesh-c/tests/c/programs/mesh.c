// Meshing to a tolerance: a washer of two trimmed planes and two cylinders, and refusals.
#include <math.h>

#include "check.h"

static const double PI = 3.141592653589793, knots[] = {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4}, span[] = {-4, -4, 4, 4};
static double rings[2][9][3], walls[2][9][2][4], planes[2][4][3];
static evalmesh_spline circles[2];
static evalmesh_loop loops[2];
static evalmesh_face faces[4];

// Of radii 3 and 1, and thickness 1.
static void build(void) {
  static const double cosines[] = {1, 1, 0, -1, -1, -1, 0, 1};
  for (int k = 0; k < 2; k++) {
    for (int i = 0; i < 9; i++) {
      double w = i % 2 ? sqrt(.5) : 1, r = (k ? 1 : 3) * w, x = r * cosines[i % 8], y = r * cosines[(i + 6) % 8];
      memcpy(rings[k][i], (double[]){x, y, w}, sizeof rings[k][i]);
      memcpy(walls[k][i], (double[]){x, y, 0, w, x, y, w, w}, sizeof walls[k][i]);
    }
    memcpy(planes[k], (double[]){-4, -4, k, -4, 4, k, 4, -4, k, 4, 4, k}, sizeof planes[k]);
    circles[k] = (evalmesh_spline){.u = {3, 9, knots}, .homogeneous = (double *)rings[k]};
    loops[k] = (evalmesh_loop){1, circles + k, k};
    faces[k] = (evalmesh_face){{.u = {2, 2, span}, .v = {2, 2, span}, .points = (double *)planes[k]}, 2, loops, "flat"};
    faces[2 + k].surface = (evalmesh_spline){.u = {3, 9, knots}, .v = {2, 2, NULL}, .homogeneous = (double *)walls[k]};
  }
}

static double volume(const evalmesh_mesh *mesh) {
  double sum = 0;
  for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
    const double *a = mesh->positions + 3 * t[0], *b = mesh->positions + 3 * t[1], *c = mesh->positions + 3 * t[2];
    for (int i = 0; i < 3; i++) sum += a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
  }
  return sum / 6;
}

static size_t triangles(evalmesh_context *c, const evalmesh_mesh_options *options, double tolerance) {
  const evalmesh_spline line = {.u = {2, 2, NULL}, .points = (double *)planes};
  const evalmesh_mesh *mesh = evalmesh_mesh_new(c, &(evalmesh_model){4, faces, 1, &line}, options);
  CHECK(mesh && mesh->open_edges == 0 && (!tolerance || mesh->tolerance == tolerance));
  CHECK(fabs(volume(mesh) - 8 * PI) < 8 * PI * mesh->tolerance);
  size_t count = mesh->triangle_count, vertices = mesh->vertex_count, points = 0;
  CHECK(mesh->faces[0].first == 0 && mesh->faces[3].first + mesh->faces[3].count == count);
  CHECK(mesh->curves[0].first == vertices - 2 && mesh->curves[0].count == 2);
  for (size_t k = 0; k < mesh->curves[0].first; k++) points += mesh->welded[k] == k;
  CHECK(2 * points == count);  // The Euler number of a torus is 0.

  float *buffer = malloc(8 * vertices * sizeof *buffer);
  FAILS(INVALID_OPERATION, evalmesh_mesh_copy_vertices(c, mesh, vertices - 1, buffer));
  FAILS(INVALID_VALUE, evalmesh_mesh_copy_vertices(c, mesh, vertices, NULL));
  FAILS(INVALID_VALUE, evalmesh_mesh_copy_vertices(c, NULL, vertices, buffer));
  SAID(c, INVALID_OPERATION, "buffer");
  OK(evalmesh_mesh_copy_vertices(c, mesh, vertices, buffer));
  const double *p = mesh->positions + 3, *st = mesh->tex_coords + 2;
  FLOATS(buffer + 8, p[0], p[1], 0, 0, 0, -1, st[0], st[1]);
  CHECK(mesh->normals[5] == -1);
  free(buffer), evalmesh_mesh_free(mesh);
  return count;
}

#define REFUSED(change, code, words)                        \
  do {                                                      \
    evalmesh_model model = {4, faces, 0, NULL};             \
    evalmesh_mesh_options options = {.tolerance = .01};     \
    change, CHECK(!evalmesh_mesh_new(c, &model, &options)); \
    SAID(c, code, words), build();                          \
  } while (0)

// What copying a unit square as floats gives, if it is this far from the origin.
static evalmesh_error copy_square(evalmesh_context *c, double x) {
  const double corners[] = {x, 0, 0, x, 1, 0, x + 1, 0, 0, x + 1, 1, 0};
  const evalmesh_face face = {.surface = {.u = {.order = 2, .count = 2}, .v = {.order = 2, .count = 2}, .points = corners}};
  const evalmesh_mesh *mesh = evalmesh_mesh_new(c, &(evalmesh_model){.face_count = 1, .faces = &face}, NULL);
  evalmesh_error error = evalmesh_mesh_copy_vertices(c, mesh, 4, (float[32]){0});
  return evalmesh_mesh_free(mesh), error;
}

int main(void) {
  evalmesh_context *c = evalmesh_context_new();
  build();
  size_t coarse = triangles(c, &(evalmesh_mesh_options){.tolerance = .05}, .05);
  CHECK(triangles(c, &(evalmesh_mesh_options){.tolerance = .001}, .001) > 4 * coarse);
  CHECK(triangles(c, &(evalmesh_mesh_options){.tolerance = .05, .angle = .1}, .05) > 2 * coarse);
  CHECK(triangles(c, NULL, 0) == triangles(c, &(evalmesh_mesh_options){.tolerance = .001, .is_relative = 1}, 0));
  for (int i = 0; i < 4; i++) planes[1][i][2] += 1e-4;
  triangles(c, &(evalmesh_mesh_options){.tolerance = .01, .sew_gap = .001}, .01);
  build();

  OK(copy_square(c, 10.1));
  copy_square(c, 1e6 + .1), SAID(c, INVALID_OPERATION, "floats cannot keep");

  REFUSED(options.tolerance = 0, INVALID_VALUE, "tolerance");
  REFUSED(options.tolerance = NAN, INVALID_VALUE, "tolerance");
  REFUSED(options.angle = -1, INVALID_VALUE, "angle");
  REFUSED(options.max_triangles = 10, OUT_OF_MEMORY, "the limit is 10");
  REFUSED(model.faces = NULL, INVALID_VALUE, "null");
  REFUSED(model.face_count = SIZE_MAX, INVALID_VALUE, "too large");
  REFUSED((model.curve_count = 1, model.curves = &faces[0].surface), INVALID_VALUE, "curve 0: a curve has no order");
  REFUSED(faces[3].surface = circles[0], INVALID_VALUE, "face 3: a surface needs");
  REFUSED(faces[1].loops = NULL, INVALID_VALUE, "face 1 (\"flat\"): a pointer is null");
  REFUSED(circles[1].u.order = 65, INVALID_VALUE, "face 0 (\"flat\"): trim loop 1: curve 0: order 65");
  REFUSED(circles[1].u.count = 5, INVALID_VALUE, "face 0 (\"flat\"): its trim loop 1 is not closed");
  REFUSED(loops[1].curve_count = 0, INVALID_VALUE, "face 0 (\"flat\"): its trim loop 1");
  REFUSED(walls[0][1][0][0] = NAN, INVALID_VALUE, "face 2: a control point");
  CHECK(!evalmesh_mesh_new(c, NULL, NULL) && !evalmesh_mesh_new(NULL, NULL, NULL));
  evalmesh_mesh_free(NULL), evalmesh_context_free(c);
  return 0;
}

// Random calls, valid and hostile, give sound output or an error. Usage: random_calls [FIRST_SEED END_SEED]
#include "check.h"
#include "random.h"

enum { LIMIT = 2000 };
static evalmesh_context *c;
static int patience;

static evalmesh_error take_vertex(void *user, const evalmesh_vertex *vertex) {
  CHECK(user == &patience && vertex->evaluated < 16);
  if (hostile()) FAILS(INVALID_OPERATION, evalmesh_clear(c));
  return --patience > 0 ? 0 : EVALMESH_OUT_OF_MEMORY;
}

static unsigned target(int surface) {
  unsigned first = surface ? EVALMESH_MAP2_COLOR_4 : EVALMESH_MAP1_COLOR_4;
  return name(below(2) ? first : first + 7, first + 8);
}

static evalmesh_error define_map(int surface) {
  unsigned which = target(surface);
  int m = integer(1, 6), n = surface ? integer(1, 6) : 1, us = integer(4, 30), vs = integer(4, 5);
  int size = "\4\1\3\1\2\3\4\3\4\1\1\1\1\1\1\1"[which % 16];
  int is_read = m >= 1 && m <= 64 && n >= 1 && n <= 64 && us >= size && (vs >= size || !surface);
  double count = is_read ? (m - 1.) * us + (n - 1.) * vs + size : 0, start = number(0), end = number(1);
  if (count > 1e4) return 0;
  double *doubles = room(count * sizeof(double));
  float *floats = room(count * sizeof(float));
  for (int k = 0; k < count; k++) floats[k] = doubles[k] = below(20) ? fraction() : number(0);
  if (hostile()) floats = NULL, doubles = NULL;
  if (!surface)
    return below(2) ? evalmesh_map1f(c, which, start, end, us, m, floats)
                    : evalmesh_map1d(c, which, start, end, us, m, doubles);
  return below(2) ? evalmesh_map2f(c, which, start, end, us, m, 0, 1, vs, n, floats)
                  : evalmesh_map2d(c, which, 0, 1, us, m, start, end, vs, n, doubles);
}

static void check_arrays(void) {
  size_t count = evalmesh_vertex_count(c), indices = evalmesh_index_count(c), next = 0;
  const uint32_t *wide = evalmesh_indices(c);
  uint16_t *narrow = room(2 * indices);
  CHECK(count <= LIMIT && !count == !evalmesh_positions(c));
  OK(evalmesh_copy_indices16(c, indices, narrow));
  for (size_t k = 0; k < indices; k++) CHECK(wide[k] < count && narrow[k] == wide[k]);
  for (size_t k = 0; k < evalmesh_draw_count(c); next += evalmesh_get_draw(c, k++).count)
    CHECK(evalmesh_get_draw(c, k).first == next);
  CHECK(next == indices);
}

static evalmesh_error evaluator_call(void) {
  int surface = below(3) > 0, i = integer(-1, 9), j = integer(0, 20);
  double u = number(fraction()), v = number(fraction());
  unsigned mode = name(EVALMESH_POINT, EVALMESH_FILL), query = name(EVALMESH_COEFF, EVALMESH_DOMAIN);
  patience = LIMIT;
  switch (below(20)) {
  case 0: case 1: case 2: return define_map(surface);
  case 3: case 4: return (below(4) ? evalmesh_enable : evalmesh_disable)(c, target(surface));
  case 5: return evalmesh_enable(c, EVALMESH_AUTO_NORMAL);
  case 6: return surface ? evalmesh_map_grid2f(c, j, u, v, integer(1, 9), 0, 1) : evalmesh_map_grid1d(c, j, u, v);
  case 7: case 8:
    return surface ? evalmesh_eval_mesh2(c, mode, i, j, integer(0, 1), integer(0, 9)) : evalmesh_eval_mesh1(c, mode, i, j);
  case 9: return evalmesh_begin(c, name(EVALMESH_POINTS, EVALMESH_POLYGON));
  case 10: case 11: case 12: return evalmesh_end(c);
  case 13: return surface ? evalmesh_eval_coord2dv(c, hostile() ? NULL : (double[]){u, v}) : evalmesh_eval_coord1f(c, u);
  case 14: return surface ? evalmesh_eval_point2(c, i, j) : evalmesh_eval_point1(c, i);
  case 15: return surface ? evalmesh_vertex4f(c, u, v, u, v) : evalmesh_color3f(c, u, v, u);
  case 16: return below(2) ? evalmesh_push_attrib(c, below(UINT_MAX)) : evalmesh_pop_attrib(c);
  case 17: return i = integer(0, 400), i > 400 ? 0 : evalmesh_getn_mapfv(c, target(surface), query, i, room(i < 0 ? 0 : i));
  case 18: return evalmesh_set_sink(c, below(3) ? NULL : &(evalmesh_sink){.user = &patience, .vertex = take_vertex});
  default: return check_arrays(), evalmesh_clear(c);
  }
}

static evalmesh_axis axis(void) {
  size_t order = integer(1, 5), count = order + integer(0, 5);
  if (order > 64 || count > 99) return (evalmesh_axis){order, count < 1 << 25 ? SIZE_MAX : count, NULL};
  double *knots = room((count + order) * sizeof(double)), knot = 0;
  for (size_t k = 0; k < count + order; k++) knots[k] = number(knot += below(6) ? 1 + below(4) : 0);
  return (evalmesh_axis){order, count, below(2) ? knots : NULL};
}

// A wavy sheet or line of this size, this far from the origin.
static evalmesh_spline spline(int surface, double size, double offset) {
  evalmesh_spline made = {.u = axis()};
  if (surface) made.v = axis();
  size_t width = made.v.count + (made.v.order == 0 && made.v.count == 0);
  size_t count = made.u.count > 99 || width > 99 ? 0 : made.u.count * width;
  double *points = room(3 * count * sizeof(double)), *weights = room(count * sizeof(double));
  for (size_t k = 0; k < count; k++) {
    double place[] = {k / width, k % width, 0};
    for (int side = 0; side < 3; side++) points[3 * k + side] = offset + size * (place[side] + fraction() / 2);
    weights[k] = .5 + fraction();
  }
  if (count) points[below(3 * count)] += number(0), weights[below(count)] *= number(1);
  made.points = hostile() ? NULL : points, made.weights = below(2) ? weights : NULL;
  return made;
}

// Any call gives the same bits, and floats agree with doubles.
static void evaluate_spline(double size, double offset) {
  int surface = below(2);
  evalmesh_spline shape = spline(surface, size, offset);
  surface = shape.v.order || shape.v.count;
  evalmesh_nurbsf *narrow = evalmesh_nurbsf_new(c, &shape);
  evalmesh_nurbsd *wide = evalmesh_nurbsd_new(c, &shape);
  size_t m = 1 + below(12), n = surface ? 1 + below(12) : 0, count = (m + 1) * (n + 1);
  evalmesh_samplesf f = {.positions = room(12 * count), .normals = surface ? room(12 * count) : NULL};
  evalmesh_samplesd d = {.positions = room(24 * count), .du = room(24 * count)};
  FAILS(INVALID_VALUE, evalmesh_nurbsf_grid(c, narrow, PICK(size_t, 0, SIZE_MAX, SIZE_MAX / 2), n, &f));
  CHECK(!evalmesh_nurbsf_grid(c, narrow, m, n, &f) == !!narrow && !evalmesh_nurbsd_grid(c, wide, m, n, &d) == !!wide);
  int is_smooth = !shape.u.knots && !shape.v.knots && shape.u.order > 1 && shape.v.order != 1;
  if (narrow && wide && is_smooth && rarity > 1000)
    for (size_t k = 0; k < 3 * count; k++) CHECK(fabs(f.positions[k] - d.positions[k]) < 1e-5 * (offset + 10 * size));

  double *at = room((1 + surface) * count * sizeof(double)), one[3];
  for (size_t k = 0; k < (1 + surface) * count; k++) at[k] = number(fraction() * (below(2) ? 1 : 30));
  if (!evalmesh_nurbsd_points(c, wide, count, at, &d))
    for (size_t k = 0; k < count; k++) {
      double *uv = at + (1 + surface) * k, *batch = d.positions + 3 * k;
      OK(evalmesh_nurbsd_point(c, wide, uv[0], uv[surface], &(evalmesh_samplesd){.positions = one}));
      for (int side = 0; side < 3; side++) CHECK(one[side] == batch[side] || (isnan(one[side]) && isnan(batch[side])));
    }
  evalmesh_nurbsf_free(narrow), evalmesh_nurbsd_free(wide);
}

static void mesh_model(double size, double offset) {
  double corners[] = {.2, .2, number(.8), .2, fraction(), .8, .2, number(.2)};
  evalmesh_spline triangle = {.u = {.order = 2, .count = 4}, .points = corners}, wire = spline(0, size, offset);
  evalmesh_loop loop = {.curve_count = 1, .curves = hostile() ? NULL : &triangle, .is_hole = below(2)};
  evalmesh_face face = {.surface = spline(1, size, offset), .loop_count = below(2), .loops = &loop, .name = "\xff"};
  evalmesh_model model = {.face_count = 1, .faces = &face, .curve_count = below(2), .curves = &wire};
  evalmesh_mesh_options options = {number(.1 * size), number(0), hostile(), number(0), 3000};
  const evalmesh_mesh *mesh = evalmesh_mesh_new(c, &model, &options);
  if (!mesh) return;
  for (size_t k = 0; k < 3 * mesh->triangle_count; k++) CHECK(mesh->indices[k] < mesh->vertex_count);
  float *floats = room(32 * mesh->vertex_count);
  int fits = !evalmesh_mesh_copy_vertices(c, mesh, mesh->vertex_count, floats);
  for (size_t k = 0; k < 3 * mesh->vertex_count; k++) {
    CHECK(isfinite(mesh->positions[k]) && isfinite(mesh->normals[k]) && mesh->welded[k / 3] <= k / 3);
    CHECK(!fits || fabs(floats[k / 3 * 8 + k % 3] - mesh->positions[k]) <= mesh->tolerance / 100);
  }
  evalmesh_mesh_free(mesh);
}

static void run(void) {
  c = evalmesh_context_new();
  OK(evalmesh_reset_arrays(c, LIMIT));
  for (int k = 0; k < 200; k++) CHECK(evaluator_call() != EVALMESH_INTERNAL_ERROR);
  double size = pow(10, (int)below(19) - 9), offset = size * PICK(double, 0, 0, 1e3, 1e6, 1e9);
  evalmesh_get_error(c), evaluate_spline(size, offset);
  evalmesh_get_error(c), mesh_model(size, offset);
  CHECK(evalmesh_get_error(c) != EVALMESH_INTERNAL_ERROR && *evalmesh_error_message(c));
  evalmesh_context_free(c);
}

int main(int count, char **arguments) { return run_seeds(count, arguments, 100, run); }

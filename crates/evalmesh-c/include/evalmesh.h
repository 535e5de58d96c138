// libevalmesh: OpenGL's evaluators, NURBS and meshing, with no GL needed.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Each call glFooBar(args) is evalmesh_foo_bar(context, args). It takes GL's own enum values, and returns 0 or GL's
// error code. A call that is refused changes nothing. Vertices gather in the context until evalmesh_clear, unless
// evalmesh_set_sink sends them to your functions.
//
// The evalmesh_nurbsf_, evalmesh_nurbsd_ and evalmesh_mesh_ calls use a context only to record their errors.
//
// - A null context or array is EVALMESH_INVALID_VALUE. Any other array must be as long as the call needs.
// - No pointer to your memory is kept, except those inside an evalmesh_sink.
// - One thread at a time may use a context, even through a const pointer. Contexts share nothing.
// - The library starts no threads and takes no locks, so a context goes on working in the child of a fork.

#ifndef EVALMESH_H
#define EVALMESH_H

// Generated from the Rust source. To renew it: UPDATE_HEADER=1 cargo test -p evalmesh-c header

#include <stddef.h>
#include <stdint.h>

#define EVALMESH_VERSION "0.1.0"

// Targets of evalmesh_map1f and evalmesh_map1d.
#define EVALMESH_MAP1_COLOR_4 0x0D90
#define EVALMESH_MAP1_INDEX 0x0D91
#define EVALMESH_MAP1_NORMAL 0x0D92
#define EVALMESH_MAP1_TEXTURE_COORD_1 0x0D93
#define EVALMESH_MAP1_TEXTURE_COORD_2 0x0D94
#define EVALMESH_MAP1_TEXTURE_COORD_3 0x0D95
#define EVALMESH_MAP1_TEXTURE_COORD_4 0x0D96
#define EVALMESH_MAP1_VERTEX_3 0x0D97
#define EVALMESH_MAP1_VERTEX_4 0x0D98

// Targets of evalmesh_map2f and evalmesh_map2d.
#define EVALMESH_MAP2_COLOR_4 0x0DB0
#define EVALMESH_MAP2_INDEX 0x0DB1
#define EVALMESH_MAP2_NORMAL 0x0DB2
#define EVALMESH_MAP2_TEXTURE_COORD_1 0x0DB3
#define EVALMESH_MAP2_TEXTURE_COORD_2 0x0DB4
#define EVALMESH_MAP2_TEXTURE_COORD_3 0x0DB5
#define EVALMESH_MAP2_TEXTURE_COORD_4 0x0DB6
#define EVALMESH_MAP2_VERTEX_3 0x0DB7
#define EVALMESH_MAP2_VERTEX_4 0x0DB8

// For evalmesh_enable, beside the targets.
#define EVALMESH_AUTO_NORMAL 0x0D80

// For evalmesh_get_mapfv and its relatives.
#define EVALMESH_COEFF 0x0A00
#define EVALMESH_ORDER 0x0A01
#define EVALMESH_DOMAIN 0x0A02

// For evalmesh_get_floatv and its relatives.
#define EVALMESH_MAX_EVAL_ORDER 0x0D30
#define EVALMESH_MAP1_GRID_DOMAIN 0x0DD0
#define EVALMESH_MAP1_GRID_SEGMENTS 0x0DD1
#define EVALMESH_MAP2_GRID_DOMAIN 0x0DD2
#define EVALMESH_MAP2_GRID_SEGMENTS 0x0DD3

// For evalmesh_eval_mesh1 and evalmesh_eval_mesh2.
#define EVALMESH_POINT 0x1B00
#define EVALMESH_LINE 0x1B01
#define EVALMESH_FILL 0x1B02

// For evalmesh_begin.
#define EVALMESH_POINTS 0x0000
#define EVALMESH_LINES 0x0001
#define EVALMESH_LINE_LOOP 0x0002
#define EVALMESH_LINE_STRIP 0x0003
#define EVALMESH_TRIANGLES 0x0004
#define EVALMESH_TRIANGLE_STRIP 0x0005
#define EVALMESH_TRIANGLE_FAN 0x0006
#define EVALMESH_QUADS 0x0007
#define EVALMESH_QUAD_STRIP 0x0008
#define EVALMESH_POLYGON 0x0009

// For evalmesh_push_attrib.
#define EVALMESH_CURRENT_BIT 0x0001
#define EVALMESH_ENABLE_BIT 0x2000
#define EVALMESH_EVAL_BIT 0x10000
#define EVALMESH_TEXTURE_BIT 0x40000
#define EVALMESH_ALL_ATTRIB_BITS 0xFFFFFFFF

// Errors.
#define EVALMESH_INVALID_ENUM 0x0500
#define EVALMESH_INVALID_VALUE 0x0501
#define EVALMESH_INVALID_OPERATION 0x0502
#define EVALMESH_STACK_OVERFLOW 0x0503
#define EVALMESH_STACK_UNDERFLOW 0x0504
#define EVALMESH_OUT_OF_MEMORY 0x0505

// In `evalmesh_vertex.evaluated`: the normal is automatic, or came from a map.
#define EVALMESH_EVALUATED_NORMAL 1

// The colour came from a map.
#define EVALMESH_EVALUATED_COLOR 2

// The texture coordinates came from a map.
#define EVALMESH_EVALUATED_TEX_COORD 4

// The colour index came from a map.
#define EVALMESH_EVALUATED_INDEX 8

// The evaluator state of one GL context, and the output gathered so far.
typedef struct evalmesh_context evalmesh_context;

// The same, in doubles.
typedef struct evalmesh_nurbsd evalmesh_nurbsd;

// A curve or surface that is evaluated in floats. One thread at a time may use it, with any context.
typedef struct evalmesh_nurbsf evalmesh_nurbsf;

// `EVALMESH_NO_ERROR`, which is 0, or the code that `glGetError` would give.
typedef uint32_t evalmesh_error;

// A `GLenum` or `GLbitfield`. `GL_FILL` and `EVALMESH_FILL` are the same number, and so on.
typedef uint32_t evalmesh_enum;

// The indices of one `glDrawElements`.
typedef struct evalmesh_draw {
  // `EVALMESH_POINTS`, `EVALMESH_LINES` or `EVALMESH_TRIANGLES`.
  evalmesh_enum mode;
  // How many indices come before them.
  size_t first;
  // How many they are.
  size_t count;
} evalmesh_draw;

// A vertex as a callback gets it. An attribute that was not evaluated has its current value.
typedef struct evalmesh_vertex {
  // x, y, z and w, undivided.
  float position[4];
  // Of unit length if it is automatic.
  float normal[3];
  // Red, green, blue and alpha, not clamped.
  float color[4];
  // s, t, r and q, for texture unit 0.
  float tex_coord[4];
  // The colour index.
  float index;
  // `EVALMESH_EVALUATED_` bits.
  uint32_t evaluated;
} evalmesh_vertex;

// Functions that take vertices as a GL would. Any of them may be null.
//
// Each returns 0 to go on. Any other value stops the call under way, which returns that value. A mesh that is
// stopped still ends its open primitive. A callback must return: it may not throw or `longjmp`. It may use other
// contexts, but its own refuses with `EVALMESH_INVALID_OPERATION`.
typedef struct evalmesh_sink {
  // Passed to each function.
  void *user;
  // As `glBegin`. Meshes come as `EVALMESH_POINTS`, `EVALMESH_LINE_STRIP` or `EVALMESH_QUAD_STRIP`.
  evalmesh_error (*begin)(void *user, evalmesh_enum mode);
  // As `glVertex`. The vertex lasts until the function returns.
  evalmesh_error (*vertex)(void *user, const struct evalmesh_vertex *vertex);
  // As `glEnd`.
  evalmesh_error (*end)(void *user);
} evalmesh_sink;

// One direction of a spline.
typedef struct evalmesh_axis {
  // The degree plus one, from 1 to 64.
  size_t order;
  // The number of control points, which is at least the order.
  size_t count;
  // `count + order` knots that never decrease. If null they are clamped, and evenly spaced from 0 to 1.
  const double *knots;
} evalmesh_axis;

// A NURBS surface, or a curve if `v` is all zeros. Give either `points` or `homogeneous`, and leave the other null.
// Control point (i, j) is entry `i * v.count + j` of each array.
typedef struct evalmesh_spline {
  struct evalmesh_axis u;
  struct evalmesh_axis v;
  // Plain points: x, y and z, or in a trim loop u and v.
  const double *points;
  // Null, or a positive weight for each of `points`. They are multiplied in for you.
  const double *weights;
  // Points as OpenGL takes them: wx, wy, wz and w, or in a trim loop wu, wv and w.
  const double *homogeneous;
} evalmesh_spline;

// Where results go: three values for each point, in arrays that do not overlap. Those left null are not computed.
// A curve has only `positions` and `du`.
typedef struct evalmesh_samplesf {
  float *positions;
  // Unit vectors along du x dv. At a pole they are its limit.
  float *normals;
  float *du;
  float *dv;
} evalmesh_samplesf;

// The same, in doubles.
typedef struct evalmesh_samplesd {
  double *positions;
  double *normals;
  double *du;
  double *dv;
} evalmesh_samplesd;

// A run of vertices or triangles.
typedef struct evalmesh_range {
  size_t first;
  size_t count;
} evalmesh_range;

// Triangles and polylines over one list of vertices. Read it, and change nothing.
// Each face has its own vertices. Where faces meet, their positions are the same bit for bit.
typedef struct evalmesh_mesh {
  size_t vertex_count;
  // Three for each vertex.
  const double *positions;
  // Three for each vertex: a unit vector, or zero on a curve.
  const double *normals;
  // Two for each vertex: its parameters, scaled to run from 0 to 1.
  const double *tex_coords;
  // For each vertex, the first vertex that is the same point of the model.
  const uint32_t *welded;
  size_t triangle_count;
  // Three for each triangle, counter-clockwise seen from the side that the normals point to.
  const uint32_t *indices;
  // The triangles of each face of the model. A face that has no area has none.
  const struct evalmesh_range *faces;
  // The vertices of each curve of the model, in order along it.
  const struct evalmesh_range *curves;
  // The number of triangle edges with nothing on their other side: 0 for a solid.
  size_t open_edges;
  // In the model's units.
  double tolerance;
} evalmesh_mesh;

// A closed chain of curves in a surface's (u, v). It may run either way round. A curve of order 2 is a polyline.
typedef struct evalmesh_loop {
  size_t curve_count;
  const struct evalmesh_spline *curves;
  // 0 if the face lies inside the loop. With holes alone, the border of the domain is the outer loop.
  int32_t is_hole;
} evalmesh_loop;

// A surface, and any loops that trim it.
typedef struct evalmesh_face {
  struct evalmesh_spline surface;
  size_t loop_count;
  const struct evalmesh_loop *loops;
  // Null, or UTF-8 text for error messages.
  const char *name;
} evalmesh_face;

// Faces, which are sewn together where they meet, and free curves.
typedef struct evalmesh_model {
  size_t face_count;
  const struct evalmesh_face *faces;
  size_t curve_count;
  const struct evalmesh_spline *curves;
} evalmesh_model;

// How finely to mesh. Every field but `tolerance` may be left 0.
typedef struct evalmesh_mesh_options {
  // No point of the mesh is further than this from the model, nor any point of the model from the mesh.
  double tolerance;
  // Sides that are no further apart are sewn together, as far as the tolerance allows. 0 allows for rounding alone.
  double sew_gap;
  // If not 0, those two are shares of the diagonal of the model's bounding box, and not in the model's units.
  int32_t is_relative;
  // The most that the normal may turn across a triangle, in radians, or 0 for no limit.
  double angle;
  // A larger mesh is refused with `EVALMESH_OUT_OF_MEMORY` before its memory is spent. 0 means 100 million.
  uint64_t max_triangles;
} evalmesh_mesh_options;

// The call succeeded.
#define EVALMESH_NO_ERROR 0

// A bug in evalmesh stopped the call half-way. Free the context, and please report it.
#define EVALMESH_INTERNAL_ERROR 65536

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A context in OpenGL's initial state, which gathers its output in arrays. Never null.
evalmesh_context *evalmesh_context_new(void);

// Frees a context and its arrays. A null context is ignored, and a callback cannot free its own.
void evalmesh_context_free(evalmesh_context *context);

// `glMap1f`. Point i starts at `points[i * stride]`, and is copied. Orders go up to 64.
evalmesh_error evalmesh_map1f(evalmesh_context *context,
                              evalmesh_enum target,
                              float u1,
                              float u2,
                              int32_t stride,
                              int32_t order,
                              const float *points);

// `glMap1d`. The map is kept and evaluated in doubles.
evalmesh_error evalmesh_map1d(evalmesh_context *context,
                              evalmesh_enum target,
                              double u1,
                              double u2,
                              int32_t stride,
                              int32_t order,
                              const double *points);

// `glMap2f`. Point (i, j) starts at `points[i * ustride + j * vstride]`, and is copied.
evalmesh_error evalmesh_map2f(evalmesh_context *context,
                              evalmesh_enum target,
                              float u1,
                              float u2,
                              int32_t ustride,
                              int32_t uorder,
                              float v1,
                              float v2,
                              int32_t vstride,
                              int32_t vorder,
                              const float *points);

// `glMap2d`. The map is kept and evaluated in doubles.
evalmesh_error evalmesh_map2d(evalmesh_context *context,
                              evalmesh_enum target,
                              double u1,
                              double u2,
                              int32_t ustride,
                              int32_t uorder,
                              double v1,
                              double v2,
                              int32_t vstride,
                              int32_t vorder,
                              const double *points);

// `glMapGrid1f`
evalmesh_error evalmesh_map_grid1f(evalmesh_context *context, int32_t un, float u1, float u2);

// `glMapGrid1d`
evalmesh_error evalmesh_map_grid1d(evalmesh_context *context, int32_t un, double u1, double u2);

// `glMapGrid2f`
evalmesh_error evalmesh_map_grid2f(evalmesh_context *context,
                                   int32_t un,
                                   float u1,
                                   float u2,
                                   int32_t vn,
                                   float v1,
                                   float v2);

// `glMapGrid2d`
evalmesh_error evalmesh_map_grid2d(evalmesh_context *context,
                                   int32_t un,
                                   double u1,
                                   double u2,
                                   int32_t vn,
                                   double v1,
                                   double v2);

// `glEnable`, for a map target or `EVALMESH_AUTO_NORMAL`.
evalmesh_error evalmesh_enable(evalmesh_context *context, evalmesh_enum capability);

// `glDisable`
evalmesh_error evalmesh_disable(evalmesh_context *context, evalmesh_enum capability);

// `glPushAttrib`, on a stack 16 deep. Bits that do not concern evaluators are ignored. No bit saves a map.
evalmesh_error evalmesh_push_attrib(evalmesh_context *context, evalmesh_enum mask);

// `glPopAttrib`
evalmesh_error evalmesh_pop_attrib(evalmesh_context *context);

// For a GL layer: which texture unit is active, counting from 0. Under any other than 0, defining a map fails.
evalmesh_error evalmesh_set_active_texture_unit(evalmesh_context *context, uint32_t unit);

// For a GL layer: whether a vertex shader is active. If so, automatic normals are not made unit length.
evalmesh_error evalmesh_set_vertex_shader_active(evalmesh_context *context, int32_t active);

// `glEvalMesh1`, in mode `EVALMESH_POINT` or `EVALMESH_LINE`. The range includes both ends.
evalmesh_error evalmesh_eval_mesh1(evalmesh_context *context, evalmesh_enum mode, int32_t i1, int32_t i2);

// `glEvalMesh2`, in those modes or `EVALMESH_FILL`. In the arrays each grid point is one vertex, with j varying
// fastest. As in OpenGL, triangles run clockwise seen from the side that the automatic normal points to.
evalmesh_error evalmesh_eval_mesh2(evalmesh_context *context,
                                   evalmesh_enum mode,
                                   int32_t i1,
                                   int32_t i2,
                                   int32_t j1,
                                   int32_t j2);

// `glEvalCoord1f`. Like every single vertex, it has no effect outside begin and end.
evalmesh_error evalmesh_eval_coord1f(evalmesh_context *context, float u);

// `glEvalCoord1d`
evalmesh_error evalmesh_eval_coord1d(evalmesh_context *context, double u);

// `glEvalCoord1fv`
evalmesh_error evalmesh_eval_coord1fv(evalmesh_context *context, const float *values);

// `glEvalCoord1dv`
evalmesh_error evalmesh_eval_coord1dv(evalmesh_context *context, const double *values);

// `glEvalCoord2f`
evalmesh_error evalmesh_eval_coord2f(evalmesh_context *context, float u, float v);

// `glEvalCoord2d`
evalmesh_error evalmesh_eval_coord2d(evalmesh_context *context, double u, double v);

// `glEvalCoord2fv`
evalmesh_error evalmesh_eval_coord2fv(evalmesh_context *context, const float *values);

// `glEvalCoord2dv`
evalmesh_error evalmesh_eval_coord2dv(evalmesh_context *context, const double *values);

// `glEvalPoint1`
evalmesh_error evalmesh_eval_point1(evalmesh_context *context, int32_t i);

// `glEvalPoint2`
evalmesh_error evalmesh_eval_point2(evalmesh_context *context, int32_t i, int32_t j);

// `glBegin`
evalmesh_error evalmesh_begin(evalmesh_context *context, evalmesh_enum mode);

// `glEnd`
evalmesh_error evalmesh_end(evalmesh_context *context);

// `glVertex2f`: a plain vertex with the current values, which may stand among evaluated ones.
evalmesh_error evalmesh_vertex2f(evalmesh_context *context, float x, float y);

// `glVertex3f`
evalmesh_error evalmesh_vertex3f(evalmesh_context *context, float x, float y, float z);

// `glVertex3fv`
evalmesh_error evalmesh_vertex3fv(evalmesh_context *context, const float *values);

// `glVertex4f`
evalmesh_error evalmesh_vertex4f(evalmesh_context *context, float x, float y, float z, float w);

// `glColor3f`: the colour of vertices that take none from a map. Evaluation never changes a current value.
evalmesh_error evalmesh_color3f(evalmesh_context *context, float red, float green, float blue);

// `glColor3fv`
evalmesh_error evalmesh_color3fv(evalmesh_context *context, const float *values);

// `glColor4f`
evalmesh_error evalmesh_color4f(evalmesh_context *context, float red, float green, float blue, float alpha);

// `glColor4fv`
evalmesh_error evalmesh_color4fv(evalmesh_context *context, const float *values);

// `glNormal3f`
evalmesh_error evalmesh_normal3f(evalmesh_context *context, float x, float y, float z);

// `glNormal3fv`
evalmesh_error evalmesh_normal3fv(evalmesh_context *context, const float *values);

// `glTexCoord2f`
evalmesh_error evalmesh_tex_coord2f(evalmesh_context *context, float s, float t);

// `glTexCoord2fv`
evalmesh_error evalmesh_tex_coord2fv(evalmesh_context *context, const float *values);

// `glTexCoord4f`
evalmesh_error evalmesh_tex_coord4f(evalmesh_context *context, float s, float t, float r, float q);

// `glIndexf`
evalmesh_error evalmesh_indexf(evalmesh_context *context, float index);

// The number of vertices gathered since `evalmesh_clear`.
//
// Each array below has one entry for each vertex. It is null if there are none, or if its attribute was never
// evaluated or changed from its initial value. The pointers last until the context next draws or is cleared.
size_t evalmesh_vertex_count(const evalmesh_context *context);

// Three floats for each vertex: x, y and z, divided by w.
const float *evalmesh_positions(const evalmesh_context *context);

// Three floats for each vertex.
const float *evalmesh_normals(const evalmesh_context *context);

// Four floats for each vertex: red, green, blue and alpha.
const float *evalmesh_colors(const evalmesh_context *context);

// Four floats for each vertex: s, t, r and q.
const float *evalmesh_tex_coords(const evalmesh_context *context);

// One float for each vertex: its colour index.
const float *evalmesh_color_indices(const evalmesh_context *context);

// The number of indices.
size_t evalmesh_index_count(const evalmesh_context *context);

// The vertex numbers of all points, lines and triangles, in the order drawn, or null if there are none.
// Strips, fans and quads become lists that keep their winding.
const uint32_t *evalmesh_indices(const evalmesh_context *context);

// Copies the indices as 16-bit numbers, for OpenGL ES 2 and WebGL 1, into room for `capacity` of them.
//
// Fails with `EVALMESH_INVALID_OPERATION` if they do not fit, or if there are more than 65,535 vertices.
// (Index 65,535 restarts the primitive in WebGL 2 and Metal.)
evalmesh_error evalmesh_copy_indices16(const evalmesh_context *context, size_t capacity, uint16_t *indices);

// The number of draws. A new one starts wherever the indices change among points, lines and triangles.
size_t evalmesh_draw_count(const evalmesh_context *context);

// One draw, counting from 0. Past the last, it is empty and the error is `EVALMESH_INVALID_VALUE`.
struct evalmesh_draw evalmesh_get_draw(const evalmesh_context *context, size_t number);

// Forgets the gathered output, and keeps its memory for the next. Maps and other state stay as they are.
evalmesh_error evalmesh_clear(evalmesh_context *context);

// Frees the gathered output, and sets how many vertices may gather from now on: at first, 100 million.
// A call that would pass the limit adds nothing and fails with `EVALMESH_OUT_OF_MEMORY`.
evalmesh_error evalmesh_reset_arrays(evalmesh_context *context, uint32_t vertex_limit);

// `glIsEnabled`: 1 or 0. If it fails it gives 0, and `evalmesh_get_error` says why.
uint8_t evalmesh_is_enabled(evalmesh_context *context, evalmesh_enum capability);

// `glGetFloatv`, for `EVALMESH_MAX_EVAL_ORDER`, the grids' domains and segments, and whatever can be enabled.
evalmesh_error evalmesh_get_floatv(evalmesh_context *context, evalmesh_enum name, float *values);

// `glGetDoublev`
evalmesh_error evalmesh_get_doublev(evalmesh_context *context, evalmesh_enum name, double *values);

// `glGetIntegerv`
evalmesh_error evalmesh_get_integerv(evalmesh_context *context, evalmesh_enum name, int32_t *values);

// `glGetBooleanv`
evalmesh_error evalmesh_get_booleanv(evalmesh_context *context, evalmesh_enum name, uint8_t *values);

// `glGetMapfv`: a map's `EVALMESH_ORDER` or `EVALMESH_DOMAIN`, u first, or its `EVALMESH_COEFF`, in which point
// (i, j) is number `i * vorder + j`.
evalmesh_error evalmesh_get_mapfv(evalmesh_context *context, evalmesh_enum target, evalmesh_enum query, float *values);

// `glGetMapdv`
evalmesh_error evalmesh_get_mapdv(evalmesh_context *context,
                                  evalmesh_enum target,
                                  evalmesh_enum query,
                                  double *values);

// `glGetMapiv`
evalmesh_error evalmesh_get_mapiv(evalmesh_context *context,
                                  evalmesh_enum target,
                                  evalmesh_enum query,
                                  int32_t *values);

// `glGetnMapfv`: the same, but it fails and writes nothing if the answer is longer than `size` bytes.
evalmesh_error evalmesh_getn_mapfv(evalmesh_context *context,
                                   evalmesh_enum target,
                                   evalmesh_enum query,
                                   int32_t size,
                                   float *values);

// `glGetnMapdv`
evalmesh_error evalmesh_getn_mapdv(evalmesh_context *context,
                                   evalmesh_enum target,
                                   evalmesh_enum query,
                                   int32_t size,
                                   double *values);

// `glGetnMapiv`
evalmesh_error evalmesh_getn_mapiv(evalmesh_context *context,
                                   evalmesh_enum target,
                                   evalmesh_enum query,
                                   int32_t size,
                                   int32_t *values);

// Sends vertices to a copy of `*sink` from now on or, if `sink` is null, to the arrays again.
// Not allowed between begin and end.
evalmesh_error evalmesh_set_sink(evalmesh_context *context, const struct evalmesh_sink *sink);

// Copies a spline, rounding it to floats. On failure it returns null, and `evalmesh_get_error` says why.
struct evalmesh_nurbsf *evalmesh_nurbsf_new(evalmesh_context *context, const struct evalmesh_spline *spline);

// Frees a curve or surface. Null is ignored.
void evalmesh_nurbsf_free(struct evalmesh_nurbsf *nurbs);

// Evaluates one point. A curve ignores v. Outside the domain, the nearest piece is extrapolated.
evalmesh_error evalmesh_nurbsf_point(evalmesh_context *context,
                                     struct evalmesh_nurbsf *nurbs,
                                     float u,
                                     float v,
                                     const struct evalmesh_samplesf *samples);

// Evaluates `count` points, in any order. `parameters` holds u for each on a curve, and u and v on a surface.
evalmesh_error evalmesh_nurbsf_points(evalmesh_context *context,
                                      struct evalmesh_nurbsf *nurbs,
                                      size_t count,
                                      const float *parameters,
                                      const struct evalmesh_samplesf *samples);

// Evaluates the `(u_segments + 1) * (v_segments + 1)` points of an even grid over the domain, with v varying fastest.
// A curve ignores `v_segments`, and has `u_segments + 1` points.
evalmesh_error evalmesh_nurbsf_grid(evalmesh_context *context,
                                    struct evalmesh_nurbsf *nurbs,
                                    size_t u_segments,
                                    size_t v_segments,
                                    const struct evalmesh_samplesf *samples);

// `evalmesh_nurbsf_new`, in doubles.
struct evalmesh_nurbsd *evalmesh_nurbsd_new(evalmesh_context *context, const struct evalmesh_spline *spline);

// `evalmesh_nurbsf_free`, in doubles.
void evalmesh_nurbsd_free(struct evalmesh_nurbsd *nurbs);

// `evalmesh_nurbsf_point`, in doubles.
evalmesh_error evalmesh_nurbsd_point(evalmesh_context *context,
                                     struct evalmesh_nurbsd *nurbs,
                                     double u,
                                     double v,
                                     const struct evalmesh_samplesd *samples);

// `evalmesh_nurbsf_points`, in doubles.
evalmesh_error evalmesh_nurbsd_points(evalmesh_context *context,
                                      struct evalmesh_nurbsd *nurbs,
                                      size_t count,
                                      const double *parameters,
                                      const struct evalmesh_samplesd *samples);

// `evalmesh_nurbsf_grid`, in doubles.
evalmesh_error evalmesh_nurbsd_grid(evalmesh_context *context,
                                    struct evalmesh_nurbsd *nurbs,
                                    size_t u_segments,
                                    size_t v_segments,
                                    const struct evalmesh_samplesd *samples);

// Meshes a model. Null options ask for a tolerance of 0.1% of its diagonal. On failure it returns null, and
// `evalmesh_get_error` and `evalmesh_error_message` say why, naming any face at fault.
//
// The `--bare` library has none of the `evalmesh_mesh_` functions.
const struct evalmesh_mesh *evalmesh_mesh_new(evalmesh_context *context,
                                              const struct evalmesh_model *model,
                                              const struct evalmesh_mesh_options *options);

// Copies the vertices as floats for a vertex buffer, into room for `capacity` vertices. Each is eight floats: its
// position, its normal and its texture coordinates.
//
// Fails with `EVALMESH_INVALID_OPERATION` if they do not fit, or if rounding would move a vertex by more than a
// hundredth of the tolerance. Then mesh the model nearer the origin, or use the doubles.
evalmesh_error evalmesh_mesh_copy_vertices(evalmesh_context *context,
                                           const struct evalmesh_mesh *mesh,
                                           size_t capacity,
                                           float *vertices);

// Frees a mesh and its arrays. Null is ignored.
void evalmesh_mesh_free(const struct evalmesh_mesh *mesh);

// `glGetError`: the first error since this was last called. Use it instead of checking every call.
evalmesh_error evalmesh_get_error(evalmesh_context *context);

// The cause of what `evalmesh_get_error` last returned, such as "order 65 is outside 1 to 64". Never null.
// The text lasts until this is called again or the context is freed.
const char *evalmesh_error_message(evalmesh_context *context);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* EVALMESH_H */

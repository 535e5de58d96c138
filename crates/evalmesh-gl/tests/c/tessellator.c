/* GLU's NURBS in tessellator mode, with no GL context. Usage: tessellator libGLU|drop-in */
#include "check.h"
#include <GL/glu.h>
#include <stdbool.h>
#include <string.h>

#define SET(which, function) gluNurbsCallback(nurbs, GLU_NURBS_##which, (_GLUfuncptr)function)

static GLUnurbs *nurbs;
static float ends[] = {0, 0, 1, 1}, square[] = {0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0};
static float colors[] = {0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1};

/* What the callbacks have been told. */
static struct Seen {
  GLenum primitive, error;
  char order[8];
  int count, total;
  float at[4096][3], texture[2], color[4], normal[3];
  double area;
} seen;

static void note(char call) { seen.order[strlen(seen.order) % 7] = call; }
static void on_error(GLenum error) { seen.error = seen.error ? seen.error : error; }
static void on_begin(GLenum primitive) { seen.primitive = primitive, seen.count = 0; }
static void on_texture(float *values) { note('t'), memcpy(seen.texture, values, 8); }
static void on_color(float *values) { note('c'), memcpy(seen.color, values, 16); }
static void on_normal(float *values) { note('n'), memcpy(seen.normal, values, 12); }

static void on_vertex(float *at) {
  CHECK(seen.count < COUNT(seen.at));
  memcpy(seen.at[seen.count++], at, 12), seen.total++;
}

/* On the square with all its maps, each attribute follows from the position. */
static void on_mapped_vertex(float *at) {
  CHECK(strcmp(seen.order, "tcn") == 0);
  CHECK_VALUES(seen.texture, at[0], at[1]);
  CHECK_VALUES(seen.color, at[0], at[1], 0, 1);
  CHECK_VALUES(seen.normal, 0, 0, 1);
  memset(seen.order, 0, sizeof seen.order), on_vertex(at);
}

static void on_end(void) {
  bool strip = seen.primitive == GL_TRIANGLE_STRIP || seen.primitive == GL_QUAD_STRIP;
  for (int k = 2; k < seen.count; k += seen.primitive == GL_TRIANGLES ? 3 : 1) {
    float *a = seen.at[seen.primitive == GL_TRIANGLE_FAN ? 0 : k - 2], *b = seen.at[k - 1], *c = seen.at[k];
    seen.area += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / (strip && k % 2 ? -2 : 2);
  }
}

#define TWIN(name, type) \
  static void name##_data(type value, void *data) { CHECK(data == &seen), name(value); }
TWIN(on_begin, GLenum) TWIN(on_texture, float *) TWIN(on_color, float *) TWIN(on_normal, float *)
TWIN(on_mapped_vertex, float *)
static void on_end_data(void *data) { CHECK(data == &seen), on_end(); }

static void start(void) {
  if (nurbs) gluDeleteNurbsRenderer(nurbs);
  nurbs = gluNewNurbsRenderer(), seen = (struct Seen){0};
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE);
  gluNurbsProperty(nurbs, GLU_U_STEP, 4), gluNurbsProperty(nurbs, GLU_V_STEP, 4);
  SET(BEGIN, on_begin), SET(VERTEX, on_vertex), SET(END, on_end), SET(ERROR, on_error);
}

static void positions(void) { gluNurbsSurface(nurbs, 4, ends, 4, ends, 6, 3, square, 2, 2, GL_MAP2_VERTEX_3); }

static void mapped_square(void) {
  gluBeginSurface(nurbs), positions();
  gluNurbsSurface(nurbs, 4, ends, 4, ends, 8, 4, colors, 2, 2, GL_MAP2_COLOR_4);
  gluNurbsSurface(nurbs, 4, ends, 4, ends, 8, 4, colors, 2, 2, GL_MAP2_TEXTURE_COORD_2);
  gluEndSurface(nurbs);
  CHECK(!seen.error && fabs(seen.area - 1) < 1e-5);
}

#define TRIM(...)                                                                                     \
  (gluBeginTrim(nurbs),                                                                               \
   gluPwlCurve(nurbs, COUNT(((float[]){__VA_ARGS__})) / 2, (float[]){__VA_ARGS__}, 2, GLU_MAP1_TRIM_2), \
   gluEndTrim(nurbs))
#define SURFACE(...) (gluBeginSurface(nurbs), positions(), __VA_ARGS__, gluEndSurface(nurbs))
#define CURVE(count, knots, stride, points, order, type) \
  gluNurbsCurve(nurbs, count, knots, stride, points, order, type)
/* The calls give that error first. */
#define FAILS(code, ...) (start(), __VA_ARGS__, CHECK(seen.error == (code)))

static void output(void) {
  start(), SET(TEXTURE_COORD, on_texture), SET(COLOR, on_color), SET(NORMAL, on_normal);
  SET(VERTEX, on_mapped_vertex), mapped_square();

  for (int extension = 0; extension < 2; extension++) {
    start(), (extension ? gluNurbsCallbackDataEXT : gluNurbsCallbackData)(nurbs, &seen);
    for (GLenum plain = GLU_NURBS_BEGIN; plain <= GLU_NURBS_END; plain++) gluNurbsCallback(nurbs, plain, abort);
    SET(BEGIN_DATA, on_begin_data), SET(TEXTURE_COORD_DATA, on_texture_data), SET(COLOR_DATA, on_color_data);
    SET(NORMAL_DATA, on_normal_data), SET(VERTEX_DATA, on_mapped_vertex_data), SET(END_DATA, on_end_data);
    mapped_square();
  }

  start(), SURFACE(TRIM(0, 0, 1, 0, 1, 1, 0, 1, 0, 0), TRIM(.2, .2, .2, .7, .7, .7, .7, .2, .2, .2));
  CHECK(!seen.error && fabs(seen.area - .75) < 1e-5);

  /* 100 pixels, in pieces of at most 10. */
  float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, value;
  start(), SET(NORMAL, abort);
  gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_PATH_LENGTH);
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 10);
  gluLoadSamplingMatrices(nurbs, identity, identity, (GLint[]){0, 0, 200, 200});
  gluBeginCurve(nurbs), CURVE(4, ends, 3, square, 2, GL_MAP1_VERTEX_3), gluEndCurve(nurbs);
  CHECK(seen.primitive == GL_LINE_STRIP && 11 <= seen.total && seen.total <= 16);
  gluGetNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, &value), CHECK(value == 10);
}

static void errors(void) {
  FAILS(GLU_INVALID_ENUM, gluNurbsProperty(nurbs, 1, 1));
  FAILS(GLU_INVALID_ENUM, gluNurbsCallback(nurbs, 1, abort));
  FAILS(GLU_INVALID_VALUE, gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, 1));
  FAILS(GLU_NURBS_ERROR1, CURVE(4, ends, 3, square, 0, GL_MAP1_VERTEX_3));
  FAILS(GLU_NURBS_ERROR2, CURVE(3, ends, 3, square, 2, GL_MAP1_VERTEX_3));
  FAILS(GLU_NURBS_ERROR7, gluEndCurve(nurbs));
  FAILS(GLU_NURBS_ERROR13, gluEndSurface(nurbs));
  FAILS(GLU_NURBS_ERROR17, SURFACE(gluEndTrim(nurbs)));
  FAILS(GLU_NURBS_ERROR18, SURFACE(gluBeginTrim(nurbs), gluEndTrim(nurbs)));
  FAILS(GLU_NURBS_ERROR34, CURVE(4, ends, -3, square, 2, GL_MAP1_VERTEX_3));
  FAILS(GLU_NURBS_ERROR35, CURVE(4, ends, 3, square, 2, 1));
  FAILS(GLU_NURBS_ERROR36, CURVE(4, ends, 3, NULL, 2, GL_MAP1_VERTEX_3));
}

/* libGLU is silent about these, or crashes. */
static void more_errors(void) {
  FAILS(GLU_NURBS_ERROR28, SURFACE(TRIM(0, 0, 0, 1, 1, 0, 0, 0)));
  FAILS(GLU_NURBS_ERROR28, SURFACE(TRIM(0, 0, 1, 0, .4, .9, .7, .9, 0, 0)));
  FAILS(GLU_NURBS_ERROR31, SURFACE(TRIM(0, 0, 1, 0, 0, 1)));
  FAILS(GLU_NURBS_ERROR2, CURVE(4, NULL, 3, square, 2, GL_MAP1_VERTEX_3));
  FAILS(GLU_NURBS_ERROR2, CURVE(-4, ends, 3, square, 2, GL_MAP1_VERTEX_3));
  FAILS(GLU_INVALID_VALUE, gluGetNurbsProperty(nurbs, GLU_CULLING, NULL));
  FAILS(GLU_INVALID_VALUE, gluLoadSamplingMatrices(nurbs, NULL, NULL, NULL));
  FAILS(GLU_INVALID_OPERATION, gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_PATH_LENGTH), positions());
  gluBeginSurface(NULL), gluDeleteNurbsRenderer(NULL);
}

static void end_and_repeat(void) { on_end(), SET(END, on_end), positions(); }
static void end_and_delete(void) { on_end(), gluDeleteNurbsRenderer(nurbs), nurbs = NULL; }

static void callbacks_that_call_glu(void) {
  start(), SET(END, end_and_repeat), positions(), CHECK(fabs(seen.area - 2) < 1e-5);
  start(), SET(END, end_and_delete), positions(), CHECK(fabs(seen.area - 1) < 1e-5);
}

int main(int count, char **arguments) {
  CHECK(count == 2);
  output(), errors();
  if (strcmp(arguments[1], "drop-in") == 0) more_errors(), callbacks_that_call_glu();
  return 0;
}

/* Random GLU and evaluator calls, valid and hostile, give sound output or an error, and leave the host in order.
 * Usage: random_calls [FIRST_SEED END_SEED] */
#include "../../../evalmesh-c/tests/c/programs/random.h"
#include "suite.h"
#include <GL/glu.h>

bool unseen;
static GLUnurbs *nurbs;
static int open, vertices;
static GLenum primitive;

static void on_begin(GLenum mode) { CHECK(!open++), primitive = mode, vertices = 0; }
static void on_vertex(float *at) { CHECK(open && isfinite(at[0]) && isfinite(at[1]) && isfinite(at[2])), vertices++; }
static void on_normal(float *normal) { CHECK(open && !isnan(normal[0] + normal[1] + normal[2])); }
static void on_error(GLenum error) { CHECK(!open && gluErrorString(error)); }

static void on_end(void) {
  CHECK(open-- && vertices >= (primitive == GL_LINE_STRIP ? 2 : 3) && (primitive != GL_TRIANGLES || vertices % 3 == 0));
}

static float *floats(int count) {
  float *values = room(count * sizeof(float));
  for (int k = 0; k < count; k++) values[k] = .5 + fraction();
  if (count) values[below(count)] *= number(1);
  return values;
}

/* A count that may be wrong, but never promises more memory than a test can have. */
static int small(int least, int most) {
  int count = integer(least, most);
  return count > 65 ? 0 : count;
}

/* From 0 to 1. */
static float *knots(int count, int order) {
  float *values = floats(count < 0 ? 0 : count);
  for (int k = 0; k < count; k++) values[k] = fmin(1, fmax(0, (k + 1. - order) / (count + 1. - 2. * order)));
  if (count > 0) values[below(count)] += number(0);
  return hostile() ? NULL : values;
}

/* Control points of any size from 1e-9 to 1e9, perhaps far from the origin. */
static double size, offset;

static void give_net(bool surface, GLenum type) {
  int orders[] = {small(2, 5), surface ? small(2, 4) : 1}, counts[2], strides[] = {small(28, 29), small(4, 4)};
  for (int side = 0; side < 2; side++) counts[side] = orders[side] < 0 ? 4 : 2 * orders[side] + (int)below(3) - hostile();
  float *net = floats(4 + 70 * (fmax(0, strides[0]) + fmax(0, strides[1])));
  bool is_position = type == GL_MAP1_VERTEX_3 || type == GL_MAP2_VERTEX_3;
  for (int k = 0; is_position && k < 70 * fmax(0, strides[0]); k++)
    net[k] = offset + size * (net[k] + (k % 4 == 0 ? k / 28 : k % 4 == 1 ? k % 28 / 4 : 0));
  float *u = knots(counts[0], orders[0]), *v = knots(counts[1], orders[1]);
  if (hostile()) net = NULL;
  if (surface) gluNurbsSurface(nurbs, counts[0], u, counts[1], v, strides[0], strides[1], net, orders[0], orders[1], type);
  else gluNurbsCurve(nurbs, counts[0], u, strides[0], net, orders[0], type);
}

static void give_loop(double radius) {
  int count = small(4, 9), order = below(3);
  float *points = floats(3 * fmax(0, count));
  for (int k = 0; k < count; k++) {
    double angle = copysign(2 * M_PI, radius) * (k % (count > 1 ? count - 1 : 1)) / fmax(1, count - 1);
    points[3 * k] = number(.5 + fabs(radius) * cos(angle)), points[3 * k + 1] = .5 + fabs(radius) * sin(angle);
    points[3 * k + 2] = 1;
  }
  GLenum type = name(GLU_MAP1_TRIM_2, GLU_MAP1_TRIM_3);
  if (order == 0 || count < 0) gluPwlCurve(nurbs, count, points, 3, type);
  else gluNurbsCurve(nurbs, count + order + 1, knots(count + order + 1, order + 1), 3, points, order + 1, type);
}

static void any_bracket(void) {
  void (*brackets[])(GLUnurbs *) = {gluBeginCurve, gluEndCurve, gluBeginSurface, gluEndSurface, gluBeginTrim, gluEndTrim};
  brackets[below(6)](nurbs);
}

/* A call of a valid sequence, which may be left out, or have a stray one before it. */
#define STEP(...) (hostile() ? any_bracket() : (void)0, hostile() ? (void)0 : (void)(__VA_ARGS__))

static void give_shape(void) {
  bool surface = below(3);
  GLenum first = surface ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4;
  STEP((surface ? gluBeginSurface : gluBeginCurve)(nurbs));
  STEP(give_net(surface, name(first + 7, first + 8)));
  if (below(2)) STEP(give_net(surface, name(first, first + 6)));
  for (int k = 0, loops = surface * below(3); k < loops; k++)
    STEP(gluBeginTrim(nurbs)), STEP(give_loop(k ? -.1 - fraction() / 8 : .3 + fraction() / 4)), STEP(gluEndTrim(nurbs));
  STEP((surface ? gluEndSurface : gluEndCurve)(nurbs));
}

/* A tolerance that is tiny but possible is a long job and no fault, so hostile ones are impossible or huge. */
static void set_properties(void) {
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, name(GLU_NURBS_TESSELLATOR, GLU_NURBS_RENDERER));
  GLenum method = PICK(GLenum, GLU_DOMAIN_DISTANCE, GLU_OBJECT_PARAMETRIC_ERROR, GLU_OBJECT_PATH_LENGTH,
                       GLU_PARAMETRIC_ERROR, GLU_PATH_LENGTH);
  bool in_pixels = method == GLU_PARAMETRIC_ERROR || method == GLU_PATH_LENGTH;
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, method), gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, in_pixels);
  gluNurbsProperty(nurbs, GLU_U_STEP, 5), gluNurbsProperty(nurbs, GLU_V_STEP, 5);
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, in_pixels ? 30 : 1 + 2 * size + offset / 4);
  gluNurbsProperty(nurbs, GLU_PARAMETRIC_TOLERANCE, in_pixels ? 2 : .1 + size / 8 + offset / 4);
  gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, PICK(GLenum, GLU_FILL, GLU_FILL, GLU_OUTLINE_PATCH, GLU_OUTLINE_POLYGON));
  gluNurbsProperty(nurbs, GLU_CULLING, below(4) == 0);
  if (hostile()) gluNurbsProperty(nurbs, name(GLU_AUTO_LOAD_MATRIX, GLU_V_STEP), PICK(float, NAN, INFINITY, -1, 0, 3e38));
  if (hostile()) gluLoadSamplingMatrices(nurbs, floats(16), floats(16), (GLint[]){0, 0, small(0, 60), small(0, 60)});
}

static void gl_call(void) {
  GLenum target = name(GL_MAP2_COLOR_4, GL_MAP2_VERTEX_4);
  GLint compiling;
  switch (below(12)) {
  case 0: return glMap2f(target, number(0), 1, small(4, 4), small(1, 4), 0, number(1), 16, small(1, 4), floats(5200));
  case 1: return (below(3) ? glEnable : glDisable)(PICK(GLenum, target, GL_MAP2_VERTEX_3, GL_AUTO_NORMAL));
  case 2: return glMapGrid2f(integer(1, 9), number(0), 1, integer(1, 9), 0, number(1));
  case 3: return glEvalMesh2(name(GL_POINT, GL_FILL), 0, small(0, 9), 0, small(0, 9));
  case 4: return PRIMITIVE(below(GL_POLYGON + 1), for (int k = 0; k < 5; k++) glEvalCoord2f(number(fraction()), k));
  case 5: return glNewList(1 + below(4), name(GL_COMPILE, GL_COMPILE_AND_EXECUTE));
  case 6: return glEndList();
  /* A list that called itself twice would take 2^64 steps, in any GL. */
  case 7: return glGetIntegerv(GL_LIST_INDEX, &compiling), glCallList(below(compiling ? compiling : 5));
  case 8: return glDeleteLists(1 + below(4), small(0, 2));
  case 9: return below(2) ? glPushAttrib(GL_EVAL_BIT | GL_ENABLE_BIT) : glPopAttrib();
  default: return below(2) ? glColor3f(1, 0, 0) : (void)glGetError();
  }
}

static void run(void) {
  size = pow(10, below(2) ? 0 : (int)below(19) - 9), offset = size * PICK(double, 0, 0, 0, 1e3, 1e7);
  glLoadIdentity(), glScaled(.1 / size, .1 / size, .1 / size), glTranslated(-offset, -offset, -offset);
  nurbs = gluNewNurbsRenderer();
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, (_GLUfuncptr)on_begin), gluNurbsCallback(nurbs, GLU_NURBS_END, on_end);
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, (_GLUfuncptr)on_vertex);
  gluNurbsCallback(nurbs, GLU_NURBS_NORMAL, (_GLUfuncptr)on_normal);
  gluNurbsCallback(nurbs, GLU_NURBS_ERROR, (_GLUfuncptr)on_error);
  for (int k = 0; k < 4; k++) {
    for (int calls = 0; calls < 8; calls++) gl_call();
    set_properties(), give_shape();
  }
  gluDeleteNurbsRenderer(nurbs);
  glEndList(), glDeleteLists(1, 4);
  for (GLenum error = glGetError(); error; error = glGetError()) CHECK(error != GL_OUT_OF_MEMORY);
  CHECK_STATE(GL_LIST_INDEX, 0);
  CHECK_STATE(GL_CLIENT_ATTRIB_STACK_DEPTH, 0);
  CHECK_STATE(GL_POLYGON_MODE, GL_FILL, GL_FILL);
  CHECK(!open && !glIsEnabled(GL_VERTEX_ARRAY));
  do glPopAttrib();
  while (!glGetError());
}

int main(int count, char **arguments) {
  context_use(context_new(NULL));
  glEnable(GL_RASTERIZER_DISCARD);
  return run_seeds(count, arguments, 300, run);
}

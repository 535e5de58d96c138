/* GLU's NURBS in renderer mode. Without the drop-in, the shared cases run on libGLU. */
#include "suite.h"
#include <GL/glu.h>
#include <dlfcn.h>

static float knots[] = {0, 0, 0, 0, 1, 2, 2, 2, 2}, ends[] = {0, 0, 2, 2}, net[5][5][3];
static float border[] = {0, 0, 2, 0, 2, 2, 0, 2, 0, 0}, hole[] = {.5, .5, 1, 1.5, 1.5, .6, .5, .5};
static float colors[] = {1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1};

/* Whether to use libGLU's own functions, as a program does that loads it with dlopen. */
static bool from_handle;
#define GLU(name) (from_handle ? (typeof(&name))dlsym(dlopen("libGLU.so.1", RTLD_LAZY), #name) : name)

static void refuse(GLenum error) { CHECK(!error); }

static GLUnurbs *renderer(void) {
  for (int k = 0; k < 25; k++)
    memcpy(net[k / 5][k % 5], (float[]){.43f + k / 5 * .8f, .37f + k % 5 * .8f, k % 3 * .4f}, 12);
  GLUnurbs *nurbs = GLU(gluNewNurbsRenderer)();
  GLU(gluNurbsProperty)(nurbs, GLU_SAMPLING_TOLERANCE, 3);
  GLU(gluNurbsCallback)(nurbs, GLU_NURBS_ERROR, (_GLUfuncptr)refuse);
  GLU(gluNurbsCallback)(nurbs, GLU_NURBS_VERTEX, abort); /* It is for tessellator mode. */
  GLU(gluNurbsCallbackData)(nurbs, nurbs);
  return nurbs;
}

static void surface(GLUnurbs *nurbs, GLenum attribute) {
  GLU(gluBeginSurface)(nurbs);
  if (attribute) GLU(gluNurbsSurface)(nurbs, 4, ends, 4, ends, 8, 4, colors, 2, 2, attribute);
  GLU(gluNurbsSurface)(nurbs, 9, knots, 9, knots, 15, 3, &net[0][0][0], 4, 4, GL_MAP2_VERTEX_3);
  /* libGLU would put no vertices between the points of a polyline, so the long sides are a spline. */
  GLU(gluBeginTrim)(nurbs);
  GLU(gluNurbsCurve)(nurbs, 7, (float[]){0, 0, 1, 2, 3, 4, 4}, 2, border, 2, GLU_MAP1_TRIM_2);
  GLU(gluEndTrim)(nurbs);
  GLU(gluBeginTrim)(nurbs), GLU(gluPwlCurve)(nurbs, 4, hole, 2, GLU_MAP1_TRIM_2), GLU(gluEndTrim)(nurbs);
  GLU(gluEndSurface)(nurbs);
}

static void curve(GLUnurbs *nurbs) {
  GLU(gluBeginCurve)(nurbs);
  GLU(gluNurbsCurve)(nurbs, 9, knots, 18, &net[0][0][0], 4, GL_MAP1_VERTEX_3);
  GLU(gluNurbsCurve)(nurbs, 9, knots, 4, colors, 4, GL_MAP1_COLOR_4);
  GLU(gluEndCurve)(nurbs);
}

static void lit_scene(GLUnurbs *nurbs) {
  glEnable(GL_AUTO_NORMAL), light();
  surface(nurbs, 0);
  glNormal3f(1, 0, 0); /* Mesa has overwritten the current one. */
  curve(nurbs);
}

static void check_lists(GLUnurbs *nurbs) {
  lit_scene(nurbs), take_picture(&first);
  LIST(1, GL_COMPILE, lit_scene(nurbs));
  CHECK(covered((take_picture(&second), &second)) == 0);
  LIST(2, GL_COMPILE_AND_EXECUTE, lit_scene(nurbs));
  GLU(gluDeleteNurbsRenderer)(nurbs);
  for (GLuint list = 1; list <= 3; glCallList(list++))
    take_picture(&second), CHECK(same_picture(&first, &second));
}

SHARED(libglu_draws_through_the_evaluators) {
  from_handle = true;
  GLUnurbs *nurbs = renderer();
  lit_scene(nurbs), record_picture();
  CHECK(!glIsEnabled(GL_MAP2_VERTEX_3));
  GLU(gluDeleteNurbsRenderer)(nurbs);
  from_handle = false;
}

OURS(libglu_draws_from_lists) { from_handle = true, check_lists(renderer()), from_handle = false; }

OURS(nurbs_in_lists) { check_lists(renderer()); }

SHARED(nurbs_face_the_way_that_their_normals_point) {
  GLUnurbs *nurbs = renderer();
  glEnable(GL_CULL_FACE), lit_scene(nurbs), record_picture();
  gluDeleteNurbsRenderer(nurbs);
}

SHARED(nurbs_with_maps) {
  GLUnurbs *nurbs = renderer();
  surface(nurbs, GL_MAP2_COLOR_4), record_picture();
  curve(nurbs), record_picture();
  glEnable(GL_TEXTURE_2D), glColor3f(1, 1, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_FLOAT, colors);
  surface(nurbs, GL_MAP2_TEXTURE_COORD_2), record_picture();
  glDisable(GL_TEXTURE_2D), light();
  surface(nurbs, GL_MAP2_NORMAL), record_picture();
  glEnable(GL_AUTO_NORMAL), surface(nurbs, GL_MAP2_NORMAL), record_picture();
  gluDeleteNurbsRenderer(nurbs);
}

SHARED(nurbs_take_the_programs_own_maps) {
  GLUnurbs *nurbs = renderer();
  glMap2f(GL_MAP2_COLOR_4, 0, 2, 4, 2, 0, 2, 8, 2, colors), glEnable(GL_MAP2_COLOR_4);
  surface(nurbs, 0), record_picture();
  gluDeleteNurbsRenderer(nurbs);
}

SHARED(the_display_mode_overrides_the_polygon_mode) {
  GLUnurbs *nurbs = renderer();
  glPolygonMode(GL_FRONT, GL_POINT), glPolygonMode(GL_BACK, GL_LINE);
  surface(nurbs, 0), record_picture();
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 30);
  gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_OUTLINE_POLYGON);
  surface(nurbs, 0), take_picture(&second);
  gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH);
  int filled = covered(&first), edges = covered(&second);
  surface(nurbs, 0), take_picture(&second);
  CHECK(filled > 2 * edges && edges > covered(&second) && covered(&second) > 400);
  CHECK_STATE(GL_POLYGON_MODE, GL_POINT, GL_LINE);
  gluDeleteNurbsRenderer(nurbs);
}

OURS(a_list_of_nurbs_reads_auto_normal_when_it_runs) {
  GLUnurbs *nurbs = renderer();
  light(), LIST(1, GL_COMPILE, surface(nurbs, 0));
  for (int on = 0; on < 2; on++) {
    (on ? glEnable : glDisable)(GL_AUTO_NORMAL);
    surface(nurbs, 0), take_picture(&first), CHECK(!on || !same_picture(&first, &second));
    glCallList(1), take_picture(&second), CHECK(same_picture(&first, &second));
  }
  gluDeleteNurbsRenderer(nurbs);
}

OURS(nurbs_leave_the_state_as_it_was) {
  GLUnurbs *nurbs = renderer();
  map_square(), glEnable(GL_AUTO_NORMAL);
  glVertexPointer(2, GL_FLOAT, 0, hole), glEnableClientState(GL_COLOR_ARRAY);
  for (int k = 0; k < 2; k++) {
    /* With the client stack full, vertices go one by one. */
    while (k && (glPushClientAttrib(0), glGetError() == GL_NO_ERROR)) {}
    glColor3f(k, .5, .25), glNormal3f(k, 2, 3), glTexCoord2f(k, 5);
    surface(nurbs, GL_MAP2_TEXTURE_COORD_2), surface(nurbs, GL_MAP2_COLOR_4), curve(nurbs);
    take_picture(k ? &second : &first);
    CHECK_STATE(GL_CURRENT_COLOR, k, .5, .25, 1);
    CHECK_STATE(GL_CURRENT_NORMAL, k, 2, 3);
    CHECK_STATE(GL_CURRENT_TEXTURE_COORDS, k, 5, 0, 1);
  }
  CHECK(same_picture(&first, &second));
  CHECK(glIsEnabled(GL_COLOR_ARRAY) && !glIsEnabled(GL_VERTEX_ARRAY) && !glIsEnabled(GL_MAP2_COLOR_4));
  CHECK_STATE(GL_VERTEX_ARRAY_SIZE, 2);
  CHECK_STATE(GL_ATTRIB_STACK_DEPTH, 0);
  float points[12];
  glGetMapfv(GL_MAP2_VERTEX_3, GL_COEFF, points);
  CHECK_VALUES(points, 1, 1, 0, 1, 3, 0);
  gluDeleteNurbsRenderer(nurbs);
}

OURS(nurbs_keep_their_length_in_pixels_under_perspective) {
  GLUnurbs *nurbs = renderer();
  glMatrixMode(GL_PROJECTION), glLoadIdentity(), gluPerspective(100, 1, .1, 20);
  glMatrixMode(GL_MODELVIEW), gluLookAt(2, -.8, 1.6, 2, 1.5, 0, 0, 0, 1);
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 20);
  FEEDBACK(&drawn, surface(nurbs, 0));
  CHECK(drawn.primitives > 20 && drawn.count == 3 * drawn.primitives);
  for (int k = 0; k < drawn.count; k++) {
    const Vertex *a = &drawn.at[k], *b = &drawn.at[k / 3 * 3 + (k + 1) % 3];
    CHECK(hypot(a->x - b->x, a->y - b->y) * SIZE / 4 <= 20.01);
  }
  gluDeleteNurbsRenderer(nurbs);
}

static int begun;
static void begin(GLenum mode) { glBegin(mode), begun++; }

SHARED(the_tessellators_callbacks_may_draw) {
  GLUnurbs *nurbs = renderer();
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsProperty(nurbs, GLU_CULLING, GL_TRUE);
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, (_GLUfuncptr)begin);
  gluNurbsCallback(nurbs, GLU_NURBS_NORMAL, (_GLUfuncptr)glNormal3fv);
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, (_GLUfuncptr)glVertex3fv);
  gluNurbsCallback(nurbs, GLU_NURBS_END, glEnd);
  light(), surface(nurbs, 0), record_picture();
  begun = 0, glTranslatef(4, 0, 0), surface(nurbs, 0), CHECK(begun == 0);
  gluDeleteNurbsRenderer(nurbs);
}

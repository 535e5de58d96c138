/* Maps, grids, queries, errors and the attribute stack. */
#include "suite.h"
#include <limits.h>

SHARED(a_curve_needs_only_a_curve_map) {
  map_line(2);
  glMapGrid1f(4, 0, 1);
  FEEDBACK(&drawn, glEvalMesh1(GL_POINT, 0, 4), PRIMITIVE(GL_POINTS, glEvalPoint1(1)),
           glEvalMesh1(GL_LINE, 1, 3));
  CHECK(drawn.count == 10);
  CHECK_AT(4, 3, 2);
  CHECK_AT(5, 1.5, 2);
  record_feedback(&drawn);
}

SHARED(every_form_of_call_evaluates) {
  glMap1d(GL_MAP1_VERTEX_4, 2, 4, 5, 2, (double[]){1, 1, 0, 1, -9, 6, 2, 0, 2});
  glMap2d(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, (double[]){1, 1, 0, 3, 1, 0, 1, 3, 0, 3, 3, 1});
  glEnable(GL_MAP1_VERTEX_4), glEnable(GL_MAP2_VERTEX_3);
  glMapGrid1d(2, 2, 4), glMapGrid2d(4, 0, 1, 2, 1, 0);
  FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glEvalCoord1f(3), glEvalCoord1d(2.5), glEvalCoord1fv((float[]){2}),
                             glEvalCoord1dv((double[]){4}), glEvalCoord2f(.25, .75), glEvalCoord2d(1, .5),
                             glEvalCoord2fv((float[]){0, .5}), glEvalCoord2dv((double[]){.5, 1}),
                             glEvalPoint1(1), glEvalPoint2(1, 2)));
  CHECK(drawn.count == 10);
  CHECK_AT(0, 7 / 3., 1);
  CHECK_AT(4, 2.5, 1.5);
  record_feedback(&drawn);
}

SHARED(maps_and_grids_read_back) {
  float floats[18];
  double doubles[4];
  int integers[4];
  GLint64 wide[2];
  GLboolean flags[2];
  glGetMapfv(GL_MAP1_NORMAL, GL_COEFF, floats);
  CHECK_VALUES(floats, 0, 0, 1);
  glMap2f(GL_MAP2_NORMAL, 1, 2.5, 3, 2, -1, 4, 6, 1, (float[]){1, 2, 3, 4, 5, 6});
  glGetMapfv(GL_MAP2_NORMAL, GL_COEFF, floats);
  CHECK_VALUES(floats, 1, 2, 3, 4, 5, 6);
  glGetMapdv(GL_MAP2_NORMAL, GL_DOMAIN, doubles);
  CHECK_VALUES(doubles, 1, 2.5, -1, 4);
  glGetMapiv(GL_MAP2_NORMAL, GL_ORDER, integers);
  CHECK_VALUES(integers, 2, 1);

  PFNGLGETNMAPFVARBPROC bounded = proc_address("glGetnMapfvARB");
  bounded(GL_MAP2_NORMAL, GL_DOMAIN, 15, floats);
  CHECK_ERROR(GL_INVALID_OPERATION);
  CHECK_VALUES(floats, 1, 2, 3, 4);
  bounded(GL_MAP2_NORMAL, GL_DOMAIN, 16, floats);
  CHECK_VALUES(floats, 1, 2.5, -1, 4, 5);

  glMapGrid2f(3, 0, 2, 5, 1, 7);
  glEnable(GL_AUTO_NORMAL);
  CHECK_STATE(GL_MAP2_GRID_DOMAIN, 0, 2, 1, 7);
  glGetDoublev(GL_MAP2_GRID_SEGMENTS, doubles), glGetIntegerv(GL_MAP2_GRID_SEGMENTS, integers);
  glGetInteger64v(GL_MAP2_GRID_SEGMENTS, wide), glGetBooleanv(GL_MAP1_GRID_DOMAIN, flags);
  CHECK(doubles[1] == 5 && integers[1] == 5 && wide[1] == 5 && !flags[0] && flags[1]);
  CHECK_STATE(GL_AUTO_NORMAL, 1);
  CHECK(glIsEnabled(GL_AUTO_NORMAL) && !glIsEnabled(GL_MAP2_NORMAL) && glIsEnabled(GL_DITHER));
}

SHARED(bad_calls_are_errors) {
  float point[4] = {0};
  glMap1f(GL_MAP1_VERTEX_3, 1, 1, 3, 1, point), CHECK_ERROR(GL_INVALID_VALUE);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 65, point), CHECK_ERROR(GL_INVALID_VALUE);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, -3, 9, point), CHECK_ERROR(GL_INVALID_VALUE);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 1, NULL), CHECK_ERROR(GL_INVALID_VALUE);
  glMap1f(GL_MAP2_VERTEX_3, 0, 1, 3, 1, point), CHECK_ERROR(GL_INVALID_ENUM);
  glMap2f(GL_FOG, 0, 1, 3, 9, 0, 1, 3, 9, point), CHECK_ERROR(GL_INVALID_ENUM);
  glMapGrid1f(0, 0, 1), CHECK_ERROR(GL_INVALID_VALUE);
  glEvalMesh1(GL_FILL, 0, 1), CHECK_ERROR(GL_INVALID_ENUM);
  glGetMapfv(GL_MAP1_INDEX, GL_FOG, point), CHECK_ERROR(GL_INVALID_ENUM);
  PRIMITIVE(GL_POINTS, glMapGrid1f(7, 0, 1));
  CHECK_ERROR(GL_INVALID_OPERATION);
  PRIMITIVE(GL_POINTS, glEnable(GL_AUTO_NORMAL));
  CHECK_ERROR(GL_INVALID_OPERATION);
  glBegin(99), CHECK_ERROR(GL_INVALID_ENUM);
  CHECK_STATE(GL_MAP1_GRID_SEGMENTS, 1);
  CHECK(!glIsEnabled(GL_AUTO_NORMAL));
  glActiveTexture(GL_TEXTURE1);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 1, point), CHECK_ERROR(GL_INVALID_OPERATION);
}

SHARED(the_first_error_is_reported_whoever_raised_it) {
  glEnable(GL_FLOAT), glMapGrid1f(0, 0, 1), CHECK_ERROR(GL_INVALID_ENUM);
  glMapGrid1f(0, 0, 1), glEnable(GL_FLOAT), CHECK_ERROR(GL_INVALID_VALUE);
  glMapGrid1f(0, 0, 1), glEvalMesh1(GL_FILL, 0, 1), CHECK_ERROR(GL_INVALID_VALUE);
  glEnable(GL_FLOAT);
  PRIMITIVE(GL_POINTS, glMapGrid1f(1, 0, 1));
  CHECK_ERROR(GL_INVALID_ENUM);
}

SHARED(the_attribute_stack_holds_flags_and_grids_but_no_maps) {
  glMapGrid1f(2, 0, 1);
  glPushAttrib(GL_EVAL_BIT), map_line(3), glMapGrid1f(5, 0, 1), glPopAttrib();
  CHECK(!glIsEnabled(GL_MAP1_VERTEX_3));
  CHECK_STATE(GL_MAP1_GRID_SEGMENTS, 2);
  glPushAttrib(GL_ENABLE_BIT), glEnable(GL_AUTO_NORMAL), glEnable(GL_FOG), glMapGrid1f(4, 0, 1),
      glPopAttrib();
  CHECK(!glIsEnabled(GL_AUTO_NORMAL) && !glIsEnabled(GL_FOG));
  glPushAttrib(GL_FOG_BIT), glEnable(GL_MAP1_VERTEX_3), glPopAttrib();
  FEEDBACK(&drawn, glEvalMesh1(GL_POINT, 1, 1));
  CHECK_AT(0, 1.5, 3);
  glPopAttrib(), CHECK_ERROR(GL_STACK_UNDERFLOW);

  int depth;
  glGetIntegerv(GL_MAX_ATTRIB_STACK_DEPTH, &depth);
  for (int k = 1; k <= depth + 1; k++) glMapGrid1f(k, 0, 1), glPushAttrib(GL_EVAL_BIT);
  CHECK_ERROR(GL_STACK_OVERFLOW);
  glMapGrid1f(99, 0, 1), glPopAttrib();
  CHECK_STATE(GL_MAP1_GRID_SEGMENTS, depth);
}

OURS(grids_start_usable_and_end_exactly) {
  map_line(1);
  FEEDBACK(&drawn, glEvalMesh1(GL_POINT, 0, 1));
  CHECK_AT(1, 3, 1);
  glMapGrid1f(INT_MAX, 0, 1);
  FEEDBACK(&drawn, glEvalMesh1(GL_POINT, INT_MAX - 1, INT_MAX));
  CHECK(drawn.count == 2 && drawn.at[1].x == 3);
  glMapGrid1f(10, 0, 1);
  FEEDBACK(&drawn, glEvalMesh1(GL_POINT, 0, 10));
  CHECK(drawn.at[10].x == 3);
}

OURS(normals_hold_at_any_order_and_size) {
  glEnable(GL_MAP2_VERTEX_3), glEnable(GL_AUTO_NORMAL);
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 1, 0, 1, 3, 1, (float[]){1, 2, 3});
  FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glEvalCoord2f(.5, .5)));
  CHECK_AT(0, 1, 2, 3);

  light();
  glTranslatef(1, 1, 0);
  FEEDBACK(&other, PRIMITIVE(GL_POINTS, glNormal3f(0, 0, 1), glVertex2f(0, 0), glNormal3f(1, 0, 0)));
  for (float side = 1e-12f; side < 1e11f; side *= 1e22f) {
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2,
            (float[]){0, 0, 0, side, 0, 0, 0, side, 0, side, side, 0});
    FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glEvalCoord2f(0, 0)));
    CHECK(same_feedback(&drawn, &other));
  }
}

OURS(queries_lose_nothing) {
  double doubles[2];
  int integers[2];
  glMap1d(GL_MAP1_INDEX, 1, 1 + 1e-12, 1, 2, (double[]){0.1, 3e9});
  glGetMapdv(GL_MAP1_INDEX, GL_COEFF, doubles), glGetMapiv(GL_MAP1_INDEX, GL_COEFF, integers);
  CHECK(doubles[0] == 0.1 && integers[1] == INT_MAX);
  ((PFNGLGETNMAPDVARBPROC)proc_address("glGetnMapdvARB"))(GL_MAP1_INDEX, GL_COEFF, -1, doubles);
  CHECK_ERROR(GL_INVALID_VALUE);
}

/* Current values: used, and never changed. */
#include "suite.h"

static void map_everything(void) {
  map_line(1), map_line_colors();
  glMap1f(GL_MAP1_NORMAL, 0, 1, 3, 1, (float[]){0, 1, 0}), glEnable(GL_MAP1_NORMAL);
  glMap1f(GL_MAP1_TEXTURE_COORD_2, 0, 1, 2, 1, (float[]){7, 8}), glEnable(GL_MAP1_TEXTURE_COORD_2);
  glMap1f(GL_MAP1_INDEX, 0, 1, 1, 1, (float[]){9}), glEnable(GL_MAP1_INDEX);
}

OURS(evaluation_leaves_current_values) {
  map_everything();
  FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glEvalCoord1f(.5), glVertex2f(2, 2)));
  CHECK_AT(0, 2, 1, 0, .5, 0, .5, 1, 7, 8, 0, 1);
  CHECK_AT(1, 2, 2, 0, 1, 1, 1, 1, 0, 0, 0, 1);
  glColor4f(.1, .2, .3, .4), glNormal3f(5, 6, 7), glTexCoord4f(1, 2, 3, 4), glIndexf(3);
  glPushAttrib(GL_FOG_BIT), glPopAttrib();
  glActiveTexture(GL_TEXTURE1), glMultiTexCoord2f(GL_TEXTURE1, 9, 9);
  glEvalMesh1(GL_LINE, 0, 1);
  PRIMITIVE(GL_POINTS, glEvalPoint1(0));
  CHECK_STATE(GL_CURRENT_TEXTURE_COORDS, 9, 9, 0, 1);
  glActiveTexture(GL_TEXTURE0);
  CHECK_STATE(GL_CURRENT_COLOR, .1, .2, .3, .4);
  CHECK_STATE(GL_CURRENT_NORMAL, 5, 6, 7);
  CHECK_STATE(GL_CURRENT_TEXTURE_COORDS, 1, 2, 3, 4);
  CHECK_STATE(GL_CURRENT_INDEX, 3);
}

/* The value that a call sets inside a primitive is the same whether or not an evaluated vertex follows it. */
#define CHECK_SURVIVES(name, ...)                                           \
  do {                                                                      \
    float alone[4] = {0}, followed[4] = {0};                                \
    glFlush(), __VA_ARGS__, glGetFloatv(name, alone);                       \
    glColor3f(9, 9, 9), glNormal3f(9, 9, 9), glTexCoord1f(9), glIndexf(99); \
    PRIMITIVE(GL_POINTS, __VA_ARGS__, glEvalCoord1f(0), glEvalCoord1f(1));  \
    glGetFloatv(name, followed);                                            \
    CHECK(memcmp(alone, followed, sizeof alone) == 0);                      \
  } while (0)

OURS(every_way_to_set_a_value_is_followed) {
  PFNGLCOLORP4UIPROC packed_color = proc_address("glColorP4ui");
  PFNGLNORMALP3UIVPROC packed_normal = proc_address("glNormalP3uiv");
  PFNGLMULTITEXCOORDP2UIPROC packed_texture = proc_address("glMultiTexCoordP2ui");
  PFNGLMULTITEXCOORD2DARBPROC old_texture = proc_address("glMultiTexCoord2dARB");
  map_everything();
  glMap1f(GL_MAP1_COLOR_4, 0, 1, 4, 1, (float[]){.5, .5, .5, .5});
  glMap1f(GL_MAP1_TEXTURE_COORD_4, 0, 1, 4, 1, (float[]){5, 6, 7, 8}), glEnable(GL_MAP1_TEXTURE_COORD_4);
  CHECK_SURVIVES(GL_CURRENT_COLOR, glColor3ub(1, 128, 255));
  CHECK_SURVIVES(GL_CURRENT_COLOR, glColor3bv((GLbyte[]){-128, 0, 127}));
  CHECK_SURVIVES(GL_CURRENT_COLOR, glColor4us(1, 2000, 30000, 65535));
  CHECK_SURVIVES(GL_CURRENT_COLOR, glColor4dv((double[]){.1, .2, 3, -4}));
  CHECK_SURVIVES(GL_CURRENT_COLOR, packed_color(GL_UNSIGNED_INT_2_10_10_10_REV, 0x87654321));
  CHECK_SURVIVES(GL_CURRENT_NORMAL, glNormal3s(-5, 3000, 32767));
  CHECK_SURVIVES(GL_CURRENT_NORMAL, packed_normal(GL_INT_2_10_10_10_REV, (GLuint[]){0x12345678}));
  CHECK_SURVIVES(GL_CURRENT_TEXTURE_COORDS, glTexCoord3i(1, 2, 3), glMultiTexCoord1f(GL_TEXTURE1, 5));
  CHECK_SURVIVES(GL_CURRENT_TEXTURE_COORDS, glMultiTexCoord4sv(GL_TEXTURE0, (short[]){4, 3, 2, 1}));
  CHECK_SURVIVES(GL_CURRENT_TEXTURE_COORDS, old_texture(GL_TEXTURE0, .5, .25));
  CHECK_SURVIVES(GL_CURRENT_TEXTURE_COORDS, packed_texture(GL_TEXTURE0, GL_INT_2_10_10_10_REV, 0x12345));
  CHECK_SURVIVES(GL_CURRENT_INDEX, glIndexub(5));
}

OURS(values_set_by_lists_and_the_stack_are_followed) {
  LIST(1, GL_COMPILE, glColor3f(0, 1, 0));
  LIST(2, GL_COMPILE, PRIMITIVE(GL_POINTS, glColor3f(1, 1, 0), glVertex2f(2, 2)));
  map_line(1), map_line_colors();
  FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glCallList(1), glEvalCoord1f(0), glVertex2f(2, 2)));
  CHECK_AT(1, 2, 2, 0, 0, 1, 0);
  FEEDBACK(&drawn, glCallList(2), PRIMITIVE(GL_POINTS, glEvalCoord1f(0), glVertex2f(2, 2)));
  CHECK_AT(2, 2, 2, 0, 1, 1, 0);
  glPushAttrib(GL_CURRENT_BIT), glColor3f(0, 0, 0);
  CHECK_STATE(GL_CURRENT_COLOR, 0, 0, 0);
  glPopAttrib();
  FEEDBACK(&drawn, PRIMITIVE(GL_POINTS, glEvalCoord1f(0), glVertex2f(2, 2)));
  CHECK_AT(1, 2, 2, 0, 1, 1, 0);
}

static void mixed_with_elements(void) {
  PRIMITIVE(GL_POINTS, glArrayElement(1), glEvalCoord1f(0), glVertex2f(3, 3), glArrayElement(0),
            glEvalCoord1f(1));
}

static void check_elements(void) {
  CHECK(drawn.count == 5);
  CHECK_AT(0, 2, 2, 0, 0, 1, 1, 1);
  CHECK_AT(1, 1, 1, 0, 1, 0, 0, 1);
  CHECK_AT(2, 3, 3, 0, 0, 1, 1, 1);
  CHECK_STATE(GL_CURRENT_COLOR, 0, 1, 0, 1);
  glColor3f(1, 1, 1);
}

OURS(array_elements_set_values_too) {
  static const GLubyte colors[] = {0, 255, 0, 9, 0, 255, 255};
  static const float points[] = {1, 2, 2, 2};
  map_line(1), map_line_colors();
  glVertexPointer(2, GL_FLOAT, 0, points);
  glEnableClientState(GL_VERTEX_ARRAY), glEnableClientState(GL_COLOR_ARRAY);
  /* A large buffer comes first, while the process has yet to call glArrayElement. */
  glBindBuffer(GL_ARRAY_BUFFER, 5), glBufferData(GL_ARRAY_BUFFER, 1 << 20, NULL, GL_STATIC_DRAW);
  glBufferSubData(GL_ARRAY_BUFFER, 8, sizeof colors, colors), glColorPointer(3, GL_UNSIGNED_BYTE, 4, (void *)8);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  for (int pass = 0; pass < 2; pass++) {
    FEEDBACK(&drawn, mixed_with_elements());
    check_elements();
    LIST(1, GL_COMPILE, mixed_with_elements());
    FEEDBACK(&drawn, glCallList(1));
    check_elements();
    glColorPointer(3, GL_UNSIGNED_BYTE, 4, colors);
  }
}

OURS(array_elements_of_every_type_are_followed) {
  const struct {
    GLenum size, type;
    const void *element;
  } arrays[] = {
      {GL_BGRA, GL_UNSIGNED_BYTE, (GLubyte[]){0, 255, 255, 255}},
      {GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV, (GLuint[]){0xFFFFFC00}},
      {4, GL_UNSIGNED_INT_2_10_10_10_REV, (GLuint[]){0xC00FFFFF}},
      {4, GL_HALF_FLOAT, (GLushort[]){0x3C00, 0x3C00, 0, 0x3C00}},
  };
  map_line(1), map_line_colors();
  glEnableClientState(GL_COLOR_ARRAY);
  for (int k = 0; k < COUNT(arrays); k++) {
    glColorPointer(arrays[k].size, arrays[k].type, 0, arrays[k].element);
    glColor3f(9, 9, 9);
    PRIMITIVE(GL_POINTS, glArrayElement(0), glEvalCoord1f(0));
    CHECK_STATE(GL_CURRENT_COLOR, 1, 1, 0, 1);
  }
}

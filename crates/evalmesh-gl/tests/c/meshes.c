/* How meshes are drawn, and the state that they must leave alone. */
#include "suite.h"

/* The primitives that the specification gives for glEvalMesh2. */
static void spelt_out(GLenum mode, int m, int n) {
  if (mode == GL_POINT)
    PRIMITIVE(GL_POINTS, for (int k = 0; k < (m + 1) * (n + 1); k++) glEvalPoint2(k % (m + 1), k / (m + 1)));
  for (int j = 0; mode == GL_LINE && j <= n; j++)
    PRIMITIVE(GL_LINE_STRIP, for (int i = 0; i <= m; i++) glEvalPoint2(i, j));
  for (int i = 0; mode == GL_LINE && i <= m; i++)
    PRIMITIVE(GL_LINE_STRIP, for (int j = 0; j <= n; j++) glEvalPoint2(i, j));
  for (int j = 0; mode == GL_FILL && j < n; j++)
    PRIMITIVE(GL_QUAD_STRIP, for (int i = 0; i <= m; i++) glEvalPoint2(i, j), glEvalPoint2(i, j + 1));
}

static void check_mesh(GLenum mode, int m, int n) {
  glMapGrid2f(m, 0, 1, n, 0, 1);
  glEvalMesh2(mode, 0, m, 0, n), take_picture(&first);
  spelt_out(mode, m, n), take_picture(&second);
  CHECK(same_picture(&first, &second));
}

SHARED(a_lit_surface) {
  map_hill(), light();
  glMapGrid2f(40, 0, 1, 40, 0, 1);
  glEvalMesh2(GL_FILL, 0, 40, 0, 40), record_picture();
  glMapGrid2f(8, 0, 1, 4, 0, 1);
  glEvalMesh2(GL_LINE, 0, 8, 0, 4), record_picture();
  FEEDBACK(&drawn, glEvalMesh2(GL_POINT, 0, 8, 0, 4), glEvalMesh2(GL_LINE, 0, 8, 0, 4));
  CHECK(drawn.primitives == 45 + 8 * 5 + 4 * 9);
  record_feedback(&drawn);
}

SHARED(mapped_colors_light_vertices_and_leave_the_material) {
  map_hill(), map_square_colors(), light();
  glColor3f(.25, .5, .75);
  glEnable(GL_COLOR_MATERIAL);
  glMapGrid2f(32, 0, 1, 32, 0, 1);
  glEvalMesh2(GL_FILL, 0, 32, 0, 32), record_picture();
  float diffuse[4];
  glGetMaterialfv(GL_FRONT, GL_DIFFUSE, diffuse);
  CHECK_VALUES(diffuse, .25, .5, .75);
  spelt_out(GL_FILL, 32, 32), record_picture();
  glGetMaterialfv(GL_FRONT, GL_DIFFUSE, diffuse);
  CHECK_VALUES(diffuse, .25, .5, .75);
}

SHARED(a_rational_surface_is_textured_in_perspective) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, "\xff\0\0\0\xff\xff");
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glEnable(GL_TEXTURE_2D);
  glMap2f(GL_MAP2_VERTEX_4, 0, 1, 4, 2, 0, 1, 8, 2,
          (float[]){1, 1, 0, 1, 12, 4, 0, 4, 1, 3, 0, 1, 12, 12, 0, 4});
  glMap2f(GL_MAP2_TEXTURE_COORD_1, 0, 1, 1, 2, 0, 1, 1, 1, (float[]){0, 1});
  glEnable(GL_MAP2_VERTEX_4), glEnable(GL_MAP2_TEXTURE_COORD_1);
  glActiveTexture(GL_TEXTURE2), glClientActiveTexture(GL_TEXTURE1);
  glMapGrid2f(1, 0, 1, 1, 0, 1);
  glEvalMesh2(GL_FILL, 0, 1, 0, 1), record_picture();
  CHECK_STATE(GL_ACTIVE_TEXTURE, GL_TEXTURE2);
  CHECK_STATE(GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE1);
}

SHARED(selection_finds_a_mesh) {
  GLuint hits[16];
  map_square(), glMapGrid2f(2, 0, 1, 2, 0, 1);
  glSelectBuffer(COUNT(hits), hits), glRenderMode(GL_SELECT);
  glPushName(7), glEvalMesh2(GL_FILL, 0, 2, 0, 2);
  glLoadName(8), glEvalMesh2(GL_FILL, 10, 12, 0, 2);
  CHECK(glRenderMode(GL_RENDER) == 1 && hits[3] == 7);
}

SHARED(a_filled_mesh_of_one_row_draws_nothing) {
  map_square();
  glEvalMesh2(GL_FILL, 0, 5, 0, 0), glEvalMesh2(GL_FILL, 0, 0, 0, 5), take_picture(&first);
  CHECK(covered(&first) == 0), CHECK_ERROR(GL_NO_ERROR);
}

OURS(cells_are_quads) {
  map_square();
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glEvalMesh2(GL_FILL, 0, 1, 0, 1), take_picture(&first);
  CHECK(abs(covered(&first) - 2 * SIZE) <= 4);
  glEdgeFlag(GL_FALSE);
  PRIMITIVE(GL_QUAD_STRIP, glVertex2f(1, 1), glVertex2f(1, 3), glVertex2f(3, 1), glVertex2f(3, 3));
  take_picture(&second);
  glEvalMesh2(GL_FILL, 0, 1, 0, 1), take_picture(&first);
  CHECK(memcmp(&first, &second, sizeof first) == 0);
  glEdgeFlag(GL_TRUE);
  glPolygonMode(GL_FRONT, GL_FILL), check_mesh(GL_FILL, 3, 2);
  glPolygonMode(GL_BACK, GL_FILL);

  map_square_colors(), glShadeModel(GL_FLAT);
  glMapGrid2f(2, 0, 1, 2, 0, 1), glEvalMesh2(GL_FILL, 0, 1, 0, 1), take_picture(&first);
  CHECK(covered(&first) == 32 * 32);
  for (int k = 0; k < 32 * 32; k++) CHECK_VALUES(first.at[32 + k / 32][32 + k % 32], 64, 64, 64);
  check_mesh(GL_FILL, 3, 2), check_mesh(GL_LINE, 3, 2);
  glProvokingVertex(GL_FIRST_VERTEX_CONVENTION), check_mesh(GL_FILL, 3, 2), check_mesh(GL_LINE, 3, 2);
  glLineStipple(3, 0x0F0F), glEnable(GL_LINE_STIPPLE), check_mesh(GL_LINE, 7, 5);
  FEEDBACK(&drawn, glEvalMesh2(GL_FILL, 0, 7, 0, 5));
  FEEDBACK(&other, spelt_out(GL_FILL, 7, 5));
  CHECK(same_feedback(&drawn, &other));
}

/* Blending shows anything that is drawn twice or out of turn. */
OURS(large_meshes_are_drawn_once_and_in_order) {
  map_hill(), map_square_colors();
  glBlendColor(0, 0, 0, .3), glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA), glEnable(GL_BLEND);
  for (GLenum mode = GL_POINT; mode <= GL_FILL; mode++)
    check_mesh(mode, 90, 70), check_mesh(mode, 4300, 2), check_mesh(mode, 1, 4300);
}

static void check_arrays(GLuint object, GLuint buffers[2]) {
  void *pointer;
  int generic;
  CHECK_STATE(GL_VERTEX_ARRAY_BINDING, object);
  CHECK_STATE(GL_ARRAY_BUFFER_BINDING, buffers[0]);
  CHECK_STATE(GL_ELEMENT_ARRAY_BUFFER_BINDING, buffers[1]);
  CHECK_STATE(GL_VERTEX_ARRAY_BUFFER_BINDING, buffers[0]);
  CHECK_STATE(GL_VERTEX_ARRAY_SIZE, 2);
  CHECK_STATE(GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE3);
  glGetPointerv(GL_VERTEX_ARRAY_POINTER, &pointer),
      glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &generic);
  CHECK(pointer == (void *)8 && generic && glIsEnabled(GL_COLOR_ARRAY) &&
        glIsEnabled(GL_TEXTURE_COORD_ARRAY));
  CHECK(!glIsEnabled(GL_NORMAL_ARRAY) && !glIsEnabled(GL_VERTEX_ARRAY));
}

SHARED(the_programs_arrays_neither_show_nor_change) {
  map_hill(), light(), glEnable(GL_COLOR_MATERIAL);
  glMapGrid2f(32, 0, 1, 32, 0, 1);
  glEvalMesh2(GL_FILL, 0, 32, 0, 32), take_picture(&second);
  GLuint objects[2] = {0}, buffers[2];
  glGenVertexArrays(1, &objects[1]), glGenBuffers(2, buffers);
  for (int k = 0; k < 2; k++) {
    glBindVertexArray(objects[k]);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]), glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, 64, (char[64]){0}, GL_STATIC_DRAW);
    glVertexPointer(2, GL_SHORT, 0, (void *)8), glColorPointer(4, GL_FLOAT, 0, NULL);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL), glEnableVertexAttribArray(0);
    glClientActiveTexture(GL_TEXTURE3), glTexCoordPointer(2, GL_FLOAT, 0, NULL);
    glEnableClientState(GL_COLOR_ARRAY), glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEvalMesh2(GL_FILL, 0, 32, 0, 32), take_picture(&first);
    CHECK(same_picture(&first, &second));
    check_arrays(objects[k], buffers);
  }
  glPrimitiveRestartIndex(500), glEnable(GL_PRIMITIVE_RESTART);
  glEvalMesh2(GL_FILL, 0, 32, 0, 32), take_picture(&first);
  CHECK(same_picture(&first, &second) && glIsEnabled(GL_PRIMITIVE_RESTART));
  glDisable(GL_PRIMITIVE_RESTART);
  int depth;
  for (glGetIntegerv(GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, &depth); depth--;)
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glEvalMesh2(GL_FILL, 0, 32, 0, 32), take_picture(&first);
  CHECK(same_picture(&first, &second));
  check_arrays(objects[1], buffers);
}

SHARED(a_vertex_shader_gets_unit_normals) {
  const char *source =
      "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(gl_Normal * .5 + .5, 1); }";
  GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
  glShaderSource(shader, 1, &source, NULL), glCompileShader(shader);
  glAttachShader(program, shader), glLinkProgram(program), glUseProgram(program);
  map_hill(), glMapGrid2f(32, 0, 1, 32, 0, 1);
  glEvalMesh2(GL_FILL, 0, 32, 0, 32), record_picture();
}

/* OpenGL ES 1.1 gains evaluators, and ES 2 is left alone. */
#include "egl.h"
#include <evalmesh_gl.h>
#include <string.h>

enum { SIZE = 64 };
static unsigned char pixels[SIZE][SIZE][4];

static void start(int version) {
  EGLConfig config = egl_config(EGL_OPENGL_ES_API, version == 1 ? EGL_OPENGL_ES_BIT : EGL_OPENGL_ES2_BIT);
  EGLContext context = eglCreateContext(egl_display(), config, NULL,
                                        (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, version, EGL_NONE});
  EGLSurface surface = egl_surface(config, SIZE);
  CHECK(context && eglMakeCurrent(egl_display(), surface, surface, context));
}

/* Reads the picture, clears it, and returns how many pixels were drawn. */
static int take_picture(void) {
  int count = 0;
  glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glClear(GL_COLOR_BUFFER_BIT);
  for (int k = 0; k < SIZE * SIZE; k++) count += pixels[k / SIZE][k % SIZE][3] != 0;
  return count;
}

int main(void) {
  start(1);
  glOrthof(0, SIZE, 0, SIZE, -1, 1);
  take_picture();

  /* The program's own arrays, which draw one green point. */
  static const GLubyte green[] = {0, 255, 0, 255};
  glColorPointer(4, GL_UNSIGNED_BYTE, 0, green), glEnableClientState(GL_COLOR_ARRAY);
  glBindBuffer(GL_ARRAY_BUFFER, 3), glBufferData(GL_ARRAY_BUFFER, 12, (float[]){0, 2.5, 2.5}, GL_STATIC_DRAW);
  glVertexPointer(2, GL_FLOAT, 0, (void *)4), glEnableClientState(GL_VERTEX_ARRAY);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 4), glBufferData(GL_ELEMENT_ARRAY_BUFFER, 1, "", GL_STATIC_DRAW);
  glClientActiveTexture(GL_TEXTURE1);

  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, (float[]){16, 16, 0, 48, 16, 0, 16, 48, 0, 48, 48, 0});
  glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 8, 1, (float[]){1, 0, 0, 1, 0, 0, 1, 1});
  glEnable(GL_MAP2_VERTEX_3), glEnable(GL_MAP2_COLOR_4), glEnable(GL_AUTO_NORMAL);
  glEnable(GL_MAP2_TEXTURE_COORD_2), glEnable(GL_MAP2_INDEX);
  glColor4x(0, 0x8000, 0, 0x10000);
  /* The second has more vertices than 16 bits can number. */
  for (int n = 4; n <= 256; n *= 64) {
    glMapGrid2f(n, 0, 1, n, 0, 1), glEvalMesh2(GL_FILL, 0, n, 0, n);
    CHECK(take_picture() == 32 * 32);
    CHECK_VALUES(pixels[40][23], 195, 0, 60);
  }
  glMapGrid2f(1, 0, 1, 1, 0, 1), glEvalMesh2(GL_LINE, 0, 1, 0, 1);
  CHECK(abs(take_picture() - 4 * 32) <= 2);
  CHECK_STATE(GL_CURRENT_COLOR, 0, .5, 0, 1);

  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 2, (float[]){.5, 8.5, 0, 60.5, 8.5, 0}), glEnable(GL_MAP1_VERTEX_3);
  glColor4f(1, 1, 0, 1), glMapGrid1f(6, 0, 1), glEvalMesh1(GL_POINT, 0, 6);
  CHECK(take_picture() == 7);
  CHECK_VALUES(pixels[8][30], 255, 255, 0);

  glDrawElements(GL_POINTS, 1, GL_UNSIGNED_BYTE, NULL);
  CHECK(take_picture() == 1 && memcmp(pixels[2][2], green, 4) == 0 && !glIsEnabled(GL_NORMAL_ARRAY));
  CHECK_STATE(GL_ARRAY_BUFFER_BINDING, 3);
  CHECK_STATE(GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE1);

  GLfixed segments;
  int orders[2];
  glGetFixedv(GL_MAP1_GRID_SEGMENTS, &segments), glGetMapiv(GL_MAP2_COLOR_4, GL_ORDER, orders);
  CHECK(segments == 6 << 16 && orders[0] == 2 && orders[1] == 1 && glIsEnabled(GL_AUTO_NORMAL));
  CHECK(eglGetProcAddress("glEvalMesh2") == (void (*)(void))glEvalMesh2);
  CHECK_ERROR(GL_NO_ERROR);
  glMapGrid1f(0, 0, 1), CHECK_ERROR(GL_INVALID_VALUE);

  start(2);
  glEnable(GL_BLEND), CHECK_ERROR(GL_NO_ERROR);
  glEnable(GL_AUTO_NORMAL), CHECK_ERROR(GL_INVALID_ENUM);
  return 0;
}

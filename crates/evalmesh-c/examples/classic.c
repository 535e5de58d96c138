// A program of 1995, on desktop GL's own evaluators. gles2.c is its port.
//   cc classic.c $(pkg-config --cflags --libs egl opengl) && ./a.out classic.ppm
#include <GL/gl.h>

#include "headless.h"
#include "scene.h"

static void draw(void) {
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 4, 0, 1, 12, 4, sail);
  glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 8, 2, dyes);
  glEnable(GL_MAP2_VERTEX_3);
  glEnable(GL_MAP2_COLOR_4);
  glEnable(GL_AUTO_NORMAL);
  glMapGrid2f(48, 0, 1, 48, 0, 1);
  glEnable(GL_LIGHTING);
  glEvalMesh2(GL_FILL, 0, 48, 0, 48);
  glDisable(GL_LIGHTING);

  glDisable(GL_MAP2_COLOR_4);
  glColor3f(1, 1, 1);
  for (int seam = 0; seam <= 48; seam += 8) glEvalMesh2(GL_LINE, 0, 48, seam, seam);

  glMap1f(GL_MAP1_VERTEX_4, 0, 1, 4, 3, rope);
  glEnable(GL_MAP1_VERTEX_4);
  glColor3f(1, .8f, .4f);
  glBegin(GL_LINE_STRIP);
  glVertex2f(.8f, -.75f);
  for (int i = 0; i <= 30; i++) glEvalCoord1f(i / 30.f);
  glVertex2f(-.65f, .8f);
  glEnd();
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: classic PICTURE.ppm");
  open_canvas(EGL_OPENGL_API);
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glClearColor(.1f, .12f, .16f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  draw();
  save_ppm(argv[1]);
  return 0;
}

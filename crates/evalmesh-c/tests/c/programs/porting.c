// Runs the two halves of the porting guide's example, and compares what they draw.
#include <GL/gl.h>

#include "../../../examples/headless.h"
#include "../../../examples/scene.h"
#include "check.h"

#define draw_patch before
#include "before.inc"
#undef draw_patch

// The guide's "after" is for GLES 2 and later. Here its attributes 0 and 1 feed the same lighting as "before".
#define glVertexAttribPointer(index, size, type, normalized, stride, values) \
  (index ? glNormalPointer(type, stride, values) : glVertexPointer(size, type, stride, values))
#define glEnableVertexAttribArray(index) glEnableClientState(index ? GL_NORMAL_ARRAY : GL_VERTEX_ARRAY)
#include "after.inc"

static unsigned char pictures[2][SIZE * SIZE];

int main(void) {
  open_canvas(EGL_OPENGL_API);
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0);
  evalmesh_context *c = evalmesh_context_new();
  for (int k = 0; k < 2; k++) {
    glClear(GL_COLOR_BUFFER_BIT);
    k ? draw_patch(c, sail) : before(sail);
    glReadPixels(0, 0, SIZE, SIZE, GL_RED, GL_UNSIGNED_BYTE, pictures[k]);
  }
  CHECK(!glGetError() && !evalmesh_get_error(c));
  int drawn = 0, different = 0;
  for (int k = 0; k < SIZE * SIZE; k++) {
    drawn += pictures[0][k] > 0;
    different += abs(pictures[0][k] - pictures[1][k]) > 3;
  }
  CHECK(drawn > SIZE * SIZE / 5 && different <= drawn / 1000);
  evalmesh_context_free(c);
  return 0;
}

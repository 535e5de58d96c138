/* Preloaded into a program: saves its tenth frame to the file that PICTURE names, and ends it. */
#include "check.h"
#include <GL/gl.h>
#include <sys/time.h>
#include <unistd.h>

static void take_picture(void) {
  int view[4];
  glGetIntegerv(GL_VIEWPORT, view);
  size_t size = 4 * view[2] * view[3];
  void *pixels = malloc(size);
  glReadPixels(0, 0, view[2], view[3], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  CHECK_ERROR(GL_NO_ERROR);
  FILE *file = fopen(getenv("PICTURE"), "wb");
  CHECK(file && fwrite(pixels, size, 1, file) == 1 && fclose(file) == 0);
  _exit(0);
}

static void end_frame(void) {
  static int frames;
  if (++frames == 10) take_picture();
}

#ifdef STILL
/* A viewer draws only one frame, in the front buffer. */
void glFlush(void) { glReadBuffer(GL_FRONT), take_picture(); }
#endif

void glXSwapBuffers(void) { end_frame(); }
unsigned eglSwapBuffers(void) { return end_frame(), 1; }

#ifdef REPEATABLE
/* Screen savers seed their random numbers with these. */
pid_t getpid(void) { return 2; }

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  static long ticks;
  (void)zone;
  ticks++;
  *time = (struct timeval){.tv_sec = ticks / 100, .tv_usec = ticks % 100 * 10000};
  return 0;
}
#endif

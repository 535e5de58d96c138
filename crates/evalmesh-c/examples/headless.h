// A canvas with no window, and a way to save it. Include a GL header first.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 512 };

static inline void require(int condition, const char *otherwise) {
  if (condition) return;
  fprintf(stderr, "%s\n", otherwise);
  exit(1);
}

// `api` is EGL_OPENGL_API for desktop GL, or EGL_OPENGL_ES_API for GLES 2.
static inline void open_canvas(EGLenum api) {
  const int es = api == EGL_OPENGL_ES_API;
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_RENDERABLE_TYPE,
                           es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, es ? 2 : 1, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  EGLConfig config;
  EGLint found = 0;
  require(eglInitialize(display, NULL, NULL) && eglBindAPI(api), "there is no surfaceless EGL display");
  require(eglChooseConfig(display, wanted, &config, 1, &found) && found, "no EGL configuration suits");
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
  require(context && eglMakeCurrent(display, surface, surface, context), "no GL context could be made");
}

static inline void save_ppm(const char *path) {
  static unsigned char pixels[SIZE][SIZE][4];
  glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  require(glGetError() == GL_NO_ERROR, "a GL call failed");
  FILE *file = fopen(path, "wb");
  require(file != NULL, "the picture could not be created");
  fprintf(file, "P6 %d %d 255\n", SIZE, SIZE);
  for (int y = SIZE - 1; y >= 0; y--)
    for (int x = 0; x < SIZE; x++) fwrite(pixels[y][x], 3, 1, file);
  require(!ferror(file) && fclose(file) == 0, "the picture could not be written");
}

/* EGL with no window system. */
#pragma once
#include "check.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>

static inline EGLDisplay egl_display(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  CHECK(eglInitialize(display, NULL, NULL));
  return display;
}

static inline EGLConfig egl_config(EGLenum api, EGLint api_bit) {
  EGLint count, wanted[] = {EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            api_bit,
                            EGL_RED_SIZE,
                            8,
                            EGL_ALPHA_SIZE,
                            8,
                            EGL_DEPTH_SIZE,
                            16,
                            EGL_NONE};
  EGLConfig config;
  CHECK(eglChooseConfig(egl_display(), wanted, &config, 1, &count) && count == 1 && eglBindAPI(api));
  return config;
}

static inline EGLSurface egl_surface(EGLConfig config, int size) {
  return eglCreatePbufferSurface(egl_display(), config,
                                 (EGLint[]){EGL_WIDTH, size, EGL_HEIGHT, size, EGL_NONE});
}

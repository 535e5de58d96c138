/* One of -DOSMESA, -DEGL and -DGLX. */
#include "suite.h"
#include <dlfcn.h>

/* The window system's function: by its name, or from its library's handle as SDL and GLFW do. */
#define SYSTEM(name) (unseen ? (__typeof__(&name))dlsym(dlopen(LIBRARY, RTLD_LAZY), #name) : name)

static Context create(Context share, bool core);

Context context_new(Context share) { return create(share, false); }
Context context_new_core(void) { return create(NULL, true); }

#if defined OSMESA
#include <GL/osmesa.h>
#define LIBRARY "libOSMesa.so.8"

struct Window_ {
  OSMesaContext context;
  Picture pixels;
};

static Context create(Context share, bool core) {
  Context window = calloc(1, sizeof *window);
  int options[] = {OSMESA_PROFILE,
                   OSMESA_CORE_PROFILE,
                   OSMESA_CONTEXT_MAJOR_VERSION,
                   3,
                   OSMESA_CONTEXT_MINOR_VERSION,
                   3,
                   0};
  window->context = core ? SYSTEM(OSMesaCreateContextAttribs)(options, NULL)
                         : SYSTEM(OSMesaCreateContext)(OSMESA_RGBA, share ? share->context : NULL);
  CHECK(window->context);
  return window;
}

void context_use(Context window) {
  CHECK(SYSTEM(OSMesaMakeCurrent)(window ? window->context : NULL, window ? &window->pixels : NULL,
                                  GL_UNSIGNED_BYTE, SIZE, SIZE));
}

void context_free(Context window) {
  SYSTEM(OSMesaDestroyContext)(window->context);
  free(window);
}

void *proc_address(const char *name) { return OSMesaGetProcAddress(name); }

#elif defined EGL
#include "egl.h"
#define LIBRARY "libEGL.so.1"

struct Window_ {
  EGLContext context;
  EGLSurface surface;
};

static Context create(Context share, bool core) {
  Context window = calloc(1, sizeof *window);
  EGLConfig config = egl_config(EGL_OPENGL_API, EGL_OPENGL_BIT);
  EGLint options[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  window->context =
      SYSTEM(eglCreateContext)(egl_display(), config, share ? share->context : NULL, core ? options : NULL);
  window->surface = egl_surface(config, SIZE);
  CHECK(window->context);
  return window;
}

void context_use(Context window) {
  EGLSurface surface = window ? window->surface : NULL;
  eglBindAPI(EGL_OPENGL_API);
  CHECK(SYSTEM(eglMakeCurrent)(egl_display(), surface, surface, window ? window->context : NULL));
}

void context_free(Context window) {
  CHECK(SYSTEM(eglDestroyContext)(egl_display(), window->context));
  CHECK(eglDestroySurface(egl_display(), window->surface));
  free(window);
}

void *proc_address(const char *name) { return eglGetProcAddress(name); }

#elif defined GLX
#include <GL/glx.h>
#define LIBRARY "libGL.so.1"

struct Window_ {
  GLXContext context;
  GLXPbuffer surface;
};

static Display *display;

static Context create(Context share, bool core) {
  if (!display) CHECK(XInitThreads() && (display = XOpenDisplay(NULL)));
  Context window = calloc(1, sizeof *window);
  int count, wanted[] = {GLX_DRAWABLE_TYPE,
                         GLX_PBUFFER_BIT,
                         GLX_RED_SIZE,
                         8,
                         GLX_ALPHA_SIZE,
                         8,
                         GLX_DEPTH_SIZE,
                         16,
                         GLX_DOUBLEBUFFER,
                         True,
                         None};
  int options[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, None};
  GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
  CHECK(count > 0);
  PFNGLXCREATECONTEXTATTRIBSARBPROC create_with =
      (void *)SYSTEM(glXGetProcAddress)((const GLubyte *)"glXCreateContextAttribsARB");
  window->context = core ? create_with(display, *configs, NULL, True, options)
                         : SYSTEM(glXCreateNewContext)(display, *configs, GLX_RGBA_TYPE,
                                                       share ? share->context : NULL, True);
  window->surface =
      glXCreatePbuffer(display, *configs, (int[]){GLX_PBUFFER_WIDTH, SIZE, GLX_PBUFFER_HEIGHT, SIZE, None});
  XFree(configs);
  CHECK(window->context);
  return window;
}

void context_use(Context window) {
  GLXPbuffer surface = window ? window->surface : None;
  CHECK(SYSTEM(glXMakeContextCurrent)(display, surface, surface, window ? window->context : NULL));
}

void context_free(Context window) {
  SYSTEM(glXDestroyContext)(display, window->context);
  glXDestroyPbuffer(display, window->surface);
  free(window);
}

void *proc_address(const char *name) { return glXGetProcAddressARB((const GLubyte *)name); }

/* The font's lists are made inside the host, over names that the drop-in has used. */
SHARED(a_font_can_take_any_names) {
  LIST(200, GL_COMPILE, map_line(1), glEvalMesh1(GL_POINT, 0, 0), glColor3f(0, 1, 0),
       glEvalMesh1(GL_POINT, 0, 0));
  LIST(201 + 'A' - '!', GL_COMPILE, glEvalMesh1(GL_POINT, 0, 0));
  glXUseXFont(XLoadFont(display, "fixed"), '!', 90, 201);
  glMapGrid1f(1, 0, 1);
  FEEDBACK(&drawn, glCallList(200));
  CHECK_AT(1, 1, 1, 0, 0, 1, 0);
  glRasterPos2f(.5, 2);
  glListBase(201 - '!');
  glCallLists(16, GL_UNSIGNED_BYTE, "A-FONT-012345678");
  record_picture();
}
#endif

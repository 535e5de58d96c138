/* The desktop suite. Each case runs in a new context, which shows x and y from 0 to 4. */
#pragma once
#define GL_GLEXT_PROTOTYPES
#include "check.h"
#include <GL/gl.h>
#include <stdbool.h>
#include <string.h>

enum { SIZE = 128 };

/* A case that Mesa's own evaluators pass too. What it records is compared with what it records on them. */
#define SHARED(name) CASE(name, true)
/* A case that they fail, or that needs more than they offer. */
#define OURS(name) CASE(name, false)

#define CASE(name, shared)                                                                     \
  static void name(void);                                                                      \
  __attribute__((constructor)) static void add_##name(void) { add_case(#name, name, shared); } \
  static void name(void)
void add_case(const char *name, void (*run)(void), bool shared);

/* The window system. */
typedef struct Window_ *Context;
Context context_new(Context share);
Context context_new_core(void);
void context_use(Context context);
void context_free(Context context);
void *proc_address(const char *name);
/* Whether it is called through dlsym, behind the drop-in's back. */
extern bool unseen;
/* The case's own context. */
extern Context home;
void set_view(void);

/* What was drawn between two calls. A polygon counts as its vertices. */
typedef struct {
  float x, y, z, color[4], texture[4];
} Vertex;
typedef struct {
  int count, primitives, resets;
  Vertex at[2048];
  float buffer[1 << 15];
} Feedback;
void feedback_begin(Feedback *feedback);
Feedback *feedback_end(Feedback *feedback);
#define FEEDBACK(into, ...) \
  ({                        \
    feedback_begin(into);   \
    __VA_ARGS__;            \
    feedback_end(into);     \
  })
extern Feedback drawn, other;
bool same_feedback(const Feedback *a, const Feedback *b);
void record_feedback(const Feedback *feedback);
#define CHECK_AT(k, ...) CHECK_VALUES((const float *)&drawn.at[k], __VA_ARGS__)

/* Taking a picture clears the window. */
typedef struct {
  unsigned char at[SIZE][SIZE][4];
} Picture;
extern Picture first, second;
void take_picture(Picture *picture);
int covered(const Picture *picture);
bool same_picture(const Picture *a, const Picture *b);
void record_picture(void);

/* Maps, defined and enabled. */
void map_line(float y);     /* from (1, y) to (3, y) */
void map_line_colors(void); /* from red to blue */
void map_square(void);      /* from (1, 1) to (3, 3) */
void map_square_colors(void);
void map_hill(void); /* bicubic, with automatic normals */
void light(void);

#define PRIMITIVE(mode, ...) \
  ({                         \
    glBegin(mode);           \
    __VA_ARGS__;             \
    glEnd();                 \
  })
#define LIST(name, mode, ...) \
  ({                          \
    glNewList(name, mode);    \
    __VA_ARGS__;              \
    glEndList();              \
  })

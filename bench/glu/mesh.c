/* Times GLU's NURBS on the patches of a BPT file, and prints the triangles and the least milliseconds.
 *
 * Usage: mesh FILE.bpt TOLERANCE tessellator|renderer whole|trimmed */
#include <GL/glu.h>
#include <GL/osmesa.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_ORDER = 24, RING = 1 << 16, RUNS = 15 };
typedef struct {
  int u, v;
  float uknots[2 * MAX_ORDER], vknots[2 * MAX_ORDER], points[3 * MAX_ORDER * MAX_ORDER];
} Patch;

static float out[RING][6];
static long vertices, first, triangles;
static GLenum primitive;

static void begin(GLenum type) { primitive = type, first = vertices; }
static void normal(float *n) { memcpy(out[vertices % RING] + 3, n, 12); }
static void vertex(float *p) { memcpy(out[vertices++ % RING], p, 12); }
static void end(void) { triangles += primitive == GL_TRIANGLES ? (vertices - first) / 3 : vertices - first - 2; }
static void fail(GLenum error) { fprintf(stderr, "%s\n", gluErrorString(error)), exit(1); }

/* The border, and a round hole. */
static void trim(GLUnurbs *nurbs) {
  static float border[] = {0, 0, 1, 0, 1, 1, 0, 1, 0, 0}, knots[] = {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4};
  const float w = .70710678f, a = .23f, b = .77f, m = .5f;
  float circle[9][3] = {{b, m, 1}, {b * w, a * w, w}, {m, a, 1}, {a * w, a * w, w}, {a, m, 1},
                        {a * w, b * w, w}, {m, b, 1}, {b * w, b * w, w}, {b, m, 1}};
  gluBeginTrim(nurbs), gluPwlCurve(nurbs, 5, border, 2, GLU_MAP1_TRIM_2), gluEndTrim(nurbs);
  gluBeginTrim(nurbs), gluNurbsCurve(nurbs, 12, knots, 3, circle[0], 3, GLU_MAP1_TRIM_3), gluEndTrim(nurbs);
}

static void send(GLUnurbs *nurbs, Patch *patches, int count, bool trimmed) {
  for (Patch *p = patches; p < patches + count; p++) {
    gluBeginSurface(nurbs);
    gluNurbsSurface(nurbs, 2 * p->u, p->uknots, 2 * p->v, p->vknots, 3, 3 * p->u, p->points, p->u, p->v,
                    GL_MAP2_VERTEX_3);
    if (trimmed) trim(nurbs);
    gluEndSurface(nurbs);
  }
}

static Patch *read_patches(const char *path, int *count) {
  FILE *in = fopen(path, "r");
  Patch *patches = in && fscanf(in, "%d", count) == 1 ? calloc(*count, sizeof *patches) : NULL;
  for (Patch *p = patches; p && p < patches + *count; p++) {
    if (fscanf(in, "%d %d", &p->u, &p->v) != 2 || (unsigned)p->u++ >= MAX_ORDER || (unsigned)p->v++ >= MAX_ORDER)
      return NULL;
    for (int i = 0; i < p->u; i++) p->uknots[p->u + i] = 1;
    for (int i = 0; i < p->v; i++) p->vknots[p->v + i] = 1;
    for (int i = 0; i < 3 * p->u * p->v; i++)
      if (fscanf(in, "%f", p->points + i) != 1) return NULL;
  }
  return patches;
}

/* Vertices are lit and transformed, but not rasterised. */
static void start_gl(void) {
  static char pixels[16][16][4];
  if (!OSMesaMakeCurrent(OSMesaCreateContext(OSMESA_RGBA, NULL), pixels, GL_UNSIGNED_BYTE, 16, 16)) exit(1);
  glOrtho(-99, 99, -99, 99, -99, 99);
  glEnable(GL_RASTERIZER_DISCARD), glEnable(GL_AUTO_NORMAL), glEnable(GL_LIGHTING), glEnable(GL_LIGHT0);
}

static double now_ms(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e3 + t.tv_nsec * 1e-6;
}

int main(int argc, char **argv) {
  int count;
  Patch *patches = argc == 5 ? read_patches(argv[1], &count) : NULL;
  if (!patches) return fputs("usage: mesh FILE.bpt TOLERANCE tessellator|renderer whole|trimmed\n", stderr), 2;
  bool renders = strcmp(argv[3], "renderer") == 0, trimmed = strcmp(argv[4], "trimmed") == 0;

  GLUnurbs *nurbs = gluNewNurbsRenderer();
  gluNurbsCallback(nurbs, GLU_NURBS_ERROR, (_GLUfuncptr)fail);
  gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_OBJECT_PARAMETRIC_ERROR);
  gluNurbsProperty(nurbs, GLU_PARAMETRIC_TOLERANCE, atof(argv[2]));
  gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, (_GLUfuncptr)begin);
  gluNurbsCallback(nurbs, GLU_NURBS_NORMAL, (_GLUfuncptr)normal);
  gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, (_GLUfuncptr)vertex);
  gluNurbsCallback(nurbs, GLU_NURBS_END, (_GLUfuncptr)end);
  send(nurbs, patches, count, trimmed);
  long counted = triangles;
  if (renders) start_gl(), gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_RENDERER);

  double best = 1e300;
  for (int run = 0; run < RUNS; run++) {
    double start = now_ms();
    send(nurbs, patches, count, trimmed);
    if (renders) glFinish();
    double took = now_ms() - start;
    if (took < best) best = took;
  }
  __asm__ volatile("" : : "r"(out) : "memory");
  printf("%ld %.3f\n", counted, best);
  return 0;
}

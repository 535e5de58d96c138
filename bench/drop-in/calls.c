/* Times the same GL calls on Mesa's evaluators and on the drop-in, with the rasteriser off, and prints the
 * ratios.
 *
 * It is given the drop-in's path, and runs itself in turn with and without that preloaded. The variable ONLY chooses
 * the workloads whose names contain it. */
#define _GNU_SOURCE
#include <GL/glu.h>
#include <GL/osmesa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PATCHES = 32, ROUNDS = 7, TEAPOT = 1, PLAIN = 2, NESTED = 3, LEAF = 4, STRIPS = 5, SPARE = 6 };
static float nets[PATCHES][16 * 16 * 3];

static void map(int patch) { glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 3, 4, nets[patch]); }

static void draw_meshes(GLenum mode, int n, int uorder, int vorder) {
  glMapGrid2f(n, 0, 1, n, 0, 1);
  for (int patch = 0; patch < PATCHES; patch++) {
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3 * vorder, uorder, 0, 1, 3, vorder, nets[patch]);
    glEvalMesh2(mode, 0, n, 0, n);
  }
}

static void meshes(int n) { draw_meshes(GL_FILL, n, 4, 4); }
static void outlines(int n) { draw_meshes(GL_LINE, n, 4, 4); }
static void mixed_orders(int n) { draw_meshes(GL_FILL, n, 3, 12); }
static void high_orders(int n) { draw_meshes(GL_FILL, n, 16, 16); }

static void painted(int n) {
  glMap2f(GL_MAP2_COLOR_4, 0, 1, 8, 2, 0, 1, 4, 2, nets[0]), glEnable(GL_MAP2_COLOR_4);
  glMap2f(GL_MAP2_TEXTURE_COORD_2, 0, 1, 4, 2, 0, 1, 2, 2, nets[1]), glEnable(GL_MAP2_TEXTURE_COORD_2);
  meshes(n);
  glDisable(GL_MAP2_COLOR_4), glDisable(GL_MAP2_TEXTURE_COORD_2);
}

static void curves(int n) {
  glEnable(GL_MAP1_VERTEX_3), glMapGrid1f(n, 0, 1);
  for (int k = 0; k < PATCHES; k++) glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 4, nets[k]), glEvalMesh1(GL_LINE, 0, n);
  glDisable(GL_MAP1_VERTEX_3);
}

/* A cubic with so many control points, in 8 segments to each span. */
static void spline(int count) {
  float knots[count + 4];
  for (int k = 0; k < count + 4; k++) knots[k] = k;
  GLUnurbs *nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE), gluNurbsProperty(nurbs, GLU_U_STEP, 8);
  gluBeginCurve(nurbs), gluNurbsCurve(nurbs, count + 4, knots, 3, nets[0], 4, GL_MAP1_VERTEX_3), gluEndCurve(nurbs);
  gluDeleteNurbsRenderer(nurbs);
}

static void strips(int n) {
  for (int patch = 0; patch < PATCHES; patch++) {
    map(patch);
    for (float j = 0; j < n; j++) {
      glBegin(GL_TRIANGLE_STRIP);
      for (float i = 0; i <= n; i++) glEvalCoord2f(i / n, j / n), glEvalCoord2f(i / n, (j + 1) / n);
      glEnd();
    }
  }
}

static void bare(int primitive_length) {
  for (int left = 30000; left > 0; left -= primitive_length) {
    glBegin(GL_TRIANGLES);
    for (int k = 0; k < primitive_length; k++) glColor3f(k, 0, 1), glVertex3f(k & 1, k & 2, 0);
    glEnd();
  }
}

/* The cheapest call there is, as nothing is drawn. */
static void colors(int count) {
  for (int k = 0; k < count; k++) glColor3f(1, 0, 1);
}

/* With the control points on one line, every normal is in doubt. */
static void line(int count) {
  float net[48];
  for (int k = 0; k < 48; k++) net[k] = k / 12 + k / 3 % 4;
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 3, 4, net);
  glBegin(GL_POINTS);
  for (float k = 0; k < count; k++) glEvalCoord2f(k / count, .3);
  glEnd();
}

static void compile_coordinates(int count) {
  glNewList(SPARE, GL_COMPILE), line(count), glEndList(), glDeleteLists(SPARE, 1);
}

static void compile_calls(int count) {
  glNewList(SPARE, GL_COMPILE);
  for (int k = 0; k < count; k++) glCallList(LEAF);
  glEndList(), glCallList(SPARE), glDeleteLists(SPARE, 1);
}

static void call(int list) { glCallList(list); }

static const struct {
  const char *name;
  void (*run)(int);
  int argument, evaluates;
} workloads[] = {
    {"grid-4", meshes, 4, 1},
    {"grid-16", meshes, 16, 1},
    {"grid-64", meshes, 64, 1},
    {"grid-16, LINE", outlines, 16, 1},
    {"grid-16, orders 3 x 12", mixed_orders, 16, 1},
    {"grid-16, orders 16 x 16", high_orders, 16, 1},
    {"grid-16, colour and texture", painted, 16, 1},
    {"curves of 8 segments", curves, 8, 0},
    {"curves of 100 segments", curves, 100, 0},
    {"GLU curve of 5,000 knots", spline, 4996, 0},
    {"grid-8 in a list", call, TEAPOT, 1},
    {"EvalCoord", strips, 16, 1},
    {"EvalCoord in a list", call, STRIPS, 1},
    {"EvalCoord on a line", line, 10000, 1},
    {"bare, one Begin", bare, 30000, 0},
    {"bare, Begin per triangle", bare, 3, 0},
    {"glColor alone", colors, 30000, 0},
    {"plain list", call, PLAIN, 0},
    {"list of 1,000 lists", call, NESTED, 0},
    {"compiling 100,000 EvalCoords", compile_coordinates, 100000, 1},
    {"compiling, then 50,000 calls", compile_calls, 50000, 0},
};
enum { WORKLOADS = sizeof workloads / sizeof *workloads };

static int is_chosen(int workload) { return strstr(workloads[workload].name, getenv("ONLY")) != NULL; }

static double seconds(int workload, int repeats) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int k = 0; k < repeats; k++) workloads[workload].run(workloads[workload].argument);
  glFinish();
  clock_gettime(CLOCK_MONOTONIC, &end);
  return (end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9) / repeats;
}

/* Prints the seconds that each workload takes: the best of a few timings, each of about 10 ms or one run. */
static int measure(void) {
  unsigned pixel;
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
  if (!context || !OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1)) return 1;
  for (int k = 0; k < PATCHES * 768; k++) nets[k / 768][k % 768] = drand48() - .5;
  glEnable(GL_RASTERIZER_DISCARD), glEnable(GL_LIGHT0);
  glGenLists(SPARE);
  glNewList(STRIPS, GL_COMPILE), strips(8), glEndList();
  glNewList(TEAPOT, GL_COMPILE), meshes(8), glEndList();
  glNewList(PLAIN, GL_COMPILE), bare(3), glEndList();
  glNewList(LEAF, GL_COMPILE), glBegin(GL_POINTS), glVertex2f(0, 0), glEnd(), glEndList();
  glNewList(NESTED, GL_COMPILE);
  for (int k = 0; k < 1000; k++) glRotatef(1, 0, 0, 1), glCallList(LEAF);
  glEndList();

  for (int workload = 0; workload < WORKLOADS; workload++) {
    if (!is_chosen(workload)) continue;
    void (*set)(GLenum) = workloads[workload].evaluates ? glEnable : glDisable;
    set(GL_MAP2_VERTEX_3), set(GL_AUTO_NORMAL), set(GL_LIGHTING);
    seconds(workload, 1);
    int repeats = 1 + .01 / seconds(workload, 1);
    double best = INFINITY;
    for (int k = 0; k < 3; k++) best = fmin(best, seconds(workload, repeats));
    printf("%g\n", best);
  }
  return glGetError() != GL_NO_ERROR;
}

int main(int count, char **arguments) {
  setenv("ONLY", "", 0);
  if (count < 2) return measure();
  double best[2][WORKLOADS];
  setenv("PROGRAM", arguments[0], 1);
  for (int run = 0; run < 2 * ROUNDS; run++) {
    setenv("LD_PRELOAD", run % 2 ? arguments[1] : "", 1);
    FILE *times = popen("exec \"$PROGRAM\"", "r");
    double time;
    for (int k = 0; times && k < WORKLOADS; k++)
      if (is_chosen(k) && fscanf(times, "%lf", &time) == 1) best[run % 2][k] = run < 2 ? time : fmin(time, best[run % 2][k]);
    if (!times || pclose(times) != 0) return fputs("the timed program failed\n", stderr), 1;
  }
  printf("%-30s %10s %12s %9s\n", "workload", "Mesa, us", "drop-in, us", "speed-up");
  for (int k = 0; k < WORKLOADS; k++)
    if (is_chosen(k))
      printf("%-30s %10.1f %12.1f %9.2f\n", workloads[k].name, best[0][k] * 1e6, best[1][k] * 1e6,
             best[0][k] / best[1][k]);
  return 0;
}

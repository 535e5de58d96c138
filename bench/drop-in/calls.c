/* Times the same GL calls on Mesa's evaluators and on the drop-in, with the rasteriser off, and prints the
 * ratios.
 *
 * It is given the drop-in's path, and runs itself in turn with and without that preloaded. */
#define _GNU_SOURCE
#include <GL/osmesa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PATCHES = 32, ROUNDS = 7, TEAPOT = 1, PLAIN = 2, NESTED = 3, LEAF = 4, STRIPS = 5 };
static float nets[PATCHES][48];

static void map(int patch) { glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 3, 4, nets[patch]); }

static void meshes(int n) {
  glMapGrid2f(n, 0, 1, n, 0, 1);
  for (int patch = 0; patch < PATCHES; patch++) map(patch), glEvalMesh2(GL_FILL, 0, n, 0, n);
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

static void call(int list) { glCallList(list); }

static const struct {
  const char *name;
  void (*run)(int);
  int argument, evaluates;
} workloads[] = {
    {"grid-4", meshes, 4, 1},
    {"grid-16", meshes, 16, 1},
    {"grid-64", meshes, 64, 1},
    {"grid-8 in a list", call, TEAPOT, 1},
    {"EvalCoord", strips, 16, 1},
    {"EvalCoord in a list", call, STRIPS, 1},
    {"bare, one Begin", bare, 30000, 0},
    {"bare, Begin per triangle", bare, 3, 0},
    {"glColor alone", colors, 30000, 0},
    {"plain list", call, PLAIN, 0},
    {"list of 1,000 lists", call, NESTED, 0},
};
enum { WORKLOADS = sizeof workloads / sizeof *workloads };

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
  for (int k = 0; k < PATCHES * 48; k++) nets[k / 48][k % 48] = drand48() - .5;
  glEnable(GL_RASTERIZER_DISCARD), glEnable(GL_LIGHT0);
  glGenLists(STRIPS);
  glNewList(STRIPS, GL_COMPILE), strips(8), glEndList();
  glNewList(TEAPOT, GL_COMPILE), meshes(8), glEndList();
  glNewList(PLAIN, GL_COMPILE), bare(3), glEndList();
  glNewList(LEAF, GL_COMPILE), glBegin(GL_POINTS), glVertex2f(0, 0), glEnd(), glEndList();
  glNewList(NESTED, GL_COMPILE);
  for (int k = 0; k < 1000; k++) glRotatef(1, 0, 0, 1), glCallList(LEAF);
  glEndList();

  for (int workload = 0; workload < WORKLOADS; workload++) {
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
  if (count < 2) return measure();
  double best[2][WORKLOADS];
  setenv("PROGRAM", arguments[0], 1);
  for (int run = 0; run < 2 * ROUNDS; run++) {
    setenv("LD_PRELOAD", run % 2 ? arguments[1] : "", 1);
    FILE *times = popen("exec \"$PROGRAM\"", "r");
    double time;
    for (int k = 0; times && k < WORKLOADS && fscanf(times, "%lf", &time) == 1; k++)
      best[run % 2][k] = run < 2 ? time : fmin(time, best[run % 2][k]);
    if (!times || pclose(times) != 0) return fputs("the timed program failed\n", stderr), 1;
  }
  printf("%-26s %10s %12s %9s\n", "workload", "Mesa, us", "drop-in, us", "speed-up");
  for (int k = 0; k < WORKLOADS; k++)
    printf("%-26s %10.1f %12.1f %9.2f\n", workloads[k].name, best[0][k] * 1e6, best[1][k] * 1e6,
           best[0][k] / best[1][k]);
  return 0;
}

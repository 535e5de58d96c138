/* Usage: suite mesa|drop-in FOLDER [unseen]. Pictures and feedback are recorded in the folder. */
#include "suite.h"

static struct {
  const char *name;
  void (*run)(void);
  bool shared;
} cases[128];
static int case_count, current, records;
static const char *folder;

bool unseen;
Context home;
Feedback drawn, other;
Picture first, second;

void add_case(const char *name, void (*run)(void), bool shared) {
  CHECK(case_count < COUNT(cases));
  cases[case_count].name = name, cases[case_count].run = run, cases[case_count++].shared = shared;
}

static void record(const char *extension, const void *data, size_t size) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s-%d.%s", folder, cases[current].name, records++, extension);
  FILE *file = fopen(path, "wb");
  CHECK(cases[current].shared && file && fwrite(data, size, 1, file) == 1 && fclose(file) == 0);
}

void feedback_begin(Feedback *feedback) {
  glFeedbackBuffer(COUNT(feedback->buffer), GL_3D_COLOR_TEXTURE, feedback->buffer);
  glRenderMode(GL_FEEDBACK);
}

Feedback *feedback_end(Feedback *feedback) {
  int length = glRenderMode(GL_RENDER);
  CHECK(length >= 0);
  feedback->count = feedback->primitives = feedback->resets = 0;
  for (const float *next = feedback->buffer; next < feedback->buffer + length; feedback->primitives++) {
    int token = *next++, vertices = token == GL_POLYGON_TOKEN ? (int)*next++
                                    : token == GL_POINT_TOKEN ? 1
                                                              : 2;
    feedback->resets += token == GL_LINE_RESET_TOKEN;
    for (; vertices--; next += sizeof(Vertex) / sizeof(float)) {
      CHECK(feedback->count < COUNT(feedback->at));
      Vertex *vertex = memcpy(&feedback->at[feedback->count++], next, sizeof(Vertex));
      vertex->x *= 4.f / SIZE, vertex->y *= 4.f / SIZE, vertex->z = 4 - 8 * vertex->z;
    }
  }
  return feedback;
}

bool same_feedback(const Feedback *a, const Feedback *b) {
  const float *x = (const float *)a->at, *y = (const float *)b->at;
  bool same = a->count == b->count && a->primitives == b->primitives;
  for (size_t k = 0; same && k < a->count * sizeof(Vertex) / sizeof(float); k++)
    same = fabs(x[k] - y[k]) < 1e-4;
  return same;
}

void record_feedback(const Feedback *feedback) {
  record("floats", feedback->at, feedback->count * sizeof(Vertex));
}

void take_picture(Picture *picture) {
  glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture->at);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

int covered(const Picture *picture) {
  int count = 0;
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++) count += memcmp(picture->at[y][x], "\0\0\0", 3) != 0;
  return count;
}

bool same_picture(const Picture *a, const Picture *b) {
  const unsigned char *x = (const unsigned char *)a, *y = (const unsigned char *)b;
  for (size_t k = 0; k < sizeof *a; k++)
    if (abs(x[k] - y[k]) > 1) return false;
  return covered(a) > 0;
}

void record_picture(void) {
  take_picture(&first);
  CHECK(covered(&first) > 100);
  record("rgba", &first, sizeof first);
}

void map_line(float y) {
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 2, (float[]){1, y, 0, 3, y, 0});
  glEnable(GL_MAP1_VERTEX_3);
}

void map_line_colors(void) {
  glMap1f(GL_MAP1_COLOR_4, 0, 1, 4, 2, (float[]){1, 0, 0, 1, 0, 0, 1, 1});
  glEnable(GL_MAP1_COLOR_4);
}

void map_square(void) {
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, (float[]){1, 1, 0, 3, 1, 0, 1, 3, 0, 3, 3, 0});
  glEnable(GL_MAP2_VERTEX_3);
}

void map_square_colors(void) {
  glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 0, 1, 8, 2, (float[]){1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1});
  glEnable(GL_MAP2_COLOR_4);
}

void map_hill(void) {
  float net[4][4][3];
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      memcpy(net[i][j], (float[]){.41f + i + j % 2 * .3f, .53f + j - i % 3 * .2f, i % 3 && j % 3 ? 2 : 0},
             12);
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 3, 4, &net[0][0][0]);
  glEnable(GL_MAP2_VERTEX_3);
  glEnable(GL_AUTO_NORMAL);
}

void light(void) {
  glLightfv(GL_LIGHT0, GL_POSITION, (float[]){1, 2, 3, 0});
  glEnable(GL_LIGHT0);
  glEnable(GL_LIGHTING);
}

void set_view(void) {
  glViewport(0, 0, SIZE, SIZE);
  glMatrixMode(GL_PROJECTION);
  glOrtho(0, 4, 0, 4, -4, 4);
  glMatrixMode(GL_MODELVIEW);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

int main(int count, char **arguments) {
  CHECK(count >= 3);
  bool drop_in = strcmp(arguments[1], "drop-in") == 0;
  folder = arguments[2], unseen = count > 3;
  for (current = 0; current < case_count; current++) {
    if (!drop_in && !cases[current].shared) continue;
    fprintf(stderr, "%s\n", cases[current].name);
    context_use(home = context_new(NULL));
    set_view();
    CHECK_STATE(GL_MAX_EVAL_ORDER, drop_in ? 64 : 30);
    records = 0;
    cases[current].run();
    CHECK_ERROR(GL_NO_ERROR);
    context_use(NULL);
    context_free(home);
  }
  return 0;
}

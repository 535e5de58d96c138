/* Several contexts and threads, and finding functions. */
#include "suite.h"
#include <dirent.h>
#include <pthread.h>

static Context fresh(Context share) {
  Context context = context_new(share);
  context_use(context), set_view();
  return context;
}

static void drop(Context context) { context_use(home), context_free(context); }

static void compile_mesh(void) { LIST(1, GL_COMPILE, glMapGrid1f(1, 0, 1), glEvalMesh1(GL_POINT, 0, 1)); }

SHARED(contexts_share_lists_and_nothing_else) {
  map_line(1), compile_mesh();
  glMapGrid1f(0, 0, 1);
  Context sharing = fresh(home);
  CHECK(glGetError() == GL_NO_ERROR && !glIsEnabled(GL_MAP1_VERTEX_3));
  map_line(2);
  FEEDBACK(&drawn, glCallList(1));
  CHECK(drawn.count == 2 && drawn.at[0].y == 2);
  Context apart = fresh(NULL);
  map_line(3);
  FEEDBACK(&drawn, glCallList(1));
  CHECK(drawn.count == 0 && !glIsList(1));
  drop(apart), drop(sharing);
  CHECK_ERROR(GL_INVALID_VALUE);
  FEEDBACK(&drawn, glCallList(1));
  CHECK(drawn.count == 2 && drawn.at[0].y == 1);
}

SHARED(lists_outlive_the_context_that_made_them) {
  Context maker = fresh(NULL), heir = context_new(maker);
  compile_mesh();
  drop(maker), context_use(heir), set_view(), map_line(1);
  FEEDBACK(&drawn, glCallList(1));
  CHECK(drawn.count == 2);
  drop(heir);
}

/* The allocator soon hands out the same handles again. */
SHARED(a_new_context_starts_afresh) {
  for (int k = 0; k < 12; k++) {
    Context context = fresh(k < 6 ? NULL : home);
    CHECK(!glIsEnabled(GL_MAP1_VERTEX_3) && glIsList(1) == (k > 6));
    map_line(1), compile_mesh();
    drop(context);
  }
}

SHARED(a_switch_through_dlsym_is_noticed) {
  bool was_unseen = unseen;
  Context second = context_new(NULL);
  map_line(1);
  unseen = true, context_use(second), unseen = was_unseen;
  CHECK(!glIsEnabled(GL_MAP1_VERTEX_3));
  drop(second);
  CHECK(glIsEnabled(GL_MAP1_VERTEX_3));
}

SHARED(a_core_profile_gains_nothing) {
  map_line(1), glMapGrid1f(0, 0, 1);
  Context core = context_new_core();
  context_use(core);
  glEnable(GL_BLEND), CHECK(glIsEnabled(GL_BLEND)), CHECK_ERROR(GL_NO_ERROR);
  glDisable(GL_AUTO_NORMAL), CHECK_ERROR(GL_INVALID_ENUM);
  CHECK_STATE(GL_MAX_EVAL_ORDER, 30); /* Mesa answers this even here. */
  glNewList(1, GL_COMPILE), CHECK_ERROR(GL_INVALID_OPERATION);
  CHECK(glCreateProgram() == 1);
  drop(core);
  CHECK_ERROR(GL_INVALID_VALUE);
}

typedef struct {
  pthread_t thread;
  Context context;
  int number;
  Feedback drawn;
} Worker;

static void *work(void *argument) {
  Worker *worker = argument;
  float y = 1 + worker->number / 2.f;
  context_use(worker->context), set_view();
  for (int round = 0; round < 50; round++) {
    GLuint list = glGenLists(1);
    LIST(list, GL_COMPILE, map_line(y), map_line_colors(), glCallList(1),
         PRIMITIVE(GL_POINTS, glColor3f(y / 4, 0, 0), glEvalCoord1f(0), glVertex2f(1, 1)));
    FEEDBACK(&worker->drawn, glCallList(list));
    CHECK(worker->drawn.count == 4 && worker->drawn.at[1].y == y && worker->drawn.at[3].color[0] == y / 4);
    glDeleteLists(list, 1);
  }
  CHECK_ERROR(GL_NO_ERROR), context_use(NULL);
  return NULL;
}

OURS(threads_draw_side_by_side) {
  static Worker workers[3];
  compile_mesh(), glFinish();
  for (int k = 0; k < COUNT(workers); k++) workers[k].context = context_new(home), workers[k].number = k;
  for (int k = 0; k < COUNT(workers); k++)
    CHECK(pthread_create(&workers[k].thread, NULL, work, &workers[k]) == 0);
  for (int k = 0; k < COUNT(workers); k++) CHECK(pthread_join(workers[k].thread, NULL) == 0);
  context_use(workers[2].context);
  CHECK(glIsEnabled(GL_MAP1_COLOR_4));
  for (int k = 0; k < COUNT(workers); k++) drop(workers[k].context);
}

static int threads(void) {
  int count = 0;
  DIR *folder = opendir("/proc/self/task");
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}

OURS(the_heaviest_meshes_start_no_threads) {
  static const float net[64 * 3 * 2];
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 64, net), glEnable(GL_MAP2_VERTEX_3);
  glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 64, net), glEnable(GL_MAP1_VERTEX_3);
  glEvalMesh1(GL_POINT, 0, 1), glFinish();
  int before = threads();
  for (int streamed = 0; streamed < 2; streamed++, glEnable(GL_PRIMITIVE_RESTART)) {
    glMapGrid1f(20000, 0, 1), glEvalMesh1(GL_LINE, 0, 20000);
    glMapGrid2f(127, 0, 1, 127, 0, 1), glEvalMesh2(GL_POINT, 0, 127, 0, 127);
  }
  CHECK(threads() <= before);
}

SHARED(functions_are_found_by_name) {
  void (*grid)(int, float, float) = proc_address("glMapGrid1f");
  void (*get)(GLenum, int *) = proc_address("glGetIntegerv");
  int segments;
  grid(9, 0, 1), get(GL_MAP1_GRID_SEGMENTS, &segments);
  CHECK(segments == 9 && proc_address("glDrawArrays") && proc_address("malloc") != (void *)malloc);
  CHECK_STATE(GL_MAP1_GRID_SEGMENTS, 9);
}

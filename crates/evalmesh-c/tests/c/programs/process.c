// The library and its process: no threads of its own, and at home among the program's threads and children.
#define _POSIX_C_SOURCE 200809L
#include <glob.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

// Large enough that the Rust API would share it among threads.
static void *mesh(void *c) {
  OK(evalmesh_clear(c));
  OK(evalmesh_eval_mesh2(c, EVALMESH_FILL, 0, 1024, 0, 1024));
  FLOATS(evalmesh_positions(c) + 3 * (1025 * 1025 - 1), 2, 4, 0);
  return NULL;
}

int main(void) {
  evalmesh_context *c = flat(1024), *other = flat(1024);
  mesh(c);
  glob_t threads;
  CHECK(!glob("/proc/self/task/*", 0, NULL, &threads) && threads.gl_pathc == 1);

  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, mesh, other));
  pid_t child = fork();
  alarm(120);
  mesh(c);
  if (child == 0) _exit(0);
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0 && !pthread_join(thread, NULL));
  return 0;
}

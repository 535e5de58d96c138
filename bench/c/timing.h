// Define _POSIX_C_SOURCE before any header.
#include <math.h>
#include <stdlib.h>
#include <time.h>

static inline float uniform(void) { return (float)rand() / (float)RAND_MAX; }

static inline double seconds(void (*run)(void), int repeats) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int k = 0; k < repeats; k++) run();
  clock_gettime(CLOCK_MONOTONIC, &end);
  return (end.tv_sec - start.tv_sec + 1e-9 * (end.tv_nsec - start.tv_nsec)) / repeats;
}

// Million points per second: the best of 7 timings, each of about 20 ms or one run.
static inline double rate(void (*run)(void), size_t points) {
  const int repeats = (int)fmax(1, 0.02 / seconds(run, 1));
  double best = INFINITY;
  for (int k = 0; k < 7; k++) best = fmin(best, seconds(run, repeats));
  return points / best / 1e6;
}

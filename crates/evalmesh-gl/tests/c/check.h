/* Checks that stop the program. */
#pragma once
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

/* The values start with those listed. */
#define CHECK_VALUES(values, ...)                                                      \
  do {                                                                                 \
    const double expected_[] = {__VA_ARGS__};                                          \
    for (int k_ = 0; k_ < COUNT(expected_); k_++)                                      \
      if (!(fabs((values)[k_] - expected_[k_]) < 1e-4)) {                              \
        fprintf(stderr, "[%d] is %g, not %g\n", k_, 1. * (values)[k_], expected_[k_]); \
        fail(__FILE__, __LINE__, #values);                                             \
      }                                                                                \
  } while (0)

#define CHECK_STATE(name, ...)         \
  do {                                 \
    float state_[16];                  \
    glGetFloatv(name, state_);         \
    CHECK_VALUES(state_, __VA_ARGS__); \
  } while (0)

/* That is the one error there has been. */
#define CHECK_ERROR(code) (CHECK(glGetError() == (code)), CHECK(glGetError() == GL_NO_ERROR))

static inline void fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: %s\n", file, line, what);
  abort();
}

// Seeded arguments, of which one in `rarity` is hostile. Arrays have their exact size, so Valgrind sees any overrun.
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;
static unsigned rarity;
static void *owned[1 << 12];
static size_t owned_count;

static inline unsigned below(unsigned limit) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)((state >> 32) * limit >> 32);
}

#define PICK(type, ...) (((type[]){__VA_ARGS__})[below(sizeof((type[]){__VA_ARGS__}) / sizeof(type))])

static inline int hostile(void) { return below(rarity) == 0; }
static inline double fraction(void) { return below(1 << 30) / (double)(1 << 30); }

static inline double number(double usual) {
  return hostile() ? PICK(double, NAN, INFINITY, -INFINITY, 1e308, 3e38, -3e38, 1e-45, 5e-324, 0, -1) : usual;
}

static inline int integer(int least, int most) {
  return hostile() ? PICK(int, INT_MIN, -1, 0, 1, 65, 1 << 30, INT_MAX) : least + (int)below(most - least + 1);
}

static inline unsigned name(unsigned first, unsigned last) {
  return hostile() ? PICK(unsigned, 0, first - 1, last + 1, UINT_MAX) : first + below(last - first + 1);
}

// Memory that lasts until the seed is done.
static inline void *room(size_t size) { return owned[owned_count++] = malloc(size ? size : 1); }

// Runs the seeds from the first argument up to the second, or else the first `usual` ones.
static inline int run_seeds(int count, char **arguments, unsigned long usual, void (*run)(void)) {
  unsigned long seed = count > 2 ? strtoul(arguments[1], NULL, 10) : 0;
  for (; seed < (count > 2 ? strtoul(arguments[2], NULL, 10) : usual); seed++) {
    if (count > 2) fprintf(stderr, "seed %lu\n", seed);
    state = seed * 0x9E3779B97F4A7C15u, rarity = PICK(unsigned, 8, 40, 200, 1000, 100000);
    run();
    while (owned_count) free(owned[--owned_count]);
  }
  return 0;
}

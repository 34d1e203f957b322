/* What the unit tests share: worlds made from text, columns by id, and seeded random numbers. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "ecotone/ecotone.h"
#include "sim/inspect.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_teardown(name, end_worlds)
#define RUN_TESTS(...)                                                                             \
  int main(void) {                                                                                 \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                               \
    return cmocka_run_group_tests(tests, NULL, NULL);                                              \
  }

#define assert_near(actual, expected, tolerance)                                                   \
  check_near((double)(actual), (double)(expected), tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

typedef struct {
  eco_model *model;
  eco_world *world;
} trial;

/* These fail the test on any error. What they return lasts until end_worlds. */
ECO_PRINTF(1) const char *text_of(const char *format, ...);
eco_model *model_of(const char *yaml);
trial start_with(eco_model *model, eco_world_options options);
trial start(uint64_t seed, const char *yaml);
trial after(int steps, uint64_t seed, const char *yaml);
void take_steps(trial t, int steps);
int end_worlds(void **state);

/* The error that stops the text from compiling, starting or taking `steps` steps. */
eco_error failure_of(const char *yaml, int steps);

/* Bytes for eco_pile_add, and a world that has been made some other way. Both last likewise. */
eco_pile *new_pile(void);
trial adopt(eco_model *model, eco_world *world, const eco_error *why);

int species_of(trial t, const char *name);
int count_of(trial t, const char *species);
double measure_of(trial t, const char *name);

/* In order of id. `name` may also be "id". */
const double *column_of(trial t, const char *species, const char *name);

double mean_of(const double *values, int count);
double deviation_of(const double *values, int count);

/* A generator that shares nothing with the engine's. */
void seed_random(uint64_t seed);
double random_between(double from, double to);
int random_below(int count);

#endif

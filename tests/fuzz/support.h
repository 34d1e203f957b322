/* What the fuzzers share. */
#ifndef ECO_FUZZ_SUPPORT_H
#define ECO_FUZZ_SUPPORT_H

#include "ecotone/ecotone.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Refuses to lend more than a few megabytes at once, so that a vast world fails at once. */
extern const eco_allocator fuzz_allocator;

/* Crashes, with the error, unless this holds. */
void fuzz_require(bool holds, const char *what, const eco_error *error);

typedef struct {
  const char *bytes;
  size_t size;
} fuzz_file;

/* Compiles a scenario, and exercises a world of it. No file is opened: `other` is the scenario
 * called "other", and every data file. */
void fuzz_scenario(fuzz_file scenario, fuzz_file other);

/* Steps a world a few times and reads it, and checks that a snapshot of it loads. Destroys it. A
 * `forged` one, whose numbers no run would reach, may overflow, and its own snapshot be refused. */
void fuzz_exercise(const eco_model *model, eco_world *world, bool forged);

/* Moves into a folder of this process's own, which is removed when it ends. */
void fuzz_enter_folder(void);

/* Replaces a file, or adds to it, as the `mode` of fopen says. */
void fuzz_write(const char *path, const char *mode, fuzz_file contents);

#endif

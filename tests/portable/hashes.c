/* Takes a snapshot on standard input, and prints two hashes after STEPS in all: of a new world of
 * its scenario, and of the snapshot carried on. It uses only the public core, so it builds for any
 * target. Usage: portable_hashes SIMD STEPS [NAME VALUE]... */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "ecotone/core.h"

enum { MOST_SETTINGS = 32, MOST_BYTES = 1 << 24 };

static bool finish(eco_world *world, long steps, eco_error *error) {
  while (world && eco_world_about(world).steps < steps && eco_world_step(world, error)) continue;
  if (!error->status) printf("%016" PRIx64 "\n", eco_world_hash(world));
  eco_world_destroy(world);
  return !error->status;
}

static bool run(const eco_model *model, const char *snapshot, size_t size, int count, char **words,
                eco_error *error) {
  eco_setting settings[MOST_SETTINGS];
  eco_world_options plain = eco_world_defaults();
  plain.simd = words[1];
  eco_world_options set = plain;
  set.settings = settings;
  for (int i = 3; i + 1 < count && set.setting_count < MOST_SETTINGS; i += 2)
    if (!eco_model_read_setting(model, words[i], words[i + 1], &settings[set.setting_count++],
                                error))
      return false;
  long steps = strtol(words[2], NULL, 10);
  return finish(eco_world_create(model, &set, error), steps, error) &&
         finish(eco_world_restore(model, snapshot, size, &plain, error), steps, error);
}

int main(int count, char **words) {
  static char snapshot[MOST_BYTES];
  eco_error error = {.message = "usage: portable_hashes SIMD STEPS [NAME VALUE]..."};
  size_t size = count >= 3 ? fread(snapshot, 1, sizeof snapshot, stdin) : 0;
  eco_model *model = size ? eco_snapshot_model(snapshot, size, NULL, &error) : NULL;
  bool ran = model && run(model, snapshot, size, count, words, &error);
  if (!ran) fprintf(stderr, "%s\n", error.message);
  eco_model_destroy(model);
  return !ran;
}

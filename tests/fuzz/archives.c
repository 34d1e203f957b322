/* Fuzzes the readers of snapshots, replay logs, and a study's plan and shards. Checksums are mended
 * first, so that what lies behind them is reached. */
#include <stdlib.h>
#include <string.h>

#include "study/plan.h"
#include "study/shard.h"
#include "support.h"

static void load_snapshot(fuzz_file file) {
  eco_error error;
  eco_model *model = eco_snapshot_model(file.bytes, file.size, &fuzz_allocator, &error);
  if (model)
    fuzz_exercise(model, eco_world_restore(model, file.bytes, file.size, NULL, &error), true);
  eco_model_destroy(model);
}

static void load_replay(fuzz_file file) {
  eco_error error;
  eco_replay_end end;
  eco_model *model = eco_replay_model(file.bytes, file.size, &fuzz_allocator, &error);
  if (model)
    fuzz_exercise(model, eco_world_replay(model, file.bytes, file.size, NULL, &end, &error), false);
  eco_model_destroy(model);
}

static void load_plan(fuzz_file file) {
  fuzz_enter_folder();
  fuzz_write("study.plan", "wb", file);
  eco_study_destroy(eco_plan_study(".", &(eco_error){0}));
}

/* The file is the records that follow a shard's header. */
static void load_shard(fuzz_file file) {
  static const char scenario[] = "species: {hare: {count: 1}}";
  static eco_study study = {
      .version = "", .replicates = 20, .design.conditions = 1, .outcomes.count = 1};
  eco_error error = {0};
  if (!study.model)
    study.model = eco_model_load_text("s", scenario, strlen(scenario), NULL, &error);
  fuzz_enter_folder();
  remove("shards/1-of-1.shard");
  eco_shard_close(eco_shard_open(".", &study, (eco_shard){0, 1}, &error));
  fuzz_write("shards/1-of-1.shard", "ab", file);
  eco_shard_close(eco_shard_open(".", &study, (eco_shard){0, 1}, &error));
  fuzz_require(!eco_failed(&error), "a damaged record is dropped", &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { MAGIC = 8 };
  if (size < MAGIC) return 0;
  char *bytes = malloc(size);
  if (!bytes) abort();
  eco_crc crc;
  eco_crc_init(&crc);
  uint32_t sum = eco_crc_add(&crc, 0, data, size - sizeof sum);
  memcpy(bytes, data, size);
  memcpy(bytes + size - sizeof sum, &sum, sizeof sum);
  (memcmp(bytes, "ECOSNAP\n", MAGIC) == 0   ? load_snapshot
   : memcmp(bytes, "ECOPLAY\n", MAGIC) == 0 ? load_replay
   : memcmp(bytes, "ECOPLAN\n", MAGIC) == 0 ? load_plan
                                            : load_shard)((fuzz_file){bytes, size});
  free(bytes);
  return 0;
}

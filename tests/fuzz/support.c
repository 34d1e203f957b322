/* What the fuzzers share. */
#include "support.h"

#include <ftw.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"
#include "host/png.h"
#include "host/shipped.h"
#include "host/yaml.h"

enum { MOST_BYTES = 8 << 20, MOST_AGENTS = 600, STEPS = 4, CACHE_LINE = 64 };

static size_t lent;

/* The core pads a block to align it. One that is aligned already has no padding at its end, where
 * an overrun could hide. */
static void *allocate(void *context, size_t size) {
  (void)context;
  void *block;
  if (size > MOST_BYTES || lent + size > MOST_BYTES || posix_memalign(&block, CACHE_LINE, size))
    return NULL;
  lent += malloc_usable_size(block);
  return block;
}

static void release(void *context, void *block) {
  (void)context;
  lent -= malloc_usable_size(block);
  free(block);
}

const eco_allocator fuzz_allocator = {allocate, release, NULL};

void fuzz_require(bool holds, const char *what, const eco_error *error) {
  if (holds) return;
  fprintf(stderr, "expected that %s: %s\n", what, error->message);
  abort();
}

typedef struct {
  fuzz_file scenario, other;
} shelf;

static eco_document *load(void *context, const char *name, const char *from, eco_error *error) {
  const shelf *s = context;
  const eco_shipped_file *shipped = eco_shipped_find("scenarios", name);
  if (from && !shipped && !eco_same(name, "other"))
    return eco_reject(error, ECO_NOWHERE, "there is no such file"), NULL;
  fuzz_file file = !from     ? s->scenario
                   : shipped ? (fuzz_file){shipped->bytes, shipped->size}
                             : s->other;
  return eco_yaml_read(name, file.bytes, file.size, &fuzz_allocator, error);
}

static bool read_data(void *context, const char *name, const char *from, eco_sink *sink,
                      void *sink_context, eco_error *error) {
  (void)from;
  fuzz_file file = ((const shelf *)context)->other;
  eco_bytes bytes = {(char *)file.bytes, file.size, file.size};
  if (eco_is_png(&bytes)) return eco_png_to_grey(name, &bytes, sink, sink_context, error);
  return !file.size || sink(sink_context, file.bytes, file.size) || eco_out_of_memory(error);
}

void fuzz_scenario(fuzz_file scenario, fuzz_file other) {
  eco_error error = {0};
  eco_loader loader = {load, &(shelf){scenario, other}, read_data};
  eco_model *model = eco_model_compile("scenario", &loader, &fuzz_allocator, &error);
  eco_world *world = model ? eco_world_create(model, NULL, &error) : NULL;
  fuzz_require(world || (eco_failed(&error) && *error.message), "a refusal has a reason", &error);
  fuzz_exercise(model, world, false);
  eco_model_destroy(model);
}

/* A crowd is slow, and no more telling. */
static bool is_small(const eco_model *model, const eco_world *world) {
  int64_t agents = 0;
  for (int i = 0; eco_model_species(model, i); i++) agents += eco_world_census(world, i).count;
  return agents <= MOST_AGENTS;
}

static void check_snapshot(const eco_model *model, const eco_world *world, bool forged) {
  eco_error error;
  eco_bytes bytes = {0};
  eco_world *copy = eco_world_save(world, eco_bytes_add, &bytes, &error)
                        ? eco_world_restore(model, bytes.data, bytes.size, NULL, &error)
                        : NULL;
  fuzz_require(copy ? eco_world_hash(copy) == eco_world_hash(world)
                    : forged || error.status == ECO_NO_MEMORY,
               "a snapshot gives the same world back", &error);
  eco_world_destroy(copy);
  eco_bytes_free(&bytes);
}

void fuzz_exercise(const eco_model *model, eco_world *world, bool forged) {
  static double measures[ECO_MAX_KEYS];
  eco_error error;
  eco_stop stop;
  bool well = world && is_small(model, world);
  for (int i = 0; well && i < STEPS; i++)
    well = eco_world_step(world, &error) && is_small(model, world);
  if (well && eco_world_measure(world, measures, &error)) check_snapshot(model, world, forged);
  for (int i = 0; well; i++) well = eco_world_tour_stop(world, i, &stop, &error);
  eco_world_destroy(world);
}

static eco_path folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static void remove_folder(void) { nftw(folder.text, remove_entry, 4, FTW_DEPTH | FTW_PHYS); }

void fuzz_enter_folder(void) {
  if (*folder.text) return;
  folder = eco_path_of("%s/ecotone-fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  if (!mkdtemp(folder.text) || chdir(folder.text) || atexit(remove_folder))
    perror(folder.text), abort();
}

void fuzz_write(const char *path, const char *mode, fuzz_file contents) {
  FILE *file = fopen(path, mode);
  if (!file || fwrite(contents.bytes, 1, contents.size, file) != contents.size || fclose(file))
    perror(path), abort();
}

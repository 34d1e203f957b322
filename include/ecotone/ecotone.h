/* Ecotone with files and threads: the core, a YAML reader, the shipped scenarios and threads. */
#ifndef ECOTONE_H
#define ECOTONE_H

#include "ecotone/core.h"
#include "ecotone/game.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Compiles a YAML or JSON file, or the shipped scenario of that name. The model and its worlds take
 * their memory from `allocator`; only the reading of files, YAML and PNG uses malloc. */
eco_model *eco_model_load(const char *name_or_path, const eco_allocator *allocator,
                          eco_error *error);

/* Compiles text. Messages call it `name`, and the files it reuses are looked for beside that. */
eco_model *eco_model_load_text(const char *name, const char *text, size_t size,
                               const eco_allocator *allocator, eco_error *error);

/* What stands in for a file: its bytes, or a grid of heights or other values. */
typedef struct {
  const char *name; /* as a scenario names it; a grid's has no extension */
  const void *bytes;
  size_t size;
  eco_cells grid; /* from the world's south-west corner; NaN is no data */
} eco_memory_file;

/* Compiles the first of `files`. Any name that is not among them is looked for as usual. They are
 * needed only during the call. */
eco_model *eco_model_load_memory(const eco_memory_file *files, int count,
                                 const eco_allocator *allocator, eco_error *error);

/* The file appears whole or not at all, and until then an older one stays. A file that is not
 * of the same kind is refused, unless it is empty. */
bool eco_world_save_file(const eco_world *world, const char *path, eco_error *error);
bool eco_world_save_replay_file(const eco_world *world, const char *path, eco_error *error);

typedef struct eco_threads eco_threads;

/* `threads` counts the caller; 0 means one for each processor. They start when first needed. */
eco_threads *eco_threads_create(int threads, eco_error *error);
void eco_threads_destroy(eco_threads *pool);

/* For eco_world_options. The worlds that share threads must step one at a time. */
const eco_jobs *eco_threads_jobs(const eco_threads *pool);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif

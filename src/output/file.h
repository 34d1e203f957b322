/* A result that is one file, such as a snapshot. It appears whole or not at all, and takes the
 * place only of a file of its own kind. */
#ifndef ECO_OUTPUT_FILE_H
#define ECO_OUTPUT_FILE_H

#include "output/draft.h"
#include "output/guards.h"

typedef struct {
  const char *name; /* as in "a snapshot" */
  eco_signature signature;
} eco_file_kind;

extern const eco_file_kind eco_snapshot_file;

typedef struct {
  const char *path;
  const eco_file_kind *kind; /* NULL for one that never replaces anything */
  const eco_inputs *inputs;  /* or NULL */
  bool force;
} eco_file_request;

/* Start it at zero. */
typedef struct {
  eco_draft draft; /* write to its `writer` */
  const eco_file_kind *kind;
  bool force, open;
  eco_path draft_path; /* empty for a device or a pipe, which is written to as it is */
  eco_new_folders folders;
} eco_output_file;

/* Checks that the file may be written, and keeps other processes from it. */
bool eco_output_file_open(eco_output_file *file, eco_file_request request, eco_error *error);

/* If a file is there, it stays, and this one gets `suffix` after its name. Returns whether so. */
bool eco_output_file_divert(eco_output_file *file, const char *suffix);

/* Puts it in its place unless `error` is set, and closes it. */
bool eco_output_file_finish(eco_output_file *file, eco_error *error);

/* Drops one that is still open. */
void eco_output_file_close(eco_output_file *file);

/* An eco_sink whose context is an eco_writer. It never fails, since the draft keeps the cause. */
bool eco_sink_to_writer(void *writer, const char *bytes, size_t size);

#endif

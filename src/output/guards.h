/* What keeps a file from being replaced: the command reads it, it is not Ecotone's, or another
 * process is writing it. */
#ifndef ECO_OUTPUT_GUARDS_H
#define ECO_OUTPUT_GUARDS_H

#include "host/files.h"

/* The files that a command reads. Start it at zero, but for the region. */
typedef struct {
  eco_region *region;
  ECO_LIST(const char *) paths;
} eco_inputs;

bool eco_inputs_add(eco_inputs *inputs, const char *path, eco_error *error);

/* Adds the scenario, all that it is `like`, and its data files. */
bool eco_inputs_add_model(eco_inputs *inputs, const eco_model *model, eco_error *error);

/* `inputs` may be NULL. */
bool eco_inputs_include(const eco_inputs *inputs, const char *path);

/* Text by which one kind of Ecotone's files is known. */
typedef struct {
  const char *text;
  int offset; /* in bytes; or ECO_NEAR_THE_START */
} eco_signature;

enum { ECO_NEAR_THE_START = -1 };

#define ECO_BEGINS(text)                                                                           \
  { text, 0 }
#define ECO_CONTAINS(text)                                                                         \
  { text, ECO_NEAR_THE_START }

bool eco_file_bears(const char *path, eco_signature signature);
bool eco_file_is_empty(const char *path);

/* These say why `path` is left alone, and return false. */
bool eco_refuse_input(const char *path, eco_error *error);
bool eco_refuse_busy(const char *path, eco_error *error);

/* Opens or makes a file, and locks it. Returns -1 with `errno` set, to EWOULDBLOCK when another
 * has the lock. Whoever holds it may remove or rename the file before closing it. */
int eco_open_locked(const char *path);

/* Folders that were made for output, to be taken away again if nothing comes of it. */
typedef struct {
  eco_path path;
  int depth; /* how many of its last parts were not there */
} eco_new_folders;

bool eco_new_folders_make(eco_new_folders *made, const char *path, eco_error *error);
void eco_new_folders_remove_if_empty(const eco_new_folders *made);

#endif

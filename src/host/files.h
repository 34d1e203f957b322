/* Files and folders, with errors that name the path and the cause. */
#ifndef ECO_HOST_FILES_H
#define ECO_HOST_FILES_H

#include <stdio.h>

#include "base/memory.h"
#include "report/writer.h"

enum { ECO_PATH_SIZE = 4096 };

typedef struct {
  char text[ECO_PATH_SIZE];
} eco_path;

/* A path that is too long comes out empty, which no file is called. */
ECO_PRINTF(1) eco_path eco_path_of(const char *format, ...);

/* The last part of a path, without its extension. */
eco_path eco_path_stem(const char *path);

bool eco_path_exists(const char *path);

/* The path itself if nothing is there, and otherwise the first of PATH-2, PATH-3... that is free.
 */
eco_path eco_path_unused(const char *path);

/* True for anything that can be read as a file, such as a pipe. */
bool eco_is_file(const char *path);

/* Something that can be read only once. */
bool eco_is_pipe(const char *path);

/* Makes the folder and those above it. */
bool eco_make_folders(const char *path, eco_error *error);

/* Reports `errno`. */
bool eco_file_failed(eco_error *error, eco_status status, const char *verb, const char *path);

/* Fails unless a file could be made at `path`, and is not there already or may be replaced. */
bool eco_check_writable(const char *path, bool may_replace, eco_error *error);

/* Bytes in memory, which grow as they are added to. Start it at zero. */
typedef struct {
  char *data;
  size_t size, capacity;
} eco_bytes;

bool eco_bytes_add(void *bytes, const char *more, size_t size); /* an eco_sink */
void eco_bytes_free(eco_bytes *bytes);

/* Refuses a file of more than `most` bytes. Free `bytes` even when this fails. */
bool eco_file_read(const char *path, size_t most, eco_bytes *bytes, eco_error *error);

/* The file appears whole, or not at all. */
bool eco_file_write(const char *path, const char *bytes, size_t size, eco_error *error);

/* A file that is being written. One that is already there stays whole until eco_output_keep. */
typedef struct {
  eco_writer writer;
  int descriptor, failure; /* the latter is an errno */
  int64_t whole_bytes;     /* up to the end of the last line that was written whole */
  eco_path path, draft;    /* `draft` is where the bytes go */
} eco_output;

/* With `drafted`, nothing appears under `path` before eco_output_keep, even when it is new. */
bool eco_output_open(eco_output *output, const char *path, bool drafted, eco_error *error);

/* A draft will take its name in this folder instead. */
void eco_output_divert(eco_output *output, const char *folder);

/* Fails when any write so far has. */
bool eco_output_check(const eco_output *output, eco_error *error);
bool eco_output_close(eco_output *output, eco_error *error);

/* After closing, puts a draft in its place, or removes it. */
bool eco_output_keep(const eco_output *output, eco_error *error);
void eco_output_discard(const eco_output *output);

/* Closes it, and keeps it if all went well. */
bool eco_output_finish(eco_output *output, eco_error *error);

/* The same for several, of which all are kept or none. */
bool eco_outputs_finish(eco_output *outputs, int count, eco_error *error);

typedef struct {
  const char *name;
  void (*write)(eco_writer *out, const void *subject);
} eco_folder_file;

/* None of the files takes its place until all are whole. */
bool eco_folder_write(const char *folder, const eco_folder_file *files, int count,
                      const void *subject, eco_error *error);

#endif

/* Files and folders, with errors that name the path and the cause. */
#ifndef ECO_HOST_FILES_H
#define ECO_HOST_FILES_H

#include "base/memory.h"
#include "host/os/disk.h"

/* A path that is too long comes out empty, which no file is called. */
ECO_PRINTF(1) eco_path eco_path_of(const char *format, ...);

/* The last part of a path, without its extension. */
eco_path eco_path_stem(const char *path);

/* All but the last part of a path: "." for a bare name. */
eco_path eco_path_folder(const char *path);

/* An absolute `path`, as a file in `folder` would name it. Any other comes back as it is. */
eco_path eco_path_from(const char *folder, const char *path);

/* A path that begins with its root or with `./`, which no library takes for an address. */
eco_path eco_path_unmistakable(const char *path);

bool eco_path_exists(const char *path);

/* Whether both are there and are one file, by whatever names or links. */
bool eco_same_file(const char *a, const char *b);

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

/* Bytes in memory, which grow as they are added to. Start it at zero. */
typedef struct {
  char *data;
  size_t size, capacity;
} eco_bytes;

bool eco_bytes_add(void *bytes, const char *more, size_t size); /* an eco_sink */
void eco_bytes_free(eco_bytes *bytes);

/* As eco_open, with a buffer; or NULL. */
FILE *eco_open_stream(const char *path, eco_opening how);

/* Refuses a file of more than `most` bytes. Free `bytes` even when this fails. */
bool eco_file_read(const char *path, size_t most, eco_bytes *bytes, eco_error *error);

#endif

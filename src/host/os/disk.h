/* Files, as far as operating systems differ about them. Paths are UTF-8 everywhere, and a failure
 * sets `errno`. A descriptor is read, written and closed by the C library's own functions. */
#ifndef ECO_HOST_OS_DISK_H
#define ECO_HOST_OS_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { ECO_PATH_SIZE = 4096 };

typedef struct {
  char text[ECO_PATH_SIZE];
} eco_path;

/* The path with `/` between its parts, which every system takes. */
eco_path eco_path_with_slashes(const char *path);

/* The length of the `/`, `C:/` or `//server/share/` that it begins with; 0 if it is relative. */
size_t eco_path_root(const char *path);

/* What follows the last separator. */
const char *eco_path_name(const char *path);

/* From the root, with slashes and through no link. It is empty unless something is there. */
eco_path eco_real_path(const char *path);

typedef enum { ECO_NO_FILE, ECO_PLAIN_FILE, ECO_FOLDER, ECO_LINK, ECO_DEVICE } eco_file_type;

typedef struct {
  eco_file_type type; /* a pipe counts as a device */
  int64_t size;
  uint64_t volume, number; /* together, these tell one file from another */
} eco_file_facts;

/* Only the second sees a link, and not what it leads to. */
eco_file_facts eco_facts_of(const char *path);
eco_file_facts eco_facts_of_entry(const char *path);
eco_file_facts eco_facts_of_open(int descriptor);

typedef enum {
  ECO_TO_READ,
  ECO_TO_WRITE,  /* what is there already */
  ECO_TO_CREATE, /* what is not */
  ECO_TO_UPDATE  /* to read and write; it is made if need be, and may not be a link */
} eco_opening;

/* As bytes. No other program inherits it, and it may be renamed or removed meanwhile. */
int eco_open(const char *path, eco_opening how);

/* Waits until what was written would survive a power cut. */
bool eco_sync(int descriptor);

/* Takes an open file for this process alone. Where a file system has no locks, it succeeds. */
bool eco_try_lock(int descriptor);

/* In one move, and in place of any file at `to`. */
bool eco_rename(const char *from, const char *to);
bool eco_remove_file(const char *path);
bool eco_make_folder(const char *path);
bool eco_remove_empty_folder(const char *path);

/* Calls `visit` with each name in the folder, in no order. Returns false as soon as that does. */
typedef bool eco_name_visitor(void *context, const char *name);
bool eco_each_in_folder(const char *folder, eco_name_visitor *visit, void *context);

#endif

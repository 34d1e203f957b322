/* Finds the files that are built into the program. */
#include "host/shipped.h"

#include "base/text.h"

int eco_shipped_name(const eco_shipped_file *file, const char *folder, const char **name) {
  size_t skipped = strlen(folder);
  if (strncmp(file->path, folder, skipped) != 0 || file->path[skipped] != '/') return 0;
  *name = file->path + skipped + 1;
  const char *dot = strrchr(*name, '.');
  return dot && eco_same(dot, ".yaml") ? (int)(dot - *name) : 0;
}

const eco_shipped_file *eco_shipped_find(const char *folder, const char *name) {
  for (const eco_shipped_file *file = eco_shipped_files; file->path; file++) {
    const char *own;
    size_t length = (size_t)eco_shipped_name(file, folder, &own);
    if (length && strncmp(own, name, length) == 0 && (!name[length] || eco_same(own, name)))
      return file;
  }
  return NULL;
}

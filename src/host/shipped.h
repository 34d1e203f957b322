/* The files that are built into the program, so that they are found by name from any folder. */
#ifndef ECO_HOST_SHIPPED_H
#define ECO_HOST_SHIPPED_H

#include <stddef.h>

typedef struct {
  const char *path; /* as in the repository, such as "scenarios/library/name.yaml" */
  const char *bytes;
  size_t size;
} eco_shipped_file;

extern const eco_shipped_file eco_shipped_files[]; /* in order of path; ends with an empty one */

/* The length of the file's name, when it is a YAML file in `folder`; otherwise 0. */
int eco_shipped_name(const eco_shipped_file *file, const char *folder, const char **name);

/* `name` may end in .yaml or not. */
const eco_shipped_file *eco_shipped_find(const char *folder, const char *name);

#endif

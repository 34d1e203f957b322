/* Finds the number that was last given to a name. */
#ifndef ECO_BASE_NAME_INDEX_H
#define ECO_BASE_NAME_INDEX_H

#include "base/memory.h"

typedef struct {
  const char *name; /* NULL while it is free */
  int number;
} eco_name_slot;

/* All zeros is an empty one. */
typedef struct {
  eco_name_slot *slots;
  int size, count;
} eco_name_index;

/* It keeps `name` itself, and no copy. */
bool eco_name_index_put(eco_name_index *index, const char *name, int number, eco_region *region,
                        eco_error *error);

/* -1 for a name that it lacks. */
int eco_name_index_get(const eco_name_index *index, const char *name);

#endif

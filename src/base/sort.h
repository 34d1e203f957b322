/* A stable sort of rows by whole-number keys. */
#ifndef ECO_BASE_SORT_H
#define ECO_BASE_SORT_H

#include <stdint.h>

typedef struct {
  uint32_t key, row;
} eco_keyed_row;

/* `spare` has room for `count` items. */
void eco_sort_rows(eco_keyed_row *items, eco_keyed_row *spare, int count);

#endif

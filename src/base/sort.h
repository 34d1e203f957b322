/* Sorting. */
#ifndef ECO_BASE_SORT_H
#define ECO_BASE_SORT_H

#include <stdint.h>

typedef struct {
  uint32_t key, row;
} eco_keyed_row;

/* It is stable. `spare` has room for `count` items. */
void eco_sort_rows(eco_keyed_row *items, eco_keyed_row *spare, int count);

/* None may be NaN. */
void eco_sort_values(double *values, int count);

/* Of sorted values, by a straight line between the two nearest; NaN when there are none. */
double eco_quantile(const double *sorted, int count, double share);

#endif

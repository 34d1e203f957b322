/* Checks stored values. */
#include "state/stored_values.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define LARGEST_BODY 1e16

static bool all_within(const unsigned char *values, size_t count, double least, double end) {
  bool within = true;
  for (size_t i = 0; i < count; i++) {
    float value;
    memcpy(&value, values + i * sizeof value, sizeof value);
    within &= (double)value >= least && (double)value < end;
  }
  return within;
}

bool eco_all_below(const void *values, size_t count, double end) {
  return all_within(values, count, 0, end);
}

bool eco_column_can_hold(const eco_species *species, int column, const void *values, size_t count) {
  const eco_column *own = &species->columns.items[column];
  if (own->type > ECO_LONG_REAL) return true;
  if (own->codes) return eco_all_below(values, count, own->codes);
  if (column == species->size_column) return eco_all_below(values, count, LARGEST_BODY);
  return all_within(values, count, -(double)FLT_MAX, (double)INFINITY);
}

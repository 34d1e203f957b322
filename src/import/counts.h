/* A table of sightings: a grid of numbers as it lies on the map, or a number for each named zone.
 */
#ifndef ECO_IMPORT_COUNTS_H
#define ECO_IMPORT_COUNTS_H

#include "base/memory.h"

typedef struct {
  int columns, rows;            /* both 0 for zones */
  ECO_LIST(double) counts;      /* a grid's go row by row from the north-west */
  ECO_LIST(const char *) names; /* of zones, in lower case */
  double total;
} eco_counts;

/* Titles, and labels beside a grid that are not numbers, are passed over. It refuses a grid that
 * looks like some other table. */
bool eco_counts_read(eco_counts *counts, const char *name, const char *bytes, size_t size,
                     eco_region *region, eco_error *error);

/* 0, 1 or 2 for plain words that mean a corner, a wall or the open; or -1. */
int eco_counts_fixed_zone(const char *words);

#endif

/* Finds a way home over the points of a mental map. Two points have a travel line when the line
 * between them is clear. */
#ifndef ECO_PARTS_MEMORY_MAP_ROUTE_H
#define ECO_PARTS_MEMORY_MAP_ROUTE_H

#include "space/flow_field.h"

typedef struct {
  const eco_floor *floor;
  const eco_tile *points; /* at most ECO_MAX_MAP_POINTS + 2 */
  int count, home;
  bool shortest;  /* or else the greedy way of Agiriga (2016) */
  uint8_t *lines; /* room for count times count */
  eco_flow_field *search;
  const eco_allocator *allocator;
} eco_atlas;

/* Fills in `from`, the nearest place on a travel line that leads home, and then each point as far
 * as home. `route` needs room for count + 2. Returns the length, or 0 if it knows no way. */
int eco_route_find(const eco_atlas *atlas, eco_tile from, eco_tile *route, eco_error *error);

#endif

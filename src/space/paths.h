/* Ways round obstacles and water, found on a grid. A way never crosses the seam of a torus.
 *
 * What is held here follows from the rest of the state, and is neither hashed nor saved. */
#ifndef ECO_SPACE_PATHS_H
#define ECO_SPACE_PATHS_H

#include "state/state.h"

typedef struct {
  bool open; /* nothing can be in the way, so there is no grid */
  int across, up;
  double cell, radius, water;
  int64_t revision;
  int origin; /* the cell that `costs` are from, or -1 */
  eco_buffer marks, costs, queue;
} eco_paths;

/* Call it before the others, whenever the world may have changed. A gap must be about one and a
 * half cells wider than the body to be found. */
bool eco_paths_survey(eco_paths *paths, const eco_state *state, const eco_species *species,
                      double radius, double cell, eco_error *error);
void eco_paths_free(eco_paths *paths, const eco_allocator *allocator);

/* Infinite where there is no way. A point in an obstacle stands for the nearest that is clear. It
 * is quick while `from` stays the same. */
double eco_paths_distance(eco_paths *paths, const eco_state *state, eco_position from,
                          eco_position to);

typedef struct {
  bool found, last;
  eco_position point;
} eco_waypoint;

/* The furthest point on the way that can be walked to straight. It is quick while `to` stays the
 * same. */
eco_waypoint eco_paths_next(eco_paths *paths, const eco_state *state, eco_position from,
                            eco_position to);

#endif

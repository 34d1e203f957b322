/* Where the terrain lets a species go: not into water that it shuns, nor over ground that is too
 * steep for it. One that is in water already may go anywhere, and one on a cliff any way but up. */
#ifndef ECO_SPACE_FOOTHOLDS_H
#define ECO_SPACE_FOOTHOLDS_H

#include "space/terrain.h"

/* Raises the state's `steepest` to cover the slopes round these cells. */
void eco_relief_survey(eco_state *state, eco_tile south_west, eco_tile north_east);

/* Here and below, `steepest` is as in eco_species. */
static inline bool eco_has_cliffs(const eco_state *state, double steepest) {
  return steepest > 0 && state->steepest > steepest;
}

/* Each calls `task` for each tile of any grid whose middle is such ground. */
typedef void eco_ground_task(const void *context, eco_tile tile);
void eco_terrain_each_wet(const eco_state *state, const eco_grid *grid, eco_ground_task *task,
                          const void *context);
void eco_terrain_each_steep(const eco_state *state, double steepest, const eco_grid *grid,
                            eco_ground_task *task, const void *context);

static inline bool eco_minds_terrain(const eco_species *species) {
  return species->shuns_water || species->steepest;
}

bool eco_terrain_lets_pass(const eco_state *state, const eco_species *species, eco_position from,
                           eco_position stride);

/* What to multiply each part of `stride` by, so that it may pass: 1 to go on, -1 to turn back, or 0
 * for both where no way is open. */
eco_vector eco_terrain_deflect(eco_plan *plan, const eco_species *species, eco_vector stride);

#endif

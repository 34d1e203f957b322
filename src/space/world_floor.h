/* The world's own floor, which scent, nests, mental maps, desires and runs share. */
#ifndef ECO_SPACE_WORLD_FLOOR_H
#define ECO_SPACE_WORLD_FLOOR_H

#include "space/floor.h"

extern const eco_builtin eco_floor_names[];

/* Settles the size of a tile where no arena has, and gives expressions the names of ground types.
 * `world` is on the scenario's record of that name. */
void eco_floor_declare(eco_plan *plan, const eco_reader *world);

/* Says that a part of this species will use the floor. */
void eco_floor_needed(eco_plan *plan, const eco_species *species);

/* Refuses tiles that are too small for the world. The message speaks of `what`, and of its `key`.
 */
void eco_floor_limit(eco_plan *plan, eco_expr tile, eco_site site, const char *what,
                     const char *key);

/* Whether the tile at a point is of this type, or a later one. */
eco_expr eco_floor_is(eco_plan *plan, eco_vector at, eco_ground_type least);

/* Surveys the floor again, if anything on it has changed. */
bool eco_floor_update(eco_state *state, eco_error *error);
void eco_floor_free(eco_state *state);

/* Moves each agent that stands where it cannot to the nearest free tile. */
void eco_floor_evict(eco_state *state);

#endif

/* The walls that a host puts up, moves and takes down while a world runs. */
#ifndef ECO_SPACE_HOST_WALLS_H
#define ECO_SPACE_HOST_WALLS_H

#include "space/obstacles.h"

typedef struct {
  eco_buffer list; /* capsules, by the host's number */
  int count;
  int64_t changes;
} eco_host_walls;

bool eco_host_walls_declare(eco_plan *plan);

/* There are none, where the scenario does not allow them. */
const eco_host_walls *eco_host_walls_of(const eco_state *state);

/* The obstacles must be up to date. */
bool eco_host_wall_set(eco_state *state, int number, eco_capsule wall, eco_error *error);

#endif

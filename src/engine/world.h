/* A world: the state of one run of a model. Between steps, its indexes and shared values are always
 * up to date, so reading it never has to change it. */
#ifndef ECO_ENGINE_WORLD_H
#define ECO_ENGINE_WORLD_H

#include "engine/model.h"

struct eco_world {
  const eco_model *model;
  eco_state state;
  eco_ramp *ramps; /* by parameter */
  bool failed;

  /* Working room, which holds nothing from one call to the next. */
  eco_contest contest;
  eco_summary_room room;
  eco_buffer column;
};

/* Tells the shared values the time and the counts, recomputes them and checks them. */
bool eco_world_refresh(eco_world *world, eco_level changed, eco_error *error);

int64_t eco_world_next_tick(const eco_world *world);

#endif

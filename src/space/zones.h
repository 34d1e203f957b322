/* Zones: areas that have names. */
#ifndef ECO_SPACE_ZONES_H
#define ECO_SPACE_ZONES_H

#include "space/cover.h"
#include "space/layout.h"
#include "space/shapes.h"
#include "state/state.h"

struct eco_zone {
  const char *name;
  eco_area area;
  const eco_cover *cover; /* or NULL */
};

/* Or NULL after an error. */
const struct eco_zone *eco_zone_find(const eco_plan *plan, const eco_node *name);

bool eco_zone_holds(const struct eco_zone *zone, const eco_state *state, eco_position at);

#endif

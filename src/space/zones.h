/* Zones: areas that have names. */
#ifndef ECO_SPACE_ZONES_H
#define ECO_SPACE_ZONES_H

#include "space/layout.h"
#include "space/shapes.h"

struct eco_zone {
  const char *name;
  eco_area area;
};

extern const eco_table eco_zone_table;
extern const eco_builtin eco_zone_names[];

/* Reads the scenario's `zones`, and gives expressions their names. */
bool eco_zones_build(eco_plan *plan, const eco_reader *scenario);

#endif

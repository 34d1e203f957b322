/* Walls: the scenario's straight obstacles. */
#ifndef ECO_SPACE_WALLS_H
#define ECO_SPACE_WALLS_H

#include "space/layout.h"

/* One straight stretch. All its values are shared. */
struct eco_wall {
  eco_vector from, to;
  eco_expr thickness, stands;
  bool opaque;
  bool of_building; /* it only repeats the cells of the building */
};

extern const eco_table eco_wall_table;

bool eco_plan_add_wall(eco_plan *plan, struct eco_wall wall);
bool eco_walls_build(eco_plan *plan, const eco_reader *scenario);

#endif

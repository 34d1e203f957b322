/* Ways to lay out a number of things on a building's floor. Each fills `points`. */
#ifndef ECO_MODULES_PEST_CONTROL_LAYOUTS_H
#define ECO_MODULES_PEST_CONTROL_LAYOUTS_H

#include "space/building.h"

/* Evenly along the foot of its walls; `shift`, from 0 to 1, is how far into its share each is. */
bool eco_lay_along_walls(const eco_building *building, double shift, eco_position *points,
                         int count, const eco_allocator *allocator, eco_error *error);

/* Far from each other and from every edge. */
bool eco_lay_in_the_open(const eco_building *building, eco_position *points, int count,
                         const eco_allocator *allocator, eco_error *error);

/* On the busiest cells, where each discounts the traffic within `apart` of it. Traffic counts by
 * its square root, so that one busy run does not take them all. The first `kept` of the points stay
 * as they are. */
bool eco_lay_on_traffic(const eco_building *building, const uint32_t *traffic, double apart,
                        eco_position *points, int kept, int count, const eco_allocator *allocator,
                        eco_error *error);

#endif

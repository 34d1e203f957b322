/* Reads the scenario's building. */
#ifndef ECO_PARTS_ENVIRONMENT_BUILDING_H
#define ECO_PARTS_ENVIRONMENT_BUILDING_H

#include "space/building.h"

extern const eco_table eco_building_table;
extern const eco_shape_part eco_fixture_part;

/* The first reads the drawing, and gives the world its size unless that is `sized` already. The
 * second reads the rest, which may use the clock and the weather. */
bool eco_building_draw(eco_plan *plan, const eco_reader *scenario, bool sized);
bool eco_building_furnish(eco_plan *plan, const eco_reader *scenario);

/* Fails unless there is a building for the record that `reader` is on. */
bool eco_building_needed(const eco_plan *plan, const eco_reader *reader);

/* Fails, and returns 1, if the value is not a constant. */
double eco_building_number(eco_graph *g, eco_expr value, eco_site site);

/* Likewise for a pair, which is the value of the record's key or lies within it. */
eco_position eco_building_point(const eco_reader *own, const char *key, const eco_node *node);

/* The sum of the weights of all its fixtures of one fabric. */
eco_expr eco_fixture_weights(eco_graph *g, const eco_building *b, eco_fabric fabric);

#endif

/* What the files that read a `building` share. */
#ifndef ECO_PARTS_ENVIRONMENT_BUILDING_PLAN_H
#define ECO_PARTS_ENVIRONMENT_BUILDING_PLAN_H

#include "parts/environment/building.h"

extern const eco_table eco_building_feature_table, eco_building_layers_table;

eco_fabric eco_fabric_named(const char *name);

/* Fills the cells of a box. Unless it goes `over` them, a later fabric stays. */
void eco_paint_box(const eco_grid *grid, uint8_t *cells, eco_position from, eco_position to,
                   int fabric, bool over);

/* The fabric of doors that are `open` then; or 0 after an error. */
int eco_door_with(eco_building *b, eco_graph *g, eco_expr open, eco_site site);

/* In each of these, `own` is on the building's record. The last two need it to have been surveyed.
 */
bool eco_building_paint_layers(eco_plan *plan, const eco_reader *own);
bool eco_building_paint_shapes(eco_plan *plan, const eco_reader *own);
bool eco_building_add_harbourage(eco_plan *plan, const eco_reader *own);
bool eco_building_name_floor(eco_plan *plan, const eco_reader *own);

#endif

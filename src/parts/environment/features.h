/* What is drawn on the ground: zones, lines, and the tracks of real animals. */
#ifndef ECO_PARTS_ENVIRONMENT_FEATURES_H
#define ECO_PARTS_ENVIRONMENT_FEATURES_H

#include "space/outline.h"
#include "space/zones.h"

#define ECO_OUTLINES_OVERLAY "lines and zones"
#define ECO_OBSERVED_OVERLAY "real tracks"

extern const eco_table eco_zone_table, eco_line_table, eco_observed_table;
extern const eco_builtin eco_zone_names[], eco_line_names[];

/* Each reads its key of the scenario. The first two give expressions their names. */
bool eco_zones_build(eco_plan *plan, const eco_reader *scenario);
bool eco_lines_build(eco_plan *plan, const eco_reader *scenario);
bool eco_observed_build(eco_plan *plan, const eco_reader *scenario);

/* Fails if the name of a zone, a line or a layer is taken by any other of those, or by a species
 * or a field. */
bool eco_claim_ground_name(eco_plan *plan, const eco_node *name);

/* From an agent's place; on a torus, by the shorter way. */
eco_expr eco_distance_to_outline(eco_plan *plan, const eco_outline *outline);

/* The list of points under `key`, as an outline; or NULL after an error. */
const eco_outline *eco_read_outline(const eco_reader *reader, const char *key, eco_chain_kind kind);

#endif

/* Plants: species that grow a circle of influence, and compete where circles overlap. */
#ifndef ECO_MODULES_PLANTS_PLANT_H
#define ECO_MODULES_PLANTS_PLANT_H

#include "analysis/summaries.h"
#include "parts/act/acts.h"

/* A plant's columns, from its first on. */
enum { ECO_RADIUS, ECO_MATURITY, ECO_STANDING, ECO_SHADE, ECO_VIABILITY, ECO_PLANT_COLUMNS };

/* By species. */
typedef struct {
  int columns[ECO_MAX_SPECIES]; /* the first; or 0 */
  const char *colours[ECO_MAX_SPECIES];
} eco_plants;

extern const eco_table eco_plant_table, eco_competition_table;
extern const eco_act_part eco_cut_part, eco_eat_part, eco_trample_part;
extern const eco_builtin eco_plant_names[];
extern const eco_summary_kind eco_vegetation_summaries[];

/* Or NULL. */
static inline const eco_plants *eco_plants_of(const eco_plan *plan) {
  return eco_plan_attachment(plan, &eco_plant_table);
}

/* The first of a plant's columns; or 0 for a species that is not one. */
static inline int eco_plant_column(const eco_plan *plan, int species) {
  const eco_plants *plants = eco_plants_of(plan);
  return plants ? plants->columns[species] : 0;
}

/* `reader` is on the species' record. Both succeed for one that is not a plant. */
bool eco_plant_declare(eco_plan *plan, eco_species *species, const eco_reader *reader,
                       eco_species_info *info);
bool eco_plant_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     const eco_scope *at_birth);

/* `scenario` is on the scenario's own record. Every species must have been declared. */
bool eco_competition_build(eco_plan *plan, const eco_reader *scenario);

#endif

/* Reads a study's `viability`. */
#include "study/viability.h"

#include "space/grid.h"

const eco_table eco_viability_table = {
    .name = "viability",
    .doc = "Reports whether a species lasts. It adds the outcomes `extinct` (by the end), "
           "`time_to_extinction` and, with a `diversity`, `diversity_kept`. A bare name stands for "
           "`of`.",
    .shorthand = "of",
    .keys =
        (const eco_key[]){
            {"of", ECO_TEXT, "The species. It is extinct once some have lived and none is left.",
             .required = true},
            {"below", ECO_EXPRESSION,
             .doc = "It also counts as extinct once fewer than this are alive: quasi-extinction."},
            {"extinct", ECO_EXPRESSION,
             .doc = "It also counts as extinct once this holds, such as one sex being gone."},
            {"from", ECO_NUMBER,
             "When `below` and `extinct` begin to apply, and the starting diversity is taken. The "
             "default is the end of the burn-in; but founders that begin as extinct then have "
             "until "
             "the end of the run to get clear of that.",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"diversity", ECO_EXPRESSION,
             .doc = "What `diversity_kept` is a share of. The default is its `heterozygosity`, if "
                    "it has genes."},
            {"cells", ECO_NUMBER, "How many cells the map has along the world's longer side.", "20",
             .range = ECO_BETWEEN(1, ECO_MAX_MAP_SIDE)},
            {0}},
};

static bool read_formula(eco_study *study, const eco_node *formula, eco_query *query,
                         eco_error *error) {
  return !formula || eco_model_add_query(study->model, formula, query, error);
}

/* The summary does not compile for a species that has no genes. */
static void try_heterozygosity(eco_study *study, const eco_node *species, eco_error *error) {
  eco_viability *own = study->viability;
  const eco_node *formula = eco_node_text(
      &study->region, species,
      eco_region_format(&study->region, error, "heterozygosity(%s)", species->text), error);
  if (!eco_failed(error) && read_formula(study, formula, &own->diversity, &(eco_error){0}))
    own->diversity_formula = formula;
}

static void add_outcome(eco_study *study, eco_outcome outcome, eco_site site, eco_error *error) {
  outcome.site = site;
  outcome.of_viability = true;
  outcome.query.dimension = ECO_PLAIN;
  outcome.from = study->burn_in, outcome.to = (double)INFINITY;
  (void)ECO_APPEND(&study->region, study->outcomes, error, outcome);
}

static void add_outcomes(eco_study *study, eco_site site, eco_error *error) {
  add_outcome(study,
              (eco_outcome){"extinct", "Whether it has died out by the end.", .tally = ECO_MOST},
              site, error);
  add_outcome(study,
              (eco_outcome){"time_to_extinction", "How long it lasts.", .tally = ECO_TIME_UNTIL},
              site, error);
  if (study->viability->diversity_formula)
    add_outcome(study,
                (eco_outcome){"diversity_kept",
                              "The share of its starting diversity, in the runs that survive.",
                              .tally = ECO_FINAL},
                site, error);
}

bool eco_viability_read(eco_study *study, const eco_record *record, eco_error *error) {
  eco_record keys;
  eco_viability *own = study->viability = ECO_NEW(&study->region, eco_viability, 1, error);
  if (!own || !eco_record_either(record, "tracks", "viability", error) ||
      !eco_record_open(&keys, eco_record_get(record, "viability"), &eco_viability_table,
                       record->site, error))
    return false;
  const eco_node *species = eco_record_get(&keys, "of");
  eco_plan plan = study->model->plan;
  plan.graph.error = error;
  own->species = eco_plan_find_species(&plan, NULL, species->text, species->site);
  own->cells = (int)eco_record_whole(&keys, "cells", error);
  own->from = fmax(eco_record_number(&keys, "from", 0, error), study->burn_in);
  own->from_given = eco_record_get(&keys, "from");
  own->below_formula = eco_record_get(&keys, "below");
  own->extinct_formula = eco_record_get(&keys, "extinct");
  own->diversity_formula = eco_record_get(&keys, "diversity");
  if (eco_failed(error) || !read_formula(study, own->below_formula, &own->below, error) ||
      !read_formula(study, own->extinct_formula, &own->extinct, error) ||
      !read_formula(study, own->diversity_formula, &own->diversity, error))
    return false;
  if (!own->diversity_formula) try_heterozygosity(study, species, error);
  add_outcomes(study, keys.site, error);
  return !eco_failed(error);
}

static eco_extent extent_of(const eco_study *study, eco_expr value) {
  return eco_model_extent(study->model, study->parameters, value);
}

/* A query that was not given is the constant 0, which is certain. */
eco_extent eco_viability_extent(const eco_study *study, int outcome) {
  const eco_viability *own = study->viability;
  bool certain = extent_of(study, study->model->plan.species[own->species].count).certain &&
                 extent_of(study, own->below.value).certain &&
                 extent_of(study, own->extinct.value).certain;
  if (outcome != ECO_DIVERSITY_KEPT) return (eco_extent){0, 1, true, certain};
  eco_extent diversity = extent_of(study, own->diversity.value);
  return (eco_extent){diversity.least >= 0 ? 0 : -(double)INFINITY, (double)INFINITY, false,
                      certain && diversity.certain};
}

size_t eco_viability_record_size(const eco_study *study) {
  if (!study->viability) return 0;
  size_t side = (size_t)study->viability->cells;
  return offsetof(eco_viability_record, occupied) + (side * side + 7) / 8;
}

eco_map_shape eco_viability_map_shape(const eco_viability *viability, double width, double height) {
  double side = fmax(width, height) / viability->cells;
  return (eco_map_shape){eco_cell_along(width / side - 0.5, viability->cells) + 1,
                         eco_cell_along(height / side - 0.5, viability->cells) + 1};
}

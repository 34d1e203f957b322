/* The steering rule `wander`. */
#include "base/maths.h"
#include "parts/steer/steer.h"

/* A Brownian angle with variance 2 dt / T a step has a direction whose correlation is exp(-t / T),
 * whatever the step. */
static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_species *species = steering->species;
  eco_expr memory = eco_read(reader, "wander");
  const char *name = eco_numbered_name(steering->plan, species, "wander");
  int column =
      eco_species_add_column(steering->plan, species, name, ECO_PRIVATE, reader->record.site);
  if (!column) return (eco_urge){0};

  eco_expr spread = ex_sqrt(g, ex_div(g, ex_times(g, species->since, 2), memory));
  eco_expr angle =
      ex_add(g, eco_column_value(g, column), ex_mul(g, spread, ex_normal(g, reader->stream)));
  angle = ex_mod(g, angle, eco_number(g, 2 * ECO_PI));
  species->columns.items[column].start = species->heading;
  species->columns.items[column].next = angle;
  return (eco_urge){.vector = vec_at_angle(g, angle), .applies = ECO_TRUE};
}

static const eco_key keys[] = {
    {"wander", ECO_EXPRESSION, "How long it keeps to roughly one direction.", .dimension = ECO_TIME,
     .range = ECO_ABOVE(0)},
    {0},
};

static const eco_statement wander_account[] = {
    {ODD_PHRASE, "*wander*, with $T = {wander}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Wander* gives the unit vector at an angle $alpha$ of its own, which starts as the agent's "
     "heading. Before each use, in whatever activity, $alpha$ gains a normal draw with mean 0 "
     "and variance $2*tau/T$."},
    {ODD_STOCHASTICITY, "wanders at random"},
    {0},
};

const eco_rule_part eco_wander_part = {
    {.name = "wander",
     .account = wander_account,
     .doc = "A unit vector that starts along the heading and drifts at random. Its statistics do "
            "not depend on the step.",
     .keys = keys},
    build,
};

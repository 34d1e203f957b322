/* Acts: what an agent does to a target. They are proposed, resolved by lot, and then committed. */
#ifndef ECO_PARTS_ACT_ACTS_H
#define ECO_PARTS_ACT_ACTS_H

#include "base/maths.h"
#include "parts/life/life.h"
#include "state/usage.h"

/* The keys of an act whose target is an agent. */
#define ECO_TARGET_KEYS                                                                            \
  {                                                                                                \
      "within",                                                                                    \
      ECO_EXPRESSION,                                                                              \
      "How near the target must be, from centre to centre.",                                       \
      .required = true,                                                                            \
      .dimension = ECO_LENGTH,                                                                     \
      .range = ECO_AT_LEAST(0)},                                                                   \
      {"angle",                                                                                    \
       ECO_EXPRESSION,                                                                             \
       "The arc, centred on the heading, that the target must be in.",                             \
       "360 deg",                                                                                  \
       .dimension = ECO_ANGLE,                                                                     \
       .range = ECO_BETWEEN(0, 2 * ECO_PI + 1e-12)},                                               \
  {                                                                                                \
    "prefer", ECO_EXPRESSION,                                                                      \
        "It picks the target for which this is greatest. Without it, or among equals, it picks "   \
        "the nearest.",                                                                            \
        .default_text = NULL                                                                       \
  }

typedef struct eco_act eco_act;

typedef struct {
  const eco_act *act;
  int row;
  int target_species, target_row; /* the species is -1 when it has no target */
} eco_claim;

/* Acts with the same kind of target contend with each other. */
typedef enum { ECO_ON_AN_AGENT, ECO_ON_A_CELL, ECO_BEARS_YOUNG } eco_target_kind;

typedef struct {
  eco_table table;

  /* For an act on an agent: marks the target as taken, so that later claims pass it over. */
  void (*take)(eco_state *state, const eco_claim *claim);

  /* And appends what it sets in the target; or is NULL. `reader` is on its record, and knows the
   * target. */
  void (*change)(eco_act *act, const eco_plan *plan, const eco_reader *reader);

  eco_target_kind target;
  bool (*build)(eco_act *act, eco_plan *plan, const eco_reader *reader); /* for the other kinds */
} eco_act_part;

struct eco_act {
  const eco_act_part *part;
  int species;
  const int *targets; /* the species that it may be done to */
  int target_count;
  int event_kind;       /* or -1 */
  int field;            /* that it grazes; 0 when its target is an agent */
  int turn;             /* its place among the species' acts on agents, or on fields */
  eco_program propose;  /* gives the species and row of the best target that is left */
  eco_program effect;   /* gives the value of each of `sets`, for one claim */
  eco_assignments sets; /* its own drives, and from `own_sets` on the target's */
  int own_sets;
  int first_column[ECO_MAX_SPECIES]; /* by species: where the numbering of the target's sets begins
                                      */
  eco_life *sowing;                  /* for an act that sows, in place of the rest; or NULL */
  int usage;                         /* its number among the rules that are counted; or -1 */
};

typedef ECO_LIST(eco_act) eco_acts;

extern const eco_table eco_act_table;
extern const eco_act_part eco_kill_part, eco_affect_part, eco_sow_part;

/* The `take` of an act that leaves its target alive. */
void eco_engage(eco_state *state, const eco_claim *claim);

/* Appends the acts of the species that `reader` is on. */
bool eco_acts_build(eco_acts *acts, eco_plan *plan, eco_species *species, const eco_reader *reader);

/* Room that resolving uses again each step. */
typedef struct {
  eco_buffer targets, claims, ranks, effects;
  int count;
} eco_contest;

/* Those on cells, and then those on agents, whose indexes must be up to date. */
bool eco_acts_resolve(const eco_acts *acts, eco_state *state, eco_contest *contest,
                      eco_error *error);

/* Those that bear young, once the step's deaths are settled. */
bool eco_acts_bear(const eco_acts *acts, eco_state *state, eco_nursery *nursery, eco_error *error);

static inline bool eco_acts_have(const eco_acts *acts, eco_target_kind target) {
  for (int i = 0; i < acts->count; i++)
    if (acts->items[i].part->target == target) return true;
  return false;
}

void eco_contest_free(eco_contest *contest, const eco_allocator *allocator);

#endif

/* Acts: what an agent does to a target. They are proposed, resolved by lot, and then committed. */
#ifndef ECO_LIFE_ACTS_H
#define ECO_LIFE_ACTS_H

#include "base/maths.h"
#include "life/life.h"
#include "world/usage.h"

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
        .fallback = NULL                                                                           \
  }

typedef struct eco_act eco_act;

typedef struct {
  const eco_act *act;
  int row;
  int target_species, target_row; /* the species is -1 when it has no target */
} eco_claim;

typedef struct {
  eco_table table;
  /* Marks the target as taken, so that later claims pass it over. */
  void (*take)(eco_state *state, const eco_claim *claim);
  /* For an act on plants: appends what it sets. `reader` is on its record, and knows the target. */
  void (*crop)(eco_act *act, const eco_reader *reader);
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
  eco_life *sowing; /* for an act that sows, in place of the rest; or NULL */
  int usage;        /* its number among the rules that are counted; or -1 */
};

typedef ECO_LIST(eco_act) eco_acts;

extern const eco_table eco_act_table;
extern const eco_act_part eco_kill_part, eco_affect_part, eco_cut_part, eco_eat_part,
    eco_trample_part, eco_sow_part;

/* The `take` of an act that leaves its target alive. */
void eco_engage(eco_state *state, const eco_claim *claim);

bool eco_sow_build(eco_act *act, eco_plan *plan, const eco_reader *reader);
bool eco_sow_resolve(const eco_acts *acts, const bool *due, eco_state *state, eco_nursery *nursery,
                     eco_error *error);

/* Appends the acts of the species that `reader` is on. */
bool eco_acts_build(eco_acts *acts, eco_plan *plan, eco_species *species, const eco_reader *reader);

/* Room that resolving uses again each step. */
typedef struct {
  eco_buffer targets, claims, ranks, effects;
  int count;
} eco_contest;

/* `due` says which species have a turn. Their indexes, and their targets', must be up to date. */
bool eco_acts_resolve(const eco_acts *acts, const bool *due, eco_state *state, eco_contest *contest,
                      eco_error *error);
void eco_contest_free(eco_contest *contest, const eco_allocator *allocator);

#endif

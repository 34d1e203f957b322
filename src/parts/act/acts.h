/* Acts: what an agent does to a target. */
#ifndef ECO_PARTS_ACT_ACTS_H
#define ECO_PARTS_ACT_ACTS_H

#include "base/maths.h"
#include "parts/life/life.h"
#include "state/usage.h"

/* How an account tells the keys of a target. */
#define ODD_REACH "within {within}{angle? and within an arc of {angle} centred on its heading}"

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
      {"per_step", ECO_FLAG,                                                                       \
       "It is done to one target a step, from where the two stand as the step ends.",              \
       .default_text = "false"},                                                                   \
  {                                                                                                \
    "prefer", ECO_EXPRESSION,                                                                      \
        "Of several in reach, it picks the one for which this is greatest; or among equals, "      \
        "the nearest.",                                                                            \
        .default_text = NULL                                                                       \
  }

typedef struct eco_act eco_act;

/* A target, as an act finds it. An act's `test` and `effect` have one as their subject. */
typedef struct {
  int species, row;    /* the species is -1 when there is none */
  float begins, lasts; /* in shares of the step */
  float x, y;          /* its offset, when it is nearest */
} eco_contact;

typedef struct {
  eco_table table;

  /* For an act on an agent: appends what it sets in the target; or is NULL. `reader` is on its
   * record, and knows the target. */
  void (*change)(eco_act *act, const eco_plan *plan, const eco_reader *reader);
  bool kills;

  /* For any other. It leaves `propose` with no code if the resolver has nothing to do. */
  bool (*build)(eco_act *act, eco_plan *plan, const eco_reader *reader);
} eco_act_part;

typedef enum {
  ECO_AT_A_RATE,  /* at random moments, to the best target in reach then */
  ECO_ON_CONTACT, /* to each target, as it comes in reach */
  ECO_PER_STEP    /* to the best target in reach as the step ends */
} eco_act_timing;

/* The results of `propose`. */
enum {
  ECO_PROPOSED, /* at least 0 for an agent that may have a target: its cell, or per step its species
                 */
  ECO_PROPOSED_ROW,                     /* per step */
  ECO_PROPOSED_WAIT = ECO_PROPOSED_ROW, /* at a rate: the steps until it first tries */
  ECO_PROPOSED_TRIES,                   /* and how often it does in a step */
};

struct eco_act {
  const eco_act_part *part;
  eco_act_timing timing;
  eco_site site;
  uint64_t stream;
  int species;
  const int *targets; /* the species that it may be done to */
  int target_count;
  int field;          /* that it grazes; 0 when its target is an agent */
  int turn;           /* its place among the species' acts on fields */
  bool selects;       /* its `when` looks at the target */
  bool prefers, aims; /* it has a `prefer`; and an `angle` */
  bool blocked;       /* by cover */

  eco_program propose;
  eco_program
      reach;        /* gives `within`; and if it `aims`, `angle` and the way that the agent faces */
  eco_program test; /* gives whether `when` holds, or at a rate the tries to a step; and `prefer` */
  eco_program effect; /* gives the value of each of `sets` */
  eco_program choice; /* gives the state that its brain would choose; or has no code */

  eco_assignments sets; /* its own drives, and from `own_sets` on the target's */
  int own_sets;
  int first_column[ECO_MAX_SPECIES]; /* by species: where the numbering of the target's sets begins
                                      */
  int event_kind, usage;             /* or -1 */
};

static inline int eco_proposal_results(const eco_act *act) {
  return act->timing == ECO_AT_A_RATE ? 3 : act->timing == ECO_PER_STEP ? 2 : 1;
}

typedef ECO_LIST(eco_act) eco_acts;

extern const eco_table eco_act_table;
extern const eco_act_part eco_kill_part, eco_affect_part, eco_sow_part;

/* Appends the acts of the species that `reader` is on. */
bool eco_acts_build(eco_acts *acts, eco_plan *plan, eco_species *species, const eco_reader *reader);

/* For a part's `build`. The act's `when` and `rate` as one condition. */
eco_expr eco_act_condition(const eco_act *act, const eco_plan *plan, const eco_reader *reader);

/* Reads `then` into `sets`. */
bool eco_act_read_then(eco_act *act, eco_plan *plan, const eco_reader *reader);

#endif

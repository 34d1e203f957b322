/* The act `affect`. */
#include "parts/act/acts.h"

void eco_engage(eco_state *state, const eco_claim *claim) {
  state->populations[claim->target_species].doomed[claim->target_row] = ECO_ENGAGED;
}

static const eco_key keys[] = {
    {"affect", ECO_TEXT, .doc = "The species that it acts on."},
    ECO_TARGET_KEYS,
    {"does", ECO_EXPRESSION,
     "New values for the target's drives, such as `{health: target.health - 0.3}`.",
     .holds = ECO_NAMED},
    {"event", ECO_TEXT, .doc = "Logs it as an event of this name."},
    {0},
};

const eco_act_part eco_affect_part = {
    {.name = "affect",
     .doc = "Changes the target's drives: a bite that wounds, or a mouthful of a carcass. One "
            "agent acts on a target in a step.",
     .keys = keys},
    .take = eco_engage,
};

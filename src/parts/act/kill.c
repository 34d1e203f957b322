/* The act `kill`. */
#include "parts/act/acts.h"

static void take(eco_state *state, const eco_claim *claim) {
  eco_population_doom(&state->populations[claim->target_species], claim->target_row);
}

static const eco_key keys[] = {
    {"kill", ECO_TEXT, "The species that it kills.", .holds = ECO_MANY},
    ECO_TARGET_KEYS,
    {0},
};

const eco_act_part eco_kill_part = {
    {.name = "kill",
     .doc = "The target dies at the end of the step, having had its own turn. It is logged as one "
            "`kill` event, at the target's position.",
     .source = "Jonsson and Ljungberg (2017), section 3.4",
     .keys = keys},
    .take = take,
};

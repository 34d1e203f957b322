/* The act `affect`. */
#include "parts/act/acts.h"

static const eco_key keys[] = {
    {"affect", ECO_TEXT, .doc = "The species that it acts on."},
    ECO_TARGET_KEYS,
    {"does", ECO_EXPRESSION,
     "New values for the target's drives, such as `{health: target.health - 0.3}`.",
     .holds = ECO_NAMED},
    {"event", ECO_TEXT, .doc = "Logs it as an event of this name."},
    {0},
};

static const eco_statement affect_account[] = {
    {ODD_PHRASE, "acts on {affect} agents " ODD_REACH "{does?, giving the target {does}}"},
    {ODD_INTERACTION, "acts directly on {affect} agents"},
    {0},
};

const eco_act_part eco_affect_part = {
    {.name = "affect",
     .account = affect_account,
     .doc = "Changes the target's drives: a bite that wounds, or a mouthful of a carcass. With no "
            "`rate`, a `prefer` keeps it to the best target that `when` still allows.",
     .keys = keys},
    .kills = false,
};

/* The steering rule `align`. */
#include "parts/steer/steer.h"

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_sight *sight = eco_rule_sight(steering, reader);
  if (!sight) return (eco_urge){0};
  eco_graph *g = steering->graph;
  bool matches = eco_record_flag(&reader->record, "match_speed");
  return (eco_urge){.vector = eco_sight_mean(sight, eco_sight_vector(sight, ECO_SEEN_VELOCITY_X)),
                    .applies = ex_positive(g, eco_sight_weight(sight)),
                    .is_velocity = matches,
                    .feedback.damping = matches ? eco_rule_answer(steering, sight) : ECO_ZERO};
}

static const eco_key keys[] = {
    {"align", ECO_TEXT, .doc = "The sense."},
    {"match_speed", ECO_FLAG,
     "Takes away its own velocity, so that it settles at their speed instead of gathering more.",
     .default_text = "false"},
    {0},
};

static const eco_statement align_account[] = {
    {ODD_PHRASE, "*align* with {align}{match_speed?, matching speed}"},
    {ODD_STEERING | ODD_GENERAL,
     "*Align* gives the mean velocity of the $n$ that the agent perceives."},
    {ODD_STEERING | ODD_GENERAL,
     "{match_speed?When it matches speed, *align* seeks that velocity, with $c = 1 + 1/n$ if "
     "they include its own kind.}"},
    {ODD_ADAPTATION, "aligns with those that it perceives"},
    {ODD_COLLECTIVES, "aligns with its neighbours, so that collective motion can emerge"},
    {0},
};

const eco_rule_part eco_align_part = {
    {.name = "align",
     .account = align_account,
     .doc = "The way that those it sees are going: the mean of their velocities.",
     .source = "Reynolds (1987), as in Jonsson and Ljungberg (2017), section 2.2.1",
     .keys = keys},
    build,
};

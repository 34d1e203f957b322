/* The steering rule `cohere`. */
#include "parts/steer/steer.h"

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_sight *sight = eco_rule_sight(steering, reader);
  if (!sight) return (eco_urge){0};
  return (eco_urge){.vector = eco_sight_mean(sight, eco_sight_vector(sight, ECO_SEEN_OFFSET_X)),
                    .applies = ex_positive(steering->graph, eco_sight_weight(sight)),
                    .feedback.stiffness =
                        ex_add(steering->graph, ECO_TRUE, eco_rule_answer(steering, sight))};
}

static const eco_key keys[] = {
    {"cohere", ECO_TEXT, .doc = "The sense."},
    {0},
};

static const eco_statement cohere_account[] = {
    {ODD_PHRASE, "*cohere* with {cohere}"},
    {ODD_STEERING | ODD_GENERAL,
     "*Cohere* gives the mean of the vectors from the agent to the $n$ that it perceives. Its "
     "stiffness is $q = 1 + 1/n$ if they include its own kind, and otherwise 1."},
    {ODD_ADAPTATION, "moves towards the centre of those that it perceives"},
    {ODD_COLLECTIVES,
     "is drawn to its neighbours, so that groups can emerge without being represented"},
    {0},
};

const eco_rule_part eco_cohere_part = {
    {.name = "cohere",
     .account = cohere_account,
     .doc = "Towards the centre of those it sees: the mean of their offsets.",
     .source = "Reynolds (1987), as in Jonsson and Ljungberg (2017), section 2.2.1",
     .keys = keys},
    build,
};

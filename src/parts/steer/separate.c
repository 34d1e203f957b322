/* The steering rule `separate`. */
#include "parts/steer/steer.h"

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_sight *sight = eco_rule_sight(steering, reader);
  if (!sight) return (eco_urge){0};
  eco_vector crowding =
      eco_sight_crowding(sight, eco_read_or(reader, "within", sight->range),
                         (eco_crowding)eco_record_choice(&reader->record, "push"));
  if (eco_record_flag(&reader->record, "average")) crowding = eco_sight_mean(sight, crowding);
  return (eco_urge){.vector = vec_negate(g, crowding), .applies = vec_points(g, crowding)};
}

static const char *const pushes[] = {[ECO_CROWDING_INVERSE] = "inverse",
                                     [ECO_CROWDING_EVEN] = "even",
                                     [ECO_CROWDING_OFFSET] = "offset",
                                     NULL};

static const eco_key keys[] = {
    {"separate", ECO_TEXT, .doc = "The sense."},
    {"within", ECO_EXPRESSION,
     "Only those nearer than this push. The default is the sense's range.", .dimension = ECO_LENGTH,
     .range = ECO_AT_LEAST(0)},
    {"push", ECO_TEXT,
     "The size of the push from a distance d: 1 / d, 1, or d. With the first two, agents on one "
     "point part in a direction drawn by lot.",
     "inverse", .choices = pushes},
    {"average", ECO_FLAG, "Divides the sum by the number seen, or their total weight, near or not.",
     .default_text = "false"},
    {0},
};

static const eco_statement separate_account[] = {
    {ODD_PHRASE,
     "*separate* from {separate}{within? within {within}}, with $p = "
     "{push=inverse?1/d}{push=even?1}{push=offset?d}${average?, divided by the number perceived}"},
    {ODD_STEERING | ODD_GENERAL,
     "*Separate* gives the sum of a push directly away from each perceived agent, or from each "
     "that is nearer than the distance given. The push has the size $p$ at the distance $d$."},
    {ODD_ADAPTATION, "keeps its distance from those that it perceives"},
    {0},
};

const eco_rule_part eco_separate_part = {
    {.name = "separate",
     .account = separate_account,
     .doc = "Away from those it sees that are too close: the sum of a push from each.",
     .source = "Reynolds (1987), as in Jonsson and Ljungberg (2017), section 2.2.1",
     .keys = keys},
    build,
};

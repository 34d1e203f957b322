/* The steering rule `follow`. */
#include "parts/steer/steer.h"
#include "space/shapes.h"

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_expr leash = eco_read(reader, "leash");
  eco_area slack = {
      eco_read_pair(reader, "follow", (eco_vector){0}), {leash, leash}, .round = true};
  eco_vector stretch =
      eco_area_overshoot(steering->plan, slack, steering->species->position, ECO_ZERO);
  return (eco_urge){.vector = vec_negate(g, stretch),
                    .applies = vec_points(g, stretch),
                    .feedback.stiffness = ECO_TRUE};
}

static const eco_key keys[] = {
    {"follow", ECO_PAIR, "The point. Use `time` in it to make it move.", .dimension = ECO_LENGTH},
    {"leash", ECO_EXPRESSION, "The rule does not apply within this distance of the point.", "0",
     .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
    {0},
};

static const eco_statement follow_account[] = {
    {ODD_PHRASE, "*follow* the point {follow}, with $L = {leash}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Follow* gives $unit(~g)*max(norm(~g) - L, 0)$, with the stiffness $q = 1$. It applies "
     "only beyond $L$."},
    {ODD_ADAPTATION, "turns back towards a point"},
    {0},
};

const eco_rule_part eco_follow_part = {
    {.name = "follow",
     .account = follow_account,
     .doc = "Towards a point, by as many metres as the agent is beyond its leash.",
     .keys = keys},
    build,
};

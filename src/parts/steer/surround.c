/* The steering rule `surround`. */
#include "base/maths.h"
#include "parts/steer/steer.h"

/* Each keeps to the side of the team that it is on already, so none needs to be told its place. */
static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  const eco_node *name = eco_given(reader, "surround");
  const eco_sense *sense = eco_senses_find(steering->senses, name, g->error);
  if (sense && !sense->team)
    eco_reject(
        g->error, name->site,
        "`surround` needs a target that a team shares: a sense such as {share: %s, with: pack}",
        name->text);
  if (!sense || !sense->team) return (eco_urge){0};

  eco_vector goal = eco_goal_ahead(steering, sense->goal, eco_read(reader, "foresight"));
  eco_vector mates = eco_sight_mean(sense->team, eco_sight_vector(sense->team, ECO_SEEN_OFFSET_X));
  eco_expr distance = vec_length(g, sense->goal.offset);
  eco_expr leftward = vec_cross(g, mates, vec_unit(g, vec_sub(g, goal, mates)));
  eco_expr side =
      ex_clamp(g, ex_div(g, leftward, ex_max(g, ex_times(g, distance, 0.05), eco_number(g, 1e-9))),
               eco_number(g, -1), ECO_TRUE);

  /* It stops swinging out as it comes to stand at `angle` from its mates, seen from the target. */
  eco_expr angle = eco_read(reader, "angle");
  eco_vector theirs = vec_sub(g, goal, mates);
  eco_expr apart = ex_abs(g, ex_atan2(g, vec_cross(g, theirs, goal), vec_dot(g, theirs, goal)));
  eco_expr swing = ex_clamp(g, ex_sub(g, angle, apart), ECO_ZERO, eco_number(g, ECO_PI / 4));
  swing = ex_if(g, ex_less(g, eco_read(reader, "close_at"), distance), ex_mul(g, swing, side),
                ECO_ZERO);
  return eco_urge_at_speed(steering, vec_rotate(g, goal, vec_at_angle(g, swing)), sense->goal.found,
                           false);
}

static const eco_key keys[] = {
    {"surround", ECO_TEXT, .doc = "A `share` sense."},
    {"angle", ECO_EXPRESSION,
     "How far round the target it tries to get from the middle of its mates.", "90 deg",
     .dimension = ECO_ANGLE, .range = ECO_BETWEEN(0, ECO_PI + 1e-12)},
    {"close_at", ECO_EXPRESSION, "From this near, it goes straight in.", "0",
     .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
    ECO_FORESIGHT_KEY,
    {0},
};

static const eco_statement surround_account[] = {
    {ODD_PHRASE,
     "*surround* the target {surround}, with $T = {foresight}$, $alpha = {angle}$ and $D = "
     "{close_at}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Surround* seeks the top speed towards $~g + ~v_goal*min(T, norm(~g)/(s + "
     "norm(~v_goal)))$, where $~v_goal$ is the target's velocity. While the target is further "
     "than $D$, that direction is turned away from the centre of the agent's mates. The turn is "
     "what the angle between the agent and that centre, seen from the target, lacks of $alpha$, "
     "up to 45°; it fades to 0 as the agent comes within a twentieth of its distance of the line "
     "from that centre to the target."},
    {ODD_ADAPTATION, "spreads out round its team's target"},
    {ODD_PREDICTION, "extrapolates the path of its team's target at constant velocity"},
    {ODD_COLLECTIVES, "coordinates its approach with its mates"},
    {0},
};

const eco_rule_part eco_surround_part = {
    {.name = "surround",
     .account = surround_account,
     .doc = "As `pursue`, but swinging out by up to 45 deg, away from its team mates, so that they "
            "come at their target from different sides. A larger team splits into a left and a "
            "right wing.",
     .keys = keys},
    build,
};

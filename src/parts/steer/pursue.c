/* The steering rule `pursue`, and its opposite, `evade`. */
#include "parts/steer/steer.h"

#define SOURCE "Reynolds (1999), as in Jonsson and Ljungberg (2017), section 2.2.1"

/* Looks ahead by the time in which the two could meet. That is never so far that the goal would
 * seem to have passed the agent, which would send one that evades straight at it. */
eco_vector eco_goal_ahead(const eco_steering *steering, eco_goal goal, eco_expr foresight) {
  eco_graph *g = steering->graph;
  eco_expr closing = ex_add(g, steering->top_speed, vec_length(g, goal.velocity));
  eco_expr meeting =
      ex_div(g, vec_length(g, goal.offset), ex_max(g, closing, eco_number(g, 1e-12)));
  return vec_add(g, goal.offset, vec_scale(g, goal.velocity, ex_min(g, meeting, foresight)));
}

static eco_urge head_off(const eco_steering *steering, const eco_reader *reader, bool away) {
  eco_goal goal = eco_rule_goal(steering, reader);
  return eco_urge_at_speed(steering, eco_goal_ahead(steering, goal, eco_read(reader, "foresight")),
                           goal.found, away);
}

static eco_urge build_pursue(const eco_steering *steering, const eco_reader *reader) {
  return head_off(steering, reader, false);
}

static eco_urge build_evade(const eco_steering *steering, const eco_reader *reader) {
  return head_off(steering, reader, true);
}

static const eco_key pursue_keys[] = {
    {"pursue", ECO_TEXT, .doc = "The sense."},
    ECO_AIM_KEY,
    ECO_FORESIGHT_KEY,
    {0},
};

static const eco_key evade_keys[] = {
    {"evade", ECO_TEXT, .doc = "The sense."},
    ECO_AIM_KEY,
    ECO_FORESIGHT_KEY,
    {0},
};

static const eco_statement pursue_account[] = {
    {ODD_PHRASE, "*pursue* the {aim} of {pursue}, with $T = {foresight}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Pursue* seeks $~V = s*unit(~g + ~v_goal*min(T, norm(~g)/(s + norm(~v_goal))))$, where "
     "$~v_goal$ is the goal's velocity."},
    {ODD_ADAPTATION, "pursues the {aim} of {pursue}"},
    {ODD_PREDICTION, "extrapolates the path of what it pursues at constant velocity"},
    {0},
};

const eco_rule_part eco_pursue_part = {
    {.name = "pursue",
     .account = pursue_account,
     .doc = "As `seek`, but at where the goal will be after the time in which the two could meet: "
            "the distance over the sum of its own top speed and the goal's speed.",
     .source = SOURCE,
     .keys = pursue_keys},
    build_pursue,
};

static const eco_statement evade_account[] = {
    {ODD_PHRASE, "*evade* the {aim} of {evade}, with $T = {foresight}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Evade* seeks $~V = -s*unit(~g + ~v_goal*min(T, norm(~g)/(s + norm(~v_goal))))$, where "
     "$~v_goal$ is the goal's velocity."},
    {ODD_ADAPTATION, "evades the {aim} of {evade}"},
    {ODD_PREDICTION, "extrapolates the path of what it evades at constant velocity"},
    {0},
};

const eco_rule_part eco_evade_part = {
    {.name = "evade",
     .account = evade_account,
     .doc = "As `pursue`, but straight away.",
     .source = SOURCE,
     .keys = evade_keys},
    build_evade,
};

/* The steering rule `arrive`. */
#include "parts/steer/steer.h"

static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_goal goal = eco_rule_goal(steering, reader);
  eco_expr left = ex_sub(g, vec_length(g, goal.offset), eco_read(reader, "stop_at"));
  eco_expr slow = eco_read_or(reader, "slow_within",
                              ex_max(g, ex_times(g, steering->top_speed, 4), eco_number(g, 1e-12)));
  eco_urge urge = eco_urge_at_speed(steering, goal.offset, goal.found, false);
  urge.vector = vec_scale(g, urge.vector, ex_clamp(g, ex_div(g, left, slow), ECO_ZERO, ECO_TRUE));
  urge.feedback.stiffness = ex_div(g, steering->top_speed, ex_max(g, left, slow));
  return urge;
}

static const eco_key keys[] = {
    {"arrive", ECO_TEXT | ECO_PAIR, "A sense, or a point.", .dimension = ECO_LENGTH},
    ECO_AIM_KEY,
    {"slow_within", ECO_EXPRESSION,
     "It slows evenly over this last stretch. The default is 4 s at top speed, from which a weight "
     "of 1 stops without overshooting.",
     .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
    {"stop_at", ECO_EXPRESSION, "How far short of the goal it stops.", "0", .dimension = ECO_LENGTH,
     .range = ECO_AT_LEAST(0)},
    {0},
};

static const eco_statement arrive_account[] = {
    {ODD_PHRASE,
     "*arrive* at " ODD_GOAL(
         "arrive") ", with $D = {stop_at}$ and $L = {slow_within?{slow_within}|s*\"4 s\"}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Arrive* seeks $~V = s*unit(~g)*min(max((norm(~g) - D)/L, 0), 1)$, with the stiffness $q = "
     "s/max(norm(~g) - D, L)$."},
    {ODD_ADAPTATION, "approaches " ODD_GOAL("arrive")},
    {0},
};

const eco_rule_part eco_arrive_part = {
    {.name = "arrive",
     .account = arrive_account,
     .doc = "As `seek`, but slowing to a stop at the goal. The motion needs `max_speed`, since one "
            "with a constant `speed` cannot slow.",
     .keys = keys},
    build,
};

/* The steering rule `avoid`. */
#include "parts/steer/steer.h"
#include "space/clearance.h"

/* A push straight back would only stop one that comes head on, so it is also sent to the side that
 * it leans to. That goes on while it is alongside, or it would never get to the end of a wall. */
static eco_urge build(const eco_steering *steering, const eco_reader *reader) {
  eco_graph *g = steering->graph;
  eco_expr range = eco_read(reader, "avoid");
  if (!steering->plan->has_obstacles)
    eco_plan_warn(steering->plan, reader->record.site,
                  "there is nothing to `avoid`: no wall, and no body that is `solid`");
  eco_nearest_obstacle nearest = eco_find_obstacle(steering->plan, steering->species, range);
  eco_vector away = nearest.away, facing = steering->species->facing,
             aside = {ex_negate(g, away.y), away.x};
  aside = vec_if(g, ex_less(g, vec_dot(g, aside, facing), ECO_ZERO), vec_negate(g, aside), aside);
  eco_expr sideways = ex_sub(g, ECO_TRUE, vec_dot(g, away, facing));
  eco_expr urgency =
      ex_clamp(g, ex_sub(g, ECO_TRUE, ex_div(g, nearest.gap, range)), ECO_ZERO, ECO_TRUE);
  return (eco_urge){.vector =
                        vec_scale(g, vec_add(g, away, vec_scale(g, aside, sideways)), urgency),
                    .applies = ex_and(g, urgency, vec_points(g, away))};
}

static const eco_key keys[] = {
    {"avoid", ECO_EXPRESSION, "How near an obstacle must be: a distance.", .dimension = ECO_LENGTH,
     .range = ECO_ABOVE(0)},
    {0},
};

static const eco_statement avoid_account[] = {
    {ODD_PHRASE, "*avoid* obstacles, with $L = {avoid}$"},
    {ODD_STEERING | ODD_GENERAL,
     "*Avoid* applies when the gap $d$ to the nearest obstacle is below $L$. It gives $(1 - "
     "d/L)*(~n + (1 - cos(alpha))*~m)$, where $~n$ is the unit vector away from the obstacle, "
     "$alpha$ its angle to the agent's heading, and $~m$ the unit vector along the obstacle on "
     "the side to which the agent is heading."},
    {ODD_ADAPTATION, "avoids obstacles"},
    {ODD_SENSING, "perceives the nearest obstacle within {avoid}"},
    {0},
};

const eco_rule_part eco_avoid_part = {
    {.name = "avoid",
     .account = avoid_account,
     .doc = "Away from the nearest wall or solid body, and round it if it lies ahead. The push "
            "away grows from 0 at the range to 1 on contact.",
     .source = "Richards et al. (2012), equation 3",
     .keys = keys},
    build,
};

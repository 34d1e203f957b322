/* The family of motions: which one a species has, and what its steering asks of it. */
#include "parts/motion/motion.h"

#include "parts/motion/run.h"
#include "parts/motion/steps.h"

static const eco_statement motion_account[] = {
    {ODD_PHRASE,
     "{tile?The agent moves on square tiles of side {tile}.}{@alone}{speed?The agent moves "
     "freely at the constant speed $s = {speed}$}{max_speed?The agent moves freely, at a speed "
     "between {min_speed} and $s = {max_speed}$}{speed,max_speed?.{climb?{terrain? That top "
     "speed is multiplied by $1 - {climb}*m$, clipped to between 0.1 and 2, where $m$ is the "
     "slope along its heading.}}{response? Its response time is $h = {response}$.}{drag? Its "
     "drag is $lambda = log(2)/{drag}$.}{max_acceleration? Its greatest acceleration is "
     "{max_acceleration}.}{heading? Its new direction is {heading}, whatever the "
     "steering.}{noise? {noise}}{max_turn? Its heading can change by at most {max_turn} times "
     "$dt$ in a step.}}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{tile?An agent that moves on tiles stands at a tile's centre, and any number may share a "
     "tile. In each step it moves to one of the eight neighbouring tiles, chosen with equal "
     "probability{world.edges=wall? among those that are inside the world}; it never chooses to "
     "stay.}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{tile?{@steers?If its steering $~A$ is not zero, an agent on tiles instead takes the one "
     "of the eight directions that is nearest to that{world.edges=wall?, leaving out any "
     "component that would cross an edge}. It stays if its activity's top speed is 0.}}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{tile?{@obstacles,terrain?An agent on tiles stays where it is if its move is barred.}}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{speed,max_speed?In free movement, an agent first finds its new direction and speed. "
     "{@any_steers?Its steering gives an acceleration $~a$, as below, which is limited in size "
     "to any greatest acceleration. With the drag $lambda$, which is 0 unless it is given, and "
     "$phi(z) = (1 - exp(-z))/z$, where $phi(0) = 1$, the velocity becomes\n$$~v <- "
     "~v*exp(-lambda*dt) + ~a*dt*phi(lambda*dt)$$\n|It starts from its last velocity, which any "
     "drag $lambda$ multiplies by $exp(-lambda*dt)$. }The direction of that velocity, or the old "
     "heading if it is zero, is then changed by any set direction, any noise and any limit on "
     "turning, in that order. The speed is set to the constant speed, or clipped to its range. "
     "While the top speed is 0, the agent does not turn. {world.edges=wall?If the move would "
     "cross an edge of the world, the velocity's component across that edge is first reversed. "
     "}The position then gains $~v*dt$.}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{speed,max_speed?{@steers?{response?With a response time $h$, the steering is a desired "
     "velocity: $~V = ~A/max(1, Q*tau)$, limited in size to $s$, where $Q = sum(k, w_k*q_k)$. "
     "Then $~a$ is the constant acceleration that gives the same velocity after $dt$ as "
     "$rate(~v) = (~V - ~v)*log(2)/h - lambda*~v$ does; at $h = 0$, the velocity becomes $~V$ at "
     "once.|The acceleration $~a$ is the steering $~A$, in m/s², corrected so that a long step "
     "does not overshoot. With $C = sum(k, w_k*c_k)$ and $Q = sum(k, w_k*q_k)$ over the rules "
     "that apply, and $G = tau*phi((C + lambda)*tau)$,\n$$~a = 1/(tau*phi(lambda*tau))*((~A + "
     "C*~v)*G/max(1, Q*G*tau) - ~v*exp(-lambda*tau)*(1 - exp(-C*tau)))$$\nThis is $~A$ itself "
     "when $C = 0$ and $Q*tau^2 <= 1$.}}}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{speed,max_speed?{terrain?{flies?|A free move on to ground that the agent cannot cross is "
     "reversed along one or both axes; if no way is open, the agent stays.}}}"},
    {ODD_MOVEMENT | ODD_GENERAL,
     "{speed,max_speed?{@obstacles?A free move that would meet an obstacle is turned by the "
     "least angle that clears it, or shortened if none does.}}"},
    {ODD_STOCHASTICITY,
     "{tile?moves to a random neighbouring tile{@steers? when it does not steer}}"},
    {ODD_ADAPTATION, "{speed:responds,max_speed:responds,heading:responds?adjusts its "
                     "{heading:responds?direction|speed} to its situation}"},
    {0},
};

const eco_table eco_motion_table = {
    .name = "motion",
    .account = motion_account,
    .doc =
        "How a species moves. Each step, steering changes the velocity; then come drag, noise, the "
        "limit on turning and the limits on speed; then the agent moves by its new velocity. "
        "It needs `speed` or `max_speed`, which is its top speed. While that is 0, it does not "
        "turn either.",
    .keys =
        (const eco_key[]){
            {"speed", ECO_EXPRESSION, "It always moves at this speed, and steering only turns it.",
             .dimension = ECO_SPEED, .range = ECO_AT_LEAST(0)},
            {"max_speed", ECO_EXPRESSION, "Steering sets its speed, up to this.",
             .dimension = ECO_SPEED, .range = ECO_AT_LEAST(0)},
            {"min_speed", ECO_EXPRESSION, "With `max_speed`: it goes no slower than this.", "0",
             .dimension = ECO_SPEED, .range = ECO_AT_LEAST(0)},
            {"max_acceleration", ECO_EXPRESSION, "The most that steering may ask for.",
             .dimension = ECO_ACCELERATION, .range = ECO_AT_LEAST(0)},
            {"max_turn", ECO_EXPRESSION,
             "How fast its heading may change. An edge or an obstacle turns it faster.",
             .dimension = ECO_TURN_RATE, .range = ECO_AT_LEAST(0)},
            {"drag", ECO_EXPRESSION, "The half-life of its velocity when it does not steer.",
             .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"response", ECO_EXPRESSION,
             "With this, the rules add up to a velocity, and not to an acceleration, as in "
             "equations 2 and 3 of Ibanez et al. That is held to the top speed, and half of the "
             "way to it is gone in this time; at 0, all of it at once.",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"climb", ECO_EXPRESSION,
             "How much slopes matter. Its top speed is multiplied by 1 less this times the rise "
             "ahead of it in a metre, and by no less than 0.1 or more than 2.",
             "0", .range = ECO_AT_LEAST(0)},
            {"tile", ECO_EXPRESSION,
             "Instead of all the other keys: at each step it goes to one of the eight tiles of "
             "this size round its own. It takes the one nearest to the way it steers, or any alike "
             "when it does not steer. A state with a `speed` of 0 stays.",
             .alone = true, .part = &eco_tile_motion, .reach = ECO_FROM_PARAMETERS,
             .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {"run", ECO_RECORD,
             "Instead of all the other keys: it runs over the tiles of the floor.", .alone = true,
             .table = &eco_run_table, .part = &eco_run_motion},
            {"steps", ECO_RECORD,
             "Instead of all the other keys: it takes steps whose lengths and turns are drawn, and "
             "may choose among them.",
             .alone = true, .table = &eco_steps_table, .part = &eco_steps_motion},
            {"heading", ECO_EXPRESSION,
             "It sets off this way at every step, whatever steering says. Noise and `max_turn` "
             "come after.",
             .dimension = ECO_ANGLE},
            {"noise", ECO_RECORD, "Random turning.", .table = &eco_noise_table},
            {0}},
};

bool eco_motion_can_stop(const eco_node *motion, bool steers) {
  if (eco_node_find(motion, "tile")) return steers; /* into a wall */
  const eco_node *speed = eco_node_find(motion, "speed");
  eco_error ignored = {0};
  eco_quantity quantity;
  return !speed || !eco_quantity_read(speed->text, &quantity, ECO_NOWHERE, &ignored) ||
         quantity.value < 1e-9;
}

void eco_write_body(const eco_species *species, eco_vector to, eco_vector velocity,
                    eco_vector facing, eco_expr *next) {
  next[ECO_X] = to.x, next[ECO_Y] = to.y;
  next[ECO_VX] = velocity.x, next[ECO_VY] = velocity.y;
  if (species->facing_column)
    next[species->facing_column] = facing.x, next[species->facing_column + 1] = facing.y;
}

bool eco_motion_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_reader motion;
  if (!eco_given(reader, "motion")) return true;
  if (!eco_reader_enter(&motion, reader, "motion")) return false;
  species->motion = &eco_free_motion;
  ECO_EACH_KEY(key, &eco_motion_table)
  if (key->part && eco_given(&motion, key->name)) species->motion = key->part;
  return !species->motion->declare || species->motion->declare(plan, species, &motion);
}

eco_intent eco_motion_intend(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_decision *decision, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (!eco_given(reader, "motion")) {
    bool steers = eco_node_item_count(eco_given(reader, "steer"));
    if (steers || decision->courses.count)
      eco_reject(g->error, eco_site_of(reader, steers ? "steer" : "brain"),
                 "a species that steers needs a `motion`, such as {speed: 1 m/s}");
    return (eco_intent){0};
  }
  eco_shares shares = {0};
  eco_desires desires = {0};
  eco_reader motion;
  if (!eco_reader_enter(&motion, reader, "motion")) return (eco_intent){0};
  eco_expr limit = species->motion->top_speed(plan, species, &motion);
  eco_steering steering = {plan,
                           g,
                           species,
                           senses,
                           limit,
                           &shares,
                           species->motion->steady && !eco_given(&motion, "response"),
                           species->motion->draws_desires ? &desires : NULL};
  if (decision->speed != ECO_ABSENT) steering.top_speed = ex_min(g, decision->speed, limit);
  eco_urge urge = eco_steer(&steering, reader, "steer");
  for (int i = 0; i < decision->courses.count; i++) {
    const eco_course_of_action *own = &decision->courses.items[i];
    int first_share = shares.count;
    urge = eco_urge_sum(
        g, urge,
        eco_urge_if(g, own->active, eco_steer(&steering, &own->reader, "steer"), (eco_urge){0}));
    eco_scale_shares(&steering, first_share, own->active, ECO_TRUE);
  }
  return (eco_intent){
      species->motion->steady ? species->motion->steady(plan, species, urge, &motion) : urge.vector,
      steering.top_speed,
      limit,
      shares,
      eco_site_of(reader, "steer"),
      decision->faces,
      vec_at_angle(g, decision->heading),
      desires,
      decision->renewed,
      senses};
}

void eco_motion_move(eco_plan *plan, eco_species *species, eco_intent intent,
                     const eco_reader *reader, eco_expr *next) {
  eco_reader motion;
  if (species->motion && eco_reader_enter(&motion, reader, "motion"))
    species->motion->move(plan, species, intent, &motion, next);
}

void eco_motion_lead(eco_plan *plan, eco_species *species, eco_vector velocity, eco_expr limit,
                     const eco_reader *reader, eco_expr *next) {
  eco_intent intent = {velocity, vec_points(&plan->graph, velocity), .limit = limit};
  eco_reader motion;
  if (species->motion->lead && eco_reader_enter(&motion, reader, "motion"))
    species->motion->lead(plan, species, intent, &motion, next);
}

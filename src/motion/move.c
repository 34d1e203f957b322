/* Free motion. In order: steering, drag, noise, the limits on turning and speed, and the edges. */
#include "motion/move.h"

#include "base/maths.h"
#include "motion/indoors.h"
#include "motion/run.h"
#include "motion/tiles.h"
#include "world/clearance.h"
#include "world/terrain.h"

static const char *const noise_shapes[] = {"normal", "uniform", NULL};

static const eco_table noise_table = {
    .name = "heading noise",
    .concepts = ECO_STOCHASTICITY,
    .doc = "A random turn at each step. A bare angle stands for `size`.",
    .shorthand = "size",
    .keys =
        (const eco_key[]){
            {"size", ECO_EXPRESSION,
             "The turn over one second: its standard deviation when normal, and its furthest to "
             "either side when uniform. It scales with the root of the step, so the spread over "
             "time does not depend on the step.",
             .required = true, .dimension = ECO_ANGLE, .range = ECO_AT_LEAST(0)},
            {"shape", ECO_TEXT, "The distribution.", "normal", .choices = noise_shapes},
            {"per_step", ECO_FLAG, "The size is that of each step's turn, however long the step.",
             .fallback = "false"},
            {0}},
};

const eco_table eco_motion_table = {
    .name = "motion",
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
             .alone = true, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH,
             .range = ECO_ABOVE(0)},
            {"run", ECO_RECORD, "Instead of all the other keys: it runs over an arena's tiles.",
             .alone = true, .table = &eco_run_table},
            {"indoors", ECO_RECORD, "Instead of all the other keys: it goes about a building.",
             .alone = true, .table = &eco_indoors_table},
            {"noise", ECO_RECORD, "Random turning.", .table = &noise_table},
            {0}},
};

typedef struct {
  eco_vector way; /* a unit vector */
  eco_expr speed;
} course;

bool eco_motion_can_stop(const eco_node *motion, bool steers) {
  if (eco_node_find(motion, "tile")) return steers; /* into a wall */
  const eco_node *speed = eco_node_find(motion, "speed");
  eco_error ignored = {0};
  eco_quantity quantity;
  return !speed || !eco_quantity_read(speed->text, &quantity, ECO_NOWHERE, &ignored) ||
         quantity.value < 1e-9;
}

static course accelerate(const eco_steering *s, const eco_reader *motion, eco_vector push,
                         eco_site blame) {
  eco_graph *g = s->graph;
  eco_expr dt = s->species->dt, most = eco_read(motion, "max_acceleration"),
           drag = eco_read(motion, "drag");
  eco_vector velocity = s->species->velocity;
  if (drag != ECO_ABSENT) velocity = vec_scale(g, velocity, ex_decay(g, drag, dt));
  eco_expr response = eco_read(motion, "response");
  if (response != ECO_ABSENT) {
    eco_expr closed =
        ex_sub(g, ECO_TRUE, ex_decay(g, ex_max(g, response, eco_number(g, 1e-12)), dt));
    push =
        vec_scale(g, vec_sub(g, vec_limit(g, push, s->top_speed), velocity), ex_div(g, closed, dt));
  }
  if (most != ECO_ABSENT) push = vec_limit(g, push, most);
  velocity = vec_add(g, velocity, vec_scale(g, push, dt));

  eco_expr speed =
      eco_guarded(g, (eco_guard){.value = vec_length(g, velocity), .name = "steer", .site = blame});
  eco_expr moving = ex_less(g, eco_number(g, 1e-15), speed);
  eco_vector way = {ex_div(g, velocity.x, speed), ex_div(g, velocity.y, speed)};
  return (course){vec_if(g, moving, way, s->species->facing), ex_if(g, moving, speed, ECO_ZERO)};
}

static eco_vector add_noise(const eco_steering *s, const eco_reader *motion, eco_vector way) {
  eco_graph *g = s->graph;
  eco_reader noise;
  if (!eco_given(motion, "noise") || !eco_reader_enter(&noise, motion, "noise")) return way;
  eco_expr size = eco_read(&noise, "size");
  if (!eco_record_flag(&noise.record, "per_step"))
    size = ex_mul(g, size, ex_sqrt(g, s->species->dt));
  if (eco_level_of(g, size) == ECO_CONSTANT && eco_constant_of(g, size) > 2 * ECO_PI)
    eco_plan_warn(s->plan, noise.record.site,
                  "this noise turns it more than a full circle in a step, since it is for one "
                  "second; add `per_step: true` to have it for one step");
  eco_expr draw = eco_same(eco_record_text(&noise.record, "shape"), "normal")
                      ? ex_normal(g, noise.stream)
                      : ex_sub(g, ex_times(g, ex_uniform(g, noise.stream), 2), ECO_TRUE);
  return vec_rotate(g, way, vec_at_angle(g, ex_mul(g, size, draw)));
}

/* Compares chords, because the cosine of a small turn is too near 1 for a float to tell apart. */
static eco_vector limit_turn(const eco_steering *s, const eco_reader *motion, eco_vector way) {
  eco_graph *g = s->graph;
  eco_expr rate = eco_read(motion, "max_turn");
  if (rate == ECO_ABSENT) return way;
  eco_vector facing = s->species->facing;
  eco_expr most = ex_min(g, ex_mul(g, rate, s->species->dt), eco_number(g, ECO_PI));
  eco_expr chord = ex_times(g, ex_sin(g, ex_times(g, most, 0.5)), 2);
  eco_vector turn = vec_at_angle(g, most);
  turn.y = ex_if(g, ex_less(g, vec_cross(g, facing, way), ECO_ZERO), ex_negate(g, turn.y), turn.y);
  eco_expr too_sharp = ex_less(g, chord, vec_length(g, vec_sub(g, way, facing)));
  return vec_if(g, too_sharp, vec_unit(g, vec_rotate(g, facing, turn)), way);
}

static eco_expr bounce(eco_graph *g, eco_expr way, eco_expr from, eco_expr stride, eco_expr size) {
  eco_expr to = ex_add(g, from, ex_mul(g, way, stride));
  return ex_if(g, ex_or(g, ex_less(g, to, ECO_ZERO), ex_less(g, size, to)), ex_negate(g, way), way);
}

static void write_body(const eco_species *species, eco_vector to, eco_vector velocity,
                       eco_vector facing, eco_expr *columns) {
  columns[ECO_X] = to.x, columns[ECO_Y] = to.y;
  columns[ECO_VX] = velocity.x, columns[ECO_VY] = velocity.y;
  if (species->facing_column)
    columns[species->facing_column] = facing.x, columns[species->facing_column + 1] = facing.y;
}

/* An agent turns before it would hit a wall, so it still covers its speed times the step. Only in a
 * world narrower than two strides is it stopped short, and then its velocity says so. */
static void travel(const eco_steering *s, course next, eco_site blame, eco_expr *columns) {
  eco_graph *g = s->graph;
  eco_species *species = s->species;
  eco_vector from = species->position, size = s->plan->size, way = next.way;
  bool walled = s->plan->edges == ECO_WALL;
  eco_expr stride = ex_mul(g, next.speed, species->dt);
  if (walled)
    way = (eco_vector){bounce(g, way.x, from.x, stride, size.x),
                       bounce(g, way.y, from.y, stride, size.y)};

  if (species->shuns_water) {
    eco_vector signs = eco_terrain_deflect(s->plan, from, vec_scale(g, way, stride));
    way =
        vec_if(g, signs.x, (eco_vector){ex_mul(g, way.x, signs.x), ex_mul(g, way.y, signs.y)}, way);
    stride = ex_if(g, signs.x, stride, ECO_ZERO);
    next.speed = ex_if(g, signs.x, next.speed, ECO_ZERO);
  }
  eco_vector velocity = vec_scale(g, way, next.speed), step = vec_scale(g, way, stride);
  if (eco_meets_obstacles(s->plan, species)) {
    eco_vector clear = eco_clear_stride(s->plan, species, step);
    eco_expr unturned = ex_and(g, ex_equal(g, clear.x, step.x), ex_equal(g, clear.y, step.y));
    velocity = vec_if(g, unturned, velocity, vec_scale(g, clear, ex_div(g, ECO_TRUE, species->dt)));
    way = vec_if(g, unturned, way, vec_unit_or(g, clear, way));
    step = clear;
  }
  eco_vector free = vec_add(g, from, step);
  free.x = eco_guarded(g, (eco_guard){.value = free.x, .name = "x", .site = blame});
  free.y = eco_guarded(g, (eco_guard){.value = free.y, .name = "y", .site = blame});
  eco_vector to = eco_plan_confine(s->plan, free);
  if (walled) {
    eco_vector covered = vec_scale(g, vec_sub(g, to, from), ex_div(g, ECO_TRUE, species->dt));
    velocity = vec_if(g, ex_and(g, ex_equal(g, to.x, free.x), ex_equal(g, to.y, free.y)), velocity,
                      covered);
  }
  write_body(species, to, velocity, way, columns);
}

static void hop(const eco_steering *s, eco_intent intent, uint64_t stream, eco_expr *columns) {
  eco_graph *g = s->graph;
  const eco_species *species = s->species;
  eco_vector way = eco_tile_step(s->plan, species->position, species->tile, intent.push, stream);
  eco_vector stride = vec_scale(g, way, ex_if(g, intent.top_speed, species->tile, ECO_ZERO));
  if (species->shuns_water) { /* it waits for a step that is dry */
    eco_vector signs = eco_terrain_deflect(s->plan, species->position, stride);
    stride = vec_if(g, ex_positive(g, ex_min(g, signs.x, signs.y)), stride, (eco_vector){0});
  }
  if (eco_meets_obstacles(s->plan, species))
    stride = vec_if(g, eco_is_barred(s->plan, species->position, stride, species->radius),
                    (eco_vector){0}, stride);
  eco_vector to = eco_tile_centre(
      s->plan, eco_plan_confine(s->plan, vec_add(g, species->position, stride)), species->tile);
  write_body(species, to, vec_scale(g, stride, ex_div(g, ECO_TRUE, species->dt)),
             vec_unit_or(g, stride, species->facing), columns);
}

static eco_expr read_tile(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  eco_graph *g = &plan->graph;
  species->tile = eco_read(motion, "tile");
  if (plan->edges != ECO_OPEN)
    eco_require(g,
                ex_and(g, ex_divides(g, species->tile, plan->size.x),
                       ex_divides(g, species->tile, plan->size.y)),
                eco_site_of(motion, "tile"),
                "the world's width and height must be whole numbers of tiles");
  return ex_div(g, species->tile, species->dt);
}

static eco_expr read_top_speed(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader motion;
  if (!eco_reader_enter(&motion, reader, "motion") ||
      !eco_record_either(&motion.record, "speed", "max_speed", g->error) ||
      !eco_record_either(&motion.record, "speed", "min_speed", g->error))
    return ECO_ZERO;
  if (species->run_column) return ex_div(g, species->tile, species->dt);
  if (species->indoor_column) return eco_indoors_speed(&motion);
  if (eco_given(&motion, "tile")) return read_tile(plan, species, &motion);
  eco_expr top = eco_read(&motion, eco_given(&motion, "speed") ? "speed" : "max_speed");
  if (top == ECO_ABSENT)
    return eco_reject(g->error, motion.record.site,
                      "a motion needs `speed`, `max_speed`, `tile`, `run` or `indoors`");
  eco_require_order(g, eco_read(&motion, "min_speed"), top, eco_site_of(&motion, "min_speed"),
                    "`min_speed` is more than `max_speed`");
  return top;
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
  eco_expr limit = read_top_speed(plan, species, reader);
  eco_desires desires = {0};
  eco_steering steering = {plan,
                           g,
                           species,
                           senses,
                           limit,
                           &shares,
                           !species->tile && !species->indoor_column &&
                               !eco_node_find(eco_given(reader, "motion"), "response"),
                           species->run_column ? &desires : NULL};
  if (decision->speed != ECO_ABSENT) steering.top_speed = ex_min(g, decision->speed, limit);
  eco_vector push = eco_steer(&steering, reader, "steer").vector;
  for (int i = 0; i < decision->courses.count; i++) {
    const eco_course_of_action *own = &decision->courses.items[i];
    int first_share = shares.count;
    push = vec_add(g, push,
                   vec_if(g, own->active, eco_steer(&steering, &own->reader, "steer").vector,
                          (eco_vector){0}));
    eco_scale_shares(&steering, first_share, own->active, ECO_TRUE);
  }
  return (eco_intent){push,    steering.top_speed, limit,
                      shares,  decision->faces,    vec_at_angle(g, decision->heading),
                      desires, decision->renewed,  senses};
}

void eco_motion_lead(eco_plan *plan, eco_species *species, eco_vector velocity, eco_expr limit,
                     const eco_reader *reader, eco_expr *next) {
  eco_graph *g = &plan->graph;
  eco_steering steering = {plan, g, species, .top_speed = limit};
  eco_intent intent = {.push = velocity, .top_speed = vec_points(g, velocity)};
  if (species->indoor_column) return; /* its walk follows the order itself */
  if (species->run_column)
    eco_run_move(plan, species, intent, NULL, next);
  else if (species->tile)
    hop(&steering, intent, reader->stream, next);
  else
    travel(&steering,
           (course){vec_unit_or(g, velocity, species->facing),
                    ex_min(g, vec_length(g, velocity), limit)},
           eco_site_of(reader, "motion"), next);
}

void eco_motion_move(eco_plan *plan, eco_species *species, eco_intent intent,
                     const eco_reader *reader, eco_expr *next) {
  eco_graph *g = &plan->graph;
  eco_reader motion;
  if (!eco_given(reader, "motion") || !eco_reader_enter(&motion, reader, "motion")) return;
  if (species->run_column) {
    eco_run_move(plan, species, intent, &motion, next);
    return;
  }
  if (species->indoor_column) {
    eco_indoors_intend(plan, species, intent, &motion, next);
    return;
  }
  eco_expr climb = eco_read(&motion, "climb");
  if (plan->terrain && climb != ECO_ZERO) {
    eco_expr rise = vec_dot(g, eco_terrain_gradient(plan, species->position), species->facing);
    intent.top_speed = ex_mul(g, intent.top_speed,
                              ex_clamp(g, ex_sub(g, ECO_TRUE, ex_mul(g, climb, rise)),
                                       eco_number(g, 0.1), eco_number(g, 2)));
  }
  eco_steering steering = {plan, g, species, .top_speed = intent.top_speed};
  if (species->tile) {
    hop(&steering, intent, motion.stream, next);
    return;
  }
  course onward = accelerate(&steering, &motion, intent.push, eco_site_of(reader, "steer"));
  onward.way = add_noise(&steering, &motion, onward.way);
  onward.way = vec_if(g, intent.faces, onward.way, limit_turn(&steering, &motion, onward.way));
  onward.way = vec_if(g, ex_positive(g, intent.top_speed), onward.way, species->facing);
  onward.speed = eco_given(&motion, "speed")
                     ? intent.top_speed
                     : ex_clamp(g, onward.speed, eco_read(&motion, "min_speed"), intent.top_speed);
  travel(&steering, onward, motion.record.site, next);
  if (intent.faces == ECO_ZERO) return;
  int column = species->facing_column;
  eco_vector facing = vec_if(g, intent.faces, limit_turn(&steering, &motion, intent.facing),
                             (eco_vector){next[column], next[column + 1]});
  next[column] = facing.x, next[column + 1] = facing.y;
}

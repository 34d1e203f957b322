/* Free motion. In order: steering, drag, noise, the limits on turning and speed, and the edges. */
#include "parts/motion/motion.h"

#include "base/maths.h"
#include "expr/extent.h"
#include "space/clearance.h"
#include "space/footholds.h"
#include "state/long_reals.h"

static const char *const noise_shapes[] = {"normal", "uniform", NULL};

static const eco_statement heading_noise_account[] = {
    {ODD_PHRASE,
     "In each step its direction is turned by {shape=normal?a normal draw with mean 0 and "
     "standard deviation|a uniform draw, to either side, of up to} "
     "${size}{per_step?|*sqrt(dt/\"1 s\")}$."},
    {ODD_STOCHASTICITY, "turns at random"},
    {0},
};

const eco_table eco_noise_table = {
    .name = "heading noise",
    .account = heading_noise_account,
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
             .default_text = "false"},
            {0}},
};

typedef struct {
  eco_vector way; /* a unit vector */
  eco_expr speed;
} course;

static eco_expr read_drag(const eco_reader *motion) {
  eco_expr half_life = eco_read(motion, "drag");
  return half_life == ECO_ABSENT
             ? ECO_ZERO
             : ex_div(motion->graph, eco_number(motion->graph, ECO_LN2), half_life);
}

/* The velocity that an acceleration of 1 adds in `time`, while velocity fades at the rate `fading`.
 */
static eco_expr impulse(eco_graph *g, eco_expr fading, eco_expr time) {
  return ex_mul(g, time, ex_mean_decay(g, ex_mul(g, fading, time)));
}

/* The even acceleration that leads, in `time`, to the velocity that dv/dt = thrust - (damping +
 * drag) v does. A thrust that would carry the agent past the place where it ceases is cut down. */
static eco_vector even_push(eco_graph *g, const eco_reader *motion, eco_vector velocity,
                            eco_vector thrust, eco_feedback feedback, eco_expr time) {
  eco_expr drag = read_drag(motion), gain = impulse(g, ex_add(g, feedback.damping, drag), time),
           alone = impulse(g, drag, time);
  eco_expr reach = ex_product(g, feedback.stiffness, ex_mul(g, gain, time));
  if (eco_plain_extent(g, ex_product(g, feedback.stiffness, ex_mul(g, time, time))).most <= 1)
    reach = ECO_ZERO;
  thrust = vec_scale(g, thrust, ex_div(g, ex_div(g, gain, alone), ex_max(g, reach, ECO_TRUE)));
  if (feedback.damping == ECO_ZERO) return thrust;
  eco_expr braking = ex_mul(g, ex_exp(g, ex_negate(g, ex_product(g, drag, time))),
                            ex_mul(g, feedback.damping, impulse(g, feedback.damping, time)));
  return vec_sub(g, thrust, vec_scale(g, velocity, ex_div(g, braking, alone)));
}

static eco_vector steady(eco_plan *plan, const eco_species *species, eco_urge urge,
                         const eco_reader *motion) {
  eco_graph *g = &plan->graph;
  eco_feedback feedback = urge.feedback;
  if (eco_given(motion, "response")) return eco_short_of_overshoot(g, urge, species->since);
  if (feedback.damping != ECO_ZERO) {
    feedback.damping = ex_max(g, feedback.damping, ECO_ZERO);
    urge.vector = vec_add(g, urge.vector, vec_scale(g, species->velocity, feedback.damping));
  }
  return even_push(g, motion, species->velocity, urge.vector, feedback, species->since);
}

/* An agent that cannot slow down would never turn from a push that is exactly head-on, so that is
 * moved a little to one side. Only along an axis or a diagonal does rounding not do so already. */
static eco_vector break_symmetry(const eco_steering *s, const eco_reader *motion, eco_vector push) {
  eco_graph *g = s->graph;
  eco_vector way = s->species->velocity;
  if (!eco_given(motion, "speed") && !eco_given(motion, "min_speed")) return push;
  eco_expr oblique =
               ex_mul(g, ex_mul(g, way.x, way.y), ex_sub(g, ex_abs(g, way.x), ex_abs(g, way.y))),
           head_on = ex_and(g, ex_not(g, vec_cross(g, way, push)),
                            ex_less(g, vec_dot(g, way, push), ECO_ZERO)),
           left =
               ex_less(g, ex_uniform(g, eco_substream(motion->stream, "side")), eco_number(g, 0.5));
  eco_vector aside = {ECO_TRUE, ex_if(g, left, eco_number(g, -1e-3), eco_number(g, 1e-3))};
  return vec_if(g, oblique, push, vec_if(g, head_on, vec_rotate(g, push, aside), push));
}

static course accelerate(const eco_steering *s, const eco_reader *motion, eco_vector push,
                         eco_site blame) {
  eco_graph *g = s->graph;
  eco_expr dt = s->species->dt, most = eco_read(motion, "max_acceleration"),
           drag = read_drag(motion), response = eco_read(motion, "response");
  eco_vector velocity = s->species->velocity;
  if (response != ECO_ABSENT) {
    eco_expr closing = ex_div(g, eco_number(g, ECO_LN2), ex_max(g, response, eco_number(g, 1e-12)));
    push = even_push(g, motion, velocity, vec_scale(g, vec_limit(g, push, s->top_speed), closing),
                     (eco_feedback){.damping = closing}, dt);
  }
  if (most != ECO_ABSENT) push = vec_limit(g, push, most);
  velocity = vec_add(g, vec_scale(g, velocity, ex_exp(g, ex_negate(g, ex_product(g, drag, dt)))),
                     vec_scale(g, push, impulse(g, drag, dt)));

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

/* Gives a coordinate that is not yet wrapped or held within the walls, and sets its remainder. That
 * includes what is lost in wrapping to the far side of a torus, where floats are coarser. */
static eco_expr advance(eco_plan *plan, const eco_species *species, int column, eco_expr gain,
                        eco_site blame, eco_expr *next) {
  eco_graph *g = &plan->graph;
  const eco_column *own = &species->columns.items[column];
  eco_expr from = eco_column_value(g, column),
           to = eco_guarded(
               g, (eco_guard){.value = ex_add(g, from, gain), .name = own->name, .site = blame}),
           lost = ex_lost(g, from, gain);
  if (plan->edges == ECO_TORUS)
    lost =
        ex_add(g, lost,
               ex_lost(g, column == ECO_X ? plan->size.x : plan->size.y, ex_min(g, to, ECO_ZERO)));
  next[own->remainder] = lost;
  return to;
}

eco_vector eco_remainder_of(eco_graph *g, const eco_species *species) {
  return (eco_vector){eco_column_value(g, species->columns.items[ECO_X].remainder),
                      eco_column_value(g, species->columns.items[ECO_Y].remainder)};
}

eco_vector eco_advance(eco_plan *plan, const eco_species *species, eco_vector gain, eco_site blame,
                       eco_expr *next) {
  eco_expr x = advance(plan, species, ECO_X, gain.x, blame, next);
  return (eco_vector){x, advance(plan, species, ECO_Y, gain.y, blame, next)};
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

  /* The position moves by the stride and its remainder, so barriers are tested against both. */
  eco_vector gain = vec_add(g, vec_scale(g, way, stride), eco_remainder_of(g, species));
  if (eco_minds_terrain(species)) {
    eco_vector signs = eco_terrain_deflect(s->plan, species, gain);
    way =
        vec_if(g, signs.x, (eco_vector){ex_mul(g, way.x, signs.x), ex_mul(g, way.y, signs.y)}, way);
    gain = vec_if(g, signs.x, (eco_vector){ex_mul(g, gain.x, signs.x), ex_mul(g, gain.y, signs.y)},
                  (eco_vector){0});
    if (species->facing_column) next.speed = ex_if(g, signs.x, next.speed, ECO_ZERO);
  }
  eco_vector velocity = vec_scale(g, way, next.speed);
  if (eco_meets_obstacles(s->plan, species)) {
    eco_vector clear = eco_clear_stride(s->plan, species, gain);
    eco_expr unturned = ex_and(g, ex_equal(g, clear.x, gain.x), ex_equal(g, clear.y, gain.y));
    velocity = vec_if(
        g, unturned, velocity,
        vec_scale(g, clear,
                  ex_div(g, next.speed, ex_max(g, vec_length(g, gain), eco_number(g, 1e-18)))));
    way = vec_if(g, unturned, way, vec_unit_or(g, clear, way));
    gain = clear;
  }
  eco_vector free = eco_advance(s->plan, species, gain, blame, columns);
  eco_vector to = eco_plan_confine(s->plan, free);
  if (walled) {
    eco_vector covered = vec_scale(g, vec_sub(g, to, from), ex_div(g, ECO_TRUE, species->dt));
    velocity = vec_if(g, ex_and(g, ex_equal(g, to.x, free.x), ex_equal(g, to.y, free.y)), velocity,
                      covered);
  }
  eco_write_body(species, to, velocity, way, columns);
}

static eco_expr read_top_speed(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  (void)species;
  eco_graph *g = &plan->graph;
  if (!eco_record_either(&motion->record, "speed", "max_speed", g->error) ||
      !eco_record_either(&motion->record, "speed", "min_speed", g->error))
    return ECO_ZERO;
  eco_expr top = eco_read(motion, eco_given(motion, "speed") ? "speed" : "max_speed");
  if (top == ECO_ABSENT)
    return eco_reject(
        g->error, motion->record.site,
        "a motion needs `speed`, `max_speed`, or a key that stands alone, such as `tile`");
  eco_require_order(g, eco_read(motion, "min_speed"), top, eco_site_of(motion, "min_speed"),
                    "`min_speed` is more than `max_speed`");
  return top;
}

void eco_free_motion_lead(eco_plan *plan, eco_species *species, eco_intent intent,
                          const eco_reader *motion, eco_expr *next) {
  eco_graph *g = &plan->graph;
  course onward = {vec_unit_or(g, intent.push, species->facing),
                   ex_min(g, vec_length(g, intent.push), intent.limit)};
  travel(&(eco_steering){plan, g, species, .top_speed = intent.limit}, onward, motion->record.site,
         next);
}

static void move(eco_plan *plan, eco_species *species, eco_intent intent, const eco_reader *motion,
                 eco_expr *next) {
  eco_graph *g = &plan->graph;
  eco_expr climb = eco_read(motion, "climb");
  if (plan->terrain && climb != ECO_ZERO) {
    eco_expr rise = vec_dot(g, eco_terrain_gradient(plan, species->position), species->facing);
    intent.top_speed = ex_mul(g, intent.top_speed,
                              ex_clamp(g, ex_sub(g, ECO_TRUE, ex_mul(g, climb, rise)),
                                       eco_number(g, 0.1), eco_number(g, 2)));
  }
  eco_steering steering = {plan, g, species, .top_speed = intent.top_speed};

  course onward =
      accelerate(&steering, motion, break_symmetry(&steering, motion, intent.push), intent.blame);
  if (eco_given(motion, "heading")) onward.way = vec_at_angle(g, eco_read(motion, "heading"));
  onward.way = add_noise(&steering, motion, onward.way);
  onward.way = vec_if(g, intent.faces, onward.way, limit_turn(&steering, motion, onward.way));
  onward.way = vec_if(g, ex_positive(g, intent.top_speed), onward.way, species->facing);
  onward.speed = eco_given(motion, "speed")
                     ? intent.top_speed
                     : ex_clamp(g, onward.speed, eco_read(motion, "min_speed"), intent.top_speed);
  travel(&steering, onward, motion->record.site, next);
  if (intent.faces == ECO_ZERO) return;
  int column = species->facing_column;
  eco_vector facing = vec_if(g, intent.faces, limit_turn(&steering, motion, intent.facing),
                             (eco_vector){next[column], next[column + 1]});
  next[column] = facing.x, next[column + 1] = facing.y;
}

bool eco_free_motion_declare(eco_plan *plan, eco_species *species, const eco_reader *motion) {
  (void)motion;
  return eco_species_lengthen(plan, species, ECO_X) && eco_species_lengthen(plan, species, ECO_Y);
}

const eco_motion_part eco_free_motion = {eco_free_motion_declare, read_top_speed, move,
                                         eco_free_motion_lead, .steady = steady};

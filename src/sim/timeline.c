/* Runs the timeline. */
#include "base/number.h"
#include "model/monitors.h"
#include "sim/cycles.h"

static int64_t ticks_of(const eco_state *state, eco_expr time) {
  return eco_clock_tick(&state->clock, eco_shared_value(state, time));
}

/* How many of the cue's times have come by the end of a tick. */
static double times_by(const eco_cue *cue, const eco_state *state, int64_t tick) {
  double first = eco_calendar_after(state, 0, cue->at, 1),
         delay = eco_shared_value(state, cue->delay), step = state->clock.tick_length;
  if (tick < eco_clock_tick(&state->clock, first + delay)) return 0;
  if (cue->every.seconds == ECO_ABSENT) return 1;
  double end = (double)tick * step - delay;
  if (cue->until.seconds != ECO_ABSENT)
    end = fmin(end, eco_calendar_after(state, 0, cue->until, 1));
  end += fmin(step, eco_shared_value(state, cue->every.seconds)) * 1e-6 +
         end * 1e-15; /* for rounding */
  return 1 + fmax(eco_calendar_count(state, first, cue->every, end), 0);
}

/* The first tick after the present one at which the cue is due. */
static int64_t next_due(const eco_cue *cue, const eco_state *state) {
  int64_t now = state->clock.tick;
  double done = times_by(cue, state, now), time = eco_calendar_after(state, 0, cue->at, 1);
  if (done > 0 && cue->every.seconds == ECO_ABSENT) return ECO_NEVER;
  if (done > 0) time = eco_calendar_after(state, time, cue->every, done);
  int64_t tick = eco_clock_tick(&state->clock, time + eco_shared_value(state, cue->delay));
  for (int64_t late = tick + 1, at = tick > now ? tick : now + 1; at <= late && at < ECO_NEVER;
       at++)
    if (times_by(cue, state, at) > done) return at;
  return ECO_NEVER;
}

static bool is_spent(const eco_world *world, int cue) {
  const eco_cue *own = &world->model->timeline.cues.items[cue];
  return world->cues_done[cue] && own->every.seconds == ECO_ABSENT && !own->rearms;
}

static bool knows_next_cue(const eco_world *world) {
  return world->next_cue > world->state.clock.tick &&
         world->next_cue_as_of == world->state.shared.changes;
}

static int64_t next_for(const eco_world *world, int cue) {
  return is_spent(world, cue) ? ECO_NEVER
                              : next_due(&world->model->timeline.cues.items[cue], &world->state);
}

/* The cues from `first` up to `end` are a branch of the agenda, whose halves follow it. */
typedef struct {
  int at, first, end;
} branch;

static branch whole_agenda(const eco_world *world) {
  return (branch){0, 0, world->model->timeline.cues.count};
}
static branch first_half(branch b) { return (branch){b.at + 1, b.first, (b.first + b.end) / 2}; }

static branch second_half(branch b) {
  int middle = (b.first + b.end) / 2;
  return (branch){b.at + 2 * (middle - b.first), middle, b.end};
}

static int64_t earlier(int64_t a, int64_t b) { return a < b ? a : b; }

static int64_t next_in(const eco_world *world, branch b) {
  if (b.first == b.end) return ECO_NEVER;
  if (world->agenda[b.at] > world->state.clock.tick) return world->agenda[b.at];
  if (b.end - b.first == 1) return next_for(world, b.first);
  return earlier(next_in(world, first_half(b)), next_in(world, second_half(b)));
}

int64_t eco_timeline_next(const eco_world *world) {
  return knows_next_cue(world) ? world->next_cue : next_in(world, whole_agenda(world));
}

double eco_world_next_release(const eco_world *world, int species) {
  const eco_timeline *timeline = &world->model->timeline;
  int64_t next = ECO_NEVER;
  for (int i = 0; i < timeline->cues.count; i++) {
    const eco_cue *cue = &timeline->cues.items[i];
    if (cue->release && cue->release->species == species && cue->when == ECO_TRUE &&
        eco_shared_value(&world->state, cue->release->count) > 0)
      next = earlier(next, next_for(world, i));
  }
  return next < ECO_NEVER ? eco_clock_time(&world->state.clock, next) : (double)INFINITY;
}

void eco_timeline_infer_done(eco_world *world) {
  for (int i = 0; i < world->model->timeline.cues.count; i++)
    world->cues_done[i] =
        times_by(&world->model->timeline.cues.items[i], &world->state, world->state.clock.tick) > 0;
}

bool eco_timeline_is_ramping(const eco_world *world) {
  for (int i = 0; i < world->model->parameters.count; i++)
    if (world->ramps[i].end > world->ramps[i].begin) return true;
  return false;
}

static bool move_ramps(eco_world *world) {
  bool moved = false;
  int64_t tick = world->state.clock.tick;
  for (int i = 0; i < world->model->parameters.count; i++) {
    eco_ramp *ramp = &world->ramps[i];
    if (ramp->end <= ramp->begin) continue;
    const eco_parameter *parameter = &world->model->parameters.items[i];
    double share = (double)(tick - ramp->begin) / (double)(ramp->end - ramp->begin);
    double value = share < 1 ? ramp->from + (ramp->to - ramp->from) * share : ramp->to;
    world->state.shared.values[parameter->input] =
        parameter->info.whole ? floor(value + 0.5) : value;
    if (share >= 1) *ramp = (eco_ramp){0};
    moved = true;
  }
  return moved;
}

/* All are read before any is written, so `{a: b, b: a}` swaps. */
static bool change_parameters(eco_world *world, const eco_cue *cue, eco_error *error) {
  eco_state *state = &world->state;
  const eco_parameter *parameters = world->model->parameters.items;
  int64_t now = state->clock.tick, ticks = ticks_of(state, cue->over);
  for (int i = 0; i < cue->changes.count; i++) {
    const eco_change *change = &cue->changes.items[i];
    const eco_parameter *parameter = &parameters[change->parameter];
    eco_ramp ramp = {eco_shared_value(state, parameter->input),
                     eco_shared_value(state, change->value), now, now + ticks};
    if (!eco_parameter_check(parameter, ramp.to, ECO_RUN_FAILED, change->site, error)) return false;
    world->ramps[change->parameter] = ramp;
  }
  for (int i = 0; !ticks && i < cue->changes.count; i++) {
    int changed = cue->changes.items[i].parameter;
    state->shared.values[parameters[changed].input] = world->ramps[changed].to;
  }
  return true;
}

bool eco_timeline_release(eco_world *world, const eco_release *release, eco_error *error) {
  eco_state *state = &world->state;
  eco_population *population = &state->populations[release->species];
  int first = population->count;
  if (!eco_release_agents(release, state, error)) return false;
  if (!state->steps) return true;
  population->births += population->count - first;
  population->released += population->count - first;
  for (int row = first; world->model->timeline.releases && row < population->count; row++) {
    eco_event *event = eco_state_add_event(state, world->model->timeline.release_event,
                                           release->species, row, error);
    if (!event) return false;
    event->detail = eco_sex_of(state, release->species, row);
  }
  return true;
}

static bool send_away(eco_world *world, int species, eco_error *error) {
  eco_population *population = &world->state.populations[species];
  for (int row = 0; row < population->count; row++) {
    if (!eco_state_add_event(&world->state, world->model->timeline.leave_event, species, row,
                             error))
      return false;
    eco_population_doom(population, row, ECO_DOOMED);
  }
  population->departed += population->count;
  eco_population_bury(population, world->state.jobs, world->state.simd);
  return true;
}

static bool manage(eco_world *world, const eco_handling *handling, uint64_t repeat,
                   eco_error *error) {
  world->state.repeat = repeat;
  bool done = eco_world_catch_up(world, handling->species, handling->senses, error) &&
              eco_handle(handling, &world->state, &world->nursery, &world->claims.contest, error);
  world->state.repeat = 0;
  return done;
}

static bool run_cue(eco_world *world, const eco_cue *cue, uint64_t repeat, eco_error *error) {
  bool done = cue->release    ? eco_timeline_release(world, cue->release, error)
              : cue->handling ? manage(world, cue->handling, repeat, error)
              : cue->leaving  ? send_away(world, cue->leaving->index, error)
                              : change_parameters(world, cue, error);
  return done && eco_world_refresh(world, ECO_PARAMETRIC, error);
}

static bool run_if_due(eco_world *world, int number, eco_error *error) {
  const eco_cue *cue = &world->model->timeline.cues.items[number];
  const eco_state *state = &world->state;
  if (is_spent(world, number)) return true;
  double due =
      times_by(cue, state, state->clock.tick) - times_by(cue, state, state->clock.tick - 1);
  if (due > ECO_MAX_EVENTS)
    return eco_fail(
        error, ECO_RUN_FAILED, cue->site,
        "this would happen %s times in a step, and the limit is %d; a step of %s s would do",
        ECO_SHOW(due), ECO_MAX_EVENTS,
        eco_number_text(state->clock.tick_length * ECO_MAX_EVENTS / 2 / due, 1).text);
  for (int left = (int)due; left > 0; left--) {
    if (!eco_monitors_update(world->model, &world->state, error)) return false;
    if (eco_shared_value(state, cue->when) == 0) break;
    world->cues_done[number] = true;
    if (!run_cue(world, cue, (uint64_t)left - 1, error)) return false;
  }
  return true;
}

/* Whether no parameter can move its times. */
static bool is_fixed(const eco_world *world, int number) {
  const eco_cue *cue = &world->model->timeline.cues.items[number];
  const eco_expr times[] = {cue->at.seconds, cue->every.seconds, cue->until.seconds, cue->delay};
  for (int i = 0; !is_spent(world, number) && i < ECO_COUNT_OF(times); i++)
    if (times[i] != ECO_ABSENT && eco_level_of(&world->model->plan.graph, times[i]) != ECO_CONSTANT)
      return false;
  return true;
}

static bool run_branch(eco_world *world, branch b, eco_error *error) {
  int64_t *agenda = world->agenda;
  if (b.first == b.end || agenda[b.at] > world->state.clock.tick) return true;
  if (b.end - b.first == 1) {
    if (!run_if_due(world, b.first, error)) return false;
    agenda[b.at] = is_fixed(world, b.first) ? next_for(world, b.first) : 0;
    return true;
  }
  if (!run_branch(world, first_half(b), error) || !run_branch(world, second_half(b), error))
    return false;
  agenda[b.at] = earlier(agenda[first_half(b).at], agenda[second_half(b).at]);
  return true;
}

bool eco_timeline_run(eco_world *world, eco_error *error) {
  if (!eco_world_refresh(world, move_ramps(world) ? ECO_PARAMETRIC : ECO_SHARED, error))
    return false;
  if (knows_next_cue(world)) return true;
  if (!run_branch(world, whole_agenda(world), error)) return false;
  world->next_cue = eco_timeline_next(world), world->next_cue_as_of = world->state.shared.changes;
  return true;
}

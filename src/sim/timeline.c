/* Runs the timeline. */
#include "sim/world.h"

static int64_t ticks_of(const eco_state *state, eco_expr time) {
  return eco_clock_tick(&state->clock, eco_shared_value(state, time));
}

/* The first tick, from `from` on, at which the cue is due. */
static int64_t due_from(const eco_cue *cue, const eco_state *state, int64_t from) {
  int64_t at = ticks_of(state, cue->at);
  if (at >= from) return at;
  if (cue->every == ECO_ABSENT) return ECO_NEVER;
  int64_t every = ticks_of(state, cue->every);
  every += !every;
  at += (from - at + every - 1) / every * every;
  if (at >= ECO_NEVER) return ECO_NEVER;
  bool ended = cue->until != ECO_ABSENT &&
               eco_clock_after(&state->clock, at, eco_shared_value(state, cue->until));
  return ended ? ECO_NEVER : at;
}

int64_t eco_timeline_next(const eco_world *world) {
  const eco_timeline *timeline = &world->model->timeline;
  int64_t next = ECO_NEVER;
  for (int i = 0; i < timeline->cues.count; i++) {
    int64_t due = due_from(&timeline->cues.items[i], &world->state, world->state.clock.tick + 1);
    next = due < next ? due : next;
  }
  return next;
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
  for (int row = first; world->model->timeline.releases && row < population->count; row++)
    if (!eco_state_add_event(state, world->model->timeline.release_event, release->species, row,
                             error))
      return false;
  return true;
}

static bool send_away(eco_world *world, int species, eco_error *error) {
  eco_population *population = &world->state.populations[species];
  for (int row = 0; row < population->count; row++) {
    if (!eco_state_add_event(&world->state, world->model->timeline.leave_event, species, row,
                             error))
      return false;
    eco_population_doom(population, row);
  }
  eco_population_bury(population, world->state.simd);
  return true;
}

bool eco_timeline_run(eco_world *world, eco_error *error) {
  const eco_timeline *timeline = &world->model->timeline;
  const eco_state *state = &world->state;
  if (!eco_world_refresh(world, move_ramps(world) ? ECO_PARAMETRIC : ECO_SHARED, error))
    return false;
  for (int i = 0; i < timeline->cues.count; i++) {
    const eco_cue *cue = &timeline->cues.items[i];
    if (due_from(cue, state, state->clock.tick) != state->clock.tick ||
        eco_shared_value(state, cue->when) == 0)
      continue;
    bool done = cue->release   ? eco_timeline_release(world, cue->release, error)
                : cue->leaving ? send_away(world, cue->leaving->index, error)
                               : change_parameters(world, cue, error);
    if (!done || !eco_world_refresh(world, ECO_PARAMETRIC, error)) return false;
  }
  return true;
}

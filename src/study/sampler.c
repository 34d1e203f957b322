/* Follows simulated animals. */
#include "study/sampler.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/sort.h"
#include "sim/world.h"
#include "study/fix_times.h"

typedef struct {
  const eco_followed *plan;
  int track, stretch;
  int64_t sample;
  uint32_t tag;
  int row;
  eco_fix now; /* on a torus this is unwrapped, as a real track would be */
  double x, y;
  eco_fix_clock clock;
  uint64_t draws; /* of the tracker's errors */
} follower;

typedef struct {
  const eco_study *study;
  eco_sampling *sampling;
  eco_tracks set;
  eco_track_method method;
  eco_error *error;
  eco_world *world;
  double jitter;
  ECO_LIST(follower) followers;
} session;

static const eco_population *population_of(const session *s) {
  return &s->world->state.populations[s->study->sampler->species];
}

static bool step(session *s) {
  return !*s->sampling->abandon && eco_world_step(s->world, s->error);
}

/* Rows change little from step to step, so the search goes outwards from the last. */
static int find_row(const eco_population *population, uint32_t tag, int near) {
  for (int away = 0; near - away >= 0 || near + away < population->count; away++) {
    if (near + away < population->count && eco_tags(population)[near + away] == tag)
      return near + away;
    if (near - away >= 0 && near - away < population->count &&
        eco_tags(population)[near - away] == tag)
      return near - away;
  }
  return -1;
}

static void look(const session *s, follower *f, bool first) {
  const eco_population *population = population_of(s);
  eco_space space = s->world->state.space;
  f->row = f->row < 0 ? -1 : find_row(population, f->tag, f->row);
  eco_position at = f->row < 0
                        ? (eco_position){(double)NAN, (double)NAN}
                        : eco_position_of(&s->world->state,
                                          (int)(population - s->world->state.populations), f->row);
  double x = at.x, y = at.y;
  f->now = first ? (eco_fix){0, x, y}
                 : (eco_fix){0, f->now.x + eco_shorter_way(x - f->x, (double)eco_wrap_x(space)),
                             f->now.y + eco_shorter_way(y - f->y, (double)eco_wrap_y(space))};
  f->x = x, f->y = y;
}

static eco_fix as_tracked(const session *s, follower *f, eco_fix fix) {
  if (s->jitter == 0) return fix;
  double size = s->jitter * sqrt(-2 * eco_log(1 - eco_random_share(eco_combine(f->draws, 0)))),
         way = 2 * ECO_PI * eco_random_share(eco_combine(f->draws, 1));
  f->draws = eco_combine(f->draws, 2);
  return (eco_fix){fix.time, fix.x + size * eco_cos(way), fix.y + size * eco_sin(way)};
}

/* Takes the samples that are due, and returns whether it has more to come. A position is never
 * interpolated: that would cut the corner at each turn, and so shorten steps and smooth the path.
 */
static bool take_samples(session *s, follower *f, int64_t steps) {
  for (; f->stretch < f->plan->stretches.count; f->stretch++, f->sample = 0) {
    const eco_even_samples *own = &f->plan->stretches.items[f->stretch];
    for (; f->sample < own->count; f->sample++) {
      double time =
          own->from + (own->to - own->from) * (double)f->sample / fmax((double)own->count - 1, 1);
      eco_fix_clock due = eco_fix_clock_at(f->clock, time);
      if (due.steps > (double)steps) return true;
      f->clock = due;
      eco_fix fix =
          as_tracked(s, f, (eco_fix){time, own->missing ? (double)NAN : f->now.x, f->now.y});
      if (!eco_track_extend(&s->set.tracks.items[f->track], fix, s->set.region, s->error))
        return false;
    }
  }
  return false;
}

static bool choose_agents(session *s) {
  const eco_population *population = population_of(s);
  eco_keyed_row *order = ECO_NEW(s->set.region, eco_keyed_row, 2 * population->count + 1, s->error);
  for (int row = 0; order && row < population->count; row++)
    order[row] = (eco_keyed_row){eco_tags(population)[row], (uint32_t)row};
  if (order) eco_sort_rows(order, order + population->count, population->count);
  for (int i = s->followers.count - 1; order && i >= 0; i--) {
    follower *f = &s->followers.items[i];
    if (f->plan->slot >= population->count)
      return eco_reject(s->error, ECO_NOWHERE,
                        "the data have %d animals together, and the scenario has %d `%s` at the "
                        "start; raise its count with --set, or give --burn-in if they come later",
                        f->plan->slot + 1, population->count,
                        s->study->model->plan.species[s->study->sampler->species].name);
    f->tag = order[f->plan->slot].key, f->row = (int)order[f->plan->slot].row;
    f->draws = eco_combine(eco_substream(s->world->state.seed, "tracker"), f->tag);
  }
  return order;
}

static bool follow(session *s) {
  const eco_state *state = &s->world->state;
  int64_t period = population_of(s)->period;
  while (!eco_world_reached(s->world, s->study->burn_in))
    if (!step(s)) return false;
  if (!choose_agents(s)) return false;
  s->set.torus[0] = (double)eco_wrap_x(state->space),
  s->set.torus[1] = (double)eco_wrap_y(state->space);
  int jitter = eco_parameter_standing_for(s->study->model, ECO_FOR_TRACKER_JITTER);
  s->jitter = jitter < 0 ? 0 : eco_world_parameter(s->world, jitter);
  if (s->study->sampler->whole_world)
    s->method.width = (double)state->space.width, s->method.height = (double)state->space.height;
  for (int i = 0; i < s->followers.count; i++)
    s->followers.items[i].clock = (eco_fix_clock){.step = eco_clock_time(&state->clock, period)};
  for (int64_t began = state->clock.tick;;) {
    bool more = false;
    for (int i = 0; i < s->followers.count; i++) {
      look(s, &s->followers.items[i], state->clock.tick == began);
      more |= take_samples(s, &s->followers.items[i], state->clock.tick / period - began / period);
    }
    if (eco_failed(s->error) || !more) return !eco_failed(s->error);
    if (!step(s)) return false;
  }
}

static bool run_session(session *s, int number) {
  const eco_sampler *sampler = s->study->sampler;
  s->followers.count = 0;
  for (int i = 0; i < sampler->animals.count; i++) {
    const eco_followed *own = &sampler->animals.items[i];
    if (own->session == number && own->held_out == s->sampling->held_out &&
        ECO_APPEND(s->set.region, s->set.tracks, s->error,
                   (eco_track){"", s->set.groups.count,
                               ECO_NEW(s->set.region, eco_chain, 1, s->error),
                               .origin = {0, 0, 1, 1}}))
      (void)ECO_APPEND(s->set.region, s->followers, s->error,
                       (follower){own, .track = s->set.tracks.count - 1});
  }
  if (!s->followers.count || !ECO_APPEND(s->set.region, s->set.groups, s->error, "") ||
      eco_failed(s->error))
    return !eco_failed(s->error);
  eco_world_options options = s->sampling->options;
  if (number) options.seed = eco_combine(options.seed, (uint64_t)number);
  s->world = eco_world_create(s->study->model, &options, s->error);
  bool followed = s->world && follow(s);
  if (followed)
    s->sampling->steps += s->world->state.steps, s->sampling->hash += eco_world_hash(s->world);
  eco_world_destroy(s->world);
  return followed;
}

bool eco_sampler_run(const eco_study *study, eco_sampling *sampling, double *outcomes,
                     eco_error *error) {
  eco_region region = eco_region_make(NULL);
  session s = {study, sampling, eco_tracks_make(&region), study->sampler->method, .error = error};
  eco_track_findings findings;
  s.set.in_seconds = true;
  bool ran = true;
  for (int i = 0; ran && i < study->sampler->sessions; i++) ran = run_session(&s, i);
  ran = ran && eco_tracks_tidy(&s.set, &s.method, error) &&
        eco_tracks_measure(&findings, &s.set, &s.method, &region, error);
  for (int i = 0; ran && i < study->outcomes.count; i++)
    eco_findings_value(&findings, study->outcomes.items[i].name, &outcomes[i]);
  eco_region_free(&region);
  return ran;
}

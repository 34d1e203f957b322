/* Watches one run's species: when it dies out, how many there are, and where they end up. */
#include "study/viability_watch.h"

#include "report/chart.h"
#include "sim/world.h"
#include "space/layers.h"

/* The time between the round times of a span: 10 years, for 50. */
static double round_interval(double span) {
  double unit = eco_time_unit_for(span).seconds;
  return eco_scale_over(0, span / unit, false, 0, 1).tick * unit;
}

eco_viability_watch eco_viability_begin(const eco_study *study, eco_world *world, double horizon,
                                        eco_result *result) {
  eco_viability_record *record = &result->viability;
  memset(record, 0, eco_viability_record_size(study));
  record->span = fmax(horizon - study->burn_in, 0);
  record->interval = round_interval(record->span) / ECO_COUNTS_PER_ROUND_TIME;
  for (int i = 0; i < study->outcomes.count && study->outcomes.items[i].of_viability; i++)
    result->outcomes[i] = (double)NAN;
  return (eco_viability_watch){study, world, result, .starting_diversity = (double)NAN};
}

/* The census goes back to step 0, so this holds in a branch for what lived only in the burn-in. */
static bool has_lived(eco_census census) { return census.count || census.births || census.deaths; }

/* The timeline comes last in a step, so a release could hide that the step had left too few. */
static int64_t fewest_in_step(const eco_viability_watch *w, eco_census now) {
  return has_lived(w->before) ? now.count - (now.released - w->before.released) : now.count;
}

static bool is_quasi_extinct(const eco_viability_watch *w, int64_t count, eco_error *error) {
  const eco_viability *own = w->study->viability;
  if (own->below_formula && (double)count < eco_world_ask(w->world, &own->below, error))
    return true;
  return own->extinct_formula &&
         eco_trial_holds(w->world, &own->extinct, "extinct", own->extinct_formula->site, error);
}

/* The time at which it died out, if this look shows that it has; or NaN. At the first look from
 * `from` on, a release that has just been made is part of the starting stock. */
static double judge(eco_viability_watch *w, eco_census now, eco_error *error) {
  const eco_viability *own = w->study->viability;
  double time = eco_world_about(w->world).time;
  int64_t fewest = fewest_in_step(w, now);
  if (fewest <= 0) return fmax(time, w->study->burn_in);
  if (!eco_world_reached(w->world, own->from)) return (double)NAN;
  if (!w->started) {
    w->started = true, fewest = now.count;
    w->building_up = !own->from_given && !now.deaths;
    if (own->diversity_formula)
      w->starting_diversity = eco_world_ask(w->world, &own->diversity, error);
  }
  if (w->building_up) {
    w->building_up = is_quasi_extinct(w, now.count, error);
    return (double)NAN;
  }
  return is_quasi_extinct(w, fewest, error) ? fmax(time, own->from) : (double)NAN;
}

static void record_counts(eco_viability_watch *w, int64_t count) {
  eco_viability_record *record = &w->result->viability;
  while (w->counts < ECO_MAX_COUNTS &&
         eco_world_reached(w->world, w->study->burn_in + w->counts * record->interval))
    record->counts[w->counts++] = (int32_t)count;
}

/* A world with nobody in it skips steps, so a look stands for all the time until the next. */
void eco_viability_look(eco_viability_watch *w, eco_error *error) {
  double *outcomes = w->result->outcomes;
  eco_census now = eco_world_census(w->world, w->study->viability->species);
  if (!eco_world_reached(w->world, w->study->burn_in)) return;
  record_counts(w, now.count);
  if (has_lived(now) && outcomes[ECO_EXTINCT] != 1) {
    outcomes[ECO_TIME_TO_EXTINCTION] = judge(w, now, error) - w->study->burn_in;
    outcomes[ECO_EXTINCT] = !isnan(outcomes[ECO_TIME_TO_EXTINCTION]);
  }
  w->before = now;
}

/* In an open world, those that have left its frame are in no cell. */
static void record_map(const eco_viability_watch *w) {
  const eco_viability *own = w->study->viability;
  const eco_state *state = &w->world->state;
  const eco_layout *layout = w->study->model->plan.layout;
  eco_viability_record *record = &w->result->viability;
  eco_world_info about = eco_world_about(w->world);
  eco_map_shape shape = eco_viability_map_shape(own, about.width, about.height);
  bool open = eco_same(about.edges, "open");
  record->width = about.width, record->height = about.height;
  if (layout->layers.count) record->band = eco_layer_band(layout->layers.items[0], state);
  for (int row = 0; row < state->populations[own->species].count; row++) {
    eco_position at = eco_position_of(state, own->species, row);
    if (open && (at.x < 0 || at.x > about.width || at.y < 0 || at.y > about.height)) continue;
    int from_south = eco_cell_along(at.y * shape.rows / about.height, shape.rows),
        cell = (shape.rows - 1 - from_south) * shape.columns +
               eco_cell_along(at.x * shape.columns / about.width, shape.columns);
    record->occupied[cell / 8] |= (uint8_t)(1 << cell % 8);
  }
}

bool eco_viability_is_open(const eco_viability_watch *w) {
  return w->before.count || !has_lived(w->before);
}

void eco_viability_end(eco_viability_watch *w, eco_error *error) {
  const eco_viability *own = w->study->viability;
  eco_viability_record *record = &w->result->viability;
  double *outcomes = w->result->outcomes;
  record->last_count = (int32_t)eco_world_census(w->world, own->species).count;
  if (w->study->steps >= 0 && record->last_count)
    record->span = fmax(eco_world_about(w->world).time - w->study->burn_in, 0);
  record_map(w);
  if (w->building_up && outcomes[ECO_EXTINCT] == 0)
    outcomes[ECO_EXTINCT] = 1, outcomes[ECO_TIME_TO_EXTINCTION] = record->span;
  if (outcomes[ECO_EXTINCT] != 0 || !(w->starting_diversity > 0)) return;
  double kept = eco_world_ask(w->world, &own->diversity, error) / w->starting_diversity;
  if (isfinite(kept)) outcomes[ECO_DIVERSITY_KEPT] = kept;
}

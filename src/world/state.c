/* Everything that changes in a world, and the running of programs over it. */
#include "world/state.h"

#include "base/jobs.h"
#include "base/number.h"
#include "base/random.h"
#include "world/floor.h"
#include "world/obstacles.h"
#include "world/pool.h"

bool eco_state_create(eco_state *state, eco_error *error) {
  const eco_plan *plan = state->plan;
  const eco_allocator *allocator = &state->allocator;
  int workers = state->jobs ? state->jobs->workers : 1;
  state->populations =
      eco_allocate_zeroed(allocator, (size_t)plan->population_count, sizeof(eco_population), error);
  state->event_totals =
      eco_allocate_zeroed(allocator, (size_t)plan->event_kinds.count, sizeof(int64_t), error);
  state->workers = eco_allocate_zeroed(allocator, (size_t)workers, sizeof(eco_worker), error);
  if (eco_failed(error) || !eco_shared_create(&state->shared, &plan->graph, allocator, error))
    return false;
  state->worker_count = workers;
  for (eco_worker *worker = state->workers; worker < state->workers + workers; worker++) {
    worker->registers = eco_allocate_zeroed(allocator, (size_t)plan->graph.registers + 1,
                                            ECO_REGISTER_SIZE * sizeof(float), error);
    worker->usage =
        eco_allocate_zeroed(allocator, 2 * (size_t)plan->usages.count, sizeof(eco_use), error);
  }
  for (int i = 0; i < plan->population_count; i++) {
    state->populations[i].column_count = plan->species[i].columns.count;
    eco_population_reserve(&state->populations[i], 0, allocator, error);
  }
  return !eco_failed(error) && eco_pools_create(state, error);
}

void eco_state_destroy(eco_state *state) {
  const eco_allocator *allocator = &state->allocator;
  for (int i = 0; state->populations && i < state->plan->population_count; i++)
    eco_population_free(&state->populations[i], allocator);
  for (int i = 0; i < state->worker_count; i++)
    eco_free(allocator, state->workers[i].registers), eco_free(allocator, state->workers[i].usage);
  eco_obstacles_free(state);
  eco_floor_free(state);
  eco_orders_free(&state->orders, allocator);
  eco_pools_destroy(state);
  eco_free(allocator, state->stopwatch.seconds);
  eco_free(allocator, state->workers);
  eco_free(allocator, state->populations);
  eco_free(allocator, state->event_totals);
  eco_buffer_free(&state->events, allocator);
  eco_shared_destroy(&state->shared, allocator);
}

eco_frame eco_state_frame(const eco_state *state, int species, int first, int count, int worker) {
  const eco_population *population = &state->populations[species];
  return (eco_frame){.first = first,
                     .count = count,
                     .columns = population->columns,
                     .keys = eco_ids(population) + first,
                     .moment = eco_random_moment(state->seed, state->clock.tick),
                     .splats = state->shared.splats,
                     .registers = state->workers[worker].registers,
                     .world = state,
                     .usage = state->workers[worker].usage +
                              (state->behaving ? 0 : state->plan->usages.count),
                     .simd = state->simd};
}

bool eco_state_blame(const eco_state *state, int species, const eco_frame *frame,
                     eco_error *error) {
  const eco_guard *guard = &state->plan->graph.guards.items[frame->fault_guard];
  return eco_fail(error, ECO_RUN_FAILED, guard->site,
                  "`%s` stopped being finite for %s %s at step %s; look for a division by zero, "
                  "the root or logarithm of a negative number, or a value that grows without limit",
                  guard->name, state->plan->species[species].name,
                  eco_integer_text(eco_ids(&state->populations[species])[frame->fault_row]).text,
                  eco_integer_text(state->steps).text);
}

typedef struct {
  eco_state *state;
  int species, first, end;
  eco_tile_task *task;
  const void *data;
} tiling;

static void run_tile(void *data, int tile, int worker_number) {
  const tiling *t = data;
  int first = t->first + tile * ECO_TILE, left = t->end - first;
  eco_frame frame = eco_state_frame(t->state, t->species, first, left < ECO_TILE ? left : ECO_TILE,
                                    worker_number);
  if (t->task(t->data, &frame)) return;
  eco_worker *worker = &t->state->workers[worker_number];
  if (!worker->failed || first < worker->fault.first) worker->fault = frame;
  worker->failed = true;
}

bool eco_state_each_tile(eco_state *state, int species, int first, int count, eco_tile_task *task,
                         const void *data, eco_error *error) {
  tiling t = {state, species, first, first + count, task, data};
  eco_jobs_run(state->jobs, count, run_tile, &t, (count + ECO_TILE - 1) / ECO_TILE);

  const eco_frame *fault = NULL;
  for (eco_worker *worker = state->workers; worker < state->workers + state->worker_count;
       worker++) {
    if (worker->failed && (!fault || worker->fault.first < fault->first)) fault = &worker->fault;
    worker->failed = false;
  }
  return !fault || eco_state_blame(state, species, fault, error);
}

typedef struct {
  const eco_program *program;
  float *const *results;
  int result_count;
} sweep;

static bool sweep_tile(const void *data, eco_frame *frame) {
  const sweep *s = data;
  float *results[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < s->result_count; i++) results[i] = s->results[i] + frame->first;
  frame->results = results;
  bool ran = eco_program_run(s->program, frame);
  frame->results = NULL;
  return ran;
}

bool eco_state_sweep(eco_state *state, int species, const eco_program *program,
                     float *const *results, int result_count, eco_error *error) {
  return eco_state_each_tile(state, species, 0, state->populations[species].count, sweep_tile,
                             &(sweep){program, results, result_count}, error);
}

/* Suits the longest range of the most numerous observer. Any reach is correct; it sets only the
 * speed, and the order in which sums are rounded. */
static float reach_for(const eco_state *state, const eco_species *species) {
  int most_observers = -1;
  double reach = 0;
  for (int i = 0; i < species->lookouts.count; i++) {
    const eco_lookout *lookout = &species->lookouts.items[i];
    int observers = lookout->own ? 0 : state->populations[lookout->observer].count;
    double range = eco_shared_value(state, lookout->range);
    if (observers > most_observers) most_observers = observers, reach = 0;
    if (observers == most_observers && range > reach) reach = range;
  }
  return (float)fmin(reach, 1e30);
}

/* Plants are many, and their visitors few and seldom there, so they are indexed only during a
 * visit. */
static bool needs_index(const eco_state *state, const eco_species *species, bool for_acts) {
  for (int i = 0; i < species->lookouts.count; i++) {
    const eco_lookout *lookout = &species->lookouts.items[i];
    if ((for_acts || !lookout->for_act) &&
        (!species->plant_column || state->populations[lookout->observer].count))
      return true;
  }
  return false;
}

bool eco_state_sort(eco_state *state, bool for_acts, eco_error *error) {
  if (!eco_obstacles_update(state, error)) return false;
  if (state->floor) eco_floor_evict(state);
  eco_lap(&state->stopwatch, ECO_SORTING, -1);
  for (int i = 0; i < state->plan->population_count; i++) {
    const eco_species *species = &state->plan->species[i];
    eco_population *population = &state->populations[i];
    float reach = reach_for(state, species);
    if (!needs_index(state, species, for_acts) ||
        (population->sorted && reach == population->index.reach))
      continue;
    eco_sorting sorting = {.x = population->columns[ECO_X],
                           .y = population->columns[ECO_Y],
                           .count = population->count,
                           .reach = reach,
                           .from = population->columns,
                           .to = population->spares,
                           .column_count = population->count > 1 ? population->column_count : 0,
                           .allocator = &state->allocator,
                           .jobs = state->jobs,
                           .simd = state->simd};
    if (!eco_index_build(&population->index, &sorting, error)) return false;
    for (int column = 0; column < sorting.column_count; column++)
      eco_population_swap(population, column);
    population->sorted = true;
    eco_lap(&state->stopwatch, ECO_SORTING, i);
  }
  return true;
}

eco_event *eco_state_add_events(eco_state *state, int kind, int count, eco_error *error) {
  eco_event *events = eco_buffer_reserve(&state->events, &state->allocator,
                                         state->event_count + (size_t)count, sizeof *events, error);
  if (!events) return NULL;
  state->event_totals[kind] += count;
  state->event_count += (size_t)count;
  return events + state->event_count - count;
}

eco_event *eco_state_add_event(eco_state *state, int kind, int species, int row, eco_error *error) {
  eco_event *event = eco_state_add_events(state, kind, 1, error);
  if (event) *event = eco_event_for(state, kind, species, row);
  return event;
}

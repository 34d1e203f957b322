/* Everything that changes in a world, and the running of programs over it. */
#include "state/state.h"

#include "base/jobs.h"
#include "base/number.h"
#include "base/random.h"
#include "state/pool.h"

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

  eco_buffer_free(&state->ids.elders, allocator);
  eco_buffer_free(&state->ids.parked, allocator);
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
  return (eco_frame){
      .first = first,
      .count = count,
      .columns = population->columns,
      .keys = eco_tags(population) + first,
      .moment = eco_random_moment(state->seed, state->clock.tick) + (state->repeat << 32),
      .splats = state->shared.splats,
      .registers = state->workers[worker].registers,
      .world = state,
      .usage = state->workers[worker].usage + (state->behaving ? 0 : state->plan->usages.count),
      .simd = state->simd,
      .worker = worker};
}

bool eco_state_blame(const eco_state *state, int species, const eco_frame *frame,
                     eco_error *error) {
  const eco_guard *guard = &state->plan->graph.guards.items[frame->fault_guard];
  if (guard->complaint) return eco_fail(error, ECO_RUN_FAILED, guard->site, "%s", guard->complaint);
  return eco_fail(error, ECO_RUN_FAILED, guard->site,
                  "`%s` stopped being finite for %s %s at step %s; look for %sa division by zero, "
                  "the root or logarithm of a negative number, or a value that grows without limit",
                  guard->name, state->plan->species[species].name,
                  eco_integer_text((int64_t)eco_id_in(state, species, frame->fault_row)).text,
                  eco_integer_text(state->steps).text,
                  state->plan->has_gaps
                      ? "a layer that has no data there (give it a `no_data` to read as), "
                      : "");
}

typedef struct {
  eco_state *state;
  int species, first, end;
  eco_batch_task *task;
  const void *data;
} batching;

static void run_batch(void *data, int batch, int worker_number) {
  const batching *t = data;
  int first = t->first + batch * ECO_BATCH, left = t->end - first;
  eco_frame frame = eco_state_frame(t->state, t->species, first,
                                    left < ECO_BATCH ? left : ECO_BATCH, worker_number);
  if (t->task(t->data, &frame)) return;
  eco_worker *worker = &t->state->workers[worker_number];
  if (!worker->failed || first < worker->fault.first) worker->fault = frame;
  worker->failed = true;
}

bool eco_state_each_batch(eco_state *state, int species, int first, int count, eco_batch_task *task,
                          const void *data, eco_error *error) {
  batching t = {state, species, first, first + count, task, data};
  eco_jobs_run(state->jobs, count, run_batch, &t, (count + ECO_BATCH - 1) / ECO_BATCH);

  const eco_frame *fault = NULL;
  for (eco_worker *worker = state->workers; worker < state->workers + state->worker_count;
       worker++) {
    if (worker->failed && (!fault || worker->fault.first < fault->first)) fault = &worker->fault;
    worker->failed = false;
  }
  return !fault || eco_state_blame(state, species, fault, error);
}

enum { ROWS_IN_CACHE = 4096 };

typedef struct {
  const eco_program *program;
  float *const *results;
  int result_count;
  int fetched_until; /* the end of the rows, if they are too many to stay in the cache; or 0 */
} sweep;

static bool sweep_batch(const void *data, eco_frame *frame) {
  const sweep *s = data;
  float *results[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < s->result_count; i++) results[i] = s->results[i] + frame->first;
  frame->results = results;
  frame->more_follow = frame->first + 2 * ECO_BATCH <= s->fetched_until;
  bool ran = eco_program_run(s->program, frame);
  frame->results = NULL;
  return ran;
}

bool eco_state_sweep_rows(eco_state *state, int species, int first, int end,
                          const eco_program *program, float *const *results, int result_count,
                          eco_error *error) {
  return eco_state_each_batch(
      state, species, first, end - first, sweep_batch,
      &(sweep){program, results, result_count, end - first > ROWS_IN_CACHE ? end : 0}, error);
}

bool eco_state_sweep(eco_state *state, int species, const eco_program *program,
                     float *const *results, int result_count, eco_error *error) {
  return eco_state_sweep_rows(state, species, 0, state->populations[species].count, program,
                              results, result_count, error);
}

/* A result is stored as a whole vector, of which the narrowest kernels have four lanes. */
bool eco_state_run_for(const eco_state *state, eco_solo who, const eco_program *program,
                       float *values, int count, eco_error *error) {
  float room[2 * ECO_MAX_COLUMNS][4], *results[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < count; i++) results[i] = room[i];
  eco_frame frame = eco_state_frame(state, who.species, who.row, 1, 0);
  frame.results = results, frame.subject = who.subject, frame.moment += who.attempt;
  if (!eco_program_run(program, &frame)) return eco_state_blame(state, who.species, &frame, error);
  for (int i = 0; i < count; i++) values[i] = room[i][0];
  return true;
}

bool eco_state_check_pace(const eco_state *state, int species, float expected, eco_site site,
                          eco_error *error) {
  const eco_species *own = &state->plan->species[species];
  return expected <= ECO_MAX_EVENTS ||
         eco_fail(error, ECO_RUN_FAILED, site,
                  "this would happen to one %s about %s times in a step, and the limit is %d; a "
                  "step of %s s would do",
                  own->name, eco_number_text((double)expected, 2).text, ECO_MAX_EVENTS,
                  eco_number_text(
                      eco_shared_value(state, own->dt) * ECO_MAX_EVENTS / 2 / (double)expected, 1)
                      .text);
}

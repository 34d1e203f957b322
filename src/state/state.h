/* Everything that changes in a world, and the running of programs over it. */
#ifndef ECO_STATE_STATE_H
#define ECO_STATE_STATE_H

#include "expr/shared.h"
#include "state/clock.h"
#include "state/ids.h"
#include "state/orders.h"
#include "state/plan.h"
#include "state/population.h"
#include "state/rows.h"
#include "state/stopwatch.h"

typedef struct {
  float *registers;
  eco_use *usage;  /* by rule; and then as many again, for programs that are run only to look */
  eco_frame fault; /* the failed batch with the lowest row, when `failed` */
  bool failed;
} eco_worker;

typedef struct {
  const eco_plan *plan;
  eco_allocator allocator;
  const eco_jobs *jobs;
  eco_simd simd;
  eco_worker *workers;
  int worker_count;

  uint64_t seed;
  eco_clock clock;
  uint64_t repeat;   /* of a timeline entry that happens several times in a step, so that its draws
                        differ */
  int64_t last_tick; /* during a step: that of the step before */
  int64_t steps, agent_steps;
  eco_ids ids;
  bool due[ECO_MAX_SPECIES]; /* during a step: whether each species takes it */
  bool behaving;             /* what programs compute now is what agents really think */
  eco_space space;
  eco_shared shared;
  eco_population *populations;
  struct eco_obstacle_set *obstacles; /* see space/obstacles.h */
  int64_t revision;                   /* how often one of those, or the terrain, has changed */
  bool relief_surveyed;
  double steepest;         /* no slope of the terrain has a greater square */
  struct eco_floor *floor; /* see space/floor.h */
  void **pools;            /* see pool.h */

  eco_orders orders;
  eco_stopwatch stopwatch;

  eco_buffer events; /* of this step */
  size_t event_count;
  int64_t *event_totals;
} eco_state;

/* Fill in the fields down to `simd` first. Destroy it even when this fails. */
bool eco_state_create(eco_state *state, eco_error *error);
void eco_state_destroy(eco_state *state);

static inline double eco_shared_value(const eco_state *state, eco_expr expr) {
  return state->shared.values[expr];
}

static inline uint64_t eco_id_in(const eco_state *state, int species, int row) {
  return eco_id_of(&state->ids, eco_tags(&state->populations[species])[row]);
}

/* The row of the living agent with this id; or -1, as also after an error. */
static inline int eco_state_find(eco_state *state, int species, uint64_t id, eco_error *error) {
  if (eco_id_of(&state->ids, (uint32_t)id) != id) return -1;
  return eco_population_find(&state->populations[species], (uint32_t)id, &state->allocator, error);
}

/* With its remainder, if it is a long real. */
static inline double eco_exact_value(const eco_state *state, int species, int column, int row) {
  float *const *columns = state->populations[species].columns;
  int remainder = state->plan->species[species].columns.items[column].remainder;
  return (double)columns[column][row] + (remainder ? (double)columns[remainder][row] : 0);
}

static inline eco_position eco_position_of(const eco_state *state, int species, int row) {
  return (eco_position){eco_exact_value(state, species, ECO_X, row),
                        eco_exact_value(state, species, ECO_Y, row)};
}

static inline void eco_set_exact_value(eco_state *state, int species, int column, int row,
                                       double value) {
  float *const *columns = state->populations[species].columns;
  int remainder = state->plan->species[species].columns.items[column].remainder;
  columns[column][row] = (float)value;
  if (remainder) columns[remainder][row] = (float)(value - (double)columns[column][row]);
}

static inline void eco_put_at(eco_state *state, int species, int row, eco_position at) {
  eco_set_exact_value(state, species, ECO_X, row, at.x);
  eco_set_exact_value(state, species, ECO_Y, row, at.y);
  state->populations[species].sorted = false;
}

/* "female", "male", or "" for a species that has no sexes. */
static inline const char *eco_sex_of(const eco_state *state, int species, int row) {
  int column = state->plan->species[species].female_column;
  return !column ? "" : state->populations[species].columns[column][row] != 0 ? "female" : "male";
}

/* In its next turn; or during a step, in this one. */
static inline bool eco_is_thinking(const eco_state *state, int species) {
  return eco_shared_value(state, state->plan->species[species].thinking) != 0;
}

/* A frame for `count` rows from `first`, whose `world` is the state. It lacks only its results. */
eco_frame eco_state_frame(const eco_state *state, int species, int first, int count, int worker);

/* Turns a failed frame into an error that names the agent, the step and the place in the file. */
bool eco_state_blame(const eco_state *state, int species, const eco_frame *frame, eco_error *error);

/* Runs a program over a whole species, on all threads. `results` are whole padded columns. */
bool eco_state_sweep(eco_state *state, int species, const eco_program *program,
                     float *const *results, int result_count, eco_error *error);

/* The same, from row `first` up to `end`. */
bool eco_state_sweep_rows(eco_state *state, int species, int first, int end,
                          const eco_program *program, float *const *results, int result_count,
                          eco_error *error);

/* Runs a program for one agent. Its draws differ for each `attempt`; for 0 they are a sweep's. */
typedef struct {
  int species, row;
  uint64_t attempt;
  const void *subject; /* for its probes */
} eco_solo;
bool eco_state_run_for(const eco_state *state, eco_solo who, const eco_program *program,
                       float *values, int count, eco_error *error);

/* Refuses a step in which something is `expected` to happen to one agent past ECO_MAX_EVENTS. */
bool eco_state_check_pace(const eco_state *state, int species, float expected, eco_site site,
                          eco_error *error);

/* Shares `count` rows among the workers. A task that fails leaves its fault in the frame. */
typedef bool eco_batch_task(const void *data, eco_frame *frame);
bool eco_state_each_batch(eco_state *state, int species, int first, int count, eco_batch_task *task,
                          const void *data, eco_error *error);

/* The rows of a species whose value is at least `least`. The list is kept in the spare of the tags,
 * so it lasts until the next list or sort, or until the species outgrows its room. */
static inline int eco_state_list(const eco_state *state, int species, const float *values,
                                 float least, int32_t **rows) {
  const eco_population *population = &state->populations[species];
  *rows = (int32_t *)population->spares[ECO_TAG];
  return ECO_KERNEL(eco_list_rows, state->simd)(values, population->count, least, *rows);
}

/* Logs `count` events of a kind, for the caller to fill in. Returns NULL after an error. */
static inline eco_event *eco_state_add_events(eco_state *state, int kind, int count,
                                              eco_error *error) {
  eco_event *events = eco_buffer_reserve(&state->events, &state->allocator,
                                         state->event_count + (size_t)count, sizeof *events, error);
  if (!events) return NULL;
  state->event_totals[kind] += count;
  state->event_count += (size_t)count;
  return events + state->event_count - count;
}

/* An event that happened to the agent in `row`, where it stands. */
static inline eco_event eco_event_for(const eco_state *state, int kind, int species, int row) {
  const eco_population *population = &state->populations[species];
  return (eco_event){kind,
                     species,
                     -1,
                     eco_id_in(state, species, row),
                     0,
                     population->columns[ECO_X][row],
                     population->columns[ECO_Y][row],
                     ""};
}

/* Logs one such. Returns NULL after an error. */
static inline eco_event *eco_state_add_event(eco_state *state, int kind, int species, int row,
                                             eco_error *error) {
  eco_event *event = eco_state_add_events(state, kind, 1, error);
  if (event) *event = eco_event_for(state, kind, species, row);
  return event;
}

#endif

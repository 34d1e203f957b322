/* Walks a behaviour graph's tables. */
#include "parts/brain/graph_tables.h"

#include "base/maths.h"
#include "base/random.h"
#include "parts/brain/journal.h"
#include "state/state.h"

typedef struct {
  const double *shared;
  const eco_span *args;
} cells;

static float read_cell(cells c, eco_cell_value cell, int i) {
  return cell.argument < 0 ? (float)c.shared[cell.shared] : eco_span_at(c.args[cell.argument], i);
}

eco_cell_value eco_cell_for(eco_graph *graph, eco_probe *probe, eco_expr value) {
  if (eco_level_of(graph, value) < ECO_INDIVIDUAL) return (eco_cell_value){value, -1};
  int argument = 0;
  while (argument < probe->arg_count && probe->args[argument] != value) argument++;
  if (argument == ECO_MAX_PROBE_ARGS) {
    eco_reject(graph->error, graph->site,
               "a brain may have at most %d different formulas that vary between agents",
               ECO_MAX_PROBE_ARGS - ECO_WALK_FIXED_ARGS);
    return (eco_cell_value){ECO_ZERO, -1};
  }
  if (argument == probe->arg_count) probe->args[probe->arg_count++] = value;
  return (eco_cell_value){ECO_ZERO, argument};
}

static bool look_up(const void *data, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  const eco_cell_value *table = data;
  cells c = {((const eco_state *)frame->world)->shared.values, args};
  for (int i = 0; i < frame->count; i++)
    outputs[0][i] = read_cell(c, table[(int)eco_span_at(args[0], i)], i);
  return true;
}

eco_expr eco_look_up(eco_graph *graph, eco_expr index, const eco_expr *values, int count) {
  bool all_same = true;
  for (int i = 1; i < count; i++) all_same &= values[i] == values[0];
  if (all_same) return values[0];
  eco_cell_value *table = ECO_NEW(graph->region, eco_cell_value, count, graph->error);
  eco_probe probe = {look_up, table, {index}, .arg_count = 1};
  for (int i = 0; table && i < count; i++) table[i] = eco_cell_for(graph, &probe, values[i]);
  return eco_reading(graph, eco_add_probe(graph, &probe), 0);
}

/* Agiriga (2016), equation 4.2. */
static float preference_for(const eco_vertex *vertex, cells c, int i) {
  float sum = 0;
  for (int j = 0; j < vertex->weightings.count; j++)
    sum += read_cell(c, vertex->weightings.items[j].desire, i) *
           read_cell(c, vertex->weightings.items[j].weight, i);
  return sum > 0 ? sum : 0;
}

/* The follow-on states lie along a line, each as long as its preference, and a draw lands on one.
 * Gives its place in the list. */
static int choose(const eco_graph_tables *tables, const eco_vertex *from, cells c, int i,
                  float draw) {
  const int *states = from->follow_ons.items;
  int count = from->follow_ons.count, chosen = -1;
  if (count < 2) return 0;
  float total = 0, reached = 0;
  for (int j = 0; j < count; j++) total += preference_for(&tables->vertices[states[j]], c, i);
  for (int j = 0; j < count && reached <= draw * total; j++) {
    float preference = preference_for(&tables->vertices[states[j]], c, i);
    if (preference > 0) chosen = j;
    reached += preference;
  }
  return chosen >= 0 ? chosen : (int)((double)draw * count);
}

void eco_graph_odds(const void *tables, const double *shared, const eco_span *args, double *odds) {
  const eco_vertex *vertices = ((const eco_graph_tables *)tables)->vertices,
                   *from = &vertices[(int)args[ECO_WALK_STATE].at[0]];
  const int *states = from->follow_ons.items;
  cells c = {shared, args};
  double total = 0;
  for (int j = 0; j < from->follow_ons.count; j++)
    total += (double)preference_for(&vertices[states[j]], c, 0);
  for (int j = 0; j < from->follow_ons.count; j++)
    odds[states[j]] += total > 0 ? (double)preference_for(&vertices[states[j]], c, 0) / total
                                 : 1.0 / from->follow_ons.count;
}

/* One agent's way through the graph, in the time since its last thought. */
typedef struct {
  const eco_graph_tables *tables;
  cells cells;
  int i;
  eco_use *usage;
  uint64_t random_state;
  int state, moves, passed;
  float moment; /* the share of that time that has gone */
  float stay;
  bool held;
} walk;

static double draw(walk *w) { return eco_random_share(w->random_state += 0x9e3779b97f4a7c15U); }

/* `edge` is NULL for a stay that is over. */
static void leave(walk *w, const eco_edge *edge, float moment) {
  const eco_vertex *vertex = &w->tables->vertices[w->state];
  if (w->moves && vertex->digit) w->passed = w->passed * w->tables->base + vertex->digit;
  if (edge && edge->to >= 0) {
    w->usage[edge->usage].fired++, w->state = edge->to;
  } else {
    int chosen =
        choose(w->tables, vertex, w->cells, w->i,
               w->moves ? (float)(draw(w) * 0.9999999) : w->cells.args[ECO_WALK_DRAW].at[w->i]);
    for (int j = 0; j < vertex->follow_ons.count; j++)
      w->usage[vertex->first_usage + j].considered++;
    w->usage[vertex->first_usage + chosen].fired++, w->state = vertex->follow_ons.items[chosen];
  }
  w->moves++, w->moment = moment;
}

/* An exit that is not a number is of a state that the agent was not in, and counts as shut. */
static double hazard_of(const walk *w, const eco_edge *edge) {
  float expected = read_cell(w->cells, edge->expected[w->moves > 0], w->i);
  return expected > 0 ? (double)expected : 0;
}

/* Takes the exit at a rate that comes first, if any does before `end`. */
static bool race(walk *w, float end) {
  const eco_vertex *vertex = &w->tables->vertices[w->state];
  if (!vertex->has_rates) return false;
  double total = 0, chance = draw(w), left = (double)(end - w->moment);
  for (int j = 0; j < vertex->edges.count; j++) total += hazard_of(w, &vertex->edges.items[j]);
  if (!(chance < total * left)) return false; /* the wait is longer still */
  double wait = -eco_log(1 - chance) / total, drawn = draw(w) * total;
  if (wait >= left) return false;
  const eco_edge *taken = NULL;
  for (int j = 0; j < vertex->edges.count && drawn >= 0; j++) {
    double hazard = hazard_of(w, &vertex->edges.items[j]);
    if (hazard > 0) taken = &vertex->edges.items[j];
    drawn -= hazard;
  }
  leave(w, taken, w->moment + (float)wait);
  return true;
}

#define LATEST 1.0001F /* the time left that counts as one thought, forgiving rounding */

/* A condition that holds outright is noticed at the thought, so it leaves no time to go further. */
static void go(walk *w, float time_left) {
  const eco_vertex *vertex = &w->tables->vertices[w->state];
  bool reached = false;
  for (int j = 0; j < vertex->edges.count; j++) {
    const eco_edge *edge = &vertex->edges.items[j];
    bool holds = read_cell(w->cells, edge->sure, w->i) != 0;
    reached = holds;
    if (edge->to < 0) break;
    w->usage[edge->usage].considered++;
    if (!holds) continue;
    w->held = edge->to == w->state;
    leave(w, edge, 1);
    return;
  }
  float end = time_left < 0 ? 0 : time_left < 0.9999F ? time_left : 1;
  if (!race(w, end) && (reached || time_left <= LATEST)) leave(w, NULL, end);
}

/* Goes on through any states that are over before the thought: by a rate, or by a stay that is
 * drawn. */
static bool go_on(walk *w, eco_frame *frame) {
  enum { MOST_MOVES = 1000 };
  for (;;) {
    const eco_program *program = &w->tables->vertices[w->state].stay;
    float stay[2][ECO_MAX_LANES] = {{0}, {2}};
    eco_frame own = *frame;
    own.first += w->i, own.keys += w->i, own.count = 1, own.moment += (uint64_t)w->moves;
    own.registers = frame->spare, own.results = (float *[]){stay[0], stay[1]};
    if (program->code.count && !eco_program_run(program, &own))
      return eco_frame_fault(frame, own.fault_guard, w->i);
    w->stay = stay[0][0];
    float end = fminf(w->moment + stay[1][0], 1);
    if (w->moves >= MOST_MOVES ||
        (int64_t)(w->passed + 1) * w->tables->base * w->tables->base > ECO_JOURNAL_ROOM)
      return true;
    if (race(w, end)) continue;
    if (end >= 1) return true;
    leave(w, NULL, end);
  }
}

bool eco_graph_walk(const void *tables, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  const eco_graph_tables *own = tables;
  cells c = {((const eco_state *)frame->world)->shared.values, args};
  uint64_t key = eco_combine(frame->moment, own->stream);
  for (int i = 0; i < frame->count; i++) {
    walk w = {own,
              c,
              i,
              frame->usage,
              key + ((uint64_t)frame->keys[i] << 32),
              .state = (int)args[ECO_WALK_STATE].at[i]};
    float time_left = eco_span_at(args[ECO_WALK_TIME_LEFT], i);
    if (time_left <= LATEST || own->vertices[w.state].edges.count) go(&w, time_left);
    if (w.moves && !go_on(&w, frame)) return false;
    if (outputs[ECO_WALK_STAY]) outputs[ECO_WALK_STAY][i] = w.stay;
    if (outputs[ECO_WALK_ENTERED]) outputs[ECO_WALK_ENTERED][i] = w.moves ? (float)w.state : -1;
    if (outputs[ECO_WALK_EARLY]) outputs[ECO_WALK_EARLY][i] = 1 - w.moment;
    if (outputs[ECO_WALK_HELD]) outputs[ECO_WALK_HELD][i] = (float)w.held;
    if (outputs[ECO_WALK_PASSED]) outputs[ECO_WALK_PASSED][i] = (float)w.passed;
  }
  return true;
}

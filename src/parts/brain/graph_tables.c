/* Walks a behaviour graph's tables. */
#include "parts/brain/graph_tables.h"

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

/* Equation 4.2 of the thesis. */
static float preference_for(const eco_vertex *vertex, cells c, int i) {
  float sum = 0;
  for (int j = 0; j < vertex->weightings.count; j++)
    sum += read_cell(c, vertex->weightings.items[j].desire, i) *
           read_cell(c, vertex->weightings.items[j].weight, i);
  return sum > 0 ? sum : 0;
}

/* The follow-on states lie along a line, each as long as its preference, and a draw lands on one.
 * Gives its place in the list. */
static int choose(const eco_graph_tables *tables, const eco_vertex *from, cells c, int i) {
  const int *states = from->follow_ons.items;
  int count = from->follow_ons.count, chosen = -1;
  if (count < 2) return 0;
  float draw = c.args[ECO_WALK_DRAW].at[i], total = 0, reached = 0;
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

static int next_state(const eco_graph_tables *tables, int state, bool timed_out, cells c, int i,
                      eco_use *usage) {
  const eco_vertex *vertex = &tables->vertices[state];
  for (const eco_edge *edge = vertex->edges.items;
       edge && edge < vertex->edges.items + vertex->edges.count; edge++) {
    usage[edge->usage].considered++;
    if (read_cell(c, edge->when, i) != 0) return usage[edge->usage].fired++, edge->to;
  }
  if (!timed_out && !(vertex->has_goal && read_cell(c, vertex->until, i) != 0)) return -1;
  int chosen = choose(tables, vertex, c, i);
  for (int j = 0; j < vertex->follow_ons.count; j++) usage[vertex->first_usage + j].considered++;
  usage[vertex->first_usage + chosen].fired++;
  return vertex->follow_ons.items[chosen];
}

bool eco_graph_walk(const void *tables, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  const eco_graph_tables *own = tables;
  cells c = {((const eco_state *)frame->world)->shared.values, args};
  for (int i = 0; i < frame->count; i++) {
    int state = (int)args[ECO_WALK_STATE].at[i];
    bool timed_out = eco_span_at(args[ECO_WALK_TIMED_OUT], i) != 0;
    outputs[0][i] = timed_out || own->watchful[state]
                        ? (float)next_state(own, state, timed_out, c, i, frame->usage)
                        : -1;
  }
  return true;
}

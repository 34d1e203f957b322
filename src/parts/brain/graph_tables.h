/* A behaviour graph as tables, and the probes that walk them. An agent looks only at its own
 * state's row, so a step costs the same however many states there are. */
#ifndef ECO_PARTS_BRAIN_GRAPH_TABLES_H
#define ECO_PARTS_BRAIN_GRAPH_TABLES_H

#include "state/plan.h"

/* A value in a table: shared by all agents, or one of the probe's arguments. */
typedef struct {
  eco_expr shared;
  int argument; /* or -1 */
} eco_cell_value;

typedef struct {
  eco_cell_value when;
  int to, usage;
} eco_edge;

typedef struct {
  eco_cell_value desire, weight;
} eco_weighting;

typedef ECO_LIST(eco_edge) eco_edges_out;

typedef struct {
  eco_edges_out edges; /* the graph's interrupts, and then its own */
  ECO_LIST(int) follow_ons;
  int first_usage; /* of those; see state/usage.h */
  ECO_LIST(eco_weighting) weightings;
  eco_cell_value until;
  bool has_goal;
} eco_vertex;

/* The arguments of the probe eco_graph_walk, before those that its tables add. */
enum { ECO_WALK_STATE, ECO_WALK_TIMED_OUT, ECO_WALK_DRAW, ECO_WALK_FIXED_ARGS };

typedef struct {
  eco_vertex *vertices;
  bool *watchful; /* by state: it has edges or a goal to test at every step */
} eco_graph_tables;

/* Its one reading is the state that the agent enters, or -1 when it stays. */
bool eco_graph_walk(const void *tables, eco_frame *frame, const eco_span *args,
                    float *const *outputs);

/* An eco_forecast, whose arguments are the walk's. */
void eco_graph_odds(const void *tables, const double *shared, const eco_span *args, double *odds);

/* Makes `value` readable from a table, adding it to the probe's arguments if it must. */
eco_cell_value eco_cell_for(eco_graph *graph, eco_probe *probe, eco_expr value);

/* values[index], for each agent. */
eco_expr eco_look_up(eco_graph *graph, eco_expr index, const eco_expr *values, int count);

#endif

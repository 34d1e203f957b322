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

/* A way out of a state; see expr/hazard.h. */
typedef struct {
  eco_cell_value sure;
  eco_cell_value
      expected[2]; /* for one that was in the state, and for one that has only just come */
  int to, usage;   /* `to` is -1 for the state's goal, which leads to a follow-on */
} eco_edge;

typedef struct {
  eco_cell_value desire, weight;
} eco_weighting;

typedef ECO_LIST(eco_edge) eco_edges_out;

typedef struct {
  eco_edges_out edges; /* the graph's interrupts, then its own, and then its goal */
  ECO_LIST(int) follow_ons;
  int first_usage; /* of those; see state/usage.h */
  ECO_LIST(eco_weighting) weightings;
  eco_program stay; /* where its timeout is drawn: gives that, and the same in thoughts */
  bool has_rates;
  int digit; /* in the journal */
} eco_vertex;

/* The arguments of the probe eco_graph_walk, before those that its tables add. */
enum {
  ECO_WALK_STATE,
  ECO_WALK_TIME_LEFT, /* in thoughts, from the last one to the end of its stay */
  ECO_WALK_DRAW,
  ECO_WALK_FIXED_ARGS
};

/* And its readings. */
enum {
  ECO_WALK_ENTERED, /* the state that the agent ends up in, or -1 when it stays */
  ECO_WALK_EARLY,   /* how much of a thought ago it really entered that */
  ECO_WALK_STAY,    /* the stay that it drew there; or 0 */
  ECO_WALK_PASSED,  /* the journal of those before */
  ECO_WALK_HELD /* whether a condition that still holds has only led it to the state that it is in
                 */
};

typedef struct {
  eco_vertex *vertices;
  int base; /* of the journal */
  uint64_t stream;
} eco_graph_tables;

bool eco_graph_walk(const void *tables, eco_frame *frame, const eco_span *args,
                    float *const *outputs);

/* An eco_forecast, whose arguments are the walk's. */
void eco_graph_odds(const void *tables, const double *shared, const eco_span *args, double *odds);

/* Makes `value` readable from a table, adding it to the probe's arguments if it must. */
eco_cell_value eco_cell_for(eco_graph *graph, eco_probe *probe, eco_expr value);

/* values[index], for each agent. */
eco_expr eco_look_up(eco_graph *graph, eco_expr index, const eco_expr *values, int count);

#endif

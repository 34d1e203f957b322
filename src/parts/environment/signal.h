/* Signals: pheromones and other smells, which agents exude and the air carries. Each takes one of
 * two forms. */
#ifndef ECO_PARTS_ENVIRONMENT_SIGNAL_H
#define ECO_PARTS_ENVIRONMENT_SIGNAL_H

#include "expr/read.h"
#include "state/pool.h"

typedef struct {
  int species, column; /* what each has exuded since the signal last moved */
} eco_gland;

typedef struct eco_signal {
  const char *name, *colour;
  const eco_pool *puffs, *grid, *from_host;
  eco_expr on_grid, period, half_life;    /* the last may be ECO_ABSENT */
  eco_expr radius, expansion, molar_mass; /* of puffs */
  eco_expr cell, depth, diffusion;        /* of the grid */
  bool escapes;
  eco_expr faintest; /* the least threshold of any nose; or ECO_ABSENT */
  eco_expr amount;   /* an input, for measures */
  ECO_LIST(eco_gland) glands;
} eco_signal;

/* Up to ECO_BATCH noses. The results begin as zeros; the last two are NULL if they are not wanted.
 */
typedef struct {
  int count;
  const float *x, *y, *height;
  float *level, *east, *north;
} eco_sniffing;

extern const eco_table eco_signal_table;

/* `reader` is on the scenario's record in the first, and on a species' in the second. */
bool eco_signals_build(eco_plan *plan, const eco_reader *reader);
bool eco_glands_build(eco_plan *plan, eco_species *species, const eco_reader *reader);

eco_signal *eco_signal_find(const eco_plan *plan,
                            const eco_node *name); /* or NULL, after an error */
void eco_signal_sniff(const eco_signal *signal, const eco_state *state, const eco_sniffing *noses);

/* ---- For the two forms ---- */

/* How long the signal moves for in this step; 0 if it does not, or is in the other form. */
double eco_signal_due(const eco_signal *signal, const eco_state *state, bool on_grid);

/* The same, for a change of `pace` of itself in a second. One too slow for a float to show is saved
 * up over several steps. */
double eco_signal_saved_up(const eco_signal *signal, const eco_state *state, double pace);

/* The share that does not break down in this step. */
double eco_signal_kept(const eco_signal *signal, const eco_state *state);

/* Empties every gland, and what a host has given off, into `take`, less what has broken down in the
 * `seconds` that it was exuded over. That leaves in `amount` what it could not take, and returns
 * false after an error. */
typedef bool eco_emission_taker(void *context, float x, float y, double *amount);
bool eco_signal_collect(const eco_signal *signal, eco_state *state, double seconds,
                        eco_emission_taker *take, void *context);

extern const eco_pool_kind eco_puffs_kind, eco_plume_kind;
void eco_puffs_sniff(const eco_signal *signal, const eco_state *state, const eco_sniffing *noses);
void eco_plume_sniff(const eco_signal *signal, const eco_state *state, const eco_sniffing *noses);

#endif

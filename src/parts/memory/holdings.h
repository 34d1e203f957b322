/* Holdings: cells of a grid, joined into patches that have one holder each. A holding is known by
 * its **site**: 1 more than the cell that it grew from. */
#ifndef ECO_PARTS_MEMORY_HOLDINGS_H
#define ECO_PARTS_MEMORY_HOLDINGS_H

#include "space/grid.h"
#include "state/state.h"

typedef struct {
  int32_t site; /* 0 for a free cell */
  int32_t next; /* the holding's next cell, or -1 */
} eco_plot;

typedef struct {
  int32_t site;
  uint32_t holder; /* a tag */
  bool kept;       /* for the owner to mark */
} eco_holding;

/* Holdings on different `sheets` may overlap. Cells are numbered sheet after sheet. */
typedef struct {
  eco_grid grid;
  bool wraps;
  eco_plot *plots;
  eco_buffer list, frontier;
  int count;
} eco_holdings;

bool eco_holdings_begin(eco_holdings *all, const eco_state *state, double side, int sheets,
                        eco_error *error);
void eco_holdings_free(eco_holdings *all, const eco_allocator *allocator);

static inline eco_holding *eco_holding_at(const eco_holdings *all, int number) {
  return (eco_holding *)all->list.data + number;
}

/* Or -1, outside the world. */
int eco_holdings_cell(const eco_holdings *all, int sheet, eco_position at);

static inline eco_position eco_plot_middle(const eco_holdings *all, int cell) {
  return eco_cell_middle(&all->grid, cell % eco_grid_cells(&all->grid));
}

typedef struct {
  int cell;
  uint32_t holder;
  double needs, reach;
  double (*worth)(void *context, eco_position at); /* of a square metre; 0 or less for none */
  void *context;
} eco_claim;

/* Takes free cells that touch, the nearest first, until they are worth what it needs. Returns their
 * area; or 0, having taken none, if they never are. */
double eco_holdings_claim(eco_holdings *all, eco_claim claim, const eco_allocator *allocator,
                          eco_error *error);

/* Frees those that are not `kept`. */
void eco_holdings_prune(eco_holdings *all);

/* For a snapshot: a cell follows `last` in its holding, or with -1 begins one. Returns false for
 * one that makes no sense. */
bool eco_holdings_restore(eco_holdings *all, int cell, int last, uint32_t holder,
                          const eco_allocator *allocator, eco_error *error);

#endif

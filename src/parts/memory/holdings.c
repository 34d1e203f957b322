/* Grows and frees holdings. */
#include "parts/memory/holdings.h"

enum { ON_THE_FRONTIER = -1 }; /* a site, while a claim is being made */

bool eco_holdings_begin(eco_holdings *all, const eco_state *state, double side, int sheets,
                        eco_error *error) {
  if (all->plots) return true;
  double width = (double)state->space.width, height = (double)state->space.height;
  all->grid = eco_grid_of((int)ceil(width / side * (1 - 1e-6)),
                          (int)ceil(height / side * (1 - 1e-6)), side, side);
  all->wraps = state->space.edges == ECO_TORUS;
  all->plots =
      eco_allocate_zeroed(&state->allocator, (size_t)sheets * (size_t)eco_grid_cells(&all->grid),
                          sizeof *all->plots, error);
  return all->plots;
}

void eco_holdings_free(eco_holdings *all, const eco_allocator *allocator) {
  eco_free(allocator, all->plots);
  eco_buffer_free(&all->list, allocator), eco_buffer_free(&all->frontier, allocator);
}

int eco_holdings_cell(const eco_holdings *all, int sheet, eco_position at) {
  int cell = eco_grid_cell_at(&all->grid, at);
  return cell < 0 ? -1 : sheet * eco_grid_cells(&all->grid) + cell;
}

static void free_cells(eco_holdings *all, int cell) {
  for (; cell >= 0; cell = all->plots[cell].next) all->plots[cell].site = 0;
}

bool eco_holdings_restore(eco_holdings *all, int cell, int last, uint32_t holder,
                          const eco_allocator *allocator, eco_error *error) {
  if (all->plots[cell].site > 0 ||
      (last >= 0 && (all->plots[last].site <= 0 || all->plots[last].next >= 0)))
    return false;
  all->plots[cell] = (eco_plot){last < 0 ? cell + 1 : all->plots[last].site, -1};
  if (last >= 0) return all->plots[last].next = cell, true;
  if (!eco_buffer_reserve(&all->list, allocator, (size_t)all->count + 1, sizeof(eco_holding),
                          error))
    return false;
  *eco_holding_at(all, all->count++) = (eco_holding){cell + 1, holder, true};
  return true;
}

/* A cell beside a claim, and how many cells it lies from the first. */
typedef struct {
  int cell, east, north;
  double worth;
} border;

typedef struct {
  eco_holdings *all;
  eco_claim claim;
  const eco_allocator *allocator;
  eco_error *error;
  int count;
} growth;

static int64_t squared(border b) { return (int64_t)b.east * b.east + (int64_t)b.north * b.north; }

static void consider(growth *g, int east, int north) {
  const eco_grid *grid = &g->all->grid;
  int cells = eco_grid_cells(grid), first = g->claim.cell % cells,
      column = first % grid->columns + east, row = first / grid->columns + north;
  if (g->all->wraps)
    column = (column % grid->columns + grid->columns) % grid->columns,
    row = (row % grid->rows + grid->rows) % grid->rows;
  if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) return;
  border own = {g->claim.cell - first + row * grid->columns + column, east, north, 0};
  if (g->all->plots[own.cell].site || sqrt((double)squared(own)) * grid->side > g->claim.reach)
    return;
  own.worth = g->claim.worth(g->claim.context, eco_plot_middle(g->all, own.cell));
  border *frontier = own.worth > 0 ? eco_buffer_reserve(&g->all->frontier, g->allocator,
                                                        (size_t)g->count + 1, sizeof own, g->error)
                                   : NULL;
  if (frontier) frontier[g->count++] = own, g->all->plots[own.cell].site = ON_THE_FRONTIER;
}

static border take_nearest(growth *g) {
  border *frontier = g->all->frontier.data, *nearest = frontier;
  for (border *own = frontier + 1; own < frontier + g->count; own++)
    if (squared(*own) < squared(*nearest)) nearest = own;
  border taken = *nearest;
  *nearest = frontier[--g->count];
  return taken;
}

double eco_holdings_claim(eco_holdings *all, eco_claim claim, const eco_allocator *allocator,
                          eco_error *error) {
  growth g = {all, claim, allocator, error, 0};
  double each = all->grid.side * all->grid.side, worth = 0, area = 0,
         enough = claim.needs * (1 - 1e-6);
  consider(&g, 0, 0);
  for (int last = -1; g.count && (area == 0 || worth < enough) && !eco_failed(error);) {
    border own = take_nearest(&g);
    if (!eco_holdings_restore(all, own.cell, last, claim.holder, allocator, error)) return 0;
    last = own.cell, area += each, worth += own.worth * each;
    consider(&g, own.east + 1, own.north), consider(&g, own.east, own.north + 1);
    consider(&g, own.east - 1, own.north), consider(&g, own.east, own.north - 1);
  }
  for (int i = 0; i < g.count; i++)
    all->plots[((const border *)all->frontier.data)[i].cell].site = 0;
  if (area == 0 || worth >= enough) return area;
  free_cells(all, claim.cell), all->count--;
  return 0;
}

void eco_holdings_prune(eco_holdings *all) {
  int kept = 0;
  for (int i = 0; i < all->count; i++) {
    eco_holding own = *eco_holding_at(all, i);
    if (own.kept)
      *eco_holding_at(all, kept++) = own;
    else
      free_cells(all, own.site - 1);
  }
  all->count = kept;
}

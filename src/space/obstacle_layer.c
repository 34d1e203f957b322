/* Files obstacles in a grid: all at once, or one by one. */
#include "space/obstacle_layer.h"

#include <float.h>

enum { CELLS_PER_OBSTACLE = 4, FEWEST_CELLS = 256, FEWEST_LINKS = 512 /* to have room for */ };

static float finite_bound(float at) {
  return at < -FLT_MAX ? -FLT_MAX : at > FLT_MAX ? FLT_MAX : at;
}

eco_bounds eco_capsule_bounds(const eco_capsule *c) {
  float margin = c->radius +
                 (c->radius + fabsf(c->x) + fabsf(c->y) + fabsf(c->to_x) + fabsf(c->to_y)) * 1e-6F +
                 1e-6F;
  return (eco_bounds){
      finite_bound(fminf(c->x, c->to_x) - margin), finite_bound(fmaxf(c->x, c->to_x) + margin),
      finite_bound(fminf(c->y, c->to_y) - margin), finite_bound(fmaxf(c->y, c->to_y) + margin)};
}

static cell_block cells_of(const layer *l, const eco_capsule *capsule) {
  eco_bounds b = eco_capsule_bounds(capsule);
  return eco_cells_under(l, (double)b.west, (double)b.east, (double)b.south, (double)b.north);
}

/* No cell is narrower than the obstacles are on the whole, so that few are filed many times. */
static void cut_grid(layer *l) {
  const eco_capsule *all = l->capsules.data;
  double squares = 0, west, south;
  west = south = (double)INFINITY, l->east = l->north = -(double)INFINITY;
  for (int i = 0; i < l->count; i++) {
    eco_bounds b = eco_capsule_bounds(&all[i]);
    west = fmin(west, (double)b.west), l->east = fmax(l->east, (double)b.east);
    south = fmin(south, (double)b.south), l->north = fmax(l->north, (double)b.north);
    squares += ((double)b.east - (double)b.west) * ((double)b.north - (double)b.south);
  }
  double width = l->east - west, height = l->north - south,
         cells = fmin(FEWEST_CELLS + CELLS_PER_OBSTACLE * (double)l->count, ECO_MAX_CELLS);
  double side = fmax(sqrt(fmax(width * height, squares) / cells), fmax(width, height) / cells);
  l->grid = eco_grid_of((int)(width / side) + 1, (int)(height / side) + 1, side, side);
  l->grid.west = west, l->grid.south = south;
}

/* With no `entries` it counts each cell's. With them, it turns each cell's end into its start. */
static void deal(const layer *l, int32_t *starts, eco_capsule *entries) {
  for (int i = 0; i < l->count; i++) {
    const eco_capsule *capsule = (const eco_capsule *)l->capsules.data + i;
    cell_block block = cells_of(l, capsule);
    for (int row = block.south; row <= block.north; row++)
      for (int cell = row * l->grid.columns + block.west;
           cell <= row * l->grid.columns + block.east; cell++) {
        if (entries)
          entries[--starts[cell]] = *capsule;
        else
          starts[cell]++;
      }
  }
}

bool eco_obstacle_layer_file(layer *l, const eco_allocator *allocator, eco_error *error) {
  l->per_cell = 0, l->link_count = l->spare_link = 0;
  if (!l->count) return true;
  cut_grid(l);
  size_t cells = (size_t)l->grid.columns * (size_t)l->grid.rows;
  int32_t *starts = eco_buffer_reserve(&l->starts, allocator, cells + 1, sizeof *starts, error);
  eco_capsule *entries = NULL;
  if (starts) {
    memset(starts, 0, (cells + 1) * sizeof *starts);
    deal(l, starts, NULL);
    for (size_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    l->per_cell = starts[cells] / (double)cells;
    entries =
        eco_buffer_reserve(&l->entries, allocator, (size_t)starts[cells], sizeof *entries, error);
  }
  if (entries)
    deal(l, starts, entries);
  else
    l->count = 0;
  return entries;
}

static eco_obstacle_link *link_at(const layer *l, int32_t number) {
  return (eco_obstacle_link *)l->links.data + number - 1;
}

static void lift_from_cell(layer *l, int cell, const eco_capsule *capsule) {
  const int32_t *starts = l->starts.data;
  eco_capsule *entries = l->entries.data;
  for (int i = starts[cell]; i < starts[cell + 1]; i++)
    if (eco_same_capsule(&entries[i], capsule)) {
      entries[i].gone = true;
      return;
    }
  int32_t *at = (int32_t *)l->heads.data + cell;
  while (!eco_same_capsule(&link_at(l, *at)->capsule, capsule)) at = &link_at(l, *at)->next;
  int32_t found = *at;
  *at = link_at(l, found)->next;
  link_at(l, found)->next = l->spare_link, l->spare_link = found;
}

void eco_obstacle_layer_lift(layer *l, const eco_capsule *capsule) {
  cell_block block = cells_of(l, capsule);
  for (int row = block.south; row <= block.north; row++)
    for (int column = block.west; column <= block.east; column++)
      lift_from_cell(l, row * l->grid.columns + column, capsule);
  l->count--;
}

bool eco_obstacle_layer_put(layer *l, const eco_capsule *capsule, const eco_allocator *allocator,
                            eco_error *error) {
  cell_block block = cells_of(l, capsule);
  size_t cells = (size_t)eco_grid_cells(&l->grid),
         covered = (size_t)(block.east - block.west + 1) * (size_t)(block.north - block.south + 1);
  int32_t *heads = eco_buffer_reserve(&l->heads, allocator, cells, sizeof *heads, error);
  if (!heads ||
      !eco_buffer_reserve(&l->links, allocator,
                          (size_t)l->link_count + (covered > FEWEST_LINKS ? covered : FEWEST_LINKS),
                          sizeof(eco_obstacle_link), error))
    return false;
  if (!l->link_count)
    memset(heads, 0, cells * sizeof *heads), l->linked = eco_capsule_bounds(capsule);
  l->linked = eco_bounds_union(l->linked, eco_capsule_bounds(capsule));
  for (int row = block.south; row <= block.north; row++)
    for (int cell = row * l->grid.columns + block.west; cell <= row * l->grid.columns + block.east;
         cell++) {
      int32_t number = l->spare_link ? l->spare_link : ++l->link_count;
      if (l->spare_link) l->spare_link = link_at(l, number)->next;
      *link_at(l, number) = (eco_obstacle_link){*capsule, heads[cell]};
      heads[cell] = number;
    }
  return l->count++, true;
}

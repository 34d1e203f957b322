/* Finds the easiest ways, by Dijkstra's method. */
#include "space/flow_field.h"

/* A binary heap from place 1, of costs with their cells in the low half. A cell enters at most
 * twice, since what it costs to leave depends only on whether the step is diagonal. */
typedef struct {
  uint64_t *items;
  int count;
} heap;

static void push(heap *h, uint32_t cost, int cell) {
  uint64_t item = (uint64_t)cost << 32 | (uint32_t)cell;
  int place = ++h->count;
  for (; place > 1 && h->items[place / 2] > item; place /= 2) h->items[place] = h->items[place / 2];
  h->items[place] = item;
}

static uint64_t pop(heap *h) {
  uint64_t least = h->items[1], last = h->items[h->count--];
  int place = 1;
  for (int child = 2; child <= h->count; place = child, child *= 2) {
    child += h->items[child + 1] < h->items[child];
    if (last <= h->items[child]) break;
    h->items[place] = h->items[child];
  }
  h->items[place] = last;
  return least;
}

static void spread(eco_runway *ways, const eco_building *b, uint32_t open, double exposure,
                   heap *h) {
  const uint32_t costs[2][2] = {
      {(uint32_t)(1.4 * ECO_STRIDE_COST * exposure), (uint32_t)(ECO_STRIDE_COST * exposure)},
      {ECO_STRIDE_COST * 14 / 10, ECO_STRIDE_COST}};
  while (h->count) {
    uint64_t item = pop(h);
    int cell = (int)(uint32_t)item, round[9];
    if (item >> 32 != ways[cell].cost) continue;
    for (int i = 0; i < 9; i++) { /* a cell that is beside nothing has free cells all round it */
      round[i] = cell + (i / 3 - 1) * b->across + i % 3 - 1;
      if (b->beside[cell] &&
          !eco_cell_is_free(b, eco_cell_beside(b, cell, i % 3 - 1, i / 3 - 1), open))
        round[i] = -1;
    }
    for (int i = 0; i < 9; i++) {
      int from = round[i];
      if (from < 0 || round[3 + i % 3] < 0 || round[i / 3 * 3 + 1] < 0) continue;
      uint32_t cost = ways[cell].cost + costs[b->beside[from] != 0][i % 2];
      if (cost >= ways[from].cost) continue;
      ways[from] = (eco_runway){cost, cell};
      push(h, cost, from);
    }
  }
}

static eco_runway *find(eco_runways *runways, const eco_building *b, int goal, uint32_t open,
                        eco_error *error) {
  const eco_allocator *allocator = &runways->region.allocator;
  eco_runway *ways = ECO_NEW(&runways->region, eco_runway, b->cells, error);
  heap h = {eco_allocate_zeroed(allocator, 2 * (size_t)b->cells + 2, sizeof *h.items, error), 0};
  bool ready = ways && h.items;
  for (int cell = 0; ready && cell < b->cells; cell++) {
    bool there =
        goal < ECO_MAX_FIXTURES ? b->fixture[cell] == goal + 1 : eco_any(b->fabric[cell]) == goal;
    ways[cell] = (eco_runway){there ? 0 : ECO_NO_WAY, cell};
    if (there) push(&h, 0, cell);
  }
  if (ready) spread(ways, b, open, runways->exposure, &h);
  eco_free(allocator, h.items);
  return ready ? ways : NULL;
}

const eco_runway *eco_runways_to(eco_runways *runways, const eco_building *building, int goal,
                                 uint32_t open, double exposure, const eco_allocator *allocator,
                                 eco_error *error) {
  int set = 0;
  while (set < runways->kept && runways->sets[set].open != open) set++;
  if (set == ECO_DOOR_STATES_KEPT || exposure != runways->exposure) {
    eco_region_free(&runways->region);
    *runways = (eco_runways){eco_region_make(allocator), .exposure = exposure};
    set = 0;
  }
  if (set == runways->kept) runways->sets[runways->kept++].open = open;
  eco_runway **ways = &runways->sets[set].to[goal];
  if (!*ways) *ways = find(runways, building, goal, open, error);
  return *ways;
}

/* Smelling puffs. Each nose adds them up in their one order, and adds nothing for any that it is
 * not in. So which noses are grouped changes nothing. */
#include "base/wide.h"
#include "parts/environment/puffs.h"
#include "space/index.h"

enum { GROUP = 16, PARTS = GROUP / LANES, ROWS_KEPT = 256, NEAR = 32 };

typedef struct {
  wide x[PARTS], y[PARTS], level[PARTS], east[PARTS], north[PARTS];
  bool slopes;
} group;

WIDE_INLINE void take_in(group *g, const eco_puff *p, float lap_x, float lap_y) {
  float x = p->x + lap_x, y = p->y + lap_y, squared = p->reach * p->reach;
  /* That of a dome that holds as much, since the puff itself is level inside. */
  float slope = g->slopes ? 4 * p->level / squared : 0;
  for (int i = 0; i < PARTS; i++) {
    wide east = x - g->x[i], north = y - g->y[i];
    wide_mask inside = wide_less(east * east + north * north, wide_of(squared));
    g->level[i] = wide_add_where(inside, g->level[i], wide_of(p->level));
    if (!g->slopes) continue;
    g->east[i] = wide_add_where(inside, g->east[i], slope * east);
    g->north[i] = wide_add_where(inside, g->north[i], slope * north);
  }
}

/* Groups follow each other along a row, so a search ends near where the last one of that row of
 * puffs did. */
typedef struct {
  const eco_cloud *cloud;
  int found[ROWS_KEPT];
} search;

/* The first puff at or after a cell, which is known to be no earlier than `low`. */
WIDE_INLINE const eco_puff *first_from(search *s, const eco_puff *low, uint32_t row,
                                       uint32_t column) {
  const eco_puff *all = s->cloud->puffs.data, *end = all + s->cloud->count;
  uint64_t place = (uint64_t)row << 32 | column;
  int *found = &s->found[(row + 16 * (row >> ECO_PUFF_ROW_BITS)) % ROWS_KEPT];
  const eco_puff *last = all + *found;
  ptrdiff_t count = 4;
  if (last > low && eco_puff_place(last - 1) < place)
    low = last;
  else if (last - low > NEAR && eco_puff_place(last - NEAR) < place)
    low = last - NEAR, count = NEAR;
  while (count < end - low && eco_puff_place(low + count) < place) low += count, count *= 4;
  if (count > end - low) count = end - low;
  for (; count > 1; count -= count / 2)
    low += eco_puff_place(low + count / 2 - 1) < place ? count / 2 : 0;
  low += count && eco_puff_place(low) < place;
  *found = (int)(low - all);
  return low;
}

WIDE_INLINE void sniff_lap(search *s, group *g, eco_bounds b, float lap_x, float lap_y) {
  const eco_puff *p = s->cloud->puffs.data, *end = p + s->cloud->count;
  for (uint64_t left = s->cloud->classes; left; left &= left - 1) {
    int size = __builtin_ctzll(left);
    double per = 2 / eco_puff_radius(size), margin = 2.01;
    uint32_t top = (uint32_t)size << ECO_PUFF_ROW_BITS,
             west = eco_puff_cell((double)(b.west - lap_x) * per - margin),
             east = eco_puff_cell((double)(b.east - lap_x) * per + margin),
             south = top | eco_puff_cell((double)(b.south - lap_y) * per - margin),
             north = top | eco_puff_cell((double)(b.north - lap_y) * per + margin);
    p = first_from(s, p, south, west);
    while (p < end && p->row <= north) {
      if (p->column >= west && p->column <= east)
        take_in(g, p++, lap_x, lap_y);
      else if (p->row == north && p->column > east)
        break;
      else
        p = first_from(s, p, p->row + (p->column > east), west);
    }
  }
}

/* Noses that are far apart for the size of the puffs are taken in halves. */
static void sniff_together(search *s, eco_space space, const eco_sniffing *noses, int first,
                           int count) {
  float x[GROUP] = {0}, y[GROUP] = {0};
  eco_bounds b = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    x[i] = noses->x[first + i], y[i] = noses->y[first + i];
    b = (eco_bounds){x[i] < b.west ? x[i] : b.west, x[i] > b.east ? x[i] : b.east,
                     y[i] < b.south ? y[i] : b.south, y[i] > b.north ? y[i] : b.north};
  }
  if (count > 1 && (double)(b.east - b.west + b.north - b.south) >
                       8 * eco_puff_radius(63 - __builtin_clzll(s->cloud->classes))) {
    sniff_together(s, space, noses, first, count / 2);
    sniff_together(s, space, noses, first + count / 2, count - count / 2);
    return;
  }
  group g = {.slopes = noses->east};
  for (int i = 0; i < GROUP; i += LANES)
    g.x[i / LANES] = wide_load(x + i), g.y[i / LANES] = wide_load(y + i);
  for (int north = -1; north <= 1; north++)
    for (int east = -1; east <= 1; east++)
      if (space.edges == ECO_TORUS || (!east && !north))
        sniff_lap(s, &g, b, (float)east * space.width, (float)north * space.height);
  for (int i = 0; i < count; i++) {
    noses->level[first + i] = g.level[i / LANES][i % LANES];
    if (noses->east)
      noses->east[first + i] = g.east[i / LANES][i % LANES],
                          noses->north[first + i] = g.north[i / LANES][i % LANES];
  }
}

void ECO_WIDE(eco_sniff_cloud)(const eco_cloud *cloud, eco_space space, const eco_sniffing *noses) {
  search s = {.cloud = cloud};
  for (int first = 0; first < noses->count; first += GROUP)
    sniff_together(&s, space, noses, first,
                   noses->count - first < GROUP ? noses->count - first : GROUP);
}

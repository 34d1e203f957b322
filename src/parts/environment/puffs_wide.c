/* Smelling puffs. Each nose adds them up in their one order, and adds nothing for any that it is
 * not in. So which noses are grouped changes nothing. */
#include "parts/environment/puffs.h"
#include "space/strip_wide.h"

/* A strip is worth sharing while its box has no more than this for each nose, in squares of the
 * greatest radius. */
enum { ROOM_PER_NOSE = 16 };

typedef struct {
  float x[ECO_REGISTER_SIZE], y[ECO_BATCH], level[ECO_BATCH], east[ECO_BATCH], north[ECO_BATCH];
  group_boxes boxes;
  int first_group, end;
  bool slopes;
} strip;

WIDE_INLINE void add_within(float *sum, wide_mask inside, wide term) {
  wide_store(sum, wide_add_where(inside, wide_load(sum), term));
}

WIDE_INLINE void take_in(strip *s, const eco_puff *p, float lap_x, float lap_y) {
  float x = p->x + lap_x, y = p->y + lap_y, squared = p->reach * p->reach, level = p->level;
  /* That of a dome that holds as much, since the puff itself is level inside. */
  float slope = 4 * level / squared;
  unsigned reached = 0;
  for (int g = s->first_group; g * GROUP < s->end; g += LANES) {
    wide east = gap_to(x, s->boxes.west + g, s->boxes.east + g),
         north = gap_to(y, s->boxes.south + g, s->boxes.north + g);
    reached |= wide_lanes_of(wide_less(east * east + north * north, wide_of(squared))) << g;
  }
  for (; reached; reached &= reached - 1)
    for (int i = GROUP * __builtin_ctz(reached), end = i + GROUP; i < end; i += LANES) {
      wide east = x - wide_load(s->x + i), north = y - wide_load(s->y + i);
      wide_mask inside = wide_less(east * east + north * north, wide_of(squared));
      add_within(s->level + i, inside, wide_of(level));
      if (!s->slopes) continue;
      add_within(s->east + i, inside, slope * east);
      add_within(s->north + i, inside, slope * north);
    }
}

/* The first puff at or after a cell, which is no earlier than `low`. It should be about `stride`
 * on. */
WIDE_INLINE const eco_puff *first_from(const eco_puff *low, const eco_puff *end, ptrdiff_t stride,
                                       uint32_t row, uint32_t column) {
  uint64_t place = (uint64_t)row << 32 | column;
  while (stride < end - low && eco_puff_place(low + stride) < place) low += stride, stride *= 4;
  ptrdiff_t count = stride < end - low ? stride : end - low;
  for (; count > 1; count -= count / 2)
    low += eco_puff_place(low + count / 2 - 1) < place ? count / 2 : 0;
  return low + (count && eco_puff_place(low) < place);
}

static void sniff_lap(const eco_cloud *cloud, strip *s, eco_bounds b, float lap_x, float lap_y) {
  const eco_puff *p = cloud->puffs.data, *end = p + cloud->count;
  for (uint64_t left = cloud->classes; left; left &= left - 1) {
    int size = __builtin_ctzll(left);
    double per = 2 / eco_puff_radius(size), margin = 2.01;
    uint32_t top = (uint32_t)size << ECO_PUFF_ROW_BITS,
             west = eco_puff_cell((double)(b.west - lap_x) * per - margin),
             east = eco_puff_cell((double)(b.east - lap_x) * per + margin),
             south = top | eco_puff_cell((double)(b.south - lap_y) * per - margin),
             north = top | eco_puff_cell((double)(b.north - lap_y) * per + margin);
    p = first_from(p, end, end - p, south, west);
    for (ptrdiff_t skipped = 0; p < end && p->row <= north;) {
      if (p->column >= west && p->column <= east) {
        take_in(s, p++, lap_x, lap_y);
        continue;
      }
      if (p->row == north && p->column > east) break;
      const eco_puff *next = first_from(p, end, 2 * skipped + 4, p->row + (p->column > east), west);
      skipped = next - p, p = next;
    }
  }
}

/* The sums are made for whole groups, so a strip takes only its own from them. */
static void sniff_strip(const eco_cloud *cloud, eco_space space, const eco_sniffing *noses,
                        strip *s, int first, int end) {
  float radius = (float)eco_puff_radius(63 - __builtin_clzll(cloud->classes));
  eco_bounds b = box_groups(&s->boxes, s->x, s->y, NULL, first, end);
  if (end - first > 1 && (b.east - b.west + 2 * radius) * (b.north - b.south + 2 * radius) >
                             ROOM_PER_NOSE * radius * radius * (float)(end - first)) {
    int middle = place_to_part(s->x, first, end);
    sniff_strip(cloud, space, noses, s, first, middle);
    sniff_strip(cloud, space, noses, s, middle, end);
    return;
  }
  s->first_group = first / GROUP / LANES * LANES, s->end = end;
  for (int i = first / GROUP * GROUP; i < (end + GROUP - 1) / GROUP * GROUP; i++)
    s->level[i] = s->east[i] = s->north[i] = 0;
  for (int north = -1; north <= 1; north++)
    for (int east = -1; east <= 1; east++)
      if (space.edges == ECO_TORUS || (!east && !north))
        sniff_lap(cloud, s, b, (float)east * space.width, (float)north * space.height);
  for (int i = first; i < end; i++) {
    noses->level[i] = s->level[i];
    if (s->slopes) noses->east[i] = s->east[i], noses->north[i] = s->north[i];
  }
}

void ECO_WIDE(eco_sniff_cloud)(const eco_cloud *cloud, eco_space space, const eco_sniffing *noses) {
  strip s; /* too large to clear */
  s.slopes = noses->east;
  for (int i = 0; i < noses->count; i++) s.x[i] = noses->x[i], s.y[i] = noses->y[i];
  for (int i = noses->count; i % GROUP; i++) s.x[i] = s.y[i] = 0;
  sniff_strip(cloud, space, noses, &s, 0, noses->count);
}

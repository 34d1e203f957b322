/* The usual cases of reading the terrain, for a batch of agents. */
#include "base/wide.h"
#include "space/terrain.h"

typedef double wide_double __attribute__((vector_size(8 * LANES)));
#define DOUBLED(value) __builtin_convertvector(value, wide_double)

WIDE_INLINE wide load_span(eco_span span, int i) { return wide_load(span.at + (i & span.mask)); }

/* As relief_at in terrain.c, to the bit. Points near the edge are listed, and left to that. */
int ECO_WIDE(eco_survey_inland)(const eco_relief_map *map, const eco_span *places, int count,
                                float *const *outputs, int32_t *rows) {
  const eco_grid grid = map->grid;
  int listed = 0;
  for (int i = 0; i < count; i += LANES) {
    wide_double u = DOUBLED(load_span(places[0], i)) * grid.per_metre - 0.5,
                v = DOUBLED(load_span(places[1], i)) * grid.per_metre_north - 0.5;
    wide column = __builtin_convertvector(u, wide), row = __builtin_convertvector(v, wide);
    wide_mask live = wide_first_lanes(count - i),
              inland = live & wide_less(wide_of(0), wide_min(column, row)) &
                       wide_less(column, wide_of((float)(grid.columns - 1))) &
                       wide_less(row, wide_of((float)(grid.rows - 1)));
    listed += wide_pack(rows + listed, live & wide_not(inland), (wide)(wide_lane_numbers() + i));
    if (!wide_any(inland)) continue;
    wide_int west = wide_pick_int(inland, __builtin_convertvector(u, wide_int), wide_int_of(0)),
             south = wide_pick_int(inland, __builtin_convertvector(v, wide_int), wide_int_of(0)),
             cell = south * grid.columns + west;
    /* By way of floats, which hold them exactly: GCC 12 at -O0 crashes on the direct conversion. */
    u -= DOUBLED(__builtin_convertvector(west, wide)),
        v -= DOUBLED(__builtin_convertvector(south, wide));
    const float *upper = map->heights + grid.columns;
    wide_double below = DOUBLED(wide_gather(map->heights, cell)),
                above = DOUBLED(wide_gather(upper, cell)),
                south_rise = DOUBLED(wide_gather(map->heights + 1, cell)) - below,
                north_rise = DOUBLED(wide_gather(upper + 1, cell)) - above;
    below += south_rise * u, above += north_rise * u;
    const wide_double readings[] = {below + (above - below) * v,
                                    (south_rise + (north_rise - south_rise) * v) * grid.per_metre,
                                    (above - below) * grid.per_metre_north};
    for (int r = 0; r < ECO_COUNT_OF(readings); r++)
      if (outputs[r]) wide_store(outputs[r] + i, __builtin_convertvector(readings[r], wide));
  }
  return listed;
}

/* Both are in cells. It errs towards no, by more than any rounding. */
WIDE_INLINE wide_mask stays_in_cell(wide from, wide stride) {
  wide middle = wide_from_int(wide_to_int(wide_clamp(from, wide_of(0), wide_of(1e6F)))) + 0.5F,
       room = 0.499F - wide_abs(from) * 2e-6F;
  return wide_less(wide_abs(from + stride - middle), room) &
         wide_less(wide_abs(from - middle), room);
}

int ECO_WIDE(eco_list_crossings)(const eco_grid *grid, const eco_span *strides, int count,
                                 int32_t *rows) {
  float east = (float)grid->per_metre, north = (float)grid->per_metre_north;
  int listed = 0;
  for (int i = 0; i < count; i += LANES) {
    wide_mask stays =
        stays_in_cell(load_span(strides[0], i) * east, load_span(strides[2], i) * east) &
        stays_in_cell(load_span(strides[1], i) * north, load_span(strides[3], i) * north);
    listed += wide_pack(rows + listed, wide_first_lanes(count - i) & wide_not(stays),
                        (wide)(wide_lane_numbers() + i));
  }
  return listed;
}

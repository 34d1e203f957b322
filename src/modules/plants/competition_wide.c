/* Shade. Each lane is one plant, and adds up its rivals in sorted order. One that it does not touch
 * adds 0, so which plants share a block changes nothing. */
#include "base/wide.h"
#include "modules/plants/competition.h"

typedef struct {
  wide x, y, radius, viability, kind, lost;
  wide_int rows;
} block;

WIDE_INLINE wide apart(wide here, float there, float wrap, bool torus) {
  wide gap = wide_abs(here - there);
  return torus ? wide_min(gap, wrap - gap) : gap;
}

/* `first` is what its first row is numbered, to tell a plant from itself. */
WIDE_INLINE void meet(block *b, const eco_stand *stand, const eco_tier *rivals, eco_run run,
                      int first, bool torus) {
  float *const *rival = rivals->columns;
  for (int j = run.begin; j < run.end; j++) {
    wide east = apart(b->x, rival[ECO_STEM_X][j], stand->space.width, torus),
         north = apart(b->y, rival[ECO_STEM_Y][j], stand->space.height, torus);
    wide radius = wide_of(rival[ECO_STEM_RADIUS][j]),
         viability = wide_of(rival[ECO_STEM_VIABILITY][j]);
    wide depth = wide_clamp(b->radius + radius - wide_sqrt(east * east + north * north), wide_of(0),
                            2 * wide_min(b->radius, radius));
    wide edge =
        wide_clamp(stand->asymmetry * (viability - b->viability) / (viability + b->viability),
                   wide_of(-1), wide_of(1));
    wide weight = wide_pick(wide_equal(b->kind, wide_of(rival[ECO_STEM_KIND][j])),
                            wide_of(stand->kin), wide_of(1));
    b->lost = wide_add_where(wide_int_differs(b->rows, wide_int_of(first + j)), b->lost,
                             depth * depth * (1 + edge) * weight);
  }
}

static void meet_all(block *b, const eco_stand *stand, const eco_tier *own, eco_bounds bounds,
                     float widest) {
  for (const eco_tier *rivals = stand->tiers; rivals < stand->tiers + ECO_TIERS; rivals++) {
    if (!rivals->count) continue;
    eco_window window;
    eco_index_window(&rivals->index, stand->space, bounds, widest + rivals->widest, &window);
    int first = rivals == own ? 0 : INT32_MIN;
    eco_run run;
    ECO_EACH_RUN(&rivals->index, rivals->columns[ECO_STEM_X], window, run, along, across) {
      if (stand->space.edges == ECO_TORUS)
        meet(b, stand, rivals, run, first, true);
      else
        meet(b, stand, rivals, run, first, false);
    }
  }
}

/* A block ends with its row of cells, or where its plants are too far apart to share rivals. */
static int block_from(const eco_tier *tier, int first, int end) {
  const float *x = tier->columns[ECO_STEM_X];
  int row_end = eco_index_row_end(&tier->index, tier->columns[ECO_STEM_Y][first]), count = LANES;
  if (row_end < end) end = row_end;
  if (end - first < count) count = end - first;
  while (count > 1 && x[first + count - 1] - x[first] > 4 * (float)count * tier->widest) count /= 2;
  return count;
}

void ECO_WIDE(eco_find_shade)(const eco_stand *stand, const eco_tier *tier, int first, int end) {
  float *const *own = tier->columns;
  for (int count; first < end; first += count) {
    count = block_from(tier, first, end);
    wide_mask used = wide_first_lanes(count);
    wide values[ECO_STEM_COLUMNS];
    for (int i = 0; i < ECO_STEM_COLUMNS; i++)
      values[i] = wide_pick(used, wide_load(own[i] + first), wide_of(own[i][first]));
    block b = {values[ECO_STEM_X],         values[ECO_STEM_Y],    values[ECO_STEM_RADIUS],
               values[ECO_STEM_VIABILITY], values[ECO_STEM_KIND], wide_of(0),
               wide_lane_numbers() + first};
    meet_all(&b, stand, tier,
             (eco_bounds){wide_least(b.x), wide_most(b.x), wide_least(b.y), wide_most(b.y)},
             wide_most(b.radius));
    wide shade = b.lost / wide_max(8 * b.radius * b.radius, wide_of(1e-20F));
    for (int lane = 0; lane < count; lane++)
      stand->shades[((const int32_t *)own[ECO_STEM_PLACE])[first + lane]] = shade[lane];
  }
}

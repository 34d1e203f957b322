/* The parts of building the spatial index that vectorise: bounds, each agent's cell, and copying.
 */
#include "base/wide.h"
#include "space/index.h"

/* Lanes past the end repeat the first agent, which changes no bound. */
WIDE_INLINE wide load_within(const float *column, int i, int count) {
  if (i + LANES <= count) return wide_load(column + i);
  return wide_pick(wide_first_lanes(count - i), wide_load(column + i), wide_of(column[0]));
}

void ECO_WIDE(eco_find_bounds)(const float *x, const float *y, int count, eco_chunk *chunk) {
  wide west = wide_of(x[0]), east = west, south = wide_of(y[0]), north = south;
  for (int i = 0; i < count; i += LANES) {
    wide along = load_within(x, i, count), across = load_within(y, i, count);
    west = wide_min(west, along), east = wide_max(east, along);
    south = wide_min(south, across), north = wide_max(north, across);
  }
  chunk->bounds =
      (eco_bounds){wide_least(west), wide_most(east), wide_least(south), wide_most(north)};
}

/* As eco_axis_slice. */
WIDE_INLINE wide_int slice_of(eco_axis axis, wide at) {
  return wide_to_int(
      wide_clamp((at - axis.least) * axis.per_metre, wide_of(0), wide_of(axis.last_slice)));
}

void ECO_WIDE(eco_find_keys)(const eco_index *index, const float *x, const float *y, int count,
                             uint32_t *keys, eco_chunk *chunk) {
  eco_axis along = index->x, across = index->y;
  for (int i = 0; i < count; i += LANES) {
    wide_int row = slice_of(across, wide_load(y + i)), slice = slice_of(along, wide_load(x + i));
    wide_store(keys + i, (wide)(row * along.cells + (slice >> along.shift)));
  }
  chunk->least_key = (uint32_t)(eco_axis_slice(&across, chunk->bounds.south) * along.cells);
  chunk->most_key =
      (uint32_t)((eco_axis_slice(&across, chunk->bounds.north) + 1) * along.cells - 1);
}

int ECO_WIDE(eco_add_up)(int32_t *counts, int count, int before) {
  int i = 0;
#if LANES == 16
  __m512i carried = _mm512_set1_epi32(before), none = _mm512_setzero_si512();
  for (; i + LANES <= count; i += LANES) {
    __m512i sum = _mm512_loadu_si512(counts + i);
    sum = _mm512_add_epi32(sum, _mm512_alignr_epi32(sum, none, LANES - 1));
    sum = _mm512_add_epi32(sum, _mm512_alignr_epi32(sum, none, LANES - 2));
    sum = _mm512_add_epi32(sum, _mm512_alignr_epi32(sum, none, LANES - 4));
    sum = _mm512_add_epi32(sum, _mm512_alignr_epi32(sum, none, LANES - 8));
    _mm512_storeu_si512(counts + i, _mm512_add_epi32(sum, carried));
    carried =
        _mm512_add_epi32(carried, _mm512_permutexvar_epi32(_mm512_set1_epi32(LANES - 1), sum));
  }
  before = ((wide_int)carried)[0];
#endif
  for (; i < count; i++) counts[i] = before += counts[i];
  return before;
}

void ECO_WIDE(eco_copy_pieces)(const float *from, float *to, const int32_t *order,
                               const int32_t *starts, int count) {
  for (const int32_t *start = starts; start < starts + count; start++) {
    const float *piece = from + order[*start];
    float *place = to + *start;
    for (int i = 0; i < ECO_PIECE; i += LANES) wide_store(place + i, wide_load(piece + i));
  }
}

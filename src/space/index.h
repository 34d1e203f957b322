/* The spatial index. It sorts agents into rows about one sight range tall, and along each row into
 * cells, so that the neighbours of a run of agents lie in a few runs themselves.
 *
 * Its size follows the number of agents, not of square metres: it covers only their bounding box,
 * and where they are sparse a cell spans several slices. A crowded cell is sorted by slice and
 * searched by bisection. The sort is stable and depends only on positions and the reach, so
 * sorting twice changes nothing. */
#ifndef ECO_SPACE_INDEX_H
#define ECO_SPACE_INDEX_H

#include <math.h>

#include "base/memory.h"
#include "base/simd.h"
#include "state/edges.h"

enum { ECO_CROWD = 32, ECO_PIECE = ECO_MAX_LANES };

/* One axis, cut into slices; 2^shift slices make a cell. */
typedef struct {
  float least, most, per_metre, last_slice;
  int shift, cells;
} eco_axis;

typedef struct eco_index {
  eco_axis x, y;
  int count;
  float reach;
  float spacing;        /* between neighbours, were they spread evenly over their bounding box */
  const int32_t *start; /* cell c holds the rows from start[c] up to start[c + 1] */
  bool moved;           /* some agent was out of order */
  eco_buffer order;     /* if so, the row that each had before */
  eco_buffer starts, keys, crowds, chunks, bands;
} eco_index;

typedef struct {
  const float *x, *y;
  int count;
  float reach;      /* the sight range to suit */
  int column_count; /* to be arranged, x and y among them */
  const eco_allocator *allocator;
  const eco_jobs *jobs;
  eco_simd simd;
} eco_sorting;

bool eco_index_build(eco_index *index, const eco_sorting *sorting, eco_error *error);

/* Puts the columns in the order that the build has found. Each changes places with some spare, so
 * all must have the same room. */
void eco_index_arrange(const eco_index *index, const eco_sorting *sorting, float **columns,
                       float **spares);
void eco_index_free(eco_index *index, const eco_allocator *allocator);

static inline int eco_axis_slice(const eco_axis *axis, float at) {
  float slice = (at - axis->least) * axis->per_metre;
  slice = slice > 0 ? slice : 0;
  return (int)(slice < axis->last_slice ? slice : axis->last_slice);
}

/* The first agent after the row of cells that `y` is in. */
static inline int eco_index_row_end(const eco_index *index, float y) {
  return index->start[(size_t)(eco_axis_slice(&index->y, y) + 1) * (size_t)index->x.cells];
}

typedef struct {
  int from, to; /* slices, both included */
  float shift;  /* added to an observer's position, to look across the seam of a torus */
} eco_stretch;

/* Where to look. Going through it row by row meets each agent once, and in sorted order. */
typedef struct {
  eco_stretch x[2], y[2];
  int x_count, y_count;
  bool folded; /* it meets itself round the torus: ignore `shift` and take each shorter way */
} eco_window;

typedef struct {
  float west, east, south, north;
} eco_bounds;

static inline eco_bounds eco_bounds_union(eco_bounds a, eco_bounds b) {
  return (eco_bounds){b.west < a.west ? b.west : a.west, b.east > a.east ? b.east : a.east,
                      b.south < a.south ? b.south : a.south, b.north > a.north ? b.north : a.north};
}

static inline int eco_add_stretch(const eco_axis *axis, float from, float to, float shift,
                                  eco_stretch *stretch) {
  *stretch = (eco_stretch){eco_axis_slice(axis, from), eco_axis_slice(axis, to), shift};
  return from <= axis->most && to >= axis->least;
}

static inline int eco_stretches(const eco_axis *axis, float from, float to, float range, float wrap,
                                eco_stretch *out, bool *folded) {
  float margin = range + (range + fabsf(from) + fabsf(to) + wrap) * 1e-6F; /* covers rounding */
  from -= margin, to += margin;
  if (wrap == 0 || (from >= 0 && to < wrap)) return eco_add_stretch(axis, from, to, 0, out);
  if (to - from < wrap) {
    float low = from < 0 ? 0 : -wrap, high = low + wrap;
    int count = eco_add_stretch(axis, 0, to + low, low, out);
    count += eco_add_stretch(axis, from + high, wrap, high, out + count);
    if (count < 2 || out[0].to >> axis->shift < out[1].from >> axis->shift) return count;
  }
  *folded = true;
  return eco_add_stretch(axis, 0, wrap, 0, out);
}

/* Makes a window that holds everyone within `range` of any point in `bounds`, and perhaps others.
 */
static inline void eco_index_window(const eco_index *index, eco_space space, eco_bounds bounds,
                                    float range, eco_window *window) {
  window->x_count = window->y_count = 0;
  window->folded = false;
  if (!index->count) return;
  window->x_count = eco_stretches(&index->x, bounds.west, bounds.east, range, eco_wrap_x(space),
                                  window->x, &window->folded);
  window->y_count = eco_stretches(&index->y, bounds.south, bounds.north, range, eco_wrap_y(space),
                                  window->y, &window->folded);
}

/* How many are in the window's rows of cells, from end to end. */
static inline int eco_index_in_rows(const eco_index *index, const eco_window *window) {
  int count = 0;
  for (int i = 0; i < window->y_count; i++)
    count += index->start[(size_t)(window->y[i].to + 1) * (size_t)index->x.cells] -
             index->start[(size_t)window->y[i].from * (size_t)index->x.cells];
  return count;
}

typedef struct {
  int begin, end;
} eco_run;

/* The first agent of a crowded cell that is in `slice` or east of it. */
int eco_index_bisect(const eco_index *index, const float *x, eco_run cell, int slice);

/* The agents of one row of cells that are in `stretch`. `x` is the sorted column. */
static inline eco_run eco_index_run(const eco_index *index, const float *x, int row,
                                    const eco_stretch *stretch) {
  const int32_t *start = index->start + (size_t)row * (size_t)index->x.cells;
  const int32_t *west = start + (stretch->from >> index->x.shift);
  const int32_t *east = start + (stretch->to >> index->x.shift);
  eco_run run = {west[0], east[1]};
  if (!index->x.shift) return run;
  if (west[1] - west[0] > ECO_CROWD)
    run.begin = eco_index_bisect(index, x, (eco_run){west[0], west[1]}, stretch->from);
  if (east[1] - east[0] > ECO_CROWD)
    run.end = eco_index_bisect(index, x, (eco_run){east[0], east[1]}, stretch->to + 1);
  return run;
}

/* Runs the statement that follows for each `run` of the window, with its stretches. */
#define ECO_EACH_RUN(index, sorted_x, window, run, along, across)                                  \
  for (const eco_stretch *across = (window).y; across < (window).y + (window).y_count; across++)   \
    for (int row_ = across->from; row_ <= across->to; row_++)                                      \
      for (const eco_stretch *along = (window).x;                                                  \
           along < (window).x + (window).x_count &&                                                \
           ((run) = eco_index_run(index, sorted_x, row_, along), true);                            \
           along++)

/* What the sort knows of a chunk of unsorted agents. */
typedef struct {
  eco_bounds bounds;
  uint32_t least_key, most_key;
} eco_chunk;

typedef void eco_bounds_kernel(const float *x, const float *y, int count, eco_chunk *chunk);
typedef void eco_keys_kernel(const eco_index *index, const float *x, const float *y, int count,
                             uint32_t *keys, eco_chunk *chunk);
/* Turns counts into running totals that begin at `before`, and returns the last. */
typedef int eco_totals_kernel(int32_t *counts, int count, int before);
/* Copies ECO_PIECE rows to each of `starts`, from where `order` says. Each piece writes over what
 * the last had too many. */
typedef void eco_pieces_kernel(const float *from, float *to, const int32_t *order,
                               const int32_t *starts, int count);
ECO_DECLARE_KERNEL(eco_pieces_kernel, eco_copy_pieces)
ECO_DECLARE_KERNEL(eco_totals_kernel, eco_add_up)
ECO_DECLARE_KERNEL(eco_bounds_kernel, eco_find_bounds)
ECO_DECLARE_KERNEL(eco_keys_kernel, eco_find_keys)

#endif

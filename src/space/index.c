/* Builds the spatial index by a counting sort.
 *
 * Each thread sorts one band of rows. Agents come nearly sorted from the last step, so a band
 * needs to read only the few chunks that reach into it, and threads share nothing. */
#include "space/index.h"

#include <string.h>

#include "base/jobs.h"
#include "base/sort.h"
#include "state/rows.h"

enum {
  CHUNK = 1024,
  PIECE = ECO_MAX_LANES,
  MANY_COLUMNS = 16,
  SLICES_PER_REACH = 4,
  MOST_SLICES = 1 << 24,
  AGENTS_PER_ROW = 8,  /* at least, on average: emptier rows would leave vector lanes idle */
  CELLS_PER_AGENT = 3, /* at most */
  THRONG = 1024,       /* where the square of the reach would hold more, on average, */
  HANDFUL = 32         /* the rows are cut as if it held this many */
};

typedef struct {
  eco_index *index;
  const eco_sorting *sorting;
  eco_chunk *chunks;
  uint32_t *keys;
  int32_t *start, *order;
  eco_keyed_row *crowds;
  int chunk_count, bands;
} build;

typedef struct {
  uint32_t first_cell, cells;
  int begin, end; /* its agents, once sorted */
} band;

static eco_run rows_of(const build *b, int chunk) {
  int begin = chunk * CHUNK, left = b->sorting->count - begin;
  return (eco_run){begin, begin + (left < CHUNK ? left : CHUNK)};
}

static void find_bounds(void *data, int chunk, int worker) {
  (void)worker;
  const build *b = data;
  eco_run rows = rows_of(b, chunk);
  ECO_KERNEL(eco_find_bounds, b->sorting->simd)
  (b->sorting->x + rows.begin, b->sorting->y + rows.begin, rows.end - rows.begin,
   &b->chunks[chunk]);
}

static void find_keys(void *data, int chunk, int worker) {
  (void)worker;
  const build *b = data;
  eco_run rows = rows_of(b, chunk);
  ECO_KERNEL(eco_find_keys, b->sorting->simd)
  (b->index, b->sorting->x + rows.begin, b->sorting->y + rows.begin, rows.end - rows.begin,
   b->keys + rows.begin, &b->chunks[chunk]);
}

static eco_axis cut_axis(float least, float most, double slice, int most_slices, int most_cells) {
  double length = (double)most - (double)least;
  slice = fmax(fmax(slice, length / most_slices), 1e-30);
  int last = (int)fmin(length / slice, most_slices - 1);
  eco_axis axis = {least, most, (float)(1 / slice), (float)last, 0, 0};
  while (last >> axis.shift >= most_cells) axis.shift++;
  axis.cells = (last >> axis.shift) + 1;
  return axis;
}

static void cut_grid(const build *b) {
  eco_bounds all = b->chunks[0].bounds;
  for (int i = 1; i < b->chunk_count; i++) {
    eco_bounds one = b->chunks[i].bounds;
    all = (eco_bounds){fminf(all.west, one.west), fmaxf(all.east, one.east),
                       fminf(all.south, one.south), fmaxf(all.north, one.north)};
  }
  int count = b->sorting->count, most_rows = count / AGENTS_PER_ROW + 1;
  double reach = (double)b->sorting->reach;
  eco_index *index = b->index;
  double width = (double)all.east - (double)all.west,
         height = (double)all.north - (double)all.south,
         spacing = fmax(sqrt(width * height / count), fmax(width, height) / count);
  if (count > THRONG && reach * reach > THRONG * spacing * spacing) reach = sqrt(HANDFUL) * spacing;
  index->spacing = (float)spacing;
  index->y = cut_axis(all.south, all.north, reach, most_rows, most_rows);
  index->x = cut_axis(all.west, all.east, reach / SLICES_PER_REACH, MOST_SLICES,
                      CELLS_PER_AGENT * count / index->y.cells);
}

/* A band begins at the row of the agent that far through the old order. Taking the highest so far
 * keeps bands in order; the middle of three passes over those who have just crossed a seam. */
static uint32_t first_cell_of(const build *b, int number) {
  uint32_t width = (uint32_t)b->index->x.cells, cell = 0;
  if (number == b->bands) return width * (uint32_t)b->index->y.cells;
  for (int i = 1; i <= number; i++) {
    const uint32_t *keys = b->keys + (int64_t)(b->sorting->count - 3) * i / b->bands;
    uint32_t low = keys[0] < keys[1] ? keys[0] : keys[1], high = keys[0] ^ keys[1] ^ low;
    uint32_t middle = keys[2] < low ? low : keys[2] > high ? high : keys[2];
    if (cell < middle) cell = middle;
  }
  return cell / width * width;
}

static bool reaches_into(const eco_chunk *chunk, band part) {
  return chunk->most_key >= part.first_cell && chunk->least_key < part.first_cell + part.cells;
}

/* Leaves each of the band's cells holding the end of its run. */
static void count_cells(const build *b, band *part) {
  const uint32_t *keys = b->keys;
  uint32_t first = part->first_cell, cells = part->cells;
  int32_t *start = b->start + first;
  int before = 0;
  memset(start, 0, cells * sizeof *start);
  for (int chunk = 0; chunk < b->chunk_count; chunk++) {
    eco_run rows = rows_of(b, chunk);
    if (b->chunks[chunk].most_key < first) before += rows.end - rows.begin;
    if (!reaches_into(&b->chunks[chunk], *part)) continue;
    for (int row = rows.begin; row < rows.end; row++) {
      if (keys[row] - first < cells)
        start[keys[row] - first]++;
      else
        before += keys[row] < first;
    }
  }
  part->begin = before;
  part->end = ECO_KERNEL(eco_add_up, b->sorting->simd)(start, (int)cells, before);
}

/* Going backwards keeps the sort stable, and leaves each cell holding the start of its run. */
static void deal_rows(const build *b, band part) {
  const uint32_t *keys = b->keys;
  int32_t *start = b->start, *order = b->order;
  for (int chunk = b->chunk_count - 1; chunk >= 0; chunk--) {
    if (!reaches_into(&b->chunks[chunk], part)) continue;
    eco_run rows = rows_of(b, chunk);
    for (int row = rows.end - 1; row >= rows.begin; row--)
      if (keys[row] - part.first_cell < part.cells) order[--start[keys[row]]] = row;
  }
}

static void sort_crowd(const build *b, eco_run cell) {
  int count = cell.end - cell.begin;
  int32_t *order = b->order + cell.begin;
  eco_keyed_row *items = b->crowds + 2 * (size_t)cell.begin;
  eco_axis axis = b->index->x;
  for (int i = 0; i < count; i++)
    items[i] = (eco_keyed_row){(uint32_t)eco_axis_slice(&axis, b->sorting->x[order[i]]),
                               (uint32_t)order[i]};
  eco_sort_rows(items, items + count, count);
  for (int i = 0; i < count; i++) order[i] = (int32_t)items[i].row;
}

/* Strides of ECO_CROWD cannot miss a crowded cell. */
static void sort_crowds(const build *b, band part) {
  for (int at = part.begin; at < part.end; at += ECO_CROWD) {
    uint32_t key = b->keys[b->order[at]];
    bool last = key + 1 == part.first_cell + part.cells;
    eco_run cell = {b->start[key], last ? part.end : b->start[key + 1]};
    if (cell.end - cell.begin <= ECO_CROWD) continue;
    sort_crowd(b, cell);
    at = cell.end - 1;
  }
}

/* Slow agents mostly keep their neighbours in the order, so whole pieces can be copied. A piece is
 * copied with what follows it, which the next one writes over. Returns the first row that is left.
 */
static int copy_in_pieces(const build *b, band part) {
  const int32_t *order = b->order;
  int32_t *starts = (int32_t *)(b->crowds + 2 * (size_t)part.begin), count = 0;
  int row = part.begin;
  for (int most = (part.end - part.begin) / (PIECE / 4); row + PIECE <= part.end; count++) {
    if (count == most) return part.begin;
    starts[count] = row;
    while (++row < starts[count] + PIECE && order[row] == order[row - 1] + 1) continue;
  }
  for (int column = 0; column < b->sorting->column_count; column++) {
    const float *from = b->sorting->from[column];
    float *to = b->sorting->to[column];
    for (int i = 0; i < count; i++)
      memcpy(to + starts[i], from + order[starts[i]], PIECE * sizeof(float));
  }
  return row;
}

static void copy_in_order(const build *b, band part) {
  const eco_sorting *s = b->sorting;
  if (s->column_count >= MANY_COLUMNS) part.begin = copy_in_pieces(b, part);
  eco_gather_rows(s->from, s->to, s->column_count, b->order, part.begin, part.end);
}

static void sort_band(void *data, int number, int worker) {
  (void)worker;
  const build *b = data;
  band part = {.first_cell = first_cell_of(b, number)};
  part.cells = first_cell_of(b, number + 1) - part.first_cell;
  if (!part.cells) return;
  count_cells(b, &part);
  deal_rows(b, part);
  if (b->index->x.shift) sort_crowds(b, part);
  copy_in_order(b, part);
}

bool eco_index_build(eco_index *index, const eco_sorting *sorting, eco_error *error) {
  const eco_allocator *allocator = sorting->allocator;
  int count = sorting->count;
  size_t size = (size_t)count;
  index->count = 0;
  index->reach = sorting->reach;
  index->spacing = 0;
  if (!count) return true;

  build b = {index, sorting, .chunk_count = (count + CHUNK - 1) / CHUNK,
             .bands = eco_jobs_workers_for(sorting->jobs, count)};
  b.chunks =
      eco_buffer_reserve(&index->chunks, allocator, (size_t)b.chunk_count, sizeof *b.chunks, error);
  b.keys = eco_buffer_reserve(&index->keys, allocator, size + ECO_MAX_LANES, sizeof *b.keys, error);
  b.order = eco_buffer_reserve(&index->order, allocator, size, sizeof *b.order, error);
  b.start = eco_buffer_reserve(&index->starts, allocator, CELLS_PER_AGENT * size + 1,
                               sizeof *b.start, error);
  b.crowds = eco_buffer_reserve(&index->crowds, allocator, 2 * size, sizeof *b.crowds, error);
  if (eco_failed(error)) return false;

  if (count == 1) {
    index->x = (eco_axis){*sorting->x, *sorting->x, .cells = 1};
    index->y = (eco_axis){*sorting->y, *sorting->y, .cells = 1};
    b.start[0] = 0, b.start[1] = index->count = 1;
    index->start = b.start;
    for (int i = 0; i < sorting->column_count; i++)
      memcpy(sorting->to[i], sorting->from[i], sizeof(float));
    return true;
  }
  eco_jobs_run(sorting->jobs, count, find_bounds, &b, b.chunk_count);
  cut_grid(&b);
  eco_jobs_run(sorting->jobs, count, find_keys, &b, b.chunk_count);
  eco_jobs_run(sorting->jobs, count, sort_band, &b, b.bands);
  b.start[(size_t)index->x.cells * (size_t)index->y.cells] = count;
  index->start = b.start;
  index->count = count;
  return true;
}

void eco_index_free(eco_index *index, const eco_allocator *allocator) {
  eco_buffer_free(&index->starts, allocator);
  eco_buffer_free(&index->keys, allocator);
  eco_buffer_free(&index->order, allocator);
  eco_buffer_free(&index->crowds, allocator);
  eco_buffer_free(&index->chunks, allocator);
}

int eco_index_bisect(const eco_index *index, const float *x, eco_run cell, int slice) {
  enum { COUNTED = ECO_CROWD }; /* so few are counted sooner than bisected, since no load waits */
  const eco_axis axis = index->x;
  float edge = (float)slice;
  if (slice <= 0 || edge > axis.last_slice) return slice <= 0 ? cell.begin : cell.end;
  int at = cell.begin, left = cell.end - cell.begin, west = 0;
  for (; left > COUNTED; left -= left / 2)
    at += (x[at + left / 2 - 1] - axis.least) * axis.per_metre < edge ? left / 2 : 0;
  at = at < cell.end - COUNTED ? at : cell.end - COUNTED;
  for (int i = 0; i < COUNTED; i++) west += (x[at + i] - axis.least) * axis.per_metre < edge;
  return at + west;
}

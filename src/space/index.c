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
  SAMPLE = 256,
  MANY_COLUMNS = 16,
  FLOATS_IN_CACHE = 1 << 16,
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
  int begin, end;   /* its agents, once sorted */
  int pieces, rest; /* how many pieces of them can be copied whole, and the first row after those */
  bool moved;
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
  for (int i = 1; i < b->chunk_count; i++) all = eco_bounds_union(all, b->chunks[i].bounds);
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

/* Bands begin at rows that share out a sample of the agents evenly. */
static void cut_bands(const build *b, band *bands) {
  uint32_t width = (uint32_t)b->index->x.cells, end = width * (uint32_t)b->index->y.cells;
  if (b->bands > 1) {
    eco_keyed_row sample[2 * SAMPLE];
    for (int64_t i = 0; i < SAMPLE; i++)
      sample[i] = (eco_keyed_row){b->keys[b->sorting->count * i / SAMPLE], 0};
    eco_sort_rows(sample, sample + SAMPLE, SAMPLE);
    for (int i = b->bands - 1; i > 0; end = bands[i--].first_cell) {
      uint32_t first = sample[SAMPLE * i / b->bands].key / width * width;
      bands[i] = (band){.first_cell = first, .cells = end - first};
    }
  }
  bands[0] = (band){.cells = end};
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

/* Where each of a band's pieces begins. They take the room that its crowds were sorted in. */
static int32_t *pieces_of(const eco_index *index, const band *part) {
  return (int32_t *)((eco_keyed_row *)index->crowds.data + 2 * (size_t)part->begin);
}

/* Slow agents mostly keep their neighbours in the order, so whole pieces can be copied. */
static void find_pieces(const build *b, band *part) {
  const int32_t *order = b->order;
  int32_t *starts = pieces_of(b->index, part), count = 0;
  int row = part->begin;
  for (int most = (part->end - row) / (ECO_PIECE / 4); row + ECO_PIECE <= part->end; count++) {
    if (count == most) return;
    starts[count] = row;
    while (++row < starts[count] + ECO_PIECE && order[row] == order[row - 1] + 1) continue;
  }
  part->pieces = count, part->rest = row;
}

static void sort_band(void *data, int number, int worker) {
  (void)worker;
  const build *b = data;
  band part = ((band *)b->index->bands.data)[number];
  if (part.cells) count_cells(b, &part), deal_rows(b, part);
  if (b->index->x.shift) sort_crowds(b, part);
  for (int row = part.rest = part.begin; row < part.end && !part.moved; row++)
    part.moved = b->order[row] != row;
  if (b->sorting->column_count >= MANY_COLUMNS) find_pieces(b, &part);
  ((band *)b->index->bands.data)[number] = part;
}

/* After deaths alone, the rest are still in order, and only the starts of the cells have moved. A
 * cell of several slices may be out of order inside, so that grid is sorted as usual. */
static bool start_cells_if_in_order(const build *b) {
  enum { AT_ONCE = 64 };
  const uint32_t *keys = b->keys;
  int count = b->sorting->count, cells = b->index->x.cells * b->index->y.cells;
  int unordered = b->index->x.shift;
  for (int first = 1; first < count && !unordered; first += AT_ONCE)
    for (int i = first, end = count - first < AT_ONCE ? count : first + AT_ONCE; i < end; i++)
      unordered |= (int32_t)keys[i] < (int32_t)keys[i - 1];
  if (unordered) return false;
  int32_t *start = b->start;
  for (int cell = 0; cell < cells; cell++) start[cell] = count;
  for (int row = count - 1; row >= 0; row--) start[keys[row]] = row;
  for (int cell = cells - 1, next = count; cell >= 0; cell--)
    start[cell] = next = start[cell] < next ? start[cell] : next;
  return true;
}

bool eco_index_build(eco_index *index, const eco_sorting *sorting, eco_error *error) {
  const eco_allocator *allocator = sorting->allocator;
  int count = sorting->count;
  size_t size = (size_t)count;
  index->count = 0;
  index->reach = sorting->reach;
  index->spacing = 0;
  index->moved = false;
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
  band *bands = eco_buffer_reserve(&index->bands, allocator, (size_t)b.bands, sizeof *bands, error);
  if (eco_failed(error)) return false;

  if (count == 1) {
    index->x = (eco_axis){*sorting->x, *sorting->x, .cells = 1};
    index->y = (eco_axis){*sorting->y, *sorting->y, .cells = 1};
    b.start[0] = 0, b.start[1] = index->count = 1;
    index->start = b.start;
    return true;
  }
  eco_jobs_run(sorting->jobs, count, find_bounds, &b, b.chunk_count);
  cut_grid(&b);
  eco_jobs_run(sorting->jobs, count, find_keys, &b, b.chunk_count);
  if (!start_cells_if_in_order(&b)) {
    cut_bands(&b, bands);
    eco_jobs_run(sorting->jobs, count, sort_band, &b, b.bands);
    for (int i = 0; i < b.bands; i++) index->moved |= bands[i].moved;
  }
  b.start[(size_t)index->x.cells * (size_t)index->y.cells] = count;
  index->start = b.start;
  index->count = count;
  return true;
}

typedef struct {
  const eco_index *index;
  eco_simd simd;
  float *const *from, *const *to;
  int count;
} copying;

static void copy_band(void *data, int number, int worker) {
  (void)worker;
  const copying *c = data;
  const band *part = (const band *)c->index->bands.data + number;
  const int32_t *order = c->index->order.data;
  for (int i = 0; part->pieces && i < c->count; i++) ECO_KERNEL(eco_copy_pieces, c->simd)
  (c->from[i], c->to[i], order, pieces_of(c->index, part), part->pieces);
  eco_gather_rows(c->from, c->to, c->count, order, part->rest, part->end);
}

void eco_index_arrange(const eco_index *index, const eco_sorting *sorting, float **columns,
                       float **spares) {
  if (!index->moved) return;
  /* Spares that have just been read as columns are in the cache, and others would be fetched only
   * to be written over. So where all will not fit, a few spares serve for each turn. */
  int turn = FLOATS_IN_CACHE / index->count + 1;
  for (int first = 0; first < sorting->column_count; first += turn) {
    int count = sorting->column_count - first < turn ? sorting->column_count - first : turn;
    eco_jobs_run(sorting->jobs, index->count, copy_band,
                 &(copying){index, sorting->simd, columns + first, spares, count},
                 eco_jobs_workers_for(sorting->jobs, index->count));
    for (int i = 0; i < count; i++) {
      float *old = columns[first + i];
      columns[first + i] = spares[i], spares[i] = old;
    }
  }
}

void eco_index_free(eco_index *index, const eco_allocator *allocator) {
  eco_buffer_free(&index->starts, allocator);
  eco_buffer_free(&index->keys, allocator);
  eco_buffer_free(&index->order, allocator);
  eco_buffer_free(&index->crowds, allocator);
  eco_buffer_free(&index->chunks, allocator);
  eco_buffer_free(&index->bands, allocator);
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

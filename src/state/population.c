/* The living agents of one species. */
#include "state/population.h"

#include <string.h>

#include "base/jobs.h"
#include "state/rows.h"

/* Burial moves rows between threads' caches, so it takes this many times more to be worth threads.
 */
enum { WORTH_SHARING = 8 };

/* Columns start on a cache line. An odd number of lines apart, they do not compete for one set. */
static size_t stride_for(int capacity) {
  return (((size_t)capacity + 2 * (size_t)ECO_MAX_LANES - 1) / ECO_MAX_LANES | 1) * ECO_MAX_LANES;
}

bool eco_population_reserve(eco_population *population, int count, const eco_allocator *allocator,
                            eco_error *error) {
  if (population->block && count <= population->capacity) return true;
  int grown = (int)eco_grown((size_t)population->capacity,
                             2 * sizeof(float) * (size_t)population->column_count);
  int capacity = count > grown ? count : grown;
  size_t stride = stride_for(capacity), columns = (size_t)population->column_count;
  float *block = eco_allocate(allocator, stride, 2 * columns * sizeof(float) + 1, error);
  if (!block) return false;

  /* Kernels work on the lanes after the last row too. In a small population those are most of the
   * lanes, and rubbish there that reads as the tiniest numbers would slow them tenfold. */
  if (capacity <= 1024) memset(block, 0, stride * 2 * columns * sizeof(float));

  /* Pages that are not needed yet are left untouched, which saves both memory and time. */
  size_t living = (size_t)population->count, cleared = (size_t)count + ECO_MAX_LANES - living;
  uint8_t *doomed = memset(block + 2 * columns * stride, 0, stride);
  if (living) memcpy(doomed, population->doomed, living);
  for (size_t i = 0; i < columns; i++) {
    float *column = block + i * stride;
    if (living) memcpy(column, population->columns[i], living * sizeof(float));
    memset(column + living, 0, cleared * sizeof(float));
    population->columns[i] = column;
    population->spares[i] = column + columns * stride;
  }
  eco_free(allocator, population->block);
  population->block = block;
  population->doomed = doomed;
  population->capacity = capacity;
  return true;
}

void eco_population_free(eco_population *population, const eco_allocator *allocator) {
  eco_free(allocator, population->block);

  eco_buffer_free(&population->rows.slots, allocator);
}

bool eco_population_file(eco_population *population, const eco_allocator *allocator,
                         eco_error *error) {
  if (!eco_tag_map_reset(&population->rows, population->count, allocator, error)) return false;
  for (int row = 0; row < population->count; row++)
    eco_tag_map_put(&population->rows, eco_tags(population)[row], row);
  return true;
}

/* Rows change at every step, so a few agents are simply searched for. When more are asked for, all
 * are filed. What the file says is checked, so it never has to be told that it is stale. */
int eco_population_find(eco_population *population, uint32_t tag, const eco_allocator *allocator,
                        eco_error *error) {
  enum { SEARCHES_WORTH_FILING = 8 };
  const uint32_t *tags = eco_tags(population);
  int row = eco_tag_map_get(&population->rows, tag);
  if (row >= 0 && row < population->count && tags[row] == tag) return row;
  if (++population->searches == SEARCHES_WORTH_FILING) {
    population->searches = 0;
    if (!eco_population_file(population, allocator, error)) return -1;
  }
  for (row = 0; row < population->count; row++)
    if (tags[row] == tag) return row;
  return -1;
}

static int next_doomed(const eco_population *population, int row) {
  for (uint64_t marks; row + 8 <= population->count; row += 8) {
    memcpy(&marks, population->doomed + row, sizeof marks);
    if (marks) break;
  }
  while (row < population->count && !population->doomed[row]) row++;
  return row;
}

/* Where few die, the runs between them are moved whole. Many runs of one column are moved before
 * those of the next, so that memory is read in long streams. */
static void close_gaps(const eco_population *population, float *const *columns, int count,
                       int first) {
  enum { AT_ONCE = 256 };
  for (int dead[AT_ONCE + 1] = {first}, to = first; dead[0] < population->count;) {
    int runs = 0;
    for (; runs < AT_ONCE && dead[runs] < population->count; runs++)
      dead[runs + 1] = next_doomed(population, dead[runs] + 1);
    for (int i = 0; i < count; i++)
      for (int run = 0; run < runs; run++)
        memmove(columns[i] + to + (dead[run] - dead[0] - run), columns[i] + dead[run] + 1,
                (size_t)(dead[run + 1] - dead[run] - 1) * sizeof(float));
    to += dead[runs] - dead[0] - runs, dead[0] = dead[runs];
  }
}

typedef struct {
  const eco_population *population;
  eco_simd simd;
  int first, shares;
} burial;

/* Rows move down within a column, so threads share out the columns. */
static void bury_share(void *data, int share, int worker) {
  (void)worker;
  const burial *b = data;
  const eco_population *all = b->population;
  int from = all->column_count * share / b->shares,
      count = all->column_count * (share + 1) / b->shares - from;
  if (all->doomed_count > all->count / 32) ECO_KERNEL(eco_keep_rows, b->simd)
  (all->columns + from, count, all->doomed, b->first, all->count);
  else close_gaps(all, all->columns + from, count, b->first);
}

void eco_population_bury(eco_population *population, const eco_jobs *jobs, eco_simd simd) {
  if (!population->doomed_count) return;
  int first = next_doomed(population, 0), moved = (population->count - first) / WORTH_SHARING;
  burial b = {population, simd, first, eco_jobs_workers_for(jobs, moved)};
  eco_jobs_run(jobs, moved, bury_share, &b, b.shares);
  memset(population->doomed + first, 0, (size_t)(population->count - first));
  ECO_ASSERT(population->doomed_count <= population->count - first);
  population->count -= population->doomed_count;
  population->deaths += population->doomed_count;
  population->doomed_count = 0;
  population->sorted = false;
}

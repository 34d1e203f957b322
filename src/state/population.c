/* The living agents of one species. */
#include "state/population.h"
#include "state/rows.h"

#include <string.h>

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
    float *column = block + 2 * i * stride;
    if (living) memcpy(column, population->columns[i], living * sizeof(float));
    memset(column + living, 0, cleared * sizeof(float));
    population->columns[i] = column;
    population->spares[i] = column + stride;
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

/* Where few die, the runs between them are moved whole. */
static void close_gaps(eco_population *population, int first) {
  for (int to = first, dead = first, next; dead < population->count;
       to += next - dead - 1, dead = next) {
    next = next_doomed(population, dead + 1);
    for (int i = 0; next > dead + 1 && i < population->column_count; i++)
      memmove(population->columns[i] + to, population->columns[i] + dead + 1,
              (size_t)(next - dead - 1) * sizeof(float));
  }
}

void eco_population_bury(eco_population *population, eco_simd simd) {
  if (!population->doomed_count) return;
  int first = next_doomed(population, 0);
  eco_keep_kernel *keep = ECO_KERNEL(eco_keep_rows, simd);
  if (population->doomed_count > population->count / 32)
    keep(population->columns, population->column_count, population->doomed, first,
         population->count);
  else
    close_gaps(population, first);
  memset(population->doomed + first, 0, (size_t)(population->count - first));
  ECO_ASSERT(population->doomed_count <= population->count - first);
  population->count -= population->doomed_count;
  population->deaths += population->doomed_count;
  population->doomed_count = 0;
  population->sorted = false;
}

/* The living agents of one species: an array for each column, and their spatial index. */
#ifndef ECO_STATE_POPULATION_H
#define ECO_STATE_POPULATION_H

#include "base/limits.h"
#include "base/simd.h"
#include "base/tag_map.h"

/* A doomed agent's mark says when in the step it dies. This one is for a death that has no moment.
 */
enum { ECO_DOOMED = 1 };

static inline uint8_t eco_doom_at(float share) { return (uint8_t)(2 + (int)(share * 253.999F)); }

/* The share of the step that it lives. */
static inline float eco_share_lived(uint8_t mark) {
  return !mark ? 1 : mark == ECO_DOOMED ? 0 : ((float)mark - 1.5F) / 254;
}

typedef struct {
  int count, capacity, column_count;
  float *columns[ECO_MAX_COLUMNS];

  /* A stage reads `columns`, writes here and then swaps, so all agents read the same state. */
  float *spares[ECO_MAX_COLUMNS];
  void *block; /* holds both */

  /* Those who will die at the end of this step. Until then they keep their rows. */
  uint8_t *doomed;
  int doomed_count;

  eco_tag_map rows; /* as they were when last filed; see eco_population_find */
  int searches;     /* that it has been no help to; if they move, in this step */

  float fastest;           /* the top speed of its latest strides, where an act needs that */
  struct eco_index *index; /* see space/index.h */
  bool sorted;             /* the index matches the columns */
  bool resized;            /* since its bodies were filed as obstacles */
  bool thought;            /* since the world was created or loaded */

  int64_t births, deaths, released, departed;
  uint32_t placed;              /* how many were ever placed; see eco_release_agents */
  uint32_t dormant;             /* during the latest step */
  int64_t period, think_period; /* in ticks */
} eco_population;

static inline uint32_t *eco_tags(const eco_population *population) {
  return (uint32_t *)population->columns[0];
}

bool eco_population_reserve(eco_population *population, int count, const eco_allocator *allocator,
                            eco_error *error);
void eco_population_free(eco_population *population, const eco_allocator *allocator);
static inline void eco_population_swap(eco_population *population, int column) {
  float *old = population->columns[column];
  population->columns[column] = population->spares[column];
  population->spares[column] = old;
}

/* Brings `rows` up to date. */
bool eco_population_file(eco_population *population, const eco_allocator *allocator,
                         eco_error *error);

/* The row of the living agent with this tag; or -1, as also after an error. */
int eco_population_find(eco_population *population, uint32_t tag, const eco_allocator *allocator,
                        eco_error *error);

static inline void eco_population_doom(eco_population *population, int row, uint8_t mark) {
  population->doomed_count += !population->doomed[row];
  population->doomed[row] = mark;
}

/* Removes the doomed, and keeps the others in order. */
void eco_population_bury(eco_population *population, const eco_jobs *jobs, eco_simd simd);

#endif

/* A roll call: where every agent of one species is, in order of id. */
#ifndef ECO_REPORT_ROLL_H
#define ECO_REPORT_ROLL_H

#include "base/memory.h"
#include "base/sort.h"

typedef struct {
  eco_allocator allocator;
  eco_buffer room;
  int count;
  const eco_keyed_row *order; /* each row indexes the arrays below */
  const uint64_t *ids;
  const float *x, *y, *heading, *speed;
  const float *state; /* NULL for a species without states */
  const float *size;  /* NULL for one that is not solid */
} eco_roll;

/* Takes about `wanted` agents, or all when that is 0. The sample is drawn by id, so an agent that
 * is in it stays in it from step to step. */
bool eco_roll_call(eco_roll *roll, const eco_model *model, eco_world *world, int species,
                   int wanted, eco_error *error);
void eco_roll_free(eco_roll *roll);

#endif

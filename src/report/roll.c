/* A roll call. */
#include "report/roll.h"

#include "base/random.h"

bool eco_roll_call(eco_roll *roll, const eco_model *model, eco_world *world, int species,
                   int wanted, eco_error *error) {
  const eco_species_info *info = eco_model_species(model, species);
  const char *names[6] = {"x", "y", "heading", "speed"};
  size_t columns = 4;
  if (info->state_count) names[columns++] = "state";
  if (info->solid) names[columns++] = "body.size";
  size_t count = (size_t)eco_world_census(world, species).count;
  uint64_t *ids =
      eco_buffer_reserve(&roll->room, &roll->allocator, count,
                         sizeof *ids + 2 * sizeof(eco_keyed_row) + columns * sizeof(float), error);
  if (!ids) return false;
  eco_keyed_row *spare = (eco_keyed_row *)(ids + count), *order = spare + count;
  float *values = (float *)(order + count);
  for (size_t i = 0; i < columns; i++)
    if (!eco_world_read(world, species, names[i], values + i * count, count, error)) return false;

  if (!eco_world_read_ids(world, species, ids, count, error)) return false;
  roll->count = 0;
  for (size_t row = 0; row < count; row++)
    if (!wanted ||
        (uint64_t)eco_random_bits(0, (uint32_t)ids[row]) * count >> 32 < (uint64_t)wanted)
      order[roll->count++] = (eco_keyed_row){(uint32_t)ids[row], (uint32_t)row};
  eco_sort_rows(order, spare, roll->count);
  for (int i = 0; i < roll->count; i++) order[i].key = (uint32_t)(ids[order[i].row] >> 32);
  eco_sort_rows(order, spare, roll->count);
  roll->order = order, roll->ids = ids;
  roll->state = info->state_count ? values + 4 * count : NULL;
  roll->size = info->solid ? values + (columns - 1) * count : NULL;
  roll->x = values, roll->y = values + count, roll->heading = values + 2 * count,
  roll->speed = values + 3 * count;
  return true;
}

void eco_roll_free(eco_roll *roll) { eco_buffer_free(&roll->room, &roll->allocator); }

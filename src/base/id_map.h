/* A table from agents' ids to small numbers, such as rows. Start it at zero. */
#ifndef ECO_BASE_ID_MAP_H
#define ECO_BASE_ID_MAP_H

#include "base/memory.h"

typedef struct {
  eco_buffer slots;
  uint32_t mask; /* one less than the slots in use; 0 while there are none */
} eco_id_map;

/* Empties it, and makes room for `count` entries. */
bool eco_id_map_reset(eco_id_map *map, int count, const eco_allocator *allocator, eco_error *error);

/* How many entries it has room for. */
static inline int eco_id_map_room(const eco_id_map *map) { return (int)((map->mask + 1) / 2); }

/* The id must not be there already. */
void eco_id_map_put(eco_id_map *map, uint32_t id, int number);

/* Or -1. */
int eco_id_map_get(const eco_id_map *map, uint32_t id);

#endif

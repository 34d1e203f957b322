/* Scent marks on the tiles of the floor. */
#ifndef ECO_PARTS_MEMORY_SCENT_H
#define ECO_PARTS_MEMORY_SCENT_H

#include "space/world_floor.h"

typedef struct {
  float own, others; /* the latter is the strongest of theirs */
} eco_whiff;

struct eco_scent;

/* Starts to fetch a tile's marks from memory, so that several can be on their way at once. */
void eco_scent_expect(const struct eco_scent *scent, const eco_state *state, eco_tile tile);
eco_whiff eco_scent_at(const struct eco_scent *scent, const eco_state *state, eco_tile tile,
                       uint32_t tag);

#endif

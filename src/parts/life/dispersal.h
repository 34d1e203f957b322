/* Dispersal by a kernel: one leap, drawn again until it lands where it may. */
#ifndef ECO_PARTS_LIFE_DISPERSAL_H
#define ECO_PARTS_LIFE_DISPERSAL_H

#include "state/state.h"

typedef struct {
  int species;
  eco_program leap; /* gives x, y, and whether it cannot land there */
} eco_dispersal;

enum { ECO_MOST_LEAPS = 1000 };

/* `reader` is on a record with the keys `disperse`, `into` and `cell`. Returns NULL after an error.
 */
const eco_dispersal *eco_dispersal_read(eco_plan *plan, int species, const eco_reader *reader);

/* One that finds nowhere to land stays. */
bool eco_disperse(const eco_dispersal *dispersal, eco_state *state, const int32_t *rows, int count,
                  eco_error *error);

#endif

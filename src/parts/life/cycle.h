/* The cycle: the events of a species' year, in order. Each phase sees what the one before has left.
 */
#ifndef ECO_PARTS_LIFE_CYCLE_H
#define ECO_PARTS_LIFE_CYCLE_H

#include "parts/environment/calendar.h"
#include "parts/life/handling.h"

/* It has one of a breeding, a handling and a prize. */
typedef struct eco_phase {
  int species;
  eco_interval at, every;
  bool senses; /* the indexes must be up to date */
  const eco_breeding *breeding;
  const eco_handling *handling;
  const eco_prize *prize;
} eco_phase;

extern const eco_table eco_phase_table;

/* `reader` is on the record `life`. */
bool eco_cycle_build(eco_life *life, eco_plan *plan, const eco_senses *senses,
                     const eco_reader *reader);

bool eco_phase_run(const eco_phase *phase, eco_state *state, eco_nursery *nursery,
                   eco_contest *contest, eco_error *error);

#endif

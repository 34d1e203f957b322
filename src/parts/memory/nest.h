/* An animal's nest, for the other parts that choose it or lead to it. */
#ifndef ECO_PARTS_MEMORY_NEST_H
#define ECO_PARTS_MEMORY_NEST_H

#include "state/state.h"

typedef struct eco_nest eco_nest;

/* The species' first `nest` sense, or NULL. */
const eco_nest *eco_nest_of(const eco_plan *plan, int species);

/* Returns false for an animal that has no nest. */
bool eco_nest_place(const eco_nest *nest, const eco_state *state, int row, eco_position *at);

/* Gives the animal its nest at a place, and logs the event. */
bool eco_nest_move(const eco_nest *nest, eco_state *state, int row, eco_position to,
                   eco_error *error);

#endif

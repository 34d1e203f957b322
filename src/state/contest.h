/* Contests. Whatever several agents can want, such as prey, a trap or a nest, goes to the first to
 * come. Those who come together take turns by lot, so no row, species or thread is favoured. */
#ifndef ECO_STATE_CONTEST_H
#define ECO_STATE_CONTEST_H

#include "base/sort.h"
#include "state/state.h"

typedef struct {
  int species, row;
  uint32_t arrival; /* the lower comes first */
} eco_entrant;

/* Set `count` to 0 to begin one. */
typedef struct {
  eco_buffer entrants, order;
  int count;
} eco_contest;

/* Entrants are numbered from 0. One agent may enter several times. */
bool eco_contest_enter(eco_contest *contest, const eco_state *state, eco_entrant entrant,
                       eco_error *error);

static inline eco_entrant eco_contest_entrant(const eco_contest *contest, uint32_t number) {
  return ((const eco_entrant *)contest->entrants.data)[number];
}

/* The key of this step's lots for `prize`. The least lot wins, and no two agents draw the same. */
uint64_t eco_lots_for(const eco_state *state, const char *prize);

/* The entrants' numbers, as `row`, in the order of their turns; or NULL after an error. */
eco_keyed_row *eco_contest_settle(eco_contest *contest, const eco_state *state, const char *prize,
                                  eco_error *error);

void eco_contest_free(eco_contest *contest, const eco_allocator *allocator);

#endif

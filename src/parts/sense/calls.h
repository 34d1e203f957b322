/* Calls and displays. A caller notes the tick of its call, and a listener takes in those that were
 * made since its last thought. */
#ifndef ECO_PARTS_SENSE_CALLS_H
#define ECO_PARTS_SENSE_CALLS_H

#include "parts/sense/senses.h"

/* A caller's columns: how often it calls in this thought; whether no listener can still be waiting
 * for its last call; and that one's meaning and tick. */
enum {
  ECO_CALL_NOW,
  ECO_CALL_STALE,
  ECO_CALL_MEANING,
  ECO_CALL_TICK,
  ECO_CALL_COLUMNS = ECO_CALL_TICK + 2
};

typedef struct {
  const char *name;
  int species, first, event;
  bool display;
  eco_expr range;
  eco_expr wait; /* the longest time between any listener's thoughts */
} eco_call_kind;

typedef ECO_LIST(eco_call_kind *) eco_call_kinds;

/* All of a scenario's; or NULL after an error. */
static inline eco_call_kinds *eco_calls_of(eco_plan *plan) {
  return eco_plan_attach(plan, &eco_hear_part, sizeof(eco_call_kinds));
}

#endif

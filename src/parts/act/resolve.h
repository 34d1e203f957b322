/* Resolves the acts of a step. */
#ifndef ECO_PARTS_ACT_RESOLVE_H
#define ECO_PARTS_ACT_RESOLVE_H

#include "parts/act/acts.h"
#include "state/contest.h"

/* Room that resolving uses again each step. */
typedef struct {
  eco_contest contest;
  eco_buffer proposals, attempts, claims, choices;
} eco_claims;

/* The targets' indexes must be up to date. */
bool eco_acts_resolve(const eco_acts *acts, eco_state *state, eco_claims *claims, eco_error *error);

void eco_claims_free(eco_claims *claims, const eco_allocator *allocator);

#endif

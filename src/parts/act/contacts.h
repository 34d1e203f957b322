/* Contacts: which targets came within an act's reach during the step, and when. Both are taken to
 * have gone straight and at an even speed. */
#ifndef ECO_PARTS_ACT_CONTACTS_H
#define ECO_PARTS_ACT_CONTACTS_H

#include "parts/act/acts.h"

/* How far away a target can be as the step ends, and yet have been `within` during it. */
eco_expr eco_swept_range(eco_plan *plan, const eco_act *act, eco_expr within);

/* Notes how fast the act's targets have gone, which that and the search below need. */
void eco_contacts_prepare(const eco_act *act, eco_state *state);

/* Returns false to stop the search. */
typedef bool eco_contact_visitor(void *context, eco_contact contact);

/* Shows each target that is not doomed, and was in reach at some time between two shares of the
 * step. */
bool eco_contacts_visit(const eco_act *act, const eco_state *state, int row, float from, float to,
                        eco_contact_visitor *visit, void *context, eco_error *error);

#endif

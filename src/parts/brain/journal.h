/* The journal of a brain: the logged states that each agent has entered in its latest thought.
 *
 * It is one whole number. Each state is a digit from 1, and the first to be entered is the highest.
 */
#ifndef ECO_PARTS_BRAIN_JOURNAL_H
#define ECO_PARTS_BRAIN_JOURNAL_H

#include "state/plan.h"

enum { ECO_JOURNAL_ROOM = 1 << 24 }; /* a float counts this far exactly */

/* Gives each logged state its digit, and the others 0. Returns the base. */
int eco_journal_digits(const eco_reader *activities, int count, int *digits);

/* Logs the states `passed`, and then the one `entered` unless that is -1. */
bool eco_journal_build(eco_plan *plan, eco_species *species, const eco_reader *activities,
                       eco_expr passed, eco_expr entered);

#endif

/* Links that are mutual: each of a pair refers to the other, and nobody is in two. */
#ifndef ECO_PARTS_MEMORY_PAIRS_H
#define ECO_PARTS_MEMORY_PAIRS_H

#include "parts/sense/senses.h"

/* `reader` is on the link's record. The link's column and its `lost` are the species' last. */
bool eco_pairs_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_sense *sense);

enum { ECO_LOST_IN_CYCLE = 2 }; /* in a link's column `lost`, until the step ends */

#endif

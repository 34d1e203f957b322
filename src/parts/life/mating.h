/* Finding a mate. */
#ifndef ECO_PARTS_LIFE_MATING_H
#define ECO_PARTS_LIFE_MATING_H

#include "parts/sense/senses.h"

typedef struct {
  eco_expr found;
  const eco_sight *among; /* NULL after an error */
  eco_referent father;
} eco_mate;

/* `reader` is on a record with the keys `mate` and `prefer`. Only those for which `looks` holds do.
 */
eco_mate eco_mate_read(eco_plan *plan, int species, const eco_senses *senses,
                       const eco_reader *reader, eco_expr looks);

#endif

/* Occupancies, as heat maps beside what was observed. */
#ifndef ECO_REPORT_HEAT_H
#define ECO_REPORT_HEAT_H

#include "report/writer.h"

/* It writes nothing for a scenario that has none. */
void eco_heat_maps(eco_writer *out, const eco_world *world);

#endif

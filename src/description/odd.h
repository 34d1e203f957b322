/* A model's description for a paper, under the headings of the ODD protocol (Grimm et al. 2020). */
#ifndef ECO_DESCRIPTION_ODD_H
#define ECO_DESCRIPTION_ODD_H

#include "description/typeset.h"

/* Every description says this near its start. */
#define ECO_ODD_SIGNATURE "The model description follows the ODD"

/* `world` is at step 0, and gives the values that follow from the parameters. `name` is the title,
 * where the scenario has none. */
bool eco_odd_write(eco_writer *out, eco_format format, const char *name, const eco_world *world,
                   eco_error *error);

#endif

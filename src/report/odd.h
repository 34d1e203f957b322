/* A model's description, under the headings of the ODD protocol (Grimm et al. 2020). */
#ifndef ECO_REPORT_ODD_H
#define ECO_REPORT_ODD_H

#include "report/writer.h"

/* `world` is at step 0, and gives the values that follow from the parameters. */
bool eco_odd_page(eco_writer *out, const char *name, const eco_world *world, eco_error *error);

#endif

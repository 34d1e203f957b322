/* How often each rule of each brain was considered and fired: as CSV, and in the report. */
#ifndef ECO_REPORT_USAGE_H
#define ECO_REPORT_USAGE_H

#include "report/writer.h"
#include "sim/inspect.h"

/* "never considered" or "never fired"; or NULL, when the rule fired, its species never had a
 * thought, a parameter switches it off, or it is the library's. */
const char *eco_usage_complaint(const eco_usage *usage);

void eco_usage_write(eco_writer *out, const eco_model *model, const eco_world *world);
void eco_usage_section(eco_writer *out, const eco_model *model, const eco_world *world);

#endif

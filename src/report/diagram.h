/* A brain, drawn. */
#ifndef ECO_REPORT_DIAGRAM_H
#define ECO_REPORT_DIAGRAM_H

#include "base/memory.h"
#include "report/writer.h"

/* A figure: states round a ring, with a numbered arrow for each way between them; or, where
 * preferences flow, layers from the top down. The species must have a brain. */
void eco_diagram_draw(eco_writer *out, const eco_model *model, int species, eco_region *region,
                      eco_error *error);

#endif

/* The user's own drawings, as SVG. Its units are metres, and its y is the world's with a minus. */
#ifndef ECO_REPORT_BACKDROP_H
#define ECO_REPORT_BACKDROP_H

#include "report/writer.h"
#include "space/layout.h"

void eco_write_drawing(eco_writer *out, const eco_drawing *drawing);

#endif

/* Occupancies, as heat maps beside what was observed. */
#ifndef ECO_REPORT_HEAT_H
#define ECO_REPORT_HEAT_H

#include "base/number.h"
#include "report/writer.h"

/* For a heat from 0 to 1. */
eco_digits eco_heat_colour(double heat);

typedef struct {
  const char *title;
  const double *values; /* row by row from the north-west */
  int columns, rows;
  double width, height, hottest;
} eco_heat_grid;

void eco_heat_grid_draw(eco_writer *out, const eco_heat_grid *grid);

/* It writes nothing for a scenario that has none. */
void eco_heat_maps(eco_writer *out, const eco_world *world);

#endif

/* The CSV files of a run, written a step at a time. */
#ifndef ECO_REPORT_TABLES_H
#define ECO_REPORT_TABLES_H

#include "report/roll.h"
#include "report/writer.h"
#include "sim/inspect.h"

void eco_populations_begin(eco_writer *out);
void eco_populations_add(eco_writer *out, const eco_model *model, const eco_world *world);

void eco_events_begin(eco_writer *out);
void eco_events_add(eco_writer *out, const eco_model *model, const eco_world *world);

void eco_measures_begin(eco_writer *out, const eco_model *model);
void eco_measures_add(eco_writer *out, const eco_model *model, const eco_world *world,
                      const double *values);

void eco_occupancy_write(eco_writer *out, const eco_world *world);

#define ECO_TRACKS_HEADING "step,time,species,id,x,y,heading,speed,state"
bool eco_tracks_add(eco_writer *out, const eco_model *model, eco_world *world, eco_roll *roll,
                    eco_error *error);

/* A comma, and then the number; or nothing after it, when the number is NaN. */
void eco_write_field(eco_writer *out, double value);

#endif

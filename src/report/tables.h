/* The CSV files of a run, written a step at a time. */
#ifndef ECO_REPORT_TABLES_H
#define ECO_REPORT_TABLES_H

#include "report/roll.h"
#include "report/writer.h"
#include "sim/inspect.h"
#include "state/plan.h"

void eco_populations_begin(eco_writer *out);
void eco_populations_add(eco_writer *out, const eco_model *model, const eco_world *world);

/* In a world that lies on a map, events and tracks also have `date`, if it has a calendar, and
 * `map_x` and `map_y`. */
void eco_events_begin(eco_writer *out, const eco_model *model);
void eco_events_add(eco_writer *out, const eco_model *model, const eco_world *world);

void eco_measures_begin(eco_writer *out, const eco_model *model);
void eco_measures_add(eco_writer *out, const eco_model *model, const eco_world *world,
                      const double *values);

#define ECO_PEDIGREE_HEADING "step,time,species,id,mother,father,sex"

/* Those alive at the beginning, and those who are released, have no parents. */
bool eco_any_pedigree(const eco_model *model);
void eco_pedigree_begin(eco_writer *out, const eco_world *world);
void eco_pedigree_add(eco_writer *out, const eco_world *world);

void eco_occupancy_write(eco_writer *out, const eco_world *world);

#define ECO_TRACKS_HEADING "step,time,species,id,x,y,heading,speed,state"

/* What goes into tracks.csv. */
typedef struct {
  int64_t steps; /* between its rows; or 0 */
  double time;   /* instead; or 0 */
  bool left_out[ECO_MAX_SPECIES];
  eco_names columns; /* traits and drives; blank for a species that lacks one */
} eco_track_choice;

void eco_tracks_begin(eco_writer *out, const eco_model *model, const eco_track_choice *choice);
bool eco_tracks_add(eco_writer *out, const eco_model *model, eco_world *world,
                    const eco_track_choice *choice, eco_roll *roll, eco_error *error);

/* A comma, and then the number; or nothing after it, when the number is NaN. */
void eco_write_field(eco_writer *out, double value);

#endif

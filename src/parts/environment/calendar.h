/* Times that follow the calendar. Where a scenario has `weather`, the whole years in one that is
 * written in years are calendar years, so that a yearly event keeps its date. */
#ifndef ECO_PARTS_ENVIRONMENT_CALENDAR_H
#define ECO_PARTS_ENVIRONMENT_CALENDAR_H

#include "expr/read.h"
#include "state/state.h"

typedef struct {
  eco_expr seconds; /* at 365 days to a year; or ECO_ABSENT */
  bool in_years;
} eco_interval;

eco_interval eco_read_calendar_time(const eco_reader *reader, const char *name);

/* The time of the run that is `count` intervals after `from`. */
double eco_calendar_after(const eco_state *state, double from, eco_interval interval, double count);

/* How many whole intervals after `from` have gone by `time`; -1 before `from`. */
double eco_calendar_count(const eco_state *state, double from, eco_interval interval, double time);

/* How much of the species' step falls between two times of the year, from 0 to 1. */
eco_expr eco_share_in_season(eco_plan *plan, const eco_species *species, eco_vector season);

#endif

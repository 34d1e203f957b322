/* Times that follow the calendar. */
#include "parts/environment/calendar.h"

#include "import/dates.h"
#include "parts/environment/weather.h"

eco_interval eco_read_calendar_time(const eco_reader *reader, const char *name) {
  const eco_node *node = eco_given(reader, name);
  if (!node) return (eco_interval){eco_read(reader, name), false};
  eco_value value = eco_read_node(reader, eco_record_key(&reader->record, name), node);
  return (eco_interval){value.expr, value.in_years};
}

/* A step of a year or more could not keep to a date. */
static bool follows_calendar(const eco_state *state, eco_interval interval) {
  return interval.in_years && eco_weather_of(state->plan) && state->clock.tick_length < ECO_YEAR;
}

/* Leap days do not fit steps longer than a day, so a date falls on the nearest of those. */
double eco_calendar_after(const eco_state *state, double from, eco_interval interval,
                          double count) {
  double span = eco_shared_value(state, interval.seconds) * count,
         years = floor(span / ECO_YEAR + 1e-9), step = state->clock.tick_length;
  if (!follows_calendar(state, interval) || years < 1 || years > 1e9) return from + span;
  double date = eco_weather_of(state->plan)->start + from,
         leap = eco_date_years_on(date, years) - date - years * ECO_YEAR;
  return from + span + (step > ECO_DAY ? step * floor(leap / step + 0.5) : leap);
}

double eco_calendar_count(const eco_state *state, double from, eco_interval interval, double time) {
  double each = eco_shared_value(state, interval.seconds), most = floor((time - from) / each);
  if (most < 1 || !follows_calendar(state, interval)) return fmax(most, -1);
  double least = fmax(floor(most * 0.999 - state->clock.tick_length / each) - 1, 0);
  for (int i = 0; least < most && i < 64; i++) {
    double middle = ceil((least + most) / 2);
    if (eco_calendar_after(state, from, interval, middle) <= time)
      least = middle;
    else
      most = middle - 1;
  }
  return least;
}

/* The time that has been in season, of all since one began. */
static eco_expr time_in_season(eco_graph *g, eco_expr since, eco_expr length) {
  eco_expr year = eco_number(g, ECO_YEAR), years = ex_floor(g, ex_div(g, since, year));
  return ex_add(g, ex_mul(g, years, length),
                ex_min(g, ex_sub(g, since, ex_mul(g, years, year)), length));
}

eco_expr eco_share_in_season(eco_plan *plan, const eco_species *species, eco_vector season) {
  eco_graph *g = &plan->graph;
  const struct eco_weather_plan *weather = eco_weather_of(plan);
  eco_expr since = ex_sub(g, species->time, season.x), length = ex_sub(g, season.y, season.x);
  if (weather)
    since = ex_add(g, since,
                   ex_sub(g, ex_times(g, weather->day, ECO_DAY),
                          eco_scope_find(&plan->scope, "time")->value.expr));
  length =
      ex_if(g, ex_less(g, length, ECO_ZERO), ex_add(g, length, eco_number(g, ECO_YEAR)), length);
  eco_expr share = ex_div(g,
                          ex_sub(g, time_in_season(g, ex_add(g, since, species->dt), length),
                                 time_in_season(g, since, length)),
                          species->dt);
  return ex_if(g, ex_less(g, eco_number(g, 1e-6), share), share, ECO_ZERO);
}

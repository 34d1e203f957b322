/* The units that users' tables have. */
#include "base/limits.h"
#include "base/maths.h"
#include "base/text.h"
#include "import/headings.h"

static const eco_column_unit units[] = {
    {ECO_OF_LENGTH, "m", "m|metre|metres|meter|meters", .factor = 1},
    {ECO_OF_LENGTH, "cm", "cm", .factor = 0.01},
    {ECO_OF_LENGTH, "mm", "mm", .factor = 0.001},
    {ECO_OF_LENGTH, "km", "km", .factor = 1000},
    {ECO_OF_LENGTH, "um", "um|µm|μm|micron|microns", .factor = 1e-6},
    {ECO_OF_LENGTH, "in", "in|inch|inches", .factor = 0.0254},
    {ECO_OF_LENGTH, "ft", "ft|foot|feet", .factor = 0.3048},
    {ECO_OF_LENGTH, "px", "px|pixel|pixels", .factor = 0},
    {ECO_OF_TIME, "s", "s|sec|secs|second|seconds", .factor = 1},
    {ECO_OF_TIME, "ms", "ms|msec|milliseconds", .factor = 1e-3},
    {ECO_OF_TIME, "us", "us|µs|μs|usec|microseconds", .factor = 1e-6},
    {ECO_OF_TIME, "ns", "ns|nanoseconds", .factor = 1e-9},
    {ECO_OF_TIME, "min", "min|mins|minute|minutes", .factor = 60},
    {ECO_OF_TIME, "h", "h|hr|hrs|hour|hours", .factor = 3600},
    {ECO_OF_TIME, "days", "d|day|days", .factor = 86400},
    {ECO_OF_TIME, "frames", "frame|frames", .factor = 0},
    {ECO_OF_SPEED, "m/s", "m/s|mps|m s-1", .factor = 1},
    {ECO_OF_SPEED, "0.1 m/s", "0.1 m/s", .factor = 0.1},
    {ECO_OF_SPEED, "cm/s", "cm/s", .factor = 0.01},
    {ECO_OF_SPEED, "km/h", "km/h|kph|kmph|km/hr", .factor = 1 / 3.6},
    {ECO_OF_SPEED, "mph", "mph", .factor = 0.44704},
    {ECO_OF_SPEED, "knots", "kn|kt|kts|knot|knots", .factor = 1852.0 / 3600},
    {ECO_OF_TEMPERATURE, "°C", "c|°c|ºc|deg c|degrees c|celsius", .factor = 1},
    {ECO_OF_TEMPERATURE, "0.1 °C", "0.1 c|0.1 °c", .factor = 0.1},
    {ECO_OF_TEMPERATURE, "°F", "f|°f|ºf|deg f|degrees f|fahrenheit", 5.0 / 9, .offset = -32},
    {ECO_OF_TEMPERATURE, "K", "k|kelvin", 1, .offset = -273.15},
    {ECO_OF_ANGLE, "deg", "deg|°|º|degree|degrees", .factor = 1},
    {ECO_OF_ANGLE, "10 deg", "10s deg|10 deg", .factor = 10},
    {ECO_OF_ANGLE, "rad", "rad|radian|radians", .factor = 180 / ECO_PI},
    {ECO_OF_RAIN, "mm", "mm", .factor = 1},
    {ECO_OF_RAIN, "0.1 mm", "0.1 mm", .factor = 0.1},
    {ECO_OF_RAIN, "cm", "cm", .factor = 10},
    {ECO_OF_RAIN, "in", "in|inch|inches", .factor = 25.4},
    {ECO_OF_RAIN, "mm/h", "mm/h|mm/hr|mm/hour", 1, .per = 3600},
    {ECO_OF_RAIN, "in/h", "in/h|in/hr", 25.4, .per = 3600},
    {ECO_OF_RAIN, "mm/day", "mm/day|mm/d", 1, .per = 86400},
};

const eco_column_unit *eco_column_unit_named(const char *name, eco_unit_kind kind) {
  for (int i = 0; i < ECO_COUNT_OF(units); i++)
    if ((kind == units[i].kind || kind == ECO_OF_ANY_KIND) &&
        eco_is_one_of(name, units[i].spellings))
      return &units[i];
  return NULL;
}

double eco_unit_factor(const char *name, eco_unit_kind kind) {
  const eco_column_unit *unit = eco_column_unit_named(name, kind);
  return unit ? unit->factor : 0;
}

const eco_column_unit *eco_heading_take_unit(eco_heading *h, int index, eco_unit_kind kind,
                                             const char *given, const char *usual) {
  eco_heading_column *column = &h->columns.items[index];
  const char *name = given ? given : *column->unit || !usual ? column->unit : usual, *all = "";
  const eco_column_unit *unit = eco_column_unit_named(name, kind);
  if (unit && unit->factor > 0) return column->unit = unit->name, unit;
  for (int i = 0; i < ECO_COUNT_OF(units); i++)
    if (units[i].kind == kind && units[i].factor > 0) all = eco_listed(h, all, units[i].name);
  eco_reject(h->error, h->site,
             "the unit of `%.60s` is not known; give `units: {%s: UNIT}`, with one of %s",
             column->name, column->role, all);
  return NULL;
}

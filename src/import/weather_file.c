/* Reads records of the weather. */
#include "import/weather_file.h"

#include <math.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"
#include "import/dates.h"

static const struct {
  eco_headings names;
  double least, most;
} channels[ECO_CHANNELS] = {
    [ECO_TEMPERATURE] = {"temperature temp air_temperature temperature_2m tavg", -100, 100},
    [ECO_WIND_SPEED] = {"wind_speed wind wind_speed_10m wspd", 0, 150},
    [ECO_WIND_FROM] = {"wind_from wind_direction wind_dir wind_direction_10m wdir", 0, 360},
    [ECO_RAIN] = {"rain rainfall precipitation precip prcp", 0, 5000},
    [ECO_FOG] = {"fog", 0, 1},
};

static const struct {
  eco_headings names;
  double offset, factor;
} units[] = {{"c degc celsius ms deg degrees mm", 0, 1},
             {"f degf fahrenheit", -32, 5.0 / 9},
             {"k kelvin", -273.15, 1},
             {"kmh kph", 0, 1 / 3.6},
             {"mph", 0, 0.44704},
             {"kn kt knots", 0, 1852.0 / 3600},
             {"in inch inches", 0, 25.4},
             {"cm", 0, 10}};

/* A table may have its date and its time of day in one column, or in two. */
static bool read_times(eco_records *records, const eco_sheet *sheet, double *times,
                       eco_region *region, eco_error *error) {
  int date = eco_sheet_column(sheet, "date datetime timestamp"),
      time = eco_sheet_column(sheet, "time");
  records->dated = date >= 0 || strpbrk(eco_sheet_at(sheet, 0, time).text, "-/:");
  for (int row = 0; row < sheet->rows; row++) {
    eco_sheet_cell cell = eco_sheet_at(sheet, row, date >= 0 ? date : time);
    if (date >= 0 && time >= 0)
      cell.text =
          eco_region_format(region, error, "%s %s", cell.text, eco_sheet_at(sheet, row, time).text);
    if (!(records->dated ? eco_date_read(cell.text, &times[row], cell.site, error)
                         : eco_sheet_number(cell, &times[row], error)))
      return false;
    if (isnan(times[row]) || (row && times[row] <= times[row - 1]))
      return eco_reject(error, cell.site,
                        "each record needs a time that is later than the one before");
  }
  int last = sheet->rows - 1;
  times[last + 1] = times[last] + (last ? times[last] - times[last - 1] : ECO_DAY);
  records->first = times[0], records->length = times[last + 1] - times[0];
  return true;
}

static bool read_channel(eco_records *records, const eco_sheet *sheet, const double *times,
                         eco_channel channel, eco_region *region, eco_error *error) {
  int column = eco_sheet_column(sheet, channels[channel].names), unit = 0;
  if (column < 0) return true;
  eco_sheet_cell heading = eco_sheet_at(sheet, -1, column);
  bool hourly = eco_sheet_has_unit(sheet, column, "mmh mmhr");
  while (!hourly && channel != ECO_WIND_FROM && strpbrk(heading.text, "([") &&
         !eco_sheet_has_unit(sheet, column, units[unit].names))
    if (++unit == ECO_COUNT_OF(units))
      return eco_reject(error, heading.site,
                        "the unit of `%.60s` is not known; use C, F, K, m/s, km/h, mph, knots, mm, "
                        "mm/h, cm or in",
                        heading.text);
  for (int row = 0; row < sheet->rows; row++) {
    eco_sheet_cell cell = eco_sheet_at(sheet, row, column);
    double value;
    if (!eco_sheet_number(cell, &value, error)) return false;
    if (isnan(value) || value == -999 || value == -9999) continue;
    value = (value + units[unit].offset) * units[unit].factor;
    if (value < channels[channel].least || value > channels[channel].most)
      return eco_reject(error, cell.site,
                        "`%.60s` cannot be %s; leave a missing value blank, and put any unit in "
                        "the heading, in brackets",
                        heading.text, cell.text);
    if (channel == ECO_WIND_FROM) value *= ECO_PI / 180;
    if (channel == ECO_RAIN && !hourly) value *= 3600 / (times[row + 1] - times[row]);
    if (!ECO_APPEND(region, records->channels[channel], error, (eco_reading_at){times[row], value}))
      return false;
  }
  return true;
}

bool eco_records_read(eco_records *records, eco_region *region, const char *name, const char *bytes,
                      size_t size, eco_error *error) {
  eco_sheet sheet;
  if (!eco_sheet_read(&sheet, region, name, bytes, size, "time date datetime timestamp", error))
    return false;
  double *times = ECO_NEW(region, double, sheet.rows + 1, error);
  int readings = 0;
  if (!times || !read_times(records, &sheet, times, region, error)) return false;
  for (int channel = 0; channel < ECO_CHANNELS; channel++) {
    if (!read_channel(records, &sheet, times, (eco_channel)channel, region, error)) return false;
    readings += records->channels[channel].count;
  }
  return readings || eco_reject(error, sheet.cells[0].site,
                                "this table has no values under `temperature`, `wind_speed`, "
                                "`wind_from`, `rain` or `fog`");
}

double eco_records_at(const eco_records *records, eco_channel channel, double time) {
  const eco_reading_at *all = records->channels[channel].items;
  int low = 0, count = records->channels[channel].count;
  time -= records->length * floor((time - records->first) / records->length);
  for (int high = count; high - low > 1;) {
    int middle = (low + high) / 2;
    if (all[middle].time <= time)
      low = middle;
    else
      high = middle;
  }
  if (channel == ECO_RAIN || channel == ECO_WIND_FROM || low == count - 1 || time < all[low].time)
    return all[low].value;
  return all[low].value + (all[low + 1].value - all[low].value) * (time - all[low].time) /
                              (all[low + 1].time - all[low].time);
}

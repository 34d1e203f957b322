/* Dates in the Gregorian calendar. */
#include "formats/dates.h"

#include <math.h>

#include "base/number.h"
#include "base/text.h"

static double days_before_year(double year) {
  return 365 * (year - 1970) + floor((year - 1969) / 4) - floor((year - 1901) / 100) +
         floor((year - 1601) / 400);
}

/* `month` counts from 0, and may be 12. */
static double days_before_month(double year, int month) {
  static const int days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  return days[month] + (month > 1 ? days_before_year(year + 1) - days_before_year(year) - 365 : 0);
}

/* Reads one of `before`, unless that is NULL, and then digits. Gives -1 where there are none. */
static int read_part(const char **at, const char *before) {
  int value = 0;
  if (before && !(**at && strchr(before, **at))) return -1;
  const char *digit = *at + (before != NULL), *first = digit;
  for (; eco_is_digit(*digit) && digit < first + 4; digit++) value = 10 * value + *digit - '0';
  if (digit > first) *at = digit;
  return digit > first ? value : -1;
}

bool eco_date_read(const char *text, double *seconds, eco_site site, eco_error *error) {
  const char *at = text;
  int year = read_part(&at, NULL), month = read_part(&at, "-/.") - 1,
      day = read_part(&at, "-/.") - 1, hour = read_part(&at, "Tt "), minute = read_part(&at, ":"),
      second = read_part(&at, ":");
  double fraction = 0;
  if (second >= 0 && *at == '.') at += eco_number_scan(at, &fraction);
  at += strspn(at, " ");
  bool ends = !*at || (hour >= 0 && (strchr("Zz+-", *at) || eco_same(at, "UTC")));
  if (!ends || year < 1000 || month < 0 || month > 11 || day < 0 ||
      day >= days_before_month(year, month + 1) - days_before_month(year, month) || hour > 24 ||
      minute > 59 || second > 60)
    return eco_reject(error, site,
                      "`%.60s` is not a date that can be read one way only; write the year first, "
                      "as in 2026-06-21 14:30",
                      text);
  *seconds = (days_before_year(year) + days_before_month(year, month) + day) * ECO_DAY +
             3600 * fmax(hour, 0) + 60 * fmax(minute, 0) + fmax(second, 0) + fraction;
  return true;
}

eco_date_in_year eco_date_within_year(double seconds) {
  double days = seconds / ECO_DAY, year = floor(1970 + days / 365.2425);
  year += (days >= days_before_year(year + 1)) - (days < days_before_year(year));
  double day = days - days_before_year(year);
  int month = 0;
  while (month < 11 && day >= days_before_month(year, month + 1)) month++;
  double first = days_before_month(year, month);
  return (eco_date_in_year){day,
                            month + (day - first) / (days_before_month(year, month + 1) - first)};
}

/* Dates and times of day, as seconds from the start of 1970 in the same time zone. */
#ifndef ECO_FORMATS_DATES_H
#define ECO_FORMATS_DATES_H

#include "base/error.h"

enum { ECO_DAY = 86400 };

/* Takes 2026-06-21 or 2026/6/21, with or without a time such as 06:30 or T06:30:15Z. A zone is
 * ignored. */
bool eco_date_read(const char *text, double *seconds, eco_site site, eco_error *error);

/* Days since the year began, with the part of a day, and months likewise. */
typedef struct {
  double day, month;
} eco_date_in_year;

eco_date_in_year eco_date_within_year(double seconds);

#endif

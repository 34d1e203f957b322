/* A site's own records: what each device caught, or how much of its bait was taken, by date. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_RECORDS_H
#define ECO_MODULES_PEST_CONTROL_HOST_RECORDS_H

#include "import/dates.h"
#include "modules/pest_control/host/siting.h"

typedef struct {
  const char *number;
  eco_site site;
  eco_post post; /* `used` is its total in the records */
} eco_logged_device;

typedef struct {
  int device, day; /* from the first date */
  double amount;   /* NaN where it is put down */
  eco_site site;
} eco_visit;

typedef struct {
  const char *log, *positions, *since; /* the last two may be NULL */
  eco_date_order order;

  ECO_LIST(eco_logged_device) devices;
  ECO_LIST(eco_visit) visits; /* in order of day */
  double first_date;
  int days;
} eco_site_records;

/* Fill in the first four. `world` gives the capacities. */
bool eco_site_records_read(eco_site_records *records, const eco_world *world, eco_region *region,
                           eco_error *error);

#endif

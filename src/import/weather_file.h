/* Records of the weather, from a table. */
#ifndef ECO_IMPORT_WEATHER_FILE_H
#define ECO_IMPORT_WEATHER_FILE_H

#include "import/sheet.h"

typedef enum {
  ECO_TEMPERATURE,
  ECO_WIND_SPEED,
  ECO_WIND_FROM,
  ECO_RAIN,
  ECO_FOG,
  ECO_CHANNELS
} eco_channel;

typedef struct {
  double time, value;
} eco_reading_at;

typedef struct {
  double first, length; /* they begin again after this long */
  bool dated;           /* or else times are in seconds from the start */
  ECO_LIST(eco_reading_at) channels[ECO_CHANNELS];
} eco_records;

bool eco_records_read(eco_records *records, eco_region *region, const char *name, const char *bytes,
                      size_t size, eco_error *error);

/* The channel must have a reading. Rain and the wind's direction hold until the next; the rest
 * change evenly. */
double eco_records_at(const eco_records *records, eco_channel channel, double time);

#endif

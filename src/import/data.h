/* A file that a scenario names. Its reader replaces its text by what that meant, which is what a
 * snapshot, a plan or a replay stores; docs/formats.md has the forms. */
#ifndef ECO_IMPORT_DATA_H
#define ECO_IMPORT_DATA_H

#include "base/memory.h"

/* The request for a file's own bytes, such as those of a 3D model. */
#define ECO_AS_SAVED "\nwhat bytes"

typedef struct eco_data {
  const char *name, *asked_by;
  const char *kind; /* "raster", "grid", "drawing", "table", "weather", or a request of map.h */
  eco_region *region;
  eco_buffer bytes; /* a zero follows them */
  size_t size;
  ECO_LIST(double) numbers; /* none until it has been read */
  const char *account;      /* of the columns that were taken; or NULL */

  bool only_shown; /* it changes no result */

  /* It was stored in format 1, as it was saved. Every question has the answer that 0.1.0 took. */
  bool first_release;
} eco_data;

bool eco_data_add_bytes(void *data, const char *bytes, size_t size); /* an eco_sink */
bool eco_data_add_numbers(eco_data *data, const double *numbers, int count, eco_error *error);

/* Takes its bytes away, for the caller to read and to free. */
eco_buffer eco_data_take_bytes(eco_data *data);

/* Says that what was stored makes no sense. Returns false. */
bool eco_data_refuse(const eco_data *data, eco_error *error);

/* Gives `sink` a text as UTF-8, however it was saved. The host defines this; the core alone takes
 * every text for UTF-8. A byte that is not text comes out as a zero. */
bool eco_text_decode(const char *bytes, size_t size, eco_sink *sink, void *context);

#endif

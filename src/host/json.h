/* Small helpers over jansson. */
#ifndef ECO_HOST_JSON_H
#define ECO_HOST_JSON_H

#include "base/warnings.h"
#include "report/writer.h"
#include <jansson.h>

/* Null for one that is not finite, and an integer for one that is whole. */
json_t *eco_json_number(double value);

/* A path need not be UTF-8, but JSON must be. */
json_t *eco_json_text(const char *text);

json_t *eco_json_warnings(eco_warnings warnings);

/* For json_dump_callback. `out` is an eco_writer. */
int eco_json_to_writer(const char *bytes, size_t size, void *out);

/* Writes it with a line end, and lets go of it. NULL counts as a failure to write. */
void eco_json_write(eco_writer *out, json_t *value);

/* Likewise, with Jansson's flags, and no line break after it. */
void eco_json_write_part(eco_writer *out, json_t *value, size_t layout);

/* Or NULL, if it is not there or is not JSON. */
json_t *eco_json_read_file(const char *path);

#endif

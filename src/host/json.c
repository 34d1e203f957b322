/* Small helpers over jansson. */
#include "host/json.h"

#include "host/files.h"

#include <math.h>

#include "base/text.h"

json_t *eco_json_number(double value) {
  if (!isfinite(value)) return json_null();
  return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                     : json_real(value);
}

json_t *eco_json_text(const char *text) {
  char copy[4096];
  snprintf(copy, sizeof copy, "%s", text);
  eco_text_make_printable(copy);
  return json_string(copy);
}

json_t *eco_json_warnings(eco_warnings warnings) {
  json_t *all = json_array();
  for (int i = 0; i < warnings.count; i++)
    json_array_append_new(all, eco_json_text(warnings.items[i]));
  return all;
}

int eco_json_to_writer(const char *bytes, size_t size, void *out) {
  return eco_write_bytes(out, bytes, size), 0;
}

void eco_json_write_part(eco_writer *out, json_t *value, size_t layout) {
  out->failed |= json_dump_callback(value, eco_json_to_writer, out,
                                    layout | JSON_REAL_PRECISION(12) | JSON_ENCODE_ANY) != 0;
  json_decref(value);
}

void eco_json_write(eco_writer *out, json_t *value) {
  eco_json_write_part(out, value, JSON_INDENT(2));
  eco_write(out, "\n");
}

json_t *eco_json_read_file(const char *path) {
  FILE *file = eco_open_stream(path, ECO_TO_READ);
  json_t *value = file ? json_loadf(file, 0, NULL) : NULL;
  if (file) fclose(file);
  return value;
}

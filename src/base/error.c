/* Filling in errors. */
#include "base/error.h"

#include <stdio.h>

#include "base/text.h"

void eco_error_clear(eco_error *error) {
  error->status = ECO_OK;
  error->line = error->column = 0;
  error->file[0] = error->message[0] = '\0';
}

void eco_error_locate(eco_error *error, eco_site site) {
  if (error->file[0] || !site.file) return;
  snprintf(error->file, sizeof error->file, "%s", site.file);
  eco_text_make_printable(error->file);
  error->line = site.line;
  error->column = site.column;
}

bool eco_fail_with(eco_error *error, eco_status status, eco_site site, const char *format,
                   va_list arguments) {
  if (eco_failed(error)) return false;
  error->status = status;
  eco_error_locate(error, site);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  eco_text_make_printable(error->message);
  return false;
}

bool eco_fail(eco_error *error, eco_status status, eco_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  eco_fail_with(error, status, site, format, arguments);
  va_end(arguments);
  return false;
}

bool eco_reject(eco_error *error, eco_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  eco_fail_with(error, ECO_BAD_INPUT, site, format, arguments);
  va_end(arguments);
  return false;
}

bool eco_out_of_memory(eco_error *error) {
  return eco_fail(error, ECO_NO_MEMORY, ECO_NOWHERE, "out of memory");
}

/* Warnings, as lines of text. */
#include "base/warnings.h"

#include "base/text.h"

bool eco_warnings_add(eco_warnings *warnings, eco_site site, const char *message,
                      eco_region *region, eco_error *error) {
  const char *file = site.file ? site.file : "", *slash = strrchr(file, '/');
  file = slash ? slash + 1 : file;
  const char *text =
      site.line ? eco_region_format(region, error, "%s:%d: %s", file, site.line, message)
                : eco_region_format(region, error, "%s%s%s", file, *file ? ": " : "", message);
  for (int i = 0; i < warnings->count; i++)
    if (eco_same(warnings->items[i], text)) return false;
  return ECO_APPEND(region, *warnings, error, text);
}

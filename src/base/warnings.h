/* Warnings, as lines of text to be kept with the results that they bear on. */
#ifndef ECO_BASE_WARNINGS_H
#define ECO_BASE_WARNINGS_H

#include "base/memory.h"

typedef ECO_LIST(const char *) eco_warnings;

/* Returns whether it is new. A file is named without its folder, so that results are the same
 * wherever they are made. */
bool eco_warnings_add(eco_warnings *warnings, eco_site site, const char *message,
                      eco_region *region, eco_error *error);

static inline eco_site eco_site_of_error(const eco_error *error) {
  return (eco_site){error->file, error->line, error->column};
}

#endif

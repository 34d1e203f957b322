/* Reads YAML or JSON text into a document. */
#ifndef ECO_HOST_YAML_H
#define ECO_HOST_YAML_H

#include "base/memory.h"

/* The text may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or Windows-1252. */
eco_document *eco_yaml_read(const char *name, const char *bytes, size_t size,
                            const eco_allocator *allocator, eco_error *error);

/* The text as YAML: bare where that is safe, and otherwise in quotes. */
const char *eco_yaml_quoted(const char *text, eco_region *region, eco_error *error);

#endif

/* Text as editors save it, made into UTF-8 with plain line ends. */
#ifndef ECO_IMPORT_ENCODING_H
#define ECO_IMPORT_ENCODING_H

#include "base/memory.h"
#include "ecotone/core.h"

/* Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Bytes that are none of those
 * are taken as Windows-1252. CRLF and CR become LF. Returns NULL for what is not text. */
char *eco_decode_text(eco_region *region, const char *name, const char *bytes, size_t size,
                      eco_error *error);

/* The bytes in a code unit, from how a text begins: 1, 2 or 4. */
int eco_unit_width(const char *bytes, size_t size, bool *big_endian);

/* Returns the number of bytes, which is at most 4. */
int eco_utf8_write(char *out, uint32_t code);

/* The line and column of a byte in decoded text. */
eco_site eco_site_in(const char *name, const char *text, size_t offset);

/* Gives `sink` a text file as UTF-8 with plain line ends, however an editor saved it. */
bool eco_text_decode(const char *name, const void *bytes, size_t size, eco_sink *sink,
                     void *context, eco_error *error);

#endif

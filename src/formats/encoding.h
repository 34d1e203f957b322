/* Text as editors save it, made into UTF-8 with plain line ends. */
#ifndef ECO_FORMATS_ENCODING_H
#define ECO_FORMATS_ENCODING_H

#include "base/memory.h"
#include "base/view.h"

/* Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Bytes that are none of those
 * are taken as Windows-1252. CRLF and CR become LF. Returns NULL for what is not text. */
char *eco_decode_text(eco_arena *arena, const char *name, const char *bytes, size_t size,
                      eco_error *error);

/* The bytes in a code unit, from how a text begins: 1, 2 or 4. */
int eco_unit_width(const char *bytes, size_t size, bool *big_endian);

/* Returns the number of bytes, which is at most 4. */
int eco_utf8_write(char *out, uint32_t code);

/* The line and column of a byte in decoded text. */
eco_site eco_site_in(const char *name, const char *text, size_t offset);

#endif

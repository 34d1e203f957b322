/* PNG images, decoded for the core, which reads only plain grey ones. */
#ifndef ECO_HOST_PNG_H
#define ECO_HOST_PNG_H

#include "host/files.h"

bool eco_is_png(const eco_bytes *bytes);

/* Writes a 16-bit PGM of the stored values, with no gamma, and with black for what is transparent.
 */
bool eco_png_to_grey(const char *name, const eco_bytes *png, eco_sink *sink, void *context,
                     eco_error *error);

#endif

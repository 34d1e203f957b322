/* Answers the core's requests about an SVG drawing: its frame, and the cells that a layer inks. See
 * import/map.h. Its units are CSS pixels, and its y is turned to go up. */
#ifndef ECO_HOST_SVG_H
#define ECO_HOST_SVG_H

#include "base/error.h"

bool eco_is_svg_name(const char *name);
bool eco_svg_answer(const char *path, const char *request, eco_sink *sink, void *context,
                    eco_error *error);

#endif

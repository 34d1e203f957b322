/* Writes markup as Markdown or as HTML. */
#ifndef ECO_DESCRIPTION_PROSE_H
#define ECO_DESCRIPTION_PROSE_H

#include "description/typeset.h"

/* `markup` is whole lines; see markup.h. A list or a table ends with it. */
void eco_prose_write(eco_writer *out, eco_format format, const char *markup, eco_region *region,
                     eco_error *error);

#endif

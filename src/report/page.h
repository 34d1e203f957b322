/* What every HTML report shares: the frame, the style, and ways to show numbers. A page holds no
 * script, and asks the network for nothing. */
#ifndef ECO_REPORT_PAGE_H
#define ECO_REPORT_PAGE_H

#include "base/number.h"
#include "base/warnings.h"
#include "report/writer.h"

/* Every page's style begins so, which tells it from other people's pages. */
#define ECO_PAGE_SIGNATURE ":root{color-scheme:light}*{box-sizing:border-box}"

/* `doc` and `source` may be empty. */
void eco_page_begin(eco_writer *out, const char *title, const char *doc, const char *source);
void eco_page_begin_styled(eco_writer *out, const char *title, const char *more_css);
void eco_page_end(eco_writer *out);

/* Users' text between the project's own markup. */
void eco_page_text(eco_writer *out, const char *before, const char *text, const char *after);

/* Writes nothing when there are none. */
void eco_page_warnings(eco_writer *out, eco_warnings warnings);

/* A large figure with a label under it. */
void eco_page_tile(eco_writer *out, const char *figure, const char *label, const char *note);

/* A coloured dot and a name, for a legend. */
void eco_page_key(eco_writer *out, const char *colour, const char *name);

/* A table of the parameters, with those that have changed since they were `first`, which may be
 * NULL. */
void eco_page_parameters(eco_writer *out, const eco_model *model, const eco_world *world,
                         const double *first);

/* Four significant digits, or all of a whole number with its thousands marked; a dash for NaN. */
eco_digits eco_friendly(double value);

typedef struct {
  const char *name;
  double seconds;
} eco_time_unit;

/* The unit that suits a span of this many seconds. */
eco_time_unit eco_time_unit_for(double span);
eco_digits eco_friendly_time(double time, eco_time_unit unit);

#endif

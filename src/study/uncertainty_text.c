/* Draws as YAML. */
#include "study/uncertainty_text.h"

enum { ON_A_LINE = 20 };

void eco_uncertainty_begin(eco_writer *out, const char *prefix, const char *name,
                           const char *estimate) {
  eco_writef(out, "  \"%s%s\":\n    estimate: %s\n    draws: [", prefix, name, estimate);
}

void eco_uncertainty_draw(eco_writer *out, int number, int count, const char *draw) {
  eco_write(out, number % ON_A_LINE ? " " : "\n      ");
  eco_write(out, draw), eco_write(out, number + 1 < count ? "," : "]\n");
}

/* The usage of rules. */
#include "report/usage.h"

#include <string.h>

#include "report/page.h"

/* A species from the library has rules for more than any one scenario holds. */
static bool is_borrowed(const eco_usage *usage) {
  return usage->file && strstr(usage->file, "(shipped) scenarios/library/") == usage->file;
}

const char *eco_usage_complaint(const eco_usage *usage) {
  return usage->fired || !usage->thought || !usage->allowed || is_borrowed(usage) ? NULL
         : usage->considered                                                      ? "never fired"
                             : "never considered";
}

void eco_usage_write(eco_writer *out, const eco_model *model, const eco_world *world) {
  eco_usage usage;
  eco_write(out, "species,rule,line,considered,fired\n");
  for (int i = 0; eco_world_usage(world, i, &usage); i++) {
    eco_writef(out, "%s,", eco_model_species(model, usage.species)->name);
    eco_write_csv(out, usage.rule);
    eco_writef(out, ",%d,%s,%s\n", usage.line, eco_integer_text(usage.considered).text,
               eco_integer_text(usage.fired).text);
  }
}

void eco_usage_section(eco_writer *out, const eco_model *model, const eco_world *world) {
  eco_usage usage;
  bool begun = false;
  for (int i = 0; eco_world_usage(world, i, &usage); i++) {
    if (!usage.thought) continue;
    if (!begun)
      eco_write(out,
                "<h2>Rules</h2>\n<div class=\"card\"><table>\n<tr><th>Species</th><th>Rule</th><th "
                "class=\"number\">Considered</th><th class=\"number\">Fired</th><th></th></tr>\n");
    begun = true;
    eco_page_text(out, "<tr><td>", eco_model_species(model, usage.species)->name, "</td>");
    eco_page_text(out, "<td><code>", usage.rule, "</code></td>");
    eco_writef(out, "<td class=\"number\">%s</td><td class=\"number\">%s</td><td>",
               eco_friendly((double)usage.considered).text, eco_friendly((double)usage.fired).text);
    if (eco_usage_complaint(&usage))
      eco_writef(out, "<span class=\"tag\">%s</span>", eco_usage_complaint(&usage));
    eco_write(out, "</td></tr>\n");
  }
  if (begun) eco_write(out, "</table></div>\n");
}

/* What every HTML report shares. */
#include "report/page.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "model/model.h"

static const char style[] = ECO_PAGE_SIGNATURE
    "body{margin:0;background:#f6f5f0;color:#22282b;font:16px/1.5 system-ui,sans-serif}"
    "main{max-width:1120px;margin:auto;padding:32px 20px 48px}"
    "h1{font-size:2rem;line-height:1.2;margin:0 0 8px;overflow-wrap:anywhere}"
    "h2{font-size:1.25rem;margin:36px 0 10px}h3{font-size:1rem;margin:0}"
    "p{max-width:76ch;margin:6px 0}.note,footer{color:#59636a;font-size:.875rem}"
    "footer{margin-top:36px}code{font:.875em ui-monospace,monospace;overflow-wrap:anywhere}"
    "pre{margin:0;white-space:pre-wrap}"
    ".tile,figure,.card{background:#fff;border:1px solid #e0ded5;border-radius:8px;padding:12px "
    "16px;margin:0}"
    ".card{overflow-x:auto}.card+.card{margin-top:12px}"
    ".tiles{display:flex;flex-wrap:wrap;gap:12px;margin-top:20px}"
    ".tile{flex:1 1 140px}.tile b{display:block;font-size:1.6rem;line-height:1.25}"
    ".grid{display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(min(420px,100%),1fr)"
    ")}"
    ".grid.small{grid-template-columns:repeat(auto-fill,minmax(min(290px,100%),1fr))}"
    ".grid>figure{display:flex;flex-direction:column;justify-content:space-between}"
    "svg{display:block;width:100%;height:auto;margin-top:6px}svg text{font:13px "
    "system-ui,sans-serif;fill:#59636a}"
    "svg text.label{fill:#22282b;stroke:#fff;stroke-width:4px;paint-order:stroke}"
    "svg.map{max-height:720px}svg.map text{font-size:22px}"
    "svg path{fill:none;stroke-linejoin:round;stroke-linecap:round}"
    "svg .relief path{stroke-linecap:butt;shape-rendering:crispEdges}"
    "main>h3{margin:22px 0 6px}h4{margin:16px 0 0}ul,ol{margin:6px 0}.card+figure{margin-top:12px}"
    ".key{margin-right:14px;font-size:.875rem;display:inline-block}"
    ".key i{display:inline-block;width:10px;height:10px;border-radius:5px;margin-right:5px}"
    "table{border-collapse:collapse;width:100%;font-size:.9375rem}"
    "th,td{text-align:left;padding:6px 14px 6px 0;vertical-align:top}"
    "tr+tr>*{border-top:1px solid #eceae2}td code{overflow-wrap:normal}"
    ".number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}"
    ".tag{font-size:.8rem;border-radius:4px;padding:1px 7px;background:#eceae2;white-space:nowrap}"
    ".good{background:#d3eee4;color:#045c44}.bad{background:#fbe0cf;color:#863a00}"
    "p.bad{padding:10px 14px;border-radius:8px;max-width:none;margin-top:16px}"
    "@media print{body{background:#fff}figure,.card{break-inside:avoid}}";

void eco_page_text(eco_writer *out, const char *before, const char *text, const char *after) {
  eco_write(out, before);
  eco_write_html(out, text);
  eco_write(out, after);
}

void eco_page_begin_styled(eco_writer *out, const char *title, const char *more_css) {
  eco_write(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n");
  eco_page_text(out, "<title>", title, "</title>\n<style>");
  eco_write(out, style), eco_write(out, more_css);
  eco_page_text(out, "</style>\n</head>\n<body>\n<main>\n<h1>", title, "</h1>\n");
}

void eco_page_begin(eco_writer *out, const char *title, const char *doc, const char *source) {
  eco_page_begin_styled(out, title, "");
  if (*doc) eco_page_text(out, "<p>", doc, "</p>\n");
  if (*source) eco_page_text(out, "<p class=\"note\">After ", source, "</p>\n");
}

void eco_page_end(eco_writer *out) {
  eco_writef(out, "<footer>Made by Ecotone %s.</footer>\n</main>\n</body>\n</html>\n",
             eco_version());
}

void eco_page_tile(eco_writer *out, const char *figure, const char *label, const char *note) {
  eco_page_text(out, "<div class=\"tile\"><b>", figure, "</b>");
  eco_page_text(out, "", label, " ");
  eco_page_text(out, "<div class=\"note\">", note, "</div></div>\n");
}

void eco_page_key(eco_writer *out, const char *colour, const char *name) {
  eco_page_text(out, "<span class=\"key\"><i style=\"background:", colour, "\"></i>");
  eco_page_text(out, "", name, "</span>");
}

void eco_page_warnings(eco_writer *out, eco_warnings warnings) {
  for (int i = 0; i < warnings.count; i++)
    eco_page_text(out, "<p><span class=\"tag bad\">warning</span> ", warnings.items[i], "</p>\n");
}

eco_digits eco_friendly(double value) {
  if (isnan(value)) return (eco_digits){"–"};
  if (fabs(value) < 9999.5 || fabs(value) >= 1e15) return eco_number_text(value, 4);
  eco_digits plain = eco_integer_text((int64_t)floor(value + 0.5)), marked = {""};
  char *out = marked.text;
  for (const char *at = plain.text; *at; at++) {
    *out++ = *at;
    if (*at != '-' && at[1] && strlen(at + 1) % 3 == 0) *out++ = ',';
  }
  return marked;
}

eco_time_unit eco_time_unit_for(double span) {
  if (span > 3 * 31536000.0) return (eco_time_unit){"years", 31536000};
  if (span > 3 * 86400.0) return (eco_time_unit){"days", 86400};
  if (span > 5 * 3600.0) return (eco_time_unit){"h", 3600};
  return span > 6000 || (span >= 600 && fmod(span, 300) == 0 && fmod(span, 1000) != 0)
             ? (eco_time_unit){"min", 60}
             : (eco_time_unit){"s", 1};
}

eco_digits eco_friendly_time(double time, eco_time_unit unit) {
  eco_digits result;
  snprintf(result.text, sizeof result.text, "%.22s %s", eco_friendly(time / unit.seconds).text,
           unit.name);
  return result;
}

static void write_parameter(eco_writer *out, const eco_parameter *parameter, double first,
                            double last) {
  const eco_parameter_info *info = &parameter->info;
  eco_page_text(out, "<tr><td><code>", info->name, "</code></td>");
  eco_writef(out, "<td class=\"number\">%s", eco_parameter_write(parameter, first, 6).text);
  if (last != first) eco_writef(out, " → %s", eco_parameter_write(parameter, last, 6).text);
  eco_page_text(out, " ", parameter->written_unit, "</td>");
  eco_page_text(out, "<td>", info->doc, "");
  if (info->ours) eco_write(out, " <span class=\"tag\">not from the source</span>");
  if (first != info->value)
    eco_writef(out, " <span class=\"tag good\">changed from %s</span>",
               eco_parameter_write(parameter, info->value, 6).text);
  eco_write(out, "</td></tr>\n");
}

void eco_page_parameters(eco_writer *out, const eco_model *model, const eco_world *world,
                         const double *first) {
  if (!eco_model_parameter(model, 0)) return;
  eco_write(out, "<div class=\"card\"><table>\n<tr><th>Name</th><th "
                 "class=\"number\">Value</th><th>Meaning</th></tr>\n");
  for (int i = 0; eco_model_parameter(model, i); i++) {
    double now = eco_world_parameter(world, i);
    write_parameter(out, &model->parameters.items[i], first ? first[i] : now, now);
  }
  eco_write(out, "</table></div>\n");
}

/* The report on measured tracks. */
#include "report/track_page.h"

#include <stdio.h>

#include "base/maths.h"
#include "model/model.h"
#include "report/heat.h"
#include "report/plots.h"
#include "report/track_map.h"

enum { MOST_SHOWN = 24, MOST_POINTS = 4000, SIDE = 400, MOST_CELLS = 2500 };

const char *eco_tracks_length_unit(const eco_tracks *set) {
  return *set->length_unit ? set->length_unit : "units";
}
const char *eco_tracks_time_unit(const eco_tracks *set) { return set->in_seconds ? "s" : "frames"; }

/* Such as "m/s". */
static eco_digits unit_of_measure(const eco_tracks *set, const eco_track_measure *m) {
  eco_digits unit;
  snprintf(unit.text, sizeof unit.text, "%.12s%s%s", m->length ? eco_tracks_length_unit(set) : "",
           m->length == 2 ? "²" : "",
           m->time > 0       ? eco_tracks_time_unit(set)
           : m->time == 0    ? ""
           : set->in_seconds ? "/s"
                             : "/frame");
  return unit;
}

eco_digits eco_measure_unit_named(const char *name) {
  for (int i = 0; i < ECO_OF_ANIMALS + ECO_OF_GROUPS; i++) {
    const eco_track_measure *own =
        i < ECO_OF_ANIMALS ? &eco_animal_measures[i] : &eco_group_measures[i - ECO_OF_ANIMALS];
    if (eco_same(own->name, name))
      return unit_of_measure(&(eco_tracks){.length_unit = "m", .in_seconds = true}, own);
  }
  return (eco_digits){""};
}

static int shown_of(const eco_track_findings *f) {
  return f->set->tracks.count < MOST_SHOWN ? f->set->tracks.count : MOST_SHOWN;
}

void eco_track_notes_write(eco_writer *out, const eco_tracks *set) {
  eco_write(out, "<h2>What was read</h2>\n<div class=\"card\">\n");
  for (int i = 0; i < set->notes.count && i < 200; i++) {
    const eco_track_note *note = &set->notes.items[i];
    eco_write(out, note->warns ? "<div><span class=\"tag bad\">check</span> " : "<div>");
    if (note->site.file) eco_page_text(out, "<code>", note->site.file, "</code>");
    if (note->site.line) eco_writef(out, ", line %d", note->site.line);
    eco_page_text(out, note->site.file ? ": " : "", note->text, "</div>\n");
  }
  eco_write(out, "</div>\n");
}

static void draw_path(eco_writer *out, const eco_track_findings *f, int animal, double scale) {
  const eco_track *track = &f->set->tracks.items[animal];
  eco_writef(out, "<path stroke=\"%s\" opacity=\".75\" d=\"", eco_palette_colour(animal));
  bool begun = false;
  for (int64_t i = 0; i < track->count; i += 1 + track->count / MOST_POINTS) {
    eco_fix fix = eco_track_at(track, i);
    if (eco_is_missing(fix)) continue;
    eco_writef(out, "%c%s %s", begun ? 'L' : 'M', ECO_SVG((fix.x - f->method.west) * scale),
               ECO_SVG((f->method.south + f->method.height - fix.y) * scale));
    begun = true;
  }
  eco_write(out, "\"/>\n");
}

static void draw_zone(eco_writer *out, const eco_track_method *m, const eco_track_zone *z,
                      double scale) {
  double west = z->radius > 0 ? z->x - z->radius : fmin(z->x, z->to_x),
         north = z->radius > 0 ? z->y + z->radius : fmax(z->y, z->to_y);
  eco_digits x = eco_svg_number((west - m->west) * scale),
             y = eco_svg_number((m->south + m->height - north) * scale);
  eco_writef(
      out,
      "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"%s\" fill=\"none\" "
      "stroke=\"#22282b\" stroke-dasharray=\"4 3\"/><text x=\"%s\" y=\"%s\" class=\"label\">",
      x.text, y.text, ECO_SVG(scale * (z->radius > 0 ? 2 * z->radius : fabs(z->to_x - z->x))),
      ECO_SVG(scale * (z->radius > 0 ? 2 * z->radius : fabs(z->to_y - z->y))),
      ECO_SVG(scale * z->radius), x.text, y.text);
  eco_page_text(out, "", z->name, "</text>\n");
}

static void draw_animal(eco_writer *out, const eco_track_findings *f, int animal) {
  const eco_track_method *m = &f->method;
  const eco_animal_findings *own = &f->animals[animal];
  double scale = SIDE / fmax(m->width, m->height), hottest = 0;
  eco_page_text(out, "<figure><figcaption><b>", f->set->tracks.items[animal].id,
                "</b></figcaption>\n");
  eco_writef(out,
             "<svg viewBox=\"-4 -4 %s %s\" style=\"max-width:%spx\" role=\"img\" aria-label=\"Its "
             "track\"><rect width=\"%s\" height=\"%s\" rx=\"%s\" ry=\"%s\" fill=\"#faf9f5\" "
             "stroke=\"#9aa1a6\"/>\n",
             ECO_SVG(m->width * scale + 8), ECO_SVG(m->height * scale + 8),
             ECO_SVG(m->width * scale + 8), ECO_SVG(m->width * scale), ECO_SVG(m->height * scale),
             ECO_SVG(m->round * m->width * scale / 2), ECO_SVG(m->round * m->height * scale / 2));
  draw_path(out, f, animal, scale);
  for (int i = 0; i < m->zones.count; i++) draw_zone(out, m, &m->zones.items[i], scale);
  eco_figure_end(out);
  for (int i = 0; i < m->columns * m->rows; i++) hottest = fmax(hottest, own->cells[i]);
  if (m->columns * m->rows <= MOST_CELLS)
    eco_heat_grid_draw(out, &(eco_heat_grid){"Samples in each cell", own->cells, m->columns,
                                             m->rows, m->width, m->height, hottest});
}

static void begin_row(eco_writer *out, const eco_tracks *set, const char *prefix,
                      const eco_track_measure *m) {
  eco_page_text(out, "<tr><td>", prefix, "");
  eco_page_text(out, "", m->name, " ");
  eco_page_text(out, "<span class=\"note\">", unit_of_measure(set, m).text, "</span>");
  eco_page_text(out, "<div class=\"note\">", m->doc, "</div></td>");
}

static void number_cell(eco_writer *out, double value) {
  eco_writef(out, "<td class=\"number\">%s</td>", eco_friendly(value).text);
}

static void write_animals(eco_writer *out, const eco_track_findings *f) {
  eco_write(out, "<h2>Each animal</h2>\n<div class=\"card\"><table>\n<tr><th>Measure</th>");
  for (int i = 0; i < shown_of(f); i++)
    eco_page_text(out, "<th class=\"number\">", f->set->tracks.items[i].id, "</th>");
  for (int m = 0; m < ECO_OF_ANIMALS; m++) {
    if (f->method.unwalled && (m == ECO_THIGMOTAXIS || m == ECO_WALL_DISTANCE)) continue;
    eco_write(out, "</tr>\n");
    begin_row(out, f->set, "", &eco_animal_measures[m]);
    for (int i = 0; i < shown_of(f); i++) number_cell(out, f->animals[i].values[m]);
  }
  for (int row = 2 * eco_first_zone(&f->method);
       row < 2 * (ECO_FIXED_ZONES + f->method.zones.count); row++) {
    eco_write(out, "</tr>\n");
    begin_row(
        out, f->set, row % 2 ? "entries_to_" : "time_in_",
        &(eco_track_measure){eco_track_zone_name(&f->method, row / 2), 0, !(row % 2), false, ""});
    for (int i = 0; i < shown_of(f); i++)
      number_cell(out, (row % 2 ? f->animals[i].zone_entries : f->animals[i].zone_time)[row / 2]);
  }
  for (int row = 0; row < 2 * f->method.habitats.count; row++) {
    eco_write(out, "</tr>\n");
    begin_row(out, f->set, row % 2 ? "available_" : "use_of_",
              &(eco_track_measure){f->method.habitats.items[row / 2].name,
                                   .doc = row % 2 ? "Its mean over the 95% kernel range"
                                                  : "Its mean, or its share, at the fixes"});
    for (int i = 0; i < shown_of(f); i++)
      number_cell(out, (row % 2 ? f->animals[i].available : f->animals[i].used)[row / 2]);
  }
  eco_write(out, "</tr>\n</table></div>\n");
}

static void write_groups(eco_writer *out, const eco_track_findings *f) {
  if (f->set->groups.count == f->set->tracks.count) return;
  eco_write(out, "<h2>Each group</h2>\n<div class=\"card\"><table>\n<tr><th>Measure</th>");
  for (int i = 0; i < f->set->groups.count && i < MOST_SHOWN; i++)
    eco_page_text(out, "<th class=\"number\">", f->set->groups.items[i], "</th>");
  for (int m = 0; m < ECO_OF_GROUPS; m++) {
    eco_write(out, "</tr>\n");
    begin_row(out, f->set, "", &eco_group_measures[m]);
    for (int i = 0; i < f->set->groups.count && i < MOST_SHOWN; i++)
      number_cell(out, f->groups[i].values[m]);
  }
  eco_write(out, "</tr>\n</table></div>\n");
}

static void draw_steps(eco_writer *out, const eco_track_findings *f) {
  double lags[MOST_SHOWN][ECO_MOST_LAGS], squares[MOST_SHOWN][ECO_MOST_LAGS],
      turns[ECO_BINS] = {0}, lengths[ECO_BINS] = {0};
  eco_line lines[MOST_SHOWN];
  for (int i = 0; i < shown_of(f); i++) {
    const eco_animal_findings *own = &f->animals[i];
    for (int lag = 0; lag < own->lag_count; lag++) {
      lags[i][lag] = eco_log((1 << lag) * own->values[ECO_INTERVAL]) / eco_log(10);
      squares[i][lag] = own->msd[lag] > 0 ? eco_log(own->msd[lag]) / eco_log(10) : (double)NAN;
    }
    lines[i] =
        (eco_line){shown_of(f) > 1 && i < ECO_PALETTE_SIZE ? f->set->tracks.items[i].id : NULL,
                   eco_palette_colour(i), lags[i], squares[i], .count = own->lag_count};
  }
  for (int i = 0; i < f->set->tracks.count * ECO_BINS; i++)
    turns[i % ECO_BINS] += f->animals[i / ECO_BINS].turn_bins[i % ECO_BINS],
        lengths[i % ECO_BINS] += f->animals[i / ECO_BINS].step_bins[i % ECO_BINS];
  char along[64];
  snprintf(along, sizeof along, "log10 of the lag (%s)", eco_tracks_time_unit(f->set));
  eco_write(out, "<h2>Steps</h2>\n<div class=\"grid\">\n");
  eco_histogram_draw(out, "Step lengths",
                     "The share of all animals' steps. The last bin has all longer ones too.",
                     eco_tracks_length_unit(f->set), lengths, ECO_BINS, 0, ECO_BINS * f->step_bin);
  eco_histogram_draw(out, "Turning angles", "Between steps above the pause speed.",
                     "degrees anticlockwise", turns, ECO_BINS, -180, 180);
  eco_chart_draw(out, &(eco_chart){"Mean squared displacement",
                                   "Its log10. The slope is 2 on a line, and 1 for a random walk.",
                                   .along = along, .lines = lines, .count = shown_of(f)});
  eco_write(out, "</div>\n");
}

void eco_track_page(eco_writer *out, const eco_track_findings *f) {
  const eco_tracks *set = f->set;
  const eco_track_method *m = &f->method;
  const char *length = eco_tracks_length_unit(set);
  double totals[ECO_PATH + 1] = {0};
  for (int i = 0; i < set->tracks.count; i++)
    for (int j = 0; j <= ECO_PATH; j++) totals[j] += f->animals[i].values[j];
  eco_page_begin(out, "Measured tracks", "", "");
  eco_write(out, "<div class=\"tiles\">\n");
  eco_page_tile(out, eco_friendly(set->tracks.count).text,
                set->tracks.count == 1 ? "animal" : "animals",
                set->tracks.count > MOST_SHOWN ? "The first are shown; animals.csv has all." : "");
  eco_page_tile(out, eco_friendly(totals[ECO_SAMPLES]).text, "samples", "");
  eco_page_tile(out, eco_friendly(totals[ECO_MISSING]).text, "missing", "");
  eco_page_tile(out, eco_friendly(totals[ECO_PATH]).text, length, "of path in all");
  eco_write(out, "</div>\n");
  eco_track_notes_write(out, set);
  eco_writef(out, "<h2>Tracks</h2>\n<p class=\"note\">%s %s by %s %s, with y upwards. ",
             m->unwalled ? "They span" : "The arena is", eco_friendly(m->width).text,
             eco_friendly(m->height).text, length);
  if (!m->unwalled) eco_writef(out, "The margin by its wall is %s. ", eco_friendly(m->margin).text);
  eco_writef(out, "A pause is under %s %s for at least %s %s.</p>\n<div class=\"grid\">\n",
             eco_friendly(m->pause_speed).text,
             unit_of_measure(set, &eco_animal_measures[ECO_MEAN_SPEED]).text,
             eco_friendly(m->min_pause).text, eco_tracks_time_unit(set));
  eco_track_maps(out, m, set, "", NULL);
  for (int i = 0; i < shown_of(f); i++) draw_animal(out, f, i);
  eco_write(out, "</div>\n");
  draw_steps(out, f);
  write_animals(out, f);
  write_groups(out, f);
  eco_page_end(out);
}

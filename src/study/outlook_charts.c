/* The section of a study's report on viability: a table, a curve, bands and maps. */
#include "report/chance_map.h"
#include "report/plots.h"
#include "space/layout.h"
#include "study/charts.h"
#include "study/outlook_wording.h"

enum { MOST_ROWS = 100 };

static void write_heading(eco_writer *out, const eco_findings *f, const eco_outlook *o) {
  eco_write(out, "<tr><th>Condition</th>");
  for (int i = 0; i < o->milestone_count; i++)
    eco_writef(out, "<th class=\"number\">%s %s</th>", i ? "by" : "Extinct by",
               eco_milestone_name(o, i).text);
  for (int i = o->milestone_count; i < ECO_MAX_ROUND_TIMES; i++) eco_write(out, "<th></th>");
  eco_writef(out, "<th class=\"number\">Alive at the end</th>%s</tr>\n",
             f->study->viability->diversity_formula ? "<th class=\"number\">Diversity kept</th>"
                                                    : "");
}

static void write_cell(eco_writer *out, const char *figure, const char *note) {
  eco_writef(out, "<td class=\"number\"><b>%s</b><br><span class=\"note\">%s</span></td>", figure,
             note);
}

static void write_row(eco_writer *out, const eco_findings *f, const eco_outlook *o) {
  eco_page_text(out, "<tr><td>", o->label.text, "<br>");
  eco_page_text(out, "<span class=\"note\">", eco_outlook_gaps(f, o).text, "</span></td>");
  for (int i = 0; i < o->milestone_count; i++)
    write_cell(out, eco_percent_text(o->milestones[i].extinct.value).text,
               eco_percent_interval_text(o->milestones[i].extinct).text);
  for (int i = o->milestone_count; i < ECO_MAX_ROUND_TIMES; i++) eco_write(out, "<td></td>");
  if (o->runs) {
    const eco_milestone *end = &o->milestones[o->milestone_count - 1];
    write_cell(out, eco_friendly(end->alive[ECO_MEDIAN]).text, eco_alive_range_text(end).text);
  }
  if (o->runs && f->study->viability->diversity_formula)
    eco_writef(
        out, "<td class=\"number\"><b>%s</b><br><span class=\"note\">%s<br>in %s run%s</span></td>",
        eco_percent_text(o->diversity_kept.value).text,
        eco_percent_interval_text(o->diversity_kept).text,
        eco_friendly((double)o->diversity_kept.count).text,
        o->diversity_kept.count == 1 ? "" : "s");
  eco_write(out, "</tr>\n");
}

/* What the pictures' scales must reach, so that all conditions share them. */
typedef struct {
  double alive, occupied;
} peaks;

/* The heading is repeated wherever conditions differ in length. */
static peaks write_table(eco_writer *out, const eco_findings *f, eco_outlook *o) {
  const eco_node *diversity = f->study->viability->diversity_formula;
  int64_t count = eco_outlook_count(f->study);
  double span = -1;
  peaks most = {0};
  eco_write(out, "<div class=\"card\"><table>\n");
  for (int i = 0; i < count && i < MOST_ROWS; i++) {
    eco_outlook_find(o, f, i);
    if (o->runs && o->span != span) {
      span = o->span;
      write_heading(out, f, o);
    }
    write_row(out, f, o);
    for (int j = 0; j < o->time_count; j++) most.alive = fmax(most.alive, o->alive[ECO_P95][j]);
    for (int j = 0; j < o->shape.columns * o->shape.rows; j++)
      most.occupied = fmax(most.occupied, o->occupied[j]);
  }
  eco_write(out,
            "</table><p class=\"note\">Under each chance is its 95% interval. Alive at the end "
            "is the median of all runs, with their middle 90% under it.");
  if (diversity)
    eco_page_text(out, " Diversity kept is the mean share of the starting <code>", diversity->text,
                  "</code> in the runs that survive, with its 95% interval.");
  eco_writef(out, "%s</p></div>\n", count > MOST_ROWS ? " viability.csv has the rest." : "");
  return most;
}

static void draw_bands(eco_writer *out, const eco_outlook *o, int number, double most) {
  eco_line outer = {.colour = eco_palette_colour(number),
                    .time = o->times,
                    .values = o->alive[ECO_MEDIAN],
                    .low = o->alive[ECO_P5],
                    .high = o->alive[ECO_P95],
                    .count = o->time_count},
           inner = outer;
  inner.low = o->alive[ECO_P25], inner.high = o->alive[ECO_P75];
  eco_chart_draw(out, &(eco_chart){.title = o->label.text,
                                   .spans = (double[]){0, most},
                                   .lines = (eco_line[]){outer, inner},
                                   .count = 2});
}

static void draw_populations(eco_writer *out, const eco_findings *f, eco_outlook *o, double most) {
  eco_writef(out,
             "<h3>How many are alive</h3>\n<p class=\"note\">The line is the median of all runs, "
             "extinct or not. The darker band holds the middle half of them, and the paler one "
             "90%%.%s</p>\n<div class=\"grid\">\n",
             f->study->stops ? " A run that stop_when has ended keeps its last count." : "");
  for (int i = 0; i < eco_outlook_count(f->study); i++) {
    eco_outlook_find(o, f, i);
    if (o->runs) draw_bands(out, o, i, most);
  }
  eco_write(out, "</div>\n");
}

static void draw_maps(eco_writer *out, const eco_findings *f, eco_outlook *o, double most) {
  const eco_layout *layout = f->study->model->plan.layout;
  eco_chance_maps maps = {.layer = layout->layers.count ? layout->layers.items[0] : NULL,
                          .most = most};
  eco_write(out, "<h3>Where they are at the end</h3>\n<p class=\"note\">The chance that a cell has "
                 "at least one in it, over all runs. A larger, darker square is a greater chance, "
                 "and a cell with no square was empty in every run.</p>\n<div class=\"grid\">\n");
  for (int i = 0; i < eco_outlook_count(f->study); i++) {
    eco_outlook_find(o, f, i);
    if (o->shape.columns)
      eco_chance_map_draw(out, &maps,
                          &(eco_chance_map){o->label.text, o->occupied, o->shape.columns,
                                            o->shape.rows, o->width, o->height, o->band});
    else if (o->runs)
      eco_write(out, "<p>There is no map, because the runs' worlds differ in size.</p>\n");
  }
  eco_write(out, "</div>\n");
}

void eco_chart_viability(eco_writer *out, const eco_findings *f, eco_region *region) {
  const eco_study *study = f->study;
  eco_outlook *outlook = study->viability ? eco_outlook_create(f, region) : NULL;
  if (!outlook) return;
  eco_page_text(out, "<h2>Viability of ",
                study->model->plan.species[study->viability->species].name, "</h2>\n");
  eco_page_text(out, "<p class=\"note\">", eco_extinction_meaning(f, region),
                study->design.samples ? " The runs of all the samples are taken together.</p>\n"
                                      : "</p>\n");
  peaks most = write_table(out, f, outlook);
  if (eco_outlook_count(study) > ECO_DRAWN_CONDITIONS) {
    eco_writef(out, "<p class=\"note\">Curves and maps are drawn for up to %d conditions.</p>\n",
               ECO_DRAWN_CONDITIONS);
    return;
  }
  eco_write(out, "<div class=\"grid\" style=\"margin-top:12px\">\n");
  eco_chart_reached(out, f, ECO_TIME_TO_EXTINCTION, "The chance of extinction",
                    "By each time (Kaplan-Meier). A band is its 95% interval.", region);
  eco_write(out, "</div>\n");
  draw_populations(out, f, outlook, most.alive);
  draw_maps(out, f, outlook, most.occupied);
}

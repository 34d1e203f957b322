/* report.html for one run. */
#include "report/run_page.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/limits.h"
#include "model/model.h"
#include "report/chart.h"
#include "report/heat.h"
#include "report/learning.h"
#include "report/map.h"
#include "report/usage.h"

static void write_ending(eco_writer *out, const eco_run_account *account) {
  if (account->ending == ECO_INTERRUPTED)
    eco_write(
        out,
        "<p class=\"bad\">This run was interrupted. The page shows it as far as it got.</p>\n");
  if (account->ending != ECO_FAILED) return;
  eco_page_text(out, "<p class=\"bad\">This run failed: ", account->failure->message, "");
  if (account->failure->line) eco_writef(out, " (line %d)", account->failure->line);
  eco_write(out, ". The charts and maps end at the step before.</p>\n");
}

/* Trees and rocks that never come or go would only flatten the other lines. */
static bool is_scenery(const eco_model *model, const eco_world *world, int species) {
  eco_census census = eco_world_census(world, species);
  return eco_model_species(model, species)->solid && census.count && !census.births &&
         !census.deaths;
}

static void write_tiles(eco_writer *out, const eco_history *history, const eco_world *world) {
  const eco_model *model = history->model;
  eco_world_info about = eco_world_about(world);
  char note[64];
  eco_write(out, "<div class=\"tiles\">\n");
  snprintf(note, sizeof note, "in %s steps", eco_friendly((double)about.steps).text);
  eco_page_tile(out, eco_friendly_time(about.time, eco_time_unit_for(about.time)).text, "simulated",
                note);
  for (int i = 0; eco_model_species(model, i); i++) {
    if (is_scenery(model, world, i)) continue;
    eco_census census = eco_world_census(world, i);
    snprintf(note, sizeof note, "from %s",
             eco_friendly((double)(census.count - census.births + census.deaths)).text);
    eco_page_tile(out, eco_friendly((double)census.count).text, eco_model_species(model, i)->name,
                  note);
  }
  for (int i = 0; eco_model_event_kind(model, i); i++)
    eco_page_tile(out, eco_friendly((double)eco_world_event_total(world, i)).text,
                  eco_model_event_kind(model, i), "events");
  eco_write(out, "</div>\n");
}

/* Plants have a chart of their own, or their numbers would flatten the animals'. */
static void write_populations(eco_writer *out, const eco_history *history, const eco_world *world,
                              bool plants) {
  const eco_model *model = history->model;
  int species_count = eco_model_about(model)->species_count, rows = history->rows.count, drawn = 0;
  const double *time = eco_history_series(history, 0);
  eco_line lines[ECO_MAX_SPECIES];
  for (int i = 0; i < species_count; i++) {
    const eco_species_info *species = eco_model_species(model, i);
    if (species->plant != plants || is_scenery(model, world, i)) continue;
    lines[drawn++] = (eco_line){.name = species->name,
                                .colour = species->colour,
                                .time = time,
                                .values = eco_history_series(history, 1 + i),
                                .count = rows};
  }
  if (drawn)
    eco_chart_draw(
        out,
        &(eco_chart){.title = plants ? "Plants" : "Populations", .lines = lines, .count = drawn});
}

static void write_charts(eco_writer *out, const eco_history *history, const eco_world *world) {
  const eco_model *model = history->model;
  int species_count = eco_model_about(model)->species_count, rows = history->rows.count;
  const double *time = eco_history_series(history, 0);
  eco_write(out, "<h2>Over time</h2>\n<div class=\"grid\">\n");
  write_populations(out, history, world, false);
  write_populations(out, history, world, true);
  for (int i = 0; eco_model_measure(model, i); i++) {
    const eco_measure_info *measure = eco_model_measure(model, i);
    eco_line line = {.colour = ECO_INK,
                     .time = time,
                     .values = eco_history_series(history, 1 + species_count + i),
                     .count = rows};
    eco_chart_draw(out, &(eco_chart){.title = measure->name,
                                     .note = measure->doc,
                                     .formula = measure->formula,
                                     .lines = &line,
                                     .count = 1});
  }
  eco_write(out, "</div>\n");
}

static void write_settings(eco_writer *out, const eco_model *model, const eco_world *world,
                           const eco_run_account *account) {
  for (int i = 0, shown = 0; i < model->library.data.count; i++) {
    const eco_data *data = model->library.data.items[i];
    if (!data->account) continue;
    eco_page_text(out, shown++ ? "<p><code>" : "<h2>What was read</h2>\n<p><code>", data->name,
                  "</code>");
    eco_page_text(out, " is ", data->account, ".</p>\n");
  }
  if (eco_model_parameter(model, 0)) eco_write(out, "<h2>Parameters</h2>\n");
  eco_page_parameters(out, model, world, account->parameters);
  eco_page_text(out, "<h2>To run it again</h2>\n<div class=\"card\"><pre><code>", account->command,
                "</code></pre>");
  eco_writef(out,
             "<p class=\"note\">On any machine, this version ends with the hash <code>%016" PRIx64
             "</code>.</p></div>\n",
             eco_world_hash(world));
}

void eco_run_page(eco_writer *out, const eco_history *history, const eco_world *world,
                  const eco_run_account *account) {
  const eco_model_info *about = eco_model_about(history->model);
  eco_page_begin(out, *about->title ? about->title : account->scenario, about->doc, about->source);
  write_ending(out, account);
  eco_page_warnings(out, account->warnings);
  write_tiles(out, history, world);
  write_charts(out, history, world);
  eco_learning_section(out, history, world);
  eco_map_layers(out, history, world);
  eco_write(out, "<h2>Moments</h2>\n");
  eco_map_moments(out, history, world);
  eco_write(out, "<h2>Tracks</h2>\n");
  eco_map_tracks(out, history, world);
  eco_map_overlays(out, history, world);
  eco_heat_maps(out, world);
  eco_usage_section(out, history->model, world);
  write_settings(out, history->model, world, account);
  eco_page_end(out);
}

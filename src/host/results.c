/* The folder of results for one run. */
#include "host/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "host/files.h"
#include "report/tables.h"
#include "report/usage.h"

enum { POPULATIONS, EVENTS, MEASURES, TRACKS, OCCUPANCY, RULES, REPORT, SUMMARY, FILES };
static const char *const names[FILES] = {"populations.csv", "events.csv",    "measures.csv",
                                         "tracks.csv",      "occupancy.csv", "rules.csv",
                                         "report.html",     "run.json"};

struct eco_results {
  const eco_model *model;
  eco_path folder;
  bool replacing, opened[FILES];
  int64_t tracks_every;
  double rows_due; /* in units of `record_every` */
  eco_history *history;
  eco_output files[FILES];
  double measures[];
};

bool eco_results_exist(const char *folder) {
  for (int i = 0; i < FILES; i++)
    if (eco_path_exists(eco_path_of("%s/%s", folder, names[i]).text)) return true;
  return false;
}

bool eco_names_a_result(const char *path) {
  const char *slash = strrchr(path, '/');
  for (int i = 0; i < FILES; i++)
    if (eco_same(slash ? slash + 1 : path, names[i])) return true;
  return false;
}

void eco_results_remove(const char *folder) {
  for (int i = 0; i < FILES; i++) unlink(eco_path_of("%s/%s", folder, names[i]).text);
}

static eco_writer *writer(eco_results *results, int file) { return &results->files[file].writer; }

static bool open_file(eco_results *results, int file, eco_error *error) {
  eco_path path = eco_path_of("%s/%s", results->folder.text, names[file]);
  return results->opened[file] = eco_output_open(&results->files[file], path.text,
                                                 results->replacing || file >= OCCUPANCY, error);
}

static bool begin(eco_results *results, eco_error *error) {
  results->history = eco_history_create(results->model, NULL, error);
  if (!results->history || !eco_make_folders(results->folder.text, error)) return false;
  for (int file = 0; file <= (results->tracks_every ? TRACKS : MEASURES); file++)
    if (!open_file(results, file, error)) return false;
  eco_populations_begin(writer(results, POPULATIONS));
  eco_events_begin(writer(results, EVENTS));
  eco_measures_begin(writer(results, MEASURES), results->model);
  if (results->tracks_every) eco_tracks_begin(writer(results, TRACKS));
  return true;
}

eco_results *eco_results_open(const char *folder, const eco_model *model, int64_t tracks_every,
                              eco_error *error) {
  eco_results *results =
      calloc(1, sizeof *results + (size_t)eco_model_about(model)->measure_count * sizeof(double));
  if (!results) return eco_out_of_memory(error), NULL;
  results->model = model;
  results->folder = eco_path_of("%s", folder);
  results->replacing = eco_results_exist(folder);
  results->tracks_every = tracks_every;
  if (begin(results, error)) return results;
  eco_results_destroy(results);
  return NULL;
}

static bool add_rows(eco_results *results, eco_world *world, bool last, eco_error *error) {
  eco_world_info now = eco_world_about(world);
  double passed =
      now.record_every > 0 ? floor(now.time / now.record_every + 1e-9) : (double)INFINITY;
  if (passed < results->rows_due && !last) return true;
  results->rows_due = passed + 1;
  if (!eco_world_measure(world, results->measures, error)) return false;
  eco_populations_add(writer(results, POPULATIONS), results->model, world);
  eco_measures_add(writer(results, MEASURES), results->model, world, results->measures);
  eco_history_record(results->history, world, results->measures, last);
  return true;
}

bool eco_results_add(eco_results *results, eco_world *world, bool last, eco_error *error) {
  eco_events_add(writer(results, EVENTS), results->model, world);
  if (!add_rows(results, world, last, error) ||
      !eco_history_watch(results->history, world, last, error))
    return false;
  if (results->tracks_every && eco_world_about(world).steps % results->tracks_every == 0 &&
      !eco_tracks_add(writer(results, TRACKS), results->model, world, &results->history->roll,
                      error))
    return false;
  for (int file = 0; file < FILES; file++)
    if (results->opened[file] && !eco_output_check(&results->files[file], error)) return false;
  return true;
}

bool eco_results_divert(eco_results *results, const char *folder, eco_error *error) {
  results->folder = eco_path_of("%s", folder);
  for (int file = 0; file < FILES; file++)
    if (results->opened[file]) eco_output_divert(&results->files[file], folder);
  return eco_make_folders(folder, error);
}

/* run.json takes its place last, so a folder that has one is complete. */
bool eco_results_finish(eco_results *results, const eco_world *world,
                        const eco_run_account *account, eco_error *error) {
  char *json = eco_run_json(results->model, world, account, error);
  if (json && open_file(results, REPORT, error) && open_file(results, SUMMARY, error)) {
    eco_run_page(writer(results, REPORT), results->history, world, account);
    eco_write(writer(results, SUMMARY), json);
    eco_write(writer(results, SUMMARY), "\n");
  }
  if (eco_world_occupancy(world, 0, &(eco_occupancy){0}) && open_file(results, OCCUPANCY, error))
    eco_occupancy_write(writer(results, OCCUPANCY), world);
  if (eco_world_usage(world, 0, &(eco_usage){0}) && open_file(results, RULES, error))
    eco_usage_write(writer(results, RULES), results->model, world);
  free(json);
  for (int file = 0; file < FILES; file++)
    if (results->opened[file]) eco_output_close(&results->files[file], error);
  if (eco_failed(error)) return false;
  for (int file = 0; file < FILES; file++)
    if (!results->opened[file])
      unlink(eco_path_of("%s/%s", results->folder.text, names[file]).text);
  for (int file = 0; file < FILES; file++)
    if (results->opened[file] && !eco_output_keep(&results->files[file], error)) return false;
  return true;
}

void eco_results_destroy(eco_results *results) {
  if (!results) return;
  eco_error ignored = {0};
  for (int file = 0; file < FILES; file++) {
    if (!results->opened[file]) continue;
    eco_output_close(&results->files[file], &ignored);
    eco_output_discard(&results->files[file]);
  }
  eco_history_destroy(results->history);
  free(results);
}

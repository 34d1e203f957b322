/* The results of one run. */
#include "output/run_files.h"

#include <math.h>
#include <stdlib.h>

#include "output/gis.h"
#include "report/tables.h"
#include "report/usage.h"

enum { POPULATIONS, EVENTS, MEASURES, TRACKS, PEDIGREE, OCCUPANCY, RULES, REPORT, SUMMARY, FILES };

static const eco_result_file results[] = {
    [POPULATIONS] = {"populations.csv", ECO_BEGINS("step,time,species,count,births,deaths"),
                     ECO_TELLTALE},
    [EVENTS] = {.name = "events.csv"},
    [MEASURES] = {.name = "measures.csv"},
    [TRACKS] = {"tracks.csv", .signature = ECO_BEGINS(ECO_TRACKS_HEADING)},
    [PEDIGREE] = {"pedigree.csv", .signature = ECO_BEGINS(ECO_PEDIGREE_HEADING)},
    [OCCUPANCY] = {"occupancy.csv",
                   .signature = ECO_BEGINS("occupancy,place,row,column,count,observed")},
    [RULES] = {"rules.csv", .signature = ECO_BEGINS("species,rule,line,considered,fired")},
    [REPORT] = ECO_REPORT_FILE,
    [SUMMARY] = {"run.json", ECO_CONTAINS("\"agent_steps\": "), ECO_TELLTALE},
    {.name = ECO_GEOPACKAGE},
    {.name = ECO_EXCHANGE_LOG},
    {ECO_REPLAY_LOG, .signature = ECO_BEGINS("ECOPLAY\n")},
    {0}};

const eco_result_set eco_run_results = {"run", results, ".tif"};

struct eco_run_files {
  const eco_model *model;
  eco_folder *folder;
  bool wanted[FILES];
  eco_writer *tables[OCCUPANCY]; /* NULL for one that is not wanted */
  const eco_run_choices *choices;
  double tracks_due; /* in units of the time between them */
  double rows_due;   /* in units of `record_every` */
  eco_history *history;
  double measures[];
};

static bool begin(eco_run_files *files, const eco_world *world, eco_error *error) {
  const eco_track_choice *tracks = &files->choices->tracks;
  const char *streamed[OCCUPANCY];
  eco_writer *writers[OCCUPANCY];
  int count = 0;
  for (int i = 0; i < FILES; i++) {
    files->wanted[i] = i == TRACKS      ? tracks->steps || tracks->time > 0
                       : i == PEDIGREE  ? eco_any_pedigree(files->model)
                       : i == OCCUPANCY ? eco_world_occupancy(world, 0, &(eco_occupancy){0})
                       : i == RULES     ? eco_world_usage(world, 0, &(eco_usage){0})
                                        : true;
    if (files->wanted[i] && !eco_folder_reserve(files->folder, results[i].name, error))
      return false;
    if (files->wanted[i] && i < OCCUPANCY) streamed[count++] = results[i].name;
  }
  if (files->choices->gis && !eco_gis_reserve(files->folder, files->model, world, error))
    return false;
  files->history = eco_history_create(files->model, NULL, error);
  if (!files->history || !eco_folder_stream(files->folder, streamed, writers, count, error))
    return false;
  for (int i = OCCUPANCY - 1; i >= 0; i--)
    if (files->wanted[i]) files->tables[i] = writers[--count];
  if (files->wanted[PEDIGREE]) eco_pedigree_begin(files->tables[PEDIGREE], world);
  eco_populations_begin(files->tables[POPULATIONS]);
  eco_events_begin(files->tables[EVENTS], files->model);
  eco_measures_begin(files->tables[MEASURES], files->model);
  if (files->wanted[TRACKS]) eco_tracks_begin(files->tables[TRACKS], files->model, tracks);
  return true;
}

eco_run_files *eco_run_files_open(eco_folder *folder, const eco_model *model,
                                  const eco_world *world, const eco_run_choices *choices,
                                  eco_error *error) {
  eco_run_files *files =
      calloc(1, sizeof *files + (size_t)eco_model_about(model)->measure_count * sizeof(double));
  if (!files) return eco_out_of_memory(error), NULL;
  files->model = model, files->folder = folder, files->choices = choices;
  if (begin(files, world, error)) return files;
  eco_run_files_destroy(files);
  return NULL;
}

static bool add_rows(eco_run_files *files, eco_world *world, bool last, eco_error *error) {
  double passed = eco_world_records_due(world);
  if (passed < files->rows_due && !last) return true;
  files->rows_due = passed + 1;
  if (!eco_world_measure(world, files->measures, error)) return false;
  eco_populations_add(files->tables[POPULATIONS], files->model, world);
  eco_measures_add(files->tables[MEASURES], files->model, world, files->measures);
  eco_history_record(files->history, world, files->measures, last);
  return true;
}

/* By time, it is the first step that has reached each multiple. */
static bool are_tracks_due(eco_run_files *files, const eco_world *world) {
  const eco_track_choice *choice = &files->choices->tracks;
  eco_world_info about = eco_world_about(world);
  if (choice->time == 0) return choice->steps && about.steps % choice->steps == 0;
  double passed = floor(about.time / choice->time * (1 + 1e-12));
  bool due = passed >= files->tracks_due;
  files->tracks_due = passed + 1;
  return due;
}

bool eco_run_files_add(eco_run_files *files, eco_world *world, bool last, eco_error *error) {
  eco_events_add(files->tables[EVENTS], files->model, world);
  if (files->wanted[PEDIGREE]) eco_pedigree_add(files->tables[PEDIGREE], world);
  bool tracked = are_tracks_due(files, world);
  return add_rows(files, world, last, error) &&
         eco_history_watch(files->history, world, last, error) &&
         (!tracked || eco_tracks_add(files->tables[TRACKS], files->model, world,
                                     &files->choices->tracks, &files->history->roll, error)) &&
         eco_folder_check(files->folder, error);
}

bool eco_run_files_finish(eco_run_files *files, const eco_world *world,
                          const eco_run_account *account, eco_error *error) {
  char *json = eco_run_json(files->model, world, account, error);
  if (json && files->choices->gis)
    eco_gis_write(files->folder, files->model, world, files->wanted[TRACKS], error);
  for (int i = OCCUPANCY; json && i < FILES; i++) {
    eco_writer *out =
        files->wanted[i] ? eco_folder_draft(files->folder, results[i].name, error) : NULL;
    if (out && i == OCCUPANCY) eco_occupancy_write(out, world);
    if (out && i == RULES) eco_usage_write(out, files->model, world);
    if (out && i == REPORT) eco_run_page(out, files->history, world, account);
    if (out && i == SUMMARY) eco_write(out, json), eco_write(out, "\n");
  }
  free(json);
  return eco_folder_commit(files->folder, error);
}

void eco_run_files_destroy(eco_run_files *files) {
  if (files) eco_history_destroy(files->history);
  free(files);
}

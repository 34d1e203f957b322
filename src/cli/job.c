/* One run of a scenario. */
#include "cli/job.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/text.h"
#include "cli/study_source.h"
#include "cli/terminal.h"
#include "host/process.h"
#include "parts/environment/weather.h"
#include "sim/world.h"

#define MOST_STEPS 1000000000000000

static bool read_options(cli_job *j, eco_error *error) {
  const cli_call *call = j->call;
  const char *load = cli_value(call, "load");
  const char *replay = cli_value(call, "replay");
  j->stored = load ? load : replay;
  j->replay = replay;
  if (replay &&
      (load || cli_value(call, NULL) || cli_value(call, "seed") || cli_value(call, "set")))
    return eco_reject(
        error, ECO_NOWHERE,
        "a replay log holds its own scenario, seed and parameters, so give none with --replay");
  if (!j->stored && !cli_value(call, NULL))
    return eco_reject(error, ECO_NOWHERE,
                      "usage: ecotone run NAME|FILE; `ecotone list` shows what is shipped");
  return cli_either(call, "steps", "time", error) && cli_either(call, "out", "no-files", error) &&
         cli_either(call, "tracks", "no-files", error) &&
         cli_whole(call, "steps", 0, MOST_STEPS, &j->steps, error) &&
         cli_whole(call, "threads", 1, ECO_MAX_THREADS, &j->threads, error) &&
         cli_either(call, "gis", "no-files", error) && cli_time(call, "time", &j->time, error);
}

static bool load_model(cli_job *j, eco_error *error) {
  const char *name = cli_value(j->call, NULL);
  j->account.scenario = name ? name : j->stored;
  if (name && cli_names_a_study(name))
    return eco_reject(error, ECO_NOWHERE, "`%s` is a study; run it with `ecotone study`", name);
  if (j->stored && !eco_file_read(j->stored, SIZE_MAX / 2, &j->snapshot, error)) return false;
  j->model = name ? cli_load(j->call, name, error)
                  : (cli_value(j->call, "replay") ? eco_replay_model : eco_snapshot_model)(
                        j->snapshot.data, j->snapshot.size, NULL, error);
  if (!j->model && !name) eco_error_locate(error, (eco_site){.file = j->stored});
  return j->model;
}

/* Nobody adds agents to a run from the command line, so more settings are idle here than in a
 * world that a program restores. */
static eco_world *restore(const cli_job *j, eco_world_options options, eco_error *error) {
  int count = options.setting_count;
  options.setting_count = 0;
  eco_world *world =
      eco_world_restore(j->model, j->snapshot.data, j->snapshot.size, &options, error);
  if (!world || (eco_world_check_late_settings(world, options.settings, count, false, error) &&
                 eco_world_set_all(world, options.settings, count, error)))
    return world;
  eco_world_destroy(world);
  return NULL;
}

static eco_world *load_world(cli_job *j, const eco_world_options *world_options, eco_error *error) {
  const eco_bytes *bytes = &j->snapshot;
  bool replay = cli_value(j->call, "replay");
  eco_world *world = replay ? eco_world_replay(j->model, bytes->data, bytes->size, world_options,
                                               &j->logged, error)
                            : restore(j, *world_options, error);
  eco_bytes_free(&j->snapshot);
  if (!world) eco_error_locate(error, (eco_site){.file = j->stored});
  if (world && cli_value(j->call, "seed")) eco_world_reseed(world, world_options->seed);
  if (world && eco_world_foreign_log(world)) {
    eco_error warning = {0};
    eco_fail(&warning, ECO_OK, (eco_site){.file = j->stored},
             "another version, %s, made this log; its inputs are played by today's rules, so the "
             "run may differ",
             eco_world_foreign_log(world));
    cli_warn(j->call, &warning);
  }
  if (replay && world)
    j->logged.steps -= eco_world_about(world).steps; /* it may begin at a reload */
  if (replay && j->steps < 0 && j->time < 0) j->steps = j->logged.steps;
  return world;
}

static bool check_replay(cli_job *j) {
  uint64_t hash = eco_world_hash(j->world);
  return hash == j->logged.hash || eco_world_foreign_log(j->world) ||
         eco_fail(&j->failure, ECO_RUN_FAILED, (eco_site){.file = j->stored},
                  "the replay has the hash %016" PRIx64 " where the log has %016" PRIx64, hash,
                  j->logged.hash);
}

static bool note_start(cli_job *j, bool fresh, const eco_world_options *world_options,
                       eco_error *error) {
  int count = eco_model_about(j->model)->parameter_count;
  double *parameters = ECO_NEW(&j->call->region, double, count, error);
  if (!parameters) return false;
  for (int i = 0; i < count; i++)
    parameters[i] =
        fresh ? eco_model_parameter(j->model, i)->value : eco_world_parameter(j->world, i);
  for (int i = 0; i < world_options->setting_count; i++)
    parameters[world_options->settings[i].parameter] = world_options->settings[i].value;
  eco_world_info about = eco_world_about(j->world);
  j->account.parameters = parameters;
  j->account.seed = cli_value(j->call, "seed");
  if (!j->account.seed)
    j->account.seed = eco_region_format(&j->call->region, error, "%" PRId64, (int64_t)about.seed);
  j->first_step = about.steps;
  j->first_time = about.time;
  j->time = j->time < 0 ? about.duration : about.time + j->time;
  double until =
      j->steps < 0 ? j->time : about.time + (double)(j->steps - 1) * (about.next_time - about.time);
  return eco_weather_check_span(&j->model->plan, until, error) && !eco_failed(error);
}

static bool create_world(cli_job *j, eco_error *error) {
  eco_world_options world_options;
  if (!cli_world_options(j->call, j->model, &world_options, error)) return false;
  double began = eco_seconds();
  j->pool = eco_threads_create((int)j->threads, error);
  if (!j->pool) return false;
  world_options.jobs = eco_threads_jobs(j->pool);
  world_options.logged = j->keeps_log;
  j->world = j->stored ? load_world(j, &world_options, error)
                       : eco_world_create(j->model, &world_options, error);
  j->account.threads = world_options.jobs->workers;
  j->account.seconds = eco_seconds() - began;
  return j->world && note_start(j, !j->stored, &world_options, error);
}

bool cli_job_begin(cli_job *j, eco_error *error) {
  j->steps = -1, j->time = -1;
  j->account.failure = &j->failure;
  return read_options(j, error) && load_model(j, error) &&
         cli_read_choices(j->call, j->model, &j->choices, error) && create_world(j, error);
}

bool cli_job_open_folder(cli_job *j, eco_error *error) {
  if (cli_value(j->call, "no-files")) return true;
  if (j->stored && !eco_inputs_add(&j->call->inputs, j->stored, error)) return false;
  j->folder = cli_open_folder(j->call, &eco_run_results, j->account.scenario, error);
  return j->folder;
}

bool cli_job_open_results(cli_job *j, eco_error *error) {
  if (j->folder) j->results = eco_run_files_open(j->folder, j->model, j->world, &j->choices, error);
  return j->results || !j->folder;
}

/* Its time is not counted as the run's. */
static bool record(cli_job *j, bool last, eco_error *error) {
  j->account.seconds += eco_seconds();
  bool recorded = eco_run_files_add(j->results, j->world, last, error);
  j->account.seconds -= eco_seconds();
  return recorded;
}

/* A run that is cut short does not take the place of an earlier one. */
static bool spare_earlier_results(cli_job *j, eco_error *error) {
  if (!j->folder || !eco_folder_holds_results(j->folder) || j->account.ending == ECO_FINISHED)
    return true;
  if (!eco_folder_divert(j->folder, "unfinished", error)) return false;
  fprintf(stderr, "The earlier results are kept, and these go to %s\n", eco_folder_path(j->folder));
  return true;
}

/* Returns false only when recording fails. A step that fails ends the run, which is still reported.
 */
bool cli_job_take_steps(cli_job *j, eco_error *error) {
  cli_progress progress = cli_progress_begin();
  bool replaying = cli_value(j->call, "replay");
  j->account.seconds -= eco_seconds();
  for (int64_t step = 0;; step++) {
    bool done = j->steps < 0 ? eco_world_reached(j->world, j->time) : step == j->steps;
    if (!done && eco_caught_signal()) j->account.ending = ECO_INTERRUPTED, done = true;
    if (replaying && step == j->logged.steps && !check_replay(j))
      j->account.ending = ECO_FAILED, done = true;
    if (!done && j->hands_over) done = j->hands_over(j->context);
    if ((j->results && !record(j, done, error)) || done) break;
    if ((j->before_step && !j->before_step(j->context, &j->failure)) ||
        !eco_world_step(j->world, &j->failure)) {
      j->account.ending = ECO_FAILED;
      break;
    }
    if (progress.wanted)
      cli_progress_show(&progress,
                        j->steps < 0 ? (eco_world_about(j->world).time - j->first_time) /
                                           (j->time - j->first_time)
                                     : (double)step / (double)j->steps,
                        "steps", step);
  }
  j->account.seconds += eco_seconds();
  cli_progress_end(&progress);
  return !eco_failed(error) && spare_earlier_results(j, error);
}

static const char *command_line(cli_job *j, eco_error *error) {
  eco_region *region = &j->call->region;
  if (j->replay)
    return eco_region_format(region, error, "ecotone run --replay %s --steps %" PRId64,
                             eco_shell_word(region, j->replay, error),
                             eco_world_about(j->world).steps - j->first_step);
  const char *line = eco_region_format(
      region, error, "ecotone run %s%s --seed %s --steps %" PRId64,
      cli_value(j->call, "load") ? "--load " : "",
      eco_shell_word(region, cli_value(j->call, cli_value(j->call, "load") ? "load" : NULL), error),
      j->account.seed, eco_world_about(j->world).steps - j->first_step);
  for (int i = 0; cli_nth(j->call, "set", i); i++)
    line = eco_region_format(region, error, "%s --set %s", line,
                             eco_shell_word(region, cli_nth(j->call, "set", i), error));
  return line;
}

bool cli_job_report(cli_job *j, eco_error *error) {
  double *measures =
      ECO_NEW(&j->call->region, double, eco_model_about(j->model)->measure_count, error);
  if (!measures || !eco_world_measure(j->world, measures, error)) return false;
  j->account.measures = measures;
  j->account.warnings = j->call->warnings;
  j->account.command = command_line(j, error);
  if (j->results && !eco_run_files_finish(j->results, j->world, &j->account, error)) return false;
  if (cli_value(j->call, "json")) {
    char *json = eco_run_json(j->model, j->world, &j->account, error);
    if (json) puts(json);
    free(json);
    return json;
  }
  if (j->account.ending != ECO_FAILED) cli_job_print_summary(j);
  if (j->results) printf("Report: %s/report.html\n", eco_folder_path(j->folder));
  return true;
}

static void let_go(cli_job *j) {
  eco_run_files_destroy(j->results), j->results = NULL;
  eco_folder_close(j->folder), j->folder = NULL;
  eco_world_destroy(j->world);
  eco_model_destroy(j->model);
}

bool cli_job_carry_on(cli_job *j, eco_model *model, eco_world *world, const char *parent,
                      eco_error *error) {
  let_go(j);
  j->model = model, j->world = world, j->account.seconds = 0;
  if (j->steps >= 0) j->steps -= eco_world_about(world).steps - j->first_step;
  j->time = fmax(j->time - eco_world_about(world).time, 0);
  if (!note_start(j, false, &(eco_world_options){0}, error) ||
      !cli_read_choices(j->call, model, &j->choices, error))
    return false;
  if (parent)
    j->folder =
        eco_folder_open((eco_folder_request){eco_path_of("%s/reloaded", parent).text,
                                             &eco_run_results, &j->call->inputs, .fresh = true},
                        error);
  return !eco_failed(error);
}

int cli_job_end(cli_job *j) {
  eco_bytes_free(&j->snapshot);
  let_go(j);
  eco_threads_destroy(j->pool);
  if (j->account.ending == ECO_FAILED) return cli_report("error", &j->failure), EXIT_FAILED;
  return j->account.ending == ECO_INTERRUPTED ? EXIT_SIGNAL + eco_caught_signal() : 0;
}

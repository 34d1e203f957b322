/* ecotone run */
#include "base/text.h"
#include "cli/job.h"
#include "cli/terminal.h"
#include "host/process.h"

static const cli_option options[] = {
    CLI_JOB_OPTIONS,
    {"profile", .doc = "Show the time that each stage of the step takes, by species"},
    {"save", "FILE", .doc = "At the end, or on Ctrl-C, save a snapshot of the world"},
    {"load", "FILE", .doc = "Carry on from a snapshot; --steps and --time count from there"},
    {"replay", "FILE",
     .doc = "Repeat a run of `lab` or `serve`, and check that it ends with the same hash"},
    {0},
};

static bool saves_what_it_loaded(const cli_call *call) {
  const char *load = cli_value(call, "load");
  return load && eco_same_file(load, cli_value(call, "save"));
}

static bool open_snapshot(cli_call *call, eco_output_file *snapshot, eco_error *error) {
  const char *path = cli_value(call, "save");
  if (!path) return true;
  for (const eco_result_file *file = eco_run_results.files; file->name; file++)
    if (eco_same(eco_path_name(path), file->name))
      return eco_reject(error, ECO_NOWHERE,
                        "`%s` is the name of a result file; give the snapshot another", path);
  bool force = cli_value(call, "force") || saves_what_it_loaded(call);
  return eco_output_file_open(
      snapshot, (eco_file_request){path, &eco_snapshot_file, &call->inputs, force}, error);
}

/* A run that is cut short replaces only the snapshot that it went on from. */
static void save(const cli_job *j, eco_output_file *snapshot, eco_error *error) {
  if (j->account.ending == ECO_INTERRUPTED && !saves_what_it_loaded(j->call) &&
      eco_output_file_divert(snapshot, ".unfinished"))
    fprintf(stderr, "The earlier snapshot is kept, and this goes to %s\n",
            snapshot->draft.path.text);
  eco_world_save(j->world, eco_sink_to_writer, &snapshot->draft.writer, error);
  eco_output_file_finish(snapshot, error);
}

/* Neither the snapshot nor the results are lost because the other cannot be written. */
static void carry_out(cli_job *j, eco_output_file *snapshot, eco_error *error) {
  eco_error unsaved = {0};
  bool recorded = cli_job_take_steps(j, error);
  if (!recorded) j->account.ending = ECO_INTERRUPTED;
  if (snapshot->open && j->account.ending != ECO_FAILED) save(j, snapshot, &unsaved);
  if (recorded && cli_job_report(j, error)) *error = unsaved;
}

static int run(cli_call *call, eco_error *error) {
  cli_job j = {.call = call};
  eco_output_file snapshot = {0};
  if (cli_job_begin(&j, error) &&
      (!cli_value(call, "profile") || eco_world_time_with(j.world, eco_seconds, error)) &&
      open_snapshot(call, &snapshot, error) && cli_job_open_folder(&j, error) &&
      cli_job_open_results(&j, error)) {
    eco_catch_signals();
    carry_out(&j, &snapshot, error);
  }
  int status = cli_job_end(&j);
  eco_output_file_close(&snapshot);
  return status;
}

const cli_command cli_run = {
    "run", "NAME|FILE", "Run a scenario, and write its results and a report", 0, 1, options, run};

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

/* A run that is cut short replaces only the snapshot that it went on from. */
static void save(const cli_job *j, const char *path, eco_error *error) {
  const char *load = cli_value(j->call, "load");
  eco_path own = eco_path_of("%s", path);
  if (j->account.ending == ECO_INTERRUPTED && eco_is_file(path) && !eco_is_pipe(path) &&
      !(load && eco_same(load, path))) {
    own = eco_path_unused(eco_path_of("%s.unfinished", path).text);
    fprintf(stderr, "The earlier snapshot is kept, and this goes to %s\n", own.text);
  }
  eco_world_save_file(j->world, own.text, error);
}

static int run(cli_call *call, eco_error *error) {
  cli_job j = {.call = call};
  if (!cli_job_begin(&j, error) ||
      (cli_value(call, "profile") && !eco_world_time_with(j.world, eco_seconds, error)))
    return cli_job_end(&j);
  cli_catch_signals();
  if (cli_job_open_results(&j, error) && cli_job_take_steps(&j, error)) {
    eco_error unsaved = {0}; /* a snapshot that cannot be written must not cost the results too */
    const char *path = cli_value(call, "save");
    if (path && j.account.ending != ECO_FAILED) save(&j, path, &unsaved);
    if (cli_job_report(&j, error)) *error = unsaved;
  }
  return cli_job_end(&j);
}

const cli_command cli_run = {
    "run", "NAME|FILE", "Run a scenario, and write its results and a report", 0, 1, options, run};

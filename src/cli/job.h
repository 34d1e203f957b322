/* One run of a scenario, from its options to its report. `run` and `serve` are both made of this.
 */
#ifndef ECO_CLI_JOB_H
#define ECO_CLI_JOB_H

#include "cli/command.h"
#include "output/run_files.h"

#define CLI_JOB_OPTIONS                                                                            \
  {"seed", "N", .doc = "Any 64-bit whole number (default 1)"},                                     \
      {"steps", "N", .doc = "Take this many steps, instead of the scenario's duration"},           \
      {"time", "TIME", .doc = "Or run for this long, such as 20min"}, CLI_SET_OPTION,              \
      {"threads", "N",                                                                             \
       .doc = "Use this many threads (default: one a processor); results do not change"},          \
      {"out", "DIR", .doc = "Write results here (default: a new folder under results/)"},          \
      {"force", .doc = "Replace results that are already there"},                                  \
      {"no-files", .doc = "Write no files"},                                                       \
      {"tracks", "STEPS|TIME",                                                                     \
       .doc = "Also write positions to tracks.csv this often, such as 10 or 6h"},                  \
      {"track-species", "NAME,...", .doc = "Only those of these species"},                         \
      {"track-columns", "NAME,...", .doc = "With these traits and drives"},                        \
      {"gis",                                                                                      \
       .doc =                                                                                      \
           "Also write tracks and events as a GeoPackage, and fields and occupancy as GeoTIFFs"},  \
  {                                                                                                \
    "json", .doc = "Print run.json instead of the summary"                                         \
  }

typedef struct {
  cli_call *call;
  int64_t steps, threads; /* steps is -1 when it is time that ends the run */
  double time, first_time;
  int64_t first_step;
  const char *stored; /* the snapshot or replay log that holds the scenario, or NULL */
  eco_bytes snapshot;
  eco_replay_end logged;
  eco_model *model;
  eco_threads *pool;
  eco_world *world;
  eco_folder *folder; /* NULL with --no-files, as is the next */
  eco_run_files *results;
  eco_run_choices choices;
  eco_run_account account;
  eco_error failure;

  /* For a world that is changed from outside. */
  bool keeps_log;
  bool (*before_step)(void *context, eco_error *failure);
  bool (*hands_over)(void *context); /* asked after each step: whether these results end here */
  void *context;
  const char *replay; /* the log that repeats this run, or NULL */
} cli_job;

/* Call these in order, while they succeed; and then always cli_job_end, for the exit status. Fill
 * in `call` first. */
bool cli_job_begin(cli_job *j, eco_error *error);
bool cli_job_open_folder(cli_job *j, eco_error *error);
bool cli_job_open_results(cli_job *j, eco_error *error);
bool cli_job_take_steps(cli_job *j, eco_error *error);
bool cli_job_report(cli_job *j, eco_error *error);
int cli_job_end(cli_job *j);

/* After a report: goes on with a reloaded world, which it now owns. Unless there are to be no
 * files, the results from here on go to a new folder inside `parent`. */
bool cli_job_carry_on(cli_job *j, eco_model *model, eco_world *world, const char *parent,
                      eco_error *error);

/* choices.c: --tracks, its companions, and --gis. */
bool cli_read_choices(cli_call *call, const eco_model *model, eco_run_choices *choices,
                      eco_error *error);

void cli_job_print_summary(const cli_job *j);

#endif

/* ecotone study */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/conclude.h"
#include "cli/study.h"
#include "cli/study_source.h"
#include "cli/terminal.h"
#include "host/process.h"
#include "study/findings.h"
#include "study/folder.h"
#include "study/shard.h"
#include "study/slurm.h"

static const cli_option options[] = {
    CLI_RUNNER_OPTIONS,
    {"vary", "NAME=A,B,C", "Run every combination of these values", true},
    {"replicates", "N", .doc = "Run each condition with this many seeds (default 10)"},
    {"steps", "N", .doc = "The steps in each run"},
    {"time", "TIME", .doc = "Or how long each lasts, such as 20min"},
    {"shard", "I/N", .doc = "Do only the Ith of N shares, for `ecotone merge` to gather"},
    {"show-run", "RUN", .doc = "Print the command that repeats one row of runs.csv"},
    {0},
};

typedef struct {
  cli_call *call;
  eco_study *study;
  eco_path folder;
  eco_runner runner;
  cli_progress progress;
  int lock;
  int for_sbatch; /* the first operand that is */
  eco_store *store;
} job;

/* Shards may be numbered from 1 or from 0, as schedulers differ: 0/N is the same as N/N. */
static bool read_shard(const char *text, eco_shard *shard, eco_error *error) {
  char *slash, *end = NULL;
  int64_t number = strtoll(text, &slash, 10);
  shard->count = *slash == '/' && slash > text ? strtoll(slash + 1, &end, 10) : 0;
  if (shard->count < 1 || shard->count > ECO_MAX_RUNS || *end || number < 0 ||
      number > shard->count)
    return eco_reject(error, ECO_NOWHERE,
                      "--shard must be like 3/8, for the third of eight, and `%.80s` is not", text);
  shard->index = (number + shard->count - 1) % shard->count;
  return true;
}

static bool read_options(job *j, eco_error *error) {
  const cli_call *call = j->call;
  const char *shard = cli_value(call, "shard"), *extra = cli_nth(call, NULL, j->for_sbatch);
  int64_t jobs = 0;
  eco_simd simd;
  if (!cli_value(call, "slurm") && extra)
    return eco_reject(error, ECO_NOWHERE,
                      "`study` did not expect `%.200s`; see `ecotone study --help`", extra);
  if (!cli_value(call, "slurm") && cli_value(call, "tasks"))
    return eco_reject(error, ECO_NOWHERE, "--tasks is only for --slurm");
  j->runner = (eco_runner){.shard = {0, 1}, .simd = getenv("ECOTONE_SIMD")};
  bool read = cli_either(call, "slurm", "shard", error) &&
              cli_either(call, "force", "shard", error) &&
              cli_either(call, "force", "show-run", error) &&
              cli_whole(call, "jobs", 1, ECO_MAX_THREADS, &jobs, error) &&
              eco_simd_choose(j->runner.simd, &simd, error) &&
              (!shard || read_shard(shard, &j->runner.shard, error));
  j->runner.jobs = (int)jobs;
  return read;
}

static bool watch(void *context, int64_t done, int64_t to_do) {
  job *j = context;
  cli_progress_show(&j->progress, (double)done / (double)to_do, "runs",
                    j->runner.keeper.held + done);
  return !cli_signal();
}

static bool check_version(const job *j, eco_error *error) {
  return eco_same(j->study->version, eco_version()) ||
         eco_reject(error, ECO_NOWHERE,
                    "Ecotone %.20s made the results in `%s`, and this is %s, so it cannot add to "
                    "them; `ecotone merge` still reports on them",
                    j->study->version, j->folder.text, eco_version());
}

/* Returns whether it got to the end. */
static bool do_runs(job *j, eco_keeper keeper, eco_error *error) {
  eco_runner *runner = &j->runner;
  int64_t size = eco_shard_size(j->study, runner->shard);
  if (keeper.held >= size) return keeper.commit(keeper.context, error);
  if (!check_version(j, error)) return false;
  if (keeper.held)
    fprintf(stderr, "Carrying on: %" PRId64 " of %" PRId64 " runs are done.\n", keeper.held, size);
  runner->study = j->study, runner->keeper = keeper, runner->watch = watch,
  runner->watch_context = j;
  j->progress = cli_progress_begin();
  j->progress.log_every = 30;
  cli_catch_signals();
  bool went = eco_runner_go(runner, error);
  cli_progress_end(&j->progress);
  if (went && runner->interrupted)
    fprintf(stderr,
            "Interrupted, with %" PRId64 " of %" PRId64
            " runs done. The same command carries on.\n",
            keeper.held + runner->done, size);
  return went && !runner->interrupted;
}

static int do_shard(job *j, eco_error *error) {
  if (!eco_folder_claim(j->folder.text, j->study, error)) return 0;
  eco_shard_file *file = eco_shard_open(j->folder.text, j->study, j->runner.shard, error);
  bool finished = file && do_runs(j, eco_shard_keeper(file), error);
  int64_t failed = finished ? eco_shard_failures(file) + j->runner.failed : 0;
  eco_shard_close(file);
  if (finished)
    printf("Shard %s is done: %" PRId64 " runs, of which %" PRId64
           " failed. When all are, run: ecotone merge %s\n",
           cli_value(j->call, "shard"), eco_shard_size(j->study, j->runner.shard), failed,
           eco_shell_word(&j->call->arena, j->folder.text, error));
  return failed ? EXIT_FAILED : 0;
}

static bool open_store(job *j, eco_error *error) {
  const char *folder = j->folder.text;
  if (!eco_slurm_check_idle(folder, error) || (j->lock = eco_folder_lock(folder, error)) < 0)
    return false;
  if (cli_value(j->call, "force")) eco_folder_clear(folder);
  if (eco_folder_claim(folder, j->study, error)) j->store = eco_store_open(folder, j->study, error);
  return j->store && eco_shards_merge(folder, j->study, eco_store_keeper(j->store), error);
}

static void close_store(job *j) {
  eco_store_close(j->store);
  if (j->lock >= 0) close(j->lock);
  j->store = NULL, j->lock = -1;
}

/* The store is let go before submitting, because the merging job needs it. */
static int submit(job *j, eco_error *error) {
  eco_path program = eco_own_program();
  const char **words = ECO_NEW(&j->call->arena, const char *, j->call->arguments.count, error);
  eco_submission submission = {j->study, j->folder.text, program.text, .options = words,
                               .arena = &j->call->arena};
  while (words && (words[submission.option_count] =
                       cli_nth(j->call, NULL, j->for_sbatch + submission.option_count)))
    submission.option_count++;
  if (!words || !cli_whole(j->call, "tasks", 1, ECO_MAX_TASKS, &submission.tasks, error) ||
      !eco_slurm_choose_tasks(&submission, eco_store_keeper(j->store), error))
    return 0;
  if (!submission.submitted)
    return cli_conclude(j->call, j->study, j->store, j->folder.text, error);
  close_store(j);
  if (check_version(j, error) && eco_slurm_submit(&submission, error))
    printf("Submitted %d task%s as job %s. Job %s will then merge them, and write %s/report.html.\n"
           "If any are lost, the same command submits just those.\n",
           submission.submitted, submission.submitted == 1 ? "" : "s", submission.array_job.text,
           submission.merge_job.text, j->folder.text);
  return 0;
}

/* Runs it again here, since only that tells how many steps it takes. */
static int show_run(job *j, eco_error *error) {
  int64_t run = 0;
  if (j->study->sampler)
    return eco_reject(
        error, ECO_NOWHERE,
        "a run of a study of tracks is a world for each session, so no one command repeats it");
  if (!cli_whole(j->call, "show-run", 0, eco_study_runs(j->study) - 1, &run, error)) return 0;
  eco_model *today = eco_model_load(j->study->scenario, NULL, &(eco_error){0});
  if (!today || today->digest != j->study->model->digest)
    fprintf(stderr,
            "ecotone: warning: `%s` has changed or moved since this study began, so this command "
            "will not give the same run\n",
            j->study->scenario);
  eco_model_destroy(today);
  atomic_bool never = false;
  eco_bench bench = {.study = j->study, .abandon = &never};
  eco_result result;
  eco_trial_run(&bench, run, &result);
  eco_bytes_free(&bench.snapshot);
  puts(eco_rerun_command(j->study, &result, &j->call->arena, error));
  return 0;
}

static int carry_out(job *j, eco_error *error) {
  if (cli_value(j->call, "show-run")) return show_run(j, error);
  if (cli_value(j->call, "shard")) return do_shard(j, error);
  if (!open_store(j, error)) return 0;
  if (cli_value(j->call, "slurm")) return submit(j, error);
  return do_runs(j, eco_store_keeper(j->store), error)
             ? cli_conclude(j->call, j->study, j->store, j->folder.text, error)
             : 0;
}

int cli_carry_out(cli_call *call, eco_study *study, const char *folder, int for_sbatch,
                  eco_error *error) {
  job j = {call, study, eco_path_of("%s", cli_value(call, "out") ? cli_value(call, "out") : folder),
           .lock = -1, .for_sbatch = for_sbatch};
  int status = read_options(&j, error) ? carry_out(&j, error) : 0;
  close_store(&j);
  return j.runner.interrupted ? EXIT_SIGNAL + cli_signal() : status;
}

static int run_study(cli_call *call, eco_error *error) {
  eco_path folder;
  eco_study *study = cli_study_from(call, &folder, error);
  int status = study ? cli_carry_out(call, study, folder.text, 1, error) : 0;
  eco_study_destroy(study);
  return status;
}

const cli_command cli_study = {
    "study",  "NAME|FILE", "Run a study, or a scenario many times, and report with error bars",
    1,        1000,        options,
    run_study};

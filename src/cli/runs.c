/* Doing a study's runs in the foreground. */
#include "cli/runs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/terminal.h"
#include "host/process.h"

bool cli_runner_options(const cli_call *call, eco_runner *runner, eco_error *error) {
  int64_t jobs = 0;
  eco_simd simd;
  *runner = (eco_runner){.shard = {0, 1}, .simd = getenv("ECOTONE_SIMD")};
  if (!cli_whole(call, "jobs", 1, ECO_MAX_THREADS, &jobs, error)) return false;
  runner->jobs = (int)jobs;
  return eco_simd_choose(runner->simd, &simd, error);
}

typedef struct {
  cli_progress progress;
  const char *unit;
  int64_t held;
} watcher;

static bool watch(void *context, int64_t done, int64_t to_do) {
  watcher *w = context;
  cli_progress_show(&w->progress, (double)done / (double)to_do, w->unit, w->held + done);
  return !eco_caught_signal();
}

bool cli_do_runs(eco_runner *runner, int64_t size, eco_error *error) {
  eco_keeper keeper = runner->keeper;
  watcher w = {cli_progress_begin(), runner->extra ? "check runs" : "runs", keeper.held};
  if (keeper.held >= size) return keeper.commit(keeper.context, error);
  if (keeper.held)
    fprintf(stderr, "Carrying on: %" PRId64 " of %" PRId64 " %s are done.\n", keeper.held, size,
            w.unit);
  w.progress.log_every = 30;
  runner->watch = watch, runner->watch_context = &w;
  eco_catch_signals();
  bool went = eco_runner_go(runner, error);
  runner->watch = NULL, runner->watch_context = NULL;
  cli_progress_end(&w.progress);
  if (went && runner->interrupted)
    fprintf(stderr, "Interrupted, with %" PRId64 " of %" PRId64 " %s done.%s\n",
            keeper.held + runner->done, size, w.unit,
            runner->keeps_nothing ? "" : " The same command carries on.");
  return went && !runner->interrupted;
}

/* Works through a study's runs. */
#include "study/runner.h"

#include <pthread.h>
#include <time.h>

#include "host/process.h"

enum { POLL_MS = 25, MOST_POLLS = 40 };

typedef struct {
  eco_runner *runner;
  pthread_mutex_t lock; /* over the keeper, the runner's counts and all below */
  pthread_cond_t ended;
  int64_t next, size, batch;
  int working;
  atomic_bool abandon;
  eco_error *error;
} crew;

static int64_t block_of(const eco_study *study) {
  return study->branches ? study->design.conditions : 1;
}

int64_t eco_shard_size(const eco_study *study, eco_shard shard) {
  int64_t block = block_of(study);
  return (eco_study_runs(study) / block + shard.count - 1 - shard.index) / shard.count * block;
}

int64_t eco_shard_run(const eco_study *study, eco_shard shard, int64_t place) {
  int64_t block = block_of(study);
  return (place / block * shard.count + shard.index) * block + place % block;
}

/* Holds the lock, except while it runs. */
static void do_place(crew *c, eco_bench *bench, int64_t place, eco_result *result) {
  eco_runner *runner = c->runner;
  int64_t run = eco_shard_run(runner->study, runner->shard, place);
  if (runner->keeper.has(runner->keeper.context, run)) return;
  pthread_mutex_unlock(&c->lock);
  bool ran = runner->extra ? runner->extra->run(runner->extra->context, bench, run, result)
                           : eco_trial_run(bench, run, result);
  pthread_mutex_lock(&c->lock);
  if (!ran || eco_failed(c->error)) return;
  if (!runner->keeper.put(runner->keeper.context, result, c->error)) c->abandon = true;
  runner->done++;
  runner->failed += result->failed;
}

static void *work(void *data) {
  crew *c = data;
  eco_bench bench = {.study = c->runner->study, .simd = c->runner->simd, .abandon = &c->abandon};
  eco_result result;
  pthread_mutex_lock(&c->lock);
  while (c->next < c->size && !c->abandon) {
    int64_t first = c->next;
    c->next += c->batch;
    for (int64_t place = first; place < first + c->batch && !c->abandon; place++)
      do_place(c, &bench, place, &result);
  }
  if (!--c->working) pthread_cond_signal(&c->ended);
  pthread_mutex_unlock(&c->lock);
  eco_bytes_free(&bench.snapshot);
  return NULL;
}

static void wait_to_poll(crew *c) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += POLL_MS * 1000000L;
  until.tv_sec += until.tv_nsec / 1000000000;
  until.tv_nsec %= 1000000000;
  pthread_cond_timedwait(&c->ended, &c->lock, &until);
}

/* Commits come often at first and then each second, so a crash costs little of any study. */
static void oversee(crew *c) {
  eco_runner *runner = c->runner;
  int64_t committed = 0;
  for (int polls = 0, gap = 1; c->working;) {
    wait_to_poll(c);
    if (runner->watch &&
        !runner->watch(runner->watch_context, runner->done, c->size - runner->keeper.held)) {
      runner->interrupted = true;
      c->abandon = true;
    }
    if (++polls < gap || runner->done == committed || eco_failed(c->error)) continue;
    if (!runner->keeper.commit(runner->keeper.context, c->error)) c->abandon = true;
    committed = runner->done;
    polls = 0;
    gap = gap < MOST_POLLS / 2 ? 2 * gap : MOST_POLLS;
  }
}

bool eco_runner_go(eco_runner *runner, eco_error *error) {
  int jobs = runner->jobs ? runner->jobs : eco_processors(), started = 0;
  crew c = {runner, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
            .size =
                runner->extra ? runner->extra->count : eco_shard_size(runner->study, runner->shard),
            .error = error};
  int64_t block = block_of(runner->study);
  c.batch = c.size / block >= jobs
                ? block
                : 1; /* so that one thread does a burn-in, if there are enough to go round */

  pthread_t threads[ECO_MAX_THREADS];
  pthread_mutex_lock(&c.lock);
  while (started < jobs && started < c.size && eco_thread_start(&threads[started], work, &c))
    c.working = ++started;
  if (!started && c.size) eco_fail(error, ECO_NO_MEMORY, ECO_NOWHERE, "cannot start a thread");
  oversee(&c);
  pthread_mutex_unlock(&c.lock);
  while (started) pthread_join(threads[--started], NULL);
  return !eco_failed(error) && runner->keeper.commit(runner->keeper.context, error);
}

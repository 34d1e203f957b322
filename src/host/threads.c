/* The thread pool.
 *
 * Each worker has the same share of every parallel-for, so its agents stay in its cache from one
 * stage to the next; when it is done, it helps with the others'. The caller waits only for workers
 * that have joined in, so one that is asleep or has no processor holds nobody up. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/limits.h"
#include "base/memory.h"
#include "ecotone/ecotone.h"
#include "host/process.h"

enum { SPINS = 4000 }; /* some tens of microseconds: about what waking a thread costs */

typedef struct {
  _Alignas(64) atomic_int next;
  int end, number;
  eco_threads *pool;
  pthread_t thread;
} worker;

struct eco_threads {
  _Alignas(64) atomic_uint round; /* odd while a parallel-for is open */
  atomic_int joined, asleep;
  atomic_bool stopping;
  eco_jobs jobs;
  worker *workers; /* the first is the caller */
  int started;
  bool tried_starting;
  eco_task *task;
  void *data;
  pthread_mutex_t lock;
  pthread_cond_t wake;
};

static void relax(void) {
#if defined __x86_64__
  __builtin_ia32_pause();
#elif defined __aarch64__
  __asm__ volatile("yield");
#endif
}

static void work(eco_threads *pool, int number) {
  for (int i = 0; i < pool->jobs.workers; i++) {
    worker *share = &pool->workers[(number + i) % pool->jobs.workers];
    while (atomic_load_explicit(&share->next, memory_order_relaxed) < share->end) {
      int index = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed);
      if (index < share->end) pool->task(pool->data, index, number);
    }
  }
}

static unsigned await_change(eco_threads *pool, unsigned seen) {
  for (int spin = 0; spin < SPINS && pool->round == seen; spin++) relax();
  if (pool->round != seen) return pool->round;
  pthread_mutex_lock(&pool->lock);
  pool->asleep++;
  while (pool->round == seen && !pool->stopping) pthread_cond_wait(&pool->wake, &pool->lock);
  pool->asleep--;
  pthread_mutex_unlock(&pool->lock);
  return pool->round;
}

static void *serve(void *data) {
  const worker *self = data;
  eco_threads *pool = self->pool;
  for (unsigned seen = 0; !pool->stopping;) {
    seen = await_change(pool, seen);
    if (seen % 2 == 0) continue;
    pool->joined++;
    if (pool->round == seen) work(pool, self->number);
    pool->joined--;
  }
  return NULL;
}

static void wake_all(eco_threads *pool) {
  pthread_mutex_lock(&pool->lock);
  pthread_cond_broadcast(&pool->wake);
  pthread_mutex_unlock(&pool->lock);
}

/* If a thread cannot start, the others do its share. */
static void start_threads(eco_threads *pool) {
  for (worker *next = pool->workers + 1; next < pool->workers + pool->jobs.workers;
       next++, pool->started++)
    if (!eco_thread_start(&next->thread, serve, next)) break;
  pool->tried_starting = true;
}

static void run(void *context, eco_task *task, void *data, int count) {
  eco_threads *pool = context;
  if (!pool->tried_starting) start_threads(pool);
  pool->task = task;
  pool->data = data;
  for (int64_t i = 0, workers = pool->jobs.workers; i < workers; i++) {
    atomic_store_explicit(&pool->workers[i].next, (int)(count * i / workers), memory_order_relaxed);
    pool->workers[i].end = (int)(count * (i + 1) / workers);
  }
  pool->round++;
  if (pool->asleep) wake_all(pool);
  work(pool, 0);
  pool->round++;
  for (int spin = 0; pool->joined; spin += spin < SPINS)
    if (spin < SPINS)
      relax();
    else
      sched_yield();
}

eco_threads *eco_threads_create(int threads, eco_error *error) {
  eco_error_clear(error);
  if (threads < 0 || threads > ECO_MAX_THREADS)
    return eco_reject(error, ECO_NOWHERE, "there may be at most %d threads", ECO_MAX_THREADS), NULL;
  if (!threads) threads = eco_processors();
  eco_allocator allocator = eco_allocator_or_default(NULL);
  eco_threads *pool =
      eco_allocate_zeroed(&allocator, 1, sizeof *pool + (size_t)threads * sizeof(worker), error);
  if (!pool) return NULL;
  pool->jobs = (eco_jobs){run, pool, threads};
  pool->workers = (worker *)(pool + 1);
  for (int i = 0; i < threads; i++) pool->workers[i].number = i, pool->workers[i].pool = pool;
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->wake, NULL);
  return pool;
}

void eco_threads_destroy(eco_threads *pool) {
  if (!pool) return;
  pool->stopping = true;
  pool->round += 2;
  wake_all(pool);
  for (int i = 1; i <= pool->started; i++) pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->wake);
  pthread_mutex_destroy(&pool->lock);
  eco_allocator allocator = eco_allocator_or_default(NULL);
  eco_free(&allocator, pool);
}

const eco_jobs *eco_threads_jobs(const eco_threads *pool) { return &pool->jobs; }

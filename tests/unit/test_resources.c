/* Threads and memory. */
#include "support.h"

#include <stdatomic.h>

#include "host/load.h"

static void tally(void *data, int index, int worker) {
  static atomic_int busy[7];
  atomic_int *runs = data;
  runs[index] += ++busy[worker]; /* more than 1 if two calls at once shared a worker */
  busy[worker]--;
}

TEST(the_pool_runs_each_task_once) {
  seed_random(7);
  for (int threads = 1; threads <= 7; threads += 2) {
    eco_error error;
    eco_threads *pool = eco_threads_create(threads, &error);
    const eco_jobs *jobs = eco_threads_jobs(pool);
    for (int round = 0; round < 2000; round++) {
      atomic_int runs[300] = {0};
      int count = random_below(300);
      jobs->run(jobs->context, tally, runs, count);
      for (int i = 0; i < 300; i++) assert_int_equal(runs[i], i < count);
    }
    eco_threads_destroy(pool);
  }
}

static void run_backwards(void *context, eco_task *task, void *data, int count) {
  for (int i = count - 1; i >= 0; i--) task(data, i, i % *(int *)context);
}

/* Knots, stragglers and a seam make the sort's bands uneven, and some of them empty. */
TEST(any_schedule_of_any_number_of_workers_gives_one_hash) {
  eco_model *model =
      model_of("world: {size: [900, 300], edges: torus}\nspecies:\n"
               "  a: {count: 5000, place: {point: ['normal(0, 2) ^ 3', 'normal(0, 2) ^ 3']}, "
               "motion: {speed: 3, noise: 0.2},\n"
               "      senses: {s: {see: [a, b], range: 2}}, steer: [{align: s}, {separate: s}]}\n"
               "  b: {count: 2500, motion: {speed: 9}, acts: [{kill: a, within: 1}]}");
  trial alone = start_with(model, eco_world_defaults());
  take_steps(alone, 8);
  assert_true(eco_world_event_total(alone.world, 0) > 20);
  static int counts[] = {2, 3, 7, 64};
  static eco_jobs jobs[4];
  for (int i = 0; i < 4; i++) {
    jobs[i] = (eco_jobs){run_backwards, &counts[i], counts[i]};
    trial t = start_with(model, (eco_world_options){.seed = 1, .jobs = &jobs[i]});
    take_steps(t, 8);
    assert_int_equal(eco_world_hash(t.world), eco_world_hash(alone.world));
  }
}

typedef struct {
  long allocations, live, fail_at;
} ledger;

static void *counted_allocate(void *context, size_t size) {
  ledger *l = context;
  if (++l->allocations == l->fail_at) return NULL;
  l->live++;
  return malloc(size);
}

static void counted_release(void *context, void *block) {
  ((ledger *)context)->live--;
  free(block);
}

static eco_status run_counted(ledger *l, const char *name, int steps) {
  eco_allocator allocator = {counted_allocate, counted_release, l};
  eco_loader loader = eco_scenario_loader();
  eco_error error;
  double measures[8];
  eco_model *model = eco_model_compile(name, &loader, &allocator, &error);
  eco_world *world = model ? eco_world_create(model, NULL, &error) : NULL;
  while (world && steps-- && eco_world_step(world, &error) &&
         eco_world_measure(world, measures, &error))
    continue;
  eco_world_destroy(world);
  eco_model_destroy(model);
  return error.status;
}

static void fail_each_allocation(const char *name, int steps) {
  ledger whole = {0};
  assert_int_equal(run_counted(&whole, name, steps), ECO_OK);
  assert_true(whole.allocations > 40);
  for (long n = 1; n <= whole.allocations; n++) {
    ledger l = {.fail_at = n};
    assert_int_equal(run_counted(&l, name, steps), ECO_NO_MEMORY);
    assert_int_equal(l.live, 0);
  }
}

TEST(each_failed_allocation_is_an_error_and_no_leak) {
  fail_each_allocation("starter", 500);
  fail_each_allocation("heritage", 2);
}

TEST(a_longer_run_allocates_no_more) {
  ledger brief = {0}, lasting = {0};
  assert_int_equal(run_counted(&brief, "starter", 3000), ECO_OK);
  assert_int_equal(run_counted(&lasting, "starter", 30000), ECO_OK);
  assert_int_equal(lasting.allocations, brief.allocations);
}

RUN_TESTS(CASE(the_pool_runs_each_task_once),
          CASE(any_schedule_of_any_number_of_workers_gives_one_hash),
          CASE(each_failed_allocation_is_an_error_and_no_leak),
          CASE(a_longer_run_allocates_no_more))

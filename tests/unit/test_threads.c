/* Threads: the pool, any schedule, and two worlds at once. */
#include "support.h"

#include <pthread.h>
#include <stdatomic.h>

#include "host/files.h"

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
  const eco_model *model;
  uint64_t seed, hash;
} errand;

/* It loads a model of its own too, since that must not share anything either. */
static void *run_alone(void *data) {
  errand *e = data;
  eco_error error;
  eco_model_destroy(eco_model_load("heritage", NULL, &error));
  eco_world *world = eco_world_create(e->model, &(eco_world_options){.seed = e->seed}, &error);
  bool going = world != NULL;
  for (int step = 0; going && step < 700; step++) going = eco_world_step(world, &error);
  e->hash = going ? eco_world_hash(world) : 0;
  eco_world_destroy(world);
  return NULL;
}

TEST(two_worlds_of_one_model_run_on_two_threads) {
  const eco_model *model = model_of("like: deer");
  errand together[2] = {{model, .seed = 1}, {model, .seed = 2}},
         apart[2] = {together[0], together[1]};
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, run_alone, &together[i]), 0);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < 2; i++) {
    run_alone(&apart[i]);
    assert_true(apart[i].hash && apart[i].hash == together[i].hash);
  }
  assert_true(together[0].hash != together[1].hash);
}

RUN_TESTS(CASE(the_pool_runs_each_task_once),
          CASE(any_schedule_of_any_number_of_workers_gives_one_hash),
          CASE(two_worlds_of_one_model_run_on_two_threads))

/* Checks a fit by simulation. */
#include "selection/selection.h"
#include "sim/world.h"
#include "study/fix_times.h"

typedef struct {
  int64_t next; /* of the real samples */
  double began;
  eco_fix_clock clock;
} follower;

/* Takes the samples that are due, and returns whether it has more to come. */
static bool take_samples(follower *f, const eco_track *real, eco_track *twin, int64_t steps,
                         eco_position at, eco_region *region, eco_error *error) {
  for (; f->next < real->count; f->next++) {
    eco_fix fix = eco_track_at(real, f->next);
    if (eco_is_missing(fix)) continue;
    if (isnan(f->began)) f->began = fix.time;
    eco_fix_clock due = eco_fix_clock_at(f->clock, fix.time - f->began);
    if (due.steps > (double)steps) return true;
    f->clock = due;
    if (!eco_track_extend(twin, (eco_fix){fix.time, at.x, at.y}, region, error)) return false;
  }
  return false;
}

/* Nobody is born or dies, so an agent's id is the number of its real animal. */
static bool follow(const eco_selection *s, eco_world *world, eco_tracks *twins, eco_error *error) {
  const eco_population *all = world->state.populations;
  follower *followers = ECO_NEW(twins->region, follower, all->count, error);
  for (int i = 0; followers && i < all->count; i++) {
    const eco_track *real = &s->set->tracks.items[i];
    followers[i] = (follower){0, (double)NAN, {.step = s->interval}};
    (void)ECO_APPEND(twins->region, twins->tracks, error,
                     (eco_track){real->id, real->group, ECO_NEW(twins->region, eco_chain, 1, error),
                                 .origin = {0, 0, 1, 1}});
  }
  for (int64_t steps = 0; followers && !eco_failed(error); steps++) {
    bool more = false;
    for (int row = 0; row < all->count; row++) {
      uint32_t id = eco_tags(all)[row];
      eco_position at = eco_position_of(&world->state, 0, row);
      more |=
          take_samples(&followers[id], &s->set->tracks.items[id], &twins->tracks.items[id], steps,
                       (eco_position){at.x + s->method.corner.x, at.y + s->method.corner.y},
                       twins->region, error);
    }
    if (!more || !eco_world_step(world, error)) break;
  }
  return !eco_failed(error);
}

static bool simulate(const eco_selection *s, const eco_model *fitted, int run, eco_tracks *twins,
                     eco_region *region, eco_error *error) {
  *twins = (eco_tracks){region, .groups = s->set->groups, .length_unit = "m", .in_seconds = true};
  eco_world *world =
      eco_world_create(fitted, &(eco_world_options){.seed = s->seed + (uint64_t)run}, error);
  bool followed = world && follow(s, world, twins, error);
  eco_world_destroy(world);
  return followed;
}

static const char *measure_name(const eco_selection *s, int number, eco_error *error) {
  static const char *const of_movement[] = {"step_length", "turn_cosine", "home_range_95"};
  int habitat = number - ECO_COUNT_OF(of_movement);
  return habitat < 0 ? of_movement[number]
         : habitat < s->method.habitats.count
             ? eco_region_format(s->set->region, error, "use_of_%s",
                                 s->method.habitats.items[habitat].name)
             : NULL;
}

typedef struct {
  const char *name;
  double *values; /* of each run, and then of the real tracks */
} measure;

typedef ECO_LIST(measure) measures;

/* Every turn counts, as it does in the fit. */
static void measure_tracks(const eco_selection *s, const eco_tracks *set, measures all, int slot,
                           eco_region *region, eco_error *error) {
  eco_track_findings findings;
  eco_track_method method = s->method;
  method.pause_speed = 1e-300;
  if (!eco_tracks_measure(&findings, set, &method, region, error)) return;
  for (int i = 0; i < all.count; i++)
    eco_findings_value(&findings, all.items[i].name, &all.items[i].values[slot]);
}

bool eco_selection_check(eco_selection *s, const eco_model *fitted, int runs, eco_error *error) {
  eco_region *lasting = s->set->region;
  measures all = {0};
  for (const char *name; (name = measure_name(s, all.count, error)) && !eco_failed(error);)
    (void)ECO_APPEND(lasting, all, error,
                     (measure){name, ECO_NEW(lasting, double, runs + 1, error)});
  for (int run = 0; run <= runs && !eco_failed(error); run++) {
    eco_region region = eco_region_make(NULL);
    eco_tracks own, *twins = run == runs ? s->set : run ? &own : &s->simulated;
    if (run == runs || simulate(s, fitted, run, twins, run ? &region : lasting, error))
      measure_tracks(s, twins, all, run, &region, error);
    eco_region_free(&region);
  }
  for (int i = 0; runs && i < all.count && !eco_failed(error); i++)
    eco_check_add(&s->check, all.items[i].name, all.items[i].values[runs], all.items[i].values,
                  runs, lasting, error);
  s->runs = runs;
  return !eco_failed(error);
}

/* Measures a set of tracks, and sums it up. */
#include "analysis/movement.h"

#include <stdlib.h>

#include "analysis/arena_box.h"
#include "analysis/group.h"
#include "analysis/moments.h"
#include "base/limits.h"
#include "base/text.h"

#define DESCRIBE(constant, ...) {__VA_ARGS__},
const eco_track_measure eco_animal_measures[] = {ECO_MOVEMENT_MEASURES(DESCRIBE)},
                        eco_group_measures[] = {ECO_GROUP_MEASURES(DESCRIBE)};

const char *eco_track_zone_name(const eco_track_method *method, int zone) {
  static const char *const fixed[ECO_FIXED_ZONES] = {"corner", "wall", "open"};
  return zone < ECO_FIXED_ZONES ? fixed[zone] : method->zones.items[zone - ECO_FIXED_ZONES].name;
}

typedef struct {
  double path, duration, interval;
} extent;

static void measure_path(const eco_tracks *set, const eco_track *track, eco_animal_findings *own,
                         extent *all) {
  double *values = own->values;
  eco_fix first = {(double)NAN, (double)NAN, (double)NAN}, last = first, fix;
  values[ECO_MISSING] = values[ECO_SAMPLES] = (double)track->count;
  ECO_EACH_FIX(fix, track) {
    if (eco_is_missing(last))
      first = fix;
    else
      values[ECO_PATH] += eco_tracks_distance(set, last, fix);
    values[ECO_MISSING]--, last = fix;
  }
  values[ECO_DURATION] = last.time - first.time;
  own->cadence = eco_track_cadence(track), values[ECO_INTERVAL] = own->cadence.interval;
  values[ECO_DISPLACEMENT] =
      eco_is_missing(last) ? (double)NAN : eco_tracks_distance(set, first, last);
  values[ECO_MEAN_SPEED] =
      values[ECO_DURATION] > 0 ? values[ECO_PATH] / values[ECO_DURATION] : (double)NAN;
  all->path += values[ECO_PATH], all->duration += fmax(values[ECO_DURATION], 0),
      all->interval = fmax(all->interval, values[ECO_INTERVAL]);
}

static void find_arena(eco_track_method *m, const eco_tracks *set) {
  eco_envelope box =
      (m->unwalled ? eco_tracks_box : eco_arena_box)(set->tracks.items, set->tracks.count);
  if (box.west > box.east) return;
  double least = fmax(1e-9 * fmax(box.east - box.west, box.north - box.south), 1e-12);
  m->west = box.west, m->width = fmax(box.east - box.west, least);
  m->south = box.south, m->height = fmax(box.north - box.south, least);
}

/* These defaults are ours. */
static void settle_method(eco_track_method *m, const eco_tracks *set, extent all) {
  if (m->width == 0 && set->torus[0] > 0) m->width = set->torus[0], m->height = set->torus[1];
  if (m->width == 0) find_arena(m, set);
  if (m->width == 0) m->width = m->height = 1;
  if (m->margin == 0) m->margin = fmin(m->width, m->height) / 10;
  if (m->pause_speed == 0 && all.duration > 0) m->pause_speed = all.path / all.duration / 5;
  if (m->min_pause == 0) m->min_pause = fmax(set->in_seconds ? 0.5 : 10, 1.5 * all.interval);
  if (!m->columns) m->columns = m->rows = 5;
}

static bool measure_groups(const eco_track_findings *f, eco_error *error);

bool eco_tracks_measure(eco_track_findings *f, const eco_tracks *set,
                        const eco_track_method *method, eco_region *region, eco_error *error) {
  enum { MOST_KEPT = 200000 }; /* values for a quantile; of more, an even sample is taken */
  *f = (eco_track_findings){
      set, *method, ECO_NEW(region, eco_animal_findings, set->tracks.count + 1, error), NULL, 0};
  f->groups = ECO_NEW(region, eco_group_findings, set->groups.count + 1, error);
  if (eco_failed(error)) return false;
  extent all = {0};
  int zones = ECO_FIXED_ZONES + method->zones.count, room_size = zones;
  for (int i = 0; i < set->tracks.count; i++) {
    measure_path(set, &set->tracks.items[i], &f->animals[i], &all);
    room_size = (int)fmax(room_size, fmin((double)set->tracks.items[i].count + 1, MOST_KEPT));
  }
  settle_method(&f->method, set, all);
  f->step_bin = all.path / all.duration * all.interval / 4;
  int cells = f->method.columns * f->method.rows;
  if ((double)cells * set->tracks.count > 20.0 * ECO_MAX_VALUES)
    return eco_reject(error, ECO_NOWHERE,
                      "so fine a grid for so many animals is too large; give a smaller --grid");
  double *room = ECO_NEW(region, double, room_size, error);
  for (int i = 0; room && i < set->tracks.count; i++) {
    eco_animal_findings *own = &f->animals[i];
    own->cells = ECO_NEW(region, double, cells + 3 * zones + 2 * method->habitats.count, error);
    if (!own->cells) return false;
    own->zone_time = own->cells + cells, own->zone_entries = own->zone_time + zones,
    own->zone_samples = own->zone_entries + zones;
    own->used = own->zone_samples + zones, own->available = own->used + method->habitats.count;
    eco_measure_steps(f, i, room, room_size);
    if (!eco_measure_range(f, i, room, room_size, error) || !eco_measure_kernel(f, i, error))
      return false;
  }
  return room && measure_groups(f, error);
}

typedef struct {
  double sum, count;
} mean;

static void add(mean *m, double value) {
  if (isfinite(value)) m->sum += value, m->count++;
}

/* Distances count every animal that is seen, and headings only those that are moving. */
static void measure_moment(const eco_track_findings *f, const int *members, int size, double time,
                           float *room, eco_surveyor *surveyor, mean *means, eco_error *error) {
  size_t stride = (size_t)size + ECO_MAX_LANES;
  float *x = room, *y = x + stride, *facing_x = y + stride, *facing_y = facing_x + stride;
  int seen = 0, moving = 0;
  bool torus = f->set->torus[0] > 0;
  eco_fix origin = {0, torus ? 0 : f->method.west, torus ? 0 : f->method.south};
  for (int i = 0; i < size; i++) {
    double east, north;
    eco_fix fix =
        eco_track_between(&f->set->tracks.items[members[i]], time,
                          2.5 * f->animals[members[i]].values[ECO_INTERVAL] + 1e-9, &east, &north);
    if (eco_is_missing(fix)) continue;
    if (!seen && f->set->geographic) origin = fix;
    double stretch = eco_tracks_stretch(f->set, fix.y);
    fix = eco_tracks_wrap(f->set, fix), east *= stretch;
    double length = sqrt(east * east + north * north);
    int at = length > 0 ? moving++ : seen;
    x[seen] = x[at], y[seen++] = y[at];
    x[at] = (float)((fix.x - origin.x) * stretch), y[at] = (float)(fix.y - origin.y);
    if (length > 0) facing_x[at] = (float)(east / length), facing_y[at] = (float)(north / length);
  }
  eco_group group = {moving,
                     x,
                     y,
                     facing_x,
                     facing_y,
                     {.edges = torus ? ECO_TORUS : ECO_OPEN,
                      .width = (float)f->set->torus[0],
                      .height = (float)f->set->torus[1]}};
  if (moving > 1)
    add(&means[ECO_POLARISATION], eco_polarisation(&group)),
        add(&means[ECO_MILLING], eco_milling(&group));
  group.count = seen;
  add(&means[ECO_NEAREST], eco_nearest_distance(&group, surveyor, error));
}

/* A group is asked at the times of its longest track, or at an even sample of them. */
static bool measure_groups(const eco_track_findings *f, eco_error *error) {
  enum { MOST_MOMENTS = 5000, MOST_POSITIONS = 5000000 };
  const eco_tracks *set = f->set;
  eco_region region = eco_region_make(&set->region->allocator);
  int *members = ECO_NEW(&region, int, set->tracks.count + 1, error);
  float *room = ECO_NEW(&region, float, 4 * (set->tracks.count + ECO_MAX_LANES), error);
  eco_surveyor surveyor = {.allocator = &region.allocator};
  for (int g = 0; g < set->groups.count && !eco_failed(error); g++) {
    const eco_track *longest = NULL;
    int size = 0;
    for (int i = 0; i < set->tracks.count; i++) {
      if (set->tracks.items[i].group != g) continue;
      if (!longest || set->tracks.items[i].count > longest->count) longest = &set->tracks.items[i];
      members[size++] = i;
    }
    mean means[ECO_OF_GROUPS] = {0};
    for (int64_t i = 0; size > 1 && i < longest->count;
         i += 1 + longest->count / (int64_t)fmin(MOST_MOMENTS, (double)MOST_POSITIONS / size))
      measure_moment(f, members, size, eco_track_time(longest, i), room, &surveyor, means, error);
    f->groups[g].size = size;
    for (int i = 0; i < ECO_OF_GROUPS; i++) f->groups[g].values[i] = means[i].sum / means[i].count;
  }
  eco_surveyor_free(&surveyor);
  eco_region_free(&region);
  return !eco_failed(error);
}

static int zone_named(const eco_track_method *method, const char *name, const char *prefix) {
  for (int zone = 0;
       !strncmp(name, prefix, strlen(prefix)) && zone < ECO_FIXED_ZONES + method->zones.count;
       zone++)
    if (eco_same(name + strlen(prefix), eco_track_zone_name(method, zone))) return zone;
  return -1;
}

static int habitat_named(const eco_track_method *method, const char *name, const char *prefix) {
  for (int i = 0; !strncmp(name, prefix, strlen(prefix)) && i < method->habitats.count; i++)
    if (eco_same(name + strlen(prefix), method->habitats.items[i].name)) return i;
  return -1;
}

static int measure_named(const eco_track_measure *all, int count, const char *name) {
  while (count-- && !eco_same(all[count].name, name)) continue;
  return count;
}

static double spread_of(const eco_track_findings *f, int measure) {
  eco_moments all = {0};
  for (int i = 0; i < f->set->tracks.count; i++)
    if (isfinite(f->animals[i].values[measure]))
      eco_moments_add(&all, f->animals[i].values[measure], 0);
  return all.count > 2 ? eco_moments_deviation(&all) : (double)NAN;
}

bool eco_findings_value(const eco_track_findings *f, const char *name, double *value) {
  int spread = strncmp(name, "spread_of_", 10) != 0
                   ? -1
                   : measure_named(eco_animal_measures, ECO_OF_ANIMALS, name + 10);
  if (spread >= 0) return *value = spread_of(f, spread), true;
  const eco_track_method *m = &f->method;
  int of_animal = measure_named(eco_animal_measures, ECO_OF_ANIMALS, name),
      of_group = measure_named(eco_group_measures, ECO_OF_GROUPS, name),
      timed = zone_named(m, name, "time_in_"), entered = zone_named(m, name, "entries_to_"),
      seen = zone_named(m, name, "seen_in_"), used = habitat_named(m, name, "use_of_"),
      available = habitat_named(m, name, "available_");
  long cell = strncmp(name, "cell_", 5) != 0 ? 0 : strtol(name + 5, NULL, 10);
  bool in_cell = cell > 0 && cell <= (long)m->columns * m->rows;
  mean all = {0};
  for (int i = 0; of_group >= 0 && i < f->set->groups.count; i++)
    add(&all, f->groups[i].values[of_group]);
  for (const eco_animal_findings *own = f->animals; own < f->animals + f->set->tracks.count;
       own++) {
    if (of_animal >= 0) add(&all, own->values[of_animal]);
    if (timed >= 0)
      add(&all,
          own->zone_time[timed] / (own->zone_time[ECO_IN_CORNER] + own->zone_time[ECO_BY_THE_WALL] +
                                   own->zone_time[ECO_IN_THE_OPEN]));
    if (used >= 0) add(&all, own->used[used]);
    if (available >= 0) add(&all, own->available[available]);
    if (entered >= 0) add(&all, own->zone_entries[entered]);
    if (seen >= 0 || in_cell)
      all.sum += in_cell ? own->cells[cell - 1] : own->zone_samples[seen],
          all.count += own->values[ECO_SAMPLES] - own->values[ECO_MISSING];
  }
  *value = all.sum / all.count;
  return of_animal >= 0 || of_group >= 0 || timed >= 0 || entered >= 0 || seen >= 0 || in_cell ||
         used >= 0 || available >= 0;
}

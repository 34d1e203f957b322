/* Holds tracks. */
#include "import/tracks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

#define EARTH_RADIUS 6371008.8 /* metres; the mean */
#define DEGREE (ECO_PI / 180)

/* The first block doubles until it is full size, so that short tracks stay small. */
static void *extend(eco_chain *chain, eco_region *region, eco_error *error) {
  int64_t count = chain->count;
  if (count == (int64_t)chain->blocks.count * ECO_CHAIN_BLOCK) {
    void *block = eco_region_take(region, count ? ECO_CHAIN_BLOCK : 4, 8, error);
    if (!block || !ECO_APPEND(region, chain->blocks, error, block)) return NULL;
  } else if (count == 4 || count == 16 || count == 64 || count == 256) {
    void *block = eco_region_take(region, 4 * (size_t)count, 8, error);
    if (!block) return NULL;
    chain->blocks.items[0] = memcpy(block, chain->blocks.items[0], 8 * (size_t)count);
  }
  return eco_chain_at(chain, chain->count++);
}

eco_tracks eco_tracks_make(eco_region *region) {
  return (eco_tracks){region, .length_unit = "", .frame = {0, 0, 1, 1}};
}

bool eco_track_extend(eco_track *track, eco_fix fix, eco_region *region, eco_error *error) {
  if (track->times->count == track->count) {
    double *time = extend(track->times, region, error);
    if (!time) return false;
    *time = fix.time;
  }
  float *point = extend(&track->points, region, error);
  if (!point) return false;
  if (!track->anchored && !eco_is_missing(fix))
    track->anchored = true, track->origin.x = fix.x, track->origin.y = fix.y;
  point[0] = (float)(fix.x - track->origin.x), point[1] = (float)(fix.y - track->origin.y);
  track->count++;
  return true;
}

typedef struct {
  double time;
  int64_t index;
  int line;
} moment;

static int by_time(const void *a, const void *b) {
  const moment *one = a, *other = b;
  return one->time != other->time    ? (one->time < other->time ? -1 : 1)
         : one->index < other->index ? -1
                                     : 1;
}

/* It is copied, since others may share its times. */
bool eco_track_sort(eco_track *track, int *lines, eco_region *region, eco_error *error) {
  int64_t in_order = 1;
  while (in_order < track->count &&
         eco_track_time(track, in_order - 1) <= eco_track_time(track, in_order))
    in_order++;
  if (in_order >= track->count) return true;
  moment *order = eco_allocate(&region->allocator, (size_t)track->count, sizeof *order, error);
  eco_track sorted = {track->id, track->group, ECO_NEW(region, eco_chain, 1, error),
                      .anchored = track->anchored, .origin = track->origin};
  for (int64_t i = 0; order && i < track->count; i++)
    order[i] = (moment){eco_track_time(track, i), i, lines ? lines[i] : 0};
  if (order) qsort(order, (size_t)track->count, sizeof *order, by_time);
  for (int64_t i = 0; order && i < track->count && !eco_failed(error); i++) {
    eco_track_extend(&sorted, eco_track_at(track, order[i].index), region, error);
    if (lines) lines[i] = order[i].line;
  }
  eco_free(&region->allocator, order);
  if (!eco_failed(error)) *track = sorted;
  return !eco_failed(error);
}

int64_t eco_track_find(const eco_track *track, double time) {
  int64_t low = 0, high = track->count;
  while (low < high) {
    int64_t middle = (low + high) / 2;
    if (eco_track_time(track, middle) < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double eco_tracks_beginning(const eco_tracks *set, int group) {
  double first = (double)INFINITY;
  for (int i = 0; i < set->tracks.count; i++)
    if (set->tracks.items[i].group == group && set->tracks.items[i].count)
      first = fmin(first, eco_track_time(&set->tracks.items[i], 0));
  return first;
}

eco_envelope eco_tracks_box(const eco_track *tracks, int count) {
  eco_envelope box = ECO_NO_ENVELOPE;
  eco_fix fix;
  for (int i = 0; i < count; i++) ECO_EACH_FIX(fix, &tracks[i])
  box = eco_envelopes_joined(box, (eco_envelope){fix.x, fix.x, fix.y, fix.y});
  return box;
}

static void scale(eco_frame_of_reference *frame, double x, double y) {
  *frame =
      (eco_frame_of_reference){frame->x * x, frame->y * y, frame->scale_x * x, frame->scale_y * y};
}

void eco_tracks_scale(eco_tracks *set, double x, double y) {
  scale(&set->frame, x, y);
  set->torus[0] *= fabs(x), set->torus[1] *= fabs(y);
  for (int i = 0; i < set->tracks.count; i++) scale(&set->tracks.items[i].origin, x, y);
}

void eco_tracks_project(eco_tracks *set) {
  double south = 90, north = -90;
  for (int track = 0; track < set->tracks.count; track++)
    for (int64_t i = 0; i < set->tracks.items[track].count; i++) {
      eco_fix fix = eco_track_at(&set->tracks.items[track], i);
      if (!eco_is_missing(fix)) south = fmin(south, fix.y), north = fmax(north, fix.y);
    }
  eco_tracks_scale(set, EARTH_RADIUS * DEGREE * fmax(eco_cos((south + north) / 2 * DEGREE), 1e-6),
                   EARTH_RADIUS * DEGREE);
}

double eco_tracks_stretch_on_the_globe(const eco_tracks *set, double y) {
  return eco_cos(y / set->frame.scale_y * DEGREE) * fabs(set->frame.scale_y / set->frame.scale_x);
}

double eco_tracks_great_circle(const eco_tracks *set, eco_fix a, eco_fix b) {
  double east = b.x - a.x, north = b.y - a.y;
  double to_radians = DEGREE / set->frame.scale_y,
         along = eco_sin(east * DEGREE / set->frame.scale_x / 2),
         up = eco_sin(north * to_radians / 2),
         haversine = fmin(
             fmax(up * up + eco_cos(a.y * to_radians) * eco_cos(b.y * to_radians) * along * along,
                  0),
             1);
  return 2 * EARTH_RADIUS * eco_atan2(sqrt(haversine), sqrt(1 - haversine));
}

void eco_tracks_note(eco_tracks *set, eco_error *error, eco_site site, bool warns,
                     const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  const char *kept = eco_region_format(set->region, error, "%s", text);
  if (site.file) site.file = eco_region_format(set->region, error, "%s", site.file);
  (void)ECO_APPEND(set->region, set->notes, error, (eco_track_note){site, kept, warns});
}

/* Tracks: where some animals were, and when. Real and simulated ones are held alike. */
#ifndef ECO_IMPORT_TRACKS_H
#define ECO_IMPORT_TRACKS_H

#include "base/memory.h"
#include "space/outline.h"
#include <math.h>

/* A long list of 8-byte items, in blocks, so that it grows without being copied. */
typedef struct {
  ECO_LIST(void *) blocks;
  int64_t count;
} eco_chain;

enum { ECO_CHAIN_BLOCK = 1024 };

static inline void *eco_chain_at(const eco_chain *chain, int64_t index) {
  return (char *)chain->blocks.items[(uint64_t)index / ECO_CHAIN_BLOCK] +
         (uint64_t)index % ECO_CHAIN_BLOCK * 8;
}

/* A missing sample has an `x` of NaN. */
typedef struct {
  double time, x, y;
} eco_fix;

/* From a file's coordinates to the plane: offset + scale times the coordinate. */
typedef struct {
  double x, y, scale_x, scale_y;
} eco_frame_of_reference;

/* Points are floats from the track's own origin, so a sample takes 16 bytes; or 8 in a wide table,
 * whose animals share their times. */
typedef struct {
  const char *id;
  int group; /* those in one group were tracked together */
  eco_chain *times, points;
  int64_t first, count; /* the part of them that it has */
  bool anchored;
  eco_frame_of_reference origin;
} eco_track;

typedef struct {
  eco_site site;
  const char *text;
  bool warns; /* of a fault; or else it says what was understood */
} eco_track_note;

typedef struct {
  eco_region *region;
  ECO_LIST(eco_track) tracks;
  ECO_LIST(const char *) groups;
  ECO_LIST(eco_track_note) notes;
  const char *length_unit; /* such as "m" or "cm"; empty when it is not known */
  bool in_seconds;         /* or else in frames */
  bool dated, geographic;
  const char *crs; /* that a user has named, or that they were projected onto; or NULL */
  int utm_zone;    /* below 0 in the south; 0 if no file gives one */
  bool native;     /* it is all from `tracks.csv` files */
  double torus[2]; /* its sides, which the tracks go on beyond; or zeros */
  eco_frame_of_reference frame;
} eco_tracks;

static inline double eco_track_time(const eco_track *track, int64_t index) {
  return *(const double *)eco_chain_at(track->times, track->first + index);
}

static inline eco_fix eco_track_at(const eco_track *track, int64_t index) {
  const float *point = eco_chain_at(&track->points, track->first + index);
  return (eco_fix){eco_track_time(track, index),
                   track->origin.x + track->origin.scale_x * (double)point[0],
                   track->origin.y + track->origin.scale_y * (double)point[1]};
}

static inline bool eco_is_missing(eco_fix fix) { return isnan(fix.x); }

/* Runs the next statement for each sample that is not missing, with its index in `at_`. */
#define ECO_EACH_FIX(fix, track)                                                                   \
  for (int64_t at_ = 0; at_ < (track)->count; at_++)                                               \
    if ((fix) = eco_track_at(track, at_), !eco_is_missing(fix))

static inline double eco_squared_step(eco_fix a, eco_fix b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* Where a fix is on the set's torus, if it has one. */
static inline eco_fix eco_tracks_wrap(const eco_tracks *set, eco_fix fix) {
  if (set->torus[0] > 0) fix.x -= set->torus[0] * floor(fix.x / set->torus[0]);
  if (set->torus[1] > 0) fix.y -= set->torus[1] * floor(fix.y / set->torus[1]);
  return fix;
}

static inline void eco_track_erase(const eco_track *track, int64_t index) {
  *(float *)eco_chain_at(&track->points, track->first + index) = NAN;
}

eco_tracks eco_tracks_make(eco_region *region);

/* It adds the time too, unless a track that shares it has done so. */
bool eco_track_extend(eco_track *track, eco_fix fix, eco_region *region, eco_error *error);

/* Puts its samples in order of time, and keeps the order of those that tie. `lines` is NULL, or has
 * a number for each that goes with it. */
bool eco_track_sort(eco_track *track, int *lines, eco_region *region, eco_error *error);

typedef struct {
  double interval; /* the mean of the gaps that are near their median; 0 without two samples */
  double slack;    /* how far from that a regular step's may be */
} eco_cadence;

eco_cadence eco_track_cadence(const eco_track *track);

static inline double eco_track_interval(const eco_track *track) {
  return eco_track_cadence(track).interval;
}

/* Whether a step that took this long spans no gap. */
static inline bool eco_is_regular(eco_cadence cadence, double span) {
  return fabs(span - cadence.interval) < cadence.slack;
}

/* Where times are evenly spaced but for being rounded to `quantum`, it spaces them evenly
 * again. Returns whether it moved any. */
bool eco_track_unround(const eco_track *track, double quantum);

/* The first sample at or after `time`; or its count. */
int64_t eco_track_find(const eco_track *track, double time);

/* The time of a group's first sample. */
double eco_tracks_beginning(const eco_tracks *set, int group);

/* The box round every fix. */
eco_envelope eco_tracks_box(const eco_track *tracks, int count);

/* Multiplies every position, and the set's frame, by these. */
void eco_tracks_scale(eco_tracks *set, double x, double y);

/* Lays longitudes and latitudes out in metres, true to scale at the set's middle latitude. */
void eco_tracks_project(eco_tracks *set);

/* What an east-west length on that map must be multiplied by to be true at this `y`; or 1. */
double eco_tracks_stretch_on_the_globe(const eco_tracks *set, double y);

static inline double eco_tracks_stretch(const eco_tracks *set, double y) {
  return set->geographic ? eco_tracks_stretch_on_the_globe(set, y) : 1;
}

double eco_tracks_great_circle(const eco_tracks *set, eco_fix a, eco_fix b);

static inline double eco_tracks_distance(const eco_tracks *set, eco_fix a, eco_fix b) {
  return set->geographic ? eco_tracks_great_circle(set, a, b) : sqrt(eco_squared_step(a, b));
}

ECO_PRINTF(5)
void eco_tracks_note(eco_tracks *set, eco_error *error, eco_site site, bool warns,
                     const char *format, ...);

#endif

/* Measures of tracks. Real and simulated ones go through the same code; docs/tracks.md defines
 * each. */
#ifndef ECO_ANALYSIS_MOVEMENT_H
#define ECO_ANALYSIS_MOVEMENT_H

#include "analysis/habitat.h"
#include "import/tracks.h"

typedef struct {
  const char *name;
  double x, y, to_x, to_y; /* a box; or for a circle, the first two are its centre */
  double radius;           /* or 0 */
} eco_track_zone;

/* The first three zones are always these. */
enum { ECO_IN_CORNER, ECO_BY_THE_WALL, ECO_IN_THE_OPEN, ECO_FIXED_ZONES };

/* A number that is 0 is off, or is found from the tracks by eco_tracks_measure. */
typedef struct {
  double max_speed, smooth, resample;
  bool picks;                        /* resampling keeps the nearest fixes, and makes no new ones */
  double west, south, width, height; /* the arena */
  bool round;
  bool unwalled; /* there is no arena, so nothing is measured of walls and corners */
  bool kernel;   /* the kernel home ranges are found */
  eco_habitats habitats;
  eco_position corner; /* where their world's corner is, in the tracks' coordinates */
  double margin, pause_speed, min_pause;
  int columns, rows;
  ECO_LIST(eco_track_zone) zones; /* after the fixed ones */
} eco_track_method;

const char *eco_track_zone_name(const eco_track_method *method, int zone);

/* Removes jumps, then smooths, then resamples. */
bool eco_tracks_tidy(eco_tracks *set, const eco_track_method *method, eco_error *error);

/* Of the fixes that are about the same whole number of `every` after the last that was kept, this
 * keeps the nearest. None is kept that is nearer to no time at all. */
bool eco_track_pick(eco_track *track, double every, eco_region *region, eco_error *error);

/* Where it was, by a straight line between samples at most `widest` apart; and the step that it was
 * on. */
eco_fix eco_track_between(const eco_track *track, double time, double widest, double *east,
                          double *north);

/* X(constant, name, power of length, power of time, whether simulations are judged by it, meaning)
 */
#define ECO_MOVEMENT_MEASURES(X)                                                                   \
  X(ECO_SAMPLES, "samples", 0, 0, false, "Rows, with the missing ones")                            \
  X(ECO_MISSING, "missing", 0, 0, false, "Rows with no position")                                  \
  X(ECO_PATH, "path", 1, 0, false, "Straight steps summed, across gaps too")                       \
  X(ECO_DURATION, "duration", 0, 1, false, "From the first position to the last")                  \
  X(ECO_INTERVAL, "interval", 0, 1, false, "The usual time between samples")                       \
  X(ECO_DISPLACEMENT, "displacement", 1, 0, false, "From the first position to the last")          \
  X(ECO_MEAN_SPEED, "speed", 1, -1, true, "Path over duration")                                    \
  X(ECO_MEDIAN_SPEED, "median_speed", 1, -1, true, "Of its steps")                                 \
  X(ECO_TOP_SPEED, "top_speed", 1, -1, true, "What 19 steps in 20 stay under")                     \
  X(ECO_MOVING_SPEED, "moving_speed", 1, -1, true, "Its speed outside pauses")                     \
  X(ECO_PAUSES, "pauses", 0, 0, true, "How many")                                                  \
  X(ECO_PAUSE_SHARE, "pause_share", 0, 0, true, "Of its time, less long gaps")                     \
  X(ECO_PAUSE_LENGTH, "pause_length", 0, 1, true, "The mean")                                      \
  X(ECO_STEP_MEAN, "step_length", 1, 0, false, "The mean")                                         \
  X(ECO_STEP_DEVIATION, "step_sd", 1, 0, true, "The standard deviation of step lengths")           \
  X(ECO_TURN_MEAN, "turn_mean", 0, 0, false, "Radians anticlockwise from one step to the next")    \
  X(ECO_TURN_SIZE, "turn_size", 0, 0, true, "Radians either way, on average")                      \
  X(ECO_TURN_COSINE, "turn_cosine", 0, 0, true, "1 for straight on, 0 for any way")                \
  X(ECO_MSD_8, "msd_8", 2, 0, true, "Mean squared displacement over 8 samples")                    \
  X(ECO_MSD_64, "msd_64", 2, 0, true, "And over 64")                                               \
  X(ECO_MSD_EXPONENT, "msd_exponent", 0, 0, true,                                                  \
    "Up to 16 samples: 2 on a line, 1 for a random walk")                                          \
  X(ECO_GYRATION, "gyration", 1, 0, true, "Root mean square distance from its own centre")         \
  X(ECO_HOME_RANGE, "home_range", 2, 0, false, "The least convex polygon round all positions")     \
  X(ECO_HOME_RANGE_95, "home_range_95", 2, 0, true, "The same round the 95% nearest its centre")   \
  X(ECO_THIGMOTAXIS, "thigmotaxis", 0, 0, true,                                                    \
    "The share of its time within the margin of a wall")                                           \
  X(ECO_WALL_DISTANCE, "wall_distance", 1, 0, true, "The mean")                                    \
  X(ECO_LOW_SPEED, "low_speed", 1, -1, true, "What one step in five stays under")                  \
  X(ECO_SPEED_TREND, "speed_trend", 0, 0, true,                                                    \
    "The second half's speed less the first's, over their sum")                                    \
  X(ECO_UNEVENNESS, "unevenness", 0, 0, true,                                                      \
    "The standard deviation of the speeds in tenths of its time, over their mean")                 \
  X(ECO_KERNEL_RANGE_95, "kernel_range_95", 2, 0, true,                                            \
    "The least area that has 95% of its kernel density")                                           \
  X(ECO_KERNEL_RANGE_50, "kernel_range_50", 2, 0, true, "And half of it")

#define ECO_GROUP_MEASURES(X)                                                                      \
  X(ECO_POLARISATION, "polarisation", 0, 0, true, "1 when all move one way")                       \
  X(ECO_MILLING, "milling", 0, 0, true, "1 when all circle their centre")                          \
  X(ECO_NEAREST, "nearest_neighbour", 1, 0, true, "The mean distance to the nearest other")

#define ECO_NAME_MEASURE(constant, ...) constant,
enum { ECO_MOVEMENT_MEASURES(ECO_NAME_MEASURE) ECO_OF_ANIMALS };
enum { ECO_GROUP_MEASURES(ECO_NAME_MEASURE) ECO_OF_GROUPS };

typedef struct {
  const char *name;
  int length, time;
  bool judged;
  const char *doc;
} eco_track_measure;

extern const eco_track_measure eco_animal_measures[ECO_OF_ANIMALS],
    eco_group_measures[ECO_OF_GROUPS];

enum { ECO_BINS = 18, ECO_MOST_LAGS = 24 };

/* A measure that it has too few samples for is NaN. */
typedef struct {
  double values[ECO_OF_ANIMALS];
  eco_cadence cadence;
  double step_bins[ECO_BINS]; /* the last has all longer steps too */
  double turn_bins[ECO_BINS]; /* from -pi to pi */
  double msd[ECO_MOST_LAGS];  /* over 1, 2, 4 and so on intervals */
  int lag_count;
  double *cells; /* samples in each, row by row from the north-west */
  double *zone_time, *zone_entries, *zone_samples;
  double *used, *available; /* by habitat: its mean at the fixes, and over the 95% kernel range */
} eco_animal_findings;

typedef struct {
  int size;
  double values[ECO_OF_GROUPS];
} eco_group_findings;

typedef struct {
  const eco_tracks *set;
  eco_track_method method; /* with nothing left to be found */
  eco_animal_findings *animals;
  eco_group_findings *groups;
  double step_bin; /* the width of one */
} eco_track_findings;

bool eco_tracks_measure(eco_track_findings *findings, const eco_tracks *set,
                        const eco_track_method *method, eco_region *region, eco_error *error);

/* One number for the whole set: the mean over animals or groups of a measure; its standard
 * deviation among animals, as `spread_of_MEASURE`; the mean `time_in_ZONE` as a share, or
 * `entries_to_ZONE`, `use_of_HABITAT` or `available_HABITAT`; or the share of all samples in
 * `cell_N` or `seen_in_ZONE`. Returns false for any other name. */
bool eco_findings_value(const eco_track_findings *findings, const char *name, double *value);

/* The steps of eco_tracks_measure. */
void eco_measure_steps(const eco_track_findings *findings, int animal, double *speeds,
                       int room_size);
bool eco_measure_range(const eco_track_findings *findings, int animal, double *room, int room_size,
                       eco_error *error);
bool eco_measure_kernel(const eco_track_findings *findings, int animal, eco_error *error);

/* The first zone that is measured. */
static inline int eco_first_zone(const eco_track_method *method) {
  return method->unwalled ? ECO_FIXED_ZONES : 0;
}

#endif

/* What follows from a track's steps: speeds, pauses, turns and mean squared displacement. */
#include "analysis/moments.h"
#include "analysis/movement.h"
#include "base/maths.h"
#include "base/sort.h"

enum { LONGEST_GAP = 10 }; /* intervals; what an animal did in a longer one is not known */

static int bin_of(double bins) {
  return bins < ECO_BINS - 1 ? (bins > 0 ? (int)bins : 0) : ECO_BINS - 1;
}

typedef struct {
  double time, path; /* of the slow stretch that it is in */
  double all_time, all_path;
  int64_t count;
} pauses;

static void end_pause(pauses *p, double shortest) {
  if (p->time > 0 && p->time >= shortest * (1 - 1e-9))
    p->count++, p->all_time += p->time, p->all_path += p->path;
  p->time = p->path = 0;
}

typedef struct {
  double east, north; /* the step before; both 0 if there was none to turn from */
  double sum, size, cosine, count;
} turns;

static void add_turn(turns *t, eco_animal_findings *own, double east, double north) {
  double along = t->east * east + t->north * north, across = t->east * north - t->north * east;
  t->east = east, t->north = north;
  if (along == 0 && across == 0) return;
  double angle = eco_atan2(across, along);
  t->sum += angle, t->size += fabs(angle),
      t->cosine += along / sqrt(along * along + across * across), t->count++;
  own->turn_bins[bin_of((angle / ECO_PI + 1) / 2 * ECO_BINS)]++;
}

/* A long track is asked at evenly spread starts. */
static double squared_displacement(const eco_tracks *set, const eco_track *track, int64_t samples,
                                   double interval) {
  enum { MOST_STARTS = 50000 };
  double sum = 0, count = 0, lag = (double)samples * interval, slack = fmax(interval / 2, lag / 50);
  for (int64_t i = 0; i < track->count; i += 1 + track->count / MOST_STARTS) {
    eco_fix from = eco_track_at(track, i);
    int64_t later = i + samples;
    if (later >= track->count || fabs(eco_track_time(track, later) - from.time - lag) > slack)
      later = eco_track_find(track, from.time + lag - interval / 2);
    if (later == track->count || eco_track_time(track, later) - from.time - lag > slack) continue;
    eco_fix to = eco_track_at(track, later);
    if (eco_is_missing(from) || eco_is_missing(to)) continue;
    double distance = eco_tracks_distance(set, from, to);
    sum += distance * distance, count++;
  }
  return sum / count;
}

static void measure_displacement(const eco_tracks *set, const eco_track *track,
                                 eco_animal_findings *own) {
  double interval = own->values[ECO_INTERVAL];
  eco_moments line = {0};
  for (int i = 0; i < ECO_MOST_LAGS && (double)(2 << i) * interval <= own->values[ECO_DURATION] &&
                  interval > 0;
       own->lag_count = ++i) {
    own->msd[i] = squared_displacement(set, track, 1 << i, interval);
    if (i <= 4 && own->msd[i] > 0) eco_moments_add(&line, i * ECO_LN2, eco_log(own->msd[i]));
  }
  own->values[ECO_MSD_8] = own->lag_count > 3 ? own->msd[3] : (double)NAN;
  own->values[ECO_MSD_64] = own->lag_count > 6 ? own->msd[6] : (double)NAN;
  own->values[ECO_MSD_EXPONENT] = line.ab / line.aa;
}

enum { PERIODS = 10 };

typedef struct {
  double path, time;
} period;

static void measure_periods(const period *all, double *values) {
  eco_moments speeds = {0};
  period halves[2] = {0};
  for (int i = 0; i < PERIODS; i++) {
    if (all[i].time > 0) eco_moments_add(&speeds, all[i].path / all[i].time, 0);
    halves[2 * i / PERIODS].path += all[i].path, halves[2 * i / PERIODS].time += all[i].time;
  }
  double first = halves[0].path / halves[0].time, second = halves[1].path / halves[1].time;
  values[ECO_SPEED_TREND] = (second - first) / (second + first);
  values[ECO_UNEVENNESS] = eco_moments_deviation(&speeds) / speeds.a;
}

void eco_measure_steps(const eco_track_findings *f, int animal, double *speeds, int room_size) {
  const eco_track *track = &f->set->tracks.items[animal];
  eco_animal_findings *own = &f->animals[animal];
  double *values = own->values;
  eco_fix last = {.x = (double)NAN}, fix;
  eco_moments lengths = {0};
  pauses p = {0};
  turns t = {0};
  period periods[PERIODS] = {0};
  int kept = 0;
  double elapsed = 0;
  double seen_time = values[ECO_DURATION], seen_path = values[ECO_PATH];
  ECO_EACH_FIX(fix, track) {
    eco_fix from = last;
    double span = fix.time - from.time;
    last = fix;
    if (eco_is_missing(from) || span <= 0) continue;
    double length = eco_tracks_distance(f->set, from, fix);
    period *now =
        &periods[(int)fmin(PERIODS * (elapsed + span / 2) / values[ECO_DURATION], PERIODS - 1)];
    elapsed += span;
    if (span > LONGEST_GAP * (1 + 1e-9) * values[ECO_INTERVAL]) {
      seen_time -= span, seen_path -= length;
      end_pause(&p, f->method.min_pause);
      add_turn(&t, own, 0, 0);
      continue;
    }
    bool regular = eco_is_regular(own->cadence, span),
         slow = length <= f->method.pause_speed * span;
    if (at_ % (1 + track->count / room_size) == 0 && kept < room_size)
      speeds[kept++] = length / span;
    now->path += length, now->time += span;
    if (slow)
      p.time += span, p.path += length;
    else
      end_pause(&p, f->method.min_pause);
    bool onward = regular && !slow;
    add_turn(&t, own,
             onward ? (fix.x - from.x) * eco_tracks_stretch(f->set, (fix.y + from.y) / 2) : 0,
             onward ? fix.y - from.y : 0);
    if (regular)
      eco_moments_add(&lengths, length, 0),
          own->step_bins[bin_of(length > 0 ? length / f->step_bin : 0)]++;
  }
  end_pause(&p, f->method.min_pause);
  eco_sort_values(speeds, kept);
  values[ECO_MEDIAN_SPEED] = eco_quantile(speeds, kept, 0.5);
  values[ECO_LOW_SPEED] = eco_quantile(speeds, kept, 0.2);
  values[ECO_TOP_SPEED] = eco_quantile(speeds, kept, 0.95);
  values[ECO_PAUSES] = (double)p.count;
  values[ECO_PAUSE_SHARE] = p.all_time / seen_time;
  values[ECO_PAUSE_LENGTH] = p.all_time / (double)p.count;
  values[ECO_MOVING_SPEED] = values[ECO_PAUSE_SHARE] < 1 - 1e-9
                                 ? (seen_path - p.all_path) / (seen_time - p.all_time)
                                 : (double)NAN;
  values[ECO_STEP_MEAN] = lengths.count ? lengths.a : (double)NAN;
  values[ECO_STEP_DEVIATION] = eco_moments_deviation(&lengths);
  values[ECO_TURN_MEAN] = t.sum / t.count;
  values[ECO_TURN_SIZE] = t.size / t.count;
  values[ECO_TURN_COSINE] = t.cosine / t.count;
  measure_periods(periods, values);
  measure_displacement(f->set, track, own);
}

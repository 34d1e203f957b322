/* A track's sampling interval. */
#include "base/sort.h"
#include "import/tracks.h"

static double gap_before(const eco_track *track, int64_t index) {
  return eco_track_time(track, index) - eco_track_time(track, index - 1);
}

static double median_gap(const eco_track *track) {
  enum { MOST = 1001 };
  double gaps[MOST];
  int count = 0;
  for (int64_t i = 1; i < track->count && count < MOST; i += 1 + track->count / MOST) {
    gaps[count] = gap_before(track, i);
    count += gaps[count] > 0;
  }
  eco_sort_values(gaps, count);
  return count ? gaps[(count - 1) / 2] : 0;
}

/* A collar keeps to a timetable, so a fix that comes late is no ordinary step. A camera's frames
 * and a walker's notes come as they may. */
eco_cadence eco_track_cadence(const eco_track *track) {
  enum { LOOSE, TIGHT };
  const double shares[] = {0.49, 0.05};
  double median = median_gap(track), excess[2] = {0}, count[2] = {0};
  for (int64_t i = 1; i < track->count; i++) {
    double over = gap_before(track, i) - median;
    for (int way = LOOSE; way <= TIGHT; way++)
      if (fabs(over) < shares[way] * median) excess[way] += over, count[way]++;
  }
  bool timetabled = median >= 600 && count[TIGHT] >= 0.9 * count[LOOSE];
  double interval =
      count[timetabled] > 0 ? median + excess[timetabled] / count[timetabled] : median;
  return (eco_cadence){interval, interval * (timetabled ? shares[TIGHT] : 0.5)};
}

/* Rounding leaves two sizes of gap, a quantum apart. This is their mean; or 0 if there is one. */
static double rounded_interval(const eco_track *track, double quantum) {
  double median = median_gap(track), less = 0, same = 0, more = 0;
  for (int64_t i = 1; i < track->count; i++) {
    double over = floor((gap_before(track, i) - median) / quantum + 0.5);
    less += over == -1, same += over == 0, more += over == 1;
  }
  double others = fmax(less, more);
  return others > 0 ? median + (more > less ? quantum : -quantum) * others / (others + same) : 0;
}

static double intervals_before(const eco_track *track, int64_t index, double interval) {
  return floor(gap_before(track, index) / interval + 0.5);
}

/* Fits a line to time against sample numbers, and takes it if no time is further off than rounding.
 */
static bool unround_stretch(const eco_track *track, int64_t first, int64_t end, double interval,
                            double quantum) {
  double began = eco_track_time(track, first), number = 0, mean_number = 0, mean_time = 0,
         spread = 0, joint = 0;
  for (int64_t i = first + 1; i < end; i++) {
    number += intervals_before(track, i, interval);
    double time = eco_track_time(track, i) - began, ahead = number - mean_number,
           count = (double)(i - first + 1);
    mean_number += ahead / count, mean_time += (time - mean_time) / count;
    spread += ahead * (number - mean_number), joint += ahead * (time - mean_time);
  }
  double slope = joint / spread, start = mean_time - slope * mean_number;
  number = 0;
  for (int64_t i = first; i < end; i++) {
    number += i > first ? intervals_before(track, i, interval) : 0;
    if (!(fabs(eco_track_time(track, i) - began - start - slope * number) <= 0.6 * quantum))
      return false;
  }
  for (int64_t i = end - 1; i > first; i--) {
    double before = intervals_before(track, i, interval);
    *(double *)eco_chain_at(track->times, track->first + i) = began + slope * number;
    number -= before;
  }
  return true;
}

/* Near a quantum and a half, rounding cannot be told from dropped samples. Samples cannot be
 * counted over a long gap, so each stretch between those is fitted alone. */
bool eco_track_unround(const eco_track *track, double quantum) {
  enum { FEWEST = 20, LONGEST_GAP = 10 };
  double interval = rounded_interval(track, quantum);
  bool moved = false;
  for (int64_t first = 0, end = 1; interval > 1.55 * quantum && first < track->count;
       first = end++) {
    while (end < track->count && intervals_before(track, end, interval) >= 1 &&
           intervals_before(track, end, interval) <= LONGEST_GAP)
      end++;
    moved |= end - first >= FEWEST && unround_stretch(track, first, end, interval, quantum);
  }
  return moved;
}

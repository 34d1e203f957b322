/* The clock: a 64-bit count of ticks, each the length of the world's `step`. */
#ifndef ECO_STATE_CLOCK_H
#define ECO_STATE_CLOCK_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Later than any run, and small enough that two can be added. */
#define ECO_NEVER (INT64_MAX / 4)

typedef struct {
  int64_t tick;
  double tick_length;
} eco_clock;

/* The latest multiple of `period`. That is nearly always 1, and dividing is slow. */
static inline int64_t eco_last_multiple(int64_t tick, int64_t period) {
  return period > 1 ? tick - tick % period : tick;
}

/* Rounded to the nanosecond where a double can show one, so that three ticks of 0.1 s are 0.3 s. */
static inline double eco_clock_time(const eco_clock *clock, int64_t tick) {
  double time = (double)tick * clock->tick_length;
  return time < 1e6 && clock->tick_length > 1e-6 ? floor(time * 1e9 + 0.5) / 1e9 : time;
}

/* The first tick at or after `time`, forgiving rounding. */
static inline int64_t eco_clock_tick(const eco_clock *clock, double time) {
  double ticks = time / clock->tick_length;
  return ticks < (double)ECO_NEVER ? (int64_t)ceil(fmax(0, ticks - 1e-6 - ticks * 1e-15))
                                   : ECO_NEVER;
}

static inline bool eco_clock_after(const eco_clock *clock, int64_t tick, double time) {
  double ticks = time / clock->tick_length;
  return (double)tick > ticks + 1e-6 + ticks * 1e-15;
}

#endif

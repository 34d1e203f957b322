/* Kaplan and Meier's curve, and the restricted mean. */
#include "analysis/survival.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/intervals.h"

static int by_time(const void *a, const void *b) {
  const eco_wait *one = a, *other = b;
  if (one->time != other->time) return one->time < other->time ? -1 : 1;
  if (one->reached != other->reached) return one->reached ? -1 : 1;
  return one->run < other->run ? -1 : 1;
}

void eco_survival_sort(eco_wait *waits, int64_t count) {
  if (count) qsort(waits, (size_t)count, sizeof *waits, by_time);
}

double eco_survival_horizon(const eco_wait *waits, int64_t count) {
  return count && !waits[count - 1].reached ? waits[count - 1].time : (double)INFINITY;
}

static bool advance(const eco_wait *waits, int64_t count, eco_survival_step *step) {
  if (step->next >= count) return false;
  if (!step->next) step->waiting.value = 1;
  step->time = waits[step->next].time;
  step->at_risk = count - step->next, step->reached = step->censored = 0;
  for (; step->next < count && waits[step->next].time == step->time; step->next++)
    ++*(waits[step->next].reached ? &step->reached : &step->censored);
  step->waiting.value *= 1 - (double)step->reached / (double)step->at_risk;
  return true;
}

/* The band is Clopper and Pearson's, at the number of runs that would give Greenwood's variance. */
bool eco_survival_next(const eco_wait *waits, int64_t count, eco_survival_step *step) {
  double before = step->next ? step->waiting.value : 1;
  if (!advance(waits, count, step)) return false;
  double share = step->waiting.value, at_risk = (double)step->at_risk,
         reached = (double)step->reached;
  if (share > 0) step->greenwood += reached / (at_risk * (at_risk - reached));
  step->trials =
      share > 0 && share < 1 ? (1 - share) / (share * step->greenwood) : at_risk / before;
  step->waiting = eco_share(share, step->trials);
  return true;
}

static double area_up_to(const eco_wait *waits, int64_t count, double horizon) {
  double area = 0, time = 0, share = 1;
  for (eco_survival_step step = {0}; advance(waits, count, &step) && step.time < horizon;) {
    area += share * (step.time - time);
    time = step.time, share = step.waiting.value;
  }
  return share > 0 ? area + share * (horizon - time) : area;
}

/* The infinitesimal jackknife. At each time, a run that is still waiting adds to the area beyond
 * it, and one that gets there takes away. */
void eco_survival_restrict(eco_wait *waits, int64_t count, double horizon) {
  double mean = area_up_to(waits, count, horizon), beyond = mean, time = 0, share = 1, gained = 0;
  int64_t first = 0;
  for (eco_survival_step step = {0}; advance(waits, count, &step); first = step.next) {
    beyond -= share * (step.time - time);
    time = step.time, share = step.waiting.value;
    double left = (double)(step.at_risk - step.reached),
           weight = time < horizon && left > 0 ? beyond / left : 0;
    gained += weight * (double)step.reached / (double)step.at_risk;
    for (eco_wait *wait = waits + first; wait < waits + step.next; wait++)
      wait->pseudo_value = mean + (double)count * (gained - weight * wait->reached);
  }
}

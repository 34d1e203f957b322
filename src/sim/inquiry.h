/* The lab's comparison of two values of a parameter. */
#ifndef ECO_SIM_INQUIRY_H
#define ECO_SIM_INQUIRY_H

#include "analysis/moments.h"

/* Runs of one model with two values of a parameter, seed by seed. The other parameters are as in
 * `world`. */
typedef struct {
  const eco_world *world;
  int parameter;
  double values[2];
  int outcome;           /* counts through the kinds of event, the species and the measures */
  const double *runs[2]; /* NaN for none */
  size_t seeds;
} eco_inquiry;

/* Gives the two means and the second less the first, with the intervals that a study would. */
bool eco_inquiry_answer(const eco_inquiry *inquiry, eco_estimate answers[3], eco_error *error);

#endif

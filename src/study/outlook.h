/* A species' outlook in one condition: the figures of a viability report. A design that samples has
 * one outlook, over all its runs. Times count from the end of the burn-in. */
#ifndef ECO_STUDY_OUTLOOK_H
#define ECO_STUDY_OUTLOOK_H

#include "study/findings.h"

/* The 5th, 25th, 50th, 75th and 95th percentiles. */
enum { ECO_P5, ECO_P25, ECO_MEDIAN, ECO_P75, ECO_P95, ECO_PERCENTILES };

typedef struct {
  double time;
  eco_estimate extinct; /* NaN where no run was watched for so long */
  double alive[ECO_PERCENTILES];
} eco_milestone;

typedef struct {
  eco_label label;
  int64_t runs;   /* that ended well */
  int64_t absent; /* those of them in which none ever lived */

  double span;                                   /* the length of the longest run */
  eco_milestone milestones[ECO_MAX_ROUND_TIMES]; /* the round times, and then the end */
  int milestone_count;
  double times[ECO_MAX_COUNTS + 1], alive[ECO_PERCENTILES][ECO_MAX_COUNTS + 1];
  int time_count;
  eco_estimate diversity_kept;

  /* The map. It has no columns where the runs' worlds differ in size. */
  double width, height;
  eco_map_shape shape;
  int band;
  double *occupied; /* by cell: the share of the runs */

  struct eco_outlook_room *room;
} eco_outlook;

static inline int64_t eco_outlook_count(const eco_study *study) {
  return study->design.samples ? 1 : study->design.conditions;
}

/* Makes room for any one outlook of the study. Returns NULL after an error. */
eco_outlook *eco_outlook_create(const eco_findings *findings, eco_region *region);
void eco_outlook_find(eco_outlook *outlook, const eco_findings *findings, int64_t number);

/* viability.csv and viability_map.csv. */
void eco_outlooks_write(eco_writer *out, const eco_findings *findings);
void eco_outlook_maps_write(eco_writer *out, const eco_findings *findings);

#endif

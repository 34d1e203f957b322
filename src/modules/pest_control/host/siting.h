/* Siting: where to put a number of devices, so that the fewest animals live in the building.
 *
 * Layouts are proposed from the traffic before the devices are due, improved on one set of seeds,
 * and judged on another. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_SITING_H
#define ECO_MODULES_PEST_CONTROL_HOST_SITING_H

#include "analysis/moments.h"
#include "base/warnings.h"
#include "modules/pest_control/devices.h"
#include "report/writer.h"
#include "sim/world.h"

typedef struct {
  const eco_model *model;
  eco_world_options options; /* its seed is the first of the search; those that judge come after */
  const eco_jobs *jobs;
  int kind, count, rounds, search_seeds, judge_seeds;
  eco_region *region;
  void (*progress)(int round, double score, double best); /* or NULL */
  eco_warnings warnings;

  /* Results. A score is the mean number alive, from when the devices go down until the run ends. */
  eco_position *points;
  double *used;      /* by device: its mean catch, or bait eaten, on the seeds that judge */
  uint32_t *traffic; /* by cell */
  double days;
  eco_estimate proposed, even, untreated, difference; /* the last is proposed less even */
} eco_siting;

bool eco_siting_find(eco_siting *siting, eco_error *error);

/* What the difference shows, as a sentence. */
const char *eco_siting_verdict(const eco_siting *siting);

void eco_siting_write_table(eco_writer *out, const eco_siting *s);
void eco_siting_write_page(eco_writer *out, const eco_siting *s);

#endif

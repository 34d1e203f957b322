/* A study's `tracks`: following simulated animals as real ones were followed, and measuring them
 * alike. */
#ifndef ECO_STUDY_SAMPLER_H
#define ECO_STUDY_SAMPLER_H

#include "analysis/movement.h"
#include "study/study.h"
#include <stdatomic.h>

/* Evenly spaced samples. */
typedef struct {
  double from, to;
  int64_t count;
  bool missing;
} eco_even_samples;

typedef struct {
  int session, slot; /* which world, and which of its agents in order of id */
  bool held_out;
  ECO_LIST(eco_even_samples) stretches;
} eco_followed;

typedef struct eco_sampler {
  int species, sessions;
  ECO_LIST(eco_followed) animals;
  eco_track_method method;
  bool whole_world, any_held_out;
  double *observed[2]; /* by outcome: of the animals that are fitted, and of those held out */
  double sightings;    /* in a table of counts; or 0 */
  const char *about, *held_about;
  const eco_node *warnings; /* or NULL */
} eco_sampler;

extern const eco_table eco_sampler_table;

/* Reads the key `tracks`, and makes the study's outcomes from it. */
bool eco_sampler_read(eco_study *study, const eco_record *record, eco_error *error);

/* The species of that name, or with none, the only one that could be meant. Or -1. */
int eco_sampler_species(const eco_model *model, const eco_node *name, eco_error *error);

/* Of the observed values, which the study's own digest leaves out because no run depends on them.
 */
uint64_t eco_sampler_digest(const eco_study *study);

typedef struct {
  eco_world_options options;
  bool held_out;
  const atomic_bool *abandon;

  int64_t steps; /* these two are summed over its sessions */
  uint64_t hash;
} eco_sampling;

/* Runs a world for each session, and fills in each outcome. Returns false with no error when it is
 * abandoned. */
bool eco_sampler_run(const eco_study *study, eco_sampling *sampling, double *outcomes,
                     eco_error *error);

#endif

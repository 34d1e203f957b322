/* What a site's records tell of its infestation.
 *
 * The records' own devices and visits are simulated many times, each with other shelters in use and
 * other values of the parameters that have a `fit`. The numbers come from those runs by approximate
 * Bayesian computation. The runs also show which devices each nest and gap feeds, and the catches
 * are shared out among them by that. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_INFESTATION_H
#define ECO_MODULES_PEST_CONTROL_HOST_INFESTATION_H

#include "modules/pest_control/host/records.h"

/* Each interval here is one of 90%. */
typedef struct {
  double
      in_use; /* for a shelter, the chance; for a gap, its newcomers over the mean of all gaps' */
  eco_estimate share; /* of the catch */
} eco_source;

typedef struct {
  const eco_world *world; /* at its start, for the values of settings */
  eco_world_options options;
  const eco_jobs *jobs;
  const eco_site_records *records;
  int runs;
  eco_region *region;
  eco_warnings warnings;

  /* The unknowns are each of `species` at the first date, each at the last, and then the `fitted`.
   */
  ECO_LIST(int) species;
  ECO_LIST(int) fitted;
  double from; /* the time of the first date */

  /* What the runs gave, in one block that depends on the records' devices and dates alone. */
  double *block;
  size_t block_size;
  double *unknowns;  /* by run: a count, or a parameter as a share of its range */
  double *catches;   /* by run and visit */
  double *flows;     /* by fixture and device: animals */
  double *exposures; /* by fixture: the runs in which it was in use */

  eco_estimate *estimates; /* by unknown: the median */
  eco_source sources[ECO_MAX_FIXTURES];
} eco_infestation;

static inline int eco_unknown_count(const eco_infestation *f) {
  return 2 * f->species.count + f->fitted.count;
}

/* About how many animals an amount in this device stands for. */
double eco_animals_in(const eco_infestation *f, int device, double amount);

/* The value at this share of a parameter's range for fitting. */
double eco_fitted_value(const eco_parameter *parameter, double share);

/* Fill in the first seven. The first makes room, and gives a key that names the block to come. */
uint64_t eco_infestation_prepare(eco_infestation *f, eco_error *error);
bool eco_infestation_simulate(eco_infestation *f, eco_error *error);
bool eco_infestation_count(eco_infestation *f, eco_error *error);
bool eco_infestation_locate(eco_infestation *f, eco_error *error);

/* `like` is the scenario's name, as the new one is to write it. */
void eco_infestation_write_scenario(eco_writer *out, const eco_infestation *f, const char *like);
void eco_infestation_write_table(eco_writer *out, const eco_infestation *f);
void eco_infestation_write_page(eco_writer *out, const eco_infestation *f);

#endif

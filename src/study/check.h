/* A check of a model: each observed measure among those of its simulations. */
#ifndef ECO_STUDY_CHECK_H
#define ECO_STUDY_CHECK_H

#include "base/memory.h"
#include "host/json.h"

/* An observed measure, and the middle 95% of simulations. */
typedef struct {
  const char *name;
  double observed, mean, low, median, high;
  bool within;
} eco_match;

typedef struct {
  ECO_LIST(eco_match) matches;
  int within;
} eco_check;

/* It sorts `simulated`, and leaves out those that are not finite. Adds nothing if nothing was
 * observed. */
void eco_check_add(eco_check *check, const char *name, double observed, double *simulated, int runs,
                   eco_region *region, eco_error *error);

json_t *eco_check_json(const eco_check *check);

/* A section of a page; or nothing, if it has no measures. */
void eco_check_write(eco_writer *out, const eco_check *check, const char *heading,
                     const char *note);

#endif

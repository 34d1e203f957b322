/* Whether a parameter that is set in the middle of a run can still change anything. */
#ifndef ECO_MODEL_LATE_SETTINGS_H
#define ECO_MODEL_LATE_SETTINGS_H

#include "model/extents.h"

typedef struct {
  double time;                  /* at which it is set */
  const eco_extent *parameters; /* what each may be, before and after */
  bool outsiders;               /* another program may add agents */
  const char *advice;           /* ends the message */
} eco_late_setting;

/* Fails if all that the parameter does is over by then: it only places the first agents, or draws
 * their traits where no more can come, or belongs to timeline entries that have passed. */
bool eco_check_late_setting(const eco_model *model, int parameter, const eco_late_setting *late,
                            eco_site site, eco_error *error);

#endif

/* Why an agent does what it does. One more program for each species gives, for a single agent,
 * terms that its step computes anyway: each sense's, then each steering rule's, then the brain's.
 */
#ifndef ECO_MODEL_REASONS_H
#define ECO_MODEL_REASONS_H

#include "model/model.h"

enum {
  ECO_REASON_RANGE,
  ECO_REASON_ANGLE,
  ECO_REASON_COUNT,
  ECO_REASON_FOCUS_X,
  ECO_REASON_FOCUS_Y,
  ECO_REASONS_PER_SENSE
};
enum { ECO_REASONS_PER_PULL = 2 };

bool eco_reasons_compile(eco_graph *g, eco_behaviour *behaviour);

#endif

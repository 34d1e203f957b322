/* Checks the values that a snapshot or a parcel gives for a column. They need not be aligned. */
#ifndef ECO_STATE_STORED_VALUES_H
#define ECO_STATE_STORED_VALUES_H

#include "state/plan.h"

/* Whether each float is from 0 up to `end`. */
bool eco_all_below(const void *values, size_t count, double end);

/* States and stages are left to the caller, since a parcel's may be numbered afresh. */
bool eco_column_can_hold(const eco_species *species, int column, const void *values, size_t count);

#endif

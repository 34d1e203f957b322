/* Picking rows out of columns. None of this has a branch to mispredict, which matters when a third
 * of the agents die or eat in every step. */
#ifndef ECO_STATE_ROWS_H
#define ECO_STATE_ROWS_H

#include <stdint.h>

#include "base/simd.h"

/* Lists the rows whose value is at least `least`, and returns how many. */
typedef int eco_list_kernel(const float *values, int count, float least, int32_t *rows);
ECO_DECLARE_KERNEL(eco_list_kernel, eco_list_rows)

/* Moves up, in each column, the rows from `first` that are not marked. */
typedef void eco_keep_kernel(float *const *columns, int column_count, const uint8_t *marks,
                             int first, int count);
ECO_DECLARE_KERNEL(eco_keep_kernel, eco_keep_rows)

/* In each column, row i of `to` becomes row `rows[i]` of `from`, for i from `first` up to `end`. */
void eco_gather_rows(float *const *from, float *const *to, int column_count, const int32_t *rows,
                     int first, int end);

#endif

/* Gathers rows. */
#include "state/rows.h"

#include <stddef.h>

/* The columns share one look at the list. `count` is a constant, so that the inner loop unrolls. */
static inline __attribute__((always_inline)) void
gather(float *const *from, float *const *to, int count, const int32_t *rows, int first, int end) {
  const uint32_t *in[5];
  uint32_t *out[5];
  for (int j = 0; j < count; j++) in[j] = (const uint32_t *)from[j], out[j] = (uint32_t *)to[j];
  for (ptrdiff_t i = first; i < end; i++) {
    ptrdiff_t row = rows[i];
#pragma GCC unroll 5
    for (int j = 0; j < count; j++) out[j][i] = in[j][row];
  }
}

void eco_gather_rows(float *const *from, float *const *to, int column_count, const int32_t *rows,
                     int first, int end) {
  for (int c = 0, count; c < column_count; c += count) {
    int left = column_count - c;
    if (left == 5 || left == 9)
      gather(from + c, to + c, count = 5, rows, first, end);
    else if (left >= 4)
      gather(from + c, to + c, count = 4, rows, first, end);
    else if (left == 3)
      gather(from + c, to + c, count = 3, rows, first, end);
    else
      gather(from + c, to + c, count = 1, rows, first, end);
  }
}

/* Gathers rows. */
#include "state/rows.h"

enum { AT_ONCE = 4 }; /* columns that share one look at the list */

void eco_gather_rows(float *const *from, float *const *to, int column_count, const int32_t *rows,
                     int first, int end) {
  int c = 0;
  for (; c + AT_ONCE <= column_count; c += AT_ONCE) {
    const uint32_t *in[AT_ONCE];
    uint32_t *out[AT_ONCE];
    for (int j = 0; j < AT_ONCE; j++)
      in[j] = (const uint32_t *)from[c + j], out[j] = (uint32_t *)to[c + j];
    for (int i = first; i < end; i++)
      for (int j = 0, row = rows[i]; j < AT_ONCE; j++) out[j][i] = in[j][row];
  }
  for (; c < column_count; c++) {
    const uint32_t *in = (const uint32_t *)from[c];
    uint32_t *out = (uint32_t *)to[c];
    for (int i = first; i < end; i++) out[i] = in[rows[i]];
  }
}

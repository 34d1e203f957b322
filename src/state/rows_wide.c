/* Lists rows, and closes the gaps between those that are kept. */
#include "base/limits.h"
#include "base/wide.h"
#include "state/rows.h"

int ECO_WIDE(eco_list_rows)(const float *values, int count, float least, int32_t *rows) {
  int listed = 0;
  for (int i = 0; i < count; i += LANES) {
    wide_mask wanted =
        wide_at_most_where(wide_first_lanes(count - i), wide_of(least), wide_load(values + i));
    listed += wide_pack(rows + listed, wanted, (wide)(wide_lane_numbers() + i));
  }
  return listed;
}

void ECO_WIDE(eco_keep_rows)(float *const *columns, int column_count, const uint8_t *marks,
                             int first, int count) {
#if LANES == 16
  for (int i = first, kept = first; i < count; i += LANES) {
    wide_mask keeps = wide_int_less(wide_load_bytes(marks + i), wide_int_of(1));
    int packed = 0;
    for (int c = 0; c < column_count; c++)
      packed = wide_pack(columns[c] + kept, keeps, wide_load(columns[c] + i));
    kept += packed;
  }
#else /* packing goes lane by lane, so the columns share one list of the rows */
  enum { AT_ONCE = 256 };
  float *to[ECO_MAX_COLUMNS];
  for (int row = first, kept = first; row < count;) {
    int32_t rows[AT_ONCE];
    int listed = 0;
    for (; row < count && listed < AT_ONCE; row++) rows[listed] = row, listed += !marks[row];
    for (int c = 0; c < column_count; c++) to[c] = columns[c] + kept;
    eco_gather_rows(columns, to, column_count, rows, 0, listed);
    kept += listed;
  }
#endif
}

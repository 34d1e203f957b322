/* Lists rows, and closes the gaps between those that are kept. */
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
  for (int i = first, kept = first; i < count; i += LANES) {
    wide_mask keeps = wide_int_less(wide_load_bytes(marks + i), wide_int_of(1));
    int packed = 0;
    for (int c = 0; c < column_count; c++)
      packed = wide_pack(columns[c] + kept, keeps, wide_load(columns[c] + i));
    kept += packed;
  }
}

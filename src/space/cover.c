/* The kinds of ground cover. */
#include "space/cover.h"

#include "base/text.h"

#define COVERS(X)                                                                                  \
  X(grass, "#79a94c", "#b4bd62", 0.4, 0.3)                                                         \
  X(forest, "#4c7d3b", "#7f9a4a", 0.95, 0.4)                                                       \
  X(savanna, "#cdb66a", "#a9a355", 0.12, 0.55)                                                     \
  X(tundra, "#8a8a5c", "#b9b29a", 0, 0.12)                                                         \
  X(snow, "#f3f6f9", "#d5e0ea", 0, 0)                                                              \
  X(sand, "#e6d6a3", "#d3b97f", 0, 0)                                                              \
  X(soil, "#7a6044", "#8d7453", 0.4, 0)                                                            \
  X(paving, "#cfc8b4", "#b5af9a", 0, 0)                                                            \
  X(floor, "#efe8d8", "#efe8d8", 0, 0)

#define NAME(name, ...) #name,
const char *const eco_cover_names[] = {COVERS(NAME) NULL};

#define COVER(name, ...) {__VA_ARGS__},
const eco_cover eco_covers[] = {COVERS(COVER)};

const eco_cover *eco_cover_named(const char *name) {
  for (int i = 0; eco_cover_names[i]; i++)
    if (eco_same(eco_cover_names[i], name)) return &eco_covers[i];
  return NULL;
}

const eco_cover *eco_cover_given(const eco_record *record) {
  return eco_cover_named(eco_record_text(record, "ground"));
}

/* What the files that survey a building's cells share. */
#ifndef ECO_SPACE_BUILDING_SURVEY_H
#define ECO_SPACE_BUILDING_SURVEY_H

#include "space/building.h"

typedef struct {
  eco_plan *plan;
  eco_building *b;
  int *found; /* the cells of the latest patch */
  int count;
  uint8_t *seen;
} eco_survey;

static inline int eco_cell_next_to(const eco_building *b, int cell, int way) {
  return eco_cell_beside(&b->grid, cell, (way == 0) - (way == 1), (way == 2) - (way == 3));
}

static inline bool eco_on_border(const eco_building *b, int cell) {
  return eco_cell_beside(&b->grid, cell, 1, 1) < 0 || eco_cell_beside(&b->grid, cell, -1, -1) < 0;
}

/* Warns that the floor may not be the real one, and why. The cell's place goes between the two
 * texts. */
void eco_doubt(const eco_survey *s, int cell, const char *before, const char *after);
void eco_find_doubts(const eco_survey *s);

bool eco_raise_walls(const eco_survey *s, bool upright);

#endif

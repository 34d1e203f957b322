/* A building as someone on site needs it: a map of each storey, and places in words. */
#ifndef ECO_MODULES_PEST_CONTROL_HOST_SITE_MAP_H
#define ECO_MODULES_PEST_CONTROL_HOST_SITE_MAP_H

#include "report/page.h"
#include "space/building.h"

#define ECO_NOT_VALIDATED                                                                          \
  "None of this is validated in the field. It holds only as far as the scenario's assumptions do."

typedef struct {
  eco_position at;
  int number;
  bool square;
  const char *colour;
} eco_marker;

/* Begins a page whose sections each start a sheet, and which holds the user's drawings. */
void eco_site_page_begin(eco_writer *out, const eco_model *model, const char *kind);

/* Storeys are numbered from 1. `traffic` is by cell, and may be NULL. */
void eco_write_storey(eco_writer *out, const eco_layout *layout, int storey,
                      const uint32_t *traffic, const eco_marker *markers, int count);

static inline int eco_storey_at(const eco_building *b, eco_position at) {
  return b->storeys.of_cell[eco_grid_cell_at(&b->grid, at)];
}

typedef struct {
  const char *storey, *room; /* the latter is empty where it has no name */
  char walls[128];           /* such as "against the west wall, 2.5 m from the north wall" */
  eco_position within;       /* from the inside south-west corner of the box round its storey */
} eco_whereabouts;

eco_whereabouts eco_whereabouts_of(const eco_building *b, eco_position at);

/* The room and the walls, as two cells of a table. */
void eco_write_whereabouts(eco_writer *out, const eco_building *b, eco_position at);

/* To the nearest `step`, as text. */
eco_digits eco_rounded(double value, double step);

#endif

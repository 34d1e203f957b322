/* A building: a floor plan, as a grid of cells that never changes. */
#ifndef ECO_SPACE_BUILDING_H
#define ECO_SPACE_BUILDING_H

#include <math.h>

#include "space/grid.h"
#include "space/layout.h"
#include "space/shapes.h"
#include "state/overlay.h"

/* Where a drawing has several in one cell, the later wins. */
typedef enum {
  ECO_BARE_FLOOR,
  ECO_FOOD,
  ECO_WATER,
  ECO_SHELTER,
  ECO_SEALED, /* floor that is outside, or that nobody can reach */
  ECO_RACK,
  ECO_MASONRY,
  ECO_GAP,
  ECO_DOOR /* and on, one for each schedule */
} eco_fabric;

enum { ECO_MAX_DOOR_SCHEDULES = 16, ECO_MAX_FIXTURES = 250, ECO_MAX_FLOOR_CELLS = 1000000 };
enum { ECO_BESIDE_EDGE = 1, ECO_BESIDE_MASONRY = 2 };

#define ECO_ALL_OPEN UINT32_MAX

/* One patch of food or water, one shelter or one gap. */
typedef struct {
  eco_fabric fabric;
  int cell; /* the one nearest its middle */
} eco_fixture;

typedef struct eco_building {
  eco_grid grid;
  int cells;
  uint8_t *fabric;  /* by cell, from the south-west */
  uint8_t *beside;  /* what a free cell touches */
  uint8_t *fixture; /* its number from 1, or 0 */
  ECO_LIST(eco_fixture) fixtures;
  eco_expr_list doors; /* whether each is open */
  bool from_image;
  int cut_off[ECO_DOOR]; /* by fabric: a cell of it that was sealed off, plus 1; or 0 */
  eco_site site;

} eco_building;

extern const char *const eco_fabric_names[], *const eco_fabric_colours[];

/* `open` has a bit for each schedule of doors. */
static inline bool eco_cell_is_free(const eco_building *b, int cell, uint32_t open) {
  if (cell < 0) return false;
  int fabric = b->fabric[cell];
  return fabric >= ECO_DOOR ? open >> (fabric - ECO_DOOR) & 1
                            : fabric < ECO_SEALED || fabric == ECO_GAP;
}

/* Finds the outside, sealed rooms, edges and fixtures, and gives the world its walls. */
bool eco_building_survey(eco_plan *plan, eco_building *building);

int eco_fixture_count(const eco_building *building, eco_fabric fabric);

eco_position eco_nearest_floor(const eco_building *building, eco_position at);

/* Such as "(3.5, 12) m". */
const char *eco_point_text(eco_graph *g, eco_position at);

/* A bit for each schedule of doors that is open now. */
uint32_t eco_doors_open(const eco_state *state);

/* The length of the foot of its walls. */
double eco_wall_length(const eco_building *building);

static inline bool eco_is_by_masonry(const eco_building *b, int cell) {
  return cell >= 0 && b->fabric[cell] == ECO_BARE_FLOOR && b->beside[cell] & ECO_BESIDE_MASONRY;
}

/* A box from the cell `first` to the cell `last`, to be drawn. */
eco_stroke eco_box_over(const eco_building *building, int first, int last);
eco_overlay_painter eco_building_draw_plan;

#endif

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
enum { ECO_MAX_LINKS = 100, ECO_MAX_ROOMS = 250 };
enum { ECO_BESIDE_EDGE = 1, ECO_BESIDE_MASONRY = 2, ECO_AT_A_LINK = 4 };

/* What is open to a walker: a bit for each schedule of doors, and then one for racks. */
enum { ECO_UNDER_RACKS = 1 << ECO_MAX_DOOR_SCHEDULES, ECO_ALL_OPEN = ECO_UNDER_RACKS - 1 };

/* One patch of food or water, one shelter, one gap or one door. */
typedef struct {
  eco_fabric fabric;
  int cell;        /* the one nearest its middle */
  eco_expr weight; /* its share of those that are placed at one of its kind */
} eco_fixture;

/* Stairs, a riser or a void: a way between two cells that are not neighbours. */
typedef struct {
  const char *kind;
  int ends[2];
  double length;
  eco_site site;
} eco_link;

/* Names for parts of the floor. */
typedef struct {
  uint8_t *of_cell; /* a number from 1, or 0 */
  eco_names names;
} eco_place_names;

typedef struct eco_building {
  eco_grid grid;
  int cells;
  uint8_t *fabric;  /* by cell, from the south-west */
  uint8_t *beside;  /* what a free cell touches */
  uint8_t *fixture; /* its number from 1, or 0 */
  ECO_LIST(eco_fixture) fixtures;
  eco_expr_list doors; /* whether each is open */
  ECO_LIST(eco_link) links;
  eco_place_names rooms, storeys; /* every storey has a name */
  const eco_node *image;          /* or NULL */
  bool drawn;            /* it is read from a picture or traced over one, and so has a margin */
  uint8_t *stray;        /* by cell, with an image: its wall is a mark that is unlike a wall */
  const char *doubt;     /* the first warning that the floor may not be the real one; or NULL */
  int cut_off[ECO_DOOR]; /* by fabric: a cell of it that was sealed off, plus 1; or 0 */
  eco_site site;

} eco_building;

#define ECO_LINK_COLOUR "#1b7f79"
extern const char *const eco_fabric_names[], *const eco_fabric_colours[];

static inline bool eco_cell_is_free(const eco_building *b, int cell, uint32_t open) {
  if (cell < 0) return false;
  int fabric = b->fabric[cell];
  return fabric >= ECO_DOOR ? open >> (fabric - ECO_DOOR) & 1
                            : fabric < ECO_SEALED || fabric == ECO_GAP ||
                                  (fabric == ECO_RACK && open & ECO_UNDER_RACKS);
}

/* Finds the outside, sealed rooms, edges and fixtures, and gives the world its walls. */
bool eco_building_survey(eco_plan *plan, eco_building *building);

/* How many cells are free with every door open. */
int eco_floor_cells(const eco_building *building);
int eco_fixture_count(const eco_building *building, eco_fabric fabric);

/* The number, from 0, of the fixture of that fabric at a point or within 2 m of it; or -1. */
int eco_fixture_near(const eco_building *building, eco_fabric fabric, eco_position at);

/* The other end of a link, if `cell` is one of its ends; or -1. */
static inline int eco_link_from(const eco_link *link, int cell) {
  return link->ends[0] == cell ? link->ends[1] : link->ends[1] == cell ? link->ends[0] : -1;
}

/* Empty where it has none. */
static inline const char *eco_name_at(const eco_place_names *names, int cell) {
  return cell >= 0 && names->of_cell[cell] ? names->names.items[names->of_cell[cell] - 1] : "";
}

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

/* What a scenario has laid out on its ground. */
#ifndef ECO_SPACE_LAYOUT_H
#define ECO_SPACE_LAYOUT_H

#include "state/plan.h"

/* How the world's floor is to be laid; see floor.h. */
typedef struct {
  bool needed, shuns_water;
  eco_expr tile, margin, tunnel;
  eco_expr clearance; /* the least margin of any floor, whatever the size of its walker */
} eco_tiling;

typedef struct eco_layout {
  eco_tiling tiling;
  ECO_LIST(struct eco_zone) zones;
  ECO_LIST(struct eco_wall) walls;
  bool walls_come_and_go;             /* with no change of a parameter */
  const struct eco_arena_plan *arena; /* or NULL */
  struct eco_building *building;      /* or NULL */
} eco_layout;

#endif

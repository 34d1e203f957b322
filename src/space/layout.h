/* What a scenario has laid out on its ground. */
#ifndef ECO_SPACE_LAYOUT_H
#define ECO_SPACE_LAYOUT_H

#include "state/plan.h"

/* How the world's floor is to be laid; see floor.h. */
typedef struct {
  bool needed, shuns_water;
  eco_expr tile, margin, tunnel;
  eco_expr steepest;  /* the least of its walkers; see eco_species */
  eco_expr clearance; /* the least margin of any floor, whatever the size of its walker */
} eco_tiling;

/* Where a world lies on a map. Its own positions still run from 0, 0 in the south-west. */
typedef struct {
  bool placed;
  double west, south, width, height;
  const char *crs; /* as GDAL reads it; or empty, where nothing names one */
} eco_map_frame;

/* A road, a fence or a river. */
typedef struct {
  const char *name, *colour;
  const struct eco_outline *outline;
  const eco_node *node;
} eco_line_feature;

/* A user's own picture of the ground. */
typedef struct {
  const eco_node *file;
  eco_position corner, size; /* in the world, from the south-west */
  eco_position origin;       /* that corner, in its own units */
  double unit;               /* one of those, in metres */
  bool has_layers;

  /* Either a picture, or lines in its own units. */
  const char *media_type, *bytes;
  size_t length;
  const struct eco_outline *lines;
} eco_drawing;

typedef struct eco_layout {
  eco_map_frame frame;
  ECO_LIST(const struct eco_layer *) layers;
  ECO_LIST(eco_line_feature) lines;
  ECO_LIST(eco_drawing) drawings;
  eco_expr off_the_map; /* whether some layer has no data here, and no value to stand for that */
  eco_expr walled_in;   /* whether this is inside a solid polygon */
  eco_tiling tiling;
  ECO_LIST(struct eco_zone) zones;
  ECO_LIST(struct eco_wall) walls;
  bool walls_come_and_go;             /* with no change of a parameter */
  const struct eco_pool *host_walls;  /* or NULL */
  const struct eco_arena_plan *arena; /* or NULL */
  struct eco_building *building;      /* or NULL */
} eco_layout;

#endif

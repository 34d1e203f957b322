/* One layer of obstacles, as a grid. */
#ifndef ECO_SPACE_OBSTACLE_LAYER_H
#define ECO_SPACE_OBSTACLE_LAYER_H

#include "space/obstacles.h"

typedef struct eco_obstacle_set layer;

static inline int eco_layer_count(const eco_state *state) {
  return state->plan->species_count + ECO_WALL_LAYERS;
}

typedef struct {
  int west, east, south, north;
} cell_block;

static inline cell_block eco_cells_under(const layer *l, double west, double east, double south,
                                         double north) {
  eco_tile low = eco_grid_nearest(&l->grid, (eco_position){west, south}),
           high = eco_grid_nearest(&l->grid, (eco_position){east, north});
  return (cell_block){low.x, high.x, low.y, high.y};
}

/* Files its `count` capsules afresh. */
bool eco_obstacle_layer_file(layer *l, const eco_allocator *allocator, eco_error *error);

/* These two need a layer that has been filed with some. */
void eco_obstacle_layer_lift(layer *l, const eco_capsule *capsule);
bool eco_obstacle_layer_put(layer *l, const eco_capsule *capsule, const eco_allocator *allocator,
                            eco_error *error);

static inline bool eco_same_capsule(const eco_capsule *a, const eco_capsule *b) {
  return a->x == b->x && a->y == b->y && a->to_x == b->to_x && a->to_y == b->to_y &&
         a->radius == b->radius && a->opaque == b->opaque && a->gone == b->gone;
}

#endif

/* Obstacles: walls, and the bodies of solid species. Each is a capsule: a line with a thickness,
 * which for a body is a disc.
 *
 * They are filed in layers, one for the walls and one for each solid species, so that a new carcass
 * does not make a forest be filed again. Layers follow from the rest of the state, and are neither
 * hashed nor saved. So nothing may depend on the order within one. */
#ifndef ECO_SPACE_OBSTACLES_H
#define ECO_SPACE_OBSTACLES_H

#include "space/grid.h"
#include "space/index.h"
#include "state/state.h"

typedef struct {
  float x, y, to_x, to_y, radius;
  bool opaque, of_building;
} eco_capsule;

struct eco_obstacle_set {
  int count;
  eco_grid grid;
  double east, north, per_cell;
  eco_buffer capsules;
  eco_buffer starts, entries; /* cell c holds the entries from starts[c] up to starts[c + 1] */
  int64_t turnover; /* of its species, or for walls of the parameters, when it was filed */
};

/* Files again each layer that has changed. */
bool eco_obstacles_update(eco_state *state, eco_error *error);
void eco_obstacles_free(eco_state *state);

/* About how many a visit to `bounds` would be shown. It is good only for choosing the quicker way.
 */
double eco_obstacles_expected(const eco_state *state, eco_bounds bounds);

typedef void eco_obstacle_visitor(void *context, const eco_capsule *capsule);

/* Shows `visit` every obstacle that reaches into `bounds`. It may be shown others, and some twice.
 * On a torus, they are moved by a lap where that brings them there. */
void eco_obstacles_visit(const eco_state *state, eco_bounds bounds, eco_obstacle_visitor *visit,
                         void *context);

/* Quickly lists every point of a batch that has an obstacle within its reach, or that reaches half
 * way round a torus, and some others. `places` are x and y, and the reach is the sum of the sizes
 * of `reaches`. Returns how many; `rows` must have ECO_REGISTER_SIZE entries. */
typedef int eco_screen_kernel(const eco_state *state, const eco_span *places,
                              const eco_span *reaches, int reach_count, int count, int32_t *rows);
ECO_DECLARE_KERNEL(eco_screen_kernel, eco_screen)

#endif

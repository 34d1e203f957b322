/* Obstacles: walls, and the bodies of solid species. Each is a capsule: a line with a thickness,
 * which for a body is a disc.
 *
 * They are filed in layers, one for each solid species, one for the scenario's walls and one for a
 * host's, so that a new carcass does not make a forest be filed again. Layers follow from the rest
 * of the state, and are neither hashed nor saved. So nothing may depend on the order within one. */
#ifndef ECO_SPACE_OBSTACLES_H
#define ECO_SPACE_OBSTACLES_H

#include "space/grid.h"
#include "space/index.h"
#include "state/state.h"

typedef struct {
  float x, y, to_x, to_y, radius;
  bool opaque, of_building;
  bool gone; /* it is not there */
} eco_capsule;

struct eco_obstacle_set {
  int count;
  eco_grid grid;
  double east, north, per_cell;
  eco_buffer capsules;
  eco_buffer starts, entries; /* cell c holds the entries from starts[c] up to starts[c + 1] */
  int64_t turnover;           /* of its species, or of its walls, when it was filed */

  /* What has been put in since, one by one: a chain for each cell. Links count from 1. */
  eco_buffer heads, links;
  int link_count, spare_link;
  eco_bounds linked;

  eco_buffer known, shifts; /* each of the scenario's walls as it last was; and working room */
};

typedef struct {
  eco_capsule capsule;
  int32_t next;
} eco_obstacle_link;

/* The layers of walls come after those of the species. */
enum { ECO_SCENARIO_WALLS, ECO_HOST_WALLS, ECO_WALL_LAYERS };

/* An obstacle that comes, goes or moves. */
typedef struct {
  eco_capsule from, to;
} eco_shift;

static inline eco_capsule eco_body_capsule(const eco_state *state, const eco_species *species,
                                           int row) {
  float *const *columns = state->populations[species->index].columns;
  float x = columns[ECO_X][row], y = columns[ECO_Y][row];
  return (eco_capsule){
      x, y, x, y, columns[species->size_column][row] / 2, .opaque = species->opaque};
}

eco_bounds eco_capsule_bounds(const eco_capsule *capsule);

/* Room for `count` shifts of the layer with this number; or NULL after an error. */
eco_shift *eco_shifts_for(eco_state *state, int number, int count, eco_error *error);

/* Has a layer that was up to date follow those, at a cost that does not depend on how much it
 * holds. What it is filed from has changed already. Animals are pushed aside. */
bool eco_obstacles_shift(eco_state *state, int number, int count, eco_error *error);

/* Files again each layer that has changed. */
bool eco_obstacles_update(eco_state *state, eco_error *error);
void eco_obstacles_free(eco_state *state);

/* About how many a visit to `bounds` would be shown. It is good only for choosing the quicker way.
 */
double eco_obstacles_expected(const eco_state *state, eco_bounds bounds);

typedef void eco_obstacle_visitor(void *context, const eco_capsule *capsule);

/* Shows `visit` every obstacle, once. */
void eco_obstacles_each(const eco_state *state, eco_obstacle_visitor *visit, void *context);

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

/* The ground that agents move on: its size, and what happens at its edges. */
#ifndef ECO_STATE_EDGES_H
#define ECO_STATE_EDGES_H

#include "ecotone/game.h"

typedef enum { ECO_WALL, ECO_TORUS, ECO_OPEN } eco_edges;

typedef struct {
  eco_edges edges;
  float width, height;
} eco_space;

/* The shorter way along one axis. `wrap` is the world's size on a torus, and 0 elsewhere. */
static inline double eco_shorter_way(double offset, double wrap) {
  return offset > wrap / 2 ? offset - wrap : offset < -wrap / 2 ? offset + wrap : offset;
}

static inline float eco_wrap_x(eco_space space) {
  return space.edges == ECO_TORUS ? space.width : 0;
}
static inline float eco_wrap_y(eco_space space) {
  return space.edges == ECO_TORUS ? space.height : 0;
}

static inline eco_position eco_offset_between(eco_space space, eco_position from, eco_position to) {
  return (eco_position){eco_shorter_way(to.x - from.x, (double)eco_wrap_x(space)),
                        eco_shorter_way(to.y - from.y, (double)eco_wrap_y(space))};
}

/* For a point that is at most one lap outside a torus. */
static inline eco_position eco_wrapped(eco_space space, eco_position at) {
  double width = (double)eco_wrap_x(space), height = (double)eco_wrap_y(space);
  return (eco_position){at.x < 0        ? at.x + width
                        : at.x >= width ? at.x - width
                                        : at.x,
                        at.y < 0         ? at.y + height
                        : at.y >= height ? at.y - height
                                         : at.y};
}

static inline bool eco_is_off_the_world(eco_space space, eco_position at) {
  return space.edges != ECO_OPEN &&
         (at.x < 0 || at.y < 0 || at.x > (double)space.width || at.y > (double)space.height);
}

/* To `p` from the nearest point of the line from `a` to `b`. */
static inline eco_position eco_off_line(eco_position p, eco_position a, eco_position b) {
  eco_position along = {b.x - a.x, b.y - a.y}, off = {p.x - a.x, p.y - a.y};
  double reached = off.x * along.x + off.y * along.y, whole = along.x * along.x + along.y * along.y;
  if (reached <= 0) return off;
  if (reached >= whole) return (eco_position){p.x - b.x, p.y - b.y};
  return (eco_position){off.x - along.x * (reached / whole), off.y - along.y * (reached / whole)};
}

static inline double eco_squared_gap(eco_position a, eco_position b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline eco_position eco_part_way(eco_position from, eco_position to, double share) {
  return (eco_position){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif

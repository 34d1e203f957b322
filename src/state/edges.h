/* The ground that agents move on: its size, and what happens at its edges. */
#ifndef ECO_STATE_EDGES_H
#define ECO_STATE_EDGES_H

typedef enum { ECO_WALL, ECO_TORUS, ECO_OPEN } eco_edges;

typedef struct {
  eco_edges edges;
  float width, height;
} eco_space;

typedef struct {
  double x, y;
} eco_position;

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

static inline double eco_squared_gap(eco_position a, eco_position b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline eco_position eco_part_way(eco_position from, eco_position to, double share) {
  return (eco_position){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif

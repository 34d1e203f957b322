/* The one path finder: Dijkstra's method, outwards from some goals. For each place it finds the
 * cost of the easiest way to a goal, and the next place on it. It searches only as far as it is
 * asked to. */
#ifndef ECO_SPACE_FLOW_FIELD_H
#define ECO_SPACE_FLOW_FIELD_H

#include "space/floor.h"

#define ECO_NO_WAY UINT32_MAX
enum { ECO_STEP_COST = 10, ECO_MAX_EDGES = ECO_MAX_MAP_POINTS + 2, ECO_EVERYWHERE = -1 };
enum { ECO_DEAREST_FACTOR = 100000 };

typedef struct {
  uint32_t cost; /* or ECO_NO_WAY */
  int32_t next;  /* a goal's is itself */
} eco_flow;

typedef struct {
  int from;
  uint32_t cost; /* above 0 */
} eco_edge;

/* Places, and the ways between them. */
typedef struct {
  int (*edges_to)(const void *data, int place,
                  eco_edge *edges); /* at most ECO_MAX_EDGES; gives how many */
  const void *data;
} eco_network;

/* A floor's free tiles, each joined to the eight round it but never across a corner or a seam. A
 * step costs ECO_STEP_COST for each side's length, and `exposure` times that from open ground. */
typedef struct {
  const eco_floor *floor;
  double exposure;
  const float *costs; /* by tile, a factor of at least 1, or NaN for no data; or NULL */
} eco_walk;

eco_network eco_network_of(const eco_walk *walk);

/* Start it at zero. */
typedef struct {
  eco_buffer flows, heap;
  int waiting;
} eco_flow_field;

/* Forgets any earlier search. Add at least one goal next. */
bool eco_flow_begin(eco_flow_field *field, int places, const eco_allocator *allocator,
                    eco_error *error);
bool eco_flow_add_goal(eco_flow_field *field, int place, const eco_allocator *allocator,
                       eco_error *error);

/* Searches on until the way from `place` is known, and returns the flows by place; or NULL after an
 * error. Only that way is sure, unless `place` is ECO_EVERYWHERE. */
const eco_flow *eco_flow_reach(eco_flow_field *field, eco_network network, int place,
                               const eco_allocator *allocator, eco_error *error);

void eco_flow_free(eco_flow_field *field, const eco_allocator *allocator);

#endif

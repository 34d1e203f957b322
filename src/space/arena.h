/* The arena: obstructions and gates, on a floor of tiles.  */
#ifndef ECO_SPACE_ARENA_H
#define ECO_SPACE_ARENA_H

#include "expr/read.h"
#include "space/layout.h"
#include "state/state.h"

/* A polygon. Its edges are walls too. */
typedef struct {
  ECO_LIST(eco_vector) corners;
  eco_expr stands;
  bool outline; /* it is what lies outside that is solid */
} eco_obstruction;

struct eco_arena_plan {

  ECO_LIST(eco_obstruction) obstructions;
  ECO_LIST(eco_vector) gates;
};

extern const eco_table eco_arena_table;

/* In these, `scenario` is on the scenario's own record. The first gives the world the size of the
 * arena's map, if that has one. */
bool eco_arena_size_world(eco_plan *plan, const eco_reader *scenario);
bool eco_arena_build(eco_plan *plan, const eco_reader *scenario);

/* Where the agents of a release enter: at each gate in turn. */
eco_vector eco_arena_gate(eco_plan *plan);

/* A corner, in tiles of this side. They are numbered round and round. */
static inline eco_position eco_corner_of(const eco_state *state, double per_metre,
                                         const eco_obstruction *shape, int number) {
  eco_vector corner = shape->corners.items[number % shape->corners.count];
  return (eco_position){eco_shared_value(state, corner.x) * per_metre,
                        eco_shared_value(state, corner.y) * per_metre};
}

#endif

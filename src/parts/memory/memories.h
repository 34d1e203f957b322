/* What each agent of a species remembers of the floor: the points of its mental map, and its route
 * home. */
#ifndef ECO_PARTS_MEMORY_MEMORIES_H
#define ECO_PARTS_MEMORY_MEMORIES_H

#include "space/flow_field.h"
#include "space/world_floor.h"
#include "state/pool.h"

typedef enum {
  ECO_WAYPOINT,
  ECO_TURNING_PLACE, /* kept only to join the others up */
  ECO_ROUTE_POINT,
  ECO_MEMORY_KINDS
} eco_memory_kind;

typedef struct {
  uint32_t tile, kind;
} eco_memory;

/* Its points come first, in the order found, and then its route. */
typedef struct {
  uint32_t tag;
  int points, count;
  eco_buffer all;
} eco_mind;

typedef struct {
  eco_buffer minds; /* in order of tag */
  int count;
  int64_t deaths;   /* of the species, when the dead were last forgotten */
  eco_buffer lines; /* this and the next are working room */
  eco_flow_field search;
} eco_memories;

static inline eco_memory *eco_memories_of(const eco_mind *mind) { return mind->all.data; }

/* It makes an empty one if need be. That is good until the next is made, and NULL after an error.
 */
eco_mind *eco_mind_of(eco_memories *memories, uint32_t tag, const eco_allocator *allocator,
                      eco_error *error);

/* A point that is known already becomes a waypoint if it is now seen to be one. */
bool eco_remember(eco_mind *mind, eco_memory memory, const eco_allocator *allocator,
                  eco_error *error);

void eco_forget_the_dead(eco_memories *memories, const eco_population *population,
                         const eco_allocator *allocator);

/* These make it a pool, of records of ECO_MEMORY_WORDS. */
enum { ECO_MEMORY_WORDS = 4 };
void eco_memories_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                       void *context);
bool eco_memories_restore(const eco_pool *pool, eco_state *state, const uint32_t *record,
                          size_t left, eco_error *error);
void eco_memories_free(void *held, const eco_allocator *allocator);

#endif

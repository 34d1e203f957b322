/* The store of mental maps. */
#include "parts/memory/memories.h"

#include <string.h>

static int place_of(const eco_memories *memories, uint32_t tag) {
  const eco_mind *minds = memories->minds.data;
  int low = 0;
  for (int high = memories->count; low < high;) {
    int middle = (low + high) / 2;
    if (minds[middle].tag < tag)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

eco_mind *eco_mind_of(eco_memories *memories, uint32_t tag, const eco_allocator *allocator,
                      eco_error *error) {
  int place = place_of(memories, tag);
  eco_mind *minds = eco_buffer_reserve(&memories->minds, allocator, (size_t)memories->count + 1,
                                       sizeof *minds, error);
  if (!minds) return NULL;
  if (place == memories->count || minds[place].tag != tag) {
    memmove(minds + place + 1, minds + place, (size_t)(memories->count++ - place) * sizeof *minds);
    minds[place] = (eco_mind){.tag = tag};
  }
  return &minds[place];
}

bool eco_remember(eco_mind *mind, eco_memory memory, const eco_allocator *allocator,
                  eco_error *error) {
  eco_memory *all =
      eco_buffer_reserve(&mind->all, allocator, (size_t)mind->count + 1, sizeof *all, error);
  if (!all) return false;
  if (memory.kind == ECO_ROUTE_POINT) return all[mind->count++] = memory, true;
  for (int i = 0; i < mind->points; i++) {
    if (all[i].tile != memory.tile) continue;
    if (memory.kind == ECO_WAYPOINT) all[i] = memory;
    return true;
  }
  if (mind->points == ECO_MAX_MAP_POINTS) return true;
  memmove(all + mind->points + 1, all + mind->points,
          (size_t)(mind->count++ - mind->points) * sizeof *all);
  all[mind->points++] = memory;
  return true;
}

/* The living are marked by making their counts negative. */
void eco_forget_the_dead(eco_memories *memories, const eco_population *population,
                         const eco_allocator *allocator) {
  if (memories->deaths == population->deaths) return;
  eco_mind *minds = memories->minds.data;
  int kept = 0;
  for (int row = 0; row < population->count; row++) {
    int place = place_of(memories, eco_tags(population)[row]);
    if (place < memories->count && minds[place].tag == eco_tags(population)[row])
      minds[place].count = ~minds[place].count;
  }
  for (int i = 0; i < memories->count; i++) {
    if (minds[i].count >= 0)
      eco_buffer_free(&minds[i].all, allocator);
    else
      minds[i].count = ~minds[i].count, minds[kept++] = minds[i];
  }
  memories->count = kept, memories->deaths = population->deaths;
}

void eco_memories_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                       void *context) {
  const eco_memories *memories = eco_held(pool, state);
  for (int i = 0; i < memories->count; i++) {
    const eco_mind *mind = (const eco_mind *)memories->minds.data + i;
    for (int j = 0; j < mind->count; j++)
      visit(context, (uint32_t[]){mind->tag, (uint32_t)j, eco_memories_of(mind)[j].tile,
                                  eco_memories_of(mind)[j].kind});
  }
}

bool eco_memories_restore(const eco_pool *pool, eco_state *state, const uint32_t *record,
                          size_t left, eco_error *error) {
  (void)left;
  eco_mind *mind = eco_mind_of(eco_held(pool, state), record[0], &state->allocator, error);
  return mind && record[1] == (uint32_t)mind->count &&
         eco_is_tile_number(state->floor, record[2]) && record[3] < ECO_MEMORY_KINDS &&
         eco_remember(mind, (eco_memory){record[2], record[3]}, &state->allocator, error);
}

void eco_memories_free(void *held, const eco_allocator *allocator) {
  eco_memories *memories = held;
  for (int i = 0; i < memories->count; i++)
    eco_buffer_free(&((eco_mind *)memories->minds.data)[i].all, allocator);
  eco_buffer_free(&memories->minds, allocator);
  eco_buffer_free(&memories->lines, allocator);
  eco_flow_free(&memories->search, allocator);
}

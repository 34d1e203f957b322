/* The ways that errands take through a building, for an animal that dislikes open floor. */
#include "modules/pest_control/indoors.h"

static void forget(void *held, const eco_allocator *allocator) {
  eco_errand_ways *ways = held;
  for (int set = 0; set < ways->kept; set++) {
    eco_free(allocator, ways->by_doors[set].floor.tiles);
    for (int goal = 0; goal < ECO_COUNT_OF(ways->by_doors[set].to); goal++)
      eco_flow_free(&ways->by_doors[set].to[goal], allocator);
  }
  eco_flow_free(&ways->to_cell, allocator);
  memset(ways, 0, offsetof(eco_errand_ways, revision));
}

void eco_walker_review_ways(const eco_walker *w) {
  if (w->ways->revision != w->premises->revision) forget(w->ways, &w->victim.state->allocator);
  w->ways->revision = w->premises->revision, w->ways->counted = false;
}

typedef struct {
  eco_network floor;
  const eco_building *building;
} storeys;

static int steps_and_links_to(const void *data, int cell, eco_edge *edges) {
  const storeys *s = data;
  const eco_building *b = s->building;
  int count = s->floor.edges_to(s->floor.data, cell, edges);
  for (int i = 0; b->beside[cell] & ECO_AT_A_LINK && i < b->links.count; i++)
    if (eco_link_from(&b->links.items[i], cell) >= 0)
      edges[count++] =
          (eco_edge){eco_link_from(&b->links.items[i], cell),
                     1 + (uint32_t)(b->links.items[i].length / b->grid.side * ECO_STEP_COST)};
  return count;
}

static const eco_flow *find(const eco_walker *w, eco_flow_field *field, const eco_floor *floor,
                            int goal) {
  const eco_building *b = w->building;
  const eco_allocator *allocator = &w->victim.state->allocator;
  bool begun = eco_flow_begin(field, b->cells, allocator, w->error);
  bool to_cell = goal >= eco_to_cell(0);
  if (begun && to_cell)
    begun = eco_flow_add_goal(field, goal - eco_to_cell(0), allocator, w->error);
  for (int cell = 0; begun && !to_cell && cell < b->cells; cell++)
    if (goal < ECO_MAX_FIXTURES ? b->fixture[cell] == goal + 1 : eco_any(b->fabric[cell]) == goal)
      begun = eco_flow_add_goal(field, cell, allocator, w->error);
  eco_walk walk = {floor, .exposure = w->ways->exposure};
  storeys all = {eco_network_of(&walk), b};
  return begun ? eco_flow_reach(field, (eco_network){steps_and_links_to, &all},
                                to_cell ? w->cell : ECO_EVERYWHERE, allocator, w->error)
               : NULL;
}

const eco_flow *eco_walker_ways(const eco_walker *w, int goal) {
  const eco_allocator *allocator = &w->victim.state->allocator;
  eco_errand_ways *ways = w->ways;
  double exposure = eco_walker_value(w, w->own->exposure);
  int set = 0;
  if (eco_failed(w->error)) return NULL;
  while (set < ways->kept && ways->by_doors[set].open != w->open) set++;
  if (w->trail)
    return set < ways->kept && exposure == ways->exposure && goal < ECO_GOALS_KEPT
               ? ways->by_doors[set].to[goal].flows.data
               : NULL;
  if (set == ECO_DOOR_STATES_KEPT || exposure != ways->exposure)
    forget(ways, allocator), ways->exposure = exposure, set = 0;
  if (set == ways->kept) {
    ways->by_doors[ways->kept++].open = w->open;
    if (!eco_floor_of_building(&ways->by_doors[set].floor, w->building, w->open, allocator,
                               w->error))
      return NULL;
  }
  if (goal >= ECO_GOALS_KEPT) return find(w, &ways->to_cell, &ways->by_doors[set].floor, goal);
  eco_flow_field *field = &ways->by_doors[set].to[goal];
  return field->flows.data ? field->flows.data : find(w, field, &ways->by_doors[set].floor, goal);
}

/* Devices are serviced in an empty building too, so it keeps time. */
const eco_pool_kind eco_indoors_pool = {sizeof(eco_errand_ways), .keeps_time = true,
                                        .free = forget};

/* The names of a building's storeys and rooms. Each spreads over the floor from a point. */
#include "parts/environment/building_plan.h"
#include "space/building_survey.h"

typedef struct {
  eco_plan *plan;
  eco_place_names *names;
  uint32_t open; /* what a name spreads through */
  int *waiting, count;
} naming;

static bool add_name(naming *n, const char *name, int cell, eco_site site) {
  eco_graph *g = &n->plan->graph;
  if (n->names->names.count == ECO_MAX_ROOMS)
    return eco_reject(g->error, site, "a building may have at most %d rooms, and as many storeys",
                      ECO_MAX_ROOMS);
  if (n->names->of_cell[cell])
    return eco_reject(g->error, site, "this is in `%.80s` already", eco_name_at(n->names, cell));
  n->names->of_cell[cell] = (uint8_t)(n->names->names.count + 1), n->waiting[n->count++] = cell;
  return ECO_APPEND(g->region, n->names->names, g->error, name);
}

/* Where two names spread in one room, each cell has the nearer. What stops a name has it too, so
 * that a door or a gap is in a room. */
static void spread(naming *n) {
  const eco_building *b = n->plan->layout->building;
  for (int i = 0; i < n->count; i++)
    for (int way = 0; way < 4; way++) {
      int next = eco_cell_next_to(b, n->waiting[i], way);
      if (!eco_cell_is_free(b, next, ECO_ALL_OPEN | ECO_UNDER_RACKS) || n->names->of_cell[next])
        continue;
      n->names->of_cell[next] = n->names->of_cell[n->waiting[i]];
      if (eco_cell_is_free(b, next, n->open)) n->waiting[n->count++] = next;
    }
  n->count = 0;
}

static bool read_name(naming *n, const eco_reader *own, const char *key, eco_entry entry) {
  const eco_building *b = n->plan->layout->building;
  eco_position at = eco_building_point(own, key, entry.value);
  int cell = eco_grid_cell_at(&b->grid, at);
  return eco_cell_is_free(b, cell, ECO_ALL_OPEN | ECO_UNDER_RACKS)
             ? add_name(n, entry.key->text, cell, entry.value->site)
             : eco_reject(own->graph->error, entry.value->site,
                          "%s is not on the floor; the nearest that is, is %s",
                          eco_point_text(own->graph, at),
                          eco_point_text(own->graph, eco_nearest_floor(b, at)));
}

static bool name_storeys(naming *n, const eco_reader *own) {
  eco_graph *g = own->graph;
  const eco_building *b = n->plan->layout->building;
  const eco_node *all = eco_given(own, "storeys");
  for (int i = 0; i < eco_node_count(all) && read_name(n, own, "storeys", all->entries[i]); i++)
    spread(n);
  for (int column = 0; column < b->grid.columns; column++)
    for (int cell = column; cell < b->cells && !eco_failed(g->error); cell += b->grid.columns)
      if (eco_cell_is_free(b, cell, 0) && !n->names->of_cell[cell] &&
          add_name(n,
                   eco_region_format(g->region, g->error, "storey %d", n->names->names.count + 1),
                   cell, b->site))
        spread(n);
  return !eco_failed(g->error);
}

bool eco_building_name_floor(eco_plan *plan, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  eco_building *b = plan->layout->building;
  eco_region scratch = eco_region_make(&g->region->allocator);
  naming n = {plan, &b->storeys, ECO_ALL_OPEN | ECO_UNDER_RACKS,
              .waiting = ECO_NEW(&scratch, int, b->cells, g->error)};
  b->storeys.of_cell = ECO_NEW(g->region, uint8_t, b->cells, g->error);
  b->rooms.of_cell = ECO_NEW(g->region, uint8_t, b->cells, g->error);
  if (!eco_failed(g->error) && name_storeys(&n, own)) {
    const eco_node *all = eco_given(own, "rooms");
    n.names = &b->rooms, n.open = ECO_UNDER_RACKS;
    for (int i = 0; i < eco_node_count(all) && read_name(&n, own, "rooms", all->entries[i]);) i++;
    spread(&n);
  }
  eco_region_free(&scratch);
  return !eco_failed(g->error);
}

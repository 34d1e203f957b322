/* Where a kind of device may be laid out. */
#include "modules/pest_control/devices.h"

#include "base/text.h"
#include "space/floor.h"
#include "space/zones.h"

/* Layouts go by a building's cells. Any other floor is shown to them as one. */
static const eco_building *as_building(const eco_state *state, eco_region *scratch,
                                       eco_error *error) {
  if (state->plan->layout->building) return state->plan->layout->building;
  const eco_floor *f = state->floor;
  int cells = eco_grid_cells(&f->grid);
  eco_building *b = ECO_NEW(scratch, eco_building, 1, error);
  uint8_t *fabric = ECO_NEW(scratch, uint8_t, 2 * (size_t)cells, error);
  if (!b || !fabric) return NULL;
  *b = (eco_building){f->grid, cells, fabric, fabric + cells,
                      .site = eco_device_plan_of(state->plan)->site};
  for (int cell = 0; cell < cells; cell++) {
    eco_tile t = eco_grid_tile(&f->grid, cell);
    eco_ground_type type = eco_type_of(f, t);
    bool at_rim = !t.x || !t.y || t.x + 1 == f->grid.columns || t.y + 1 == f->grid.rows;
    b->fabric[cell] = type < ECO_NO_GO ? ECO_BARE_FLOOR : ECO_MASONRY;
    b->beside[cell] = type != ECO_OPEN_GROUND ? ECO_BESIDE_EDGE | ECO_BESIDE_MASONRY
                      : at_rim                ? ECO_BESIDE_EDGE
                                              : 0;
  }
  return b;
}

/* Sets `near` for the cells within `radius` of food on their own storey, whatever lies between. */
static void mark_near_food(const eco_building *b, double radius, uint8_t *near) {
  int span = (int)fmin(radius / b->grid.side + 1, fmax(b->grid.columns, b->grid.rows));
  for (int food = 0; radius > 0 && food < b->cells; food++) {
    if (b->fabric[food] != ECO_FOOD || !b->storeys.of_cell) continue;
    for (int north = -span; north <= span; north++)
      for (int east = -span; east <= span; east++) {
        int cell = eco_cell_beside(&b->grid, food, east, north);
        double across = fmax(fabs(1.0 * east) - 0.5, 0), up = fmax(fabs(1.0 * north) - 0.5, 0);
        if (cell >= 0 && b->storeys.of_cell[cell] == b->storeys.of_cell[food])
          near[cell] |= sqrt(across * across + up * up) * b->grid.side < radius;
      }
  }
}

static bool is_in_a_doorway(const eco_building *b, int cell) {
  bool by_a_door = false;
  for (int way = 0; way < 8; way++) {
    int next = eco_cell_beside(&b->grid, cell, eco_ways[way].x, eco_ways[way].y);
    by_a_door |= next >= 0 && b->fabric[next] >= ECO_DOOR;
  }
  return by_a_door;
}

const eco_building *eco_ground_for(const eco_state *state, const eco_device_kind *kind,
                                   eco_region *scratch, eco_error *error) {
  const eco_building *b = as_building(state, scratch, error);
  eco_building *own = ECO_NEW(scratch, eco_building, 1, error);
  uint8_t *cells = b ? ECO_NEW(scratch, uint8_t, b->cells, error) : NULL;
  if (!own || !cells) return NULL;
  mark_near_food(b, eco_shared_value(state, kind->from_food), cells);
  bool any = false;
  for (int cell = 0; cell < b->cells; cell++) {
    bool barred = cells[cell] || is_in_a_doorway(b, cell) ||
                  (b->rooms.of_cell && kind->barred_rooms[b->rooms.of_cell[cell]]);
    for (int i = 0; i < kind->barred_zones.count; i++)
      barred |= eco_zone_holds(kind->barred_zones.items[i], state, eco_cell_middle(&b->grid, cell));
    cells[cell] = barred && b->fabric[cell] == ECO_BARE_FLOOR ? ECO_SEALED : b->fabric[cell];
    any |= cells[cell] == ECO_BARE_FLOOR;
  }
  *own = *b, own->fabric = cells;
  if (any) return own;
  return eco_reject(error, eco_device_plan_of(state->plan)->site,
                    "`keep_out` and `from_food` leave `%s` no bare floor to stand on", kind->name),
         NULL;
}

static bool bar(eco_plan *plan, eco_device_kind *kind, const eco_node *name) {
  eco_graph *g = &plan->graph;
  const eco_building *b = plan->layout->building;
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; b && i < b->rooms.names.count; i++) {
    if (eco_same(b->rooms.names.items[i], name->text)) return kind->barred_rooms[i + 1] = true;
    eco_hint_offer(&hint, b->rooms.names.items[i]);
  }
  for (const struct eco_zone *zone = plan->layout->zones.items; zone < ECO_END(plan->layout->zones);
       zone++) {
    if (eco_same(zone->name, name->text))
      return ECO_APPEND(g->region, kind->barred_zones, g->error, zone);
    eco_hint_offer(&hint, zone->name);
  }
  return eco_reject(g->error, name->site, "there is no room or zone `%.80s`%s", name->text,
                    eco_hint_text(&hint));
}

/* A position that the user gives is theirs to choose. */
static void warn_of_listed(eco_plan *plan, const eco_device_kind *kind, eco_site site) {
  eco_graph *g = &plan->graph;
  const eco_building *b = plan->layout->building;
  uint8_t *near = eco_allocate_zeroed(&g->region->allocator, (size_t)b->cells, 1, g->error);
  if (!near) return;
  if (eco_level_of(g, kind->from_food) == ECO_CONSTANT)
    mark_near_food(b, eco_constant_of(g, kind->from_food), near);
  for (const eco_device_layout *layout = kind->layouts.items; layout < ECO_END(kind->layouts);
       layout++)
    for (const eco_position *at = layout->points.items; at < ECO_END(layout->points); at++) {
      int cell = eco_grid_cell_at(&b->grid, *at);
      if (near[cell] || kind->barred_rooms[b->rooms.of_cell[cell]])
        eco_plan_warn(plan, site, "the `%s` at %s is %s", kind->name, eco_point_text(g, *at),
                      near[cell] ? "nearer to food than its `from_food`"
                                 : "in a room that it must keep out of");
    }
  eco_free(&g->region->allocator, near);
}

bool eco_keep_out_read(eco_plan *plan, eco_device_kind *kind, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  kind->from_food = eco_read_or(own, "from_food", eco_number(g, kind->effect == ECO_BAIT ? 3 : 0));
  for (int i = 0; i < eco_node_item_count(eco_given(own, "keep_out")); i++)
    if (!bar(plan, kind, eco_node_item(eco_given(own, "keep_out"), i))) return false;
  if (plan->layout->building && !kind->treats && !eco_failed(g->error))
    warn_of_listed(plan, kind, own->record.site);
  return !eco_failed(g->error);
}

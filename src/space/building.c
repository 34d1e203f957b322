/* What can be asked of a building. */
#include "space/building.h"

#include "base/number.h"

const char *const eco_fabric_names[] = {"floor", "food", "water", "shelter", "sealed",
                                        "rack",  "wall", "gap",   "door",    NULL};
const char *const eco_fabric_colours[] = {"#ffffff", "#2e9e4f", "#2f7fd6", "#d9c21a", "#e4e4e4",
                                          "#b5814a", "#444444", "#d62f2f", "#b044c9"};

const char *eco_point_text(eco_graph *g, eco_position at) {
  const char *text =
      eco_region_format(g->region, g->error, "(%s, %s) m", ECO_SHOW(floor(at.x * 100 + 0.5) / 100),
                        ECO_SHOW(floor(at.y * 100 + 0.5) / 100));
  return text ? text : "";
}

uint32_t eco_doors_open(const eco_state *state) {
  const eco_building *b = state->plan->layout->building;
  uint32_t open = 0;
  for (int i = 0; i < b->doors.count; i++)
    open |= (uint32_t)(eco_shared_value(state, b->doors.items[i]) != 0) << i;
  return open;
}

eco_position eco_nearest_floor(const eco_building *building, eco_position at) {
  eco_position best = {(double)INFINITY, 0};
  for (int cell = 0; cell < building->cells; cell++)
    if (eco_cell_is_free(building, cell, ECO_ALL_OPEN) &&
        !(eco_squared_gap(eco_cell_middle(&building->grid, cell), at) >= eco_squared_gap(best, at)))
      best = eco_cell_middle(&building->grid, cell);
  return best;
}

int eco_floor_cells(const eco_building *building) {
  int count = 0;
  for (int cell = 0; cell < building->cells; cell++)
    count += eco_cell_is_free(building, cell, ECO_ALL_OPEN);
  return count;
}

int eco_fixture_count(const eco_building *building, eco_fabric fabric) {
  int count = 0;
  for (int i = 0; i < building->fixtures.count; i++)
    count += building->fixtures.items[i].fabric == fabric;
  return count;
}

int eco_fixture_near(const eco_building *building, eco_fabric fabric, eco_position at) {
  int cell = eco_grid_cell_at(&building->grid, at),
      best = cell < 0 ? -1 : building->fixture[cell] - 1;
  if (best >= 0 && building->fixtures.items[best].fabric == fabric) return best;
  double least = 2 * 2;
  best = -1;
  for (int i = 0; i < building->fixtures.count; i++) {
    double gap =
        eco_squared_gap(eco_cell_middle(&building->grid, building->fixtures.items[i].cell), at);
    if (building->fixtures.items[i].fabric == fabric && gap <= least) best = i, least = gap;
  }
  return best;
}

double eco_wall_length(const eco_building *building) {
  int count = 0;
  for (int cell = 0; cell < building->cells; cell++) count += eco_is_by_masonry(building, cell);
  return count * building->grid.side;
}

eco_stroke eco_box_over(const eco_building *b, int first, int last) {
  eco_position from = eco_cell_middle(&b->grid, first), to = eco_cell_middle(&b->grid, last);
  double half = b->grid.side / 2;
  return (eco_stroke){ECO_BOX,
                      .owner = ECO_ANYONE,
                      .x = from.x - half,
                      .y = from.y - half,
                      .to_x = to.x + half,
                      .to_y = to.y + half};
}

void eco_building_draw_plan(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_building *b = data;
  uint32_t open = eco_doors_open(state);
  for (int first = 0, last = 0; first < b->cells; first = ++last) {
    int fabric = b->fabric[first], named = fabric < ECO_DOOR ? fabric : ECO_DOOR;
    while ((last + 1) % b->grid.columns && b->fabric[last + 1] == fabric) last++;
    if (fabric == ECO_BARE_FLOOR || fabric == ECO_SEALED) continue;
    eco_stroke box = eco_box_over(b, first, last);
    box.label = eco_fabric_names[named], box.colour = eco_fabric_colours[named];
    box.size = eco_cell_is_free(b, first, open) ? 0 : 2 * b->grid.side;
    eco_draw(canvas, box);
  }
  for (const eco_link *link = b->links.items; link < ECO_END(b->links); link++)
    for (int end = 0; end < 2; end++) {
      eco_position at = eco_cell_middle(&b->grid, link->ends[end]);
      eco_draw(canvas, (eco_stroke){ECO_RING, link->kind, ECO_LINK_COLOUR, ECO_ANYONE, at.x, at.y,
                                    .size = 2 * b->grid.side});
    }
}

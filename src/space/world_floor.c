/* The world's own floor: its tiles, its names in expressions, and its overlays. */
#include "space/world_floor.h"

#include <string.h>

enum { TILES_ALONG = 200 }; /* the longer side, where nothing says otherwise */

const eco_builtin eco_floor_names[] = {
    {"ground.wall", "Whether this tile touches a no-go one, and is neither of the next two."},
    {"ground.choice",
     "Whether it is a choice point: the tile at a corner, inside or out, that is not in a tunnel."},
    {"ground.tunnel", "Whether it is in a tunnel."},
    {"ground.open", "Whether it is free, and none of those."},
    {"ground.safety", "Its degree of safety: the mean over the free tiles round it of 0 for open "
                      "ground, 1 for a wall, 2 for a choice point and 3 for a tunnel."},
    {0},
};

enum { SAFETY = ECO_TUNNEL + 1, TYPE }; /* the readings, after one for each free type */

static bool read_ground(const void *data, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  (void)data;
  const eco_floor *f = ((const eco_state *)frame->world)->floor;
  for (int i = 0; i < frame->count; i++) {
    eco_tile t = eco_tile_at(f, eco_span_at(args[0], i), eco_span_at(args[1], i));
    bool busy = eco_is_busy(f, t);
    int type = busy ? (int)eco_type_of(f, t) : ECO_OPEN_GROUND;
    for (int kind = 0; kind <= ECO_TUNNEL; kind++)
      if (outputs[kind]) outputs[kind][i] = (float)(type == kind);
    if (outputs[SAFETY]) outputs[SAFETY][i] = busy ? eco_floor_safety(f, t) : 0;
    if (outputs[TYPE]) outputs[TYPE][i] = (float)type;
  }
  return true;
}

static const eco_probe *ground_at(eco_plan *plan, eco_vector at) {
  return eco_add_probe(
      &plan->graph, &(eco_probe){read_ground, NULL, {at.x, at.y}, .arg_count = 2, .finite = true});
}

eco_expr eco_floor_is(eco_plan *plan, eco_vector at, eco_ground_type least) {
  eco_graph *g = &plan->graph;
  return ex_at_most(g, eco_number(g, least), eco_reading(g, ground_at(plan, at), TYPE));
}

/* Rows that are alike are drawn as one. */
static void draw_types(const eco_floor *f, const eco_canvas *canvas, const eco_stroke *looks) {
  size_t columns = (size_t)f->grid.columns;
  for (int south = 0, north = 1; south < f->grid.rows; south = north++) {
    const uint8_t *row = f->tiles + (size_t)south * columns;
    while (north < f->grid.rows && !memcmp(row, f->tiles + (size_t)north * columns, columns))
      north++;
    for (int west = 0, east = 1; west < f->grid.columns; west = east++) {
      while (east < f->grid.columns && !((row[east] ^ row[west]) & ECO_TYPE_BITS)) east++;
      eco_stroke box = looks[row[west] & ECO_TYPE_BITS];
      box.x = west * f->grid.side, box.to_x = east * f->grid.side, box.y = south * f->grid.side,
      box.to_y = north * f->grid.side;
      if (box.label) eco_draw(canvas, box);
    }
  }
}

static void draw_ground(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  static const eco_stroke looks[ECO_SOLID + 1] = {
      [ECO_BY_WALL] = {ECO_BOX, "beside a wall", .colour = "#e6b94d"},
      [ECO_CHOICE_POINT] = {ECO_BOX, "choice point", .colour = "#b3261e"},
      [ECO_TUNNEL] = {ECO_BOX, "tunnel", .colour = "#56b4e9"},
      [ECO_NO_GO] = {ECO_BOX, "no-go", .colour = "#cfcbc2"}};
  draw_types(state->floor, canvas, looks);
}

static void draw_solids(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  eco_stroke looks[ECO_SOLID + 1] = {
      [ECO_SOLID] = {ECO_BOX, "obstruction", "#8f877a",
                     .size = 2 * eco_shared_value(state, state->plan->layout->tiling.margin)}};
  draw_types(state->floor, canvas, looks);
}

void eco_floor_limit(eco_plan *plan, eco_expr tile, eco_site site, const char *what,
                     const char *key) {
  eco_graph *g = &plan->graph;
  eco_expr half = eco_number(g, 0.5),
           columns = ex_floor(g, ex_add(g, ex_div(g, plan->size.x, tile), half)),
           rows = ex_floor(g, ex_add(g, ex_div(g, plan->size.y, tile), half));
  eco_require(
      g,
      ex_and(g, ex_at_most(g, ex_mul(g, columns, rows), eco_number(g, ECO_MAX_TILES)),
             ex_at_most(g, ex_max(g, columns, rows), eco_number(g, ECO_MAX_TILES_ALONG))),
      site,
      eco_region_format(g->region, g->error,
                        "%s may have at most %d tiles, and %d along a side; make `%s` larger", what,
                        ECO_MAX_TILES, ECO_MAX_TILES_ALONG, key));
}

/* A margin of half a tile makes no-go just the tiles that an obstacle touches. */
static void choose_tiles(eco_plan *plan, const eco_reader *world) {
  eco_graph *g = &plan->graph;
  const eco_building *building = plan->layout->building;
  eco_expr usual = building ? eco_number(g, building->grid.side)
                            : ex_times(g, ex_max(g, plan->size.x, plan->size.y), 1.0 / TILES_ALONG),
           tile = eco_plan_fix(plan, eco_read_or(world, "tile", usual));
  if (eco_given(world, "tile"))
    eco_floor_limit(plan, tile, eco_site_of(world, "tile"), "a floor", "tile");
  eco_tiling *tiling = &plan->layout->tiling;
  tiling->tile = tile, tiling->margin = ex_times(g, tile, 0.5),
  tiling->tunnel = tiling->clearance = ECO_ZERO;
}

void eco_floor_declare(eco_plan *plan, const eco_reader *world) {
  static const char *const names[] = {"ground.open", "ground.wall", "ground.choice",
                                      "ground.tunnel", "ground.safety"};
  eco_graph *g = &plan->graph;
  bool named = plan->layout->arena;
  if (!named)
    choose_tiles(plan, world);
  else if (eco_given(world, "tile"))
    eco_reject(g->error, eco_site_of(world, "tile"),
               "the arena has a `tile` of its own; give that instead");
  for (int i = 0; i <= SAFETY; i++) named |= eco_node_uses(plan->scenario, names[i]);
  if (!named) return;
  plan->layout->tiling.needed = true;
  const eco_probe *here =
      ground_at(plan, (eco_vector){eco_column_value(g, ECO_X), eco_column_value(g, ECO_Y)});
  for (int i = 0; i <= SAFETY; i++)
    eco_scope_define(g, &plan->ground, NULL, names[i], eco_reading(g, here, i), ECO_PLAIN);
  if (plan->layout->arena) eco_plan_add_overlay(plan, "obstructions", draw_solids, NULL);
  eco_plan_add_overlay(plan, "ground types", draw_ground, NULL);
}

void eco_floor_needed(eco_plan *plan, const eco_species *species) {
  plan->layout->tiling.needed = true;
  plan->layout->tiling.shuns_water |= species->shuns_water;
  eco_expr *steepest = &plan->layout->tiling.steepest;
  if (species->steepest)
    *steepest = *steepest ? ex_min(&plan->graph, *steepest, species->steepest) : species->steepest;
}

bool eco_floor_update(eco_state *state, eco_error *error) {
  const eco_tiling *tiling = &state->plan->layout->tiling;
  if (!tiling->needed) return true;
  if (!state->floor)
    state->floor = eco_allocate_zeroed(&state->allocator, 1, sizeof *state->floor, error);
  eco_footing footing = {
      eco_shared_value(state, tiling->tile), eco_shared_value(state, tiling->margin),
      .shuns_water = tiling->shuns_water, .steepest = eco_shared_value(state, tiling->steepest)};
  bool surveyed = false;
  if (!state->floor || !eco_floor_survey(state->floor, state, footing, &surveyed, error))
    return false;
  if (surveyed) eco_floor_classify(state->floor, state);
  return true;
}

void eco_floor_free(eco_state *state) {
  if (state->floor) eco_free(&state->allocator, state->floor->tiles);
  eco_free(&state->allocator, state->floor);
}

void eco_floor_evict(eco_state *state) {
  eco_floor *f = state->floor;
  if (f->arrivals == state->ids.next) return;
  f->arrivals = state->ids.next;
  for (const eco_species *species = state->plan->species;
       species < state->plan->species + state->plan->species_count; species++) {
    eco_population *population = &state->populations[species->index];
    float *x = population->columns[ECO_X], *y = population->columns[ECO_Y];
    if (species->flies || species->columns.items[ECO_X].next == ECO_ABSENT) continue;
    for (int row = 0; row < population->count; row++) {
      eco_tile t = eco_tile_at(f, x[row], y[row]);
      if (eco_type_of(f, t) < (species->keeps_to_tiles ? ECO_NO_GO : ECO_SOLID)) continue;
      eco_position to =
          eco_tile_middle(&f->grid, eco_footing_at(f, NULL, eco_tile_middle(&f->grid, t)));
      x[row] = (float)to.x, y[row] = (float)to.y;
      population->sorted = false;
    }
  }
}

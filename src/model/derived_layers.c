/* Layers that are made from a formula, or from other layers. */
#include "base/random.h"
#include "expr/parse.h"
#include "model/maps.h"
#include "space/paint.h"
#include "space/terrain.h"

typedef enum { FORMULA, SLOPE, DISTANCE, SHARE } method;
static const char *const keys[] = {"formula", "slope", "distance_to", "share"};

typedef struct {
  method how;
  double within;
  eco_position lap; /* the size of a torus; or 0 */
} recipe;

static void derive(recipe r, const eco_grid *grid, const float *from, float *to,
                   eco_region *scratch, eco_error *error) {
  if (r.how == SLOPE) eco_derive_slope(grid, from, to);
  if (r.how == DISTANCE) eco_derive_distance(grid, from, to, scratch, error);
  if (r.how == SHARE) eco_derive_share(grid, from, to, r.within, scratch, error);
}

/* How many cells past the seam can bear on those within it. */
static int margin_for(recipe r, double lap, double side) {
  return (int)ceil((r.how == SLOPE ? side : r.how == SHARE ? fmin(r.within, lap) : lap / 2) / side);
}

static double wrapped(double at, double lap) { return at - lap * floor(at / lap); }

/* Works on a copy whose margins repeat the far side of the torus. */
static void derive_on_torus(recipe r, const eco_grid *grid, float *values, eco_region *scratch,
                            eco_error *error) {
  eco_tile margin = {margin_for(r, r.lap.x, grid->side), margin_for(r, r.lap.y, grid->side_north)};
  eco_grid wide = *grid;
  wide.columns += 2 * margin.x, wide.west -= margin.x * grid->side;
  wide.rows += 2 * margin.y, wide.south -= margin.y * grid->side_north;
  float *from = ECO_NEW(scratch, float, eco_grid_cells(&wide), error),
        *to = ECO_NEW(scratch, float, eco_grid_cells(&wide), error);
  if (!from || !to) return;
  for (int cell = 0; cell < eco_grid_cells(&wide); cell++) {
    eco_position at = eco_cell_middle(&wide, cell);
    int own =
        eco_grid_cell_at(grid, (eco_position){wrapped(at.x, r.lap.x), wrapped(at.y, r.lap.y)});
    from[cell] = own < 0 ? NAN : values[own];
  }
  derive(r, &wide, from, to, scratch, error);
  for (int cell = 0; cell < eco_grid_cells(grid); cell++)
    values[cell] = to[eco_grid_cell(&wide, eco_tile_plus(eco_grid_tile(grid, cell), margin))];
}

static bool read_lap(recipe *r, const eco_plan *plan, const eco_grid *grid, eco_site site) {
  const eco_graph *g = &plan->graph;
  if (plan->edges != ECO_TORUS) return true;
  if (eco_level_of(g, plan->size.x) != ECO_CONSTANT ||
      eco_level_of(g, plan->size.y) != ECO_CONSTANT)
    return eco_reject(g->error, site,
                      "this is made once and wraps round the torus, so the world's size must be a "
                      "number");
  r->lap = eco_greatest_size(plan);
  return (grid->columns + 2 * r->lap.x / grid->side) *
                 (grid->rows + 2 * r->lap.y / grid->side_north) <=
             4.0 * ECO_MAX_LAYER_CELLS ||
         eco_reject(g->error, site,
                    "this has too many cells to wrap round the torus; make `cell` larger");
}

static bool transform(const eco_layer *layer, const eco_plan *plan, const eco_reader *own,
                      method how, float *values) {
  eco_error *error = own->graph->error;
  recipe r = {how, .within = eco_record_number(&own->record, "within", 0, error)};
  if (!read_lap(&r, plan, &layer->grid, eco_site_of(own, keys[how]))) return false;
  size_t cells = (size_t)eco_grid_cells(&layer->grid);
  for (int band = 0; band < layer->bands && !eco_failed(error); band++, values += cells) {
    eco_region scratch = eco_region_make(&own->graph->region->allocator);
    float *copy = r.lap.x > 0 ? NULL : ECO_NEW(&scratch, float, cells, error);
    if (copy)
      derive(r, &layer->grid, memcpy(copy, values, cells * sizeof *copy), values, &scratch, error);
    if (r.lap.x > 0) derive_on_torus(r, &layer->grid, values, &scratch, error);
    eco_region_free(&scratch);
    for (size_t i = 0; how == DISTANCE && i < cells && !eco_failed(error); i++)
      if (isinf(values[i]))
        eco_reject(error, eco_site_of(own, keys[how]),
                   "this holds nowhere, so there is no distance to it");
  }
  return !eco_failed(error);
}

static bool is_of_classes(const eco_plan *plan, const char *name) {
  for (int i = 0; i < plan->layout->layers.count; i++) {
    const eco_layer *layer = plan->layout->layers.items[i];
    if (eco_same(layer->name, name))
      return layer->classes.count && (layer->least < 0 || layer->most > 1);
  }
  return false;
}

bool eco_layer_derive(eco_layer *layer, eco_plan *plan, const eco_reader *own) {
  eco_graph *g = &plan->graph;
  method how = FORMULA;
  while (!eco_given(own, keys[how])) how++;
  const eco_node *written = eco_given(own, keys[how]);
  if (how != FORMULA && is_of_classes(plan, written->text))
    return eco_reject(g->error, written->site,
                      "`%s` holds codes; say which class, as in `%s == 1` or `%s.NAME`",
                      written->text, written->text, written->text);
  eco_scope scope = {.outer = &plan->land};
  eco_scope_define(g, &scope, NULL, "x", eco_plan_here(plan).x, ECO_LENGTH);
  eco_scope_define(g, &scope, NULL, "y", eco_plan_here(plan).y, ECO_LENGTH);
  eco_scope_define(
      g, &scope, NULL, "hills",
      eco_hills(plan, eco_number(g, eco_record_number(&own->record, "hill_size", 0, g->error))),
      ECO_ANY_DIMENSION);
  const eco_symbol *exact =
      how == DISTANCE ? eco_scope_find(&plan->land, eco_region_format(g->region, g->error,
                                                                      "%s.distance", written->text))
                      : NULL;
  eco_value value =
      exact ? exact->value : eco_parse(g, &scope, written->text, written->site, own->stream);
  layer->dimension = how == DISTANCE ? ECO_LENGTH
                     : how == SLOPE  ? ECO_ANY_DIMENSION
                                     : value.dimension;
  float *values = eco_layer_paint(
      layer, plan,
      (eco_painting){
          value.expr, written, eco_record_number(&own->record, "cell", 0, g->error),
          eco_random_moment((uint64_t)eco_record_whole(&own->record, "seed", g->error), 0)});
  return values && (how == FORMULA || exact || transform(layer, plan, own, how, values));
}

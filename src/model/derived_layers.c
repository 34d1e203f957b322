/* Layers that are made from a formula, or from other layers. */
#include "base/random.h"
#include "expr/parse.h"
#include "model/maps.h"
#include "space/terrain.h"

typedef enum { FORMULA, SLOPE, DISTANCE, SHARE } method;
static const char *const keys[] = {"formula", "slope", "distance_to", "share"};

static bool transform(const eco_layer *layer, const eco_reader *own, method how, float *values) {
  eco_error *error = own->graph->error;
  eco_region scratch = eco_region_make(&own->graph->region->allocator);
  size_t cells = (size_t)eco_grid_cells(&layer->grid);
  float *from = ECO_NEW(&scratch, float, cells, error);
  for (int band = 0; band < layer->bands && !eco_failed(error); band++, values += cells) {
    memcpy(from, values, cells * sizeof *from);
    if (how == SLOPE) eco_derive_slope(&layer->grid, from, values);
    if (how == DISTANCE) eco_derive_distance(&layer->grid, from, values, &scratch, error);
    if (how == SHARE)
      eco_derive_share(&layer->grid, from, values,
                       eco_record_number(&own->record, "within", 0, error), &scratch, error);
    for (size_t i = 0; how == DISTANCE && i < cells && !eco_failed(error); i++)
      if (isinf(values[i]))
        eco_reject(error, eco_site_of(own, keys[how]),
                   "this holds nowhere, so there is no distance to it");
  }
  eco_region_free(&scratch);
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
  return values && (how == FORMULA || exact || transform(layer, own, how, values));
}

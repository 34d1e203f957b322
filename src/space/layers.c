/* Reading layers. */
#include "space/layers.h"

const eco_builtin eco_layer_names[] = {
    {"LAYER", "Its value here, or the code of the class."},
    {"LAYER.CLASS", "Whether this is of that class."},
    {"LAYER.known", "Whether it has data here."},
    {"NAME(x, y)", "Any name of a layer, zone, line, field, the terrain or the floor, at another "
                   "point: `forest(x + 100 m, y)`."},
    {"world.west", "The map coordinate of the world's west edge; `world.south` likewise."},
    {0},
};

void eco_layer_survey(eco_layer *layer, eco_position world_size) {
  const eco_grid *grid = &layer->grid;
  size_t count = (size_t)layer->bands * (size_t)eco_grid_cells(grid);
  float least = INFINITY, most = -INFINITY;
  double sum = 0, slack = 1e-3 * grid->side;
  int64_t missing = 0;
  bool whole = true;
  for (const float *value = layer->values; value < layer->values + count; value++) {
    if (isnan(*value)) {
      missing++;
      continue;
    }
    least = *value < least ? *value : least, most = *value > most ? *value : most;
    sum += (double)*value;
    whole = whole && fabsf(*value) < 1e9F && (float)(int)*value == *value;
  }
  layer->least = (double)least, layer->most = (double)most, layer->whole = whole;
  layer->missing = missing, layer->mean = sum / ((double)count - (double)missing);
  layer->covers = grid->west < slack && grid->south < slack &&
                  grid->west + grid->side * grid->columns > world_size.x - slack &&
                  grid->south + grid->side_north * grid->rows > world_size.y - slack;
}

/* The cells are found first and then fetched, so that many fetches are under way at once. */
static bool read_cells(const void *data, eco_frame *frame, const eco_span *args,
                       float *const *outputs) {
  const eco_layer *layer = data;
  const eco_grid grid = layer->grid;
  int band = eco_cell_along((double)*args[2].at - 1, layer->bands), cells[ECO_BATCH];
  const float *values = layer->values + (size_t)band * (size_t)eco_grid_cells(&grid);
  const eco_span x = args[0], y = args[1];
  const int count = frame->count;
  const bool covers = layer->covers;
  for (int i = 0; i < count; i++) {
    eco_position at = {(double)eco_span_at(x, i), (double)eco_span_at(y, i)};
    cells[i] =
        covers ? eco_grid_cell(&grid, eco_grid_nearest(&grid, at)) : eco_grid_cell_at(&grid, at);
    if (cells[i] >= 0) __builtin_prefetch(values + cells[i]);
  }
  float *found = outputs[0];
  for (int i = 0; i < count; i++) found[i] = cells[i] < 0 ? NAN : values[cells[i]];
  return true;
}

static bool has_gaps(const eco_layer *layer) { return layer->missing || !layer->covers; }

eco_expr eco_layer_read(eco_plan *plan, const eco_layer *layer, eco_vector at) {
  if (plan->edges == ECO_TORUS) at = eco_plan_confine(plan, at);
  eco_probe probe = {read_cells,
                     layer,
                     {at.x, at.y, layer->band},
                     .arg_count = 3,
                     .finite = !has_gaps(layer),
                     .of_map = true,
                     .range = ECO_BETWEEN(layer->least, layer->most)};
  return eco_reading(&plan->graph, eco_add_probe(&plan->graph, &probe), 0);
}

static void define_classes(eco_plan *plan, const eco_layer *layer, eco_expr value) {
  eco_graph *g = &plan->graph;
  for (const eco_class *own = layer->classes.items; own < ECO_END(layer->classes); own++) {
    if (!own->name) continue;
    const char *name = eco_region_format(g->region, g->error, "%s.%s", layer->name, own->name);
    const eco_symbol *so_far = eco_scope_find(&plan->land, name);
    eco_expr is = ex_equal(g, value, eco_number(g, (double)own->code));
    eco_scope_define(g, &plan->land, NULL, name, so_far ? ex_or(g, so_far->value.expr, is) : is,
                     ECO_PLAIN);
  }
}

bool eco_layer_declare(eco_plan *plan, const eco_layer *layer) {
  eco_graph *g = &plan->graph;
  eco_layout *layout = plan->layout;
  eco_expr value = eco_layer_read(plan, layer, eco_plan_here(plan)),
           known = has_gaps(layer) ? ex_equal(g, value, value) : ECO_TRUE;
  if (isnan(layer->fill))
    layout->off_the_map = ex_or(g, layout->off_the_map, ex_not(g, known));
  else
    value = ex_if(g, known, value, eco_number(g, (double)layer->fill));
  define_classes(plan, layer, value);
  eco_scope_define(g, &plan->land, layer->name, "known", known, ECO_PLAIN);
  eco_scope_define_value(
      g, &plan->land, layer->name,
      (eco_value){value, layer->dimension, .risky = has_gaps(layer) && isnan(layer->fill)});
  plan->has_gaps |= layout->off_the_map != ECO_ZERO;
  return ECO_APPEND(g->region, layout->layers, g->error, layer);
}

/* Paints a formula onto a grid. */
#include "space/paint.h"

#include "expr/extent.h"
#include "expr/standalone.h"
#include "expr/substitute.h"

enum { USUAL_CELLS_ALONG = 1000 };

eco_position eco_greatest_size(const eco_plan *plan) {
  return (eco_position){eco_plain_extent(&plan->graph, plan->size.x).most,
                        eco_plain_extent(&plan->graph, plan->size.y).most};
}

/* Takes the grid of the first layer that is used, and the bands of any that has several. It has no
 * data where they have none, unless it asks whether they are `known`. */
static void follow_layers(eco_layer *layer, eco_plan *plan, eco_painting *painting) {
  eco_graph *g = &plan->graph;
  layer->band = ECO_TRUE, layer->bands = 1;
  for (int i = 0; i < plan->layout->layers.count; i++) {
    const eco_layer *used = plan->layout->layers.items[i];
    if (!eco_node_mentions(painting->written, used->name)) continue;
    if (!layer->grid.columns) layer->grid = used->grid;
    if (eco_level_of(g, used->band) != ECO_CONSTANT)
      layer->band = used->band, layer->bands = used->bands;
    eco_expr raw = eco_layer_read(plan, used, eco_plan_here(plan));
    const char *known = eco_region_format(g->region, g->error, "%s.known", used->name);
    if (isnan(used->fill) && (used->missing || !used->covers) &&
        !eco_node_mentions(painting->written, known))
      painting->value = ex_if(g, ex_equal(g, raw, raw), painting->value, raw);
  }
}

static bool choose_grid(eco_layer *layer, eco_plan *plan, eco_painting painting) {
  eco_position size = eco_greatest_size(plan);
  if (layer->grid.columns && painting.cell == 0) return true;
  if (!isfinite(size.x + size.y))
    return eco_reject(plan->graph.error, painting.written->site,
                      "a map is made once, so the world's size must be a number or have a range");
  double side = painting.cell > 0 ? painting.cell : fmax(size.x, size.y) / USUAL_CELLS_ALONG,
         columns = ceil(size.x / side * (1 - 1e-9)), rows = ceil(size.y / side * (1 - 1e-9));
  if (columns * rows * layer->bands > ECO_MAX_LAYER_CELLS)
    return eco_reject(plan->graph.error, painting.written->site,
                      "a layer may have at most %d cells; make `cell` larger", ECO_MAX_LAYER_CELLS);
  layer->grid = eco_grid_of((int)columns, (int)rows, side, side);
  return true;
}

static bool paint_cells(eco_standalone *program, const eco_grid *grid, float *values) {
  float x[ECO_REGISTER_SIZE] = {0}, y[ECO_REGISTER_SIZE] = {0}, found[ECO_REGISTER_SIZE];
  uint32_t keys[ECO_REGISTER_SIZE] = {0};
  eco_frame frame = program->frame;
  frame.columns = (float *[]){[ECO_X] = x, [ECO_Y] = y};
  frame.results = (float *[]){found}, frame.keys = keys;
  for (int first = 0, cells = eco_grid_cells(grid); first < cells; first += ECO_BATCH) {
    frame.count = cells - first < ECO_BATCH ? cells - first : ECO_BATCH;
    for (int i = 0; i < frame.count; i++) {
      eco_position at = eco_cell_middle(grid, first + i);
      x[i] = (float)at.x, y[i] = (float)at.y, keys[i] = (uint32_t)(first + i);
    }
    if (!eco_program_run(&program->program, &frame)) return false;
    for (int i = 0; i < frame.count; i++) values[first + i] = isnan(found[i]) ? NAN : found[i];
  }
  return true;
}

static bool paint_band(const eco_layer *layer, eco_graph *g, eco_painting painting, float *values) {
  if (!eco_needs_no_world(g, painting.value))
    return eco_reject(
        g->error, painting.written->site,
        "a map is made once, so this can use only numbers, `x`, `y`, layers, lines, and "
        "zones that stay still; and layers that change must have one `band`");
  eco_standalone program = {.frame.moment = painting.seed};
  if (eco_standalone_open(&program, g, &painting.value, 1) &&
      !paint_cells(&program, &layer->grid, values))
    eco_reject(g->error, painting.written->site, "this is not finite everywhere");
  eco_standalone_close(&program, g);
  return !eco_failed(g->error);
}

float *eco_layer_paint(eco_layer *layer, eco_plan *plan, eco_painting painting) {
  eco_graph *g = &plan->graph;
  follow_layers(layer, plan, &painting);
  if (eco_failed(g->error) || !choose_grid(layer, plan, painting)) return NULL;
  size_t cells = (size_t)eco_grid_cells(&layer->grid);
  float *values = ECO_NEW(g->region, float, cells *(size_t)layer->bands, g->error);
  for (int band = 0; values && band < layer->bands; band++) {
    eco_painting own = painting;
    if (layer->band != ECO_TRUE)
      eco_substitute(g, &own.value, 1, &(eco_swap){layer->band, eco_number(g, band + 1)}, 1);
    if (!paint_band(layer, g, own, values + cells * (size_t)band)) return NULL;
  }
  layer->values = values;
  return values;
}

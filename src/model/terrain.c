/* Assembles the terrain: a field that never changes, from a file or from a formula. */
#include "space/terrain.h"
#include "base/number.h"
#include "model/model.h"

const eco_table eco_terrain_table = {
    .name = "terrain",
    .doc = "The height of the ground. Slopes change the speed of a motion that has `climb`. Agents "
           "are placed on land, and turn back "
           "from water at any speed, unless their species `swims`.",
    .keys =
        (const eco_key[]){
            {"file", ECO_TEXT,
             .doc = "An ESRI ASCII grid or a PNG, with north at the top. It is stretched over the "
                    "world. A grid gives the world its size when `world` does not. Cells with no "
                    "data are water."},
            {"height", ECO_EXPRESSION,
             "The height at `x` and `y`. It may use `hills`, which is seeded noise from -1 to 1; "
             "and with a file, `value`, which for a PNG is 0 at black and 1 at white. The default "
             "is `value`.",
             .dimension = ECO_LENGTH},
            {"hill_size", ECO_EXPRESSION, "How far across the largest `hills` are.", "100 m",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(1e-6)},
            {"cell", ECO_EXPRESSION,
             "With no file, the side of a cell. The default is a 200th of the world's longer side.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH, .range = ECO_ABOVE(0)},
            {"water", ECO_EXPRESSION,
             "Ground below this height is water. It may change during a run.",
             .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH},
            {0}},
};

bool eco_terrain_load(eco_model *model, const eco_reader *reader) {
  eco_plan *plan = &model->plan;
  eco_error *error = plan->graph.error;
  eco_reader own;
  if (!eco_reader_enter(&own, reader, "terrain") ||
      !eco_record_either(&own.record, "file", "cell", error))
    return false;
  const eco_node *file = eco_given(&own, "file");
  if (!file) return true;
  const eco_data *data = eco_library_read(&model->library, &model->region, file, error);
  eco_raster *raster = &model->raster;
  if (!data ||
      !eco_raster_read(raster, &model->region, file->text, data->bytes.data, data->size, error))
    return false;
  if (raster->guessed_no_data)
    eco_plan_warn(plan, file->site,
                  "the grid has no `nodata_value`; its cells of -9999 are taken as having no data");
  if (raster->in_degrees)
    eco_plan_warn(plan, file->site,
                  "the grid's cells seem to be in degrees, and are taken as %s by %s m",
                  eco_number_text(raster->grid.side, 4).text,
                  eco_number_text(raster->grid.side_north, 4).text);
  return !eco_failed(error);
}

static eco_vector read_cell(const eco_model *model, const eco_reader *own) {
  eco_graph *g = own->graph;
  eco_vector size = model->plan.size;
  if (model->raster.values)
    return (eco_vector){ex_div(g, size.x, eco_number(g, model->raster.grid.columns)),
                        ex_div(g, size.y, eco_number(g, model->raster.grid.rows))};
  eco_expr side =
      eco_read_or(own, "cell", ex_div(g, ex_max(g, size.x, size.y), eco_number(g, 200)));
  return (eco_vector){side, side};
}

static bool read_raster(const void *data, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  const eco_raster *raster = data;
  for (int i = 0; i < frame->count; i++) {
    float value = raster->values[(int)args[0].at[i]];
    if (outputs[0]) outputs[0][i] = isnan(value) ? (float)raster->least : value;
    if (outputs[1]) outputs[1][i] = isnan(value) ? 1.0F : 0.0F;
  }
  return true;
}

/* For a cell of a grid that matches the raster's: its value, or its least where it has none; and
 * whether it has none. */
static eco_vector raster_cell(eco_plan *plan, const eco_species *field, const eco_raster *raster) {
  eco_graph *g = &plan->graph;
  const eco_probe *probe =
      eco_add_probe(g, &(eco_probe){read_raster, raster, {field->grid.underfoot}, .arg_count = 1});
  return (eco_vector){eco_reading(g, probe, 0), eco_reading(g, probe, 1)};
}

bool eco_terrain_assemble(eco_model *model, const eco_reader *reader, int index) {
  eco_plan *plan = &model->plan;
  eco_graph *g = &plan->graph;
  eco_species *field = &plan->species[index];
  eco_behaviour *behaviour = &model->behaviours[index];
  eco_reader own;
  if (!eco_reader_enter(&own, reader, "terrain")) return false;
  *field = (eco_species){.name = "terrain",
                         .index = index,
                         .site = own.record.site,
                         .dt = plan->tick_length,
                         .think = plan->tick_length};
  eco_species_begin(plan, field, false);
  eco_species_add_column(plan, field, "level", ECO_DRIVE, field->site);
  if (!eco_species_add_column(plan, field, "no data", ECO_PRIVATE, field->site)) return false;
  eco_field_lay_out(plan, field, read_cell(model, &own), eco_site_of(&own, "cell"));
  eco_terrain_declare(plan, field, eco_read_or(&own, "water", eco_number(g, ECO_NO_WATER)));

  eco_scope scope = {.outer = &plan->scope};
  eco_vector given = model->raster.values ? raster_cell(plan, field, &model->raster)
                                          : (eco_vector){ECO_ABSENT, ECO_ZERO};
  eco_scope_define(g, &scope, NULL, "x", field->position.x, ECO_LENGTH);
  eco_scope_define(g, &scope, NULL, "y", field->position.y, ECO_LENGTH);
  eco_scope_define(g, &scope, NULL, "hills", eco_hills(plan, eco_read(&own, "hill_size")),
                   ECO_ANY_DIMENSION);
  if (model->raster.values) eco_scope_define(g, &scope, NULL, "value", given.x, ECO_ANY_DIMENSION);
  own.scope = &scope;
  field->columns.items[ECO_LEVEL].start = eco_read_or(&own, "height", given.x);
  field->columns.items[ECO_UNKNOWN].start = given.y;
  if (field->columns.items[ECO_LEVEL].start == ECO_ABSENT)
    return eco_reject(g->error, field->site, "a terrain needs a `file` or a `height`");
  behaviour->active = ECO_ZERO; /* it is never due */
  behaviour->senses.scope.outer = &field->scope;
  return eco_behaviour_compile(g, field, behaviour);
}

/* Fields. */
#include "space/field.h"

typedef struct {
  int field, column;
} source;

static bool read_cells(const void *data, eco_frame *frame, const eco_span *args,
                       float *const *outputs) {
  const source *from = data;
  const float *values =
      ((const eco_state *)frame->world)->populations[from->field].columns[from->column];
  for (int i = 0; i < frame->count; i++) outputs[0][i] = values[(int)eco_span_at(args[0], i)];
  return true;
}

eco_expr eco_field_underfoot(eco_graph *g, const eco_species *field, int column) {
  source *from = ECO_NEW(g->region, source, 1, g->error);
  if (from) *from = (source){field->index, column};
  return eco_reading(
      g, eco_add_probe(g, &(eco_probe){read_cells, from, {field->grid.underfoot}, .arg_count = 1}),
      0);
}

/* Rounding must not add a sliver of a cell. */
static eco_expr cells_along(eco_graph *g, eco_expr size, eco_expr cell) {
  return ex_negate(g, ex_floor(g, ex_times(g, ex_div(g, size, cell), -(1 - 1e-9))));
}

static eco_expr cell_along(eco_graph *g, int column, eco_expr cell, eco_expr count) {
  eco_expr number = ex_floor(g, ex_div(g, eco_column_value(g, column), cell));
  return ex_min(g, ex_max(g, number, ECO_ZERO), ex_sub(g, count, ECO_TRUE));
}

void eco_field_lay_out(eco_plan *plan, eco_species *field, eco_vector cell, eco_site site) {
  eco_graph *g = &plan->graph;
  eco_grid_formulas *grid = &field->grid;
  *grid = (eco_grid_formulas){cell, cells_along(g, plan->size.x, cell.x),
                              cells_along(g, plan->size.y, cell.y), ECO_ZERO};
  field->count = ex_mul(g, grid->columns, grid->rows);
  eco_require(g, ex_at_most(g, field->count, eco_number(g, ECO_MAX_CELLS)), site,
              eco_region_format(g->region, g->error,
                                "a field may have at most %d cells; make `cell` larger",
                                ECO_MAX_CELLS));
  grid->underfoot = ex_add(g, cell_along(g, ECO_X, cell.x, grid->columns),
                           ex_mul(g, cell_along(g, ECO_Y, cell.y, grid->rows), grid->columns));
}

void eco_field_declare(eco_plan *plan, eco_species *field, eco_expr cell, eco_site site) {
  eco_graph *g = &plan->graph;
  eco_field_lay_out(plan, field, (eco_vector){cell, cell}, site);
  eco_scope_define(g, &plan->ground, field->name, "level", eco_field_underfoot(g, field, ECO_LEVEL),
                   ECO_ANY_DIMENSION);
}

const eco_species *eco_field_find(const eco_plan *plan, const eco_node *name) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = plan->species_count; i < plan->population_count; i++) {
    if (&plan->species[i] == plan->terrain) continue;
    if (eco_same(plan->species[i].name, name->text)) return &plan->species[i];
    eco_hint_offer(&hint, plan->species[i].name);
  }
  eco_reject(plan->graph.error, name->site, "there is no field `%.80s`%s", name->text,
             eco_hint_text(&hint));
  return NULL;
}

bool eco_field_make_cells(const eco_species *field, eco_state *state, eco_error *error) {
  eco_population *cells = &state->populations[field->index];
  eco_grid grid = eco_field_grid(field, state);
  int count = eco_grid_cells(&grid);
  if (!eco_population_reserve(cells, count, &state->allocator, error)) return false;
  cells->count = count;
  for (int i = 0; i < count; i++) {
    eco_position middle = eco_cell_middle(&grid, i);
    eco_tags(cells)[i] = (uint32_t)i;
    cells->columns[ECO_X][i] = (float)middle.x, cells->columns[ECO_Y][i] = (float)middle.y;
  }
  return true;
}

bool eco_field_start(const eco_species *field, eco_state *state, int column, float *values,
                     eco_error *error) {
  const eco_jobs *jobs = state->jobs;
  int64_t tick = state->clock.tick;
  if (tick)
    state->clock.tick = 0, state->jobs = NULL; /* its threads may be stepping another world */
  bool swept = field->columns.items[column].start == ECO_ABSENT ||
               eco_state_sweep(state, field->index, &field->columns.items[column].starter, &values,
                               1, error);
  state->clock.tick = tick, state->jobs = jobs;
  return swept;
}

bool eco_field_fill(const eco_species *field, eco_state *state, eco_error *error) {
  bool filled = eco_field_make_cells(field, state, error);
  for (int column = ECO_LEVEL; filled && column < field->columns.count; column++)
    filled = eco_field_start(field, state, column, state->populations[field->index].columns[column],
                             error);
  return filled;
}

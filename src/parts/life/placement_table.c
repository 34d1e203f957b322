/* Placements from files. */
#include "parts/life/placement_table.h"

#include <math.h>

#include "import/raster.h"
#include "import/sheet.h"

typedef struct {
  eco_grid grid;
  double *reached; /* the sum of the cells up to and including each */
} density;

static bool pick_cell(const void *data, eco_frame *frame, const eco_span *args,
                      float *const *outputs) {
  const density *d = data;
  int last = d->grid.columns * d->grid.rows - 1;
  for (int i = 0; i < frame->count; i++) {
    double wanted = (double)args[0].at[i] * d->reached[last];
    int low = 0;
    for (int high = last; low < high;) {
      int middle = (low + high) / 2;
      if (d->reached[middle] < wanted)
        low = middle + 1;
      else
        high = middle;
    }
    int row = low / d->grid.columns;
    outputs[0][i] = (float)(low % d->grid.columns), outputs[1][i] = (float)row;
  }
  return true;
}

static density *read_density(eco_plan *plan, const eco_node *file) {
  eco_graph *g = &plan->graph;
  eco_raster raster;
  eco_data *data = plan->fetch(plan->fetch_context, file, "raster");
  if (!data || !eco_raster_read(&raster, data, g->error)) return NULL;
  if (!(raster.least >= 0 && raster.most > 0))
    return eco_reject(g->error, file->site,
                      "a density cannot be negative, or 0 everywhere; in an image, white is dense "
                      "and black is empty"),
           NULL;
  density *d = ECO_NEW(g->region, density, 1, g->error);
  double *reached = ECO_NEW(g->region, double, raster.grid.columns *raster.grid.rows, g->error),
         sum = 0;
  if (!d || !reached) return NULL;
  for (int i = 0; i < raster.grid.columns * raster.grid.rows; i++)
    reached[i] = sum += isnan(raster.values[i]) ? 0 : (double)raster.values[i];
  *d = (density){raster.grid, reached};
  return d;
}

static eco_spot image_spot(eco_plan *plan, const eco_reader *reader, eco_expr count) {
  (void)count;
  eco_graph *g = &plan->graph;
  const density *d = read_density(plan, eco_given(reader, "image"));
  if (!d) return (eco_spot){.heading = ECO_ABSENT};
  const eco_probe *cell = eco_add_probe(
      g, &(eco_probe){
             pick_cell, d, {ex_uniform(g, eco_substream(reader->stream, "cell"))}, .arg_count = 1});
  eco_expr east = ex_add(g, eco_reading(g, cell, 0),
                         ex_uniform(g, eco_substream(reader->stream, "x"))),
           north = ex_add(g, eco_reading(g, cell, 1),
                          ex_uniform(g, eco_substream(reader->stream, "y")));
  return (eco_spot){{ex_mul(g, east, ex_times(g, plan->size.x, 1.0 / d->grid.columns)),
                     ex_mul(g, north, ex_times(g, plan->size.y, 1.0 / d->grid.rows))},
                    .heading = ECO_ABSENT};
}

static const eco_statement image_account[] = {
    {ODD_PHRASE, "at random, with a density in proportion to the brightness of {image}"},
    {0},
};

const eco_shape_part eco_image_part = {
    {.name = "image",
     .account = image_account,
     .doc = "Agents are placed at random, as densely as a picture is bright.",
     .source = "Benes and Espinosa, section 2",
     .keys = (const eco_key[]){{"image", ECO_TEXT,
                                .doc = "A PNG or an ESRI ASCII grid, with north at the top. It is "
                                       "stretched over the world."},
                               {0}}},
    .spot = image_spot,
};

static const eco_statement table_account[] = {
    {ODD_PHRASE,
     "at the positions in the table {table}{columns? (columns: {columns})}{units? (units: "
     "{units})}{origin?, measured from {origin}}"},
    {0},
};

const eco_table eco_rows_part = {
    .name = "table",
    .account = table_account,
    .doc = "An agent stands at the `x` and `y` of each row, and the default `count` is the number "
           "of rows. If there is a column `species`, only this species' rows are taken. "
           "`with` may use any column as `row.NAME`: its heading in lower case, with _ for spaces "
           "and without a unit in brackets.",
    .keys =
        (const eco_key[]){
            {"table", ECO_TEXT,
             .doc = "The file. Positions are in metres, unless a heading gives a unit, as `x (cm)` "
                    "does."},
            ECO_COLUMN_KEYS("`x`, `y` and `species`"),
            {"origin", ECO_PAIR,
             "Where the world's south-west corner is in the table's coordinates, as plain numbers. "
             "The default is [0, 0]; or on a map, that corner in the world's `crs`.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH},
            {0}},
};

typedef ECO_LIST(float) series;

typedef struct {
  eco_plan *plan;
  eco_position_sheet table;
  ECO_LIST(int) rows; /* that are taken */
} listing;

static bool read_row(const void *data, eco_frame *frame, const eco_span *args,
                     float *const *outputs) {
  (void)args;
  const series *values = data;
  for (int i = 0; i < frame->count; i++)
    outputs[0][i] = values->items[(frame->ordinal + i) % values->count];
  return true;
}

/* The origin is taken off in 64 bits, so map coordinates keep their centimetres. */
static const series *read_series(listing *l, int column, double scale, double origin) {
  eco_graph *g = &l->plan->graph;
  series *values = ECO_NEW(g->region, series, 1, g->error);
  for (int i = 0; values && i < l->rows.count; i++) {
    double value;
    if (!eco_sheet_number(&l->table.sheet, l->rows.items[i], column, &value)) return NULL;
    if (!ECO_APPEND(g->region, *values, g->error, (float)(value * scale - origin))) return NULL;
  }
  return values;
}

static eco_expr by_row(eco_graph *g, const series *values) {
  return values
             ? eco_reading(g, eco_add_probe(g, &(eco_probe){read_row, values, .finite = true}), 0)
             : ECO_ZERO;
}

static eco_expr read_axis(listing *l, int axis, eco_expr origin, eco_expr size, eco_site site) {
  eco_graph *g = &l->plan->graph;
  int column = l->table.axes[axis], lowest = 0, highest = 0;
  if (eco_level_of(g, origin) != ECO_CONSTANT)
    return eco_reject(g->error, site, "`origin` must be two plain numbers");
  const series *values = read_series(l, column, l->table.metres[axis], eco_constant_of(g, origin));
  for (int i = 0; values && i < values->count; i++) {
    if (values->items[i] < values->items[lowest]) lowest = i;
    if (values->items[i] > values->items[highest]) highest = i;
  }
  for (int end = 0; values && l->plan->edges != ECO_OPEN && end < 2; end++) {
    int row = end ? highest : lowest;
    eco_expr at = eco_number(g, (double)values->items[row]);
    eco_require(
        g, end ? ex_at_most(g, at, ex_times(g, size, 1 + 1e-6)) : ex_at_most(g, ECO_ZERO, at),
        eco_sheet_at(&l->table.sheet, l->rows.items[row], column).site,
        "this is outside the world; give the placement an `origin`, or make the world larger");
  }
  return by_row(g, values);
}

static void define_column(listing *l, int column, const eco_node *with, eco_scope *scope) {
  char name[ECO_MAX_NAME + 1] = "row.";
  size_t length = strlen(name);
  eco_heading_column *own = &l->table.sheet.heading.columns.items[column];
  for (const char *at = own->name; *at && !strchr("([", *at) && length < ECO_MAX_NAME; at++)
    name[length++] = (char)(*at >= 'A' && *at <= 'Z'                      ? *at - 'A' + 'a'
                            : eco_name_length((char[]){'a', *at, 0}) == 2 ? *at
                                                                          : '_');
  while (name[length - 1] == '_') name[--length] = 0;
  bool named = false;
  for (int i = 0; i < eco_node_count(with); i++)
    for (const char *at = with->entries[i].value->text; (at = strstr(at, name)); at++)
      named |= 4 + eco_name_length(at + 4) == length;
  eco_graph *g = &l->plan->graph;
  if (named && !own->role) own->role = "a plain number", own->unit = "";
  eco_scope_define(g, scope, "row", name + 4,
                   named ? by_row(g, read_series(l, column, 1, 0)) : ECO_ZERO, ECO_ANY_DIMENSION);
}

/* `Scots pine` is `scots_pine`, unless the scenario has a species that is spelt just as the cell
 * is. */
static bool is_of_species(const eco_plan *plan, const eco_data *data, const char *cell,
                          const char *name) {
  if (eco_same(cell, name) || data->first_release) return eco_same(cell, name);
  return eco_is_one_of(cell, name) &&
         !eco_node_entry(eco_node_find(plan->scenario, "species"), cell);
}

bool eco_rows_read(eco_plan *plan, const eco_species *species, const eco_reader *reader,
                   eco_scope *scope, eco_vector *position, int *count) {
  eco_graph *g = &plan->graph;
  const eco_node *file = eco_given(reader, "table");
  listing l = {.plan = plan};
  eco_data *data = plan->fetch(plan->fetch_context, file, "table");
  if (!data || !eco_position_sheet_read(&l.table, data, &reader->record, "species", g->error))
    return false;
  for (int row = 0; row < l.table.sheet.rows; row++)
    if ((l.table.kind < 0 ||
         is_of_species(plan, data, eco_sheet_at(&l.table.sheet, row, l.table.kind).text,
                       species->name)) &&
        !ECO_APPEND(g->region, l.rows, g->error, row))
      return false;
  if (!l.rows.count)
    return eco_reject(g->error, file->site, "no row of this table has `%s` under `species`",
                      species->name);
  const eco_map_frame *frame = &plan->layout->frame;
  eco_vector origin = eco_read_pair(
      reader, "origin", (eco_vector){eco_number(g, frame->west), eco_number(g, frame->south)});
  position->x = read_axis(&l, 0, origin.x, plan->size.x, eco_site_of(reader, "origin"));
  position->y = read_axis(&l, 1, origin.y, plan->size.y, eco_site_of(reader, "origin"));
  for (int column = 0; column < l.table.sheet.heading.columns.count; column++)
    define_column(&l, column, eco_given(reader, "with"), scope);
  *count = l.rows.count;
  eco_sheet_give_account(&l.table.sheet);
  return !eco_failed(g->error);
}

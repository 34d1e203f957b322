/* The tracks of real animals, to be drawn beside the simulated ones. */
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "import/sheet.h"
#include "parts/environment/features.h"
#include "space/paint.h"

enum { MOST_DRAWN = 20000 };

static const eco_statement observed_tracks_account[] = {
    {ODD_OBSERVATION,
     "The real tracks in {table} are drawn for comparison, and do not affect the simulation."},
    {ODD_OMITTED, "columns units"},
    {0},
};

const eco_table eco_observed_table = {
    .name = "observed tracks",
    .account = observed_tracks_account,
    .doc =
        "Real tracks, which the report and the lab draw. They change nothing. A bare name stands "
        "for `table`.",
    .shorthand = "table",
    .keys =
        (const eco_key[]){{"table", ECO_TEXT,
                           "A table of `x` and `y`, in order of time, with an `id` if there are "
                           "several animals. On a map, they are in the world's `crs`.",
                           .required = true},
                          ECO_COLUMN_KEYS("`x`, `y` and `id`"),
                          {0}},
};

typedef ECO_LIST(eco_segment) segments;

static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)state;
  const segments *all = data;
  for (int i = 0; i < all->count; i++) {
    eco_segment s = all->items[i];
    eco_draw(canvas, (eco_stroke){ECO_LINE, "real track", "#b3261e", ECO_ANYONE, s.from.x, s.from.y,
                                  s.to.x, s.to.y, 0.7, 0.45});
  }
}

static const char *id_of(const eco_position_sheet *table, int row) {
  return table->kind < 0 ? "" : eco_sheet_at(&table->sheet, row, table->kind).text;
}

/* Each animal's rows together, in the file's order; or NULL after an error. */
static const eco_keyed_row *rows_by_animal(const eco_position_sheet *table, eco_graph *g) {
  int count = table->sheet.rows;
  eco_keyed_row *rows = ECO_NEW(g->region, eco_keyed_row, 2 * count + 1, g->error);
  if (!rows) return NULL;
  for (int row = 0; row < count; row++)
    rows[row] = (eco_keyed_row){(uint32_t)eco_text_hash(id_of(table, row)), (uint32_t)row};
  eco_sort_rows(rows, rows + count, count);
  return rows;
}

/* Returns false for a fix that was missed, and after an error. */
static bool read_fix(eco_position_sheet *table, int row, const eco_map_frame *frame,
                     eco_position *at) {
  double values[2];
  for (int axis = 0; axis < 2; axis++) {
    const char *text = eco_sheet_at(&table->sheet, row, table->axes[axis]).text;
    if ((eco_cell_number(text, NULL, &values[axis]) && isnan(values[axis])) ||
        !eco_sheet_number(&table->sheet, row, table->axes[axis], &values[axis]))
      return false;
  }
  *at = (eco_position){values[0] * table->metres[0] - frame->west,
                       values[1] * table->metres[1] - frame->south};
  return true;
}

/* Returns whether any fix lies in the world. */
static bool join_fixes(segments *all, eco_plan *plan, eco_position_sheet *table) {
  eco_graph *g = &plan->graph;
  const eco_keyed_row *rows = rows_by_animal(table, g);
  const char *last_id = NULL;
  eco_position size = eco_greatest_size(plan), last = {0}, at;
  bool any_inside = false;
  for (int i = 0; i < table->sheet.rows && !eco_failed(g->error);
       i += 1 + table->sheet.rows / MOST_DRAWN) {
    if (!read_fix(table, (int)rows[i].row, &plan->layout->frame, &at)) continue;
    if (last_id && eco_same(last_id, id_of(table, (int)rows[i].row)))
      (void)ECO_APPEND(g->region, *all, g->error, (eco_segment){last, at});
    last = at, last_id = id_of(table, (int)rows[i].row);
    any_inside |= at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y;
  }
  return any_inside;
}

bool eco_observed_build(eco_plan *plan, const eco_reader *scenario) {
  eco_graph *g = &plan->graph;
  const eco_map_frame *frame = &plan->layout->frame;
  eco_reader own;
  eco_position_sheet table;
  if (!eco_given(scenario, "observed")) return true;
  segments *all = ECO_NEW(g->region, segments, 1, g->error);
  eco_data *data = all && eco_reader_enter(&own, scenario, "observed")
                       ? plan->fetch(plan->fetch_context, eco_given(&own, "table"), "table")
                       : NULL;
  if (!data || !eco_position_sheet_read(&table, data, &own.record, "id", g->error)) return false;
  if (!join_fixes(all, plan, &table) && plan->edges != ECO_OPEN)
    return eco_reject(g->error, eco_site_of(&own, "table"),
                      "no fix lies in the world, whose south-west corner is at %s, %s; choose "
                      "columns in its coordinates, as with `columns: {x: map_x, y: map_y}`",
                      ECO_SHOW(frame->west), ECO_SHOW(frame->south));
  eco_sheet_give_account(&table.sheet);
  eco_plan_add_overlay(plan, ECO_OBSERVED_OVERLAY, draw, all);
  return !eco_failed(g->error);
}

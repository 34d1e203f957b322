/* The tracks of real animals, to be drawn beside the simulated ones. */
#include "import/sheet.h"
#include "parts/environment/features.h"

enum { MOST_DRAWN = 20000 };

const eco_table eco_observed_table = {
    .name = "observed tracks",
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

bool eco_observed_build(eco_plan *plan, const eco_reader *scenario) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  eco_position_sheet table;
  if (!eco_given(scenario, "observed")) return true;
  segments *all = ECO_NEW(g->region, segments, 1, g->error);
  eco_data *data = all && eco_reader_enter(&own, scenario, "observed")
                       ? plan->fetch(plan->fetch_context, eco_given(&own, "table"), "table")
                       : NULL;
  if (!data || !eco_position_sheet_read(&table, data, &own.record, "id", g->error)) return false;
  eco_segment s = {0};
  for (int row = 0, every = 1 + table.sheet.rows / MOST_DRAWN; row < table.sheet.rows;
       row += every) {
    double x, y;
    if (!eco_sheet_number(&table.sheet, row, table.axes[0], &x) ||
        !eco_sheet_number(&table.sheet, row, table.axes[1], &y))
      return false;
    s = (eco_segment){s.to,
                      {x * table.metres[0] - plan->layout->frame.west,
                       y * table.metres[1] - plan->layout->frame.south}};
    if (row &&
        (table.kind < 0 || eco_same(eco_sheet_at(&table.sheet, row, table.kind).text,
                                    eco_sheet_at(&table.sheet, row - every, table.kind).text)))
      (void)ECO_APPEND(g->region, *all, g->error, s);
  }
  eco_plan_add_overlay(plan, ECO_OBSERVED_OVERLAY, draw, all);
  return !eco_failed(g->error);
}

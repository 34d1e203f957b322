/* Signs that a drawing was not read as it was meant. */
#include "space/building_survey.h"

enum { FEWEST_STRAYS = 3 };

void eco_doubt(const eco_survey *s, int cell, const char *before, const char *after) {
  eco_graph *g = &s->plan->graph;
  const char *text =
      eco_region_format(g->region, g->error, "%s %s%s", before,
                        eco_point_text(g, eco_cell_middle(&s->b->grid, cell)), after);
  if (eco_failed(g->error)) return;
  eco_plan_warn(s->plan, s->b->site, "%s", text);
  if (!s->b->doubt) s->b->doubt = text;
}

static bool is_by_the_floor(const eco_building *b, int cell) {
  bool by = false;
  for (int way = 0; way < 4; way++) by |= eco_cell_is_free(b, eco_cell_next_to(b, cell, way), 0);
  return by;
}

void eco_find_doubts(const eco_survey *s) {
  const eco_building *b = s->b;
  int edge = -1, door = -1, stray = -1, strays = 0;
  for (int cell = b->cells - 1; cell >= 0; cell--) {
    if (b->drawn && eco_on_border(b, cell) && b->fabric[cell] == ECO_BARE_FLOOR) edge = cell;
    if (b->fabric[cell] == ECO_DOOR && b->doors.items[0] == ECO_ZERO) door = cell;
    if (b->stray && b->stray[cell] && b->fabric[cell] == ECO_MASONRY && is_by_the_floor(b, cell))
      stray = cell, strays++;
  }
  if (strays >= FEWEST_STRAYS)
    eco_doubt(s, stray, "lettering, door swings or thin slanting lines are read as walls, as at",
              "; put the picture under `drawings`, and trace its walls in the lab");
  if (edge >= 0)
    eco_doubt(s, edge, "the floor reaches the edge of the drawing at",
              ". If that is outdoors, close each opening in the outer wall with a door or a gap, "
              "and crop off any legend");
  if (door >= 0)
    eco_plan_warn(s->plan, b->site, "the door at %s is never open; say when it is, with `open`",
                  eco_point_text(&s->plan->graph, eco_cell_middle(&b->grid, door)));
}

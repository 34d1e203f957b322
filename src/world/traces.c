/* Traces on a building's floor, and the sketches of both. */
#include "world/traces.h"

#include "world/sketch.h"

eco_traces *eco_traces_of(eco_state *state, eco_error *error) {
  const eco_building *b = state->plan->building;
  eco_traces *t = eco_held(b->traces, state);
  if (!t->traffic)
    t->traffic =
        eco_allocate_zeroed(&state->allocator, (size_t)b->cells, sizeof *t->traffic, error);
  if (!t->marks)
    t->marks = eco_allocate_zeroed(&state->allocator, (size_t)b->cells, sizeof *t->marks, error);
  return t->traffic && t->marks ? t : NULL;
}

uint32_t eco_doors_open(const eco_state *state) {
  const eco_building *b = state->plan->building;
  uint32_t open = 0;
  for (int i = 0; i < b->doors.count; i++)
    open |= (uint32_t)(eco_shared_value(state, b->doors.items[i]) != 0) << i;
  return open;
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_traces *t = eco_held(pool, state);
  for (int cell = 0; t->traffic && t->marks && cell < state->plan->building->cells; cell++)
    if (t->traffic[cell] || t->marks[cell].owner)
      visit(context, (uint32_t[]){(uint32_t)cell, t->traffic[cell], t->marks[cell].owner,
                                  t->marks[cell].made});
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  (void)pool, (void)left;
  eco_traces *t = eco_traces_of(state, error);
  if (!t || record[0] >= (uint32_t)state->plan->building->cells) return false;
  t->traffic[record[0]] = record[1];
  t->marks[record[0]] = (eco_floor_mark){record[2], record[3]};
  return true;
}

static void free_traces(void *held, const eco_allocator *allocator) {
  eco_traces *t = held;
  eco_free(allocator, t->traffic);
  eco_free(allocator, t->marks);
}

static const eco_pool_kind kind = {sizeof(eco_traces), 4, .list = list, .restore = restore,
                                   .free = free_traces};

static eco_stroke box_over(const eco_building *b, int first, int last) {
  eco_position from = eco_cell_middle(b, first), to = eco_cell_middle(b, last);
  double half = b->side / 2;
  return (eco_stroke){ECO_BOX,
                      .owner = ECO_ANYONE,
                      .x = from.x - half,
                      .y = from.y - half,
                      .to_x = to.x + half,
                      .to_y = to.y + half};
}

static void draw_plan(const void *data, const eco_state *state, const eco_drawing *drawing) {
  const eco_building *b = data;
  uint32_t open = eco_doors_open(state);
  for (int first = 0, last = 0; first < b->cells; first = ++last) {
    int fabric = b->fabric[first], named = fabric < ECO_DOOR ? fabric : ECO_DOOR;
    while ((last + 1) % b->across && b->fabric[last + 1] == fabric) last++;
    if (fabric == ECO_BARE_FLOOR || fabric == ECO_SEALED) continue;
    eco_stroke box = box_over(b, first, last);
    box.label = eco_fabric_names[named], box.colour = eco_fabric_colours[named];
    box.size = eco_cell_is_free(b, first, open) ? 0 : 2 * b->side;
    eco_draw(drawing, box);
  }
}

static void draw_traffic(const void *data, const eco_state *state, const eco_drawing *drawing) {
  const eco_building *b = data;
  const uint32_t *traffic = ((const eco_traces *)eco_held(b->traces, state))->traffic;
  double most = 0;
  for (int cell = 0; traffic && cell < b->cells; cell++) most = fmax(most, traffic[cell]);
  for (int cell = 0; traffic && cell < b->cells; cell++) {
    if (traffic[cell] <= most / 100) continue;
    eco_stroke box = box_over(b, cell, cell);
    box.label = "traffic", box.colour = "#e0531a", box.faded = 1 - sqrt(traffic[cell] / most);
    eco_draw(drawing, box);
  }
}

static void draw_marks(const void *data, const eco_state *state, const eco_drawing *drawing) {
  const eco_building *b = data;
  const eco_floor_mark *marks = ((const eco_traces *)eco_held(b->traces, state))->marks;
  for (int cell = 0; marks && cell < b->cells; cell++) {
    if (!marks[cell].owner || !b->beside[cell] || !eco_draws_for(drawing, marks[cell].owner - 1))
      continue;
    eco_stroke box = box_over(b, cell, cell);
    box.label = "the latest mark along an edge", box.owner = marks[cell].owner - 1;
    eco_draw(drawing, box);
  }
}

bool eco_traces_declare(eco_plan *plan, eco_building *building) {
  eco_plan_add_sketch(plan, "territories", draw_marks, building);
  eco_plan_add_sketch(plan, "traffic", draw_traffic, building);
  eco_plan_add_sketch(plan, "floor plan", draw_plan, building);
  return (building->traces = eco_plan_add_pool(plan, &kind, NULL, "building/traces", building));
}

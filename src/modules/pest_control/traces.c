/* Traces on a building's floor, and their overlays. */
#include "modules/pest_control/traces.h"

#include "state/overlay.h"

static const char key[] = "traces";

static eco_traces *held_by(const eco_state *state) {
  return eco_held(*(const eco_pool **)eco_plan_attachment(state->plan, key), state);
}

eco_traces *eco_traces_of(eco_state *state, eco_error *error) {
  const eco_building *b = state->plan->layout->building;
  eco_traces *t = held_by(state);
  if (!t->traffic)
    t->traffic =
        eco_allocate_zeroed(&state->allocator, (size_t)b->cells, sizeof *t->traffic, error);
  return t->traffic && eco_marks_reserve(&t->marks, 0, 0, true, &state->allocator, error) ? t
                                                                                          : NULL;
}

bool eco_traces_mark(eco_traces *traces, eco_mark mark, const eco_allocator *allocator,
                     eco_error *error) {
  eco_mark *old = eco_marks_on(&traces->marks, mark.tile);
  if (old->time != 0) return *old = mark, true;
  if (!eco_marks_reserve(&traces->marks, 1, 0, false, allocator, error)) return false;
  eco_marks_place(&traces->marks, mark, 0);
  return true;
}

/* A record is a cell, its traffic, its mark's owner plus 1 or else 0, and the second of that. */
static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_traces *t = eco_held(pool, state);
  for (int cell = 0; t->marks.slots && cell < state->plan->layout->building->cells; cell++) {
    const eco_mark *mark = eco_marks_on(&t->marks, (uint32_t)cell);
    bool marked = mark->time != 0;
    if (t->traffic[cell] || marked)
      visit(context, (uint32_t[]){(uint32_t)cell, t->traffic[cell], marked ? mark->owner + 1 : 0,
                                  marked ? (uint32_t)(mark->time - 1) : 0});
  }
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  (void)pool, (void)left;
  eco_traces *t = eco_traces_of(state, error);
  if (!t || record[0] >= (uint32_t)state->plan->layout->building->cells) return false;
  t->traffic[record[0]] = record[1];
  return !record[2] || eco_traces_mark(t, (eco_mark){record[0], record[2] - 1, record[3] + 1.0},
                                       &state->allocator, error);
}

static void free_traces(void *held, const eco_allocator *allocator) {
  eco_traces *t = held;
  eco_free(allocator, t->traffic);
  eco_marks_free(&t->marks, allocator);
}

static const eco_pool_kind kind = {sizeof(eco_traces), 4, .list = list, .restore = restore,
                                   .free = free_traces};

static void draw_traffic(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_building *b = data;
  const uint32_t *traffic = held_by(state)->traffic;
  double most = 0;
  for (int cell = 0; traffic && cell < b->cells; cell++) most = fmax(most, traffic[cell]);
  for (int cell = 0; traffic && cell < b->cells; cell++) {
    if (traffic[cell] <= most / 100) continue;
    eco_stroke box = eco_box_over(b, cell, cell);
    box.label = "traffic", box.colour = "#e0531a", box.faded = 1 - sqrt(traffic[cell] / most);
    eco_draw(canvas, box);
  }
}

static void draw_marks(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_building *b = data;
  const eco_marks *marks = &held_by(state)->marks;
  for (int cell = 0; marks->slots && cell < b->cells; cell++) {
    const eco_mark *mark = eco_marks_on(marks, (uint32_t)cell);
    if (mark->time == 0 || !b->beside[cell] || !eco_draws_for(canvas, mark->owner)) continue;
    eco_stroke box = eco_box_over(b, cell, cell);
    box.label = "the latest mark along an edge", box.owner = mark->owner;
    eco_draw(canvas, box);
  }
}

bool eco_traces_declare(eco_plan *plan) {
  const eco_building *building = plan->layout->building;
  if (!building) return true;
  const eco_pool **pool = eco_plan_attach(plan, key, sizeof(const eco_pool *));
  eco_plan_add_overlay(plan, "territories", draw_marks, building);
  eco_plan_add_overlay(plan, "traffic", draw_traffic, building);

  if (!pool) return false;
  *pool = eco_plan_add_pool(plan, &kind, NULL, "building/traces", building);
  eco_pool_follows(plan, *pool, eco_node_find(plan->scenario, "building"));
  return *pool;
}

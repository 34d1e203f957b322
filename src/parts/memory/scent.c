/* The sense `scent`. Each mark holds the time at which it will be gone, so fading costs nothing. */
#include "parts/memory/scent.h"

#include <string.h>

#include "parts/memory/marks.h"
#include "parts/sense/senses.h"
#include "state/overlay.h"
#include "state/pool.h"

enum { AHEAD = 32 };

struct eco_scent {
  const eco_pool *pool;
  eco_expr fades;
  int strength; /* a column */
};

static double now_of(const eco_state *state) {
  return (double)state->clock.tick * state->clock.tick_length;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const struct eco_scent *own = pool->data;
  const eco_population *population = &state->populations[pool->species];
  const float *x = population->columns[ECO_X], *y = population->columns[ECO_Y],
              *strength = population->columns[own->strength];
  eco_marks *t = eco_held(pool, state);
  double now = now_of(state), lasts = 1 / eco_shared_value(state, own->fades);
  if (!eco_marks_reserve(t, (size_t)population->count, now, now < (double)strength[0] * lasts / 2,
                         &state->allocator, error))
    return false;
  for (int first = 0; first < population->count; first += AHEAD) {
    uint32_t tiles[AHEAD];
    int count = population->count - first < AHEAD ? population->count - first : AHEAD;
    for (int i = 0; i < count; i++) {
      tiles[i] =
          eco_tile_number(state->floor, eco_tile_at(state->floor, x[first + i], y[first + i]));
      size_t home = eco_marks_home(t, tiles[i]);
      __builtin_prefetch(&t->slots[home], 1);
      __builtin_prefetch(&t->slots[home + 4 < t->size ? home + 4 : 0], 1);
    }
    for (int i = 0; i < count; i++)
      if (strength[first + i] > 0)
        eco_marks_place(t,
                        (eco_mark){tiles[i], eco_tags(population)[first + i],
                                   now + (double)strength[first + i] * lasts},
                        now);
  }
  return true;
}

void eco_scent_expect(const struct eco_scent *scent, const eco_state *state, eco_tile tile) {
  const eco_marks *t = eco_held(scent->pool, state);
  if (t->size)
    __builtin_prefetch(&t->slots[eco_marks_home(t, eco_tile_number(state->floor, tile))]);
}

eco_whiff eco_scent_at(const struct eco_scent *scent, const eco_state *state, eco_tile tile,
                       uint32_t tag) {
  const eco_marks *t = eco_held(scent->pool, state);
  uint32_t number = eco_tile_number(state->floor, tile);
  double now = now_of(state), gone[2] = {now, now}, fades = eco_shared_value(state, scent->fades);
  for (size_t slot = eco_marks_home(t, number); t->size && t->slots[slot].time != 0;
       slot = eco_marks_after(t, slot)) {
    const eco_mark *m = &t->slots[slot];
    if (m->tile == number && gone[m->owner != tag] < m->time) gone[m->owner != tag] = m->time;
  }
  return (eco_whiff){(float)((gone[0] - now) * fades), (float)((gone[1] - now) * fades)};
}

static bool sniff(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const eco_state *state = frame->world;
  for (int i = 0; i < frame->count; i++) {
    eco_whiff whiff = eco_scent_at(
        data, state, eco_tile_at(state->floor, eco_span_at(args[0], i), eco_span_at(args[1], i)),
        frame->keys[i]);
    if (outputs[0]) outputs[0][i] = whiff.own;
    if (outputs[1]) outputs[1][i] = whiff.others;
  }
  return true;
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_marks *t = eco_held(pool, state);
  for (size_t slot = 0; slot < t->size; slot++) {
    uint32_t record[4];
    memcpy(record, &t->slots[slot], sizeof record);
    if (t->slots[slot].time > now_of(state)) visit(context, record);
  }
}

/* The marks come in the order of their homes, so a table that grew as they came would have them all
 * at one end. */
static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  eco_marks *t = eco_held(pool, state);
  eco_mark m;
  memcpy(&m, record, sizeof m);
  if (!(m.time > 0) || !eco_is_tile_number(state->floor, m.tile) ||
      !eco_marks_reserve(t, left, now_of(state), false, &state->allocator, error))
    return false;
  eco_marks_place(t, m, now_of(state));
  return true;
}

static void release(void *held, const eco_allocator *allocator) { eco_marks_free(held, allocator); }

static const eco_pool_kind kind = {sizeof(eco_marks),          4,
                                   .on[ECO_UPDATING] = update, .list = list,
                                   .restore = restore,         .free = release};

static void overlay(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_marks *t = eco_held(((const struct eco_scent *)data)->pool, state);
  const eco_floor *f = state->floor;
  double now = now_of(state), last = now;
  for (size_t slot = 0; slot < t->size; slot++)
    last = t->slots[slot].time > last ? t->slots[slot].time : last;
  for (size_t slot = 0; slot < t->size; slot++) {
    const eco_mark *m = &t->slots[slot];
    eco_tile at = eco_tile_numbered(f, m->tile);
    if (m->time > now)
      eco_draw(canvas,
               (eco_stroke){ECO_BOX, "scent", NULL, m->owner, at.x * f->grid.side,
                            at.y * f->grid.side, (at.x + 1) * f->grid.side,
                            (at.y + 1) * f->grid.side, .faded = (last - m->time) / (last - now)});
  }
}

const eco_builtin eco_scent_names[] = {
    {"SENSE.own", "The strength of its own mark on this tile."},
    {"SENSE.others", "That of the strongest that another has left there."},
    {0},
};

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  struct eco_scent *own = ECO_NEW(g->region, struct eco_scent, 1, g->error);
  if (!own) return false;
  eco_floor_needed(plan, species);
  own->fades = eco_plan_fix(plan, eco_read(reader, "fades"));
  own->strength =
      eco_species_add_notes(plan, species, sense->name, (const char *[]){"strength"}, 1);
  own->pool = eco_plan_add_pool(plan, &kind, species, sense->name, own);
  if (!own->strength) return false;
  species->columns.items[own->strength].next = eco_read(reader, "scent");
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){sniff, own, {species->position.x, species->position.y}, .arg_count = 2});
  eco_scope_define(g, &senses->scope, sense->name, "own", eco_reading(g, probe, 0),
                   ECO_ANY_DIMENSION);
  eco_scope_define(g, &senses->scope, sense->name, "others", eco_reading(g, probe, 1),
                   ECO_ANY_DIMENSION);
  eco_plan_add_overlay(plan, "scent", overlay, own);
  sense->scent = own;
  return !eco_failed(g->error);
}

const eco_sense_part eco_scent_part = {
    {.name = "scent",
     .concepts = ECO_INTERACTION,
     .doc = "After each step it marks its tile of the floor, and it can smell the marks of its "
            "species. Each mark has an owner, and fades at a steady rate.",
     .source = "Agiriga (2016), section 6.4",
     .keys =
         (const eco_key[]){
             {"scent", ECO_EXPRESSION,
              .doc =
                  "The strength of a fresh mark, such as `255 * dominance`. It leaves none at 0."},
             {"fades", ECO_EXPRESSION, "The strength that a mark loses in a second.",
              .required = true, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_RATE,
              .range = ECO_AT_LEAST(1e-12)},
             {0}}},
    .build = build,
};

/* The sense `scent`. Marks are kept in a hash table, and each holds the time at which it will be
 * gone, so fading costs nothing. The table grows with the marks that are left, and not with the
 * arena. */
#include "parts/memory/scent.h"

#include <string.h>

#include "parts/sense/senses.h"
#include "state/overlay.h"
#include "state/pool.h"

enum { FEWEST_SLOTS = 256, AHEAD = 32 };

struct eco_scent {
  const eco_pool *pool;
  eco_expr fades;
  int strength; /* a column */
};

typedef struct {
  uint32_t tile, owner;
  double gone; /* 0 in a slot that was never used */
} mark;

/* All the marks of a tile lie between its home slot and the next unused one. */
typedef struct {
  mark *slots;
  size_t size, used;
} table;

static double now_of(const eco_state *state) {
  return (double)state->clock.tick * state->clock.tick_length;
}

static size_t home_of(const table *t, uint32_t tile) {
  return (size_t)((uint64_t)(tile * 0x9e3779b1U) * t->size >> 32);
}
static size_t after(const table *t, size_t slot) { return slot + 1 < t->size ? slot + 1 : 0; }

/* It takes the place of its owner's older mark, or else of one that has faded. */
static void place(table *t, mark new, double now) {
  mark *spare = NULL;
  size_t slot = home_of(t, new.tile);
  for (; t->slots[slot].gone != 0; slot = after(t, slot)) {
    mark *old = &t->slots[slot];
    if (old->tile == new.tile && old->owner == new.owner) {
      if (old->gone < new.gone) old->gone = new.gone;
      return;
    }
    if (!spare && old->gone <= now) spare = old;
  }
  t->used += !spare;
  *(spare ? spare : &t->slots[slot]) = new;
}

/* Takes out each mark, and puts back those that are left. It begins after an unused slot, so a mark
 * can only move back. */
static void sweep(table *t, double now) {
  size_t slot = 0;
  while (t->slots[slot].gone != 0) slot++;
  t->used = 0;
  for (size_t i = 0; i < t->size; i++, slot = after(t, slot)) {
    mark m = t->slots[slot];
    t->slots[slot].gone = 0;
    if (m.gone <= now) continue;
    size_t to = home_of(t, m.tile);
    while (t->slots[to].gone != 0) to = after(t, to);
    t->slots[to] = m, t->used++;
  }
}

/* Until the time `youth`, few marks have faded and many more will come, so it grows faster. */
static bool make_room(table *t, size_t more, double youth, eco_state *state, eco_error *error) {
  if (3 * (t->used + more) < 2 * t->size) return true;
  double now = now_of(state);
  if (t->size && now >= youth) sweep(t, now);
  if (2 * (t->used + more) < t->size) return true;
  table larger = {.size = FEWEST_SLOTS + (now < youth ? 8 : 4) * (t->used + more)};
  if (larger.size > UINT32_MAX) return eco_out_of_memory(error);
  larger.slots = eco_allocate_zeroed(&state->allocator, larger.size, sizeof(mark), error);
  if (!larger.slots) return false;
  for (size_t slot = 0; slot < t->size; slot++)
    if (t->slots[slot].gone != 0) place(&larger, t->slots[slot], now);
  eco_free(&state->allocator, t->slots);
  *t = larger;
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const struct eco_scent *own = pool->data;
  const eco_population *population = &state->populations[pool->species];
  const float *x = population->columns[ECO_X], *y = population->columns[ECO_Y],
              *strength = population->columns[own->strength];
  table *t = eco_held(pool, state);
  double now = now_of(state), lasts = 1 / eco_shared_value(state, own->fades);
  if (!make_room(t, (size_t)population->count, (double)strength[0] * lasts / 2, state, error))
    return false;
  for (int first = 0; first < population->count; first += AHEAD) {
    uint32_t tiles[AHEAD];
    int count = population->count - first < AHEAD ? population->count - first : AHEAD;
    for (int i = 0; i < count; i++) {
      tiles[i] =
          eco_tile_number(state->floor, eco_tile_at(state->floor, x[first + i], y[first + i]));
      size_t home = home_of(t, tiles[i]);
      __builtin_prefetch(&t->slots[home], 1);
      __builtin_prefetch(&t->slots[home + 4 < t->size ? home + 4 : 0], 1);
    }
    for (int i = 0; i < count; i++)
      if (strength[first + i] > 0)
        place(t,
              (mark){tiles[i], eco_ids(population)[first + i],
                     now + (double)strength[first + i] * lasts},
              now);
  }
  return true;
}

void eco_scent_expect(const struct eco_scent *scent, const eco_state *state, eco_tile tile) {
  const table *t = eco_held(scent->pool, state);
  if (t->size) __builtin_prefetch(&t->slots[home_of(t, eco_tile_number(state->floor, tile))]);
}

eco_whiff eco_scent_at(const struct eco_scent *scent, const eco_state *state, eco_tile tile,
                       uint32_t id) {
  const table *t = eco_held(scent->pool, state);
  uint32_t number = eco_tile_number(state->floor, tile);
  double now = now_of(state), gone[2] = {now, now}, fades = eco_shared_value(state, scent->fades);
  for (size_t slot = home_of(t, number); t->size && t->slots[slot].gone != 0;
       slot = after(t, slot)) {
    const mark *m = &t->slots[slot];
    if (m->tile == number && gone[m->owner != id] < m->gone) gone[m->owner != id] = m->gone;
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
  const table *t = eco_held(pool, state);
  for (size_t slot = 0; slot < t->size; slot++) {
    uint32_t record[4];
    memcpy(record, &t->slots[slot], sizeof record);
    if (t->slots[slot].gone > now_of(state)) visit(context, record);
  }
}

/* The marks come in the order of their homes, so a table that grew as they came would have them all
 * at one end. */
static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  table *t = eco_held(pool, state);
  mark m;
  memcpy(&m, record, sizeof m);
  if (!(m.gone > 0) || eco_tile_numbered(state->floor, m.tile).y >= state->floor->up ||
      !make_room(t, left, 0, state, error))
    return false;
  place(t, m, now_of(state));
  return true;
}

static void release(void *held, const eco_allocator *allocator) {
  eco_free(allocator, ((table *)held)->slots);
}

static const eco_pool_kind kind = {
    sizeof(table),  4, .on[ECO_UPDATING] = update, .list = list, .restore = restore,
    .free = release};

static void overlay(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const table *t = eco_held(((const struct eco_scent *)data)->pool, state);
  const eco_floor *f = state->floor;
  double now = now_of(state), last = now;
  for (size_t slot = 0; slot < t->size; slot++)
    last = t->slots[slot].gone > last ? t->slots[slot].gone : last;
  for (size_t slot = 0; slot < t->size; slot++) {
    const mark *m = &t->slots[slot];
    eco_tile at = eco_tile_numbered(f, m->tile);
    if (m->gone > now)
      eco_draw(canvas, (eco_stroke){ECO_BOX, "scent", NULL, m->owner, at.x * f->side,
                                    at.y * f->side, (at.x + 1) * f->side, (at.y + 1) * f->side,
                                    .faded = (last - m->gone) / (last - now)});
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
  if (!own || !eco_arena_needed(plan, reader)) return false;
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
     .doc = "After each step it marks its tile of the arena, and it can smell the marks of its "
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

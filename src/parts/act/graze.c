/* The acts `graze` and `water`. Nearly every agent may do one at every step, so what would follow
 * is computed for all of them at once, and then kept for those who win their cell. */
#include "parts/act/graze.h"

#include "base/random.h"
#include "space/field.h"

enum { CELL, LEFT, FIRST_EFFECT }; /* the program's results */

static eco_expr read_level_left(const eco_act *act, const eco_species *field,
                                const eco_reader *own) {
  eco_graph *g = own->graph;
  if (act->part == &eco_graze_part) return eco_read(own, "leaves");
  const eco_symbol *level =
      eco_scope_find(own->scope, eco_region_format(g->region, g->error, "%s.level", field->name));
  return level ? ex_add(g, level->value.expr, eco_read(own, "amount")) : ECO_ZERO;
}

static bool build(eco_act *act, eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_species *field = eco_field_find(plan, eco_given(reader, act->part->table.name)),
                    *species = &plan->species[act->species];
  if (!field) return false;
  act->field = field->index;
  eco_reader own = *reader;
  eco_expr rate = eco_read(reader, "rate"), results[FIRST_EFFECT + ECO_MAX_COLUMNS];
  own.applies = eco_read_or(reader, "when", ECO_TRUE);
  eco_usage_needs(plan, act->usage, own.applies);
  if (rate != ECO_ABSENT)
    own.applies = ex_and(g, own.applies, ex_happens(g, rate, species->dt, reader->stream));
  results[CELL] = ex_if(g, own.applies, field->grid.underfoot, eco_number(g, -1));
  results[LEFT] =
      eco_column_hold(g, &field->columns.items[ECO_LEVEL], read_level_left(act, field, &own));
  if (!eco_assignments_read(&act->sets, species, &own, "then", false)) return false;
  for (int i = 0; i < act->sets.count; i++) results[FIRST_EFFECT + i] = act->sets.items[i].value;
  return eco_program_compile(&act->propose, g, results, FIRST_EFFECT + act->sets.count,
                             ECO_INDIVIDUAL);
}

static const eco_key keys[] = {
    {"graze", ECO_TEXT, .doc = "The field."},
    {"leaves", ECO_EXPRESSION, "The level that is left in the cell.", .default_text = "0"},
    {0},
};

const eco_act_part eco_graze_part = {
    .table =
        {.name = "graze",
         .doc =
             "Takes from the cell of a field that it stands on. Of those that want one cell, one "
             "gets it in a step. "
             "In `when`, `leaves` and `then`, `FIELD.level` is the level before. It is not logged.",
         .keys = keys},
    .target = ECO_ON_A_CELL,
    .build = build,
};

const eco_act_part eco_water_part = {
    .table = {.name = "water",
              .doc = "Adds to the cell of a field that it stands on, as in watering the soil. It "
                     "contends for the cell as `graze` does, and is not logged.",
              .source = "Benes and Espinosa, section 4",
              .keys = (const eco_key[]){{"water", ECO_TEXT, .doc = "The field."},
                                        {"amount", ECO_EXPRESSION, "What the level gains.",
                                         .required = true},
                                        {0}}},
    .target = ECO_ON_A_CELL,
    .build = build,
};

static size_t stride_of(const eco_state *state, const eco_act *act) {
  return (size_t)state->populations[act->species].count + ECO_MAX_LANES;
}

static size_t room_for(const eco_state *state, const eco_act *act) {
  return stride_of(state, act) * (size_t)(FIRST_EFFECT + act->sets.count);
}

enum { CLEAR, BID, SERVE, ROUNDS };

/* The cell's spare holds the best lot so far. The lots wait in the spare of x for the last round.
 */
static void bid(const eco_act *act, eco_state *state, const float *results, int round) {
  eco_population *own = &state->populations[act->species], *cells = &state->populations[act->field];
  uint32_t *best = (uint32_t *)cells->spares[ECO_LEVEL], *lots = (uint32_t *)own->spares[ECO_X];
  const uint32_t *ids = eco_tags(own);
  uint64_t key = eco_substream(eco_random_moment(state->seed, state->clock.tick), "graze");
  int32_t *rows, served = 0;
  int count = eco_state_list(state, act->species, results, 0, &rows);
  for (int j = 0; round == CLEAR && j < count; j++) lots[j] = eco_random_bits(key, ids[rows[j]]);
  for (int j = 0; round == CLEAR && j < count; j++) best[(int)results[rows[j]]] = UINT32_MAX;
  for (int j = 0; round == BID && j < count; j++) {
    uint32_t *held = &best[(int)results[rows[j]]];
    *held = lots[j] < *held ? lots[j] : *held;
  }
  if (round != SERVE) return;
  for (int j = 0; j < count; j++)
    rows[served] = rows[j], served += best[(int)results[rows[j]]] == lots[j];
  const float *left = results + LEFT * stride_of(state, act);
  for (int j = 0; j < served; j++) cells->columns[ECO_LEVEL][(int)results[rows[j]]] = left[rows[j]];
  for (int i = 0; i < act->sets.count; i++) {
    const float *values = results + (size_t)(FIRST_EFFECT + i) * stride_of(state, act);
    for (int j = 0; j < served; j++)
      own->columns[act->sets.items[i].column][rows[j]] = values[rows[j]];
  }
  eco_note_usage(state, act->usage, own->count, served);
}

static bool grazes(const eco_act *act, const eco_state *state, int turn) {
  return act->field && state->due[act->species] && act->turn == turn;
}

static bool resolve_turn(const eco_acts *acts, int turn, eco_state *state, eco_contest *contest,
                         eco_error *error) {
  size_t room = 0;
  for (int i = 0; i < acts->count; i++)
    room += grazes(&acts->items[i], state, turn) ? room_for(state, &acts->items[i]) : 0;
  float *all = eco_buffer_reserve(&contest->targets, &state->allocator, room, sizeof *all, error);
  for (int round = -1; all && round < ROUNDS; round++) {
    float *own = all, *results[FIRST_EFFECT + ECO_MAX_COLUMNS];
    for (const eco_act *act = acts->items; act < acts->items + acts->count; act++) {
      if (!grazes(act, state, turn)) continue;
      int count = FIRST_EFFECT + act->sets.count;
      for (int i = 0; i < count; i++) results[i] = own + (size_t)i * stride_of(state, act);
      if (round < 0 && !eco_state_sweep(state, act->species, &act->propose, results, count, error))
        return false;
      if (round >= 0) bid(act, state, own, round);
      own += room_for(state, act);
    }
  }
  return all;
}

/* An agent's first act of grazing competes with the others' first, and so on. */
bool eco_graze_resolve(const eco_acts *acts, eco_state *state, eco_contest *contest,
                       eco_error *error) {
  int turns = 0;
  for (int i = 0; i < acts->count; i++)
    if (acts->items[i].field && turns <= acts->items[i].turn) turns = acts->items[i].turn + 1;
  for (int turn = 0; turn < turns; turn++)
    if (!resolve_turn(acts, turn, state, contest, error)) return false;
  return true;
}

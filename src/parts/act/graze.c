/* The acts `graze` and `water`. With no rate, nearly every agent may do one at every step, so what
 * would follow is computed for all of them at once, and then kept for those who win their cell. */
#include "parts/act/graze.h"

#include "base/random.h"
#include "expr/hazard.h"
#include "space/field.h"
#include "state/contest.h"

enum { CELL, FIRST_EFFECT }; /* the results of `propose`, with no rate */

/* What is watered in during a step has begun to fade by its end. */
static eco_expr read_level_left(const eco_act *act, const eco_plan *plan, const eco_species *field,
                                const eco_reader *own) {
  eco_graph *g = own->graph;
  if (act->part == &eco_graze_part) return eco_read(own, "leaves");
  const eco_symbol *level =
      eco_scope_find(own->scope, eco_region_format(g->region, g->error, "%s.level", field->name));
  eco_expr fading = field->columns.items[ECO_LEVEL].fading, amount = eco_read(own, "amount");
  if (field->dt == plan->species[act->species].dt && eco_level_of(g, fading) < ECO_INDIVIDUAL)
    amount = ex_mul(g, amount, ex_mean_decay(g, fading));
  return level ? ex_add(g, level->value.expr, amount) : ECO_ZERO;
}

typedef struct {
  eco_graph *graph;
  const eco_species *field;
} ground;

static eco_expr read_cell(void *context, int column) {
  const ground *here = context;
  return eco_field_underfoot(here->graph, here->field, column);
}

static bool read_effects(eco_act *act, eco_plan *plan, const eco_species *field,
                         const eco_reader *own) {
  eco_graph *g = &plan->graph;
  eco_assignment left = {ECO_LEVEL, read_level_left(act, plan, field, own)};
  left.value = eco_column_hold(g, &field->columns.items[ECO_LEVEL], left.value);
  if (!eco_act_read_then(act, plan, own) || !ECO_APPEND(g->region, act->sets, g->error, left))
    return false;
  eco_assignments_carry(&act->sets, act->own_sets, plan, field->index,
                        (eco_holder){own->scope, field->name, read_cell, &(ground){g, field}});
  return !eco_failed(g->error);
}

static bool build(eco_act *act, eco_plan *plan, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_species *field = eco_field_find(plan, eco_given(reader, act->part->table.name));
  if (!field) return false;
  act->field = field->index;
  eco_reader own = *reader;
  own.applies = eco_act_condition(act, plan, reader);
  eco_usage_needs(plan, act->usage, own.applies);
  eco_hazard hazard = eco_hazard_of(g, own.applies);
  act->timing =
      hazard.expected != ECO_ZERO && hazard.sure == ECO_ZERO ? ECO_AT_A_RATE : ECO_PER_STEP;
  eco_expr wait = ex_div(g, ex_wait(g, reader->stream), hazard.expected),
           results[FIRST_EFFECT + 2 * ECO_MAX_COLUMNS];
  results[CELL] = ex_if(g, act->timing == ECO_PER_STEP ? own.applies : ex_less(g, wait, ECO_TRUE),
                        field->grid.underfoot, eco_number(g, -1));
  if (act->timing == ECO_AT_A_RATE) own.applies = ECO_TRUE;
  if (!read_effects(act, plan, field, &own)) return false;
  for (int i = 0; i < act->sets.count; i++) results[FIRST_EFFECT + i] = act->sets.items[i].value;
  if (act->timing == ECO_PER_STEP)
    return eco_program_compile(&act->propose, g, results, FIRST_EFFECT + act->sets.count,
                               ECO_INDIVIDUAL);
  return eco_program_compile(&act->propose, g, (eco_expr[]){results[CELL], wait, hazard.expected},
                             3, ECO_INDIVIDUAL) &&
         eco_program_compile(&act->test, g, (eco_expr[]){hazard.expected, ECO_ZERO}, 2,
                             ECO_INDIVIDUAL) &&
         eco_program_compile(&act->effect, g, results + FIRST_EFFECT, act->sets.count,
                             ECO_INDIVIDUAL);
}

#define ODD_ON_A_FIELD                                                                             \
  "{@timing=rate?An action on a cell at a rate takes place at the times of a Poisson "             \
  "process, in the cell where the agent ends its move.|Actions on a cell without a rate "          \
  "come before all other actions. They use the cell where the agent ends its move, and the "       \
  "cell's level after its own update in this step. Of the agents in one cell that meet the "       \
  "condition, exactly one is chosen at random and succeeds. An agent's second such action "        \
  "comes after every agent's first.}"

static const eco_key keys[] = {
    {"graze", ECO_TEXT, .doc = "The field."},
    {"leaves", ECO_EXPRESSION, "The level that is left in the cell.", .default_text = "0"},
    {0},
};

static const eco_statement graze_account[] = {
    {ODD_PHRASE,
     "grazes the cell of {graze} that it stands on, leaving it with $\"level\" <- {leaves}$"},
    {ODD_ACTS | ODD_GENERAL, ODD_ON_A_FIELD},
    {ODD_INTERACTION, "competes for {graze} by grazing it"},
    {ODD_ACTS | ODD_GENERAL,
     "What a success at grazing gives the agent is computed from the level before that success."},
    {0},
};

const eco_act_part eco_graze_part = {
    .table =
        {.name = "graze",
         .account = graze_account,
         .doc =
             "Takes from the cell of a field that it stands on. With no `rate`, of those that want "
             "one cell, one "
             "gets it in a step. "
             "In `when`, `leaves` and `then`, `FIELD.level` is the level before. It is not logged.",
         .keys = keys},
    .build = build,
};

static const eco_statement water_account[] = {
    {ODD_PHRASE, "adds {amount} to the level of the cell of {water} that it stands on"},
    {ODD_ACTS | ODD_GENERAL, ODD_ON_A_FIELD},
    {ODD_INTERACTION, "adds to {water}"},
    {0},
};

const eco_act_part eco_water_part = {
    .table = {.name = "water",
              .account = water_account,
              .doc = "Adds to the cell of a field that it stands on, as in watering the soil. It "
                     "contends for the cell as `graze` does, and is not logged.",
              .source = "Benes and Espinosa, section 4",
              .keys = (const eco_key[]){{"water", ECO_TEXT, .doc = "The field."},
                                        {"amount", ECO_EXPRESSION, "What the level gains.",
                                         .required = true},
                                        {0}}},
    .build = build,
};

static size_t stride_of(const eco_state *state, const eco_act *act) {
  return (size_t)state->populations[act->species].count + ECO_MAX_LANES;
}

static size_t room_for(const eco_state *state, const eco_act *act) {
  return stride_of(state, act) * (size_t)(FIRST_EFFECT + act->sets.count);
}

enum { CLEAR, BID, SERVE, ROUNDS };

/* A contest with one winner to a cell, which needs no sorting. The cell's spare holds the best lot
 * so far. The lots wait in the spare of x for the last round. */
static void bid(const eco_act *act, eco_state *state, const float *results, int round) {
  eco_population *own = &state->populations[act->species], *cells = &state->populations[act->field];
  uint32_t *best = (uint32_t *)cells->spares[ECO_LEVEL], *lots = (uint32_t *)own->spares[ECO_X];
  const uint32_t *ids = eco_tags(own);
  uint64_t key = eco_lots_for(state, "graze");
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
  for (int i = 0; i < act->sets.count; i++) {
    const float *values = results + (size_t)(FIRST_EFFECT + i) * stride_of(state, act);
    float *column = (i < act->own_sets ? own : cells)->columns[act->sets.items[i].column];
    for (int j = 0; i < act->own_sets && j < served; j++) column[rows[j]] = values[rows[j]];
    for (int j = 0; i >= act->own_sets && j < served; j++)
      column[(int)results[rows[j]]] = values[rows[j]];
  }
  eco_note_usage(state, act->usage, own->count, served);
}

static bool grazes(const eco_act *act, const eco_state *state, int turn) {
  return eco_grazes_per_step(act) && state->due[act->species] && act->turn == turn;
}

static bool resolve_turn(const eco_acts *acts, int turn, eco_state *state, eco_buffer *buffer,
                         eco_error *error) {
  size_t room = 0;
  for (int i = 0; i < acts->count; i++)
    room += grazes(&acts->items[i], state, turn) ? room_for(state, &acts->items[i]) : 0;
  float *all = eco_buffer_reserve(buffer, &state->allocator, room, sizeof *all, error);
  for (int round = -1; all && round < ROUNDS; round++) {
    float *own = all, *results[FIRST_EFFECT + 2 * ECO_MAX_COLUMNS];
    for (const eco_act *act = acts->items; act < ECO_END(*acts); act++) {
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
bool eco_graze_resolve(const eco_acts *acts, eco_state *state, eco_buffer *buffer,
                       eco_error *error) {
  int turns = 0;
  for (int i = 0; i < acts->count; i++)
    if (eco_grazes_per_step(&acts->items[i]) && turns <= acts->items[i].turn)
      turns = acts->items[i].turn + 1;
  for (int turn = 0; turn < turns; turn++)
    if (!resolve_turn(acts, turn, state, buffer, error)) return false;
  return true;
}

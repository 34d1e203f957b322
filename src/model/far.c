/* Thinking less often when far. */
#include "model/far.h"

static const eco_statement far_account[] = {
    {ODD_ENTITY,
     "While it has no {from/{@value}} within {beyond}, it decides only at intervals of $tau = "
     "{think_every}$."},
    {0},
};

const eco_table eco_far_table = {
    .name = "far",
    .account = far_account,
    .doc = "It saves time in a game. One that is far goes on moving at every step, and hears every "
           "call. What it finds at a thought stands for all the time since its last.",
    .keys =
        (const eco_key[]){{"from", ECO_TEXT, "The species, such as a player's.", .required = true,
                           .holds = ECO_MANY},
                          {"beyond", ECO_EXPRESSION, "It is far when none of those is this near.",
                           .required = true, .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH,
                           .range = ECO_AT_LEAST(0)},
                          {"think_every", ECO_EXPRESSION,
                           "The time between its thoughts then: a whole number of the usual.",
                           .required = true, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME,
                           .range = ECO_ABOVE(0)},
                          {0}},
};

bool eco_far_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  species->longest_think = species->since = species->think, species->thoughts = ECO_TRUE;
  if (!eco_given(reader, "far")) return true;
  if (!eco_reader_enter(&own, reader, "far")) return false;
  species->longest_think = eco_plan_fix(plan, eco_read(&own, "think_every"));
  eco_require(g, ex_divides(g, species->think, species->longest_think),
              eco_site_of(&own, "think_every"),
              "this must be a whole number of the species' own `think_every`, or of its period");
  species->missed_column =
      eco_species_add_column(plan, species, "thoughts missed", ECO_PRIVATE, own.record.site);
  if (eco_failed(g->error)) return false;
  species->columns.items[species->missed_column].next = ECO_ZERO;
  species->thoughts = ex_add(g, eco_column_value(g, species->missed_column), ECO_TRUE);
  species->since = ex_mul(g, species->think, species->thoughts);
  return true;
}

/* The world is cut into bands from south to north, which think in turn. So every step costs about
 * the same, and rows that are next to each other think together. */
bool eco_far_build(eco_plan *plan, eco_species *species, eco_behaviour *behaviour,
                   const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  if (!species->missed_column) return true;
  eco_sight *sight = eco_reader_enter(&own, reader, "far")
                         ? eco_sight_begin(plan, species, eco_given(&own, "from"), own.stream)
                         : NULL;
  if (!sight) return false;
  sight->blocked = false;
  if (!eco_sight_finish(sight,
                        &(eco_sight_limits){eco_read(&own, "beyond"), ECO_ABSENT, ECO_ABSENT,
                                            ECO_ABSENT, .where = ECO_ABSENT, .weight = ECO_ABSENT}))
    return false;
  eco_expr half = eco_number(g, 0.5),
           bands = ex_floor(g, ex_add(g, ex_div(g, species->longest_think, species->think), half)),
           turn = ex_floor(g, ex_add(g, ex_div(g, species->time, species->think), half)),
           band = ex_floor(g, ex_mul(g, ex_div(g, species->position.y, plan->size.y), bands));
  turn = ex_sub(g, turn, ex_mul(g, ex_floor(g, ex_div(g, turn, bands)), bands));
  eco_expr thinks =
      ex_or(g, ex_or(g, ex_equal(g, band, turn), ex_at_most(g, bands, species->thoughts)),
            ex_positive(g, eco_sight_reading(sight, ECO_SEEN_COUNT)));
  return eco_program_compile(&behaviour->thinks, g, &thinks, 1, ECO_INDIVIDUAL);
}

typedef struct {
  const eco_state *state;
  const eco_population *population;
  const eco_behaviour *behaviour;
  int missed_column;
  float *room; /* for each worker: a register for `thinks`, and one for each column of `coast` */
} turn;

static bool run_into(const eco_program *program, eco_frame *frame, float *const *results) {
  frame->results = results;
  bool ran = eco_program_run(program, frame);
  frame->results = NULL;
  return ran;
}

/* Those that do not think take what coasting gives, and keep the rest. */
static void keep_coasting(const turn *t, const eco_frame *frame, const float *thinks,
                          float *const *coasted, bool all) {
  const eco_pass *step = &t->behaviour->step, *coast = &t->behaviour->coast;
  for (int i = 0, next = 0; i < step->written.count; i++) {
    int column = step->written.items[i];
    bool moved = next < coast->written.count && coast->written.items[next] == column;
    const float *from = moved ? coasted[next++] : t->population->columns[column] + frame->first;
    float *to = t->population->spares[column] + frame->first;
    if (all) memcpy(to, from, (size_t)frame->count * sizeof *to);
    for (int j = 0; !all && j < frame->count; j++)
      if (thinks[j] == 0) memcpy(&to[j], &from[j], sizeof *to);
    for (int j = 0; column == t->missed_column && j < frame->count; j++)
      to[j] += (float)(thinks[j] == 0);
  }
}

static bool take_turn(const void *data, eco_frame *frame) {
  const turn *t = data;
  const eco_pass *step = &t->behaviour->step, *coast = &t->behaviour->coast;
  float *thinks = t->room +
                  (size_t)frame->worker * (size_t)(coast->written.count + 1) * ECO_REGISTER_SIZE,
        *results[ECO_MAX_COLUMNS];
  int thinkers = 0;
  if (!run_into(&t->behaviour->thinks, frame, &thinks)) return false;
  for (int i = 0; i < frame->count; i++) {
    const eco_order *order = eco_order_for(&t->state->orders, frame->keys[i]);
    if (order && order->state >= 0) thinks[i] = 1;
    thinkers += thinks[i] != 0;
  }
  for (int i = 0; i < step->written.count; i++)
    results[i] = t->population->spares[step->written.items[i]] + frame->first;
  if (thinkers && !run_into(&step->program, frame, results)) return false;
  if (thinkers == frame->count) return true;
  for (int i = 0; i < coast->written.count; i++)
    results[i] = thinks + (size_t)(i + 1) * ECO_REGISTER_SIZE;
  if (coast->written.count && !run_into(&coast->program, frame, results)) return false;
  keep_coasting(t, frame, thinks, results, !thinkers);
  return true;
}

bool eco_far_sweep(eco_state *state, int species, const eco_behaviour *behaviour, eco_buffer *room,
                   eco_error *error) {
  turn t = {
      state, &state->populations[species], behaviour, state->plan->species[species].missed_column,
      eco_buffer_reserve(room, &state->allocator,
                         (size_t)state->worker_count * (size_t)(behaviour->coast.written.count + 1),
                         ECO_REGISTER_SIZE * sizeof(float), error)};
  return t.room &&
         eco_state_each_batch(state, species, 0, t.population->count, take_turn, &t, error);
}

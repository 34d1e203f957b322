/* Makes calls and displays, and pays for them. */
#include "parts/act/calling.h"

#include "parts/life/assignments.h"
#include "parts/memory/lessons.h"
#include "state/identity.h"
#include "state/long_reals.h"
#include "state/overlay.h"

static const eco_statement call_account[] = {
    {ODD_IDLE, "{when:off?yes}"},
    {ODD_SIGNALLING,
     "The agent makes the {display?display|call} *{@name}* " ODD_OCCASIONS
     ". It reaches {range} at once{display?, unless cover lies between}{meaning?, and conveys "
     "the number {meaning}}.{cost? Each one takes {cost*{@value} from ${@key}$}.} {doc}"},
    {ODD_INTERACTION, "makes the {display?display|call} *{@name}*"},
    {0},
};

const eco_table eco_call_table = {
    .name = "call",
    .account = call_account,
    .doc = "A signal that reaches its whole range at once, for the sense `hear`. Each is an event "
           "of its name. It sees the new drives and state.",
    .keys =
        (const eco_key[]){
            {"doc", ECO_TEXT, "What it means.", .prose = true},
            ECO_OCCASION_KEYS("It calls"),
            {"range", ECO_EXPRESSION, "How far it carries. At 0 it is not made.", .required = true,
             .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
            {"meaning", ECO_EXPRESSION,
             "A number that it conveys, such as how great the danger is.", .default_text = "1"},
            {"cost", ECO_EXPRESSION, "What each takes from its drives: `{energy: 0.1}`.",
             .holds = ECO_NAMED},
            {"display", ECO_FLAG,
             "It must be seen, so whatever blocks sight blocks it. A sound passes everything.",
             .default_text = "false"},
            {0}},
};

static double seconds_since(const eco_call_kind *own, const eco_state *state, int row) {
  float *const *tick = state->populations[own->species].columns + own->first + ECO_CALL_TICK;
  return ((double)state->clock.tick - (double)tick[0][row] * ECO_TICKS_IN_A_LAP -
          (double)tick[1][row]) *
         state->clock.tick_length;
}

/* This comes before the acts, in which the caller may be killed. */
static bool log_calls(const eco_pool *pool, eco_state *state, eco_error *error) {
  const eco_call_kind *own = pool->data;
  float *const *notes = state->populations[own->species].columns + own->first;
  for (int row = 0; row < state->populations[own->species].count; row++) {
    for (int left = (int)fminf(notes[ECO_CALL_NOW][row], ECO_MAX_EVENTS); left > 0; left--)
      if (!eco_state_add_event(state, own->event, own->species, row, error)) return false;
    if (notes[ECO_CALL_NOW][row] != 0 || notes[ECO_CALL_STALE][row] == 0)
      notes[ECO_CALL_NOW][row] = 0,
      notes[ECO_CALL_STALE][row] =
          (float)(seconds_since(own, state, row) > eco_shared_value(state, own->wait));
  }
  return true;
}

static const eco_pool_kind kind = {.on[ECO_MOVING] = log_calls};

static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  enum { THOUGHTS_SHOWN = 6 };
  const eco_call_kind *own = data;
  double shown = THOUGHTS_SHOWN * eco_shared_value(state, state->plan->species[own->species].think);
  for (int row = 0; row < state->populations[own->species].count; row++) {
    double faded = seconds_since(own, state, row) / shown;
    eco_position at = eco_position_of(state, own->species, row);
    if (faded < 1)
      eco_draw(canvas, (eco_stroke){ECO_RING, own->name, own->display ? "#cc3399" : "#e07b00",
                                    ECO_ANYONE, at.x, at.y,
                                    .size = eco_shared_value(state, own->range), .faded = faded});
  }
}

static bool declare(eco_plan *plan, eco_species *species, const eco_reader *outer,
                    eco_entry entry) {
  eco_graph *g = &plan->graph;
  const char *name = entry.key->text;
  eco_call_kinds *all = eco_calls_of(plan);
  eco_call_kind *own = ECO_NEW(g->region, eco_call_kind, 1, g->error);
  eco_reader reader;
  if (!all || !own || !eco_reader_open(&reader, outer, entry.value, &eco_call_table, name))
    return false;
  reader.scope = &species->scope;
  *own = (eco_call_kind){name,
                         species->index,
                         eco_species_add_notes(plan, species, name,
                                               (const char *[]){"called", "stale", "meant",
                                                                "called in lap", "called at tick"},
                                               ECO_CALL_COLUMNS),
                         eco_plan_event_kind(plan, name),
                         eco_record_flag(&reader.record, "display"),
                         .range = eco_read(&reader, "range")};
  if (eco_failed(g->error)) return false;
  species->columns.items[own->first + ECO_CALL_STALE].start = ECO_TRUE,
                                      species->columns.items[own->first + ECO_CALL_TICK].start =
                                          eco_number(g, -1e6);
  eco_plan_add_overlay(plan, "calls", draw, own);
  return ECO_APPEND(g->region, *all, g->error, own) &&
         eco_plan_add_pool(plan, &kind, species, name, own);
}

bool eco_calls_declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  const eco_node *all = eco_given(reader, "calls");
  for (int i = 0; i < eco_node_count(all); i++)
    if (!declare(plan, species, reader, all->entries[i])) return false;
  return true;
}

static void pay(eco_plan *plan, eco_species *species, const eco_reader *call) {
  eco_graph *g = &plan->graph;
  const eco_node *all = eco_given(call, "cost");
  for (int i = 0; i < eco_node_count(all); i++) {
    int number = eco_find_settable(species, all->entries[i].key, false, g->error),
        remainder = number ? eco_species_lengthen(plan, species, number) : 0;
    if (!remainder) return;
    eco_column *drive = &species->columns.items[number], *rest = &species->columns.items[remainder];
    eco_expr cost =
        ex_mul(g, call->applies,
               eco_read_node(call, &(eco_key){.name = drive->name}, all->entries[i].value).expr);
    eco_long_real before = {drive->next == ECO_ABSENT ? eco_column_value(g, number) : drive->next,
                            rest->next != ECO_ABSENT    ? rest->next
                            : drive->next == ECO_ABSENT ? eco_column_value(g, remainder)
                                                        : ECO_ZERO},
                  after = eco_carry(g, eco_column_hold(g, drive, ex_sub(g, before.value, cost)),
                                    before);
    drive->next = after.value, rest->next = after.remainder;
  }
}

bool eco_calls_build(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_call_kinds *all = eco_given(reader, "calls") ? eco_calls_of(plan) : NULL;
  eco_reader outer = *reader, call;
  outer.stream = eco_substream(reader->stream, "calls");
  for (int i = 0; all && i < all->count; i++) {
    const eco_call_kind *own = all->items[i];
    if (own->species != species->index) continue;
    if (!eco_reader_open(&call, &outer, eco_node_find(eco_given(reader, "calls"), own->name),
                         &eco_call_table, own->name))
      return false;
    call.applies = eco_read_occasions(plan, species, &call,
                                      eco_region_format(g->region, g->error, "%s call", own->name),
                                      ex_positive(g, own->range));
    eco_vector tick = eco_tick_of(plan, ex_add(g, species->time, species->dt));
    eco_expr values[ECO_CALL_COLUMNS] = {call.applies, ECO_ABSENT, eco_read(&call, "meaning"),
                                         tick.x, tick.y};
    species->columns.items[own->first].next = call.applies;
    for (int column = ECO_CALL_MEANING; column < ECO_CALL_COLUMNS; column++)
      species->columns.items[own->first + column].next =
          ex_if(g, call.applies, values[column], eco_column_value(g, own->first + column));
    pay(plan, species, &call);
  }
  return !eco_failed(g->error);
}

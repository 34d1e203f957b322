/* The sense `hear`: a sight of those who have just called. */
#include "base/maths.h"
#include "parts/sense/calls.h"
#include "state/identity.h"
#include "state/pool.h"

const eco_builtin eco_hear_names[] = {
    {"SENSE.meaning", "That of the focus's call; 0 with none. In `where` and `weight`, it is "
                      "`meaning`. The rest is as in sight, of the callers."},
    {0},
};

/* Those of that name, by the species that `from` allows. */
static eco_call_kinds find_calls(eco_plan *plan, const eco_species *species,
                                 const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_node *name = eco_given(reader, "hear"), *from = eco_given(reader, "from");
  const eco_call_kinds *all = eco_calls_of(plan);
  eco_call_kinds found = {0};
  eco_hint hint = eco_hint_for(name->text);
  bool named[ECO_MAX_SPECIES + 1] = {0};
  for (int i = 0; i < eco_node_item_count(from); i++)
    named[1 + eco_plan_find_species(plan, species, eco_node_item(from, i)->text,
                                    eco_node_item(from, i)->site)] = true;
  for (int i = 0; all && i < all->count; i++) {
    eco_call_kind *call = all->items[i];
    if (from && !named[1 + call->species]) continue;
    eco_hint_offer(&hint, call->name);
    if (eco_same(call->name, name->text)) (void)ECO_APPEND(g->region, found, g->error, call);
  }
  if (!found.count)
    eco_reject(g->error, name->site, "no species%s has `%.80s` among its `calls`%s",
               from ? " of those" : "", name->text, eco_hint_text(&hint));
  return found;
}

/* A thought takes in the calls since the last. Acts and breeding come after the step's own calls,
 * and take in those. */
static bool move_on(const eco_pool *pool, eco_state *state, eco_error *error) {
  (void)error;
  state->shared.values[*(const eco_expr *)pool->data] = 1;
  eco_shared_update(&state->shared, &state->plan->graph, ECO_SHARED);
  return true;
}

static void move_back(const eco_pool *pool, eco_state *state, double time) {
  (void)time, state->shared.values[*(const eco_expr *)pool->data] = 0;
}

/* How long before the end of its step a call may have been made. */
static eco_expr listening_time(eco_plan *plan, const eco_species *species, const char *name) {
  static const eco_pool_kind kind = {.on[ECO_MOVING] = move_on, .refresh = move_back};
  eco_graph *g = &plan->graph;
  eco_expr *moved = ECO_NEW(g->region, eco_expr, 1, g->error);
  if (!moved || !eco_plan_add_pool(plan, &kind, species, name, moved)) return ECO_ZERO;
  *moved = eco_input(g, ECO_SHARED);
  eco_expr slack = ex_times(g, plan->tick_length, 0.5);
  return ex_if(g, *moved, ex_sub(g, species->dt, slack), ex_add(g, species->think, slack));
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  eco_call_kinds calls = find_calls(plan, species, reader);
  bool callers[ECO_MAX_SPECIES] = {0};
  for (int i = 0; i < calls.count; i++) callers[calls.items[i]->species] = true;
  eco_sight *sight = calls.count ? eco_sight_of(plan, species, callers, reader->stream) : NULL;
  if (!sight) return false;
  int first = 0;
  eco_expr furthest = ECO_ZERO, carries = ECO_ZERO,
           caller = eco_leaf(g, ECO_OP_PAIR_COLUMN, ECO_PAIR_SPECIES);
  for (int i = 0; i < calls.count; i++) {
    eco_call_kind *call = calls.items[i];
    if (call->display != calls.items[0]->display)
      return eco_reject(
          g->error, eco_site_of(reader, "hear"),
          "`%s` is a display in one species and a sound in another; give them different names",
          call->name);
    if (call->species == sight->seen.items[0]) first = call->first;
    call->wait = ex_max(g, call->wait, species->think), furthest = ex_max(g, furthest, call->range);
    carries = i ? ex_if(g, ex_equal(g, caller, eco_number(g, call->species)), call->range, carries)
                : call->range;
  }
  if (eco_given(reader, "angle") && !calls.items[0]->display)
    return eco_reject(g->error, eco_site_of(reader, "angle"),
                      "a sound is heard all round; `angle` is for a call with `display: true`");
  sight->blocked &= calls.items[0]->display, sense->instant = true;
  eco_sight_pass_over(sight, first + ECO_CALL_STALE);

  eco_scope scope = {.outer = reader->scope};
  eco_reader pairs = *reader;
  pairs.scope = &scope;
  eco_sight_define_pair(sight, &scope, "other");
  eco_scope_define(g, &scope, NULL, "meaning",
                   eco_sight_pair_column(sight, first + ECO_CALL_MEANING), ECO_ANY_DIMENSION);
  eco_sight_limits limits = eco_sight_read_limits(&pairs);
  eco_vector tick = {eco_sight_pair_column(sight, first + ECO_CALL_TICK), ECO_ZERO};
  tick.y = eco_sight_pair_column(sight, first + ECO_CALL_TICK + 1);
  eco_expr heard = ex_less(g, eco_time_since(plan, tick, ex_add(g, species->time, species->dt)),
                           listening_time(plan, species, sense->name));
  if (calls.count > 1)
    heard = ex_and(g, heard,
                   ex_at_most(g, eco_leaf(g, ECO_OP_PAIR_COLUMN, ECO_PAIR_SQUARED),
                              ex_mul(g, carries, carries)));
  limits.where = limits.where == ECO_ABSENT ? heard : ex_and(g, heard, limits.where);
  limits.range = ex_min(g, furthest, eco_read_or(reader, "range", furthest));
  limits.range = ex_if(g, furthest, limits.range, eco_number(g, -1)),
  limits.angle = eco_read(reader, "angle");
  if (!eco_sight_finish(sight, &limits)) return false;
  sight->range = ex_max(g, sight->range, ECO_ZERO);
  eco_sense_take_sight(sense, sight, &senses->scope);
  eco_scope_define(g, &senses->scope, sense->name, "meaning",
                   eco_sight_focus_column(sight, first + ECO_CALL_MEANING), ECO_ANY_DIMENSION);
  return true;
}

const eco_sense_part eco_hear_part = {
    {.name = "hear",
     .concepts = ECO_INTERACTION,
     .doc = "Those who have made a call or a display in range since its last thought, where they "
            "are now. Each is noticed in one thought; of one caller's several, the last.",
     .keys =
         (const eco_key[]){
             {"hear", ECO_TEXT, .doc = "The name of the call."},
             {"from", ECO_TEXT, "The species. The default is all that make it.", .holds = ECO_MANY},
             {"range", ECO_EXPRESSION,
              "It notices none from further than this, however far they carry.",
              .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
             {"angle", ECO_EXPRESSION, "Its field of view, for a display.", "360 deg",
              .dimension = ECO_ANGLE, .range = ECO_BETWEEN(0, 2 * ECO_PI + 1e-12)},
             {"where", ECO_EXPRESSION, "As in sight.", .condition = true},
             {"nearest", ECO_EXPRESSION, "As in sight.", "0", .reach = ECO_WORLD_WIDE,
              .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, ECO_MAX_NEAREST)},
             {"weight", ECO_EXPRESSION, .doc = "As in sight."},
             {0}}},
    .build = build,
};

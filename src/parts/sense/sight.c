/* Sets up a sight: its probe, the names it gives to expressions, and its readings. */
#include "parts/sense/sight.h"

#include "base/maths.h"
#include "state/identity.h"
#include "state/state.h"

enum { SHARED_X = 2, SHARED_Y, SHARED_VX, SHARED_VY };

bool eco_sight_sees(const eco_sight *sight, int species) {
  for (int i = 0; i < sight->seen.count; i++)
    if (sight->seen.items[i] == species) return true;
  return false;
}

/* A species that never stops has no columns for the way it faces; its velocity points the same way.
 */
static int column_like(const eco_species *species, const eco_species *first, int number) {
  if (number >= 0) return eco_species_find_column(species, first->columns.items[number].name);
  return (species->facing_column ? species->facing_column : ECO_VX) + number + 2;
}

/* Returns its place, or 0 if some species lacks it. */
static int share_column(eco_sight *sight, int number, bool named) {
  eco_plan *plan = sight->plan;
  eco_graph *g = &plan->graph;
  const eco_species *first = &plan->species[sight->seen.items[0]];
  eco_shared_column shared = {named ? &first->columns.items[number] : NULL,
                              ECO_NEW(g->region, int, plan->species_count, g->error)};
  for (int s = 0; shared.numbers && s < sight->seen.count; s++) {
    int species = sight->seen.items[s];
    if ((shared.numbers[species] = column_like(&plan->species[species], first, number)) < 0)
      return 0;
  }
  return shared.numbers && ECO_APPEND(g->region, sight->shared, g->error, shared)
             ? sight->shared.count - 1
             : 0;
}

/* They come in this order: facing east and north, x, y, vx, vy, and then traits and drives. */
static void find_shared_columns(eco_sight *sight) {
  const eco_species *first = &sight->plan->species[sight->seen.items[0]];
  for (int i = -2; i < first->columns.count; i++) {
    if (i == ECO_TAG || (i > 0 && first->columns.items[i].role == ECO_PRIVATE)) continue;
    int place = share_column(sight, i, i > 0);
    if (i == first->female_column) sight->female = place;
  }
  sight->tag = share_column(sight, ECO_TAG, false);
  if (first->birth_column && (sight->born = share_column(sight, first->birth_column, false)))
    share_column(sight, first->birth_column + 1, false);
}

eco_sight *eco_sight_begin(eco_plan *plan, const eco_species *observer, const eco_node *names,
                           uint64_t stream) {
  bool named[ECO_MAX_SPECIES] = {0};
  for (int i = 0; i < eco_node_item_count(names); i++) {
    const eco_node *name = eco_node_item(names, i);
    int species = eco_plan_find_species(plan, observer, name->text, name->site);
    if (species >= 0) named[species] = true;
  }
  if (!eco_node_item_count(names))
    eco_reject(plan->graph.error, names->site, "name at least one species");
  return eco_sight_of(plan, observer, named, stream);
}

eco_sight *eco_sight_of(eco_plan *plan, const eco_species *observer, const bool *named,
                        uint64_t stream) {
  eco_graph *g = &plan->graph;
  eco_sight *sight = ECO_NEW(g->region, eco_sight, 1, g->error);
  if (eco_failed(g->error)) return NULL;
  *sight = (eco_sight){.plan = plan,
                       .observer = observer->index,
                       .stream = stream,
                       .blocked = (plan->has_cover || plan->hills_hide) && !observer->flies};
  for (int i = 0; i < plan->species_count; i++)
    if (named[plan->by_name[i]] && !ECO_APPEND(g->region, sight->seen, g->error, plan->by_name[i]))
      return NULL;
  if (sight->seen.count) find_shared_columns(sight);
  return eco_failed(g->error) ? NULL : sight;
}

/* Each species numbers its states and stages in its own way, so a name may mean one number for
 * each. */
static void define_numbered(eco_sight *sight, eco_scope *scope, const char *prefix,
                            const eco_column *column, eco_expr number, eco_expr species) {
  eco_graph *g = &sight->plan->graph;
  eco_scope own = {0};
  prefix = eco_region_format(g->region, g->error, "%s.%s", prefix, column->name);
  for (int s = 0; s < sight->seen.count; s++) {
    const eco_species *seen = &sight->plan->species[sight->seen.items[s]];
    const eco_names *names = column->role == ECO_STATE ? &seen->states : &seen->stages;
    for (int i = 0; i < names->count; i++) {
      const eco_symbol *earlier = eco_scope_find(&own, names->items[i]);
      eco_expr holds = ex_and(g, ex_equal(g, species, eco_number(g, seen->index)),
                              ex_equal(g, number, eco_number(g, i)));
      if (earlier) holds = ex_or(g, earlier->value.expr, holds);
      eco_scope_define(g, &own, NULL, names->items[i], holds, ECO_PLAIN);
      eco_scope_define(g, scope, prefix, names->items[i], holds, ECO_PLAIN);
    }
  }
}

/* `values` holds one for each shared column. */
static void define_other(eco_sight *sight, eco_scope *scope, const char *prefix,
                         const eco_expr *values, eco_expr species) {
  eco_graph *g = &sight->plan->graph;
  eco_vector facing = {values[0], values[1]}, velocity = {values[SHARED_VX], values[SHARED_VY]};
  eco_identity who = {values[sight->tag],
                      sight->female ? values[sight->female] : ECO_ABSENT,
                      {sight->born ? values[sight->born] : ECO_ABSENT, values[sight->born + 1]},
                      eco_level_of(g, species) == ECO_PAIRWISE ? ECO_TRUE
                                                               : ex_at_most(g, ECO_ZERO, species)};
  eco_identity_define(sight->plan, scope, prefix, who, sight->plan->species[sight->observer].time);
  for (int i = SHARED_X; i < sight->tag; i++) {
    const eco_column *column = sight->shared.items[i].like;
    if (column->role == ECO_STATE || eco_same(column->name, "stage"))
      define_numbered(sight, scope, prefix, column, values[i], species);
    else
      eco_scope_define(g, scope, prefix, column->name, values[i], column->dimension);
  }
  eco_scope_define(g, scope, prefix, "speed", vec_length(g, velocity), ECO_SPEED);
  eco_scope_define(g, scope, prefix, "heading", vec_angle(g, facing), ECO_ANGLE);
  for (int i = 0; i < sight->plan->species_count; i++) {
    if (!eco_sight_sees(sight, i)) continue;
    const char *name =
        eco_region_format(g->region, g->error, "is_%s", sight->plan->species[i].name);
    eco_scope_define(g, scope, prefix, name, ex_equal(g, species, eco_number(g, i)), ECO_PLAIN);
  }
}

eco_expr eco_sight_bearing(const eco_sight *sight, eco_vector offset) {
  eco_graph *g = &sight->plan->graph;
  eco_vector facing = sight->plan->species[sight->observer].facing;
  return ex_atan2(g, vec_cross(g, facing, offset), vec_dot(g, facing, offset));
}

static eco_expr pair_column(eco_graph *g, int number) {
  return eco_leaf(g, ECO_OP_PAIR_COLUMN, (uint64_t)number);
}

/* The neighbour, if `agent.species` is ECO_ABSENT. */
typedef struct {
  eco_sight *sight;
  eco_referent agent;
} someone;

static eco_expr column_of(void *context, int column) {
  const someone *other = context;
  return other->agent.species == ECO_ABSENT
             ? eco_sight_pair_column(other->sight, column)
             : eco_sight_fetch_column(other->sight, column, other->agent);
}

static void define_shown(someone who, eco_scope *scope, const char *prefix) {
  eco_graph *g = &who.sight->plan->graph;
  someone *kept = who.sight->seen.count == 1 ? ECO_NEW(g->region, someone, 1, g->error) : NULL;
  if (!kept) return;
  *kept = who;
  (void)ECO_APPEND(g->region, scope->proxies, g->error,
                   (eco_proxy){prefix, &who.sight->plan->species[who.sight->seen.items[0]].shown,
                               column_of, kept});
}

void eco_sight_define_pair(eco_sight *sight, eco_scope *scope, const char *prefix) {
  eco_graph *g = &sight->plan->graph;
  eco_expr values[ECO_MAX_COLUMNS + 4] = {0};
  for (int i = 0; i < sight->shared.count; i++)
    values[i] = pair_column(g, ECO_PAIR_FIRST_SHARED + i);
  define_other(sight, scope, prefix, values, pair_column(g, ECO_PAIR_SPECIES));
  eco_sight_define_offset(sight, scope);
  define_shown((someone){sight, {.species = ECO_ABSENT}}, scope, prefix);
}

void eco_sight_define_offset(const eco_sight *sight, eco_scope *scope) {
  eco_graph *g = &sight->plan->graph;
  eco_vector offset = {pair_column(g, ECO_PAIR_X), pair_column(g, ECO_PAIR_Y)};
  eco_scope_define(g, scope, NULL, "distance", ex_sqrt(g, pair_column(g, ECO_PAIR_SQUARED)),
                   ECO_LENGTH);
  eco_scope_define(g, scope, NULL, "bearing", eco_sight_bearing(sight, offset), ECO_ANGLE);
}

static bool fetch(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const int *numbers = data;
  const eco_state *state = frame->world;
  const int32_t *rows = (const int32_t *)args[1].at;
  for (int i = 0; i < frame->count; i++) {
    int species = (int)args[0].at[i];
    outputs[0][i] =
        species < 0 ? 0 : state->populations[species].columns[numbers[species]][rows[i]];
  }
  return true;
}

static eco_expr fetched(const eco_sight *sight, const int *numbers, eco_expr species,
                        eco_expr row) {
  eco_graph *g = &sight->plan->graph;
  eco_probe probe = {fetch, numbers, {species, row}, .arg_count = 2};
  return eco_reading(g, eco_add_probe(g, &probe), 0);
}

void eco_sight_define_agent(eco_sight *sight, eco_scope *scope, const char *prefix,
                            eco_expr species, eco_expr row) {
  eco_expr values[ECO_MAX_COLUMNS + 4] = {0};
  for (int i = 0; i < sight->shared.count; i++)
    values[i] = fetched(sight, sight->shared.items[i].numbers, species, row);
  define_other(sight, scope, prefix, values, species);
  define_shown((someone){sight, {species, row}}, scope, prefix);
}

eco_referent eco_sight_focus(const eco_sight *sight) {
  return (eco_referent){eco_sight_reading(sight, ECO_SEEN_FOCUS_SPECIES),
                        eco_sight_reading(sight, ECO_SEEN_FOCUS_ROW)};
}

eco_vector eco_sight_fetch_vector(const eco_sight *sight, int column, eco_referent agent) {
  const eco_shared_column *x = &sight->shared.items[SHARED_X + column - ECO_X];
  return (eco_vector){fetched(sight, x[0].numbers, agent.species, agent.row),
                      fetched(sight, x[1].numbers, agent.species, agent.row)};
}

eco_vector eco_sight_focus_velocity(eco_sight *sight) {
  return eco_sight_fetch_vector(sight, ECO_VX, eco_sight_focus(sight));
}

static bool look(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const eco_sight *sight = data;
  const eco_population *own = &((const eco_state *)frame->world)->populations[sight->observer];
  if (own->count > 1 || sight->with_self || sight->seen.count > 1 ||
      sight->seen.items[0] != sight->observer)
    return ECO_KERNEL(eco_look, frame->simd)(data, frame, args, outputs);
  for (int i = 0; i < ECO_SEEN_READINGS; i++) /* it is alone */
    if (outputs[i])
      *outputs[i] = i == ECO_SEEN_FOCUS_SPECIES ? -1 : i == ECO_SEEN_FOCUS_WEIGHT ? -INFINITY : 0;
  return true;
}

static void post_lookouts(eco_sight *sight) {
  eco_plan *plan = sight->plan;
  eco_graph *g = &plan->graph;
  eco_species *observer = &plan->species[sight->observer];
  sight->usual_range = eco_usual_value(g, observer, sight->range);
  eco_lookout lookout = {sight->observer, sight->usual_range, sight->for_act, false};
  for (int i = 0; i < sight->seen.count; i++)
    (void)ECO_APPEND(g->region, plan->species[sight->seen.items[i]].lookouts, g->error, lookout);
  lookout.own = true;
  (void)ECO_APPEND(g->region, observer->lookouts, g->error, lookout);
}

static int add_blame(eco_graph *g, eco_guard blame) {
  blame.value = ECO_ZERO; /* a constant, which is never checked as a shared value */
  (void)ECO_APPEND(g->region, g->guards, g->error, blame);
  return g->guards.count - 1;
}

/* What a pair's formulas need of the observer alone is computed once, and passed to the probe. */
static void compile_pairs(eco_sight *sight, const eco_sight_limits *limits, eco_probe *probe) {
  eco_graph *g = &sight->plan->graph;
  eco_expr results[] = {sight->filtered ? limits->where : ECO_TRUE,
                        sight->weighted ? limits->weight : ECO_TRUE};
  if (!eco_program_compile(&sight->pairs, g, results, 2, ECO_PAIRWISE)) return;
  for (int i = 0; i < sight->pairs.inputs.count; i++) {
    eco_expr input = sight->pairs.inputs.items[i];
    if (eco_level_of(g, input) == ECO_PAIRWISE) continue;
    if (probe->arg_count == ECO_MAX_PROBE_ARGS) {
      eco_reject(g->error, g->site, "this uses more than %d of the agent's own values",
                 ECO_MAX_PROBE_ARGS - ECO_SIGHT_FIXED_ARGS);
      return;
    }
    probe->args[probe->arg_count++] = input;
  }
  for (int i = 0; i < sight->pairs.code.count; i++)
    sight->draws |= sight->pairs.code.items[i].op == ECO_OP_RANDOM;
  probe->registers = sight->pairs.inputs.count + sight->pairs.registers;
  sight->where_guard = add_blame(g, limits->where_blame);
  sight->weight_guard = add_blame(g, limits->weight_blame);
}

/* A full circle gets a bound that rounding cannot breach. */
static eco_expr cone_of(eco_graph *g, eco_expr angle) {
  eco_expr cosine = ex_cos(g, ex_times(g, angle, 0.5));
  eco_expr full = ex_at_most(g, eco_number(g, 2 * ECO_PI - 1e-6), angle);
  return ex_if(g, full, eco_number(g, -2), ex_mul(g, cosine, ex_abs(g, cosine)));
}

bool eco_sight_finish(eco_sight *sight, const eco_sight_limits *limits) {
  eco_graph *g = &sight->plan->graph;
  eco_probe probe = {
      look, sight, {limits->range}, .arg_count = ECO_SIGHT_FIXED_ARGS, .counts = true};
  sight->range = limits->range;
  sight->limits = *limits;
  sight->weighted = limits->weight != ECO_ABSENT;
  sight->filtered = limits->where != ECO_ABSENT && eco_level_of(g, limits->where) == ECO_PAIRWISE;
  if (limits->where != ECO_ABSENT && !sight->filtered)
    probe.args[ECO_SIGHT_RANGE] = ex_if(g, limits->where, limits->range, eco_number(g, -1));
  if (limits->inner != ECO_ABSENT) probe.args[ECO_SIGHT_INNER] = limits->inner;
  if (limits->nearest != ECO_ABSENT) probe.args[ECO_SIGHT_NEAREST] = limits->nearest;

  eco_expr all_round = eco_number(g, -2);
  eco_expr cone = limits->angle == ECO_ABSENT ? all_round : cone_of(g, limits->angle);
  probe.args[ECO_SIGHT_CONE] = cone;
  if (cone != all_round) {
    probe.args[ECO_SIGHT_FACING_X] = sight->plan->species[sight->observer].facing.x;
    probe.args[ECO_SIGHT_FACING_Y] = sight->plan->species[sight->observer].facing.y;
  }
  sight->narrowed = cone != all_round || probe.args[ECO_SIGHT_INNER] != ECO_ZERO;
  if (sight->filtered || sight->weighted) compile_pairs(sight, limits, &probe);
  if (!sight->memory) post_lookouts(sight);
  sight->probe = eco_add_probe(g, &probe);
  return !eco_failed(g->error);
}

/* `column` is the first species', and the others have one of its name. */
static int *numbers_for(const eco_sight *sight, int column) {
  eco_graph *g = &sight->plan->graph;
  int *numbers = ECO_NEW(g->region, int, sight->plan->species_count, g->error);
  for (int i = 0; numbers && i < sight->seen.count; i++)
    numbers[sight->seen.items[i]] =
        column_like(&sight->plan->species[sight->seen.items[i]],
                    &sight->plan->species[sight->seen.items[0]], column);
  return numbers;
}

void eco_sight_pass_over(eco_sight *sight, int column) {
  sight->unless = column ? numbers_for(sight, column) : NULL;
}

eco_sight *eco_sight_again(const eco_sight *sight, uint64_t stream) {
  eco_graph *g = &sight->plan->graph;
  eco_sight *copy = ECO_NEW(g->region, eco_sight, 1, g->error);
  if (!copy) return NULL;
  *copy = (eco_sight){sight->plan,
                      sight->observer,
                      sight->seen,
                      .tag = sight->tag,
                      .born = sight->born,
                      .female = sight->female,
                      .stream = stream,
                      .with_self = sight->with_self,
                      .blocked = sight->blocked};
  for (int i = 0; i < sight->shared.count; i++)
    if (!ECO_APPEND(g->region, copy->shared, g->error, sight->shared.items[i])) return NULL;
  return copy;
}

eco_expr eco_sight_pair_column(eco_sight *sight, int column) {
  eco_graph *g = &sight->plan->graph;
  for (int i = sight->tag; !eco_failed(g->error) && i < sight->shared.count; i++)
    if (sight->shared.items && sight->shared.items[i].numbers[sight->seen.items[0]] == column)
      return pair_column(g, ECO_PAIR_FIRST_SHARED + i);
  (void)ECO_APPEND(g->region, sight->shared, g->error,
                   (eco_shared_column){NULL, numbers_for(sight, column)});
  return pair_column(g, ECO_PAIR_FIRST_SHARED + sight->shared.count - 1);
}

eco_sight *eco_sight_weighed_by(const eco_sight *sight, int column) {
  eco_sight *copy = eco_sight_again(sight, sight->stream);
  if (!copy) return NULL;
  eco_sight_limits limits = sight->limits;
  limits.weight = eco_sight_pair_column(copy, column);
  return eco_sight_finish(copy, &limits) ? copy : NULL;
}

eco_expr eco_sight_fetch_column(const eco_sight *sight, int column, eco_referent agent) {
  return fetched(sight, numbers_for(sight, column), agent.species, agent.row);
}

eco_expr eco_sight_focus_column(const eco_sight *sight, int column) {
  return eco_sight_fetch_column(sight, column, eco_sight_focus(sight));
}

eco_expr eco_sight_reading(const eco_sight *sight, eco_seen reading) {
  return eco_reading(&sight->plan->graph, sight->probe, (int)reading);
}

eco_vector eco_sight_vector(const eco_sight *sight, eco_seen x) {
  return (eco_vector){eco_sight_reading(sight, x), eco_sight_reading(sight, (eco_seen)(x + 1))};
}

eco_expr eco_sight_weight(const eco_sight *sight) {
  return eco_sight_reading(sight, sight->weighted ? ECO_SEEN_WEIGHT : ECO_SEEN_COUNT);
}

eco_vector eco_sight_mean(const eco_sight *sight, eco_vector sum) {
  eco_graph *g = &sight->plan->graph;
  eco_expr total = ex_max(g, eco_sight_weight(sight), eco_number(g, 1e-30));
  return vec_scale(g, sum, ex_div(g, ECO_TRUE, total));
}

/* The first to ask shares the sight's one pass. A second asker gets a pass of its own, as does one
 * whose distance depends on what is seen. */
eco_vector eco_sight_crowding(eco_sight *sight, eco_expr within, eco_crowding crowding) {
  eco_graph *g = &sight->plan->graph;
  if (sight->has_crowding || eco_term_of(g, within)->sensed) {
    eco_sight *copy = ECO_NEW(g->region, eco_sight, 1, g->error);
    eco_probe *probe = eco_add_probe(g, sight->probe);
    if (!copy || !probe) return (eco_vector){0};
    *copy = *sight;
    copy->probe = probe;
    probe->data = sight = copy;
  }
  sight->has_crowding = true;
  sight->crowding = crowding;
  sight->probe->args[ECO_SIGHT_TOO_CLOSE] = within;
  return eco_sight_vector(sight, ECO_SEEN_CROWDING_X);
}

void eco_sight_define_readings(const eco_sight *sight, const char *name, eco_scope *scope,
                               eco_expr distance) {
  eco_graph *g = &sight->plan->graph;
  eco_expr count = eco_sight_reading(sight, ECO_SEEN_COUNT);
  eco_vector focus = eco_sight_vector(sight, ECO_SEEN_FOCUS_X);
  eco_scope_define(g, scope, name, "count", count, ECO_PLAIN);
  eco_scope_define(g, scope, name, "weight",
                   sight->weighted ? eco_sight_reading(sight, ECO_SEEN_SIGNED_WEIGHT) : count,
                   ECO_ANY_DIMENSION);
  eco_vector centre = vec_add(g, sight->plan->species[sight->observer].position,
                              eco_sight_mean(sight, eco_sight_vector(sight, ECO_SEEN_OFFSET_X)));
  eco_vector drift = eco_sight_mean(sight, eco_sight_vector(sight, ECO_SEEN_VELOCITY_X));
  eco_scope_define(g, scope, name, "centre.x", centre.x, ECO_LENGTH);
  eco_scope_define(g, scope, name, "centre.y", centre.y, ECO_LENGTH);
  eco_scope_define(g, scope, name, "centre.vx", drift.x, ECO_SPEED);
  eco_scope_define(g, scope, name, "centre.vy", drift.y, ECO_SPEED);
  eco_scope_define(
      g, scope, name, "centre.heading",
      vec_angle(g, vec_unit_or(g, drift, sight->plan->species[sight->observer].facing)), ECO_ANGLE);
  eco_scope_define(g, scope, name, "distance", distance, ECO_LENGTH);
  eco_scope_define(g, scope, name, "bearing", eco_sight_bearing(sight, focus), ECO_ANGLE);
}

eco_sight_limits eco_sight_read_limits(const eco_reader *pairs) {
  eco_sight_limits limits = {
      .inner = ECO_ABSENT,
      .angle = ECO_ABSENT,
      .nearest = eco_read(pairs, "nearest"),
      .where_blame = {.name = "where", .site = eco_site_of(pairs, "where")},
      .weight_blame = {.name = "weight", .site = eco_site_of(pairs, "weight")}};
  pairs->graph->draws_by_pair = true;
  limits.where = eco_read(pairs, "where");
  limits.weight = eco_read(pairs, "weight");
  pairs->graph->draws_by_pair = false;
  return limits;
}

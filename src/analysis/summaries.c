/* Summaries of a species. */
#include "analysis/summaries.h"

static double count(const eco_sample *s) { return s->group.count; }

static double total(const eco_sample *s) {
  double sum = 0;
  for (int i = 0; i < s->group.count; i++) sum += (double)s->values[i];
  return sum;
}

static double mean(const eco_sample *s) {
  return s->group.count ? total(s) / s->group.count : (double)NAN;
}

static double extreme(const eco_sample *s, double sign) {
  double best = -(double)INFINITY;
  for (int i = 0; i < s->group.count; i++) best = fmax(best, sign * (double)s->values[i]);
  return isfinite(mean(s)) ? sign * best : (double)NAN;
}

static double least(const eco_sample *s) { return extreme(s, -1); }
static double most(const eco_sample *s) { return extreme(s, 1); }

static double spread(const eco_sample *s) {
  double centre = mean(s), sum = 0;
  for (int i = 0; i < s->group.count; i++)
    sum += ((double)s->values[i] - centre) * ((double)s->values[i] - centre);
  return s->group.count ? sqrt(sum / s->group.count) : (double)NAN;
}

static double polarisation(const eco_sample *s) { return eco_polarisation(&s->group); }
static double milling(const eco_sample *s) { return eco_milling(&s->group); }
static double nearest(const eco_sample *s) {
  return eco_nearest_distance(&s->group, s->surveyor, s->error);
}
static double groups(const eco_sample *s) {
  return eco_group_count(&s->group, s->setting, s->surveyor, s->error);
}

const eco_summary_kind eco_summary_kinds[] = {
    {"count", "SPECIES", "How many there are.", ECO_OF_AGENTS, .compute = count,
     .gives = ECO_GIVES_THE_COUNT},
    {"total", "SPECIES, value", "The sum of a value.", ECO_OF_A_VALUE, .compute = total,
     .gives = ECO_GIVES_A_SUM},
    {"mean", "SPECIES, value", "Its mean.", ECO_OF_A_VALUE, .compute = mean,
     .gives = ECO_GIVES_A_MEAN},
    {"least", "SPECIES, value", "Its least.", ECO_OF_A_VALUE, .compute = least,
     .gives = ECO_GIVES_ONE_VALUE},
    {"most", "SPECIES, value", "Its greatest.", ECO_OF_A_VALUE, .compute = most,
     .gives = ECO_GIVES_ONE_VALUE},
    {"spread", "SPECIES, value", "Its standard deviation, dividing by the count.", ECO_OF_A_VALUE,
     .compute = spread, .gives = ECO_GIVES_A_SPREAD},
    {"polarisation", "SPECIES", "The length of the mean unit heading: 1 when all face one way.",
     ECO_OF_AGENTS, .compute = polarisation, .gives = ECO_GIVES_A_SHARE},
    {"milling", "SPECIES",
     "The size of the mean turning about their centre: 1 when all circle it one way.",
     ECO_OF_AGENTS, .compute = milling, .gives = ECO_GIVES_A_SHARE},
    {"nearest_distance", "SPECIES", "The mean distance to the nearest other.", ECO_OF_AGENTS,
     .compute = nearest, .dimension = ECO_LENGTH},
    {"groups", "SPECIES, link",
     "How many groups there are, where a gap of `link` or less joins two agents. A lone agent is a "
     "group.",
     ECO_WITH_A_SETTING, .compute = groups, .gives = ECO_GIVES_GROUPS},
    {0},
};

static eco_value read_second_argument(eco_parser *parser, const eco_summary_kind *kind,
                                      const eco_scope *scope, eco_error *error) {
  if (!eco_parser_accept(parser, ","))
    eco_reject(error, eco_parser_site(parser), "`%s` needs more; write %s(%s)", kind->name,
               kind->name, kind->arguments);
  return eco_parser_argument(parser, scope);
}

static eco_value read_summary(eco_summaries *summaries, eco_parser *parser,
                              const eco_summary_kind *kind) {
  eco_plan *plan = summaries->plan;
  eco_graph *g = &plan->graph;
  eco_word name = eco_parser_word(parser);
  int species = plan->population_count - 1;
  while (species >= plan->species_count && !eco_same(plan->species[species].name, name.text))
    species--;
  if (species < plan->species_count)
    species = eco_plan_find_species(plan, NULL, name.text, name.site);
  if (species < 0) return (eco_value){0};
  const eco_scope *scope = summaries->species_scopes[species];
  eco_summary summary = {kind, species, eco_input(g, ECO_SHARED), .setting = ECO_ZERO};
  eco_expr results[] = {ECO_TRUE, plan->species[species].facing.x, plan->species[species].facing.y};
  eco_value value = {0};
  if (kind->read_part) summary.subject = kind->read_part(plan, species, parser, name.site);
  if (kind->form == ECO_OF_A_VALUE) {
    value = read_second_argument(parser, kind, scope, g->error);
    results[1] = value.expr;
    results[2] = ECO_ZERO;
  } else if (kind->form == ECO_WITH_A_SETTING) {
    eco_value setting = read_second_argument(parser, kind, &plan->scope, g->error);
    summary.setting = setting.expr;
    if (eco_level_of(g, setting.expr) > ECO_SHARED ||
        !eco_dimensions_agree(setting.dimension, ECO_LENGTH))
      eco_reject(g->error, name.site, "`%s` needs one length for the whole species", kind->name);
  }
  if (eco_parser_accept(parser, ",")) results[0] = eco_parser_argument(parser, scope).expr;
  summary.condition = results[0], summary.value = results[1];
  if (eco_program_compile(&summary.program, g, results, 3, ECO_INDIVIDUAL))
    (void)ECO_APPEND(g->region, summaries->all, g->error, summary);
  return (eco_value){summary.result, .dimension = kind->read_part ? ECO_PLAIN : value.dimension};
}

static eco_value read_survey(eco_summaries *summaries, eco_parser *parser,
                             const eco_summary_kind *kind) {
  eco_graph *g = &summaries->plan->graph;
  eco_summary summary = {kind, .result = eco_input(g, ECO_SHARED),
                         .subject = kind->read(summaries->plan, parser)};
  (void)ECO_APPEND(g->region, summaries->all, g->error, summary);
  return (eco_value){.expr = summary.result};
}

const eco_summary_kind *eco_summary_kind_named(const eco_summaries *summaries, const char *name,
                                               eco_hint *hint) {
  for (int i = 0; i < summaries->kinds.count; i++)
    for (const eco_summary_kind *kind = summaries->kinds.items[i]; kind && kind->name; kind++) {
      if (eco_same(kind->name, name)) return kind;
      if (hint) eco_hint_offer(hint, kind->name);
    }
  return NULL;
}

static bool call(void *context, eco_parser *parser, const char *name, eco_value *result,
                 eco_hint *hint) {
  const eco_summary_kind *kind = eco_summary_kind_named(context, name, hint);
  if (kind) *result = (kind->survey ? read_survey : read_summary)(context, parser, kind);
  return kind;
}

bool eco_summaries_begin(eco_summaries *summaries, eco_plan *plan,
                         const eco_scope *const *species_scopes) {
  eco_graph *g = &plan->graph;
  *summaries = (eco_summaries){
      plan, species_scopes, summaries->kinds,
      .event_totals = ECO_NEW(g->region, eco_expr, plan->event_kinds.count, g->error),
      .scope = {.outer = &plan->scope, .call = call, .context = summaries}};
  for (int i = 0; summaries->event_totals && i < plan->event_kinds.count; i++) {
    summaries->event_totals[i] = eco_input(g, ECO_SHARED);
    eco_scope_define(g, &summaries->scope, "events", plan->event_kinds.items[i],
                     summaries->event_totals[i], ECO_PLAIN);
  }
  return !eco_failed(g->error);
}

const eco_summary *eco_summary_giving(const eco_summaries *summaries, eco_expr input) {
  for (int i = 0; i < summaries->all.count; i++)
    if (summaries->all.items[i].result == input) return &summaries->all.items[i];
  return NULL;
}

bool eco_summaries_needed(const eco_summaries *summaries, eco_query *query) {
  eco_graph *g = &summaries->plan->graph;
  bool *used =
      eco_allocate_zeroed(&g->region->allocator, (size_t)g->terms.count, sizeof *used, g->error);
  if (!used) return false;
  used[query->value] = true;
  eco_mark_used(g, used);
  for (int i = 0; i < summaries->all.count; i++)
    if (used[summaries->all.items[i].result])
      (void)ECO_APPEND(g->region, query->summaries, g->error, i);
  eco_free(&g->region->allocator, used);
  return !eco_failed(g->error);
}

/* A formula that fails leaves the summary without a value. It must not end a run, or watching
 * would change the result. */
static double take(const eco_summary *summary, eco_state *state, eco_summary_room *room,
                   eco_error *error) {
  if (summary->kind->survey)
    return summary->kind->survey(
        &(eco_survey){summary->subject, state, &room->values, &room->surveyor, error});
  const eco_population *population = &state->populations[summary->species];
  size_t stride = (size_t)population->count + ECO_MAX_LANES;
  float *x = eco_buffer_reserve(&room->values, &state->allocator, 5 * stride, sizeof *x, error);
  if (!x) return (double)NAN;
  float *y = x + stride, *first = y + stride, *second = first + stride, *included = x;
  eco_error ignored = {0};
  if (!eco_state_sweep(state, summary->species, &summary->program,
                       (float *[]){included, first, second}, 3, &ignored))
    return (double)NAN;
  int kept = 0;
  int32_t *rows = (int32_t *)(second + stride);
  for (int row = 0; row < population->count; row++) {
    if (included[row] == 0) continue;
    if (isnan(included[row])) return (double)NAN;
    x[kept] = population->columns[ECO_X][row], y[kept] = population->columns[ECO_Y][row];
    first[kept] = first[row], second[kept] = second[row];
    rows[kept++] = row;
  }
  eco_sample sample = {{kept, x, y, first, second, state->space},
                       first,
                       eco_shared_value(state, summary->setting),
                       &room->surveyor,
                       error,
                       population,
                       rows,
                       summary->subject};
  return summary->kind->compute(&sample);
}

double eco_summaries_ask(const eco_summaries *summaries, const eco_query *query, eco_state *state,
                         eco_summary_room *room, eco_error *error) {
  room->surveyor.allocator = &state->allocator;
  room->surveyor.simd = state->simd;
  for (int i = 0; i < query->summaries.count; i++) {
    const eco_summary *summary = &summaries->all.items[query->summaries.items[i]];
    state->shared.values[summary->result] = take(summary, state, room, error);
  }
  for (int i = 0; i < state->plan->event_kinds.count; i++)
    state->shared.values[summaries->event_totals[i]] = (double)state->event_totals[i];
  eco_shared_update(&state->shared, &state->plan->graph, ECO_SHARED);
  double value = eco_shared_value(state, query->value);
  return isfinite(value) ? value : (double)NAN;
}

void eco_summary_room_free(eco_summary_room *room) {
  if (!room->surveyor.allocator) return;
  eco_surveyor_free(&room->surveyor);
  eco_buffer_free(&room->values, room->surveyor.allocator);
}

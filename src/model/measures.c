/* A scenario's measures and occupancies, and the queries that a study adds to them. */
#include "expr/parse.h"
#include "model/model.h"
#include "model/module.h"
#include "model/monitors.h"

static const eco_statement measure_account[] = {
    {ODD_PHRASE, "= {value}.{doc? {doc}}{in_studies=mean? Its mean over a run is analysed.}"},
    {0},
};

const eco_table eco_measure_table = {
    .name = "measure",
    .account = measure_account,
    .doc =
        "A column of `measures.csv`, and a chart in the report. A bare expression stands for "
        "`value`. Measuring never changes a run: a measure that has no finite value is left blank.",
    .shorthand = "value",
    .keys = (const eco_key[]){{"value", ECO_EXPRESSION,
                               "An expression of summaries, such as `mean(deer, speed)`, and of "
                               "anything that the whole world shares.",
                               .required = true, .reach = ECO_WORLD_WIDE},
                              {"in_studies", ECO_TEXT,
                               "What a study that lists no `outcomes` takes of it: its `final` "
                               "value, or its `mean` over the run.",
                               "final", .choices = (const char *const[]){"final", "mean", NULL}},
                              {"doc", ECO_TEXT, .prose = true, .doc = "What it means."},
                              {0}},
};

const eco_builtin eco_measure_names[] = {
    {"events.KIND", "How many events of that kind there have been, as in `events.kill`."},
    {"OCCUPANCY.PLACE", "The count so far in one place of an occupancy. The cells of a grid of up "
                        "to 400 are `cell_1` and so on, row by row from the north-west."},
    {"OCCUPANCY.error",
     "Its mean absolute difference from what was `observed`, once scaled to the same total."},
    {0},
};

/* A unit is shown only where it is sure. Measures, traits and some summaries have one that
 * expressions do not check, so it is looked up when one of those is the whole formula. */
static eco_dimension dimension_of(const eco_model *model, eco_value value) {
  if (value.dimension) return value.dimension;
  for (int i = 0; i < model->measures.count; i++)
    if (model->measures.items[i].query.value == value.expr)
      return model->measures.items[i].query.dimension;
  const eco_summary *summary = eco_summary_giving(&model->summaries, value.expr);
  if (!summary || summary->kind->form != ECO_OF_A_VALUE)
    return summary ? summary->kind->dimension : ECO_ANY_DIMENSION;
  const eco_term *term = eco_term_of(&model->plan.graph, summary->value);
  return term->op == ECO_OP_COLUMN
             ? model->plan.species[summary->species].columns.items[term->payload].written_dimension
             : ECO_ANY_DIMENSION;
}

static bool compile_query(eco_model *model, const eco_scope *scope, const eco_node *formula,
                          uint64_t stream, eco_query *query) {
  eco_graph *g = &model->plan.graph;
  eco_value value = eco_parse(g, scope, formula->text, formula->site, stream);
  *query = (eco_query){value.expr, .dimension = dimension_of(model, value)};
  if (eco_level_of(g, query->value) > ECO_SHARED)
    return eco_reject(g->error, formula->site,
                      "this is one value for all, so a random draw must be inside a summary");
  return eco_summaries_needed(&model->summaries, query);
}

static bool build_measure(eco_model *model, const eco_reader *scenario, eco_entry entry) {
  eco_graph *g = &model->plan.graph;
  const char *name = entry.key->text;
  eco_reader own;
  if (eco_same(name, "step") || eco_same(name, "time"))
    return eco_reject(g->error, entry.key->site,
                      "measures.csv already has a column `%s`; choose another name", name);
  if (!eco_reader_open(&own, scenario, entry.value, &eco_measure_table, name)) return false;
  const eco_node *formula = eco_given(&own, "value");
  eco_measure measure = {.info = {name, eco_record_text(&own.record, "doc"), formula->text},
                         .averaged = eco_record_choice(&own.record, "in_studies")};
  return compile_query(model, &model->summaries.scope, formula, own.stream, &measure.query) &&
         ECO_APPEND(g->region, model->measures, g->error, measure);
}

bool eco_occupancies_build(eco_model *model, const eco_reader *reader) {
  eco_plan *plan = &model->plan;
  const eco_node *all = eco_given(reader, "occupancy");
  for (int i = 0; i < eco_node_count(all); i++) {
    const eco_tally *tally = eco_occupancy_build(plan, reader, all->entries[i]);
    if (!tally || !ECO_APPEND(plan->graph.region, model->occupancies, plan->graph.error, tally))
      return false;
  }
  return true;
}

bool eco_measures_build(eco_model *model, const eco_reader *reader) {
  eco_graph *g = &model->plan.graph;
  const eco_scope **scopes =
      ECO_NEW(&model->region, const eco_scope *, model->plan.population_count, g->error);
  if (!scopes) return false;
  for (int i = 0; i < model->plan.population_count; i++)
    scopes[i] = &model->behaviours[i].senses.scope;
  if (!eco_summaries_begin(&model->summaries, &model->plan, scopes)) return false;
  for (int i = 0; i < model->occupancies.count; i++)
    eco_occupancy_define(model->occupancies.items[i], g, &model->summaries.scope);
  for (int i = 0; i < model->plan.figures.count; i++) {
    eco_published own = model->plan.figures.items[i];
    eco_scope_define(g, &model->summaries.scope, own.owner, own.name, own.input, own.dimension);
  }
  eco_monitors_end_rules(model);
  const eco_node *all = eco_given(reader, "measures");
  for (int i = 0; i < eco_node_count(all); i++)
    if (!build_measure(model, reader, all->entries[i])) return false;

  model->query_scope = model->summaries.scope;
  model->query_scope.outer = &model->summaries.scope;
  memset(&model->query_scope.symbols, 0, sizeof model->query_scope.symbols);
  model->query_scope.index = (eco_name_index){0};
  for (int i = 0; i < model->measures.count; i++) {
    const eco_measure *measure = &model->measures.items[i];
    eco_scope_define(g, &model->query_scope, NULL, measure->info.name, measure->query.value,
                     ECO_ANY_DIMENSION);
  }
  return !eco_failed(g->error);
}

bool eco_query_compile(eco_model *model, const eco_node *formula, eco_query *query) {
  return compile_query(model, &model->query_scope, formula, eco_text_hash(formula->text), query);
}

bool eco_model_add_query(eco_model *model, const eco_node *formula, eco_query *query,
                         eco_error *error) {
  model->plan.graph.error = error;
  bool added = eco_query_compile(model, formula, query);
  model->plan.graph.error = NULL;
  return added;
}

/* Reads a study's design. */
#include "study/design.h"

#include "base/number.h"
#include "base/text.h"

#define RANGES(name)                                                                               \
  { name, ECO_PAIR, "The least and the most value of each parameter.", .holds = ECO_NAMED }
#define HOW_MANY(name, doc, default_value)                                                         \
  { name, ECO_NUMBER, doc, default_value, .range = ECO_BETWEEN(2, ECO_MAX_RUNS) }

static const eco_table span_table = {
    .name = "span",
    .doc = "Evenly spaced values, from end to end.",
    .keys = (const eco_key[]){{"from", ECO_NUMBER, "The first.", .required = true},
                              {"to", ECO_NUMBER, "The last.", .required = true},
                              {"count", ECO_NUMBER, "How many.", .required = true,
                               .range = ECO_BETWEEN(2, 1000000)},
                              {0}},
};

static const eco_table parts[] = {
    [ECO_GRID] = {.name = "grid",
                  .doc = "Every combination of the listed values. Effects are taken against each "
                         "parameter's first value.",
                  .keys = (const eco_key[]){{"grid", ECO_NUMBERS | ECO_RECORD,
                                             "The values of each parameter.", .holds = ECO_NAMED,
                                             .table = &span_table},
                                            {0}}},
    [ECO_CONDITIONS] = {.name = "conditions",
                        .doc = "Named conditions. Effects are taken against the first.",
                        .keys = (const eco_key[]){{"conditions", ECO_SETTINGS,
                                                   "What each one changes; `{}` for nothing.",
                                                   .holds = ECO_NAMED, .any_names = true},
                                                  {0}}},
    [ECO_LATIN_HYPERCUBE] =
        {.name = "latin_hypercube",
         .doc = "Random points that cover each range evenly. It reports each "
                "parameter's correlation with each outcome.",
         .keys = (const eco_key[]){RANGES("latin_hypercube"),
                                   HOW_MANY("samples", "How many points.", "100"),
                                   {"by_ratio", ECO_TEXT,
                                    "Parameters whose ranges are covered evenly in the logarithm.",
                                    .holds = ECO_MANY},
                                   {0}}},
    [ECO_MORRIS] = {.name = "morris",
                    .doc = "Screens many parameters cheaply, by walks that move one at a time. "
                           "With k parameters, each walk is k + 1 "
                           "conditions. It reports the mean size of each one's effect over its "
                           "whole range (`mu_star`), the mean "
                           "(`mu`) and the standard deviation (`sigma`).",
                    .keys =
                        (const eco_key[]){
                            RANGES("morris"),
                            HOW_MANY("trajectories", "How many walks.", "20"),
                            {"levels", ECO_NUMBER,
                             "How many values each range is cut into; an even number.", "4",
                             .range = ECO_BETWEEN(2, 1000)},
                            {0}}},
    [ECO_SOBOL] =
        {.name = "sobol",
         .doc = "Shares out an outcome's variance among the parameters: alone (`first_order`), and "
                "with all their "
                "interactions (`total`). With k parameters, each sample is k + 2 conditions.",
         .keys = (const eco_key[]){RANGES("sobol"),
                                   HOW_MANY("samples", "How many samples.", "1000"),
                                   {0}}},
};

const eco_table eco_design_table = {
    .name = "design",
    .doc = "The conditions. Each is run once with every seed.",
    .parts =
        (const eco_table *const[]){&parts[0], &parts[1], &parts[2], &parts[3], &parts[4], NULL},
};

typedef struct {
  eco_design *design;
  const eco_model *model;
  eco_region *region;
  eco_error *error;
} reading;

bool eco_setting_read(const eco_model *model, const eco_node *name, const eco_node *value,
                      eco_setting *setting, eco_error *error) {
  if (eco_failed(error) || eco_parameter_find(model, name->text, name->site, error) < 0)
    return false;
  if (eco_model_read_setting(model, name->text, value->text, setting, error)) return true;
  eco_error_locate(error, value->site);
  return false;
}

static eco_factor *factor_for(const reading *r, const eco_node *name) {
  int parameter = eco_parameter_find(r->model, name->text, name->site, r->error);
  if (parameter < 0) return NULL;
  for (int i = 0; i < r->design->factors.count; i++)
    if (r->design->factors.items[i].parameter == parameter) return &r->design->factors.items[i];
  if (r->design->factors.count == ECO_MAX_FACTORS)
    return eco_reject(r->error, name->site, "a study may vary at most %d parameters",
                      ECO_MAX_FACTORS),
           NULL;
  eco_factor factor = {.parameter = parameter,
                       .declared = &r->model->parameters.items[parameter],
                       .info = eco_model_parameter(r->model, parameter)};
  if (!ECO_APPEND(r->region, r->design->factors, r->error, factor)) return NULL;
  return &r->design->factors.items[r->design->factors.count - 1];
}

/* Twelve digits hide the rounding of the sums, so that a claim can name a value such as 0.3. */
static bool read_span(const reading *r, eco_factor *factor, eco_entry entry) {
  eco_record span;
  eco_setting from, to;
  if (!eco_record_open(&span, entry.value, &span_table, entry.key->site, r->error) ||
      !eco_setting_read(r->model, entry.key, eco_record_get(&span, "from"), &from, r->error) ||
      !eco_setting_read(r->model, entry.key, eco_record_get(&span, "to"), &to, r->error))
    return false;
  if (from.value == to.value)
    return eco_reject(r->error, span.site, "`from` and `to` are the same");
  for (int64_t i = 0, last = eco_record_whole(&span, "count", r->error) - 1;
       i <= last && !eco_failed(r->error); i++) {
    double exact = (from.value * (double)(last - i) + to.value * (double)i) / (double)last, value;
    eco_number_scan(eco_number_text(fabs(exact), 12).text, &value);
    value = i == 0 ? from.value : i == last ? to.value : exact < 0 ? -value : value;
    eco_parameter_check(&r->model->parameters.items[factor->parameter], value, ECO_BAD_INPUT,
                        span.site, r->error);
    (void)ECO_APPEND(r->region, factor->values, r->error, value);
  }
  return !eco_failed(r->error);
}

static bool read_values(const reading *r, eco_entry entry) {
  eco_factor *factor = factor_for(r, entry.key);
  if (!factor) return false;
  if (entry.value->kind == ECO_NODE_MAP) return read_span(r, factor, entry);
  for (int i = 0; i < eco_node_item_count(entry.value); i++) {
    const eco_node *value = eco_node_item(entry.value, i);
    eco_setting setting;
    if (!eco_setting_read(r->model, entry.key, value, &setting, r->error)) return false;
    for (int j = 0; j < i && i < 1000; j++)
      if (factor->values.items[j] == setting.value)
        return eco_reject(r->error, value->site, "`%s` has the value %.40s twice", entry.key->text,
                          value->text);
    if (!ECO_APPEND(r->region, factor->values, r->error, setting.value)) return false;
  }
  bool backwards = r->design->kind != ECO_GRID && factor->values.items[0] > factor->values.items[1];
  return !backwards || eco_reject(r->error, entry.value->site,
                                  "a range is [least, most]; these are the wrong way round");
}

static bool read_conditions(const reading *r, const eco_node *all, const double *base) {
  for (const eco_entry *condition = all->entries; condition < all->entries + all->count;
       condition++) {
    if (strlen(condition->key->text) > 200)
      return eco_reject(r->error, condition->key->site,
                        "a condition's name may have at most 200 bytes");
    if (!ECO_APPEND(r->region, r->design->names, r->error, condition->key->text)) return false;
    for (int i = 0; i < condition->value->count; i++) {
      eco_entry entry = condition->value->entries[i];
      eco_factor *factor = factor_for(r, entry.key);
      eco_setting setting;
      if (!factor || !eco_setting_read(r->model, entry.key, entry.value, &setting, r->error))
        return false;
      while (factor->values.count < all->count)
        if (!ECO_APPEND(r->region, factor->values, r->error, base[factor->parameter])) return false;
      if (!factor->named) factor->named = ECO_NEW(r->region, bool, all->count, r->error);
      if (!factor->named) return false;
      factor->named[condition - all->entries] = true;
      factor->values.items[condition - all->entries] = setting.value;
    }
  }
  return true;
}

static void read_ratios(const reading *r, const eco_node *names) {
  for (int i = 0; i < eco_node_item_count(names); i++) {
    const eco_node *name = eco_node_item(names, i);
    eco_factor *own = r->design->factors.items, *end = own + r->design->factors.count;
    while (own < end && !eco_same(own->info->name, name->text)) own++;
    if (own == end || !(own->values.items[0] > 0) || own->info->whole)
      eco_reject(r->error, name->site,
                 "`%.80s` needs a range here that is above 0, and not of whole numbers",
                 name->text);
    else
      own->by_ratio = true;
  }
}

static double count_conditions(eco_design *design, const eco_record *record, eco_error *error) {
  double factors = design->factors.count, product = 1;
  if (design->kind == ECO_CONDITIONS) return design->names.count;
  if (design->kind == ECO_GRID) {
    for (int i = 0; i < design->factors.count; i++)
      product *= design->factors.items[i].values.count;
    return product;
  }
  design->samples =
      eco_record_whole(record, design->kind == ECO_MORRIS ? "trajectories" : "samples", error);
  if (design->kind != ECO_MORRIS)
    return (double)design->samples * (design->kind == ECO_SOBOL ? factors + 2 : 1);
  design->levels = (int)eco_record_whole(record, "levels", error);
  if (design->levels % 2)
    eco_reject(error, eco_record_site(record, "levels"), "`levels` must be even");
  return (double)design->samples * (factors + 1);
}

bool eco_design_read(eco_design *design, const eco_node *node, const eco_model *model,
                     const double *base, eco_region *region, eco_error *error) {
  *design = (eco_design){.conditions = 1};
  eco_record record;
  if (!node) return true;
  if (!eco_record_open(&record, node, &eco_design_table, node->site, error)) return false;
  design->kind = (eco_design_kind)(record.part - parts);
  const eco_node *all = eco_record_get(&record, record.part->name);
  reading r = {design, model, region, error};
  if (!all->count) return eco_reject(error, all->site, "`%s` is empty", record.part->name);
  if (design->kind == ECO_CONDITIONS) read_conditions(&r, all, base);
  for (int i = 0; design->kind != ECO_CONDITIONS && i < all->count && !eco_failed(error); i++)
    read_values(&r, all->entries[i]);
  if (design->kind == ECO_LATIN_HYPERCUBE && !eco_failed(error))
    read_ratios(&r, eco_record_get(&record, "by_ratio"));
  double conditions = eco_failed(error) ? 0 : count_conditions(design, &record, error);
  if (conditions > ECO_MAX_RUNS)
    return eco_reject(error, node->site, "this design has %s conditions, and the limit is %d runs",
                      ECO_SHOW(conditions), ECO_MAX_RUNS);
  design->conditions = (int64_t)conditions;
  return !eco_failed(error);
}

/* Parameters: the numbers of a scenario that can be set from outside it. */
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "model/model.h"
#include "space/field.h"

static const eco_statement parameter_account[] = {
    {ODD_TERMS, "{choices?{@name}.*\tWhether the parameter ${@name}$ has that value.}"},
    {ODD_OMITTED, "value range whole stands_for"},
    {0},
};

const eco_table eco_parameter_table = {
    .name = "parameter",
    .account = parameter_account,
    .doc = "A number that `--set` and the timeline can change, and that any expression can use. "
           "A bare number stands for `value`.",
    .shorthand = "value",
    .keys =
        (const eco_key[]){
            {"value", ECO_NUMBER | ECO_FLAG | ECO_TEXT,
             "Its value. A unit here is checked wherever the parameter is used or set.",
             .required = true},
            {"range", ECO_PAIR,
             .doc = "The least and the most that it may be set to. They cannot be formulas."},
            {"choices", ECO_TEXTS,
             .doc = "Names for its values, which count from 0. It is set by name, and an "
                    "expression asks `NAME.CHOICE`."},
            {"whole", ECO_FLAG, "It must be a whole number.", .default_text = "false"},
            {"fit", ECO_PAIR, .prose = true,
             .doc = "Offers it to `ecotone fit`, within this range. One above 0 is searched evenly "
                    "by ratio."},
            {"stands_for", ECO_TEXT,
             "What it is in real tracks. A fit with no `--fit` takes the arena and the number of "
             "animals from the data, and leaves `individuality` alone unless three are fitted. "
             "`tracker_jitter` is added to simulated fixes, as the standard deviation of an error "
             "along each axis.",
             "nothing",
             .choices =
                 (const char *const[]){"nothing", "arena_width", "arena_depth", "round_arena",
                                       "animals", "individuality", "tracker_jitter", NULL}},
            {"button", ECO_TEXT, .prose = true,
             .doc = "For a time: the lab shows a button with this label, which sets it to now."},
            {"ours", ECO_FLAG,
             "The scenario's `source` leaves this value open, so it is the modeller's choice. The "
             "report says so.",
             .default_text = "false", .prose = true},
            {"source", ECO_TEXT, .prose = true,
             .doc = "Where the value comes from, such as a paper. `ecotone describe` cites it."},
            {"doc", ECO_TEXT, .prose = true, .doc = "What it means."},
            {0}},
};

static bool read_value(eco_parameter *parameter, const char *text, eco_site site, double *value,
                       eco_error *error) {
  eco_quantity quantity;
  eco_hint hint = eco_hint_for(text);
  for (int i = 0; i < parameter->info.choice_count; i++) {
    if (eco_same(parameter->info.choices[i], text)) return *value = i, true;
    eco_hint_offer(&hint, parameter->info.choices[i]);
  }
  if (hint.count && !eco_is_digit(*text))
    return eco_reject(error, site, "`%s` has no choice `%.80s`%s", parameter->info.name, text,
                      eco_hint_text(&hint));
  if (!eco_quantity_read(text, &quantity, site, error)) return false;
  if (!eco_dimensions_agree(quantity.dimension, parameter->dimension))
    return eco_reject(error, site, "`%s` is %s, but `%.80s` is %s", parameter->info.name,
                      eco_dimension_name(parameter->dimension), text,
                      eco_dimension_name(quantity.dimension));
  if (!parameter->dimension) parameter->dimension = quantity.dimension;
  *value = quantity.value;
  return true;
}

static bool read_choices(eco_parameter *parameter, eco_plan *plan, const eco_record *record) {
  eco_graph *g = &plan->graph;
  const eco_node *list = eco_record_get(record, "choices");
  int count = eco_node_item_count(list);
  const char **choices = ECO_NEW(g->region, const char *, count + 1, g->error);
  for (int i = 0; choices && i < count; i++) {
    choices[i] = eco_node_item(list, i)->text;
    if (!*choices[i] || choices[i][eco_name_length(choices[i])])
      return eco_reject(g->error, eco_node_item(list, i)->site,
                        "a choice needs a name of letters, digits and _");
    eco_scope_define(g, &plan->scope, parameter->info.name, choices[i],
                     ex_equal(g, parameter->input, eco_number(g, i)), ECO_PLAIN);
  }
  parameter->info.choices = choices, parameter->info.choice_count = count;
  return choices && eco_record_either(record, "choices", "range", g->error);
}

static void note_unit(eco_parameter *parameter, const char *value) {
  double number;
  char one[64];
  eco_quantity quantity;
  value += strspn(value, "+- ");
  size_t length = eco_number_scan(value, &number);
  const char *unit = value + length + strspn(value + length, " ");
  if (!length || !*unit) unit = parameter->dimension == ECO_ANGLE ? "deg" : parameter->info.unit;
  snprintf(one, sizeof one, "1 %s", unit);
  parameter->written_unit = unit;
  parameter->written_scale =
      eco_quantity_read(one, &quantity, ECO_NOWHERE, &(eco_error){0}) ? quantity.value : 1;
}

static eco_digits in_units(const eco_parameter *parameter, double value, int digits) {
  return eco_number_text(value / parameter->written_scale, digits);
}

eco_written eco_parameter_write(const eco_parameter *parameter, double value, int digits) {
  eco_written written;
  snprintf(written.text, sizeof written.text, "%s",
           value >= 0 && value < parameter->info.choice_count
               ? parameter->info.choices[(int)value]
               : in_units(parameter, value, digits).text);
  return written;
}

static bool read_parameter(eco_parameter *parameter, const eco_record *record, eco_error *error) {
  eco_parameter_info *info = &parameter->info;
  const eco_node *value = eco_record_get(record, "value"), *range = eco_record_get(record, "range");
  bool flag;
  info->doc = eco_record_text(record, "doc");
  info->button = eco_record_text(record, "button");
  info->ours = eco_record_flag(record, "ours");
  info->whole = eco_record_flag(record, "whole");
  info->least = -(double)INFINITY, info->most = (double)INFINITY;
  if (eco_flag_read(value->text, &flag) && !range)
    info->whole = true, info->least = 0, info->most = 1;
  if (info->choice_count) info->whole = true, info->least = 0, info->most = info->choice_count - 1;
  if (!read_value(parameter, value->text, value->site, &info->value, error)) return false;
  for (int i = 0; range && i < 2; i++) {
    const eco_node *end = eco_node_item(range, i);
    if (!read_value(parameter, end->text, end->site, i ? &info->most : &info->least, error))
      return false;
  }
  if (range && info->least > info->most)
    return eco_reject(error, range->site,
                      "a range is [least, most]; these are the wrong way round");
  const eco_node *fit = eco_record_get(record, "fit");
  for (int i = 0; fit && i < 2; i++)
    if (!read_value(parameter, eco_node_item(fit, i)->text, fit->site, &parameter->fit[i], error))
      return false;
  if (fit && !(parameter->fit[0] < parameter->fit[1]))
    return eco_reject(error, fit->site, "`fit` is [least, most]");
  parameter->offered = fit,
  parameter->stands_for = (eco_stands_for)eco_record_choice(record, "stands_for");
  info->unit = eco_dimension_unit(parameter->dimension);
  note_unit(parameter, value->text);
  return eco_parameter_check(parameter, info->value, ECO_BAD_INPUT, value->site, error);
}

static bool is_used(const eco_reader *scenario, const char *name) {
  ECO_EACH_KEY(key, &eco_scenario_table) {
    if (!key->table || key->table == &eco_parameter_table || eco_same(key->name, "uncertainty"))
      continue;
    const eco_node *section = eco_given(scenario, key->name);
    if (section && eco_node_uses(section, name)) return true;
  }
  return false;
}

bool eco_parameter_is_misread(const eco_parameter *parameter, const char *text,
                              eco_error *warning) {
  eco_quantity bare;
  if (parameter->written_scale == 1 || parameter->dimension == ECO_PLAIN ||
      !eco_quantity_read(text, &bare, ECO_NOWHERE, &(eco_error){0}) || bare.dimension ||
      bare.value == 0)
    return false;
  return !eco_reject(warning, ECO_NOWHERE,
                     "%.40s has no unit, so it is in %s, though `%s` is written in %s", text,
                     parameter->info.unit, parameter->info.name, parameter->written_unit);
}

bool eco_parameter_check_typed(const eco_parameter *parameter, const char *text, eco_site site,
                               eco_error *error) {
  if (!eco_parameter_is_misread(parameter, text, &(eco_error){0})) return true;
  const char *name = parameter->info.name;
  return eco_reject(
      error, site,
      "%.40s has no unit, and `%s` is written in %s; do you mean %s=%.40s%s or %s=%.40s%s?", text,
      name, parameter->written_unit, name, text, parameter->written_unit, name, text,
      parameter->info.unit);
}

static void check_range_units(eco_plan *plan, const eco_parameter *parameter,
                              const eco_node *range) {
  eco_error warning = {0};
  for (int i = 0; range && i < 2 && !eco_failed(&warning); i++)
    if (eco_parameter_is_misread(parameter, eco_node_item(range, i)->text, &warning))
      eco_plan_warn(plan, range->site, "%s", warning.message);
}

bool eco_parameters_build(eco_model *model, const eco_reader *reader) {
  eco_plan *plan = &model->plan;
  eco_graph *g = &plan->graph;
  const eco_node *all = eco_given(reader, "params");
  for (int i = 0; i < eco_node_count(all); i++) {
    const eco_node *name = all->entries[i].key;
    eco_parameter parameter = {.info.name = name->text, .input = eco_input(g, ECO_PARAMETRIC)};
    eco_record record;
    if (!eco_plan_claim_name(plan, NULL, name->text, name->site) ||
        !eco_record_open(&record, all->entries[i].value, &eco_parameter_table, name->site,
                         g->error) ||
        !read_choices(&parameter, plan, &record) ||
        !read_parameter(&parameter, &record, g->error) ||
        !ECO_APPEND(g->region, model->parameters, g->error, parameter))
      return false;
    eco_scope_define(g, &plan->scope, NULL, name->text, parameter.input, parameter.dimension);
    if (!eco_failed(g->error))
      plan->scope.symbols.items[plan->scope.symbols.count - 1].value.in_years =
          parameter.dimension == ECO_TIME && parameter.written_scale == ECO_YEAR;
    (void)ECO_APPEND(g->region, g->ranges, g->error,
                     (eco_input_range){parameter.input, parameter.info.least, parameter.info.most});
    check_range_units(plan, &parameter, eco_record_get(&record, "range"));
    if (!is_used(reader, name->text) && parameter.stands_for != ECO_FOR_TRACKER_JITTER)
      eco_plan_warn(plan, name->site,
                    "nothing uses the parameter `%s`, so setting it changes nothing", name->text);
  }
  return !eco_failed(g->error);
}

bool eco_parameters_fix(eco_model *model) {
  eco_plan *plan = &model->plan;
  bool *used = ECO_NEW(&model->region, bool, plan->graph.terms.count, plan->graph.error);
  if (!used) return false;
  used[plan->size.x] = used[plan->size.y] = used[model->plan.tick_length] = true;
  for (const eco_species *own = plan->species; own < plan->species + plan->population_count; own++)
    used[own->dt] = used[own->think] = used[own->tile] = used[own->grid.cell.x] = true;
  for (int i = 0; i < plan->fixed.count; i++) used[plan->fixed.items[i]] = true;
  eco_mark_used(&plan->graph, used);
  for (int i = 0; i < model->parameters.count; i++)
    model->parameters.items[i].info.fixed = used[model->parameters.items[i].input];

  for (const eco_species *own = plan->species; own < plan->species + plan->species_count; own++) {
    used[model->behaviours[own->index].first.count] = true;
    for (int i = 0; i < own->trait_order.count; i++)
      used[own->columns.items[own->trait_order.items[i]].start] = true;
  }
  if (plan->terrain) used[plan->terrain->columns.items[ECO_LEVEL].start] = true;
  eco_mark_used(&plan->graph, used);
  for (int i = 0; i < model->parameters.count; i++)
    model->parameters.items[i].info.initial = used[model->parameters.items[i].input];
  return true;
}

int eco_parameter_find(const eco_model *model, const char *name, eco_site site, eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < model->parameters.count; i++) {
    if (eco_same(model->parameters.items[i].info.name, name)) return i;
    eco_hint_offer(&hint, model->parameters.items[i].info.name);
  }
  eco_reject(error, site, "there is no parameter `%.80s`%s", name,
             hint.count ? eco_hint_text(&hint) : "; the scenario has none under `params`");
  return -1;
}

bool eco_parameter_check(const eco_parameter *parameter, double value, eco_status status,
                         eco_site site, eco_error *error) {
  const eco_parameter_info *info = &parameter->info;
  const char *unit = parameter->written_unit, *gap = *unit ? " " : "";
  if (!isfinite(value))
    return eco_fail(error, status, site, "`%s` must be a finite number", info->name);
  if (value < info->least || value > info->most)
    return eco_fail(
        error, status, site,
        "`%s` must be from %s to %s%s%s, and %s%s%s is not; its `range` in the scenario sets that",
        info->name, in_units(parameter, info->least, 10).text,
        in_units(parameter, info->most, 10).text, gap, unit, in_units(parameter, value, 10).text,
        gap, unit);
  if (info->whole && value != floor(value))
    return eco_fail(error, status, site, "`%s` must be a whole number, and %s is not", info->name,
                    ECO_SHOW(value));
  return true;
}

bool eco_parameter_check_live(const eco_parameter *parameter, eco_site site, eco_error *error) {
  return !parameter->info.fixed || eco_reject(error, site,
                                              "`%s` sets the world's size, a grid, its step or a "
                                              "period, so it cannot change during a run",
                                              parameter->info.name);
}

bool eco_model_read_setting(const eco_model *model, const char *name, const char *value,
                            eco_setting *setting, eco_error *error) {
  eco_error_clear(error);
  setting->parameter = eco_parameter_find(model, name, ECO_NOWHERE, error);
  if (setting->parameter < 0) return false;
  eco_parameter parameter = model->parameters.items[setting->parameter];
  return read_value(&parameter, value, ECO_NOWHERE, &setting->value, error) &&
         eco_parameter_check(&parameter, setting->value, ECO_BAD_INPUT, ECO_NOWHERE, error);
}

int eco_parameter_standing_for(const eco_model *model, eco_stands_for what) {
  int found = model->parameters.count;
  while (found-- && model->parameters.items[found].stands_for != what) continue;
  return found;
}

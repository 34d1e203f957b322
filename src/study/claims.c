/* Reads a study's claims. */
#include "study/study.h"

enum { HIGHER, LOWER, SAME };
static const char *const expectations[] = {
    [HIGHER] = "higher", [LOWER] = "lower", [SAME] = "same", NULL};
static const char *const statistics[] = {[ECO_OF_MEAN] = "mean",
                                         [ECO_OF_RATIO] = "ratio",
                                         [ECO_OF_SPREAD] = "spread",
                                         [ECO_OF_RELATIVE_SPREAD] = "relative_spread",
                                         NULL};

const eco_table eco_claim_table = {
    .name = "claim",
    .doc =
        "An expectation. It **holds** when the whole 95% interval is as expected, **fails** when "
        "none of it is, and "
        "is otherwise **unclear**. It needs `expect`, or one or both of `at_least` and `at_most`.",
    .keys =
        (const eco_key[]){
            {"claim", ECO_TEXT, "The claim, in words.", .required = true},
            {"published", ECO_TEXT, .doc = "What the source reports, to show beside ours."},
            {"outcome", ECO_TEXT, "The outcome that it is about.", .required = true},
            {"in", ECO_TEXT | ECO_SETTINGS,
             .doc = "A condition's name, or values of some of the varied parameters. Where several "
                    "conditions match, each seed gives their mean. The default is all."},
            {"against", ECO_TEXT | ECO_SETTINGS,
             .doc = "Conditions to compare with, seed by seed."},
            {"statistic", ECO_TEXT,
             "`mean` is the mean, or with `against` the mean difference. `ratio` divides the two "
             "means. `spread` is the standard deviation between seeds within a condition, and "
             "`relative_spread` is that over the mean.",
             "mean", .choices = statistics},
            {"expect", ECO_TEXT, "How `in` compares with `against`. `same` needs a `margin`.",
             .choices = expectations},
            {"margin", ECO_NUMBER,
             "The largest difference that counts as none. For a ratio, it is the distance from 1.",
             .range = ECO_ABOVE(0)},
            {"at_least", ECO_NUMBER, .doc = "The least that the statistic is expected to be."},
            {"at_most", ECO_NUMBER, .doc = "The most."},
            {0}},
};

bool eco_selects(const eco_selection *selection, const eco_design *design, int64_t condition) {
  for (int i = 0; i < selection->values.count; i++)
    if (eco_design_value(design, condition, selection->values.items[i].parameter) !=
        selection->values.items[i].value)
      return false;
  return selection->condition < 0 || selection->condition == condition;
}

int64_t eco_next_selected(const eco_selection *selection, const eco_design *design, int64_t after) {
  if (selection->condition >= 0) return after < selection->condition ? selection->condition : -1;
  while (++after < design->conditions)
    if (eco_selects(selection, design, after)) return after;
  return -1;
}

static bool select_by_name(const eco_design *design, eco_selection *selection, const eco_node *name,
                           eco_error *error) {
  eco_hint hint = eco_hint_for(name->text);
  selection->text = name->text;
  for (int i = 0; i < design->names.count; i++) {
    if (eco_same(design->names.items[i], name->text)) return selection->condition = i, true;
    eco_hint_offer(&hint, design->names.items[i]);
  }
  return eco_reject(error, name->site, "there is no condition `%.80s`%s", name->text,
                    hint.count ? eco_hint_text(&hint)
                               : "; pick conditions by their values, as {name: 1}");
}

static bool select_by_value(eco_study *study, eco_selection *selection, eco_entry entry,
                            eco_error *error) {
  const eco_design *design = &study->design;
  eco_setting setting;
  if (!eco_setting_read(study->model, entry.key, entry.value, &setting, error)) return false;
  int factor = 0;
  while (factor < design->factors.count &&
         design->factors.items[factor].parameter != setting.parameter)
    factor++;
  if (factor == design->factors.count || design->samples)
    return eco_reject(error, entry.key->site,
                      "`%s` is not varied by a grid or by named conditions, so it cannot pick any",
                      entry.key->text);
  bool occurs = false;
  for (int i = 0; i < design->factors.items[factor].values.count; i++)
    occurs |= design->factors.items[factor].values.items[i] == setting.value;
  if (!occurs)
    return eco_reject(error, entry.value->site, "no condition has `%s` at %.40s", entry.key->text,
                      entry.value->text);
  selection->text = eco_region_format(
      &study->region, error, "%s%s%s=%s", selection->values.count ? selection->text : "",
      selection->values.count ? " " : "", entry.key->text, ECO_SHOW(setting.value));
  return ECO_APPEND(&study->region, selection->values, error, (eco_setting){factor, setting.value});
}

static bool read_selection(eco_study *study, eco_selection *selection, const eco_node *node,
                           eco_error *error) {
  *selection = (eco_selection){.condition = -1, .text = "all"};
  if (!node) return true;
  if (node->kind == ECO_NODE_TEXT) return select_by_name(&study->design, selection, node, error);
  for (int i = 0; i < node->count; i++)
    if (!select_by_value(study, selection, node->entries[i], error)) return false;
  bool any = study->design.kind != ECO_CONDITIONS;
  for (int i = 0; i < study->design.names.count; i++)
    any |= eco_selects(selection, &study->design, i);
  return any || eco_reject(error, node->site, "no condition has all of these values");
}

static bool read_expectation(eco_claim_spec *claim, const eco_record *record, eco_error *error) {
  bool expects = eco_record_get(record, "expect"),
       same = expects && eco_record_choice(record, "expect") == SAME;
  double null = claim->statistic == ECO_OF_RATIO,
         margin = eco_record_number(record, "margin", 0, error);
  claim->least = eco_record_number(record, "at_least", -(double)INFINITY, error);
  claim->most = eco_record_number(record, "at_most", (double)INFINITY, error);
  if (expects == (isfinite(claim->least) || isfinite(claim->most)))
    return eco_reject(error, record->site,
                      "a claim needs either `expect`, or `at_least` and `at_most`");
  if (same != (margin > 0))
    return eco_reject(
        error, record->site,
        "`expect: same` and `margin` go together: say how large a difference would matter");
  if (claim->statistic == ECO_OF_MEAN && strchr(eco_record_text(record, "margin"), '%'))
    return eco_reject(error, eco_record_site(record, "margin"),
                      "a margin in percent needs `statistic: ratio`");
  if (claim->least > claim->most)
    return eco_reject(error, record->site, "`at_least` is more than `at_most`");
  if (!claim->compares && (expects || claim->statistic == ECO_OF_RATIO))
    return eco_reject(error, record->site,
                      "this claim needs `against`, to say what it is compared with");
  if (claim->compares && claim->statistic >= ECO_OF_SPREAD)
    return eco_reject(error, record->site, "a spread cannot be compared `against` another");
  claim->strict = expects && !same;
  if (expects && eco_record_choice(record, "expect") != LOWER) claim->least = null - margin;
  if (expects && eco_record_choice(record, "expect") != HIGHER) claim->most = null + margin;
  return !eco_failed(error);
}

/* A bare number is in the outcome's own unit. A study that has run is never refused. */
static bool check_units(const eco_study *study, const eco_claim_spec *claim,
                        const eco_record *record, eco_error *error) {
  static const char *const marks[] = {"margin", "at_least", "at_most"};
  bool has_unit = claim->statistic == ECO_OF_MEAN || claim->statistic == ECO_OF_SPREAD;
  eco_dimension own = has_unit ? study->outcomes.items[claim->outcome].dimension : ECO_PLAIN;
  for (int i = 0; i < ECO_COUNT_OF(marks) && !study->sampler && !study->stored; i++) {
    const eco_node *mark = eco_record_get(record, marks[i]);
    eco_quantity quantity;
    if (mark && eco_quantity_read(mark->text, &quantity, mark->site, error) &&
        !eco_dimensions_agree(quantity.dimension, own))
      return eco_reject(error, mark->site, "`%s` must be %s, as this claim's statistic is",
                        marks[i], eco_dimension_name(own));
  }
  return !eco_failed(error);
}

static int find_outcome(const eco_study *study, const eco_node *name, eco_error *error) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < study->outcomes.count; i++) {
    if (eco_same(study->outcomes.items[i].name, name->text)) return i;
    eco_hint_offer(&hint, study->outcomes.items[i].name);
  }
  eco_reject(error, name->site, "there is no outcome `%.80s`%s", name->text, eco_hint_text(&hint));
  return -1;
}

bool eco_claims_read(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_node *all = eco_record_get(record, "claims");
  for (int i = 0; i < eco_node_item_count(all); i++) {
    eco_record own;
    if (!eco_record_open(&own, eco_node_item(all, i), &eco_claim_table, all->site, error))
      return false;
    eco_claim_spec claim = {.text = eco_record_text(&own, "claim"),
                            .published = eco_record_text(&own, "published"),
                            .outcome = find_outcome(study, eco_record_get(&own, "outcome"), error),
                            .statistic = (eco_statistic)eco_record_choice(&own, "statistic"),
                            .compares = eco_record_get(&own, "against")};
    if (claim.outcome < 0 || !read_selection(study, &claim.in, eco_record_get(&own, "in"), error) ||
        !read_selection(study, &claim.against, eco_record_get(&own, "against"), error) ||
        !read_expectation(&claim, &own, error) || !check_units(study, &claim, &own, error) ||
        !ECO_APPEND(&study->region, study->claims, error, claim))
      return false;
  }
  return true;
}

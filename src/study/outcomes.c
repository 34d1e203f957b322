/* Reads a study's outcomes and series, or makes the default ones. */
#include "study/sampler.h"
#include "study/study.h"
#include "study/viability.h"

#define FROM_KEY                                                                                   \
  {                                                                                                \
    "from", ECO_NUMBER, "The start of the window. The default is the end of the burn-in.",         \
        .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)                                            \
  }
#define TO_KEY                                                                                     \
  {                                                                                                \
    "to", ECO_NUMBER,                                                                              \
        "The end of the window. A run goes on past `stop_when` to reach it, and has no value if "  \
        "it cannot. The default is the end of the run.",                                           \
        .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)                                            \
  }
#define EVERY_KEY                                                                                  \
  {                                                                                                \
    "every", ECO_NUMBER, "Looks only this often, to save time. 0 is every step.", "0",             \
        .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)                                            \
  }

#define OF_A_VALUE(key, text)                                                                      \
  {                                                                                                \
    .name = key, .doc = text, .keys = (const eco_key[]) {                                          \
      {key, ECO_EXPRESSION, .doc = "The value."}, FROM_KEY, TO_KEY, EVERY_KEY, { 0 }               \
    }                                                                                              \
  }

#define OF_EVENTS(key, text)                                                                       \
  {                                                                                                \
    .name = key, .doc = text, .keys = (const eco_key[]) {                                          \
      {key, ECO_TEXT, .doc = "The kind of event."},                                                \
          {"species", ECO_TEXT, .doc = "Only those of this species."},                             \
          {"other_species", ECO_TEXT, .doc = "Only those done to this species."},                  \
          {"detail", ECO_TEXT, .doc = "Only those with this detail."}, FROM_KEY, TO_KEY, {         \
        0                                                                                          \
      }                                                                                            \
    }                                                                                              \
  }

static const eco_table parts[] = {
    [ECO_FINAL] = {.name = "final",
                   .doc = "A value when the run ends.",
                   .keys = (const eco_key[]){{"final", ECO_EXPRESSION, .doc = "The value."}, {0}}},
    [ECO_MEAN] = OF_A_VALUE(
        "mean", "The mean of a value over a window, with each step weighted by its length."),
    [ECO_LEAST] = OF_A_VALUE("least", "The least that a value was in a window."),
    [ECO_MOST] = OF_A_VALUE("most", "The most that a value was in a window."),
    [ECO_EVENTS] = OF_EVENTS("events", "How many events there were in a window."),
    [ECO_BURSTINESS] =
        OF_EVENTS("burstiness", "How bursty events were: (s - m) / (s + m), where m and s are the "
                                "mean and standard deviation of the gaps "
                                "between them. It is -1 for clockwork, about 0 for events at "
                                "random, and nears 1 for bursts. It needs three events."),
    [ECO_TIME_UNTIL] = {.name = "time_until",
                        .doc = "The time from the end of the burn-in until a condition first "
                               "holds. A run that never gets there has a "
                               "blank, and 0 in the column `NAME_reached`. Means and claims are "
                               "then of the restricted mean: the time spent waiting, up to when "
                               "those runs ended.",
                        .keys = (const eco_key[]){{"time_until", ECO_EXPRESSION,
                                                   .doc = "The condition."},
                                                  EVERY_KEY,
                                                  {0}}},
    [ECO_REBOUND] =
        OF_A_VALUE("rebound", "How far a value ends a window above the least that it was."),
};

static const eco_table fall_part = {
    .name = "time_to_fall",
    .doc = "As `time_until`, until a value has fallen from what it was at the end of the burn-in.",
    .keys = (const eco_key[]){
        {"time_to_fall", ECO_EXPRESSION, .doc = "The value."},
        {"by", ECO_NUMBER, "By what share.", "0.9", .range = ECO_BETWEEN(0.001, 1)},
        EVERY_KEY,
        {0}}};

const eco_table eco_outcome_table = {
    .name = "outcome",
    .doc = "One number from each run. Its expressions may use all that a measure may, and the "
           "scenario's measures by name.",
    .keys = (const eco_key[]){{"doc", ECO_TEXT, "What it means.", .prose = true}, {0}},
    .parts = (const eco_table *const[]){&parts[0], &parts[1], &parts[2], &parts[3], &parts[4],
                                        &parts[5], &parts[6], &parts[7], &fall_part, NULL},
};

static int read_species(const eco_study *study, const eco_record *record, const char *key,
                        eco_error *error) {
  const eco_node *name = eco_record_get(record, key);
  if (!name) return -1;
  eco_plan plan = study->model->plan;
  plan.graph.error = error;
  return eco_plan_find_species(&plan, NULL, name->text, name->site);
}

static bool read_events(const eco_study *study, eco_outcome *outcome, const eco_record *record,
                        eco_error *error) {
  const eco_node *kind = eco_record_get(record, record->part->name);
  outcome->species = read_species(study, record, "species", error);
  outcome->other_species = read_species(study, record, "other_species", error);
  outcome->detail = eco_record_get(record, "detail") ? eco_record_text(record, "detail") : NULL;
  eco_hint hint = eco_hint_for(kind->text);
  for (const char *name; (name = eco_model_event_kind(study->model, outcome->event_kind));
       outcome->event_kind++) {
    if (eco_same(name, kind->text)) return !eco_failed(error);
    eco_hint_offer(&hint, name);
  }
  return eco_reject(error, kind->site, "the scenario has no `%.80s` events%s", kind->text,
                    eco_hint_text(&hint));
}

static bool read_outcome(eco_study *study, eco_entry entry, eco_error *error) {
  eco_record record;
  if (!eco_record_open(&record, entry.value, &eco_outcome_table, entry.key->site, error))
    return false;
  eco_outcome outcome = {entry.key->text,
                         eco_record_text(&record, "doc"),
                         entry.key->site,
                         record.part == &fall_part ? ECO_TIME_UNTIL
                                                   : (eco_tally_kind)(record.part - parts),
                         .from = study->burn_in,
                         .to = (double)INFINITY};
  if (record.part == &fall_part) outcome.fall = eco_record_number(&record, "by", 0.9, error);
  if (eco_record_key(&record, "every"))
    outcome.every = eco_record_number(&record, "every", 0, error);
  if (eco_record_key(&record, "from")) {
    outcome.from = eco_record_number(&record, "from", outcome.from, error);
    outcome.to = eco_record_number(&record, "to", outcome.to, error);
  }
  if (outcome.from < study->burn_in || outcome.to <= outcome.from)
    eco_reject(error, record.site,
               "a window must begin after the burn-in and before its own end; both count from the "
               "start of the run");
  bool read = !eco_failed(error) &&
              (outcome.tally == ECO_EVENTS || outcome.tally == ECO_BURSTINESS
                   ? read_events(study, &outcome, &record, error)
                   : eco_model_add_query(study->model, eco_record_get(&record, record.part->name),
                                         &outcome.query, error));
  return read && ECO_APPEND(&study->region, study->outcomes, error, outcome);
}

/* SQLite takes names that differ only in case for one column. */
static bool is_among(const char *name, const char *const *names, int count) {
  for (int i = 0; i < count; i++)
    if (eco_same_ignoring_case(name, names[i])) return true;
  return false;
}

/* By a fixed column of the runs, by one of the first `parameters`, or by one of the first
 * `outcomes`. */
static bool is_taken(const eco_study *study, const char *name, int parameters, int outcomes) {
  static const char *const fixed[] = {"run",   "condition", "seed",  "status",     "hash",
                                      "steps", "time",      "error", "first_step", "series"};
  for (int i = 0; i < outcomes; i++)
    if (eco_same_ignoring_case(name, study->outcomes.items[i].name)) return true;
  if (study->viability && eco_same_ignoring_case(name, "viability")) return true;
  return is_among(name, fixed, ECO_COUNT_OF(fixed)) || is_among(name, study->headings, parameters);
}

static void head_parameters(eco_study *study, eco_error *error) {
  static const char *const of_summary[] = {"outcome", "runs", "mean",    "sd",
                                           "low",     "high", "missing", "censored"};
  for (int i = 0; i < study->columns.count; i++) {
    const char *name = eco_study_column_name(study, i);
    while (!eco_failed(error) && (is_taken(study, name, i, study->outcomes.count) ||
                                  is_among(name, of_summary, ECO_COUNT_OF(of_summary))))
      name = eco_region_format(&study->region, error, "param_%s", name);
    study->headings[i] = name;
  }
}

static bool check_names(eco_study *study, eco_site site, eco_error *error) {
  int parameters = study->columns.count, outcomes = study->outcomes.count;
  if (outcomes > ECO_MAX_OUTCOMES)
    return eco_reject(error, site, "a study may have at most %d outcomes; list the ones you want",
                      ECO_MAX_OUTCOMES);
  for (int i = 0; i < outcomes; i++) {
    const eco_outcome *outcome = &study->outcomes.items[i];
    const char *name = outcome->name,
               *reached = eco_region_format(&study->region, error, "%s_reached", name);
    if (outcome->tally == ECO_TIME_UNTIL && is_taken(study, reached, parameters, outcomes))
      name = reached;
    if (name == reached || is_taken(study, name, parameters, i))
      return eco_reject(error, outcome->site,
                        "runs.csv already has a column `%s`; give this outcome another name", name);
  }
  return !eco_failed(error);
}

static void add_default(eco_study *study, const char *name, const char *doc, eco_outcome outcome,
                        eco_error *error) {
  while (!eco_failed(error) && is_taken(study, name, study->columns.count, study->outcomes.count))
    name = eco_region_format(&study->region, error, "final_%s", name);
  outcome.name = name, outcome.doc = doc;
  outcome.from = study->burn_in, outcome.to = (double)INFINITY;
  outcome.species = outcome.other_species = -1;
  (void)ECO_APPEND(&study->region, study->outcomes, error, outcome);
}

static void add_default_outcomes(eco_study *study, eco_error *error) {
  const eco_model *model = study->model;
  for (int i = 0; i < model->plan.species_count; i++)
    add_default(
        study, eco_region_format(&study->region, error, "final_%s", model->plan.species[i].name),
        "How many are alive at the end.",
        (eco_outcome){.tally = ECO_FINAL, .query.value = model->plan.species[i].count}, error);
  for (int i = 0; i < model->plan.event_kinds.count; i++)
    add_default(
        study,
        eco_region_format(&study->region, error, "%s_events", model->plan.event_kinds.items[i]), "",
        (eco_outcome){.tally = ECO_EVENTS, .event_kind = i}, error);
  for (int i = 0; i < model->measures.count; i++) {
    const eco_measure *measure = &model->measures.items[i];
    add_default(
        study, measure->info.name, measure->info.doc,
        (eco_outcome){.tally = measure->averaged ? ECO_MEAN : ECO_FINAL, .query = measure->query},
        error);
  }
}

static void add_default_series(eco_study *study, eco_error *error) {
  const eco_model *model = study->model;
  for (int i = 0; i < model->plan.species_count + model->measures.count && i < ECO_MAX_SERIES;
       i++) {
    int measure = i - model->plan.species_count;
    eco_series series = measure < 0 ? (eco_series){model->plan.species[i].name,
                                                   .query.value = model->plan.species[i].count}
                                    : (eco_series){model->measures.items[measure].info.name,
                                                   .query = model->measures.items[measure].query};
    (void)ECO_APPEND(&study->region, study->series, error, series);
  }
}

bool eco_outcomes_read(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_node *outcomes = eco_record_get(record, "outcomes"),
                 *series = eco_record_get(record, "series");
  bool sampled = eco_record_get(record, "tracks");
  if (eco_record_get(record, "viability") && !eco_viability_read(study, record, error))
    return false;
  if (sampled && !eco_sampler_read(study, record, error)) return false;
  head_parameters(study, error);
  if (sampled) return check_names(study, eco_record_site(record, "tracks"), error);

  if (!eco_node_count(outcomes)) add_default_outcomes(study, error);
  for (int i = 0; i < eco_node_count(outcomes); i++)
    if (!read_outcome(study, outcomes->entries[i], error)) return false;

  study->series_chosen = series;
  if (!series) add_default_series(study, error);
  if (eco_node_count(series) > ECO_MAX_SERIES)
    return eco_reject(error, series->site, "a study may have at most %d series", ECO_MAX_SERIES);
  for (int i = 0; i < eco_node_count(series); i++) {
    eco_series own = {.name = series->entries[i].key->text};
    if (!eco_model_add_query(study->model, series->entries[i].value, &own.query, error) ||
        !ECO_APPEND(&study->region, study->series, error, own))
      return false;
  }
  return check_names(study, eco_record_site(record, "outcomes"), error);
}

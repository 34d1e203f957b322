/* Reads a study. */
#include "study/study.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "host/load.h"
#include "study/draws.h"
#include "study/sampler.h"
#include "study/viability.h"

const eco_table eco_study_table = {
    .name = "study",
    .doc = "The top level of a study file.",
    .keys =
        (const eco_key[]){
            {"format", ECO_NUMBER, "The version of this format.", "1", .prose = true},
            {"title", ECO_TEXT, "The report's heading.", .prose = true},
            {"doc", ECO_TEXT, "The question.", .prose = true},
            {"source", ECO_TEXT, "The paper whose claims it tests.", .prose = true},
            {"scenario", ECO_TEXT, "A shipped scenario, or a file found from the study's folder.",
             .required = true, .prose = true},
            {"set", ECO_SETTINGS, .doc = "Parameters for every run."},
            {"design", ECO_RECORD, "The conditions. Without it there is one.",
             .table = &eco_design_table},
            {"replicates", ECO_NUMBER,
             "How many seeds each condition is run with. The default is 10; 40 where the scenario "
             "has an `uncertainty`; or 1 for a design that "
             "samples. It can be raised later.",
             .prose = true, .range = ECO_BETWEEN(1, ECO_MAX_RUNS)},
            {"seed", ECO_NUMBER, "The first seed. The others count up from it.", "1",
             .prose = true},
            {"seeds", ECO_NUMBERS, .doc = "The seeds, instead of `seed` and `replicates`."},
            {"pair_seeds", ECO_FLAG,
             .doc =
                 "With `true`, every condition has the same seeds, which sharpens comparisons; "
                 "with "
                 "`false`, each run has its own. By default they are paired, but in a design that "
                 "samples, each sample or trajectory has its own."},
            {"steps", ECO_NUMBER, "The steps in a run, with its burn-in.",
             .range = ECO_BETWEEN(0, 1e15)},
            {"time", ECO_NUMBER,
             "Or how long a run lasts, with its burn-in. The default is the scenario's duration.",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"burn_in", ECO_NUMBER, "Outcomes and `stop_when` ignore this much of the start.", "0",
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"branch", ECO_FLAG,
             "Runs the burn-in once for each seed, without the design's values, and branches every "
             "condition from a snapshot of it.",
             .default_text = "false"},
            {"stop_when", ECO_EXPRESSION,
             .doc = "A run ends early when this holds. It goes on for `viability` alone, while "
                    "that species lives."},
            {"outcomes", ECO_RECORD,
             "What to take from each run. The default is every final count, event total and "
             "measure.",
             .holds = ECO_NAMED, .table = &eco_outcome_table},
            {"series", ECO_EXPRESSION,
             "What the report draws over time. The default is every count and measure.",
             .holds = ECO_NAMED, .any_names = true},
            {"viability", ECO_RECORD, "A species whose chance of extinction is to be reported.",
             .table = &eco_viability_table},
            {"tracks", ECO_RECORD, "Real animals to set the runs beside.",
             .table = &eco_sampler_table},
            {"claims", ECO_RECORD,
             "Expectations to judge. They can be changed without running anything again.",
             .holds = ECO_MANY, .table = &eco_claim_table, .prose = true},
            {0}},
};

eco_study *eco_study_create(eco_error *error) {
  eco_region region = eco_region_make(NULL);
  eco_study *study = ECO_NEW(&region, eco_study, 1, error);
  if (study) study->region = region, study->version = eco_version();
  return study;
}

void eco_study_destroy(eco_study *study) {
  if (!study) return;
  eco_model_destroy(study->model);
  eco_document_destroy(study->document);
  eco_region_free(&study->region);
}

typedef struct {
  const char *from;
} origin;

static eco_document *load_beside(void *context, const char *name, const char *from,
                                 eco_error *error) {
  return eco_load_document("scenarios", name, from ? from : ((const origin *)context)->from, NULL,
                           error);
}

static bool load_scenario(eco_study *study, const eco_record *record, eco_error *error) {
  eco_site site = eco_record_site(record, "scenario");
  study->scenario = eco_record_text(record, "scenario");
  if (!study->model)
    study->model = eco_model_compile(
        study->scenario,
        &(eco_loader){load_beside, &(origin){site.line ? site.file : NULL}, eco_load_data}, NULL,
        error);
  if (!study->model) return eco_error_locate(error, site.line ? site : ECO_NOWHERE), false;
  const char *path = eco_document_name(study->model->library.documents.items[0].document);
  study->scenario_is_shipped = eco_is_shipped_name(path);
  if (!study->scenario_is_shipped) study->scenario = path;
  return true;
}

static bool read_design(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_model *model = study->model;
  const eco_node *set = eco_record_get(record, "set");
  double *base = ECO_NEW(&study->region, double, model->parameters.count, error);
  if (!base) return false;
  for (int i = 0; i < model->parameters.count; i++) base[i] = model->parameters.items[i].info.value;
  if (eco_node_count(set) > ECO_MAX_FACTORS)
    return eco_reject(error, set->site, "a study may set at most %d parameters", ECO_MAX_FACTORS);
  for (int i = 0; i < eco_node_count(set); i++) {
    eco_setting setting;
    if (!eco_setting_read(model, set->entries[i].key, set->entries[i].value, &setting, error) ||
        !ECO_APPEND(&study->region, study->settings, error, setting))
      return false;
    base[setting.parameter] = setting.value;
  }
  return eco_design_read(&study->design, eco_record_get(record, "design"), model, base,
                         &study->region, error);
}

static bool list_columns(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_design *design = &study->design;
  for (int i = 0; i < design->factors.count; i++)
    (void)ECO_APPEND(&study->region, study->columns, error, design->factors.items[i].parameter);
  for (int i = 0; i < study->settings.count; i++) {
    eco_entry entry = eco_record_get(record, "set")->entries[i];
    bool varied = false;
    for (int j = 0; j < design->factors.count; j++)
      varied |= design->factors.items[j].parameter == study->settings.items[i].parameter;
    if (varied && !study->branches && design->kind != ECO_CONDITIONS)
      eco_reject(error, entry.key->site, "the study varies `%s`, so it cannot also be set",
                 entry.key->text);
    if (!varied)
      (void)ECO_APPEND(&study->region, study->columns, error, study->settings.items[i].parameter);
  }
  return !eco_failed(error);
}

static bool read_seed_list(eco_study *study, const eco_node *list, eco_error *error) {
  int count = eco_node_item_count(list);
  if (count > 10000)
    return eco_reject(error, list->site, "list at most 10000 seeds; `replicates` can give more");
  uint64_t *seeds = ECO_NEW(&study->region, uint64_t, count, error);
  for (int i = 0; seeds && i < count; i++) {
    const eco_node *seed = eco_node_item(list, i);
    if (!eco_seed_read(seed->text, &seeds[i], seed->site, error) ||
        !ECO_APPEND(&study->region, study->seeds, error, seed->text))
      return false;
    for (int j = 0; j < i; j++)
      if (seeds[j] == seeds[i])
        return eco_reject(error, seed->site,
                          "this seed is listed twice, so two replicates would be one run");
  }
  study->replicates = count;
  return seeds;
}

static bool read_seeds(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_node *list = eco_record_get(record, "seeds");
  study->replicates = eco_record_get(record, "replicates")
                          ? eco_record_whole(record, "replicates", error)
                      : study->design.samples ? 1
                      : study->drawn.count    ? 40
                                              : 10;
  bool must_pair = list || eco_record_flag(record, "branch");
  if (eco_record_get(record, "pair_seeds") || must_pair)
    study->seeding = eco_record_flag(record, "pair_seeds") || !eco_record_get(record, "pair_seeds")
                         ? ECO_SEEDS_PAIRED
                         : ECO_SEEDS_APART;
  if (study->seeding == ECO_SEEDS_APART && must_pair)
    return eco_reject(error, eco_record_site(record, "pair_seeds"),
                      "`seeds` and `branch` need seeds to be paired");
  if (!eco_record_either(record, "seeds", "replicates", error) ||
      !eco_record_either(record, "seeds", "seed", error) ||
      !eco_seed_read(eco_record_text(record, "seed"), &study->first_seed,
                     eco_record_site(record, "seed"), error) ||
      (list && !read_seed_list(study, list, error)))
    return false;
  if (eco_study_runs(study) > ECO_MAX_RUNS)
    return eco_reject(error, eco_record_site(record, "replicates"),
                      "this makes %" PRId64 " runs, and the limit is %d", eco_study_runs(study),
                      ECO_MAX_RUNS);
  return !eco_failed(error);
}

static bool read_length(eco_study *study, const eco_record *record, eco_error *error) {
  const eco_node *stop = eco_record_get(record, "stop_when");
  study->steps = eco_record_get(record, "steps") ? eco_record_whole(record, "steps", error) : -1;
  study->time = eco_record_number(record, "time", -1, error);
  study->burn_in = eco_record_number(record, "burn_in", 0, error);
  study->branches = eco_record_flag(record, "branch");
  study->stops = stop;
  if (study->branches && study->burn_in == 0)
    eco_reject(error, eco_record_site(record, "branch"),
               "`branch` needs a `burn_in` to branch from");
  const eco_graph *g = &study->model->plan.graph;
  bool lasts_as_written = study->time < 0 && study->steps < 0 &&
                          !eco_record_get(record, "tracks") &&
                          eco_level_of(g, study->model->duration.seconds) == ECO_CONSTANT;
  double length =
      lasts_as_written ? eco_constant_of(g, study->model->duration.seconds) : study->time;
  if (length >= 0 && study->burn_in > length)
    eco_reject(error, eco_record_site(record, "burn_in"),
               "`burn_in` is longer than the run, which includes it and lasts %s s",
               ECO_SHOW(length));
  return eco_record_either(record, "steps", "time", error) && !eco_failed(error) &&
         (!stop || eco_model_add_query(study->model, stop, &study->stop, error));
}

/* The default outcomes and series follow the scenario's order, which its own digest ignores. */
static uint64_t digest_of(const eco_study *study) {
  uint64_t digest =
      eco_combine(eco_record_digest(study->root, &eco_study_table, true), study->first_seed);
  for (int i = 0; i < study->outcomes.count; i++)
    digest = eco_substream(digest, study->outcomes.items[i].name);
  for (int i = 0; i < study->series.count; i++)
    digest = eco_substream(digest, study->series.items[i].name);
  return digest;
}

bool eco_study_read(eco_study *study, eco_error *error) {
  eco_record record;
  bool read = eco_check_format(study->root, error) &&
              eco_record_open(&record, study->root, &eco_study_table, ECO_NOWHERE, error) &&
              load_scenario(study, &record, error) && read_design(study, &record, error) &&
              eco_draws_list(study, error) && read_seeds(study, &record, error) &&
              read_length(study, &record, error) && list_columns(study, &record, error) &&
              eco_outcomes_read(study, &record, error) &&
              eco_study_check_settings(study, &record, error);
  if (read) eco_outcomes_classify(study);
  if (!read || !eco_claims_read(study, &record, error)) return false;
  const char *default_value =
      *study->model->info.title ? study->model->info.title : study->scenario;
  study->title = eco_record_get(&record, "title")
                     ? eco_record_text(&record, "title")
                     : eco_region_format(&study->region, error, "A study of %s", default_value);
  study->doc = eco_record_text(&record, "doc");
  study->source = eco_record_text(&record, "source");
  study->digest = digest_of(study);
  return !eco_failed(error);
}

int64_t eco_study_runs_per_seed(const eco_study *study) {
  const eco_design *design = &study->design;
  if (study->seeding == ECO_SEEDS_APART) return 1;
  return study->seeding == ECO_SEEDS_PAIRED || !design->samples || eco_study_ran_on_0_1(study)
             ? design->conditions
             : design->conditions / design->samples;
}

eco_warnings eco_study_warnings(const eco_study *study, eco_region *region, eco_error *error) {
  eco_warnings all = {0};
  for (int i = 0; eco_model_warning(study->model, i); i++) {
    const eco_error *own = eco_model_warning(study->model, i);
    eco_warnings_add(&all, eco_site_of_error(own), own->message, region, error);
  }
  for (int i = 0; i < study->warnings.count; i++)
    eco_warnings_add(&all, ECO_NOWHERE, study->warnings.items[i].message, region, error);
  for (int i = 0; study->sampler && i < eco_node_item_count(study->sampler->warnings); i++)
    eco_warnings_add(&all, ECO_NOWHERE, eco_node_item(study->sampler->warnings, i)->text, region,
                     error);
  return all;
}

uint64_t eco_study_seed(const eco_study *study, int64_t run) {
  int64_t replicate = run / eco_study_runs_per_seed(study);
  uint64_t seed = study->first_seed + (uint64_t)replicate;
  if (study->seeds.count)
    eco_seed_read(study->seeds.items[replicate], &seed, ECO_NOWHERE, &(eco_error){0});
  return seed;
}

eco_digits eco_study_seed_text(const eco_study *study, int64_t run) {
  const eco_node *first = eco_node_find(study->root, "seed");
  const char *given = study->seeds.count ? study->seeds.items[run / study->design.conditions]
                      : first            ? first->text
                                         : "";
  if (*given == '-') return eco_integer_text((int64_t)eco_study_seed(study, run));
  eco_digits text;
  snprintf(text.text, sizeof text.text, "%" PRIu64, eco_study_seed(study, run));
  return text;
}

double eco_study_value(const eco_study *study, int64_t condition, int column) {
  if (column < study->design.factors.count)
    return eco_design_value(&study->design, condition, column);
  int i = 0;
  while (study->settings.items[i].parameter != study->columns.items[column]) i++;
  return study->settings.items[i].value;
}

const char *eco_study_column_name(const eco_study *study, int column) {
  return eco_model_parameter(study->model, study->columns.items[column])->name;
}

/* A study's folder. */
#include "study/folder.h"

#include <unistd.h>

#include "study/findings.h"
#include "study/sampler.h"
#include "study/shard.h"
#include "study/slurm.h"

enum { SHARDS_PATIENCE = 10 }; /* seconds; another shard holds the lock only to write the plan */

static const eco_result_file files[] = {
    {ECO_PLAN_NAME, ECO_BEGINS("ECOPLAN\n"), ECO_STORE},
    {ECO_STORE_NAME, {"ECOS", 68}, ECO_STORE}, /* SQLite's application id */
    {.name = "runs.csv"},
    {"summary.csv", .signature = ECO_CONTAINS(",outcome,mean,low,high,runs,sd,")},
    {"claims.csv", .signature = ECO_BEGINS("claim,verdict,published,")},
    {"effects.csv", .signature = ECO_BEGINS("outcome,in,against,difference,")},
    {"sensitivity.csv", .signature = ECO_BEGINS("outcome,parameter,index,estimate,")},
    {"survival.csv", .signature = ECO_BEGINS("outcome,condition,time,at_risk,")},
    {"viability.csv", .signature = ECO_BEGINS("condition,time,extinct,low,high,")},
    {"viability_map.csv", .signature = ECO_BEGINS("condition,x,y,occupied")},
    {"comparison.json", .signature = ECO_CONTAINS("\"held_out\": [")},
    {.name = "fitted.yaml"},
    ECO_REPORT_FILE,
    {ECO_SLURM_TASK_SCRIPT, .signature = ECO_CONTAINS(" --shard \"$SLURM_ARRAY_TASK_ID/")},
    {ECO_SLURM_MERGE_SCRIPT, .signature = ECO_BEGINS("#!/bin/sh\nexec ")},
    {ECO_SLURM_RECEIPT, .signature = ECO_BEGINS("")},
    {0}};

static const eco_result_set results = {"study", .files = files};

/* Fails unless the stored runs are some of this study's. */
static bool check_same_study(const eco_study *study, const eco_study *stored, const char *folder,
                             eco_error *error) {
  const char *what = study->model->digest != stored->model->digest             ? "scenario has"
                     : study->digest != stored->digest                         ? "study has"
                     : eco_sampler_digest(study) != eco_sampler_digest(stored) ? "data have"
                                                                               : NULL;
  if (what)
    return eco_reject(error, ECO_NOWHERE,
                      "the %s changed since the results in `%s` were made, so they cannot be "
                      "mixed. Name another folder with --out, or add --force to replace them; "
                      "`ecotone study %s` carries on with the old one",
                      what, folder, folder);
  return stored->replicates <= study->replicates ||
         eco_reject(
             error, ECO_NOWHERE,
             "the study in `%s` has %d replicates, and this would drop some; add --replicates "
             "%d, or name another folder",
             folder, (int)stored->replicates, (int)stored->replicates);
}

static bool holds_a_study(const char *folder) {
  for (const eco_result_file *file = files; file->role == ECO_STORE; file++)
    if (eco_file_bears(eco_path_of("%s/%s", folder, file->name).text, file->signature)) return true;
  return false;
}

static bool holds_this_study(const char *folder, const eco_study *study) {
  eco_error differs = {0};
  eco_study *stored = eco_plan_study(folder, &differs);
  bool same = stored && check_same_study(study, stored, folder, &differs) &&
              eco_same(stored->version, study->version);
  eco_study_destroy(stored);
  return same;
}

bool eco_study_check_version(const eco_study *study, const char *folder, eco_error *error) {
  return eco_same(study->version, eco_version()) ||
         eco_reject(error, ECO_NOWHERE,
                    "Ecotone %.20s made the results in `%s`, and this is %s, so it cannot add to "
                    "them; `ecotone merge` still reports on them, and --force runs them afresh",
                    study->version, folder, eco_version());
}

/* The runs that are there stay another version's, whoever reports on them. */
static bool adopt_stored(const char *folder, eco_study *study, bool *found, eco_error *error) {
  eco_study *stored = eco_plan_study(folder, error);
  if (stored && check_same_study(study, stored, folder, error)) {
    if (study->stored && !eco_same(study->version, stored->version))
      eco_reject(
          error, ECO_NOWHERE,
          "Ecotone %.20s made the results in `%s`, and %.20s made these, so they cannot be mixed",
          stored->version, folder, study->version);
    study->version = eco_region_format(&study->region, error, "%s", stored->version);
    if (study->replicates > stored->replicates) eco_study_check_version(study, folder, error);
  }
  *found = stored;
  eco_study_destroy(stored);
  return !eco_failed(error);
}

static bool reserve_results(eco_folder *folder, const eco_study *study, eco_error *error) {
  for (const eco_result_file *file = files; file->name; file++)
    if ((file->role == ECO_STORE || eco_study_writes(study, file->name)) &&
        !eco_folder_reserve(folder, file->name, error))
      return false;
  return true;
}

static bool has_plan(const char *folder, const eco_bytes *plan) {
  eco_bytes old = {0};
  bool same = eco_file_read(eco_path_of("%s/" ECO_PLAN_NAME, folder).text, SIZE_MAX / 2, &old,
                            &(eco_error){0}) &&
              old.size == plan->size && memcmp(old.data, plan->data, old.size) == 0;
  eco_bytes_free(&old);
  return same;
}

static bool claim(eco_folder *folder, eco_study *study, eco_error *error) {
  const char *path = eco_folder_path(folder);
  bool found;
  if (!adopt_stored(path, study, &found, error)) return false;
  if (found) eco_folder_carry_on(folder);
  eco_bytes plan = {0};
  if (reserve_results(folder, study, error) && eco_plan_write(study, &plan, error) &&
      !has_plan(path, &plan)) {
    eco_writer *out = eco_folder_draft(folder, ECO_PLAN_NAME, error);
    if (out) eco_write_bytes(out, plan.data, plan.size);
    eco_folder_add(folder, error);
  }
  eco_bytes_free(&plan);
  eco_folder_carry_on(folder);
  return !eco_failed(error);
}

bool eco_study_folder_join(const char *path, eco_study *study, const eco_inputs *inputs,
                           eco_error *error) {
  eco_bytes plan = {0};
  bool there = eco_plan_write(study, &plan, error) && has_plan(path, &plan);
  eco_bytes_free(&plan);
  if (there || eco_failed(error)) return there;
  eco_folder *folder = eco_folder_open(
      (eco_folder_request){path, &results, inputs, .patience = SHARDS_PATIENCE}, error);
  bool joined = folder && claim(folder, study, error);
  eco_folder_close(folder);
  return joined;
}

static eco_path replacement_in(const eco_study_folder *f) {
  return eco_path_of("%s/" ECO_REPLACEMENT_NAME, f->path);
}

static eco_folder *open_part(const eco_study_folder *f, const char *path, eco_error *error) {
  return eco_folder_open(
      (eco_folder_request){path, &results, f->inputs, .force = f->forcing != ECO_NOT_FORCED},
      error);
}

/* A journal that a crash left would be taken for that of the next store of this name. */
static bool drop_runs(eco_folder *folder, eco_error *error) {
  return eco_shards_drop(folder, error) &&
         eco_folder_move(folder, ECO_STORE_NAME "-journal", NULL, error);
}

static bool discard_replacement(eco_study_folder *f, eco_error *error) {
  eco_folder *replacement = f->working;
  eco_path path = replacement_in(f);
  f->working = f->home;
  if (!drop_runs(replacement, error)) return eco_folder_close(replacement), false;
  eco_folder_discard(replacement, error);
  eco_remove_empty_folder(eco_path_of("%s/shards", path.text).text),
      eco_remove_empty_folder(eco_path_of("%s/slurm", path.text).text);
  eco_remove_empty_folder(path.text);
  return !eco_failed(error);
}

static bool must_replace(const eco_study_folder *f) {
  if (f->forcing == ECO_NOT_FORCED || !holds_a_study(f->path)) return false;
  return !holds_this_study(f->path, f->study) ||
         holds_this_study(replacement_in(f).text, f->study) ||
         (f->forcing == ECO_FORCED_TO_RERUN && eco_store_size(f->path) >= eco_study_runs(f->study));
}

/* What an earlier --force left of some other study was never whole, and gives way. */
static bool open_replacement(eco_study_folder *f, eco_error *error) {
  eco_path path = replacement_in(f);
  if (!reserve_results(f->home, f->study, error) || !eco_shards_check_idle(f->home, error))
    return false;
  if (holds_a_study(path.text) && !holds_this_study(path.text, f->study) &&
      !((f->working = open_part(f, path.text, error)) && discard_replacement(f, error)))
    return false;
  f->working = open_part(f, path.text, error);
  return f->working;
}

bool eco_study_folder_open(eco_study_folder *f, eco_error *error) {
  f->working = f->home = open_part(f, f->path, error);
  if (!f->home || (must_replace(f) && !open_replacement(f, error)) ||
      !claim(f->working, f->study, error))
    return false;
  const char *path = eco_folder_path(f->working);
  f->store = eco_store_open(path, f->study, error);
  return f->store && eco_shards_merge(path, f->study, eco_store_keeper(f->store), error);
}

void eco_study_folder_close(eco_study_folder *f) {
  eco_store_close(f->store);
  if (f->working != f->home) eco_folder_close(f->working);
  eco_folder_close(f->home);
  f->store = NULL, f->home = f->working = NULL;
}

bool eco_study_folder_replace(eco_study_folder *f, eco_error *error) {
  eco_store_close(f->store), f->store = NULL; /* on Windows, SQLite lets nobody rename it */
  return drop_runs(f->home, error) &&
         eco_folder_move(f->home, ECO_REPLACEMENT_NAME "/" ECO_STORE_NAME, ECO_STORE_NAME, error) &&
         eco_folder_move(f->home, ECO_REPLACEMENT_NAME "/" ECO_PLAN_NAME, ECO_PLAN_NAME, error) &&
         eco_folder_commit(f->home, error) && discard_replacement(f, error);
}

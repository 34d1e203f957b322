/* ecotone merge */
#include "cli/conclude.h"
#include "study/sampler.h"
#include "study/shard.h"

static eco_study *study_in(const char *folder, eco_error *error) {
  eco_study *study = eco_plan_study(folder, error);
  if (!study)
    eco_reject(error, ECO_NOWHERE,
               "`%s` is not a study's folder: it has no study.plan or results.sqlite", folder);
  return study;
}

/* Of folders that differ only in their replicates, takes the one with the most. */
static eco_study *fullest_study(const cli_call *call, eco_error *error) {
  eco_study *fullest = study_in(cli_value(call, NULL), error);
  for (int i = 1; fullest && cli_nth(call, NULL, i) && !eco_failed(error); i++) {
    eco_study *own = study_in(cli_nth(call, NULL, i), error), *spare = own;
    if (own && (own->digest != fullest->digest || own->model->digest != fullest->model->digest ||
                eco_sampler_digest(own) != eco_sampler_digest(fullest) ||
                !eco_same(own->version, fullest->version)))
      eco_reject(error, ECO_NOWHERE,
                 "`%s` holds another study, a changed scenario, or another version's runs, so it "
                 "cannot be mixed in",
                 cli_nth(call, NULL, i));
    if (own && own->replicates > fullest->replicates) spare = fullest, fullest = own;
    eco_study_destroy(spare);
  }
  if (!eco_failed(error)) return fullest;
  eco_study_destroy(fullest);
  return NULL;
}

/* Opening the folder has gathered what was in it already. */
static bool gather(const cli_call *call, const eco_study_folder *folder, eco_error *error) {
  for (int i = 0; cli_nth(call, NULL, i); i++) {
    const char *from = cli_nth(call, NULL, i);
    eco_keeper keeper = eco_store_keeper(folder->store);
    if (!eco_same_file(from, eco_folder_path(folder->working)) &&
        !(eco_store_merge(from, folder->study, keeper, error) &&
          eco_shards_merge(from, folder->study, keeper, error)))
      return false;
  }
  return true;
}

static int merge(cli_call *call, eco_error *error) {
  eco_study_folder folder = {cli_value(call, cli_value(call, "out") ? "out" : NULL),
                             fullest_study(call, error), &call->inputs,
                             .forcing = cli_value(call, "force") ? ECO_FORCED : ECO_NOT_FORCED};
  int status = folder.study && eco_study_folder_open(&folder, error) && gather(call, &folder, error)
                   ? cli_conclude(call, &folder, error)
                   : 0;
  eco_study_folder_close(&folder);
  eco_study_destroy(folder.study);
  return status;
}

static const cli_option options[] = {
    {"out", "DIR", .doc = "Gather them here (default: the first DIR)"},
    {"force", .doc = "Replace tables that were edited, or another study's results"},
    {0}};

const cli_command cli_merge = {
    "merge", "DIR...", "Gather a study's runs, and write its tables and report", 1, 100000,
    options, merge};

/* ecotone merge */
#include <unistd.h>

#include "cli/command.h"
#include "cli/conclude.h"
#include "study/folder.h"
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
    if (own && (own->digest != fullest->digest || own->model->digest != fullest->model->digest))
      eco_reject(error, ECO_NOWHERE,
                 "`%s` holds another study, or a changed scenario, so it cannot be mixed in",
                 cli_nth(call, NULL, i));
    if (own && own->replicates > fullest->replicates) spare = fullest, fullest = own;
    eco_study_destroy(spare);
  }
  if (!eco_failed(error)) return fullest;
  eco_study_destroy(fullest);
  return NULL;
}

static bool gather(const cli_call *call, const eco_study *study, eco_store *store, const char *out,
                   eco_error *error) {
  for (int i = 0; cli_nth(call, NULL, i); i++)
    if (!eco_shards_merge(cli_nth(call, NULL, i), study, eco_store_keeper(store), error))
      return false;
  return eco_shards_merge(out, study, eco_store_keeper(store), error);
}

static int merge(cli_call *call, eco_error *error) {
  const char *first = cli_value(call, NULL),
             *out = cli_value(call, "out") ? cli_value(call, "out") : first;
  eco_study *study = fullest_study(call, error);
  int lock = study ? eco_folder_lock(out, error) : -1;
  eco_store *store =
      lock >= 0 && eco_folder_claim(out, study, error) ? eco_store_open(out, study, error) : NULL;
  int status = store && gather(call, study, store, out, error)
                   ? cli_conclude(call, study, store, out, error)
                   : 0;
  eco_store_close(store);
  if (lock >= 0) close(lock);
  eco_study_destroy(study);
  return status;
}

const cli_command cli_merge = {
    "merge",
    "DIR...",
    "Gather a study's shards, and write its tables and report",
    1,
    100000,
    (const cli_option[]){{"out", "DIR", .doc = "Gather them here (default: the first DIR)"}, {0}},
    merge};

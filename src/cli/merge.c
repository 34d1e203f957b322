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

static bool gather(const cli_call *call, const eco_study *study, eco_store *store, const char *out,
                   eco_error *error) {
  for (int i = 0; cli_nth(call, NULL, i) && !eco_failed(error); i++) {
    const char *folder = cli_nth(call, NULL, i);
    eco_study *own = i ? study_in(folder, error) : NULL;
    if (own && (own->digest != study->digest || own->model->digest != study->model->digest))
      eco_reject(error, ECO_NOWHERE,
                 "`%s` holds another study, or a changed scenario, so it cannot be mixed in",
                 folder);
    if (!eco_failed(error)) eco_shards_merge(folder, study, eco_store_keeper(store), error);
    eco_study_destroy(own);
  }
  return !eco_failed(error) && eco_shards_merge(out, study, eco_store_keeper(store), error);
}

static int merge(cli_call *call, eco_error *error) {
  const char *first = cli_value(call, NULL),
             *out = cli_value(call, "out") ? cli_value(call, "out") : first;
  eco_study *study = study_in(first, error);
  int lock = study ? eco_folder_lock(out, error) : -1;
  eco_store *store =
      lock >= 0 && eco_folder_claim(out, study, error) ? eco_store_open(out, study, error) : NULL;
  int status =
      store && gather(call, study, store, out, error) ? cli_conclude(study, store, out, error) : 0;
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

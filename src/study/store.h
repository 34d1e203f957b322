/* results.sqlite: a table of runs, with the columns of runs.csv, and the study's plan. */
#ifndef ECO_STUDY_STORE_H
#define ECO_STUDY_STORE_H

#include "study/runner.h"

#define ECO_STORE_NAME "results.sqlite"

typedef struct eco_store eco_store;

/* Opens or makes the folder's store. Hold the folder's lock first. */
eco_store *eco_store_open(const char *folder, const eco_study *study, eco_error *error);
void eco_store_close(eco_store *store); /* drops whatever is not committed */

eco_keeper eco_store_keeper(eco_store *store);

/* Returns whether the run is there. A failure to read is kept for eco_store_check. */
bool eco_store_get(eco_store *store, int64_t run, eco_result *result);
bool eco_store_count(const eco_store *store, int64_t *ok, int64_t *failed, eco_error *error);
bool eco_store_check(const eco_store *store, eco_error *error);

/* Reads the plan out of a store. It leaves `plan` empty for a store that was never committed. */
bool eco_store_read_plan(const char *path, eco_bytes *plan, eco_error *error);

/* How many runs the folder's store holds, without changing it. It is 0 if that cannot be read. */
int64_t eco_store_size(const char *folder);

/* Gives `keeper` each run that it lacks from the folder's store, if it has one, and commits. */
bool eco_store_merge(const char *folder, const eco_study *study, eco_keeper keeper,
                     eco_error *error);

/* Keeps the runs that check one fit, which `digest` tells from any other. The rest are dropped. */
bool eco_store_keep_checks(eco_store *store, uint64_t digest, eco_keeper *keeper, eco_error *error);

/* Each outcome is NaN if the run is not there. */
void eco_store_get_check(eco_store *store, int64_t run, double *outcomes);

#endif

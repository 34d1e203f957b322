/* A study's folder: whose it is, and replacing what it holds. A study that is to replace another is
 * done in a folder inside, and takes the other's place only when it is whole. */
#ifndef ECO_STUDY_FOLDER_H
#define ECO_STUDY_FOLDER_H

#include "output/folder.h"
#include "study/plan.h"
#include "study/store.h"

#define ECO_REPLACEMENT_NAME "replacement.partial"

/* What --force does to runs that are already in the folder. Those of another study always go. */
typedef enum {
  ECO_NOT_FORCED,
  ECO_FORCED,         /* those of the same study are kept */
  ECO_FORCED_TO_RERUN /* they are kept only if that study is unfinished */
} eco_forcing;

/* Fill in the first four, and start the rest at zero. */
typedef struct {
  const char *path;
  eco_study *study;
  const eco_inputs *inputs;
  eco_forcing forcing;

  eco_folder *home;
  eco_folder *working; /* has the plan and the store: `home`, or the replacement's folder */
  eco_store *store;
} eco_study_folder;

/* Locks it, writes the plan, opens the store, and merges the shards that are there. It fails if any
 * result could not be written later. Close it even then. */
bool eco_study_folder_open(eco_study_folder *folder, eco_error *error);
void eco_study_folder_close(eco_study_folder *folder);

/* Commits drafts that were begun in `home`, with the replacement's plan and store, which it closes.
 */
bool eco_study_folder_replace(eco_study_folder *folder, eco_error *error);

/* Makes sure that the folder has this study's plan. Many shards may call this at once. */
bool eco_study_folder_join(const char *path, eco_study *study, const eco_inputs *inputs,
                           eco_error *error);

/* Fails if another version made the runs that are in the folder, so that none can be added. */
bool eco_study_check_version(const eco_study *study, const char *folder, eco_error *error);

#endif

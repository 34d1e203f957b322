/* A folder's staging area: its lock, its drafts, and the journal that puts several of them in place
 * as one. If a process is killed among the renames, the next to take the lock finishes them. */
#ifndef ECO_OUTPUT_STAGING_H
#define ECO_OUTPUT_STAGING_H

#include "output/draft.h"

#define ECO_STAGING_NAME ".ecotone.partial"

/* Both are paths within the folder. With no `to`, the file is removed. */
typedef struct {
  const char *from, *to;
} eco_move;

typedef struct {
  const char *folder;
  eco_region *region;
  int lock, drafts;
  ECO_LIST(eco_move) moves;
} eco_staging;

/* Waits `patience` seconds for another process to let go. Close it even when this fails. */
bool eco_staging_open(eco_staging *staging, const char *folder, double patience, eco_region *region,
                      eco_error *error);

/* Begins a draft of the file `name`. Returns where it is within the folder, or NULL. */
const char *eco_staging_draft(eco_staging *staging, eco_draft *draft, const char *name,
                              eco_error *error);

bool eco_staging_plan(eco_staging *staging, eco_move move, eco_error *error);

/* Makes the planned moves, in order. */
bool eco_staging_apply(eco_staging *staging, eco_error *error);

/* Removes what is left of the drafts, and lets go of the lock. */
void eco_staging_close(eco_staging *staging);

#endif

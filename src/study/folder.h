/* A study's folder: whose it is, who may write in it, and clearing it. */
#ifndef ECO_STUDY_FOLDER_H
#define ECO_STUDY_FOLDER_H

#include "study/plan.h"

/* Makes the folder, and keeps other processes from its store. Close the result; -1 is an error. */
int eco_folder_lock(const char *folder, eco_error *error);

/* Takes an open file for this process alone. Where a file system has no locks, it succeeds. */
bool eco_lock_file(int descriptor, const char *path, eco_error *error);

/* Writes the study's plan, unless the folder holds results of anything else. */
bool eco_folder_claim(const char *folder, eco_study *study, eco_error *error);

/* Removes a study's own files, and no others. */
void eco_folder_clear(const char *folder);

/* Calls `visit` with the path of each shard's file, until it returns false. */
bool eco_folder_each_shard(const char *folder, bool (*visit)(void *context, const char *path),
                           void *context);

#endif

/* A study's plan: the study and its scenario, frozen together. A folder's results are those of its
 * plan, whatever has since become of the files that it was made from. */
#ifndef ECO_STUDY_PLAN_H
#define ECO_STUDY_PLAN_H

#include "host/files.h"
#include "study/study.h"

#define ECO_PLAN_NAME "study.plan"

bool eco_plan_write(const eco_study *study, eco_bytes *bytes, eco_error *error);

/* Fills in a new study's root and model, ready for eco_study_read. It sets `*found` to false, and
 * does not fail, when the folder has no study in it. */
bool eco_plan_open(eco_study *study, const char *folder, bool *found, eco_error *error);

/* The folder's study, read; or NULL, with no error if there is none. */
eco_study *eco_plan_study(const char *folder, eco_error *error);

#endif

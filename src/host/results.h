/* The folder of results for one run. Rows go to disk as the run goes. */
#ifndef ECO_HOST_RESULTS_H
#define ECO_HOST_RESULTS_H

#include "report/run_page.h"

typedef struct eco_results eco_results;

/* Whether the folder holds any file that a run would write. */
bool eco_results_exist(const char *folder);

/* Whether the path ends in the name of such a file. */
bool eco_names_a_result(const char *path);

void eco_results_remove(const char *folder);

/* `tracks_every` is in steps, and 0 for no tracks. Results that are already there are replaced only
 * when the new ones are complete. */
eco_results *eco_results_open(const char *folder, const eco_model *model, int64_t tracks_every,
                              eco_error *error);

/* Call after creating the world, and after each step. */
bool eco_results_add(eco_results *results, eco_world *world, bool last, eco_error *error);

/* Leaves the results that were there before alone: these will go to `folder` instead. */
bool eco_results_divert(eco_results *results, const char *folder, eco_error *error);

/* Writes run.json and report.html, and closes everything. */
bool eco_results_finish(eco_results *results, const eco_world *world,
                        const eco_run_account *account, eco_error *error);
void eco_results_destroy(eco_results *results);

/* The text of run.json, to be freed with free; or NULL. */
char *eco_run_json(const eco_model *model, const eco_world *world, const eco_run_account *account,
                   eco_error *error);

#endif

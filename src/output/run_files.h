/* The results of one run. Rows go to disk as the run goes. */
#ifndef ECO_OUTPUT_RUN_FILES_H
#define ECO_OUTPUT_RUN_FILES_H

#include "output/folder.h"
#include "report/run_page.h"
#include "report/tables.h"

/* All that `run` and `serve` may write. */
extern const eco_result_set eco_run_results;

#define ECO_EXCHANGE_LOG "exchange.jsonl"
#define ECO_REPLAY_LOG "run.replay"

typedef struct eco_run_files eco_run_files;

typedef struct {
  eco_track_choice tracks;
  bool gis; /* see gis.h */
} eco_run_choices;

/* Reserves every name that it will write, and begins the tables. `choices` must outlive it. */
eco_run_files *eco_run_files_open(eco_folder *folder, const eco_model *model,
                                  const eco_world *world, const eco_run_choices *choices,
                                  eco_error *error);

/* Call after creating the world, and after each step. */
bool eco_run_files_add(eco_run_files *files, eco_world *world, bool last, eco_error *error);

/* Writes the rest, with run.json last, and commits the folder. */
bool eco_run_files_finish(eco_run_files *files, const eco_world *world,
                          const eco_run_account *account, eco_error *error);
void eco_run_files_destroy(eco_run_files *files);

/* The text of run.json, to be freed with free; or NULL. */
char *eco_run_json(const eco_model *model, const eco_world *world, const eco_run_account *account,
                   eco_error *error);

#endif

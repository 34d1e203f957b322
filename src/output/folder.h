/* A folder of results. Every command that writes several files does so through this.
 *
 * It locks the folder, and replaces old results only when the new are whole. It never removes or
 * replaces a file that the command reads, or one that Ecotone did not write; and one that has been
 * edited since needs `force`. */
#ifndef ECO_OUTPUT_FOLDER_H
#define ECO_OUTPUT_FOLDER_H

#include "output/draft.h"
#include "output/guards.h"
#include "report/page.h"

typedef enum {
  ECO_RESULT,
  ECO_TELLTALE, /* its signature shows that a folder with no record holds results */
  ECO_STORE     /* likewise; and since it changes in place, its signature alone makes it ours */
} eco_result_role;

typedef struct {
  const char *name;
  eco_signature signature; /* one that has no record is never removed unless it bears this */
  eco_result_role role;
} eco_result_file;

#define ECO_REPORT_FILE                                                                            \
  { "report.html", ECO_CONTAINS(ECO_PAGE_SIGNATURE), ECO_TELLTALE }

/* Every file that a command may write. */
typedef struct {
  const char *command;
  const eco_result_file *files; /* ends with an empty one */
  const char *ending;           /* of further files, whose names come from the scenario; or NULL */
} eco_result_set;

typedef struct {
  const char *path;
  const eco_result_set *set;
  const eco_inputs *inputs; /* or NULL */
  bool force;
  bool fresh;      /* if `path` is there, take the first of PATH-2, PATH-3... that is not */
  double patience; /* how many seconds to wait for another process */
} eco_folder_request;

typedef struct eco_folder eco_folder;

/* Makes the folder and locks it. Returns NULL after an error. */
eco_folder *eco_folder_open(eco_folder_request request, eco_error *error);

/* Drops whatever is not committed. A folder that was made for nothing is removed. */
void eco_folder_close(eco_folder *folder);

/* Where the files will go. */
const char *eco_folder_path(const eco_folder *folder);

/* Says that these results bring the folder's own up to date, so they need no `force`. Files that
 * have no record, and so may have been edited, are moved to `earlier/`. */
void eco_folder_carry_on(eco_folder *folder);

/* Fails unless the file could be written. Call it for each, before the work begins. */
bool eco_folder_reserve(eco_folder *folder, const char *name, eco_error *error);

/* Whether a commit would replace or remove anything. */
bool eco_folder_holds_results(const eco_folder *folder);

/* Begins a file that appears at the next commit. Returns NULL after an error. */
eco_writer *eco_folder_draft(eco_folder *folder, const char *name, eco_error *error);

/* Begins files that grow under their own names, unless the folder holds results: then they are
 * drafts. */
bool eco_folder_stream(eco_folder *folder, const char *const *names, eco_writer **writers,
                       int count, eco_error *error);

/* A copy of a name that lasts as long as the folder, as a draft's must. */
const char *eco_folder_keep_name(eco_folder *folder, const char *name, eco_error *error);

/* Writes out a file that has been begun, and gives where it can be read until the commit. */
eco_path eco_folder_written(eco_folder *folder, const char *name, eco_error *error);

/* At the next commit, the file at `from` within the folder becomes `name`; or with no name, goes.
 * The caller vouches that it is Ecotone's. */
bool eco_folder_move(eco_folder *folder, const char *from, const char *name, eco_error *error);

/* Fails when any write so far has. */
bool eco_folder_check(const eco_folder *folder, eco_error *error);

/* Leaves the results that are there alone: the drafts will go to a new folder inside. */
bool eco_folder_divert(eco_folder *folder, const char *name, eco_error *error);

/* Puts the drafts in place as one, in the order that they were begun; unless `error` is set. With
 * `force`, the command's other results, from an earlier time, are removed. */
bool eco_folder_commit(eco_folder *folder, eco_error *error);

/* The same, for files that join the others rather than replace them. */
bool eco_folder_add(eco_folder *folder, eco_error *error);

/* Removes the command's files and its record, and closes it. */
bool eco_folder_discard(eco_folder *folder, eco_error *error);

#endif

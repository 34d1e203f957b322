/* A folder of results. */
#include "output/folder.h"

#include <errno.h>

#include "base/text.h"
#include "output/manifest.h"
#include "output/staging.h"

typedef struct {
  const char *name; /* NULL for a file that is to go */
  const char *from; /* where it is within the folder; NULL if it grows under its own name */
  eco_draft *draft; /* NULL for a file that is only moved */
} pending;

struct eco_folder {
  eco_region region;
  eco_folder_request request;
  eco_new_folders made;
  eco_staging staging;
  eco_manifest manifest;
  bool carries_on, replaces;
  const char *diverted; /* the folder inside that the drafts go to; or NULL */
  eco_path destination;
  ECO_LIST(pending) files;
};

typedef enum { ABSENT, INPUT, STRANGERS, OTHER_COMMANDS, UNRECORDED, OURS } standing;

static eco_path path_of(const eco_folder *folder, const char *name) {
  return eco_path_of("%s/%s", folder->made.path.text, name);
}

static const eco_result_file *described(const eco_folder *folder, const char *name) {
  const eco_result_file *file = folder->request.set->files;
  while (file->name && !eco_same(file->name, name)) file++;
  return file;
}

static standing standing_of(const eco_folder *folder, const char *name) {
  eco_path path = path_of(folder, name);
  const eco_result_file *file = described(folder, name);
  const eco_manifest_entry *entry = eco_manifest_find(&folder->manifest, name);
  eco_file_type type = eco_facts_of_entry(path.text).type;
  if (type == ECO_NO_FILE) return ABSENT;
  if (file->role == ECO_STORE)
    return eco_file_is_empty(path.text) || eco_file_bears(path.text, file->signature) ? OURS
                                                                                      : STRANGERS;
  if (eco_inputs_include(folder->request.inputs, path.text)) return INPUT;
  if (!entry || type != ECO_PLAIN_FILE) return STRANGERS;
  if (!eco_same(entry->command, folder->request.set->command)) return OTHER_COMMANDS;
  return entry->size == ECO_FOUND_UNRECORDED ? UNRECORDED : OURS;
}

static bool is_edited(const eco_folder *folder, const char *name) {
  const eco_manifest_entry *entry = eco_manifest_find(&folder->manifest, name);
  return entry && entry->size >= 0 && described(folder, name)->role != ECO_STORE &&
         !eco_file_is_unchanged(path_of(folder, name).text, entry->size, entry->checksum);
}

/* Version 0.1.0 kept no record, and a copy made with `cp *` has none. */
static bool recognise_results(eco_folder *folder, eco_error *error) {
  const eco_result_set *set = folder->request.set;
  bool recognised = false;
  for (int i = 0; i < folder->manifest.entries.count; i++)
    if (eco_same(folder->manifest.entries.items[i].command, set->command)) return true;
  for (const eco_result_file *file = set->files; file->name; file++)
    recognised |= file->role != ECO_RESULT && !eco_manifest_find(&folder->manifest, file->name) &&
                  eco_file_bears(path_of(folder, file->name).text, file->signature);
  for (const eco_result_file *file = set->files; recognised && file->name; file++)
    if (eco_is_file(path_of(folder, file->name).text) &&
        !eco_manifest_find(&folder->manifest, file->name))
      eco_manifest_put(&folder->manifest,
                       (eco_manifest_entry){file->name, set->command, ECO_FOUND_UNRECORDED, 0},
                       error);
  return !eco_failed(error);
}

/* Making a fresh folder is what claims it, so two runs that start together get one each. */
static bool make_folder(eco_folder *folder, eco_error *error) {
  const char *path = folder->request.path;
  if (!folder->request.fresh) return eco_new_folders_make(&folder->made, path, error);
  if (!eco_new_folders_make(&folder->made, eco_path_folder(path).text, error)) return false;
  for (;;) {
    eco_path unused = eco_path_unused(path);
    if (eco_make_folder(unused.text))
      return folder->made = (eco_new_folders){unused, folder->made.depth + 1}, true;
    if (errno != EEXIST)
      return eco_file_failed(error, ECO_IO_FAILED, "make the folder", unused.text);
  }
}

eco_folder *eco_folder_open(eco_folder_request request, eco_error *error) {
  eco_region region = eco_region_make(NULL);
  eco_folder *folder = ECO_NEW(&region, eco_folder, 1, error);
  if (!folder) return NULL;
  folder->region = region, folder->request = request;
  folder->manifest.region = &folder->region, folder->staging.lock = -1;
  const char *path = folder->made.path.text;
  if (!make_folder(folder, error) ||
      !eco_staging_open(&folder->staging, path, request.patience, &folder->region, error) ||
      !eco_manifest_read(&folder->manifest, path, error) || !recognise_results(folder, error))
    return eco_folder_close(folder), NULL;
  folder->destination = folder->made.path;
  for (const eco_result_file *file = request.set->files; file->name; file++)
    folder->replaces |= standing_of(folder, file->name) >= UNRECORDED;
  return folder;
}

/* Rows of a file that grows under its own name are kept, as far as they go. */
void eco_folder_close(eco_folder *folder) {
  if (!folder) return;
  for (const pending *file = folder->files.items; folder->files.count--; file++) {
    if (!file->from) eco_writer_flush(&file->draft->writer);
    if (file->draft) eco_draft_close(file->draft);
  }
  eco_staging_close(&folder->staging);
  eco_new_folders_remove_if_empty(&folder->made);
  eco_region region = folder->region;
  eco_region_free(&region);
}

const char *eco_folder_path(const eco_folder *folder) { return folder->destination.text; }
void eco_folder_carry_on(eco_folder *folder) { folder->carries_on = true; }
bool eco_folder_holds_results(const eco_folder *folder) { return folder->replaces; }

static bool refuse_to_replace(const eco_folder *folder, const char *whose, eco_error *error) {
  return eco_reject(error, ECO_NOWHERE,
                    "`%s` already holds %s; name another folder, or add --force to replace them",
                    folder->made.path.text, whose);
}

static bool may_write(const eco_folder *folder, const char *name, eco_error *error) {
  eco_path path = path_of(folder, name);
  standing own = standing_of(folder, name);
  if (own == INPUT) return eco_refuse_input(path.text, error);
  if (own == STRANGERS)
    return eco_reject(error, ECO_NOWHERE,
                      "`%s` is already there, and Ecotone did not write it; name another folder, "
                      "or move it away",
                      path.text);
  if (own == ABSENT || folder->request.force) return true;
  if (own == OTHER_COMMANDS) return refuse_to_replace(folder, "other results", error);
  if (!folder->carries_on) return refuse_to_replace(folder, "results", error);
  return !is_edited(folder, name) ||
         eco_reject(error, ECO_NOWHERE,
                    "`%s` has been edited since Ecotone wrote it; move it away, or add --force to "
                    "replace it",
                    path.text);
}

bool eco_folder_reserve(eco_folder *folder, const char *name, eco_error *error) {
  if (!may_write(folder, name, error)) return false;
  folder->replaces |= standing_of(folder, name) != ABSENT;
  return !folder->replaces || folder->request.force || folder->carries_on ||
         refuse_to_replace(folder, "results", error);
}

static eco_draft *add_draft(eco_folder *folder, const char *name, eco_error *error) {
  eco_draft *draft = ECO_NEW(&folder->region, eco_draft, 1, error);
  if (!draft || !ECO_APPEND(&folder->region, folder->files, error, (pending){name, NULL, draft}))
    return NULL;
  eco_draft_begin(draft, -1, path_of(folder, name).text);
  return draft;
}

eco_writer *eco_folder_draft(eco_folder *folder, const char *name, eco_error *error) {
  eco_draft *draft = eco_failed(error) ? NULL : add_draft(folder, name, error);
  const char *from = draft ? eco_staging_draft(&folder->staging, draft, name, error) : NULL;
  if (from) folder->files.items[folder->files.count - 1].from = from;
  return from ? &draft->writer : NULL;
}

static const char *name_at_destination(eco_folder *folder, const char *name, eco_error *error) {
  return folder->diverted
             ? eco_region_format(&folder->region, error, "%s/%s", folder->diverted, name)
             : name;
}

/* The record moves last, and with it all that was planned before. */
static bool apply_with(eco_folder *folder, const eco_manifest *manifest, eco_error *error) {
  eco_draft draft;
  const char *from = eco_staging_draft(&folder->staging, &draft, ECO_MANIFEST_NAME, error);
  if (!from) return false;
  eco_manifest_write(&draft.writer, manifest);
  eco_draft_flush(&draft, true, error);
  eco_draft_close(&draft);
  eco_move move = {from, name_at_destination(folder, ECO_MANIFEST_NAME, error)};
  return !eco_failed(error) && eco_staging_plan(&folder->staging, move, error) &&
         eco_staging_apply(&folder->staging, error);
}

/* They are recorded before they are made, so that a kill leaves none that seems a stranger's. */
bool eco_folder_stream(eco_folder *folder, const char *const *names, eco_writer **writers,
                       int count, eco_error *error) {
  for (int i = 0; i < count; i++)
    if (folder->replaces)
      writers[i] = eco_folder_draft(folder, names[i], error);
    else
      eco_manifest_put(
          &folder->manifest,
          (eco_manifest_entry){names[i], folder->request.set->command, ECO_STILL_GROWING, 0},
          error);
  if (folder->replaces || eco_failed(error) || !apply_with(folder, &folder->manifest, error))
    return !eco_failed(error);
  for (int i = 0; i < count; i++) {
    eco_draft *draft = add_draft(folder, names[i], error);
    if (!draft) return false;
    draft->descriptor = eco_open(draft->path.text, ECO_TO_CREATE);
    if (draft->descriptor < 0)
      return eco_file_failed(error, ECO_IO_FAILED, "write", draft->path.text);
    writers[i] = &draft->writer;
  }
  return true;
}

const char *eco_folder_keep_name(eco_folder *folder, const char *name, eco_error *error) {
  return eco_region_format(&folder->region, error, "%s", name);
}

eco_path eco_folder_written(eco_folder *folder, const char *name, eco_error *error) {
  const pending *file = folder->files.items;
  while (!file->name || !eco_same(file->name, name)) file++;
  eco_draft_flush(file->draft, false, error);
  return path_of(folder, file->from ? file->from : name);
}

bool eco_folder_move(eco_folder *folder, const char *from, const char *name, eco_error *error) {
  const char *copy = eco_region_format(&folder->region, error, "%s", from);
  return ECO_APPEND(&folder->region, folder->files, error, (pending){name, copy, NULL});
}

bool eco_folder_check(const eco_folder *folder, eco_error *error) {
  for (int i = 0; i < folder->files.count; i++)
    if (folder->files.items[i].draft && !eco_draft_check(folder->files.items[i].draft, error))
      return false;
  return true;
}

bool eco_folder_divert(eco_folder *folder, const char *name, eco_error *error) {
  folder->destination = eco_path_unused(path_of(folder, name).text);
  folder->diverted =
      eco_region_format(&folder->region, error, "%s", eco_path_name(folder->destination.text));
  return !eco_failed(error);
}

static bool is_pending(const eco_folder *folder, const char *name) {
  for (int i = 0; i < folder->files.count; i++)
    if (folder->files.items[i].name && eco_same(folder->files.items[i].name, name)) return true;
  return false;
}

/* An edited file that nothing replaces is kept, but not where it would pass for one of the new. */
static void plan_removal(eco_folder *folder, const eco_result_file *file, eco_error *error) {
  eco_path aside = eco_path_unused(path_of(folder, "earlier").text);
  standing own = standing_of(folder, file->name);
  bool store_stays = file->role == ECO_STORE && folder->carries_on;
  if (is_pending(folder, file->name) || store_stays || own < UNRECORDED) return;
  eco_move move = {.from = file->name};
  if (is_edited(folder, file->name))
    move.to =
        eco_region_format(&folder->region, error, "%s/%s", eco_path_name(aside.text), file->name);
  if (own == OURS || eco_file_bears(path_of(folder, file->name).text, file->signature))
    eco_staging_plan(&folder->staging, move, error);
  eco_manifest_drop(&folder->manifest, file->name);
}

static void plan_removals(eco_folder *folder, eco_error *error) {
  const eco_result_set *set = folder->request.set;
  for (const eco_result_file *file = set->files; file->name; file++)
    plan_removal(folder, file, error);
  for (int i = folder->manifest.entries.count - 1; set->ending && i >= 0; i--) {
    const char *name = folder->manifest.entries.items[i].name, *dot = strrchr(name, '.');
    if (dot && eco_same(dot, set->ending) && !strchr(name, '/'))
      plan_removal(folder, &(eco_result_file){.name = name}, error);
  }
}

/* This is not in the journal, where a second try would move the new file over the old. */
static void set_aside_unrecorded(eco_folder *folder, eco_error *error) {
  eco_path aside = eco_path_unused(path_of(folder, "earlier").text);
  for (int i = 0; i < folder->files.count && !eco_failed(error); i++) {
    const char *name = folder->files.items[i].name;
    if (!name || standing_of(folder, name) != UNRECORDED) continue;
    eco_path to = eco_path_of("%s/%s", aside.text, name);
    if (eco_make_folders(eco_path_folder(to.text).text, error) &&
        !eco_rename(path_of(folder, name).text, to.text))
      eco_file_failed(error, ECO_IO_FAILED, "write", to.text);
  }
}

static void plan_file(eco_folder *folder, const pending *file, eco_manifest *manifest,
                      eco_error *error) {
  if (!file->name) {
    if (!folder->diverted)
      eco_staging_plan(&folder->staging, (eco_move){.from = file->from}, error);
    return;
  }
  eco_manifest_entry entry = {file->name, folder->request.set->command, ECO_STILL_GROWING, 0};
  if (file->draft) entry.size = file->draft->size, entry.checksum = file->draft->checksum;
  eco_manifest_put(manifest, entry, error);
  if (file->from)
    eco_staging_plan(&folder->staging,
                     (eco_move){file->from, name_at_destination(folder, file->name, error)}, error);
}

/* A file may have come or been edited while the results were made. Then both are kept. */
static bool commit(eco_folder *folder, bool whole, eco_error *error) {
  eco_error conflict = {0};
  for (int i = 0; i < folder->files.count && !eco_failed(error); i++) {
    const pending *file = &folder->files.items[i];
    if (file->draft) eco_draft_flush(file->draft, file->from, error);
    if (file->name && file->from && !folder->diverted) may_write(folder, file->name, &conflict);
  }
  if (eco_failed(error) || (eco_failed(&conflict) && !eco_folder_divert(folder, "new", error)))
    return false;
  if (!folder->diverted && !folder->request.force) set_aside_unrecorded(folder, error);
  if (!folder->diverted && folder->request.force && whole) plan_removals(folder, error);

  eco_manifest apart = {.region = &folder->region},
               *manifest = folder->diverted ? &apart : &folder->manifest;
  for (int i = 0; i < folder->files.count; i++) {
    plan_file(folder, &folder->files.items[i], manifest, error);
    if (folder->files.items[i].draft) eco_draft_close(folder->files.items[i].draft);
  }
  folder->files.count = 0;
  return !eco_failed(error) && apply_with(folder, manifest, error) &&
         (!eco_failed(&conflict) ||
          eco_fail(error, ECO_IO_FAILED, ECO_NOWHERE, "%s. The new results are in `%s`",
                   conflict.message, folder->destination.text));
}

bool eco_folder_commit(eco_folder *folder, eco_error *error) { return commit(folder, true, error); }
bool eco_folder_add(eco_folder *folder, eco_error *error) { return commit(folder, false, error); }

bool eco_folder_discard(eco_folder *folder, eco_error *error) {
  folder->carries_on = false;
  for (int i = 0; i < folder->files.count; i++)
    if (!folder->files.items[i].name) plan_file(folder, &folder->files.items[i], NULL, error);
  plan_removals(folder, error);
  bool discarded =
      eco_staging_plan(&folder->staging, (eco_move){.from = ECO_MANIFEST_NAME}, error) &&
      eco_staging_apply(&folder->staging, error);
  eco_folder_close(folder);
  return discarded;
}

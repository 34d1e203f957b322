/* A study's folder. */
#include "study/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "host/results.h"

bool eco_lock_file(int descriptor, const char *path, eco_error *error) {
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
         eco_reject(error, ECO_NOWHERE,
                    "another Ecotone is at work in `%s`; wait for it, or stop it", path);
}

int eco_folder_lock(const char *folder, eco_error *error) {
  if (!eco_make_folders(folder, error)) return -1;
  int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return eco_file_failed(error, ECO_IO_FAILED, "open", folder), -1;
  if (eco_lock_file(descriptor, folder, error)) return descriptor;
  close(descriptor);
  return -1;
}

/* Fails unless the two studies' runs are the same runs. */
static bool check_same_study(const eco_study *study, const eco_study *stored, const char *folder,
                             eco_error *error) {
  const char *what = study->model->digest != stored->model->digest ? "scenario"
                     : study->digest != stored->digest             ? "study"
                                                                   : NULL;
  return !what || eco_reject(error, ECO_NOWHERE,
                             "the %s has changed since the results in `%s` were made, so they "
                             "cannot be mixed. Name another "
                             "folder with --out, or add --force to discard them; `ecotone study "
                             "%s` carries on with the old one",
                             what, folder, folder);
}

static bool write_if_changed(const char *path, const eco_bytes *bytes, eco_error *error) {
  eco_bytes old = {0};
  bool same = eco_is_file(path) && eco_file_read(path, SIZE_MAX / 2, &old, error) &&
              old.size == bytes->size && memcmp(old.data, bytes->data, old.size) == 0;
  eco_bytes_free(&old);
  return same || eco_file_write(path, bytes->data, bytes->size, error);
}

static const char *const findings[] = {"report.html",     "runs.csv",    "summary.csv",
                                       "claims.csv",      "effects.csv", "sensitivity.csv",
                                       "comparison.json", "fitted.yaml"};

static bool holds_results(const char *folder) {
  for (int i = 0; i < ECO_COUNT_OF(findings); i++)
    if (eco_path_exists(eco_path_of("%s/%s", folder, findings[i]).text)) return true;
  return eco_results_exist(folder);
}

bool eco_folder_claim(const char *folder, eco_study *study, eco_error *error) {
  eco_study *stored = eco_plan_study(folder, error);
  if (stored && check_same_study(study, stored, folder, error))
    study->version = eco_arena_format(&study->arena, error, "%s", stored->version);
  if (stored && stored->replicates > study->replicates)
    eco_reject(error, ECO_NOWHERE,
               "the study in `%s` has %d replicates, and this would drop some; add --replicates "
               "%d, or name another folder",
               folder, (int)stored->replicates, (int)stored->replicates);
  if (!stored && holds_results(folder))
    eco_reject(
        error, ECO_NOWHERE,
        "`%s` already holds other results; name another folder, or add --force to replace them",
        folder);
  eco_study_destroy(stored);
  eco_bytes plan = {0};
  if (!eco_failed(error) && eco_make_folders(folder, error) && eco_plan_write(study, &plan, error))
    write_if_changed(eco_path_of("%s/study.plan", folder).text, &plan, error);
  eco_bytes_free(&plan);
  return !eco_failed(error);
}

bool eco_folder_each_shard(const char *folder, bool (*visit)(void *context, const char *path),
                           void *context) {
  DIR *shards = opendir(eco_path_of("%s/shards", folder).text);
  bool going = true;
  for (const struct dirent *entry; shards && going && (entry = readdir(shards));) {
    const char *dot = strrchr(entry->d_name, '.');
    if (dot && eco_same(dot, ".shard"))
      going = visit(context, eco_path_of("%s/shards/%s", folder, entry->d_name).text);
  }
  if (shards) closedir(shards);
  return going;
}

static bool remove_file(void *context, const char *path) {
  (void)context;
  return unlink(path), true;
}

/* The plan goes last, so that a crash on the way leaves no results without one. */
void eco_folder_clear(const char *folder) {
  static const char *const names[] = {"results.sqlite", "results.sqlite-journal", "slurm/submitted",
                                      "study.plan"};
  eco_results_remove(folder);
  for (int i = 0; i < ECO_COUNT_OF(findings); i++)
    unlink(eco_path_of("%s/%s", folder, findings[i]).text);
  eco_folder_each_shard(folder, remove_file, NULL);
  for (int i = 0; i < ECO_COUNT_OF(names); i++) unlink(eco_path_of("%s/%s", folder, names[i]).text);
}

/* Submits a study to Slurm. */
#include "study/slurm.h"

#include <inttypes.h>
#include <stdlib.h>

#include "host/process.h"

enum { DEFAULT_TASKS = 100 };

/* slurm/submitted holds the number of tasks, and then the id of the latest array. */
typedef struct {
  int64_t tasks, job;
} receipt;

static receipt read_receipt(const char *folder) {
  eco_bytes text = {0};
  receipt last = {0};
  char *rest;
  if (eco_file_read(eco_path_of("%s/slurm/submitted", folder).text, 100, &text, &(eco_error){0}) &&
      eco_bytes_add(&text, "", 1)) {
    last.tasks = strtoll(text.data, &rest, 10);
    last.job = strtoll(rest, NULL, 10);
  }
  eco_bytes_free(&text);
  return last.tasks >= 1 && last.tasks <= ECO_MAX_TASKS ? last : (receipt){0};
}

/* squeue fails for a job that Slurm has forgotten, which is as good as over. */
bool eco_slurm_check_idle(const char *folder, eco_error *error) {
  receipt last = read_receipt(folder);
  eco_digits job = eco_integer_text(last.job);
  eco_reply reply = {0};
  if (last.job)
    eco_process_run(
        (const char *[]){"squeue", "--noheader", "--format=%i", "--jobs", job.text, NULL}, true,
        &reply, &(eco_error){0});
  return !*reply.text ||
         eco_reject(error, ECO_NOWHERE,
                    "Slurm job %s is still at work on `%s`; wait for it, or `scancel %s`", job.text,
                    folder, job.text);
}

static bool is_lost(const eco_study *study, eco_shard shard, eco_keeper keeper) {
  for (int64_t place = 0; place < eco_shard_size(study, shard); place++)
    if (!keeper.has(keeper.context, eco_shard_run(study, shard, place))) return true;
  return false;
}

/* Such as "--array=1-4,7". Tasks count from 1. */
static const char *list_lost(eco_submission *s, eco_keeper keeper, eco_arena *arena,
                             eco_error *error) {
  const char *list = "--array";
  for (int64_t task = 0; task < s->tasks; task++) {
    int64_t first = task;
    while (task < s->tasks && is_lost(s->study, (eco_shard){task, s->tasks}, keeper)) task++;
    if (task == first) continue;
    list = eco_arena_format(arena, error, "%s%c%" PRId64 "-%" PRId64, list,
                            s->submitted ? ',' : '=', first + 1, task);
    s->submitted += (int)(task - first);
  }
  return list;
}

static bool write_script(const char *folder, const char *name, const char *command,
                         eco_arena *arena, eco_error *error) {
  const char *text = eco_arena_format(arena, error, "#!/bin/sh\nexec %s\n", command);
  return !eco_failed(error) &&
         eco_file_write(eco_path_of("%s/slurm/%s", folder, name).text, text, strlen(text), error);
}

static bool write_scripts(const eco_submission *s, const char *folder, eco_arena *arena,
                          eco_error *error) {
  const char *program = eco_shell_word(arena, s->program, error),
             *quoted = eco_shell_word(arena, folder, error);
  const char *task = eco_arena_format(arena, error,
                                      "%s study %s --shard \"$SLURM_ARRAY_TASK_ID/%" PRId64
                                      "\" --jobs \"${SLURM_CPUS_PER_TASK:-1}\"",
                                      program, quoted, s->tasks);
  return write_script(folder, "task.sh", task, arena, error) &&
         write_script(folder, "merge.sh",
                      eco_arena_format(arena, error, "%s merge %s", program, quoted), arena, error);
}

/* The user's options come after our name and log, which they may replace, and before `own`. */
static bool sbatch(const eco_submission *s, const char *folder, const char *kind, const char *own,
                   eco_digits *job, eco_arena *arena, eco_error *error) {
  const char **words = ECO_NEW(arena, const char *, s->option_count + 8, error), **next = words;
  if (!words) return false;
  *next++ = "sbatch";
  *next++ = "--parsable";
  *next++ = eco_arena_format(arena, error, "--job-name=ecotone-%s", kind);
  *next++ = eco_arena_format(arena, error, "--chdir=%s/slurm", folder);
  *next++ = eco_same(kind, "task") ? "--output=task-%A-%a.log" : "--output=merge-%j.log";
  for (int i = 0; i < s->option_count; i++) *next++ = s->options[i];
  *next++ = own;
  *next = eco_arena_format(arena, error, "%s/slurm/%s.sh", folder, kind);
  eco_reply reply;
  if (eco_failed(error) || !eco_process_run(words, false, &reply, error)) return false;
  int64_t id = strtoll(reply.text, NULL, 10);
  *job = eco_integer_text(id);
  return id > 0 || eco_fail(error, ECO_IO_FAILED, ECO_NOWHERE,
                            "sbatch did not take the %s job; its reason is above", kind);
}

bool eco_slurm_choose_tasks(eco_submission *submission, eco_keeper keeper, eco_error *error) {
  int64_t before = read_receipt(submission->folder).tasks;
  if (before && submission->tasks && before != submission->tasks)
    return eco_reject(error, ECO_NOWHERE,
                      "this study was split into %" PRId64
                      " tasks; leave out --tasks to carry on with those",
                      before);
  if (!submission->tasks) submission->tasks = before ? before : DEFAULT_TASKS;
  submission->array = list_lost(submission, keeper, submission->arena, error);
  return !eco_failed(error);
}

static bool submit(eco_submission *s, const char *folder, eco_arena *arena, eco_error *error) {
  if (!eco_make_folders(eco_path_of("%s/slurm", folder).text, error) ||
      !write_scripts(s, folder, arena, error) ||
      !sbatch(s, folder, "task", s->array, &s->array_job, arena, error))
    return false;
  const char *text =
      eco_arena_format(arena, error, "%" PRId64 " %s\n", s->tasks, s->array_job.text);
  return eco_file_write(eco_path_of("%s/slurm/submitted", folder).text, text, strlen(text),
                        error) &&
         sbatch(s, folder, "merge",
                eco_arena_format(arena, error, "--dependency=afterany:%s", s->array_job.text),
                &s->merge_job, arena, error);
}

bool eco_slurm_submit(eco_submission *submission, eco_error *error) {
  char *folder = realpath(submission->folder, NULL);
  if (!folder) return eco_file_failed(error, ECO_IO_FAILED, "find", submission->folder);
  submit(submission, folder, submission->arena, error);
  free(folder);
  return !eco_failed(error);
}

/* A result that is one file. */
#include "output/file.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "ecotone/ecotone.h"

const eco_file_kind eco_snapshot_file = {"a snapshot", ECO_BEGINS("ECOSNAP\n")};
static const eco_file_kind replay_file = {"a replay", ECO_BEGINS("ECOPLAY\n")};

/* An empty file has nothing to lose, and is how other programs reserve a name. */
static bool may_take_name(const eco_output_file *file, const char *path, eco_error *error) {
  if (!eco_path_exists(path)) return true;
  if (!file->kind || !eco_is_file(path))
    return eco_reject(error, ECO_NOWHERE, "`%s` is already there; choose another name", path);
  if (!eco_is_pipe(path) && !eco_file_is_empty(path) &&
      !eco_file_bears(path, file->kind->signature))
    return eco_reject(error, ECO_NOWHERE,
                      "`%s` is already there, and is not %s that Ecotone wrote; choose another "
                      "name, or move it away",
                      path, file->kind->name);
  return file->force ||
         eco_reject(error, ECO_NOWHERE,
                    "`%s` is already there; choose another name, or add --force to replace it",
                    path);
}

/* The draft is the lock too, so one that a killed process left is used again. */
static int open_draft(eco_output_file *file, const char *path, eco_error *error) {
  eco_path folder = eco_path_folder(path);
  if (!eco_new_folders_make(&file->folders, folder.text, error)) return -1;
  file->draft_path = eco_path_of("%s/.%s.partial", folder.text, eco_path_name(path));
  int descriptor = eco_open_locked(file->draft_path.text);
  if (descriptor < 0 && errno == EWOULDBLOCK) eco_refuse_busy(path, error);
  if (descriptor >= 0 && ftruncate(descriptor, 0) != 0) return close(descriptor), -1;
  return descriptor;
}

bool eco_output_file_open(eco_output_file *file, eco_file_request request, eco_error *error) {
  *file = (eco_output_file){.kind = request.kind, .force = request.force};
  bool device = eco_is_pipe(request.path);
  if (!*eco_path_name(request.path))
    return eco_reject(error, ECO_NOWHERE, "`%s` is not the name of a file", request.path);
  if (!device && eco_inputs_include(request.inputs, request.path))
    return eco_refuse_input(request.path, error);
  if (!may_take_name(file, request.path, error)) return false;

  eco_path path = eco_real_path(request.path);
  if (device || !*path.text || eco_facts_of_entry(request.path).type != ECO_LINK)
    path = eco_path_of("%s", request.path);
  int descriptor = device ? eco_open(path.text, ECO_TO_WRITE) : open_draft(file, path.text, error);
  if (descriptor < 0) return eco_file_failed(error, ECO_IO_FAILED, "write", request.path);
  eco_draft_begin(&file->draft, descriptor, path.text);
  file->open = true;
  return true;
}

bool eco_output_file_divert(eco_output_file *file, const char *suffix) {
  eco_path *path = &file->draft.path;
  if (!*file->draft_path.text || !eco_path_exists(path->text)) return false;
  *path = eco_path_unused(eco_path_of("%s%s", path->text, suffix).text);
  return true;
}

static bool rename_draft(const eco_output_file *file, eco_error *error) {
  return eco_rename(file->draft_path.text, file->draft.path.text) ||
         eco_file_failed(error, ECO_IO_FAILED, "write", file->draft.path.text);
}

/* A file may have come under that name while this one was made, or another program may be holding
 * the old one. Then both are kept. */
static void take_name(eco_output_file *file, eco_error *error) {
  eco_error conflict = {0};
  if (!may_take_name(file, file->draft.path.text, &conflict) || !rename_draft(file, &conflict)) {
    eco_output_file_divert(file, ".new");
    if (!rename_draft(file, error)) return;
  }
  file->draft_path = (eco_path){""};
  if (eco_failed(&conflict))
    eco_fail(error, ECO_IO_FAILED, ECO_NOWHERE, "%s. The new file is `%s`", conflict.message,
             file->draft.path.text);
}

bool eco_output_file_finish(eco_output_file *file, eco_error *error) {
  bool drafted = *file->draft_path.text;
  if (!eco_failed(error) && eco_draft_flush(&file->draft, drafted, error) && drafted)
    take_name(file, error);
  eco_output_file_close(file);
  return !eco_failed(error);
}

void eco_output_file_close(eco_output_file *file) {
  if (!file->open) return;
  if (*file->draft_path.text) eco_remove_file(file->draft_path.text);
  eco_draft_close(&file->draft);
  eco_new_folders_remove_if_empty(&file->folders);
  file->open = false;
}

bool eco_sink_to_writer(void *writer, const char *bytes, size_t size) {
  return eco_write_bytes(writer, bytes, size), true;
}

typedef bool saver(const eco_world *world, eco_sink *sink, void *context, eco_error *error);

static bool save_as(const eco_file_kind *kind, saver *save, const eco_world *world,
                    const char *path, eco_error *error) {
  eco_error_clear(error);
  eco_output_file file;
  if (!eco_output_file_open(&file, (eco_file_request){path, kind, .force = true}, error))
    return false;
  save(world, eco_sink_to_writer, &file.draft.writer, error);
  return eco_output_file_finish(&file, error);
}

bool eco_world_save_file(const eco_world *world, const char *path, eco_error *error) {
  return save_as(&eco_snapshot_file, eco_world_save, world, path, error);
}

bool eco_world_save_replay_file(const eco_world *world, const char *path, eco_error *error) {
  return save_as(&replay_file, eco_world_save_replay, world, path, error);
}

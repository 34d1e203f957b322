/* A folder's staging area. */
#include "output/staging.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "host/json.h"
#include "host/process.h"
#include "output/guards.h"

#define LOCK ECO_STAGING_NAME "/lock"
#define JOURNAL ECO_STAGING_NAME "/journal.json"

static eco_path within(const eco_staging *staging, const char *name) {
  return eco_path_of("%s/%s", staging->folder, name);
}

/* The last holder removes the staging area as it leaves, which may be between our two steps. */
static bool take_lock(eco_staging *staging, double patience, eco_error *error) {
  for (double until = eco_seconds() + patience;;) {
    if (!eco_make_folder(within(staging, ECO_STAGING_NAME).text) && errno != EEXIST &&
        errno != ENOENT)
      break;
    staging->lock = eco_open_locked(within(staging, LOCK).text);
    if (staging->lock >= 0) return true;
    if (errno != EWOULDBLOCK && errno != ENOENT) break;
    if (eco_seconds() > until + (errno == ENOENT)) return eco_refuse_busy(staging->folder, error);
    eco_nap(0.01);
  }
  return eco_file_failed(error, ECO_IO_FAILED, "write in", within(staging, "").text);
}

/* A move whose source is gone was made before the last process was killed. */
static bool make_move(const eco_staging *staging, eco_move move, eco_error *error) {
  eco_path from = within(staging, move.from);
  if (!eco_path_exists(from.text)) return true;
  if (!move.to)
    return eco_remove_file(from.text) || eco_file_failed(error, ECO_IO_FAILED, "remove", from.text);
  eco_path to = within(staging, move.to);
  return eco_make_folders(eco_path_folder(to.text).text, error) &&
         (eco_rename(from.text, to.text) ||
          eco_file_failed(error, ECO_IO_FAILED, "write", to.text));
}

static bool make_moves(eco_staging *staging, eco_error *error) {
  for (int i = 0; i < staging->moves.count; i++)
    if (!make_move(staging, staging->moves.items[i], error)) return false;
  staging->moves.count = 0;
  return make_move(staging, (eco_move){.from = JOURNAL}, error);
}

/* The folder may have come from someone else, so a journal is not trusted to stay inside it. */
static bool stays_inside(const eco_staging *staging, const char *name) {
  eco_path place = eco_path_folder(within(staging, name).text);
  while (!eco_path_exists(place.text)) place = eco_path_folder(place.text);
  eco_path folder = eco_real_path(staging->folder), real = eco_real_path(place.text);
  size_t length = strlen(folder.text);
  return !strstr(name, "..") && length && strncmp(real.text, folder.text, length) == 0 &&
         (length == eco_path_root(folder.text) || !real.text[length] || real.text[length] == '/');
}

static bool finish_journal(eco_staging *staging, eco_error *error) {
  json_t *journal = eco_json_read_file(within(staging, JOURNAL).text);
  for (size_t i = 0; i < json_array_size(journal); i++) {
    eco_move move = {0};
    json_unpack(json_array_get(journal, i), "{ss s?s}", "from", &move.from, "to", &move.to);
    if (move.from && stays_inside(staging, move.from) &&
        (!move.to || stays_inside(staging, move.to)))
      eco_staging_plan(staging, move, error);
  }
  bool finished = !eco_failed(error) && make_moves(staging, error);
  json_decref(journal);
  return finished;
}

static bool remove_if_draft(void *area, const char *name) {
  if (strncmp(name, "draft-", strlen("draft-")) == 0)
    eco_remove_file(eco_path_of("%s/%s", (const char *)area, name).text);
  return true;
}

static void remove_drafts(const eco_staging *staging) {
  eco_path area = within(staging, ECO_STAGING_NAME);
  eco_each_in_folder(area.text, remove_if_draft, area.text);
}

bool eco_staging_open(eco_staging *staging, const char *folder, double patience, eco_region *region,
                      eco_error *error) {
  *staging = (eco_staging){folder, region, .lock = -1};
  if (!take_lock(staging, patience, error) || !finish_journal(staging, error)) return false;
  remove_drafts(staging);
  return true;
}

const char *eco_staging_draft(eco_staging *staging, eco_draft *draft, const char *name,
                              eco_error *error) {
  const char *own =
      eco_region_format(staging->region, error, ECO_STAGING_NAME "/draft-%d", ++staging->drafts);
  eco_path path = within(staging, name);
  eco_draft_begin(draft, -1, path.text);
  if (eco_failed(error)) return NULL;
  draft->descriptor = eco_open(within(staging, own).text, ECO_TO_CREATE);
  if (draft->descriptor < 0) return eco_file_failed(error, ECO_IO_FAILED, "write", path.text), NULL;
  return own;
}

bool eco_staging_plan(eco_staging *staging, eco_move move, eco_error *error) {
  return ECO_APPEND(staging->region, staging->moves, error, move);
}

static bool write_journal(eco_staging *staging, eco_error *error) {
  eco_draft draft;
  const char *own = eco_staging_draft(staging, &draft, JOURNAL, error);
  if (!own) return false;
  json_t *journal = json_array();
  for (int i = 0; i < staging->moves.count; i++) {
    eco_move move = staging->moves.items[i];
    draft.writer.failed |= json_array_append_new(journal, json_pack("{ss ss*}", "from", move.from,
                                                                    "to", move.to)) != 0;
  }
  eco_json_write(&draft.writer, journal);
  eco_draft_flush(&draft, true, error);
  eco_draft_close(&draft);
  return !eco_failed(error) && make_move(staging, (eco_move){own, JOURNAL}, error);
}

bool eco_staging_apply(eco_staging *staging, eco_error *error) {
  return (staging->moves.count < 2 || write_journal(staging, error)) && make_moves(staging, error);
}

/* While a journal is unfinished, the drafts are the only copy of the new results. */
void eco_staging_close(eco_staging *staging) {
  if (staging->lock < 0) return;
  if (!eco_path_exists(within(staging, JOURNAL).text)) remove_drafts(staging);
  eco_remove_file(within(staging, LOCK).text);
  close(staging->lock);
  eco_remove_empty_folder(within(staging, ECO_STAGING_NAME).text);
  staging->lock = -1;
}

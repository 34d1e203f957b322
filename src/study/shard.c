/* A shard's file. */
#include "study/shard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "output/guards.h"

typedef struct {
  char magic[8];
  uint64_t digest; /* of the study, its scenario and the version that runs it */
} header;

struct eco_shard_file {
  const eco_study *study;
  eco_path path;
  FILE *stream;
  eco_crc crc;
  uint8_t *done; /* a bit for each run of the study */
  int64_t held, failures;
};

static header header_for(const eco_study *study) {
  return (header){{'E', 'C', 'O', 'S', 'H', 'R', 'D', '1'},
                  eco_substream(eco_combine(study->digest, study->model->digest), study->version)};
}

/* Reads or writes the pieces of one record, and then their checksum. */
static bool carry_record(const eco_study *study, const eco_crc *crc, FILE *stream,
                         eco_result *result, bool writing) {
  enum { FIXED, ERROR, OUTCOMES, SERIES, VIABILITY, PIECES };
  void *pieces[] = {result, result->error, result->outcomes, result->series, &result->viability};
  uint32_t sum = 0, stored;
  for (int i = 0; i < PIECES; i++) {
    size_t size = i == FIXED       ? offsetof(eco_result, error)
                  : i == ERROR     ? (result->failed ? sizeof result->error : 0)
                  : i == OUTCOMES  ? (size_t)study->outcomes.count * sizeof(double)
                  : i == SERIES    ? (size_t)(uint32_t)result->series_size * sizeof(float)
                  : result->failed ? 0
                                   : eco_viability_record_size(study);
    if (size > sizeof result->series ||
        (writing ? fwrite(pieces[i], 1, size, stream) : fread(pieces[i], 1, size, stream)) != size)
      return false;
    sum = eco_crc_add(crc, sum, pieces[i], size);
  }
  if (writing) return fwrite(&sum, sizeof sum, 1, stream) == 1;
  result->error[result->failed ? sizeof result->error - 1 : 0] = '\0';
  return fread(&stored, sizeof stored, 1, stream) == 1 && stored == sum && result->run >= 0;
}

/* Gives the keeper each whole record that it lacks, and returns where they end. */
static off_t read_records(const eco_study *study, FILE *stream, const char *path, eco_keeper keeper,
                          eco_error *error) {
  header own = header_for(study), found = {0};
  if (memcmp(&found, &own, fread(&found, 1, sizeof found, stream)) != 0)
    return eco_reject(
        error, (eco_site){.file = path},
        "this is a shard of another study, or of a changed scenario, so it cannot be mixed in");
  if (feof(stream)) return 0;
  eco_crc crc;
  eco_crc_init(&crc);
  eco_result result;
  off_t end = ftello(stream);
  for (; !eco_failed(error) && carry_record(study, &crc, stream, &result, false);
       end = ftello(stream)) {
    if (eco_is_worth_keeping(study, &result) && !keeper.has(keeper.context, result.run))
      keeper.put(keeper.context, &result, error);
  }
  if (ferror(stream)) eco_file_failed(error, ECO_IO_FAILED, "read", path);
  return end;
}

static bool has(void *context, int64_t run) {
  return ((const eco_shard_file *)context)->done[run / 8] >> run % 8 & 1;
}

static bool note(void *context, const eco_result *result, eco_error *error) {
  (void)error;
  eco_shard_file *file = context;
  file->done[result->run / 8] |= (uint8_t)(1 << result->run % 8);
  file->held++;
  file->failures += result->failed;
  return true;
}

static bool put(void *context, const eco_result *result, eco_error *error) {
  eco_shard_file *file = context;
  return carry_record(file->study, &file->crc, file->stream, (eco_result *)result, true) ||
         eco_file_failed(error, ECO_IO_FAILED, "write", file->path.text);
}

static bool commit(void *context, eco_error *error) {
  const eco_shard_file *file = context;
  return (fflush(file->stream) == 0 && eco_sync(fileno(file->stream))) ||
         eco_file_failed(error, ECO_IO_FAILED, "write", file->path.text);
}

static bool resume(eco_shard_file *file, eco_error *error) {
  file->stream = eco_open_stream(file->path.text, ECO_TO_UPDATE);
  if (!file->stream) return eco_file_failed(error, ECO_IO_FAILED, "write", file->path.text);
  if (!eco_try_lock(fileno(file->stream))) return eco_refuse_busy(file->path.text, error);
  off_t end = read_records(file->study, file->stream, file->path.text,
                           (eco_keeper){file, 0, has, note, NULL}, error);
  if (eco_failed(error)) return false;
  header own = header_for(file->study);
  return (ftruncate(fileno(file->stream), end) == 0 && fseeko(file->stream, 0, SEEK_END) == 0 &&
          (end || fwrite(&own, sizeof own, 1, file->stream) == 1)) ||
         eco_file_failed(error, ECO_IO_FAILED, "write", file->path.text);
}

eco_shard_file *eco_shard_open(const char *folder, const eco_study *study, eco_shard shard,
                               eco_error *error) {
  eco_shard_file *file = calloc(1, sizeof *file + (size_t)(eco_study_runs(study) / 8 + 1));
  if (!file) return eco_out_of_memory(error), NULL;
  file->study = study;
  file->done = (uint8_t *)(file + 1);
  file->path = eco_path_of("%s/shards/%" PRId64 "-of-%" PRId64 ".shard", folder, shard.index + 1,
                           shard.count);
  eco_crc_init(&file->crc);
  if (eco_make_folders(eco_path_of("%s/shards", folder).text, error) && resume(file, error))
    return file;
  eco_shard_close(file);
  return NULL;
}

void eco_shard_close(eco_shard_file *file) {
  if (file && file->stream) fclose(file->stream);
  free(file);
}

eco_keeper eco_shard_keeper(eco_shard_file *file) {
  return (eco_keeper){file, file->held, has, put, commit};
}
int64_t eco_shard_failures(const eco_shard_file *file) { return file->failures; }

typedef struct {
  eco_name_visitor *visit;
  void *context;
} shard_visit;

static bool visit_if_shard(void *context, const char *name) {
  const shard_visit *v = context;
  const char *dot = strrchr(name, '.');
  return !dot || !eco_same(dot, ".shard") ||
         v->visit(v->context, eco_path_of("shards/%s", name).text);
}

/* Calls `visit` with each shard's name within the folder, until it returns false. */
static bool each_shard(const char *folder, eco_name_visitor *visit, void *context) {
  return eco_each_in_folder(eco_path_of("%s/shards", folder).text, visit_if_shard,
                            &(shard_visit){visit, context});
}

typedef struct {
  const char *folder;
  const eco_study *study;
  eco_keeper keeper;
  eco_error *error;
} merging;

static bool merge_file(void *context, const char *name) {
  const merging *m = context;
  eco_path own = eco_path_of("%s/%s", m->folder, name);
  const char *path = own.text;
  FILE *stream = eco_open_stream(path, ECO_TO_READ);
  if (!stream) return eco_file_failed(m->error, ECO_IO_FAILED, "read", path);
  read_records(m->study, stream, path, m->keeper, m->error);
  fclose(stream);
  return !eco_failed(m->error);
}

bool eco_shards_merge(const char *folder, const eco_study *study, eco_keeper keeper,
                      eco_error *error) {
  return each_shard(folder, merge_file, &(merging){folder, study, keeper, error}) &&
         keeper.commit(keeper.context, error);
}

typedef struct {
  eco_folder *folder;
  bool drops;
  eco_error *error;
} dropping;

static bool drop_file(void *context, const char *name) {
  const dropping *d = context;
  eco_path path = eco_path_of("%s/%s", eco_folder_path(d->folder), name);
  if (!eco_file_is_empty(path.text) && !eco_file_bears(path.text, (eco_signature){"ECOSHRD", 0}))
    return true;
  int descriptor = eco_open(path.text, ECO_TO_WRITE);
  bool idle = descriptor < 0 || eco_try_lock(descriptor);
  if (descriptor >= 0) close(descriptor);
  if (!idle) return eco_refuse_busy(path.text, d->error);
  return !d->drops || eco_folder_move(d->folder, name, NULL, d->error);
}

bool eco_shards_check_idle(eco_folder *folder, eco_error *error) {
  return each_shard(eco_folder_path(folder), drop_file, &(dropping){folder, false, error});
}

bool eco_shards_drop(eco_folder *folder, eco_error *error) {
  return each_shard(eco_folder_path(folder), drop_file, &(dropping){folder, true, error});
}

/* results.sqlite. Names reach SQL only through %w, and values only by binding. */
#include "study/store.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <stdlib.h>

#include "study/plan.h"

enum { APPLICATION = 0x45434f53, FORMAT = 1 };

/* The columns of `runs` that every study has, before its parameters and after its outcomes. */
enum { RUN, CONDITION, SEED, STATUS, HASH, FIRST_PARAMETER };
enum { STEPS, TIME, ERROR, FIRST_STEP, SERIES, VIABILITY /* only where the study has one */ };

struct eco_store {
  const eco_study *study;
  eco_path path;
  sqlite3 *database;
  sqlite3_stmt *insert, *select, *exists, *insert_check, *select_check;
  int64_t held, last_run;
  eco_error trouble;
};

static bool refuse(sqlite3 *database, const char *path, eco_error *error) {
  int code = sqlite3_errcode(database);
  bool damaged = code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_ERROR;
  return eco_fail(error, damaged ? ECO_BAD_INPUT : ECO_IO_FAILED, (eco_site){.file = path}, "%s%s",
                  sqlite3_errmsg(database), damaged ? "; this is not a sound Ecotone store" : "");
}

static bool execute(const eco_store *store, const char *sql, eco_error *error) {
  if (!sql) return eco_out_of_memory(error);
  return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
         refuse(store->database, store->path.text, error);
}

static bool prepare(const eco_store *store, const char *sql, sqlite3_stmt **statement,
                    eco_error *error) {
  if (!sql) return eco_out_of_memory(error);
  return sqlite3_prepare_v2(store->database, sql, -1, statement, NULL) == SQLITE_OK ||
         refuse(store->database, store->path.text, error);
}

/* The one whole number that `sql` gives; 0 for NULL, or after an error. */
static int64_t ask(const eco_store *store, const char *sql, eco_error *error) {
  sqlite3_stmt *statement = NULL;
  if (prepare(store, sql, &statement, error) && sqlite3_step(statement) != SQLITE_ROW)
    refuse(store->database, store->path.text, error);
  int64_t answer = sqlite3_column_int64(statement, 0);
  sqlite3_finalize(statement);
  return answer;
}

/* Makes the table of runs if it is not there, and prepares the statements on it. */
static bool prepare_runs(eco_store *store, eco_error *error) {
  const eco_study *study = store->study;
  sqlite3_str *table = sqlite3_str_new(store->database), *insert = sqlite3_str_new(store->database);
  int columns = FIRST_PARAMETER + study->columns.count + study->outcomes.count + VIABILITY +
                (study->viability != NULL);
  sqlite3_str_appendall(table, "CREATE TABLE IF NOT EXISTS runs(run INTEGER PRIMARY KEY, condition "
                               "TEXT, seed TEXT, status TEXT, hash TEXT");
  for (int i = 0; i < study->columns.count; i++)
    sqlite3_str_appendf(table, ", \"%w\" REAL", study->headings[i]);
  for (int i = 0; i < study->outcomes.count; i++)
    sqlite3_str_appendf(table, ", \"%w\" REAL", study->outcomes.items[i].name);
  sqlite3_str_appendall(table,
                        ", steps INTEGER, time REAL, error TEXT, first_step INTEGER, series BLOB");
  sqlite3_str_appendall(table, study->viability ? ", viability BLOB)" : ")");
  sqlite3_str_appendall(insert, "INSERT OR IGNORE INTO runs VALUES(?");
  for (int i = 1; i < columns; i++) sqlite3_str_appendall(insert, ",?");
  sqlite3_str_appendall(insert, ")");
  bool prepared = execute(store, sqlite3_str_value(table), error) &&
                  prepare(store, sqlite3_str_value(insert), &store->insert, error) &&
                  prepare(store, "SELECT * FROM runs WHERE run = ?", &store->select, error) &&
                  prepare(store, "SELECT 1 FROM runs WHERE run = ?", &store->exists, error);
  sqlite3_free(sqlite3_str_finish(table));
  sqlite3_free(sqlite3_str_finish(insert));
  return prepared;
}

static bool write_plan(const eco_store *store, eco_error *error) {
  eco_bytes plan = {0};
  sqlite3_stmt *statement = NULL;
  if (eco_plan_write(store->study, &plan, error) &&
      prepare(store, "REPLACE INTO study VALUES(1, ?, ?, ?)", &statement, error)) {
    sqlite3_bind_text(statement, 1, store->study->title, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, store->study->version, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(statement, 3, plan.data, plan.size, SQLITE_STATIC);
    if (sqlite3_step(statement) != SQLITE_DONE) refuse(store->database, store->path.text, error);
  }
  sqlite3_finalize(statement);
  eco_bytes_free(&plan);
  return !eco_failed(error);
}

/* A path that begins with ./ or / cannot be taken for a URI. */
static bool connect_to(eco_store *store, const char *path, int flags, eco_error *error) {
  store->path = eco_path_of("%s", path);
  if (sqlite3_open_v2(eco_path_unmistakable(path).text, &store->database, flags, NULL) != SQLITE_OK)
    return refuse(store->database, path, error);
  sqlite3_busy_timeout(store->database, 60000); /* someone may be reading it */
  int64_t application = ask(store, "PRAGMA application_id", error),
          format = ask(store, "PRAGMA user_version", error);
  bool empty = !ask(store, "SELECT count(*) FROM sqlite_master", error);
  if (!empty && (application != APPLICATION || format != FORMAT))
    eco_reject(error, (eco_site){.file = path},
               application == APPLICATION ? "this store needs a newer Ecotone"
                                          : "this is not an Ecotone store");
  return !eco_failed(error);
}

static bool commit(void *context, eco_error *error) {
  return eco_store_check(context, error) && execute(context, "COMMIT; BEGIN", error);
}

static int64_t count_runs(const eco_store *store, const char *condition, eco_error *error) {
  char sql[128];
  snprintf(sql, sizeof sql, "SELECT count(*) FROM runs WHERE run < %" PRId64 " AND %s",
           eco_study_runs(store->study), condition);
  return ask(store, sql, error);
}

bool eco_store_count(const eco_store *store, int64_t *ok, int64_t *failed, eco_error *error) {
  *ok = count_runs(store, "hash IS NOT NULL", error);
  *failed = count_runs(store, "hash IS NULL", error);
  return !eco_failed(error);
}

/* A run that found no memory may find some this time. Every other failure would only happen again.
 */
static bool begin(eco_store *store, eco_error *error) {
  char sql[320];
  snprintf(sql, sizeof sql,
           "PRAGMA cache_size = -256; PRAGMA synchronous = NORMAL; BEGIN; PRAGMA application_id = "
           "%d; PRAGMA user_version = %d;"
           "CREATE TABLE IF NOT EXISTS study(id INTEGER PRIMARY KEY, title TEXT, version TEXT, "
           "plan BLOB)",
           APPLICATION, FORMAT);
  if (!execute(store, sql, error) || !prepare_runs(store, error) || !write_plan(store, error) ||
      !execute(store, "DELETE FROM runs WHERE error = 'out of memory'", error))
    return false;
  store->held = count_runs(store, "true", error);
  store->last_run = ask(store, "SELECT max(run) FROM runs", error);
  return !eco_failed(error) && commit(store, error);
}

eco_store *eco_store_open(const char *folder, const eco_study *study, eco_error *error) {
  eco_store *store = calloc(1, sizeof *store);
  if (!store) return eco_out_of_memory(error), NULL;
  store->study = study;
  if (connect_to(store, eco_path_of("%s/" ECO_STORE_NAME, folder).text,
                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error) &&
      begin(store, error))
    return store;
  eco_store_close(store);
  return NULL;
}

void eco_store_close(eco_store *store) {
  if (!store) return;
  sqlite3_finalize(store->insert);
  sqlite3_finalize(store->select);
  sqlite3_finalize(store->exists);
  sqlite3_finalize(store->insert_check);
  sqlite3_finalize(store->select_check);
  sqlite3_close(store->database);
  free(store);
}

bool eco_store_check(const eco_store *store, eco_error *error) {
  if (eco_failed(&store->trouble) && !eco_failed(error)) *error = store->trouble;
  return !eco_failed(error);
}

static bool find(eco_store *store, sqlite3_stmt *statement, int64_t run) {
  sqlite3_bind_int64(statement, 1, run);
  int code = run > store->last_run ? SQLITE_DONE : sqlite3_step(statement);
  if (code != SQLITE_ROW && code != SQLITE_DONE)
    refuse(store->database, store->path.text, &store->trouble);
  return code == SQLITE_ROW;
}

static bool has(void *context, int64_t run) {
  eco_store *store = context;
  bool found = find(store, store->exists, run);
  sqlite3_reset(store->exists);
  return found;
}

/* SQLite stores NaN as NULL. */
static bool put(void *context, const eco_result *result, eco_error *error) {
  eco_store *store = context;
  const eco_study *study = store->study;
  sqlite3_stmt *row = store->insert;
  int64_t condition = result->run % study->design.conditions;
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
  eco_label label = eco_design_label(&study->design, condition);
  eco_digits seed = eco_study_seed_text(study, result->run);
  int column = 1;
  sqlite3_bind_int64(row, column++, result->run);
  sqlite3_bind_text(row, column++, label.text, -1, SQLITE_STATIC);
  sqlite3_bind_text(row, column++, seed.text, -1, SQLITE_STATIC);
  sqlite3_bind_text(row, column++, result->failed ? "failed" : "ok", -1, SQLITE_STATIC);
  sqlite3_bind_text(row, column++, result->failed ? NULL : hash, -1, SQLITE_STATIC);
  for (int i = 0; i < study->columns.count; i++)
    sqlite3_bind_double(row, column++, eco_study_value(study, condition, i));
  for (int i = 0; i < study->outcomes.count; i++)
    sqlite3_bind_double(row, column++, result->outcomes[i]);
  sqlite3_bind_int64(row, column + STEPS, result->steps);
  sqlite3_bind_double(row, column + TIME, result->time);
  sqlite3_bind_text(row, column + ERROR, result->failed ? result->error : NULL, -1, SQLITE_STATIC);
  sqlite3_bind_int64(row, column + FIRST_STEP, result->first_step);
  sqlite3_bind_blob(row, column + SERIES, result->series_size ? result->series : NULL,
                    result->series_size * (int)sizeof(float), SQLITE_STATIC);
  if (study->viability && !result->failed)
    sqlite3_bind_blob(row, column + VIABILITY, &result->viability,
                      (int)eco_viability_record_size(study), SQLITE_STATIC);
  bool stored =
      sqlite3_step(row) == SQLITE_DONE || refuse(store->database, store->path.text, error);
  sqlite3_reset(row);
  sqlite3_clear_bindings(row);
  store->held += stored;
  if (result->run > store->last_run) store->last_run = result->run;
  return stored;
}

eco_keeper eco_store_keeper(eco_store *store) {
  return (eco_keeper){store, store->held, has, put, commit};
}

static void read_viability(const eco_study *study, sqlite3_stmt *row, int column,
                           eco_viability_record *record) {
  size_t size = eco_viability_record_size(study);
  const void *stored = sqlite3_column_blob(row, column);
  if (stored && (size_t)sqlite3_column_bytes(row, column) == size)
    memcpy(record, stored, size);
  else
    memset(record, 0, size);
}

static void read_row(const eco_study *study, sqlite3_stmt *row, eco_result *result) {
  const char *hash = (const char *)sqlite3_column_text(row, HASH);
  int column = FIRST_PARAMETER + study->columns.count;
  result->failed = !hash;
  result->hash = hash ? strtoull(hash, NULL, 16) : 0;
  for (int i = 0; i < study->outcomes.count; i++, column++)
    result->outcomes[i] = sqlite3_column_type(row, column) == SQLITE_NULL
                              ? (double)NAN
                              : sqlite3_column_double(row, column);
  result->steps = sqlite3_column_int64(row, column + STEPS);
  result->time = sqlite3_column_double(row, column + TIME);
  result->first_step = sqlite3_column_int64(row, column + FIRST_STEP);
  const char *error = (const char *)sqlite3_column_text(row, column + ERROR);
  result->error[0] = '\0';
  if (error) snprintf(result->error, sizeof result->error, "%s", error);
  const void *series = sqlite3_column_blob(row, column + SERIES);
  int size = (1 + study->series.count) * ECO_SERIES_POINTS;
  result->series_size =
      series && sqlite3_column_bytes(row, column + SERIES) == size * (int)sizeof(float) ? size : 0;
  if (series) memcpy(result->series, series, (size_t)result->series_size * sizeof(float));
  if (study->viability) read_viability(study, row, column + VIABILITY, &result->viability);
}

bool eco_store_get(eco_store *store, int64_t run, eco_result *result) {
  bool found = find(store, store->select, run);
  result->run = run;
  if (found) read_row(store->study, store->select, result);
  sqlite3_reset(store->select);
  return found;
}

/* It is opened for writing where it may be, since only that undoes what a crash left half done.
 * Returns NULL after an error, and for a store that was never committed. */
static eco_store *open_to_read(const char *path, eco_error *error) {
  eco_store *store = calloc(1, sizeof *store);
  if (!store) return eco_out_of_memory(error), NULL;
  if (connect_to(store, path, SQLITE_OPEN_READWRITE, error) &&
      ask(store, "SELECT count(*) FROM sqlite_master", error))
    return store;
  eco_store_close(store);
  return NULL;
}

bool eco_store_read_plan(const char *path, eco_bytes *plan, eco_error *error) {
  eco_store *store = open_to_read(path, error);
  if (store && prepare(store, "SELECT plan FROM study", &store->select, error) &&
      sqlite3_step(store->select) == SQLITE_ROW) {
    const char *bytes = sqlite3_column_blob(store->select, 0);
    if (bytes && !eco_bytes_add(plan, bytes, (size_t)sqlite3_column_bytes(store->select, 0)))
      eco_out_of_memory(error);
  }
  eco_store_close(store);
  return !eco_failed(error);
}

int64_t eco_store_size(const char *folder) {
  eco_error ignored = {0};
  eco_store *store = open_to_read(eco_path_of("%s/" ECO_STORE_NAME, folder).text, &ignored);
  int64_t size = store ? ask(store, "SELECT count(*) FROM runs", &ignored) : 0;
  eco_store_close(store);
  return size;
}

bool eco_store_merge(const char *folder, const eco_study *study, eco_keeper keeper,
                     eco_error *error) {
  eco_path path = eco_path_of("%s/" ECO_STORE_NAME, folder);
  eco_store *store = eco_is_file(path.text) ? open_to_read(path.text, error) : NULL;
  int code = SQLITE_DONE;
  if (store)
    prepare(store, "SELECT * FROM runs WHERE run >= 0 ORDER BY run", &store->select, error);
  while (store && !eco_failed(error) && (code = sqlite3_step(store->select)) == SQLITE_ROW) {
    eco_result result = {.run = sqlite3_column_int64(store->select, RUN)};
    read_row(study, store->select, &result);
    if (eco_is_worth_keeping(study, &result) && !keeper.has(keeper.context, result.run))
      keeper.put(keeper.context, &result, error);
  }
  if (code != SQLITE_DONE) refuse(store->database, path.text, error);
  eco_store_close(store);
  return !eco_failed(error) && keeper.commit(keeper.context, error);
}

static bool find_check(eco_store *store, int64_t run, double *outcomes) {
  size_t size = (size_t)store->study->outcomes.count * sizeof *outcomes;
  sqlite3_bind_int64(store->select_check, 1, run);
  bool found = sqlite3_step(store->select_check) == SQLITE_ROW &&
               (size_t)sqlite3_column_bytes(store->select_check, 0) == size;
  if (found && outcomes && size)
    memcpy(outcomes, sqlite3_column_blob(store->select_check, 0), size);
  sqlite3_reset(store->select_check);
  return found;
}

static bool has_check(void *context, int64_t run) { return find_check(context, run, NULL); }

static bool put_check(void *context, const eco_result *result, eco_error *error) {
  eco_store *store = context;
  sqlite3_bind_int64(store->insert_check, 1, result->run);
  sqlite3_bind_blob(store->insert_check, 3, result->outcomes,
                    store->study->outcomes.count * (int)sizeof(double), SQLITE_STATIC);
  bool stored = sqlite3_step(store->insert_check) == SQLITE_DONE ||
                refuse(store->database, store->path.text, error);
  sqlite3_reset(store->insert_check);
  return stored;
}

bool eco_store_keep_checks(eco_store *store, uint64_t digest, eco_keeper *keeper,
                           eco_error *error) {
  char sql[200];
  snprintf(sql, sizeof sql,
           "CREATE TABLE IF NOT EXISTS checks(run INTEGER PRIMARY KEY, fit INTEGER, outcomes BLOB);"
           "DELETE FROM checks WHERE fit != %" PRId64,
           (int64_t)(digest >> 1));
  if (!execute(store, sql, error) ||
      !prepare(store, "REPLACE INTO checks VALUES(?, ?, ?)", &store->insert_check, error) ||
      !prepare(store, "SELECT outcomes FROM checks WHERE run = ?", &store->select_check, error))
    return false;
  sqlite3_bind_int64(store->insert_check, 2, (int64_t)(digest >> 1));
  *keeper = (eco_keeper){store, ask(store, "SELECT count(*) FROM checks", error), has_check,
                         put_check, commit};
  return !eco_failed(error);
}

void eco_store_get_check(eco_store *store, int64_t run, double *outcomes) {
  if (find_check(store, run, outcomes)) return;
  for (int i = 0; i < store->study->outcomes.count; i++) outcomes[i] = (double)NAN;
}

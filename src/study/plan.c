/* A study's plan. */
#include "study/plan.h"

#include "study/store.h"

static const eco_archive_kind kind = {"ECOPLAN\n", "study plan", 2};

bool eco_plan_write(const eco_study *study, eco_bytes *bytes, eco_error *error) {
  eco_archive_writer writer;
  eco_archive_begin(&writer, &kind, eco_bytes_add, bytes);
  eco_archive_put_text(&writer, "version", study->version);
  eco_archive_put_text(&writer, "study/name", study->file);
  eco_archive_put_tree(&writer, "study/tree", study->root);
  eco_library_store(&study->model->library, &writer);
  return eco_archive_end(&writer, error);
}

static bool unpack(eco_study *study, const eco_bytes *bytes, eco_error *error) {
  eco_archive archive;
  if (!eco_archive_open(&archive, &kind, bytes->data, bytes->size, error)) return false;
  const char *version = eco_archive_text(&archive, "version"),
             *name = eco_archive_text(&archive, "study/name");
  if (!version || !name)
    return eco_archive_refuse(&archive, version ? "study/name" : "version", error);
  study->version = eco_region_format(&study->region, error, "%s", version);
  study->file = eco_region_format(&study->region, error, "%s", name);
  if (!eco_failed(error))
    study->document = eco_archive_tree(&archive, "study/tree", name, NULL, error);
  if (!study->document) return false;
  study->root = eco_document_root(study->document);
  study->stored = true;
  eco_loader loader = eco_stored_loader(&(eco_stored_library){&archive, NULL});
  study->model = eco_model_compile("", &loader, NULL, error);
  return study->model;
}

/* The plan has a file of its own so that a cluster's tasks need not open the store. */
bool eco_plan_open(eco_study *study, const char *folder, bool *found, eco_error *error) {
  eco_path path = eco_path_of("%s/" ECO_PLAN_NAME, folder),
           store = eco_path_of("%s/" ECO_STORE_NAME, folder);
  eco_bytes bytes = {0};
  *found = eco_is_file(path.text);
  if (*found) {
    eco_file_read(path.text, SIZE_MAX / 2, &bytes, error);
  } else if (eco_is_file(store.text)) {
    path = store;
    *found = eco_store_read_plan(store.text, &bytes, error) && bytes.size;
  }
  if (*found && !eco_failed(error) && !unpack(study, &bytes, error))
    eco_error_locate(error, (eco_site){.file = path.text});
  eco_bytes_free(&bytes);
  return !eco_failed(error);
}

eco_study *eco_plan_study(const char *folder, eco_error *error) {
  eco_study *study = eco_study_create(error);
  bool found = false;
  if (study && eco_plan_open(study, folder, &found, error) && found && eco_study_read(study, error))
    return study;
  eco_study_destroy(study);
  return NULL;
}

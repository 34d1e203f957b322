/* What keeps a file from being replaced. */
#include "output/guards.h"

#include <errno.h>
#include <unistd.h>

#include "host/load.h"
#include "model/model.h"

bool eco_inputs_add(eco_inputs *inputs, const char *path, eco_error *error) {
  const char *copy = eco_region_format(inputs->region, error, "%s", path);
  return ECO_APPEND(inputs->region, inputs->paths, error, copy);
}

bool eco_inputs_add_model(eco_inputs *inputs, const eco_model *model, eco_error *error) {
  const eco_library *library = &model->library;
  for (int i = 0; i < library->documents.count; i++)
    eco_inputs_add(inputs, eco_document_name(library->documents.items[i].document), error);
  for (int i = 0; i < library->data.count; i++) {
    const eco_data *data = library->data.items[i];
    eco_inputs_add(inputs, eco_path_beside(data->asked_by, data->name).text, error);
  }
  return !eco_failed(error);
}

bool eco_inputs_include(const eco_inputs *inputs, const char *path) {
  for (int i = 0; inputs && i < inputs->paths.count; i++)
    if (eco_same_file(inputs->paths.items[i], path)) return true;
  return false;
}

bool eco_file_bears(const char *path, eco_signature signature) {
  FILE *file = signature.text && !eco_is_pipe(path) ? eco_open_stream(path, ECO_TO_READ) : NULL;
  if (!file) return false;
  char start[16384];
  size_t size = fread(start, 1, sizeof start, file), length = strlen(signature.text);
  fclose(file);
  for (size_t at = 0; signature.offset == ECO_NEAR_THE_START; at++) {
    if (at + length > size) return false;
    if (memcmp(start + at, signature.text, length) == 0) return true;
  }
  return size >= (size_t)signature.offset + length &&
         memcmp(start + signature.offset, signature.text, length) == 0;
}

bool eco_file_is_empty(const char *path) {
  eco_file_facts facts = eco_facts_of(path);
  return facts.type == ECO_PLAIN_FILE && !facts.size;
}

bool eco_refuse_input(const char *path, eco_error *error) {
  return eco_reject(error, ECO_NOWHERE,
                    "that would replace `%s`, which this command reads; send the results elsewhere",
                    path);
}

bool eco_refuse_busy(const char *path, eco_error *error) {
  return eco_reject(error, ECO_NOWHERE,
                    "another Ecotone is at work on `%s`; wait for it, or stop it", path);
}

/* The last holder may have removed the file between our opening it and locking it. */
int eco_open_locked(const char *path) {
  for (;;) {
    int descriptor = eco_open(path, ECO_TO_UPDATE);
    if (descriptor < 0) return -1;
    if (!eco_try_lock(descriptor)) return close(descriptor), errno = EWOULDBLOCK, -1;
    eco_file_facts held = eco_facts_of_open(descriptor), named = eco_facts_of(path);
    if (!held.type || (named.type && named.number == held.number)) return descriptor;
    close(descriptor);
  }
}

bool eco_new_folders_make(eco_new_folders *made, const char *path, eco_error *error) {
  *made = (eco_new_folders){eco_path_of("%s", path), 0};
  for (eco_path above = made->path; !eco_path_exists(above.text); made->depth++) {
    eco_path next = eco_path_folder(above.text);
    if (eco_same(next.text, above.text)) break;
    above = next;
  }
  return eco_make_folders(path, error);
}

void eco_new_folders_remove_if_empty(const eco_new_folders *made) {
  eco_path path = made->path;
  for (int i = 0; i < made->depth; i++, path = eco_path_folder(path.text))
    eco_remove_empty_folder(path.text);
}

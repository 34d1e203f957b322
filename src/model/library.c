/* The files that a scenario was made from: reading its data, and storing them all in an archive. */
#include <stdio.h>

#include "base/random.h"
#include "base/text.h"
#include "import/lines.h"
#include "import/map.h"
#include "model/reuse.h"

uint64_t eco_library_data_digest(const eco_library *library) {
  eco_crc crc;
  eco_crc_init(&crc);
  uint64_t digest = 0;
  for (int i = 0; i < library->data.count; i++) {
    const eco_data *data = library->data.items[i];
    if (data->only_shown) continue;
    digest += eco_combine(
        eco_crc_add(&crc, 0, data->numbers.items, (size_t)data->numbers.count * sizeof(double)),
        eco_crc_add(&crc, 0, data->bytes.data, data->size));
  }
  return digest;
}

void eco_library_free(eco_library *library) {
  for (int i = 0; i < library->documents.count; i++)
    eco_document_destroy(library->documents.items[i].document);
  for (int i = 0; i < library->data.count; i++)
    eco_buffer_free(&library->data.items[i]->bytes, &library->allocator);
}

typedef struct {
  char text[48];
} field_name;

static field_name field_for(const char *group, int number, const char *part) {
  field_name name;
  snprintf(name.text, sizeof name.text, "%s/%d/%s", group, number, part);
  return name;
}

static void store_request(eco_archive_writer *writer, const char *group, int number, const char *as,
                          const char *by) {
  eco_archive_put_text(writer, field_for(group, number, "asked_as").text, as);
  eco_archive_put_text(writer, field_for(group, number, "asked_by").text, by);
}

void eco_library_store(const eco_library *library, eco_archive_writer *writer) {
  for (int i = 0; i < library->documents.count; i++) {
    const eco_loaded *loaded = &library->documents.items[i];
    eco_archive_put_text(writer, field_for("document", i, "name").text,
                         eco_document_name(loaded->document));
    store_request(writer, "document", i, loaded->asked_as, loaded->asked_by);
    eco_archive_put_tree(writer, field_for("document", i, "tree").text,
                         eco_document_root(loaded->document));
  }
  for (int i = 0; i < library->data.count; i++) {
    const eco_data *data = library->data.items[i];
    store_request(writer, "data", i, data->name, data->asked_by);
    eco_archive_put_text(writer, field_for("data", i, "kind").text, data->kind);
    eco_archive_put(writer, field_for("data", i, "bytes").text, ECO_BYTES, data->bytes.data,
                    data->size);
    eco_archive_put(writer, field_for("data", i, "numbers").text, ECO_DOUBLE, data->numbers.items,
                    (size_t)data->numbers.count);
    if (data->account)
      eco_archive_put_text(writer, field_for("data", i, "account").text, data->account);
    if (data->first_release)
      eco_archive_put_text(writer, field_for("data", i, "first_release").text, "");
  }
}

/* The number of the entry that answers this request, or -1. `kind` may be NULL. */
static int find_request(const eco_archive *archive, const char *group, const char *name,
                        const char *from, const char *kind, eco_error *error) {
  for (int i = 0;; i++) {
    const char *as = eco_archive_text(archive, field_for(group, i, "asked_as").text),
               *by = eco_archive_text(archive, field_for(group, i, "asked_by").text),
               *own_kind = eco_archive_text(archive, field_for(group, i, "kind").text);
    if (!as || !by)
      return eco_archive_refuse(archive, field_for(group, i, "asked_as").text, error), -1;
    if (!from || (eco_same(by, from) && eco_same(as, name) &&
                  (!kind || !own_kind || eco_same(kind, own_kind))))
      return i;
  }
}

static eco_document *load_stored(void *context, const char *name, const char *from,
                                 eco_error *error) {
  const eco_stored_library *stored = context;
  int number = find_request(stored->archive, "document", name, from, NULL, error);
  const char *file = eco_archive_text(stored->archive, field_for("document", number, "name").text);
  if (!file)
    return eco_archive_refuse(stored->archive, field_for("document", number, "name").text, error),
           NULL;
  return eco_archive_tree(stored->archive, field_for("document", number, "tree").text, file,
                          stored->allocator, error);
}

eco_loader eco_stored_loader(eco_stored_library *stored) {
  return (eco_loader){load_stored, stored, NULL};
}

bool eco_loader_is_stored(const eco_loader *loader) { return loader->load == load_stored; }

/* Makes UTF-8 of any but an image, a map, or a file that is wanted as it was saved. */
static bool decode(eco_data *data, eco_error *error) {
  size_t size = data->size;
  if ((size > 2 && !memcmp(data->bytes.data, "P5", 2)) || eco_is_decoded_map(data) ||
      (data->kind && eco_same(data->kind, ECO_AS_SAVED)))
    return true;
  eco_buffer saved = eco_data_take_bytes(data);
  bool decoded = eco_data_add_bytes(data, "", 0) &&
                 (!size || eco_text_decode(saved.data, size, eco_data_add_bytes, data));
  eco_buffer_free(&saved, &data->region->allocator);
  return decoded || eco_out_of_memory(error);
}

/* Format 1 has no `kind`, and holds the file as it was saved. */
static bool read_stored(const eco_archive *archive, eco_data *data, eco_error *error) {
  int number = find_request(archive, "data", data->name, data->asked_by, data->kind, error);
  eco_field bytes = eco_archive_find(archive, field_for("data", number, "bytes").text, ECO_BYTES),
            numbers =
                eco_archive_find(archive, field_for("data", number, "numbers").text, ECO_DOUBLE);
  if (!bytes.values)
    return eco_archive_refuse(archive, field_for("data", number, "bytes").text, error);
  if (!eco_data_add_bytes(data, bytes.values, bytes.count)) return eco_out_of_memory(error);
  for (size_t i = 0; i < numbers.count; i++) {
    double value;
    if (!eco_data_add_numbers(data, memcpy(&value, numbers.values + i * sizeof value, sizeof value),
                              1, error))
      return false;
  }
  const char *account = eco_archive_text(archive, field_for("data", number, "account").text);
  if (account) data->account = eco_cell_text(account, data->region, error);
  data->first_release =
      !numbers.values || eco_archive_text(archive, field_for("data", number, "first_release").text);
  return numbers.count || decode(data, error);
}

static bool read_saved(const eco_loader *loader, eco_data *data, eco_error *error) {
  return loader->read &&
         loader->read(loader->context, data->name, data->asked_by, eco_data_add_bytes, data,
                      error) &&
         decode(data, error);
}

/* A loader that knows nothing of maps can still lend a plain grid. */
static bool ask_for_map(const eco_loader *loader, eco_data *data, eco_error *error) {
  const char *request = eco_region_format(data->region, error, "%s%s", data->name, data->kind);
  if (eco_failed(error) || !eco_data_add_bytes(data, "", 0)) return eco_out_of_memory(error);
  if (loader->read &&
      loader->read(loader->context, request, data->asked_by, eco_map_add_bytes, data, error))
    return true;
  if (*error->file || !eco_is_plain_map_name(data->name) || eco_same(data->kind, ECO_AS_SAVED))
    return false;
  return eco_error_clear(error), true;
}

/* Several parts may ask for one map, and several species for one model. */
static eco_data *already_read(const eco_library *library, const eco_node *name, const char *kind) {
  bool shared = *kind == '\n' || eco_same(kind, "grid");
  for (int i = 0; shared && i < library->data.count; i++) {
    eco_data *data = library->data.items[i];
    if (eco_same(data->name, name->text) && eco_same(data->asked_by, name->site.file) &&
        eco_same(data->kind, kind))
      return data;
  }
  return NULL;
}

eco_data *eco_library_read(eco_library *library, eco_region *region, const eco_node *name,
                           const char *kind, eco_error *error) {
  const eco_loader *loader = library->loader;
  eco_data *data = already_read(library, name, kind);
  if (data) return data;
  data = ECO_NEW(region, eco_data, 1, error);
  if (!data || !ECO_APPEND(region, library->data, error, data)) return NULL;
  *data = (eco_data){name->text, name->site.file, kind, .region = region};
  if (eco_loader_is_stored(loader)
          ? read_stored(((const eco_stored_library *)loader->context)->archive, data, error)
          : (*kind == '\n' ? ask_for_map : read_saved)(loader, data, error))
    return data;
  eco_reject(error, name->site, "cannot read `%.200s`", name->text);
  eco_error_locate(error, name->site);
  return NULL;
}

const char *eco_library_sidecar(eco_library *library, const eco_data *data, const char *extension) {
  eco_error absent = {0};
  const char *base = strrchr(data->name, '/') ? strrchr(data->name, '/') : data->name,
             *dot = *base ? strchr(base + 1, '.') : NULL;
  while (dot && strchr(dot + 1, '.') && !eco_same(strchr(dot + 1, '.'), ".gz"))
    dot = strchr(dot + 1, '.');
  eco_data other = {eco_region_format(data->region, &absent, "%.*s.%s",
                                      (int)(dot ? (size_t)(dot - data->name) : strlen(data->name)),
                                      data->name, extension),
                    data->asked_by, .region = data->region};
  const char *text =
      read_saved(library->loader, &other, &absent)
          ? eco_region_format(data->region, &absent, "%.4000s", (const char *)other.bytes.data)
          : NULL;
  eco_buffer_free(&other.bytes, &library->allocator);
  return text;
}

eco_model *eco_stored_model(const eco_archive_kind *kind, const void *bytes, size_t size,
                            const eco_allocator *allocator, eco_error *error) {
  eco_error_clear(error);
  eco_archive archive;
  if (!eco_archive_open(&archive, kind, bytes, size, error)) return NULL;
  eco_loader loader = eco_stored_loader(&(eco_stored_library){&archive, allocator});
  return eco_model_compile("", &loader, allocator, error);
}

/* The files that a scenario was made from: reading its data, and storing them all in an archive. */
#include <stdio.h>

#include "base/random.h"
#include "base/text.h"
#include "model/reuse.h"

typedef struct {
  eco_data *data;
  const eco_allocator *allocator;
} filling;

static bool take_bytes(void *context, const char *bytes, size_t size) {
  const filling *f = context;
  char *all =
      eco_buffer_reserve(&f->data->bytes, f->allocator, f->data->size + size, 1, &(eco_error){0});
  if (!all) return false;
  memcpy(all + f->data->size, bytes, size);
  f->data->size += size;
  return true;
}

const eco_data *eco_library_read(eco_library *library, eco_region *region, const eco_node *name,
                                 eco_error *error) {
  const eco_loader *loader = library->loader;
  if (!ECO_APPEND(region, library->data, error,
                  (eco_data){.asked_as = name->text, .asked_by = name->site.file}))
    return NULL;
  eco_data *data = &library->data.items[library->data.count - 1];
  if (loader->read && loader->read(loader->context, name->text, name->site.file, take_bytes,
                                   &(filling){data, &library->allocator}, error))
    return data;
  eco_reject(error, name->site, "cannot read `%.200s`", name->text);
  eco_error_locate(error, name->site);
  return NULL;
}

uint64_t eco_library_data_digest(const eco_library *library) {
  eco_crc crc;
  eco_crc_init(&crc);
  uint64_t digest = 0;
  for (int i = 0; i < library->data.count; i++)
    digest += eco_combine(
        library->data.items[i].size,
        eco_crc_add(&crc, 0, library->data.items[i].bytes.data, library->data.items[i].size));
  return digest;
}

void eco_library_free(eco_library *library) {
  for (int i = 0; i < library->documents.count; i++)
    eco_document_destroy(library->documents.items[i].document);
  for (int i = 0; i < library->data.count; i++)
    eco_buffer_free(&library->data.items[i].bytes, &library->allocator);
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
    const eco_data *data = &library->data.items[i];
    store_request(writer, "data", i, data->asked_as, data->asked_by);
    eco_archive_put(writer, field_for("data", i, "bytes").text, ECO_BYTES, data->bytes.data,
                    data->size);
  }
}

/* The number of the entry that answers this request, or -1. */
static int find_request(const eco_archive *archive, const char *group, const char *name,
                        const char *from, eco_error *error) {
  for (int i = 0;; i++) {
    const char *as = eco_archive_text(archive, field_for(group, i, "asked_as").text);
    const char *by = eco_archive_text(archive, field_for(group, i, "asked_by").text);
    if (!as || !by)
      return eco_archive_refuse(archive, field_for(group, i, "asked_as").text, error), -1;
    if (!from || (eco_same(by, from) && eco_same(as, name))) return i;
  }
}

static eco_document *load_stored(void *context, const char *name, const char *from,
                                 eco_error *error) {
  const eco_stored_library *stored = context;
  int number = find_request(stored->archive, "document", name, from, error);
  const char *file = eco_archive_text(stored->archive, field_for("document", number, "name").text);
  if (!file)
    return eco_archive_refuse(stored->archive, field_for("document", number, "name").text, error),
           NULL;
  return eco_archive_tree(stored->archive, field_for("document", number, "tree").text, file,
                          stored->allocator, error);
}

static bool read_stored(void *context, const char *name, const char *from, eco_sink *sink,
                        void *sink_context, eco_error *error) {
  const eco_archive *archive = ((const eco_stored_library *)context)->archive;
  field_name own = field_for("data", find_request(archive, "data", name, from, error), "bytes");
  eco_field field = eco_archive_find(archive, own.text, ECO_BYTES);
  if (!field.values) return eco_archive_refuse(archive, own.text, error);
  return sink(sink_context, field.values, field.count) || eco_out_of_memory(error);
}

eco_loader eco_stored_loader(eco_stored_library *stored) {
  return (eco_loader){load_stored, stored, read_stored};
}

eco_model *eco_stored_model(const eco_archive_kind *kind, const void *bytes, size_t size,
                            const eco_allocator *allocator, eco_error *error) {
  eco_error_clear(error);
  eco_archive archive;
  if (!eco_archive_open(&archive, kind, bytes, size, error)) return NULL;
  eco_loader loader = eco_stored_loader(&(eco_stored_library){&archive, allocator});
  return eco_model_compile("", &loader, allocator, error);
}

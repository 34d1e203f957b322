/* Finds and reads scenario files. */
#include "host/load.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/text.h"
#include "host/decode.h"
#include "host/files.h"
#include "host/maps.h"
#include "host/png.h"
#include "host/shipped.h"
#include "host/svg.h"
#include "host/unpack.h"
#include "host/yaml.h"

#define SHIPPED_PREFIX "(shipped) "

bool eco_is_shipped_name(const char *name) {
  return strncmp(name, SHIPPED_PREFIX, strlen(SHIPPED_PREFIX)) == 0;
}

static eco_document *read_file(const char *path, const eco_allocator *allocator, eco_error *error) {
  eco_bytes bytes = {0};
  bool read = eco_file_read(path, ECO_MAX_FILE_BYTES, &bytes, error);
  eco_document *document =
      read ? eco_yaml_read(path, bytes.data, bytes.size, allocator, error) : NULL;
  eco_bytes_free(&bytes);
  return document;
}

static eco_document *not_found(const char *folder, const char *name, const char *path,
                               eco_error *error) {
  if (eco_path_exists(path))
    return eco_reject(error, ECO_NOWHERE, "`%s` is a folder or a broken link, not a file", path),
           NULL;
  eco_region region = eco_region_make(NULL);
  eco_hint hint = eco_hint_for(name);
  for (const eco_shipped_file *file = eco_shipped_files; file->path; file++) {
    const char *own;
    int length = eco_shipped_name(file, folder, &own);
    if (length && !strchr(own, '/') == !strchr(name, '/'))
      eco_hint_offer(&hint, eco_region_format(&region, error, "%.*s", length, own));
  }
  eco_reject(
      error, ECO_NOWHERE, "there is no file `%.400s`, and none of the shipped %s has that name%s",
      *path ? path : name, folder, hint.best || !strchr(name, '.') ? eco_hint_text(&hint) : "");
  eco_region_free(&region);
  return NULL;
}

eco_path eco_path_beside(const char *from, const char *name) {
  if (!from) return eco_path_with_slashes(name);
  eco_path own = eco_path_of("%s", name);
  for (char *at = own.text; (at = strchr(at, '\\'));)
    *at = '/'; /* it may have been written on Windows */
  int length = eco_path_root(own.text) ? 0 : (int)(eco_path_name(from) - from);
  return eco_path_with_slashes(eco_path_of("%.*s%s", length, from, own.text).text);
}

static bool add_within_limit(void *bytes, const char *more, size_t size) {
  return eco_bytes_add(bytes, more, size) && ((eco_bytes *)bytes)->size <= ECO_MAX_DATA_BYTES;
}

bool eco_data_file_read(const char *path, eco_bytes *bytes, eco_error *error) {
  if (!eco_file_read(path, ECO_MAX_DATA_BYTES, bytes, error)) return false;
  if (!eco_is_packed(bytes->data, bytes->size)) return true;
  bytes->size = 0;
  return eco_unpack(path, add_within_limit, bytes, error) &&
         (bytes->size <= ECO_MAX_DATA_BYTES ||
          eco_reject(error, (eco_site){.file = path},
                     "unpacked, the file is over the limit of %d bytes", ECO_MAX_DATA_BYTES));
}

bool eco_text_file_read(const char *path, eco_bytes *text, eco_error *error) {
  eco_bytes bytes = {0};
  bool read =
      eco_data_file_read(path, &bytes, error) &&
      (eco_text_decode(bytes.data, bytes.size, eco_bytes_add, text) || eco_out_of_memory(error));
  eco_bytes_free(&bytes);
  return read;
}

bool eco_give_bytes(const char *name, const eco_bytes *bytes, bool as_saved, eco_sink *sink,
                    void *context, eco_error *error) {
  if (!as_saved && eco_is_png(bytes)) return eco_png_to_grey(name, bytes, sink, context, error);
  return sink(context, bytes->data, bytes->size) || eco_out_of_memory(error);
}

bool eco_load_data(void *context, const char *name, const char *from, eco_sink *sink,
                   void *sink_context, eco_error *error) {
  (void)context;
  const char *request = strchr(name, '\n');
  eco_path path = eco_path_beside(from, eco_path_of("%.*s", (int)strcspn(name, "\n"), name).text);
  if (request && !eco_same(request, ECO_AS_SAVED))
    return (eco_is_svg_name(path.text) ? eco_svg_answer : eco_map_answer)(path.text, request, sink,
                                                                          sink_context, error);
  eco_bytes bytes = {0};
  bool read = eco_data_file_read(path.text, &bytes, error) &&
              eco_give_bytes(path.text, &bytes, request, sink, sink_context, error);
  eco_bytes_free(&bytes);
  return read;
}

eco_document *eco_load_document(const char *folder, const char *name, const char *from,
                                const eco_allocator *allocator, eco_error *error) {
  bool from_shipped = from && eco_is_shipped_name(from);
  eco_path path = eco_path_beside(from, name);
  eco_path longer = eco_path_of("%s.yaml", path.text);
  const eco_shipped_file *shipped = eco_shipped_find(folder, name);
  if (!from_shipped) {
    if (eco_is_file(path.text)) return read_file(path.text, allocator, error);
    bool own_comes_first = from && !eco_same(longer.text, from);
    if ((own_comes_first || !shipped) && eco_is_file(longer.text))
      return read_file(longer.text, allocator, error);
  }
  /* A name with an extension is a file's, so a mistyped folder does not run a shipped one. */
  if (!shipped || (!from && strchr(name, '.'))) return not_found(folder, name, path.text, error);
  return eco_yaml_read(eco_path_of(SHIPPED_PREFIX "%s", shipped->path).text, shipped->bytes,
                       shipped->size, allocator, error);
}

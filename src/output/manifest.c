/* A folder's record of the files that Ecotone wrote there. */
#include "output/manifest.h"

#include "base/text.h"
#include "host/json.h"

enum { FORMAT = 1 };

bool eco_manifest_read(eco_manifest *manifest, const char *folder, eco_error *error) {
  json_t *root = eco_json_read_file(eco_path_of("%s/" ECO_MANIFEST_NAME, folder).text), *file;
  const char *name, *command;
  json_object_foreach(json_object_get(root, "files"), name, file) {
    json_int_t size, checksum;
    if (json_unpack(file, "{ss sI sI}", "command", &command, "size", &size, "crc32", &checksum) ==
        0)
      (void)ECO_APPEND(
          manifest->region, manifest->entries, error,
          (eco_manifest_entry){eco_region_format(manifest->region, error, "%s", name),
                               eco_region_format(manifest->region, error, "%s", command), size,
                               (uint32_t)checksum});
  }
  json_decref(root);
  return !eco_failed(error);
}

void eco_manifest_write(eco_writer *out, const eco_manifest *manifest) {
  json_t *files = json_object();
  for (int i = 0; i < manifest->entries.count; i++) {
    const eco_manifest_entry *entry = &manifest->entries.items[i];
    out->failed |= json_object_set_new(files, entry->name,
                                       json_pack("{ss sI sI}", "command", entry->command, "size",
                                                 (json_int_t)entry->size, "crc32",
                                                 (json_int_t)entry->checksum)) != 0;
  }
  eco_json_write(out, json_pack("{si so}", "format", FORMAT, "files", files));
}

const eco_manifest_entry *eco_manifest_find(const eco_manifest *manifest, const char *name) {
  for (int i = 0; i < manifest->entries.count; i++)
    if (eco_same(manifest->entries.items[i].name, name)) return &manifest->entries.items[i];
  return NULL;
}

bool eco_manifest_put(eco_manifest *manifest, eco_manifest_entry entry, eco_error *error) {
  const eco_manifest_entry *old = eco_manifest_find(manifest, entry.name);
  if (old) manifest->entries.items[old - manifest->entries.items] = entry;
  return old || ECO_APPEND(manifest->region, manifest->entries, error, entry);
}

void eco_manifest_drop(eco_manifest *manifest, const char *name) {
  int kept = 0;
  for (int i = 0; i < manifest->entries.count; i++)
    if (!eco_same(manifest->entries.items[i].name, name))
      manifest->entries.items[kept++] = manifest->entries.items[i];
  manifest->entries.count = kept;
}

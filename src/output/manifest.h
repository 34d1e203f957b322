/* A folder's record of the files that Ecotone wrote there. docs/formats.md describes it. */
#ifndef ECO_OUTPUT_MANIFEST_H
#define ECO_OUTPUT_MANIFEST_H

#include "host/files.h"
#include "report/writer.h"

#define ECO_MANIFEST_NAME ".ecotone-files.json"

/* Sizes that stand for a file whose contents are not known. */
enum { ECO_STILL_GROWING = -1, ECO_FOUND_UNRECORDED = -2 };

typedef struct {
  const char *name, *command;
  int64_t size;
  uint32_t checksum;
} eco_manifest_entry;

typedef struct {
  eco_region *region;
  ECO_LIST(eco_manifest_entry) entries;
} eco_manifest;

/* A folder with no record, or with one that is damaged, gives no entries. */
bool eco_manifest_read(eco_manifest *manifest, const char *folder, eco_error *error);
void eco_manifest_write(eco_writer *out, const eco_manifest *manifest);

const eco_manifest_entry *eco_manifest_find(const eco_manifest *manifest, const char *name);
bool eco_manifest_put(eco_manifest *manifest, eco_manifest_entry entry, eco_error *error);
void eco_manifest_drop(eco_manifest *manifest, const char *name);

#endif

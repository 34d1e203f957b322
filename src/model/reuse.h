/* Reuse: follows every `like`, and merges what it finds into one tree. */
#ifndef ECO_MODEL_REUSE_H
#define ECO_MODEL_REUSE_H

#include "import/data.h"
#include "state/archive.h"

typedef struct {
  const char *ours, *theirs;
} eco_renaming;

typedef struct {
  eco_document *document;
  const char *asked_as, *asked_by; /* both empty for the scenario itself */
} eco_loaded;

/* The documents that a scenario was made from. The merged tree points into them. */
typedef struct {
  ECO_LIST(eco_loaded) documents;
  ECO_LIST(eco_data *) data;
  const eco_loader *loader; /* only while the model is being compiled */
  eco_allocator allocator;
  ECO_LIST(eco_renaming) renamings; /* of species taken from other files */
} eco_library;

/* Gives the scenario called `name`, with no `like` left in it; or NULL. */
const eco_node *eco_library_gather(eco_library *library, eco_region *region,
                                   const eco_loader *loader, const char *name, eco_error *error);

/* The data file that `name` names, to be read as this kind; or NULL. */
eco_data *eco_library_read(eco_library *library, eco_region *region, const eco_node *name,
                           const char *kind, eco_error *error);

/* The text of a small file that may lie beside that one, with another extension; or NULL. */
const char *eco_library_sidecar(eco_library *library, const eco_data *data, const char *extension);

uint64_t eco_library_data_digest(const eco_library *library);

/* What the file that a species came from calls it, or NULL. */
const char *eco_library_borrowed_name(const eco_library *library, const char *species);
void eco_library_free(eco_library *library);

/* Puts every document in an archive, so that the scenario can be compiled again from that alone. */
void eco_library_store(const eco_library *library, eco_archive_writer *writer);

typedef struct {
  const eco_archive *archive;
  const eco_allocator *allocator;
} eco_stored_library;

/* Loads from the archive. `stored` must outlive it. */
eco_loader eco_stored_loader(eco_stored_library *stored);

/* What was stored was accepted once, and is not asked about again. */
bool eco_loader_is_stored(const eco_loader *loader);

/* Compiles the scenario that an archive of this kind holds. */
eco_model *eco_stored_model(const eco_archive_kind *kind, const void *bytes, size_t size,
                            const eco_allocator *allocator, eco_error *error);

#endif

/* Models and worlds as external pointers: making them, finding them again, and freeing them. */
#include "glue.h"

#include <errno.h>
#include <stdlib.h>

/* R runs finalizers in no set order, so a model counts its handle and its worlds. */
typedef struct {
  eco_model *model;
  int users;
} shared_model;

typedef struct {
  eco_world *world;
  eco_threads *threads;
  shared_model *shared;
} held_world;

static void release(shared_model *shared) {
  if (!shared || --shared->users > 0) return;
  if (shared->model) eco_model_destroy(shared->model);
  R_Free(shared);
}

static void finalize_model(SEXP handle) {
  release(R_ExternalPtrAddr(handle));
  R_ClearExternalPtr(handle);
}

static void finalize_world(SEXP handle) {
  held_world *held = R_ExternalPtrAddr(handle);
  if (!held) return;
  if (held->world) eco_world_destroy(held->world);
  if (held->threads) eco_threads_destroy(held->threads);
  release(held->shared);
  R_Free(held);
  R_ClearExternalPtr(handle);
}

/* It points to `size` bytes of zeros. */
static SEXP new_handle(const char *kind, size_t size, R_CFinalizer_t finalize) {
  SEXP handle = PROTECT(R_MakeExternalPtr(NULL, Rf_install(kind), R_NilValue));
  R_RegisterCFinalizer(handle, finalize);
  R_SetExternalPtrAddr(handle, R_Calloc(size, char));
  UNPROTECT(1);
  return handle;
}

static void *address_of(SEXP handle, const char *kind) {
  bool right = TYPEOF(handle) == EXTPTRSXP && R_ExternalPtrTag(handle) == Rf_install(kind);
  void *address = right ? R_ExternalPtrAddr(handle) : NULL;
  if (!address)
    stop_for(ECO_BAD_INPUT, "a model or a world lasts only in the R session that made it; keep a "
                            "world with eco_save(), and open it with eco_restore()");
  return address;
}

static shared_model *shared_of(SEXP handle) { return address_of(handle, "ecotone_model"); }
static held_world *held_of(SEXP handle) { return address_of(handle, "ecotone_world"); }

const eco_model *model_of(SEXP handle) { return shared_of(handle)->model; }
const eco_model *model_of_world(SEXP handle) { return held_of(handle)->shared->model; }
eco_world *world_of(SEXP handle) { return held_of(handle)->world; }

int species_of(SEXP world, SEXP name) {
  eco_error error;
  int species = eco_model_find_species(model_of_world(world), text_at(name, 0), &error);
  if (species < 0) stop_with(&error);
  return species;
}

eco_setting *settings_of(const eco_model *model, SEXP texts) {
  eco_error error;
  eco_setting *settings = (eco_setting *)R_alloc((size_t)Rf_length(texts), sizeof *settings);
  SEXP names = Rf_getAttrib(texts, R_NamesSymbol);
  for (int i = 0; i < Rf_length(texts); i++)
    if (!eco_model_read_setting(model, text_at(names, i), text_at(texts, i), &settings[i], &error))
      stop_with(&error);
  return settings;
}

static SEXP new_model(SEXP source, eco_model *(*compile)(SEXP, eco_error *)) {
  SEXP handle = PROTECT(new_handle("ecotone_model", sizeof(shared_model), finalize_model));
  shared_model *shared = shared_of(handle);
  eco_error error;
  shared->users = 1;
  shared->model = compile(source, &error);
  if (!shared->model) stop_with(&error);
  UNPROTECT(1);
  return handle;
}

static eco_model *compile_file(SEXP path, eco_error *error) {
  return eco_model_load(path_of(path), NULL, error);
}

static eco_model *compile_snapshot(SEXP bytes, eco_error *error) {
  return eco_snapshot_model(RAW(bytes), (size_t)XLENGTH(bytes), NULL, error);
}

SEXP model_load(SEXP path) { return new_model(path, compile_file); }
SEXP model_of_snapshot(SEXP bytes) { return new_model(bytes, compile_snapshot); }

/* Signed or unsigned, as on the command line. */
static uint64_t seed_of(SEXP digits) {
  const char *text = text_at(digits, 0);
  char *end;
  errno = 0;
  uint64_t seed = *text == '-' ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
  if (errno || *end || end == text)
    stop_for(ECO_BAD_INPUT, "`seed` must be a whole number of at most 64 bits");
  return seed;
}

/* `snapshot` is NULL for a world that begins at its start. */
SEXP world_create(SEXP model, SEXP snapshot, SEXP seed, SEXP settings, SEXP threads, SEXP logged) {
  eco_world_options options = eco_world_defaults();
  options.seed = seed_of(seed);
  options.settings = settings_of(model_of(model), settings);
  options.setting_count = Rf_length(settings);
  options.logged = Rf_asLogical(logged);
  options.simd = getenv("ECOTONE_SIMD");

  SEXP handle = PROTECT(new_handle("ecotone_world", sizeof(held_world), finalize_world));
  held_world *held = held_of(handle);
  eco_error error;
  held->shared = shared_of(model);
  held->shared->users++;
  held->threads = eco_threads_create(Rf_asInteger(threads), &error);
  if (!held->threads) stop_with(&error);
  options.jobs = eco_threads_jobs(held->threads);
  held->world = Rf_isNull(snapshot)
                    ? eco_world_create(held->shared->model, &options, &error)
                    : eco_world_restore(held->shared->model, RAW(snapshot),
                                        (size_t)XLENGTH(snapshot), &options, &error);
  if (!held->world) stop_with(&error);
  UNPROTECT(1);
  return handle;
}

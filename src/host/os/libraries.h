/* Shared libraries that the user may have, and where each system keeps them. */
#ifndef ECO_HOST_OS_LIBRARIES_H
#define ECO_HOST_OS_LIBRARIES_H

typedef struct {
  /* In order of preference, and ending with NULL. A bare name is left to the system. A path may
   * begin with an environment variable, as in `$CONDA_PREFIX/lib`, and a part of it may have one
   * `*`. */
  const char *const *places;
  const char *advice; /* how to get it, as a sentence with no full stop */
} eco_library_whereabouts;

extern const eco_library_whereabouts eco_gdal_whereabouts, eco_rsvg_whereabouts;

/* Or NULL. It is never closed. */
void *eco_shared_library_open(const char *path);

/* A function of the library, or of one that it brought along; or NULL. */
void *eco_shared_function(void *library, const char *name);

#endif

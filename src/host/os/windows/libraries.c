/* Shared libraries on Windows. */
#include "host/os/libraries.h"

#include "host/os/windows/wide_text.h"

#include <psapi.h>

const eco_library_whereabouts eco_gdal_whereabouts = {
    (const char *const[]){"$CONDA_PREFIX/Library/bin/gdal.dll", "$OSGEO4W_ROOT/bin/gdal3*.dll",
                          "$ProgramFiles/QGIS*/bin/gdal3*.dll",
                          "$SystemDrive/OSGeo4W*/bin/gdal3*.dll", NULL},
    "Install QGIS, which has it, or run Ecotone in a conda environment that has `libgdal`"};
const eco_library_whereabouts eco_rsvg_whereabouts = {
    (const char *const[]){"$CONDA_PREFIX/Library/bin/rsvg-2*.dll", NULL},
    "Run Ecotone in a conda environment that has `librsvg`"};

/* The libraries that it needs are looked for beside it. */
void *eco_shared_library_open(const char *path) {
  DWORD mode;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode); /* a failure opens no dialogue box */
  HMODULE library = LoadLibraryExW(eco_wide_path(path).text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
  SetThreadErrorMode(mode, NULL);
  return library;
}

/* Windows looks only in the one library that it is asked about, so all that are loaded are asked.
 */
void *eco_shared_function(void *library, const char *name) {
  enum { MOST_MODULES = 1024 };
  HMODULE all[MOST_MODULES];
  DWORD size = 0;
  FARPROC function = GetProcAddress(library, name);
  if (!function) EnumProcessModules(GetCurrentProcess(), all, sizeof all, &size);
  for (size_t i = 0; !function && i < size / sizeof *all && i < MOST_MODULES; i++)
    function = GetProcAddress(all[i], name);
  return (void *)function;
}

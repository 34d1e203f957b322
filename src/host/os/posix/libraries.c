/* Shared libraries on Linux and macOS. */
#include "host/os/libraries.h"

#include <dlfcn.h>
#include <stddef.h>

#ifdef __APPLE__
#define INSTALLED(name)                                                                            \
  "/opt/homebrew/lib/" name, "/usr/local/lib/" name, "/opt/local/lib/" name,                       \
      "$CONDA_PREFIX/lib/" name

const eco_library_whereabouts eco_gdal_whereabouts = {
    (const char *const[]){INSTALLED("libgdal.dylib"),
                          "/Applications/QGIS*/Contents/Frameworks/libgdal.*.dylib",
                          "/Applications/QGIS*/Contents/MacOS/lib/libgdal.*.dylib", NULL},
    "`brew install gdal` installs it, and so does QGIS"};
const eco_library_whereabouts eco_rsvg_whereabouts = {
    (const char *const[]){INSTALLED("librsvg-2.2.dylib"), NULL},
    "`brew install librsvg` installs it"};
#else
/* 30 is the number of GDAL 3.4, and each release adds one. */
#define TEN(tens)                                                                                  \
  "libgdal.so." #tens "9", "libgdal.so." #tens "8", "libgdal.so." #tens "7",                       \
      "libgdal.so." #tens "6", "libgdal.so." #tens "5", "libgdal.so." #tens "4",                   \
      "libgdal.so." #tens "3", "libgdal.so." #tens "2", "libgdal.so." #tens "1",                   \
      "libgdal.so." #tens "0"

const eco_library_whereabouts eco_gdal_whereabouts = {
    (const char *const[]){TEN(5), TEN(4), TEN(3), "$CONDA_PREFIX/lib/libgdal.so", NULL},
    "`make setup` installs it"};
const eco_library_whereabouts eco_rsvg_whereabouts = {
    (const char *const[]){"librsvg-2.so.2", "$CONDA_PREFIX/lib/librsvg-2.so.2", NULL},
    "`make setup` installs it"};
#endif

void *eco_shared_library_open(const char *path) { return dlopen(path, RTLD_LAZY); }
void *eco_shared_function(void *library, const char *name) { return dlsym(library, name); }

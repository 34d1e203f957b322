/* Unpacks files. HDF5's library is slow to load and dies of a damaged file, so it has a program of
 * its own. */
#include "host/unpack.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "host/process.h"

#define BEGINS(bytes, size, magic)                                                                 \
  ((size) >= sizeof(magic) - 1 && !memcmp(bytes, magic, sizeof(magic) - 1))

bool eco_is_packed(const char *bytes, size_t size) {
  return BEGINS(bytes, size, "\x1f\x8b") || BEGINS(bytes, size, "PK\3\4") ||
         BEGINS(bytes, size, "\xd0\xcf\x11\xe0");
}

static bool hdf5_as_csv(const char *path, eco_sink *sink, void *context, eco_error *error) {
  eco_path reader = eco_path_of("%s/ecotone-hdf5%s", eco_path_folder(eco_own_program().text).text,
                                eco_program_ending);
  bool succeeded;
  if (!eco_is_file(reader.text))
    return eco_reject(error, (eco_site){.file = path},
                      "this Ecotone was built without HDF5; export the tracks as CSV");
  return eco_process_read((const char *[]){reader.text, path, NULL}, false, sink, context,
                          &succeeded, error) &&
         (succeeded ||
          eco_reject(error, (eco_site){.file = path},
                     "this HDF5 file is damaged, or is not one of DeepLabCut's, SLEAP's analysis "
                     "files or idtracker.ai's; export the tracks as CSV"));
}

bool eco_unpack(const char *path, eco_sink *sink, void *context, eco_error *error) {
  int descriptor = eco_open(path, ECO_TO_READ);
  if (descriptor < 0) return eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  gzFile file = gzdopen(descriptor, "rb");
  if (!file) return close(descriptor), eco_out_of_memory(error);
  char piece[65536];
  int size = gzread(file, piece, sizeof piece), status = Z_OK;
  size_t first = size > 0 ? (size_t)size : 0;
  if (BEGINS(piece, first, "PK\3\4"))
    eco_xlsx_as_csv(path, sink, context, error);
  else if (BEGINS(piece, first, "\x89HDF"))
    hdf5_as_csv(path, sink, context, error);
  else if (BEGINS(piece, first, "\xd0\xcf\x11\xe0") || BEGINS(piece, first, "\x93NUMPY"))
    eco_reject(error, (eco_site){.file = path}, "this is %s; save it as CSV",
               *piece == '\x93' ? "a NumPy file" : "an old or a locked spreadsheet");
  else
    while (size > 0 && sink(context, piece, (size_t)size)) size = gzread(file, piece, sizeof piece);
  if (size <= 0) gzerror(file, &status);
  if (status == Z_ERRNO) eco_file_failed(error, ECO_BAD_INPUT, "read", path);
  if (status != Z_OK)
    eco_reject(error, (eco_site){.file = path}, "this compressed file is cut short or damaged");
  gzclose(file);
  return !eco_failed(error);
}

/* ecotone-hdf5 FILE: prints a tracker's HDF5 file in the layout of that tracker's own CSV. */
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "hdf5/pickle.h"

static eco_region region;
static eco_error error;

typedef struct {
  hsize_t sides[4];
  void *values; /* NULL unless it has the rank that was asked for */
} array;

static array read_array(hid_t file, const char *name, int rank, hid_t type) {
  hid_t set = H5Dopen2(file, name, H5P_DEFAULT), space = H5Dget_space(set);
  array a = {{0}, NULL};
  hssize_t count = H5Sget_simple_extent_npoints(space);
  if (H5Sget_simple_extent_ndims(space) != rank || count < 1 ||
      (double)count * (double)H5Tget_size(type) > 8.0 * ECO_MAX_DATA_BYTES)
    return a;
  H5Sget_simple_extent_dims(space, a.sides, NULL);
  a.values = eco_region_take(&region, (size_t)count, H5Tget_size(type), &error);
  if (a.values && H5Dread(set, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, a.values) < 0) a.values = NULL;
  return a;
}

typedef char label[256];

static array read_labels(hid_t file, const char *name) {
  hid_t type = H5Tcopy(H5T_C_S1), own = H5Dget_type(H5Dopen2(file, name, H5P_DEFAULT));
  bool loose = H5Tis_variable_str(own) > 0;
  H5Tset_size(type, loose ? H5T_VARIABLE : sizeof(label)), H5Tset_cset(type, H5Tget_cset(own));
  array a = read_array(file, name, 1, type);
  label *all = loose && a.values ? ECO_NEW(&region, label, a.sides[0], &error) : NULL;
  for (size_t i = 0; all && i < a.sides[0]; i++)
    snprintf(all[i], sizeof(label), "%s", ((char **)a.values)[i]);
  return loose ? (array){{a.sides[0]}, all} : a;
}

static void print_text(const char *before, const char *text, const char *after) {
  printf("%s\"", before);
  for (; *text; text++)
    fputs(*text == '"' ? "\"\"" : (char[]){(char)((unsigned char)*text < ' ' ? ' ' : *text), 0},
          stdout);
  printf("%s\"", after);
}

static void print_number(double value) { printf(",%.10g", value); }

/* `trajectories` goes by frame, animal and axis. */
static bool print_idtracker(hid_t file) {
  array a = read_array(file, "trajectories", 3, H5T_NATIVE_DOUBLE);
  if (!a.values || a.sides[2] != 2) return false;
  double rate = 0;
  hid_t attribute = H5Aopen(file, "frames_per_second", H5P_DEFAULT);
  if (H5Sget_simple_extent_npoints(H5Aget_space(attribute)) == 1)
    H5Aread(attribute, H5T_NATIVE_DOUBLE, &rate);
  printf(rate > 0 ? "seconds" : "frame");
  for (size_t i = 1; i <= a.sides[1]; i++) printf(",x%zu,y%zu", i, i);
  for (size_t frame = 0, width = 2 * a.sides[1]; frame < a.sides[0]; frame++) {
    printf("\n%.15g", (double)frame / (rate > 0 ? rate : 1));
    for (size_t i = 0; i < width; i++) print_number(((double *)a.values)[frame * width + i]);
  }
  return true;
}

/* `tracks` goes by track, axis, node and frame. */
static bool print_sleap(hid_t file) {
  array a = read_array(file, "tracks", 4, H5T_NATIVE_DOUBLE),
        scores = read_array(file, "point_scores", 3, H5T_NATIVE_DOUBLE),
        nodes = read_labels(file, "node_names"), names = read_labels(file, "track_names");
  size_t tracks = a.sides[0], count = a.sides[2], frames = a.sides[3];
  if (!a.values || !nodes.values || a.sides[1] != 2 || count != nodes.sides[0] ||
      (names.values && names.sides[0] != tracks))
    return false;
  bool scored = scores.values && scores.sides[0] == tracks && scores.sides[1] == count &&
                scores.sides[2] == frames;
  printf("track,frame_idx");
  for (size_t i = 0; i < 3 * count; i++)
    print_text(",", ((label *)nodes.values)[i / 3], (const char *[]){".x", ".y", ".score"}[i % 3]);
  for (size_t track = 0; track < tracks; track++)
    for (size_t frame = 0; frame < frames; frame++) {
      print_text("\n", names.values ? ((label *)names.values)[track] : "", ""),
          print_number((double)frame);
      for (size_t node = 0; node < count; node++) {
        for (size_t axis = 0; axis < 2; axis++)
          print_number(((double *)a.values)[((2 * track + axis) * count + node) * frames + frame]);
        print_number(scored ? ((double *)scores.values)[(track * count + node) * frames + frame]
                            : 1);
      }
    }
  return true;
}

/* A pandas table, whose columns go by scorer, perhaps individual, body part and coordinate. */
static bool print_deeplabcut(hid_t file) {
  label group = "";
  H5Lget_name_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 0, group, sizeof group, H5P_DEFAULT);
  const char *table = eco_region_format(&region, &error, "%s/table", group);
  hid_t names = H5Aopen_by_name(file, table, "values_block_0_kind", H5P_DEFAULT, H5P_DEFAULT),
        type = H5Aget_type(names);
  char *pickle = ECO_NEW(&region, char, H5Tget_size(type) + 1, &error);
  if (!pickle || H5Tis_variable_str(type) ||
      H5Sget_simple_extent_npoints(H5Aget_space(names)) != 1 || H5Aread(names, type, pickle) < 0 ||
      H5Aexists_by_name(file, table, "values_block_1_kind", H5P_DEFAULT) > 0)
    return false;
  int columns = 0;
  eco_cell_list texts = eco_unpickle(pickle, &columns, &region, &error);
  if (!columns || (texts.count != 3 * columns && texts.count != 4 * columns)) return false;
  hid_t row = H5Tcreate(H5T_COMPOUND, sizeof(double) * (size_t)(columns + 1));
  H5Tinsert(row, "index", 0, H5T_NATIVE_DOUBLE),
      H5Tinsert(row, "values_block_0", sizeof(double),
                H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &(hsize_t){(hsize_t)columns}));
  array a = read_array(file, table, 1, row);
  for (int levels = texts.count / columns, level = 0; a.values && level < levels; level++) {
    printf("%s", !level ? "scorer"
                        : (const char *[]){"\ncoords", "\nbodyparts",
                                           "\nindividuals"}[levels - 1 - level]);
    for (int i = 0; i < columns; i++) print_text(",", texts.items[i * levels + level], "");
  }
  for (size_t i = 0; a.values && i < (size_t)a.sides[0] * (size_t)(columns + 1); i++)
    printf(i % (size_t)(columns + 1) ? ",%.10g" : "\n%.15g", ((double *)a.values)[i]);
  return a.values;
}

int main(int count, char **words) {
  region = eco_region_make(NULL);
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  hid_t file = count == 2 ? H5Fopen(words[1], H5F_ACC_RDONLY, H5P_DEFAULT) : -1;
  bool printed =
      file >= 0 && (print_idtracker(file) || print_sleap(file) || print_deeplabcut(file));
  return !printed || puts("") < 0 || fflush(stdout) || eco_failed(&error) ? EXIT_FAILURE
                                                                          : EXIT_SUCCESS;
}

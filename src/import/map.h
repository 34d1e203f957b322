/* Maps that a host has decoded, and projected onto the world.
 *
 * The core asks its loader for a file's name, followed by the lines of a request. Each is a key, a
 * space and a value; docs/formats.md lists them. The answer is a header, its numbers and its text,
 * which is what a snapshot or a lab page carries. Any other answer says that the file is a plain
 * grid or image, which the core reads itself. */
#ifndef ECO_IMPORT_MAP_H
#define ECO_IMPORT_MAP_H

#include "import/data.h"
#include "space/grid.h"
#include "space/layout.h"
#include "space/outline.h"

#define ECO_MAP_MAGIC "ECOMAP1\n"

/* The corner and the sides are in the world's coordinate system. A frame is one cell, with no
 * numbers, and its text is that system. The numbers of cells are floats, and their text has a line
 * for each class: its code, a space and its name. Those of shapes are doubles: for each chain, its
 * eco_chain_kind, its count of points, and their x and y. */
typedef struct {
  char magic[8];
  double west, south, side, side_north, columns, rows, bands;
  double number_bytes, text_bytes;
} eco_map_header;

enum { ECO_FRAME_OF_A_RASTER = 1, ECO_FRAME_OF_FEATURES }; /* the `bands` of a frame */

/* How an account tells the keys of a map's file. */
#define ODD_MAP_FILE                                                                               \
  "{part? (part {part})}{crs? in the system {crs}}{where?, taking the features with "              \
  "{where}}"

/* The keys with which a scenario says what to take from a file. */
#define ECO_MAP_KEYS                                                                               \
  {"crs", ECO_TEXT,                                                                                \
   .doc = "The file's coordinate system, in place of what it says; `none` for the world's own."},  \
      {"part", ECO_TEXT, .doc = "Which layer of a GeoPackage, or variable of a NetCDF file."}, {   \
    "where", ECO_SETTINGS,                                                                         \
        .doc = "Takes only the features that have these attributes: `{NAME: Vianden}`."            \
  }

typedef struct {
  eco_grid grid; /* from the world's corner */
  int bands;
  const void *numbers;
  size_t size;
  const char *text;
} eco_map;

/* Asks for `what` of the file: "frame", "cells" or "shapes". `record` may have ECO_MAP_KEYS, and
 * `more` has any further lines. For a plain grid or image, the map is all zeros. */
bool eco_map_fetch(eco_map *map, eco_plan *plan, const eco_node *file, const eco_record *record,
                   const char *what, const char *more);

/* The polygons of a file, or all its lines, edges and points; or NULL after an error. */
const eco_outline *eco_map_fetch_outline(eco_plan *plan, const eco_record *record, bool polygons);

/* The same of an answer, from `origin`. It is NULL, with no error, where there are none. */
const eco_outline *eco_map_outline(eco_graph *g, const eco_map *map, eco_position origin,
                                   bool polygons);

/* An eco_sink for an eco_data. It makes room once, since a map may be large. */
bool eco_map_add_bytes(void *data, const char *bytes, size_t size);

bool eco_is_decoded_map(const eco_data *data);

/* Whether the name is that of an ESRI ASCII grid or an image. */
bool eco_is_plain_map_name(const char *name);

#endif

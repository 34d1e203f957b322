/* The limits on what a scenario may ask for. The reference manual lists them from here. */
#ifndef ECO_BASE_LIMITS_H
#define ECO_BASE_LIMITS_H

#define ECO_LIMITS(X)                                                                              \
  X(ECO_MAX_FILE_BYTES, 16777216, "bytes in a scenario file")                                      \
  X(ECO_MAX_DATA_BYTES, 536870912, "bytes in a data file, such as a raster")                       \
  X(ECO_MAX_MODEL_BYTES, 33554432, "bytes in a body's `model`")                                    \
  X(ECO_MAX_MODEL_VERTICES, 100000, "vertices in a body's `model`")                                \
  X(ECO_MAX_MODEL_NODES, 1000, "nodes, such as bones, in a body's `model`")                        \
  X(ECO_MAX_DRAWING_BYTES, 33554432, "bytes in a PNG or an SVG among the `drawings`")              \
  X(ECO_MAX_NESTING, 64, "levels of nesting, in a file or in an expression")                       \
  X(ECO_MAX_VALUES, 2000000, "values in a file, with its aliases written out")                     \
  X(ECO_MAX_ANCHORS, 1000, "anchors in a file")                                                    \
  X(ECO_MAX_KEYS, 4096, "keys in one mapping")                                                     \
  X(ECO_MAX_REUSE_DEPTH, 16, "links in a chain of `like`")                                         \
  X(ECO_MAX_FILES, 256, "files in one scenario")                                                   \
  X(ECO_MAX_NAME, 64, "bytes in a name")                                                           \
  X(ECO_MAX_EXPRESSION, 4096, "bytes in an expression")                                            \
  X(ECO_MAX_CHAIN, 2000, "operations that each wait for the one before")                           \
  X(ECO_MAX_OPERATIONS, 2000000, "different numbers and operations in a scenario")                 \
  X(ECO_MAX_SPECIES, 128, "species and fields")                                                    \
  X(ECO_MAX_COLUMNS, 256, "columns of a species: its traits, twice its drives and a few built in") \
  X(ECO_MAX_SENSES, 32, "senses of a species")                                                     \
  X(ECO_MAX_ACTS, 32, "acts of a species")                                                         \
  X(ECO_MAX_EVENTS, 100000, "times that one rate comes true for one agent in a step")              \
  X(ECO_MAX_NEAREST, 256, "neighbours kept by `nearest`")                                          \
  X(ECO_MAX_AGENTS, 100000000, "agents alive at once")                                             \
  X(ECO_MAX_LOCI, 1024, "loci of a species, with each of its `genes` rounded up to 32")            \
  X(ECO_MAX_KIN, 20000, "agents of a species that keeps `inbreeding`")                             \
  X(ECO_MAX_CELLS, 16000000, "cells in a field, or in a map of territories")                       \
  X(ECO_MAX_OWN_CELLS, 65536, "cells in a map of an agent's own")                                  \
  X(ECO_MAX_LAYERS, 256, "layers, and likewise lines")                                             \
  X(ECO_MAX_LAYER_CELLS, 400000000, "cells in a layer, over all its bands")                        \
  X(ECO_MAX_CLASSES, 1000, "classes in a layer")                                                   \
  X(ECO_MAX_CORNERS, 10000000, "points in the polygons or lines that are read from one map")       \
  X(ECO_MAX_CANDIDATES, 10000, "candidates for one step")                                          \
  X(ECO_MAX_TILES, 400000000, "tiles in an arena")                                                 \
  X(ECO_MAX_TILES_ALONG, 65535, "tiles along a side of an arena")                                  \
  X(ECO_MAX_MAP_POINTS, 512, "points on one mental map; later ones are not remembered")            \
  X(ECO_MAX_PLACES, 1000000, "places in an occupancy")                                             \
  X(ECO_MAX_ELEMENTS, 1000000, "story elements")                                                   \
  X(ECO_MAX_SENTENCE, 1000, "bytes in a story's sentence")                                         \
  X(ECO_MAX_CLAUSES, 16, "clauses on one side of a story's rule, and variables in it")             \
  X(ECO_MAX_DERIVED, 1000, "facts that rules derive for one story")                                \
  X(ECO_MAX_MATCHES, 20000000, "facts that rules look at for one story")                           \
  X(ECO_MAX_GRANULARITY, 16, "elements in one story")                                              \
  X(ECO_MAX_GUIDES, 100, "guides alive at once")                                                   \
  X(ECO_MAX_TRACK_LINE, 16777216, "bytes in one line of a tracking file")                          \
  X(ECO_MAX_TRACKS, 1000000, "animals in a set of tracks")                                         \
  X(ECO_MAX_COMPARED, 20000000, "samples that are compared with a simulation")                     \
  X(ECO_MAX_CLIENTS, 64, "clients of `ecotone serve`")                                             \
  X(ECO_MAX_MESSAGE, 16777216, "bytes in a line from a client")                                    \
  X(ECO_MAX_BACKLOG, 67108864, "bytes that a client has yet to read")                              \
  X(ECO_MAX_HOST_WALLS, 1000000, "walls of a host's own")                                          \
  X(ECO_MAX_THREADS, 1024, "threads")

#define ECO_DECLARE_LIMIT(name, value, doc) name = (value),
enum { ECO_LIMITS(ECO_DECLARE_LIMIT) };

#define ECO_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif

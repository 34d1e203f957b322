/* Reads a tracking file of any kind that we know, a piece at a time. */
#ifndef ECO_IMPORT_TRACK_READER_H
#define ECO_IMPORT_TRACK_READER_H

#include "import/times.h"
#include "import/tracks.h"

/* What a user has said, so that nothing need be guessed. Any of the texts may be NULL. */
typedef struct {
  const char *point, *species, *sensor;
  const char *x, *y, *id; /* columns; the id may be "none" */
  eco_time_options times;
  bool wide; /* each pair of columns is an animal */
  bool keep_jumps;
  double min_likelihood;
  enum { ECO_CRS_UNSAID, ECO_IN_DEGREES, ECO_ON_A_PLANE } crs;
  bool on_a_map; /* so our own tracks are read by their map coordinates */
  bool torus_known;
  double torus[2]; /* its sides, or zeros */
} eco_track_options;

typedef struct eco_track_reader eco_track_reader;

/* It adds to `set`. An animal with no id of its own is called `stem`; with `apart`, the others'
 * ids begin with that too, unless dates show which are the same animals as in other files. */
eco_track_reader *eco_track_reader_open(eco_tracks *set, const char *name, const char *stem,
                                        bool apart, const eco_track_options *options,
                                        eco_error *error);
bool eco_track_reader_feed(void *reader, const char *text,
                           size_t size); /* an eco_sink, for UTF-8 */

typedef enum {
  ECO_TRACKS_FAILED,
  ECO_TRACKS_READ,
  ECO_TRACKS_NO_HEADING,  /* this is an error too */
  ECO_TRACKS_MONTH_FIRST, /* and so is this, unless the file can be read again as that */
} eco_track_outcome;

/* It also frees the reader. Call it even after an error. */
eco_track_outcome eco_track_reader_close(eco_track_reader *reader);

/* Call it after the last file. `scale` is the metres in one of the files' units, or 0. */
bool eco_tracks_settle(eco_tracks *set, double scale, eco_error *error);

#endif

/* What the two halves of the track reader share: one finds the heading, and the other reads the
 * rows. */
#ifndef ECO_FORMATS_TRACK_ROWS_H
#define ECO_FORMATS_TRACK_ROWS_H

#include "formats/track_reader.h"

typedef enum {
  ECO_NO_POSITION,
  ECO_NOT_A_NUMBER,
  ECO_OFF_THE_GLOBE,
  ECO_NOT_A_TIME,
  ECO_NO_ID,
  ECO_TIME_AGAIN,
  ECO_TIME_BACK,
  ECO_FAULTS
} eco_track_fault;

enum { ECO_MOST_SPIKES = 8 };

/* A fix that lies far from those on both sides of it, which lie together. */
typedef struct {
  int track, line;
  eco_fix at, next;
  double speed; /* in the file's units */
} eco_spike;

typedef struct {
  const char *key; /* its id's bytes */
  int track, line; /* the latter is that of `last` */
  eco_fix before, last;
  double latest; /* time */
  int64_t rows;
} eco_tracked;

struct eco_track_reader {
  eco_tracks *set;
  const char *name, *stem;
  bool apart;
  eco_track_options options;
  eco_error *error;
  eco_arena arena;
  eco_line_reader lines;
  eco_cell_list cells;

  /* Until the first row. */
  eco_arena trial; /* for a line that may be the heading */
  eco_heading heading;
  const char *parts, *animals; /* DeepLabCut's lines of those */
  char separator;
  bool begun;

  eco_layout layout;
  eco_buffer pending; /* a row with a line end in one of its cells */
  int pending_lines, line;
  int first_track;
  ECO_LIST(eco_tracked) tracked;
  int *table, table_size;        /* open addressing, over `tracked`, from 1 */
  ECO_LIST(const char *) points; /* the values of a column that names them */

  int64_t rows, faults[ECO_FAULTS], unlikely, invisible;
  bool dated, day_proved, month_proved;
  int ordered_line; /* the first with a date that could be read either way */
  double last_clock, days_on;
  char thousands; /* the mark between them, once one is seen */
  eco_spike spikes[ECO_MOST_SPIKES];
};

bool eco_rows_take(eco_track_reader *reader);
eco_track_outcome eco_rows_finish(eco_track_reader *reader);

#endif

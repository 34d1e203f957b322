/* What the parts of the track reader share. They find the heading, read the rows, read their times,
 * and judge the whole. */
#ifndef ECO_IMPORT_TRACK_ROWS_H
#define ECO_IMPORT_TRACK_ROWS_H

#include "import/track_reader.h"

typedef enum {
  ECO_NO_POSITION,
  ECO_NOT_A_NUMBER,
  ECO_OFF_THE_GLOBE,
  ECO_NOT_A_TIME,
  ECO_NO_ID,
  ECO_WRONG_LENGTH,
  ECO_TIME_AGAIN,
  ECO_TIME_BACK,
  ECO_FAULTS
} eco_track_fault;

enum { ECO_MOST_SPIKES = 8, ECO_FAULTS_SHOWN = 5, ECO_MOST_COMPARED_COLUMNS = 64 };

/* What the time column holds, as its first number shows. */
typedef enum {
  ECO_NO_NUMBER_YET,
  ECO_COUNTED, /* units or frames */
  ECO_HHMM,
  ECO_HHMMSS,
  ECO_PACKED_DATE, /* 20200501, 202005011000 or 20200501100000 */
} eco_time_form;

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
  uint64_t date;     /* a hash of the last, where times are counted beside dates */
  eco_spike fastest; /* step */
} eco_tracked;

typedef struct {
  double length, count;
} eco_step_sum;

struct eco_track_reader {
  eco_tracks *set;
  const char *name, *stem;
  bool apart;
  eco_track_options options;
  eco_error *error;
  eco_region region;
  eco_line_reader lines;
  eco_cell_list cells;

  /* Until the first row. */
  eco_region trial; /* for a line that may be the heading */
  eco_heading heading;
  const char *parts, *animals; /* DeepLabCut's lines of those */
  char separator;
  bool begun;

  eco_track_layout layout;
  eco_buffer pending; /* a row with a line end in one of its cells */
  int pending_lines, line;
  int first_track, first_group, first_note;
  bool any_named;
  bool row_names; /* each row begins with a cell that has no heading */
  uint64_t last_row_name;
  uint64_t first_cells[ECO_MOST_COMPARED_COLUMNS]; /* as hashes */
  uint64_t telling; /* a bit for each column that differed from those when a time came again */
  ECO_LIST(eco_tracked) tracked;
  int *table, table_size;        /* open addressing, over `tracked`, from 1 */
  ECO_LIST(const char *) points; /* the values of a column that names them */

  int64_t rows, faults[ECO_FAULTS], unlikely, invisible, by_tag;
  bool dated, day_proved, month_proved;
  int ordered_line; /* the first with a date that could be read either way */
  double last_clock, days_on;
  eco_time_form form;
  const char *unit_reason; /* why a unit that is not stated is taken */
  int decimals;            /* the most that a time has */
  char thousands;          /* the mark between them, once one is seen */
  eco_spike spikes[ECO_MOST_SPIKES];
  eco_step_sum steps, stand_in_steps; /* the latter are to or from 0, 0 or -1, -1 */
  int stand_in_line;
};

static inline const char *eco_rows_cell(const eco_track_reader *reader, int column) {
  return eco_cell_at(&reader->cells, column);
}

static inline eco_site eco_rows_site(const eco_track_reader *reader, int line) {
  return (eco_site){reader->name, line, 0};
}

static inline double eco_squared_gap(eco_fix a, eco_fix b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

bool eco_rows_take(eco_track_reader *reader);
void eco_rows_fault(eco_track_reader *reader, eco_track_fault kind, const char *text);

/* Returns false for a row with no time, and also sets the error if the file cannot be read. */
bool eco_rows_time(eco_track_reader *reader, double *time);

/* Fails if an animal's date changes and its counted time does not show it. */
bool eco_rows_check_date(eco_track_reader *reader, eco_tracked *own, double time);

/* After the last row: undoes rounding, and says how times were read. */
bool eco_rows_settle_times(eco_track_reader *reader);

eco_track_outcome eco_rows_finish(eco_track_reader *reader);

#endif

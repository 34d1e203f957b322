/* What a tracking file's heading says: which columns are times, ids and positions. */
#ifndef ECO_IMPORT_HEADINGS_H
#define ECO_IMPORT_HEADINGS_H

#include "import/dates.h"
#include "import/lines.h"
#include "import/tracks.h"

#define ECO_CLOCK_FORMS "hhmm|hhmmss"

/* What a user has said, so that nothing need be guessed. Any of the texts may be NULL. */
typedef struct {
  const char *point, *species;
  const char *x, *y, *id, *time, *frame; /* columns; the id and the time may be "none" */
  bool wide;                             /* each pair of columns is an animal */
  bool visible_only;
  double fps, min_likelihood; /* 0 when not given */
  eco_date_order dates;
  const char *time_unit; /* one that eco_seconds_in knows, or one of ECO_CLOCK_FORMS */
} eco_track_options;

typedef enum { ECO_NO_AXIS, ECO_ALONG_X, ECO_ALONG_Y, ECO_LIKELIHOOD } eco_coordinate;

typedef struct {
  const char *name;   /* as it is written */
  const char *words;  /* in lower case with single spaces, and without its unit */
  const char *label;  /* those words, less any that only say which coordinate it is */
  const char *point;  /* the label, as a user would know it */
  const char *animal; /* where a row of the heading gives one; or empty */
  const char *unit;
  eco_coordinate axis;
  bool geographic;
} eco_heading_column;

typedef struct {
  ECO_LIST(eco_heading_column) columns;
  eco_site site;
  bool stacked; /* in DeepLabCut's rows */
} eco_heading;

/* Lower case, with one space wherever a sign, a capital or a digit parts two words. */
const char *eco_plain_words(const char *text, eco_region *region, eco_error *error);

/* `parts` and `animals` are DeepLabCut's upper rows, or NULL. */
bool eco_heading_read(eco_heading *heading, const eco_cell_list *cells, const eco_cell_list *parts,
                      const eco_cell_list *animals, eco_region *region, eco_error *error);

/* Takes a row of units, and returns whether it is one. */
bool eco_heading_take_units(eco_heading *heading, const eco_cell_list *cells, eco_region *region,
                            eco_error *error);

bool eco_heading_has_positions(const eco_heading *heading, const eco_track_options *options,
                               eco_region *region, eco_error *error);

typedef struct {
  int x, y, likelihood; /* the last may be -1 */
  const char *animal;   /* or empty */
} eco_position_columns;

enum { ECO_MOST_ID_COLUMNS = 4 };

/* A column that there is not is -1. */
typedef struct {
  const char *format;
  const char *summary; /* of which columns are used */
  ECO_LIST(eco_position_columns) positions;
  int ids[ECO_MOST_ID_COLUMNS], id_count;
  int tag; /* Movebank's, for rows with no individual */
  int time, date, species, keypoint, visible;
  int year, month, day;     /* all or none; they stand for `date` */
  int hour, minute, second; /* with an hour, `time` is that too */
  int north_south, east_west, utm_zone;
  double seconds;        /* in one of the time column's numbers; 0 for frames at an unknown rate */
  const char *time_unit; /* as it was stated; or empty */
  bool in_frames, geographic, native;
  const char *length_unit;
} eco_track_layout;

/* Where it would have to guess, it fails, and names the choices and the flag. */
bool eco_layout_choose(eco_track_layout *layout, const eco_heading *heading,
                       const eco_track_options *options, eco_region *region, eco_error *error);

/* The part of that which finds times and dates. */
void eco_layout_choose_time(eco_track_layout *layout, const eco_heading *heading,
                            const eco_track_options *options, eco_region *region, eco_error *error);

/* Whether `words` is one of `choices`, which have bars between them. */
bool eco_is_one_of(const char *words, const char *choices);

/* Whether any of `words` is. */
bool eco_has_one_of(const char *words, const char *choices);

/* Adds a name in backquotes to a list for a message, unless it is there or the list is long. */
const char *eco_listed(const char *list, const char *name, eco_region *region, eco_error *error);

/* The first column whose words are one of `choices`; or -1. */
int eco_heading_find_words(const eco_heading *heading, const char *choices);

/* The column that a flag names; or -1 and an error. */
int eco_heading_find_given(const eco_heading *heading, const char *flag, const char *name,
                           eco_region *region, eco_error *error);

/* The column with this name, however it is spelt; or -1. */
int eco_heading_find(const eco_heading *heading, const char *name, eco_region *region,
                     eco_error *error);

/* The metres or seconds in a unit; 0 if it is not one of that kind. */
double eco_metres_in(const char *unit);
double eco_seconds_in(const char *unit);

#endif

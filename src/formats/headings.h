/* What a tracking file's heading says: which columns are times, ids and positions. */
#ifndef ECO_FORMATS_HEADINGS_H
#define ECO_FORMATS_HEADINGS_H

#include "formats/dates.h"
#include "formats/lines.h"
#include "formats/tracks.h"

/* What a user has said, so that nothing need be guessed. Any of the texts may be NULL. */
typedef struct {
  const char *point, *species;
  const char *x, *y, *id, *time, *frame; /* columns; an id of "none" is for one animal */
  bool wide;                             /* each pair of columns is an animal */
  bool visible_only;
  double fps, min_likelihood; /* 0 when not given */
  eco_date_order dates;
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
const char *eco_plain_words(const char *text, eco_arena *arena, eco_error *error);

/* `parts` and `animals` are DeepLabCut's upper rows, or NULL. */
bool eco_heading_read(eco_heading *heading, const eco_cell_list *cells, const eco_cell_list *parts,
                      const eco_cell_list *animals, eco_arena *arena, eco_error *error);

/* Takes a row of units, and returns whether it is one. */
bool eco_heading_take_units(eco_heading *heading, const eco_cell_list *cells, eco_arena *arena,
                            eco_error *error);

bool eco_heading_has_positions(const eco_heading *heading, const eco_track_options *options,
                               eco_arena *arena, eco_error *error);

typedef struct {
  int x, y, likelihood; /* the last may be -1 */
  const char *animal;   /* or empty */
} eco_position_columns;

/* A column that there is not is -1. */
typedef struct {
  const char *format;
  const char *summary; /* of which columns are used */
  ECO_LIST(eco_position_columns) positions;
  int time, date, id, species, keypoint, visible;
  double seconds; /* in one of the time column's numbers; 0 for frames at an unknown rate */
  bool in_frames, geographic, native;
  const char *length_unit;
} eco_layout;

/* Where it would have to guess, it fails, and names the choices and the flag. */
bool eco_layout_choose(eco_layout *layout, const eco_heading *heading,
                       const eco_track_options *options, eco_arena *arena, eco_error *error);

/* Whether `words` is one of `choices`, which have bars between them. */
bool eco_is_one_of(const char *words, const char *choices);

/* The column with this name, however it is spelt; or -1. */
int eco_heading_find(const eco_heading *heading, const char *name, eco_arena *arena,
                     eco_error *error);

/* The metres or seconds in a unit; 0 if it is not one of that kind. */
double eco_metres_in(const char *unit);
double eco_seconds_in(const char *unit);

#endif

/* A table's heading: the names and units of its columns, and what each is taken for. Wherever
 * several names are given, bars part them; case, spaces and signs in a name make no difference. */
#ifndef ECO_IMPORT_HEADINGS_H
#define ECO_IMPORT_HEADINGS_H

#include "import/lines.h"

typedef enum {
  ECO_UNITLESS,
  ECO_OF_LENGTH,      /* in metres; pixels have a factor of 0 */
  ECO_OF_TIME,        /* seconds; and so have frames */
  ECO_OF_SPEED,       /* metres a second */
  ECO_OF_TEMPERATURE, /* degrees Celsius */
  ECO_OF_ANGLE,       /* degrees */
  ECO_OF_RAIN,        /* millimetres */
  ECO_OF_ANY_KIND
} eco_unit_kind;

typedef struct {
  eco_unit_kind kind;
  const char *name, *spellings;
  double factor, offset; /* the offset is added first */
  double per;            /* for a rate of rain, the seconds that it is for */
} eco_column_unit;

const eco_column_unit *eco_column_unit_named(const char *name, eco_unit_kind kind); /* or NULL */

/* The factor of such a unit, or 0. */
double eco_unit_factor(const char *name, eco_unit_kind kind);

typedef enum { ECO_ZONE_UNSAID, ECO_IN_UTC, ECO_IN_LOCAL_TIME } eco_time_zone;

typedef struct {
  const char *name;  /* as it is written */
  const char *words; /* in lower case with single spaces, and without brackets or a time zone */
  const char *unit;  /* or empty */
  const char *role;  /* what it is taken for; or NULL */
  eco_time_zone zone;
} eco_heading_column;

typedef struct {
  eco_region *region;
  eco_error *error;
  eco_site site;
  bool by_flags; /* questions are answered on the command line, and not in a scenario */
  ECO_LIST(eco_heading_column) columns;
} eco_heading;

#define ECO_EACH_COLUMN(column, heading)                                                           \
  for (eco_heading_column *column = (heading)->columns.items,                                      \
                          *end_ = (column) ? (column) + (heading)->columns.count : NULL;           \
       (column) != end_; (column)++)

/* Lower case, with one space wherever a sign, a capital or a digit parts two words. */
const char *eco_plain_words(const char *text, eco_region *region, eco_error *error);

bool eco_is_one_of(const char *text, const char *names);
bool eco_has_one_of(const char *words, const char *names);      /* as whole words */
bool eco_contains_one_of(const char *words, const char *names); /* anywhere */

/* Adds a name in backquotes to a list for a message, unless it is there or the list is long. */
const char *eco_listed(const eco_heading *heading, const char *list, const char *name);

bool eco_heading_read(eco_heading *heading, const eco_cell_list *cells);

/* The first column that has the earliest of these names, and is not yet taken; or -1. A unit of
 * `kind` may follow the name. */
int eco_heading_find(const eco_heading *heading, const char *names, eco_unit_kind kind);

/* The column that a user means by this name; or -1. */
int eco_heading_find_given(const eco_heading *heading, const char *name);

/* Whether it has a column for each set of names. Commas part the sets. */
bool eco_heading_has(const eco_heading *heading, const char *signs);

typedef struct {
  const char *role;  /* which is also its flag or key */
  const char *given; /* the user's choice, which may be "none"; or NULL */
  const char *known; /* a known layout's names, of which the earliest is taken; or NULL */
  const char *plain; /* names of which a table may have only one; or NULL */
  eco_unit_kind kind;
  eco_time_zone zone; /* of several columns, the only one in this zone is taken */
} eco_role;

/* Takes a column for the role, or gives -1. Where there is a choice, it asks. */
int eco_heading_take(eco_heading *heading, eco_role role);

/* The unit of a column that is taken: the user's, the file's, or else `usual`. Any may be NULL. It
 * asks about one that it does not know, and gives NULL. */
const eco_column_unit *eco_heading_take_unit(eco_heading *heading, int index, eco_unit_kind kind,
                                             const char *given, const char *usual);

/* Asks whether a column that was left has this role. Returns false. */
bool eco_heading_doubt(const eco_heading *heading, const char *role, const char *name);

/* Says which columns are taken, and which are left. */
const char *eco_heading_account(const eco_heading *heading);

#endif

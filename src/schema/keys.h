/* Key tables. A key is declared once, beside the code that reads it; validation, the reference
 * manual, the JSON Schema and a model's description all come from that declaration. */
#ifndef ECO_SCHEMA_KEYS_H
#define ECO_SCHEMA_KEYS_H

#include "schema/account.h"
#include "schema/document.h"
#include "schema/units.h"

/* The forms that a value may take. A key may allow several. */
enum {
  ECO_TEXT = 1,   /* a name, a choice or prose */
  ECO_FLAG = 2,   /* true or false */
  ECO_NUMBER = 4, /* a number, with or without a unit */
  ECO_EXPRESSION = 8,
  ECO_PAIR = 16,      /* a list of two expressions */
  ECO_RECORD = 32,    /* a mapping, whose keys are in another table */
  ECO_NUMBERS = 64,   /* a list of numbers */
  ECO_SETTINGS = 128, /* a mapping from names to single values */
  ECO_TEXTS = 256     /* a list of texts */
};

/* How many values a key holds: one; a list of them; or a mapping from names that users choose. */
typedef enum { ECO_ONE, ECO_MANY, ECO_NAMED } eco_multiplicity;

/* What an expression may depend on. */
typedef enum { ECO_PER_AGENT, ECO_WORLD_WIDE, ECO_FROM_PARAMETERS } eco_reach;

typedef struct {
  bool has_least, has_most, above; /* `above`: the least value is itself ruled out */
  double least, most;
} eco_range;

#define ECO_AT_LEAST(value)                                                                        \
  { .has_least = true, .least = (value) }
#define ECO_ABOVE(value)                                                                           \
  { .has_least = true, .above = true, .least = (value) }
#define ECO_BETWEEN(from, to)                                                                      \
  { .has_least = true, .has_most = true, .least = (from), .most = (to) }

typedef struct eco_table eco_table;

typedef struct {
  const char *name;
  unsigned forms;
  const char *doc;
  const char *default_text; /* the default, as a user would write it */
  bool required : 1;
  bool condition : 1; /* it holds or does not */
  bool prose : 1;     /* it is only for readers, and changes no result */
  bool sentences : 1; /* each of its values is one, and so may hold commas */
  bool alone : 1;     /* it stands instead of all the other keys of its table */
  bool any_names : 1; /* its names are labels, which no expression has to spell */
  eco_multiplicity holds;
  eco_reach reach;
  eco_dimension dimension;
  eco_range range;
  const char *const *choices; /* ends with NULL */
  const eco_table *table;
  const void *part; /* its reader's own, such as the part that an `alone` key chooses */
} eco_key;

struct eco_table {
  const char *name, *doc;
  const char *source;    /* the paper that the mechanism comes from */
  const eco_key *keys;   /* ends with an empty one */
  const char *shorthand; /* the key that a value stands for when it is not a mapping */

  /* A family of parts, ending with NULL. A record is one of them, told by that part's first key,
   * and may have the part's keys as well as `keys`. */
  const eco_table *const *parts;
  bool part_optional;

  const eco_statement *account; /* ends with an empty one */
  const eco_table *extends; /* in a module's additions: the table that gains these keys or parts */
};

/* A table's sections are itself, and then each module's addition to it. Gives NULL after the last.
 */
const eco_table *eco_next_section(const eco_table *table, const eco_table *section);

/* `table` may be NULL. Leave these loops by `return`, and not by `break`. */
#define ECO_EACH_KEY(key, table)                                                                   \
  for (const eco_table *key##_section = (table); key##_section;                                    \
       key##_section = eco_next_section(table, key##_section))                                     \
    for (const eco_key *key = key##_section->keys; (key) && (key)->name; (key)++)
#define ECO_EACH_PART(part, table)                                                                 \
  for (const eco_table *part##_section = (table); part##_section;                                  \
       part##_section = eco_next_section(table, part##_section))                                   \
    for (const eco_table *const *part = part##_section->parts; (part) && *(part); (part)++)

/* A mapping that has been checked against its table. */
typedef struct {
  const eco_node *node; /* NULL for one that the file leaves out */
  const eco_table *table, *part;
  eco_site site;
} eco_record;

/* Checks the keys of `node` and the forms of their values. `site` stands in when it is NULL. */
bool eco_record_open(eco_record *record, const eco_node *node, const eco_table *table,
                     eco_site site, eco_error *error);

const eco_key *eco_record_key(const eco_record *record, const char *name);

/* The value that the file gives, or NULL. */
const eco_node *eco_record_get(const eco_record *record, const char *name);

/* Where that value is, or else where the record is. */
eco_site eco_record_site(const eco_record *record, const char *name);

/* These fall back on the key's default. */
const char *eco_record_text(const eco_record *record, const char *name);
bool eco_record_flag(const eco_record *record, const char *name);
int eco_record_choice(const eco_record *record, const char *name);

/* Fails when the record has both keys. */
bool eco_record_either(const eco_record *record, const char *one, const char *other,
                       eco_error *error);

/* Whether two mappings, which need not be valid, are different kinds of `table`'s thing. One that
 * does not say what it is could be either. */
bool eco_records_differ(const eco_node *one, const eco_node *other, const eco_table *table);

/* The table of what `name` holds in such a mapping, or NULL; and whether that is by name. */
const eco_table *eco_table_within(const eco_node *map, const eco_table *table, const char *name,
                                  bool *named);

/* A digest of all in a valid record that is not prose. `ordered` makes the order of names count. */
uint64_t eco_record_digest(const eco_node *node, const eco_table *table, bool ordered);

bool eco_range_holds(eco_range range, double value);

typedef struct {
  char text[96];
} eco_phrase;

/* Such as "from 0 to 360 deg". Empty for no limits. */
eco_phrase eco_range_phrase(eco_range range, eco_dimension dimension);

#endif

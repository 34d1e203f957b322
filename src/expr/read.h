/* Reads the expressions in a record, each checked against its key's dimension, reach and range. */
#ifndef ECO_EXPR_READ_H
#define ECO_EXPR_READ_H

#include "expr/formulas.h"
#include "expr/scope.h"

typedef struct {
  eco_graph *graph;
  const eco_scope *scope;
  eco_record record;
  uint64_t stream; /* keys the record's random draws */

  /* The record's values are not used, and so cannot fail, for an agent that it does not apply to
   * or while it is not in use at all. */
  eco_expr applies, in_use;
} eco_reader;

/* Opens `node` as a record inside `outer`. `name` sets its random draws apart from its siblings'.
 */
bool eco_reader_open(eco_reader *reader, const eco_reader *outer, const eco_node *node,
                     const eco_table *table, const char *name);

/* Opens the record that the key called `name` holds, or an empty one. */
bool eco_reader_enter(eco_reader *reader, const eco_reader *outer, const char *name);

/* Opens entry `index` of the list called `name`. It is known by its part and by how many of that
 * part come before it, so that adding a rule leaves the draws of other kinds alone. */
bool eco_reader_enter_item(eco_reader *reader, const eco_reader *outer, const char *name,
                           int index);

static inline const eco_node *eco_given(const eco_reader *reader, const char *name) {
  return eco_record_get(&reader->record, name);
}
static inline eco_site eco_site_of(const eco_reader *reader, const char *name) {
  return eco_record_site(&reader->record, name);
}

/* The key's value or default; ECO_ABSENT when it has neither. */
eco_expr eco_read(const eco_reader *reader, const char *name);
eco_expr eco_read_or(const eco_reader *reader, const char *name, eco_expr default_value);

/* As eco_read_or, but refuses a random draw, which would differ at every step. */
eco_expr eco_read_steady(const eco_reader *reader, const char *name, eco_expr default_value);

/* A pair; one value stands for both where the key allows that. */
eco_vector eco_read_pair(const eco_reader *reader, const char *name, eco_vector default_value);

/* The key `colour`, written as #rrggbb; or `default_value`. */
const char *eco_read_colour(const eco_reader *reader, const char *default_value);

/* These read a value that lies deeper in the record, by the rules of `key`. */
eco_value eco_read_node(const eco_reader *reader, const eco_key *key, const eco_node *node);
eco_vector eco_read_pair_node(const eco_reader *reader, const eco_key *key, const eco_node *node);

/* A whole number within the range of its key, or the key's default. */
int64_t eco_record_whole(const eco_record *record, const char *name, eco_error *error);

/* A number within the range and dimension of its key; or `default_value`. */
double eco_record_number(const eco_record *record, const char *name, double default_value,
                         eco_error *error);

#endif

/* Every record and every formula of a scenario, and whose each is. */
#ifndef ECO_DESCRIPTION_INVENTORY_H
#define ECO_DESCRIPTION_INVENTORY_H

#include "description/formula.h"
#include "schema/keys.h"

typedef struct eco_mention {
  const struct eco_mention *outer; /* the record that holds it; or NULL, for the scenario */
  const char *owner;               /* a species or a field; or empty, for the world */
  const char *name;                /* the one that the scenario gives it, or else its key's */
  bool named;                      /* by the scenario */
  eco_record record;
} eco_mention;

/* A name or a function in one of the scenario's formulas. */
typedef struct {
  const eco_mention *at;
  const char *label; /* the name of the entry that has the formula; or empty */
  const eco_key *key;
  const eco_formula *term;
  const eco_formula
      *call; /* the outermost that is not of eco_functions and has it inside; or NULL */
} eco_use_of_name;

typedef ECO_LIST(eco_use_of_name) eco_name_uses;

typedef struct {
  ECO_LIST(const eco_mention *) mentions; /* in the order of the key tables, and then of the file */
  eco_name_uses uses;
} eco_inventory;

/* `root` is the tree of a scenario that has compiled. */
bool eco_inventory_take(eco_inventory *inventory, const eco_node *root, eco_region *region,
                        eco_error *error);

/* The record `node`, which may be NULL, under a key of `outer`. `name` is NULL unless it has one.
 */
eco_mention eco_mention_within(const eco_mention *outer, const eco_key *key, const char *name,
                               const eco_node *node);

/* Appends the names in the formulas of `node`, which is all or part of the value of `key`. */
void eco_find_names(eco_name_uses *uses, eco_use_of_name where, const eco_key *key,
                    const eco_node *node, eco_region *region, eco_error *error);

/* The first statement on `topic` in a table's account; or NULL, as when `table` is. */
const char *eco_statement_on(const eco_table *table, eco_topic topic);

static inline bool eco_is_record(const eco_key *key, const eco_node *node) {
  return key->table && (!node || node->kind == ECO_NODE_MAP || key->table->shorthand);
}

#endif

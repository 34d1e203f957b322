/* The mechanisms that a scenario uses, and where it uses them. */
#ifndef ECO_REPORT_INVENTORY_H
#define ECO_REPORT_INVENTORY_H

#include "schema/keys.h"

typedef struct {
  const char *owner; /* a species; or empty, for the world */
  const char *name;  /* the nearest that the scenario itself chose, such as a sense's; or empty */
  eco_record record;
} eco_mention;

typedef struct {
  const char *owner, *name, *formula;
} eco_draw_mention;

typedef struct {
  ECO_LIST(eco_mention) mentions;         /* in the order of the file */
  ECO_LIST(const eco_table *) mechanisms; /* each once; a part, where a record is one */
  ECO_LIST(eco_draw_mention) draws;       /* formulas with a random function in them */
} eco_inventory;

static inline const eco_table *eco_mechanism_of(const eco_record *record) {
  return record->part ? record->part : record->table;
}

/* `root` is the tree of a scenario that has compiled. */
bool eco_inventory_take(eco_inventory *inventory, const eco_node *root, eco_region *region,
                        eco_error *error);

#endif

/* Pieces of a scenario, and the tables that explain them, as HTML for a reader. */
#ifndef ECO_REPORT_DEFINITIONS_H
#define ECO_REPORT_DEFINITIONS_H

#include "report/inventory.h"
#include "report/writer.h"

/* A table with a row for each of these keys that `map` has. They end with NULL. */
void eco_write_keys(eco_writer *out, const eco_node *map, const char *const *keys);

/* What a mechanism does, and the meaning of each key that is given anywhere or has a default. */
void eco_write_mechanism(eco_writer *out, const eco_inventory *inventory,
                         const eco_table *mechanism);

#endif

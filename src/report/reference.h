/* The reference manual, as Markdown, from the key tables and the lists of names. */
#ifndef ECO_REPORT_REFERENCE_H
#define ECO_REPORT_REFERENCE_H

#include "report/writer.h"
#include "schema/keys.h"

enum { ECO_MAX_TABLES = 256 };

typedef struct {
  const eco_table *tables[ECO_MAX_TABLES];
  const eco_table *families[ECO_MAX_TABLES]; /* of a part, the first that has it; otherwise NULL */
  int count;
} eco_catalogue;

/* Every table that can be reached from `root`, each once, in the order of a manual. */
void eco_catalogue_add(eco_catalogue *catalogue, const eco_table *root);

/* A section for each table. */
void eco_reference_tables(eco_writer *out, const eco_table *root);

void eco_scenario_reference(eco_writer *out);

#endif

/* A change is two words: the cell, and its value's bits. */
#include "sim/saved_cells.h"

#include "space/terrain.h"
#include "state/references.h"

/* A formula's heights are stored, so that a snapshot does not depend on its last bits. */
static bool is_in_a_file(const eco_plan *plan, const eco_species *field, int column) {
  return field == plan->terrain &&
         (column == ECO_UNKNOWN || eco_node_find(eco_node_find(plan->scenario, "terrain"), "file"));
}

/* Gives false where they would take more room than the whole. */
static bool save_changes(eco_archive_writer *writer, eco_state *state, const eco_species *field,
                         int column) {
  const eco_population *cells = &state->populations[field->index];
  const uint32_t *began = (const uint32_t *)cells->spares[column],
                 *now = eco_bits_of(cells, column);
  uint32_t *changes = (uint32_t *)cells->spares[ECO_TAG];
  int words = 0;
  if (!is_in_a_file(state->plan, field, column) ||
      !eco_field_start(field, state, column, cells->spares[column], &(eco_error){0}))
    return false;
  for (int cell = 0; cell < cells->count; cell++) {
    if (began[cell] == now[cell]) continue;
    if (words + 2 > cells->count) return false;
    changes[words++] = (uint32_t)cell, changes[words++] = now[cell];
  }
  eco_archive_put(writer,
                  eco_name_field("changes", field->name, field->columns.items[column].name).text,
                  ECO_UINT32, changes, (size_t)words);
  return true;
}

void eco_cells_save(eco_archive_writer *writer, eco_state *state) {
  const eco_plan *plan = state->plan;
  for (const eco_species *field = plan->species + plan->species_count;
       field < plan->species + plan->population_count; field++) {
    const eco_population *cells = &state->populations[field->index];
    for (int column = ECO_LEVEL; column < field->columns.count; column++)
      if (!save_changes(writer, state, field, column))
        eco_archive_put(
            writer, eco_name_field("column", field->name, field->columns.items[column].name).text,
            ECO_FLOAT, cells->columns[column], (size_t)cells->count);
  }
}

static bool apply_changes(const eco_population *cells, int column, eco_field changes) {
  for (size_t i = 0; i + 1 < changes.count; i += 2) {
    uint32_t change[2];
    memcpy(change, changes.values + i * sizeof *change, sizeof change);
    if (change[0] >= (uint32_t)cells->count) return false;
    eco_bits_of(cells, column)[change[0]] = change[1];
  }
  return changes.count % 2 == 0;
}

static bool load_column(const eco_archive *archive, eco_state *state, const eco_species *field,
                        int column, eco_error *error) {
  const eco_column *own = &field->columns.items[column];
  const eco_population *cells = &state->populations[field->index];
  float *values = cells->columns[column];
  eco_field_name name = eco_name_field("column", field->name, own->name);
  eco_field changes =
      eco_archive_find(archive, eco_name_field("changes", field->name, own->name).text, ECO_UINT32);
  if (own->may_be_unsaved && !eco_archive_find(archive, name.text, ECO_FLOAT).values) return true;
  bool sound = changes.values ? eco_field_start(field, state, column, values, error) &&
                                    apply_changes(cells, column, changes)
                              : eco_archive_get(archive, name.text, ECO_FLOAT, values,
                                                (size_t)cells->count, error);
  for (int cell = 0; sound && cell < cells->count; cell++) sound = isfinite(values[cell]);
  return sound || eco_archive_refuse(archive, name.text, error);
}

bool eco_cells_load(const eco_archive *archive, eco_state *state, eco_error *error) {
  const eco_plan *plan = state->plan;
  for (const eco_species *field = plan->species + plan->species_count;
       field < plan->species + plan->population_count; field++) {
    if (!eco_field_make_cells(field, state, error)) return false;
    for (int column = ECO_LEVEL; column < field->columns.count; column++)
      if (!load_column(archive, state, field, column, error)) return false;
  }
  return true;
}

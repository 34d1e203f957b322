/* Assignments. */
#include "parts/life/assignments.h"

#include "state/long_reals.h"

int eco_find_settable(const eco_species *species, const eco_node *name, bool traits_too,
                      eco_error *error) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < species->columns.count; i++) {
    const eco_column *column = &species->columns.items[i];
    if (column->role != ECO_DRIVE && !(traits_too && column->role == ECO_TRAIT)) continue;
    if (eco_same(column->name, name->text) && column->pinned)
      return eco_reject(error, name->site,
                        "`%s` is declared as a bare value, and goes back to that at every step; "
                        "declare it as `{start: VALUE}`",
                        name->text);
    if (eco_same(column->name, name->text)) return i;
    eco_hint_offer(&hint, column->name);
  }
  if (eco_same(name->text, "state") && species->state_column)
    return traits_too ? species->state_column
                      : eco_reject(error, name->site,
                                   "only its brain changes its state; set a drive here, and have "
                                   "the brain go by that");
  return eco_reject(error, name->site, "`%s` has no %s called `%s`%s", species->name,
                    traits_too ? "trait or drive" : "drive", name->text, eco_hint_text(&hint));
}

bool eco_assignments_read(eco_assignments *assignments, const eco_species *species,
                          const eco_reader *reader, const char *name, bool traits_too) {
  eco_graph *g = reader->graph;
  const eco_node *all = eco_given(reader, name);
  eco_reader own = *reader;
  own.stream = eco_substream(reader->stream, name);
  for (int i = 0; i < eco_node_count(all); i++) {
    int column = eco_find_settable(species, all->entries[i].key, traits_too, g->error);
    if (!column) return false;
    eco_key key = {all->entries[i].key->text,
                   .reach = eco_record_key(&reader->record, name)->reach};
    const eco_node *given = all->entries[i].value;
    eco_expr value = column == species->state_column
                         ? eco_number(g, eco_species_find_state(species, given, g->error))
                         : eco_column_hold(g, &species->columns.items[column],
                                           eco_read_node(&own, &key, given).expr);
    (void)ECO_APPEND(g->region, species->columns.items[column].assigned, g->error, value);
    (void)ECO_APPEND(g->region, *assignments, g->error, (eco_assignment){column, value});
  }
  return !eco_failed(g->error);
}

void eco_assignments_carry(eco_assignments *assignments, int first, eco_plan *plan, int species,
                           eco_holder holder) {
  eco_graph *g = &plan->graph;
  eco_species *own = &plan->species[species];
  for (int i = first, end = assignments->count; i < end && !eco_failed(g->error); i++) {
    eco_assignment set = assignments->items[i];
    const char *name =
        eco_region_format(g->region, g->error, "%s%s%s", holder.name, *holder.name ? "." : "",
                          own->columns.items[set.column].name);
    const eco_symbol *old = eco_failed(g->error) ? NULL : eco_scope_find(holder.scope, name);
    if (!old || !eco_builds_on(g, set.value, old->value.expr)) continue;
    int remainder = eco_species_lengthen(plan, own, set.column);
    eco_long_real exact = eco_carry(
        g, set.value,
        (eco_long_real){old->value.expr, holder.read ? holder.read(holder.context, remainder)
                                                     : eco_column_value(g, remainder)});
    assignments->items[i].value = exact.value;
    (void)ECO_APPEND(g->region, *assignments, g->error,
                     (eco_assignment){remainder, exact.remainder});
  }
}

/* Walks a scenario's tree along its key tables. */
#include "report/inventory.h"

#include "expr/functions.h"
#include "model/model.h"

typedef struct {
  eco_inventory *inventory;
  eco_region *region;
  eco_error *error;
} walk;

static void visit_record(const walk *w, eco_mention at, const eco_node *node,
                         const eco_table *table);

static void visit_formulas(const walk *w, eco_mention at, const eco_node *node) {
  for (int i = 0; i < node->count; i++) visit_formulas(w, at, node->entries[i].value);
  bool draws = false;
  for (const eco_function *f = eco_functions; node->kind == ECO_NODE_TEXT && f->name; f++)
    draws |= f->draws && eco_node_mentions(node, f->name);
  if (draws)
    (void)ECO_APPEND(w->region, w->inventory->draws, w->error,
                     (eco_draw_mention){at.owner, at.name, node->text});
}

static void visit_value(const walk *w, eco_mention at, const eco_node *node, const eco_key *key) {
  if (key->table && (node->kind == ECO_NODE_MAP || key->table->shorthand))
    visit_record(w, at, node, key->table);
  else if (key->forms & (ECO_EXPRESSION | ECO_PAIR | ECO_SETTINGS))
    visit_formulas(w, (eco_mention){at.owner, .name = *at.name ? at.name : key->name}, node);
}

static void visit_keys(const walk *w, eco_mention at, const eco_table *table) {
  ECO_EACH_KEY(key, table) {
    const eco_node *value = eco_record_get(&at.record, key->name);
    if (!value) continue;
    if (key->holds == ECO_ONE) visit_value(w, at, value, key);
    for (int i = 0; key->holds == ECO_MANY && i < eco_node_item_count(value); i++)
      visit_value(w, at, eco_node_item(value, i), key);
    for (int i = 0; key->holds == ECO_NAMED && i < value->count; i++) {
      eco_mention named = at;
      *(key->table == &eco_species_table ? &named.owner : &named.name) =
          value->entries[i].key->text;
      visit_value(w, named, value->entries[i].value, key);
    }
  }
}

static void visit_record(const walk *w, eco_mention at, const eco_node *node,
                         const eco_table *table) {
  eco_inventory *all = w->inventory;
  if (!eco_record_open(&at.record, node, table, node->site, &(eco_error){0}))
    return; /* nothing has read it */
  (void)ECO_APPEND(w->region, all->mentions, w->error, at);
  const eco_table *mechanism = eco_mechanism_of(&at.record);
  bool known = false;
  for (int i = 0; i < all->mechanisms.count; i++) known |= all->mechanisms.items[i] == mechanism;
  if (!known) (void)ECO_APPEND(w->region, all->mechanisms, w->error, mechanism);
  visit_keys(w, at, at.record.part);
  visit_keys(w, at, table);
}

bool eco_inventory_take(eco_inventory *inventory, const eco_node *root, eco_region *region,
                        eco_error *error) {
  *inventory = (eco_inventory){0};
  visit_record(&(walk){inventory, region, error}, (eco_mention){.owner = "", .name = ""}, root,
               &eco_scenario_table);
  return !eco_failed(error);
}

/* Walks a scenario's tree along its key tables. */
#include "description/inventory.h"

#include "expr/functions.h"
#include "model/model.h"

typedef struct {
  eco_inventory *inventory;
  eco_region *region;
  eco_error *error;
} walk;

static void visit_record(const walk *w, eco_mention mention);

const char *eco_statement_on(const eco_table *table, eco_topic topic) {
  for (const eco_statement *own = table ? table->account : NULL; own && own->topic; own++)
    if (own->topic == topic) return own->text;
  return NULL;
}

eco_mention eco_mention_within(const eco_mention *outer, const eco_key *key, const char *name,
                               const eco_node *node) {
  bool owns = name && (key->table == &eco_species_table || key->table == &eco_field_table);
  eco_mention within = {outer, owns ? name : outer->owner, name ? name : key->name,
                        .named = name != NULL};
  eco_record_open(&within.record, node, key->table, outer->record.site, &(eco_error){0});
  return within;
}

static void find_in_formula(eco_name_uses *uses, eco_use_of_name where, const eco_formula *f,
                            eco_region *region, eco_error *error) {
  where.term = f;
  if (f->kind == ECO_FORMULA_NAME || f->kind == ECO_FORMULA_CALL)
    (void)ECO_APPEND(region, *uses, error, where);
  if (f->kind == ECO_FORMULA_CALL && !where.call && !eco_function_named(f->text)) where.call = f;
  for (int i = 0; i < f->args.count; i++)
    find_in_formula(uses, where, f->args.items[i], region, error);
}

/* A lone mapping of settings says how to read a file; a list of them is of conditions. */
static bool holds_formulas(const eco_key *key, const eco_node *node) {
  if (key->prose) return false;
  if (key->forms & ECO_SETTINGS) return key->holds == ECO_MANY;
  return key->forms & ECO_EXPRESSION || (key->forms & ECO_PAIR && node->kind == ECO_NODE_LIST);
}

static void find_in_node(eco_name_uses *uses, eco_use_of_name where, const eco_node *node,
                         eco_region *region, eco_error *error) {
  const eco_formula *formula =
      node->kind == ECO_NODE_TEXT ? eco_formula_read(node->text, region, error) : NULL;
  if (formula) find_in_formula(uses, where, formula, region, error);
  for (int i = 0; i < node->count; i++) {
    if (node->entries[i].key) where.label = node->entries[i].key->text;
    if (!eco_same(where.label, "state")) /* whose value is a state's name */
      find_in_node(uses, where, node->entries[i].value, region, error);
  }
}

void eco_find_names(eco_name_uses *uses, eco_use_of_name where, const eco_key *key,
                    const eco_node *node, eco_region *region, eco_error *error) {
  where.key = key;
  if (node && holds_formulas(key, node)) find_in_node(uses, where, node, region, error);
}

static void visit_key(const walk *w, const eco_mention *at, const eco_key *key) {
  const eco_node *value = key->prose ? NULL : eco_record_get(&at->record, key->name);
  if (!value || value->kind == ECO_NODE_NULL) return;
  eco_find_names(&w->inventory->uses, (eco_use_of_name){at, .label = ""}, key, value, w->region,
                 w->error);
  if (key->holds == ECO_ONE && eco_is_record(key, value))
    visit_record(w, eco_mention_within(at, key, NULL, value));
  for (int i = 0; key->table && key->holds == ECO_MANY && i < eco_node_item_count(value); i++)
    visit_record(w, eco_mention_within(at, key, NULL, eco_node_item(value, i)));
  for (int i = 0; key->table && key->holds == ECO_NAMED && i < value->count; i++)
    visit_record(w,
                 eco_mention_within(at, key, value->entries[i].key->text, value->entries[i].value));
}

static void visit_keys(const walk *w, const eco_mention *at, const eco_table *table) {
  ECO_EACH_KEY(key, table) visit_key(w, at, key);
}

static void visit_record(const walk *w, eco_mention mention) {
  eco_mention *kept = ECO_NEW(w->region, eco_mention, 1, w->error);
  if (!kept || !ECO_APPEND(w->region, w->inventory->mentions, w->error, kept)) return;
  *kept = mention;
  if (eco_statement_on(kept->record.table, ODD_SUPPLEMENT)) return;
  visit_keys(w, kept, kept->record.part);
  visit_keys(w, kept, kept->record.table);
}

bool eco_inventory_take(eco_inventory *inventory, const eco_node *root, eco_region *region,
                        eco_error *error) {
  eco_mention scenario = {.owner = "", .name = ""};
  *inventory = (eco_inventory){0};
  if (eco_record_open(&scenario.record, root, &eco_scenario_table, root->site, error))
    visit_record(&(walk){inventory, region, error}, scenario);
  return !eco_failed(error);
}

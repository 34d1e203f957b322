/* What the lab's forms are made from: the key tables, a scenario with all that it borrows, and the
 * names that its expressions can use. src/engine/forms.ts has the same shapes. */
#include "expr/functions.h"
#include "model/model.h"
#include "reply.h"

static void describe_key(const eco_key *key) {
  static const char *const holds[] = {
      [ECO_ONE] = "one", [ECO_MANY] = "many", [ECO_NAMED] = "named"};
  OBJECT(NULL) {
    TEXT(*key, name), TEXT(*key, doc), NUMBER(*key, forms), FLAG(*key, required);
    FLAG(*key, prose), FLAG(*key, sentences);
    json_text("holds", holds[key->holds]);
    json_text("usual", key->default_text ? key->default_text : "");
    json_text("unit", eco_dimension_unit(key->dimension));
    json_text("range", eco_range_phrase(key->range, key->dimension).text);
    json_number("table", (uintptr_t)key->table);
    LIST("choices")
    for (int i = 0; key->choices && key->choices[i]; i++) json_text(NULL, key->choices[i]);
  }
}

/* Tables are known by their addresses. NULL is for the scenario's own. */
void LAB_EXPORT(lab_describe_table)(const eco_table *table) {
  if (!table) table = &eco_scenario_table;
  reply_clear();
  OBJECT(NULL) {
    TEXT(*table, name), TEXT(*table, doc), FLAG(*table, part_optional);
    json_text("shorthand", table->shorthand ? table->shorthand : "");
    LIST("keys") ECO_EACH_KEY(key, table) describe_key(key);
    LIST("parts") ECO_EACH_PART(part, table) json_number(NULL, (uintptr_t)*part);
  }
}

/* A mapping is {"entries": [[key, value], ...]}, since its keys are the user's own text. */
static void describe_node(const eco_node *node) {
  switch (node->kind) {
  case ECO_NODE_NULL: json_number(NULL, (double)NAN); break;
  case ECO_NODE_TEXT: json_text(NULL, node->text); break;
  case ECO_NODE_LIST:
    LIST(NULL) for (int i = 0; i < node->count; i++) describe_node(node->entries[i].value);
    break;
  case ECO_NODE_MAP:
    json_open(NULL, '{');
    LIST("entries") for (int i = 0; i < node->count; i++) {
      LIST(NULL) json_text(NULL, node->entries[i].key->text), describe_node(node->entries[i].value);
    }
    json_close('}');
  }
}

/* It need not compile. */
bool LAB_EXPORT(lab_describe_scenario)(const char *name, eco_error *error) {
  eco_region region = eco_region_make(NULL);
  eco_library library = {0};
  eco_error_clear(error);
  const eco_node *root = eco_library_gather(&library, &region, &lab_loader, name, error);
  reply_clear();
  if (root) describe_node(root);
  eco_library_free(&library), eco_region_free(&region);
  return root;
}

/* `species` is -1 for the names that the whole world shares. */
void LAB_EXPORT(lab_describe_names)(const eco_model *model, int species) {
  reply_clear();
  LIST(NULL) {
    for (const eco_scope *scope = species < 0 ? &model->plan.scope
                                              : &model->behaviours[species].senses.scope;
         scope; scope = scope->outer)
      for (int i = 0; i < scope->symbols.count; i++) json_text(NULL, scope->symbols.items[i].name);
    for (const eco_function *function = eco_functions; function->name; function++)
      json_text(NULL, function->name);
  }
}

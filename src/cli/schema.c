/* ecotone schema: a JSON Schema for editors, from the key tables.
 *
 * It checks keys and forms. It demands no key, and lets any be empty, because a file that is `like`
 * another holds only its differences. `ecotone check` does the rest. */
#include <jansson.h>

#include "cli/command.h"
#include "report/reference.h"
#include "study/study.h"

static json_t *definition_name(const char *prefix, const eco_table *table) {
  char name[128];
  snprintf(name, sizeof name, "%s%s", prefix, table->name);
  for (char *space; (space = strchr(name, ' '));) *space = '_';
  return json_string(name);
}

static json_t *any_of(json_t *choices) {
  if (json_array_size(choices) > 1) return json_pack("{so}", "anyOf", choices);
  json_t *only = json_incref(json_array_get(choices, 0));
  json_decref(choices);
  return only;
}

static json_t *scalar(void) { return json_pack("{s[sss]}", "type", "string", "number", "boolean"); }

static json_t *one_value(const eco_key *key) {
  json_t *forms = json_array();
  if (key->choices) {
    json_t *words = json_array();
    for (const char *const *choice = key->choices; *choice; choice++)
      json_array_append_new(words, json_string(*choice));
    json_array_append_new(forms, json_pack("{so}", "enum", words));
  } else if (key->forms & (ECO_TEXT | ECO_NUMBER | ECO_EXPRESSION | ECO_NUMBERS)) {
    json_array_append_new(forms, scalar());
  } else if (key->forms & ECO_FLAG) {
    json_array_append_new(forms, json_pack("{s[bbssss]}", "enum", 1, 0, "yes", "no", "on", "off"));
  }
  if (key->forms & ECO_PAIR)
    json_array_append_new(forms, json_pack("{ss so si si}", "type", "array", "items", scalar(),
                                           "minItems", 2, "maxItems", 2));
  if (key->forms & (ECO_NUMBERS | ECO_TEXTS))
    json_array_append_new(forms, json_pack("{ss so}", "type", "array", "items", scalar()));
  if (key->forms & ECO_SETTINGS)
    json_array_append_new(forms,
                          json_pack("{ss so}", "type", "object", "additionalProperties", scalar()));
  if (key->table)
    json_array_append_new(forms,
                          json_pack("{so}", "$ref", definition_name("#/definitions/", key->table)));
  return any_of(forms);
}

static json_t *key_schema(const eco_key *key) {
  json_t *value = one_value(key), *forms = json_array();
  if (key->holds == ECO_NAMED)
    json_array_append_new(forms, json_pack("{ss s{s[O{ss}]}}", "type", "object",
                                           "additionalProperties", "anyOf", value, "type", "null"));
  else
    json_array_append(forms, value);
  if (key->holds == ECO_MANY)
    json_array_append_new(forms, json_pack("{ss sO}", "type", "array", "items", value));
  json_array_append_new(forms, json_pack("{ss}", "type", "null"));
  json_decref(value);
  return json_pack("{ss ss* so}", "description", key->doc, "default", key->default_text, "anyOf",
                   forms);
}

static void add_keys(json_t *properties, const eco_table *table) {
  ECO_EACH_KEY(key, table)
  json_object_set_new(properties, key->name, key_schema(key));
}

static json_t *record_schema(const eco_table *table, const eco_table *part) {
  json_t *properties = json_object();
  add_keys(properties, part);
  add_keys(properties, table);
  return json_pack("{ss ss so sb}", "description", (part ? part : table)->doc, "type", "object",
                   "properties", properties, "additionalProperties", 0);
}

static json_t *table_schema(const eco_table *table) {
  json_t *forms = json_array();
  ECO_EACH_PART(part, table)
  json_array_append_new(forms, record_schema(table, *part));
  if (!table->parts || table->part_optional)
    json_array_append_new(forms, record_schema(table, NULL));
  if (table->shorthand)
    json_array_append_new(
        forms, one_value(eco_record_key(&(eco_record){.table = table}, table->shorthand)));
  return any_of(forms);
}

static int print_schema(cli_call *call, eco_error *error) {
  const eco_table *root = cli_value(call, "study") ? &eco_study_table : &eco_scenario_table;
  eco_catalogue catalogue = {0};
  eco_catalogue_add(&catalogue, root);
  json_t *definitions = json_object();
  for (int i = 1; i < catalogue.count; i++) {
    if (catalogue.families[i]) continue;
    json_t *name = definition_name("", catalogue.tables[i]);
    json_object_set_new(definitions, json_string_value(name), table_schema(catalogue.tables[i]));
    json_decref(name);
  }
  json_t *schema = json_pack("{ss ss+}", "$schema", "http://json-schema.org/draft-07/schema#",
                             "title", "Ecotone ", root->name);
  json_object_update_new(schema, table_schema(root));
  if (json_object_set_new(schema, "definitions", definitions) != 0) eco_out_of_memory(error);
  json_dumpf(schema, stdout, JSON_INDENT(1));
  putchar('\n');
  json_decref(schema);
  return 0;
}

const cli_command cli_schema = {
    "schema", "", "Print a JSON Schema of scenarios, for an editor's hints",
    .options = (const cli_option[]){CLI_STUDY_OPTION, {0}}, .run = print_schema};

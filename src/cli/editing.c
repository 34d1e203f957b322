/* Making a study's tree from options. */
#include "cli/editing.h"

const eco_node *cli_edit_text(cli_editing *e, const char *start, size_t length) {
  eco_region *region = &e->study->region;
  return eco_node_text(region, &e->origin,
                       eco_region_format(region, e->error, "%.*s", (int)length, start), e->error);
}

const eco_node *cli_edit_word(cli_editing *e, const char *text) {
  return cli_edit_text(e, text, strlen(text));
}

const eco_node *cli_edit_with(cli_editing *e, const eco_node *map, const char *key,
                              const eco_node *value) {
  return eco_node_with(&e->study->region, map, key ? cli_edit_word(e, key) : NULL, value, e->error);
}

void cli_edit_put(cli_editing *e, const char *key, const eco_node *value) {
  e->study->root = cli_edit_with(e, e->study->root, key, value);
}

void cli_edit_blame(cli_editing *e, const char *option, const char *value) {
  e->origin.site.file =
      eco_region_format(&e->study->region, e->error, "--%s %.200s", option, value);
}

const char *cli_edit_name_in(cli_editing *e, const char *option, const char *assignment,
                             const char **value) {
  cli_edit_blame(e, option, assignment);
  *value = strchr(assignment, '=');
  if (!*value)
    return eco_reject(e->error, e->origin.site, "this needs NAME=VALUE, and has no ="), NULL;
  ++*value;
  return cli_edit_text(e, assignment, strcspn(assignment, " ="))->text;
}

void cli_edit_settings(cli_editing *e, const cli_call *call) {
  const char *value, *name;
  for (int i = 0; cli_nth(call, "set", i) &&
                  (name = cli_edit_name_in(e, "set", cli_nth(call, "set", i), &value));
       i++) {
    const eco_node *set = eco_node_find(e->study->root, "set");
    if (!set || set->kind == ECO_NODE_MAP)
      cli_edit_put(e, "set", cli_edit_with(e, set, name, cli_edit_word(e, value)));
  }
}

/* Pieces of a scenario as HTML. */
#include "report/definitions.h"

#include <string.h>

#include "base/text.h"
#include "report/page.h"

enum { MOST_ON_A_LINE = 17 }; /* keys and values */

/* The project's own words, in which backticks mark code and stars mark a term. */
static void write_prose(eco_writer *out, const char *text) {
  bool in_code = false, in_term = false;
  for (; *text; text++) {
    if (*text == '`')
      eco_write(out, (in_code = !in_code) ? "<code>" : "</code>");
    else if (*text == '*' && !in_code)
      eco_write(out, (in_term = !in_term) ? "<em>" : "</em>");
    else if (*text == '<' || *text == '&')
      eco_write(out, *text == '<' ? "&lt;" : "&amp;");
    else
      eco_write_bytes(out, text, 1);
  }
}

static bool is_doc(const eco_entry *entry) {
  return entry->key && eco_same(entry->key->text, "doc") && entry->value->kind == ECO_NODE_TEXT;
}

static int weight_of(const eco_node *node) {
  int weight = 1 + (int)strlen(node->text) / 24;
  for (int i = 0; i < node->count && weight <= MOST_ON_A_LINE; i++)
    weight += is_doc(&node->entries[i])
                  ? 0
                  : (node->entries[i].key != NULL) + weight_of(node->entries[i].value);
  return weight;
}

static void write_line(eco_writer *out, const eco_node *node, bool inner) {
  if (node->kind == ECO_NODE_TEXT) {
    bool is_drawing = strchr(node->text, '\n');
    eco_page_text(out, is_drawing ? "<pre><code>" : "<code>", node->text,
                  is_drawing ? "</code></pre>" : "</code>");
    return;
  }
  bool bracketed = inner || node->kind == ECO_NODE_LIST;
  const char *joint = "";
  eco_write(out, !bracketed ? "" : node->kind == ECO_NODE_LIST ? "[" : "(");
  for (int i = 0; i < node->count; i++) {
    const eco_entry *entry = &node->entries[i];
    if (is_doc(entry)) continue;
    eco_write(out, joint), joint = ", ";
    if (entry->key) eco_page_text(out, "", entry->key->text, " ");
    write_line(out, entry->value, true);
  }
  eco_write(out, !bracketed ? "" : node->kind == ECO_NODE_LIST ? "]" : ")");
}

static void write_definition(eco_writer *out, const eco_node *node);

static void write_row(eco_writer *out, const eco_entry *entry) {
  eco_write(out, "<tr>");
  if (entry->key) eco_page_text(out, "<th>", entry->key->text, "</th>");
  eco_write(out, "<td>");
  write_definition(out, entry->value);
  eco_write(out, "</td></tr>\n");
}

/* Names that the scenario chose, and lists of rules, read better with a row for each. */
static bool holds_records(const eco_node *node) {
  int records = 0;
  for (int i = 0; i < node->count; i++) records += node->entries[i].value->kind == ECO_NODE_MAP;
  return records && records == node->count;
}

/* A value as the scenario gives it: on one line if it is small, and otherwise as a table. */
static void write_definition(eco_writer *out, const eco_node *node) {
  const eco_node *doc = eco_node_find(node, "doc");
  if (doc && *doc->text) eco_page_text(out, "<div class=\"note\">", doc->text, "</div>");
  if (node->kind == ECO_NODE_TEXT || (weight_of(node) <= MOST_ON_A_LINE && !holds_records(node))) {
    write_line(out, node, false);
    return;
  }
  eco_write(out, "<table>\n");
  for (int i = 0; i < node->count; i++)
    if (!is_doc(&node->entries[i])) write_row(out, &node->entries[i]);
  eco_write(out, "</table>");
}

void eco_write_keys(eco_writer *out, const eco_node *map, const char *const *keys) {
  bool any = false;
  for (; *keys; keys++) {
    if (!eco_node_find(map, *keys)) continue;
    if (!any) eco_write(out, "<div class=\"card keys\"><table>\n");
    write_row(out, eco_node_entry(map, *keys));
    any = true;
  }
  if (any) eco_write(out, "</table></div>\n");
}

static bool is_given(const eco_inventory *inventory, const eco_table *table, const eco_key *key) {
  for (int i = 0; i < inventory->mentions.count; i++) {
    const eco_record *record = &inventory->mentions.items[i].record;
    if ((record->table == table || record->part == table) && eco_record_get(record, key->name))
      return true;
  }
  return false;
}

void eco_write_mechanism(eco_writer *out, const eco_inventory *inventory,
                         const eco_table *mechanism) {
  eco_writef(out, "<h4>%s</h4>\n<p>", mechanism->name);
  write_prose(out, mechanism->doc);
  if (mechanism->source)
    eco_page_text(out, " <span class=\"note\">Source: ", mechanism->source, ".</span>");
  eco_write(out, "</p>\n<ul class=\"note\">\n");
  ECO_EACH_KEY(key, mechanism) {
    if (key->prose || key->table || !(key->default_text || is_given(inventory, mechanism, key)))
      continue;
    eco_writef(out, "<li><code>%s</code>: ", key->name);
    write_prose(out, key->doc);
    if (key->default_text)
      eco_page_text(out, " Where it is not given, it is <code>", key->default_text, "</code>.");
    eco_write(out, "</li>\n");
  }
  eco_write(out, "</ul>\n");
}

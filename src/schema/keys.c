/* Checks mappings against their key tables, and reads their plain values. */
#include "schema/keys.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "base/text.h"

static const eco_key *find_key(const eco_table *table, const char *name) {
  ECO_EACH_KEY(key, table)
  if (eco_same(key->name, name)) return key;
  return NULL;
}

const eco_key *eco_record_key(const eco_record *record, const char *name) {
  const eco_key *key = find_key(record->part, name);
  return key ? key : find_key(record->table, name);
}

static void offer_keys(eco_hint *hint, const eco_table *table) {
  ECO_EACH_KEY(key, table)
  eco_hint_offer(hint, key->name);
}

static void offer_parts(eco_hint *hint, const eco_table *table) {
  ECO_EACH_PART(part, table)
  eco_hint_offer(hint, (*part)->keys[0].name);
}

static int unclosed_brackets(const char *text) {
  int open = 0;
  for (; *text; text++) open += (*text == '(') - (*text == ')');
  return open;
}

/* Inside [ ] or { }, YAML ends a value at any comma, even one between a function's arguments. */
static bool check_not_cut(const eco_node *parent, eco_error *error) {
  for (int i = 0; i + 1 < parent->count; i++) {
    const eco_node *value = parent->entries[i].value;
    const eco_entry *next = &parent->entries[i + 1];
    bool stray = !next->key || next->value->kind == ECO_NODE_NULL;
    const char *after = next->key ? next->key->text : next->value->text;
    if (stray && unclosed_brackets(value->text) > 0)
      return eco_reject(
          error, value->site,
          "YAML cut `%.80s` short at its comma; put quotes round the whole expression",
          value->text);
    if (stray && next->key && eco_is_digit(*after) && eco_is_digit(*value->text))
      return eco_reject(error, value->site,
                        "YAML cut `%.40s,%.40s` in two at its comma; write decimals with a point, "
                        "and no commas between thousands",
                        value->text, after);
  }
  return true;
}

static bool check_choice(const eco_key *key, const eco_node *value, eco_error *error) {
  eco_hint hint = eco_hint_for(value->text);
  for (const char *const *choice = key->choices; *choice; choice++) {
    if (eco_same(*choice, value->text)) return true;
    eco_hint_offer(&hint, *choice);
  }
  return eco_reject(error, value->site, "`%s` cannot be `%.80s`%s", key->name, value->text,
                    eco_hint_text(&hint));
}

static const char *form_phrase(const eco_key *key) {
  if (key->forms & ECO_PAIR)
    return key->forms == ECO_PAIR ? "a pair, such as [10, 20]"
                                  : "one value, or a pair such as [10, 20]";
  if (key->forms & ECO_NUMBERS) return "a list of numbers, such as [1, 2, 5]";
  if (key->forms & ECO_TEXTS) return "some text, or a list of texts";
  if (key->forms & ECO_SETTINGS) return "a mapping from names to values, such as {name: 1}";
  if (key->forms & ECO_EXPRESSION) return "a number or an expression";
  if (key->forms & ECO_NUMBER) return "a number";
  if (key->forms & ECO_FLAG) return "true or false";
  return key->forms & ECO_TEXT ? "a word or some text" : "a mapping, such as {key: value}";
}

static bool all_text(const eco_node *parent) {
  for (int i = 0; i < parent->count; i++)
    if (parent->entries[i].value->kind != ECO_NODE_TEXT) return false;
  return true;
}

/* A record's own keys are checked when it is opened in its turn. */
static bool check_form(const eco_key *key, const eco_node *value, eco_error *error) {
  bool flag;
  if (key->forms & ECO_RECORD && (value->kind == ECO_NODE_MAP || key->table->shorthand))
    return true;
  if (value->kind == ECO_NODE_TEXT) {
    if (key->choices) return check_choice(key, value, error);
    if (key->forms & (ECO_TEXT | ECO_NUMBER | ECO_EXPRESSION | ECO_NUMBERS)) return true;
    if (key->forms & ECO_FLAG && eco_flag_read(value->text, &flag)) return true;
  }
  bool as_list = key->forms & (ECO_NUMBERS | ECO_TEXTS)
                     ? value->count > 0
                     : key->forms & ECO_PAIR && value->count == 2;
  if (!check_not_cut(value, error)) return false;
  if (key->forms & ECO_TEXT && value->count == 1 && value->entries[0].key &&
      value->entries[0].value->kind == ECO_NODE_NULL)
    return eco_reject(error, value->site, "put quotes round a text that begins with `{`");
  if (all_text(value) &&
      (value->kind == ECO_NODE_LIST ? as_list
                                    : value->kind == ECO_NODE_MAP && key->forms & ECO_SETTINGS))
    return true;
  return eco_reject(error, value->site, "%s`%s` must be %s",
                    key->holds == ECO_ONE ? "" : "each entry of ", key->name, form_phrase(key));
}

static bool check_name(const eco_node *name, eco_error *error) {
  size_t length = strlen(name->text);
  if (length > ECO_MAX_NAME)
    return eco_reject(error, name->site, "a name may have at most %d bytes", ECO_MAX_NAME);
  if (length && eco_name_length(name->text) == length) return true;
  return eco_reject(error, name->site,
                    "`%s` cannot be a name, as expressions could not use it; begin with a letter, "
                    "and use only letters, digits and _",
                    name->text);
}

static bool check_value(const eco_key *key, const eco_node *value, eco_error *error) {
  if (key->holds == ECO_ONE) return check_form(key, value, error);
  if (key->holds == ECO_MANY) {
    for (int i = 0; i < eco_node_item_count(value); i++)
      if (!check_form(key, eco_node_item(value, i), error)) return false;
    return true;
  }
  if (value->kind != ECO_NODE_MAP)
    return eco_reject(error, value->site,
                      "`%s` must be a mapping, with a line `name: ...` for each", key->name);
  if (!check_not_cut(value, error)) return false;
  for (int i = 0; i < value->count; i++) {
    eco_entry entry = value->entries[i];
    if (!key->any_names && !check_name(entry.key, error)) return false;
    if (entry.value->kind == ECO_NODE_NULL)
      return eco_reject(error, entry.key->site, "`%s` has no value", entry.key->text);
    if (!check_form(key, entry.value, error)) return false;
  }
  return true;
}

static const eco_key *lone_key(const eco_node *map, const eco_table *table) {
  ECO_EACH_KEY(key, table)
  if (key->alone && eco_node_find(map, key->name)) return key;
  return NULL;
}

static bool check_alone(const eco_record *record, eco_error *error) {
  const eco_key *key = lone_key(record->node, record->table);
  return !key || record->node->count == 1 ||
         eco_reject(error, record->site, "a %s with `%s` can have no other key",
                    record->table->name, key->name);
}

static bool find_part(eco_record *record, eco_error *error) {
  ECO_EACH_PART(part, record->table) {
    const eco_entry *tag = eco_node_entry(record->node, (*part)->keys[0].name);
    if (!tag) continue;
    if (record->part)
      return eco_reject(error, tag->key->site,
                        "`%s` and `%s` cannot share one %s; give each its own",
                        record->part->keys[0].name, tag->key->text, record->table->name);
    record->part = *part;
  }
  return true;
}

static bool belongs_to_some_part(const eco_table *table, const char *name) {
  ECO_EACH_PART(part, table)
  if (find_key(*part, name)) return true;
  return false;
}

static bool check_entries(const eco_record *record, eco_error *error) {
  for (int i = 0; i < record->node->count; i++) {
    eco_entry entry = record->node->entries[i];
    const eco_key *key = eco_record_key(record, entry.key->text);
    bool may_be_empty =
        key && key->holds != ECO_ONE && !(record->part && key == record->part->keys);
    if (may_be_empty && entry.value->kind == ECO_NODE_NULL) continue;
    if (key && entry.value->kind == ECO_NODE_NULL)
      return eco_reject(error, entry.key->site, "`%s` has no value; give it one, or remove it",
                        key->name);
    if (key && !check_value(key, entry.value, error)) return false;
    if (key || (!record->part && belongs_to_some_part(record->table, entry.key->text))) continue;
    eco_hint hint = eco_hint_for(entry.key->text);
    offer_keys(&hint, record->part);
    if (!record->part) offer_parts(&hint, record->table);
    offer_keys(&hint, record->table);
    return eco_reject(error, entry.key->site, "unknown key `%.80s`%s", entry.key->text,
                      eco_hint_text(&hint));
  }
  return true;
}

static bool lacks_part(const eco_record *record) {
  if (record->part || !record->table->parts) return false;
  for (int i = 0; i < eco_node_count(record->node); i++)
    if (!find_key(record->table, record->node->entries[i].key->text)) return true;
  return !record->table->part_optional;
}

static bool check_required(const eco_record *record, const eco_table *table, eco_error *error) {
  ECO_EACH_KEY(key, table)
  if (key->required && !eco_record_get(record, key->name))
    return eco_reject(error, record->site, "this %s needs `%s`. %s", record->table->name, key->name,
                      key->doc);
  return true;
}

bool eco_record_open(eco_record *record, const eco_node *node, const eco_table *table,
                     eco_site site, eco_error *error) {
  *record = (eco_record){.node = node, .table = table, .site = node ? node->site : site};
  if (node && node->kind != ECO_NODE_MAP) {
    if (!table->shorthand)
      return eco_reject(error, node->site, "a %s must be a mapping, with lines of `key: value`",
                        table->name);
    return check_value(find_key(table, table->shorthand), node, error) &&
           check_required(record, table, error);
  }
  if (node && !(check_not_cut(node, error) && find_part(record, error) &&
                check_entries(record, error) && check_alone(record, error)))
    return false;
  if (lacks_part(record)) {
    eco_hint hint = eco_hint_for("");
    offer_parts(&hint, table);
    return eco_reject(error, record->site, "this %s does not say what kind it is%s", table->name,
                      eco_hint_text(&hint));
  }
  return check_required(record, table, error) && check_required(record, record->part, error);
}

const eco_node *eco_record_get(const eco_record *record, const char *name) {
  if (record->node && record->node->kind != ECO_NODE_MAP)
    return eco_same(name, record->table->shorthand) ? record->node : NULL;
  return eco_node_find(record->node, name);
}

eco_site eco_record_site(const eco_record *record, const char *name) {
  const eco_node *value = eco_record_get(record, name);
  return value ? value->site : record->site;
}

const char *eco_record_text(const eco_record *record, const char *name) {
  const eco_node *value = eco_record_get(record, name);
  const char *text = value ? value->text : eco_record_key(record, name)->default_text;
  return text ? text : "";
}

bool eco_record_flag(const eco_record *record, const char *name) {
  bool flag = false;
  eco_flag_read(eco_record_text(record, name), &flag);
  return flag;
}

int eco_record_choice(const eco_record *record, const char *name) {
  const char *const *choices = eco_record_key(record, name)->choices;
  for (int i = 0; choices[i]; i++)
    if (eco_same(choices[i], eco_record_text(record, name))) return i;
  return 0;
}

bool eco_record_either(const eco_record *record, const char *one, const char *other,
                       eco_error *error) {
  if (!eco_record_get(record, one) || !eco_record_get(record, other)) return true;
  return eco_reject(error, eco_record_site(record, other),
                    "give `%s` or `%s`, not both; if one comes through `like`, set it to null", one,
                    other);
}

static uint64_t digest_value(const eco_node *node, const eco_key *key, eco_multiplicity holds,
                             bool ordered) {
  if (holds == ECO_MANY && node->kind != ECO_NODE_LIST)
    return eco_combine(0, digest_value(node, key, ECO_ONE, ordered));
  if (holds == ECO_ONE && key->table && (node->kind == ECO_NODE_MAP || key->table->shorthand))
    return eco_record_digest(node, key->table, ordered);
  uint64_t digest = node->kind == ECO_NODE_TEXT ? eco_text_hash(node->text) : 0;
  for (int i = 0; i < node->count; i++) {
    eco_entry entry = node->entries[i];
    uint64_t own = digest_value(entry.value, key, ECO_ONE, ordered);
    if (entry.key) own = eco_combine(eco_text_hash(entry.key->text), own);
    digest = entry.key && !ordered ? digest + own : eco_combine(digest, own);
  }
  return digest;
}

uint64_t eco_record_digest(const eco_node *node, const eco_table *table, bool ordered) {
  eco_record record = {.node = node, .table = table};
  eco_error ignored = {0};
  find_part(&record, &ignored);
  uint64_t digest = 0;
  for (const eco_table *own = record.part ? record.part : table; own;
       own = own == table ? NULL : table)
    ECO_EACH_KEY(key, own) {
      const eco_node *value = key->prose ? NULL : eco_record_get(&record, key->name);
      if (value)
        digest +=
            eco_combine(eco_text_hash(key->name), digest_value(value, key, key->holds, ordered));
    }
  return digest;
}

bool eco_range_holds(eco_range range, double value) {
  if (range.has_least && (range.above ? value <= range.least : value < range.least)) return false;
  return !range.has_most || value <= range.most;
}

eco_phrase eco_range_phrase(eco_range range, eco_dimension dimension) {
  eco_phrase phrase = {""};
  double scale = dimension == ECO_ANGLE ? 180 / ECO_PI : 1;
  const char *unit = dimension == ECO_ANGLE ? "deg" : eco_dimension_unit(dimension);
  if (range.has_most)
    snprintf(phrase.text, sizeof phrase.text, "from %s to %s%s%s", ECO_SHOW(range.least * scale),
             ECO_SHOW(range.most * scale), *unit ? " " : "", unit);
  else if (range.has_least)
    snprintf(phrase.text, sizeof phrase.text, "%s %s", range.above ? "above" : "at least",
             ECO_SHOW(range.least * scale));
  return phrase;
}

static eco_record unchecked(const eco_node *map, const eco_table *table) {
  eco_record record = {map, .table = table};
  find_part(&record, &(eco_error){0});
  return record;
}

bool eco_records_differ(const eco_node *one, const eco_node *other, const eco_table *table) {
  const eco_table *first = unchecked(one, table).part, *second = unchecked(other, table).part;
  if (first && second && first != second) return !eco_node_entry(other, first->keys[0].name);
  const eco_key *key = lone_key(one, table);
  return other->count && (key ? !eco_node_entry(other, key->name) : lone_key(other, table) != NULL);
}

const eco_table *eco_table_within(const eco_node *map, const eco_table *table, const char *name,
                                  bool *named) {
  eco_record record = unchecked(map, table);
  const eco_key *key = eco_record_key(&record, name);
  *named = key && key->holds == ECO_NAMED;
  return key ? key->table : NULL;
}

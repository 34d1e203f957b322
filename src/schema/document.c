/* Builds the document tree from a reader's tokens. Duplicate keys, nesting and aliases are checked
 * here, so that every reader gets the same rules. */
#include "schema/document.h"

#include "base/random.h"
#include "base/text.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/name_index.h"
#include "base/text.h"

enum { LONG_MAP = 16 }; /* one with fewer keys is searched from end to end */

typedef struct {
  const char *name;
  const eco_node *node;
} anchor;

typedef struct {
  eco_node *node;
  const char *anchor;
  const eco_node *key; /* of a mapping's entry that still awaits its value */
  ECO_LIST(eco_entry) entries;
  eco_name_index keys; /* once it is long */

} open_node;

struct eco_document {
  eco_region region;
  const char *name;
  const eco_node *root;
  ECO_LIST(anchor) anchors;
  open_node open[ECO_MAX_NESTING];
  int depth, size;
};

eco_document *eco_document_create(const char *name, const eco_allocator *allocator,
                                  eco_error *error) {
  eco_error_clear(error);
  eco_region region = eco_region_make(allocator);
  eco_document *document = ECO_NEW(&region, eco_document, 1, error);
  if (!document) return NULL;
  document->region = region;
  document->name = eco_region_format(&document->region, error, "%s", name);
  if (!eco_failed(error)) return document;
  eco_document_destroy(document);
  return NULL;
}

void eco_document_destroy(eco_document *document) {
  if (document) eco_region_free(&document->region);
}

const char *eco_document_name(const eco_document *document) { return document->name; }
const eco_node *eco_document_root(const eco_document *document) { return document->root; }

static const eco_entry *find_entry(const eco_entry *entries, int count, const char *key) {
  for (int i = 0; i < count; i++)
    if (eco_same(entries[i].key->text, key)) return &entries[i];
  return NULL;
}

static const eco_entry *find_open(eco_document *document, open_node *map, const char *key,
                                  eco_error *error) {
  if (map->entries.count < LONG_MAP) return find_entry(map->entries.items, map->entries.count, key);
  for (int i = map->keys.count; i < map->entries.count; i++)
    eco_name_index_put(&map->keys, map->entries.items[i].key->text, i, &document->region, error);
  int at = eco_name_index_get(&map->keys, key);
  return at < 0 ? NULL : &map->entries.items[at];
}

static bool accept_key(eco_document *document, open_node *map, const eco_node *key,
                       eco_error *error) {
  if (key->kind != ECO_NODE_TEXT) return eco_reject(error, key->site, "a key must be a plain name");
  const eco_entry *first = find_open(document, map, key->text, error);
  if (first)
    return eco_reject(error, key->site, "duplicate key `%.80s`: it is already on line %d; keep one",
                      key->text, first->key->site.line);
  if (map->entries.count == ECO_MAX_KEYS)
    return eco_reject(error, key->site, "a mapping may have at most %d keys", ECO_MAX_KEYS);
  map->key = key;
  return !eco_failed(error);
}

/* Hands a finished value to the list or mapping that is open. */
static bool attach(eco_document *document, const eco_node *node, const char *anchor_name,
                   eco_error *error) {
  if (anchor_name && document->anchors.count == ECO_MAX_ANCHORS)
    return eco_reject(error, node->site, "a file may have at most %d anchors", ECO_MAX_ANCHORS);
  if (anchor_name &&
      !ECO_APPEND(&document->region, document->anchors, error, (anchor){anchor_name, node}))
    return false;
  if (!document->depth) {
    document->root = node;
    return true;
  }
  open_node *parent = &document->open[document->depth - 1];
  parent->node->size += node->size;
  if (parent->node->depth <= node->depth) parent->node->depth = node->depth + 1;
  if (parent->node->kind == ECO_NODE_MAP && !parent->key)
    return accept_key(document, parent, node, error);
  eco_entry entry = {parent->key, node};
  parent->key = NULL;
  return ECO_APPEND(&document->region, parent->entries, error, entry);
}

/* YAML's `<<: *other` brings in the entries that the mapping does not have itself. */
static bool expand_merge_key(eco_document *document, open_node *map, eco_error *error) {
  const eco_entry *merge = find_entry(map->entries.items, map->entries.count, "<<");
  if (!merge) return true;
  const eco_node *sources = merge->value;
  for (int i = (int)(merge - map->entries.items) + 1; i < map->entries.count; i++)
    map->entries.items[i - 1] = map->entries.items[i];
  map->entries.count--;
  map->keys = (eco_name_index){0};
  for (int i = 0; i < eco_node_item_count(sources); i++) {
    const eco_node *source = eco_node_item(sources, i);
    if (source->kind != ECO_NODE_MAP)
      return eco_reject(error, source->site, "`<<` needs a mapping");
    for (int j = 0; j < source->count; j++) {
      eco_entry entry = source->entries[j];
      if (find_open(document, map, entry.key->text, error)) continue;
      if (!accept_key(document, map, entry.key, error) ||
          !ECO_APPEND(&document->region, map->entries, error, entry))
        return false;
    }
  }
  return !eco_failed(error);
}

static int by_key(const void *a, const void *b) {
  return strcmp((*(const eco_entry *const *)a)->key->text,
                (*(const eco_entry *const *)b)->key->text);
}

static bool sort_keys(eco_document *document, eco_node *map, eco_error *error) {
  const eco_entry **sorted = ECO_NEW(&document->region, const eco_entry *, map->count, error);
  if (!sorted) return false;
  for (int i = 0; i < map->count; i++) sorted[i] = &map->entries[i];
  qsort((void *)sorted, (size_t)map->count, sizeof *sorted, by_key);
  map->by_key = sorted;
  return true;
}

/* How many of a long mapping's keys come no later than `key`. */
static int keys_up_to(const eco_node *map, const char *key) {
  int low = 0, high = map->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (strcmp(map->by_key[middle]->key->text, key) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool close_node(eco_document *document, eco_site site, eco_error *error) {
  if (!document->depth || document->open[document->depth - 1].key)
    return eco_reject(error, site, "a list or mapping ends where none can");
  open_node *open = &document->open[--document->depth];
  if (open->node->kind == ECO_NODE_MAP && !expand_merge_key(document, open, error)) return false;
  open->node->entries = open->entries.items;
  open->node->count = open->entries.count;
  if (open->node->kind == ECO_NODE_MAP && open->node->count >= LONG_MAP &&
      !sort_keys(document, open->node, error))
    return false;
  return attach(document, open->node, open->anchor, error);
}

static bool make_room(eco_document *document, int size, int depth, eco_site site,
                      eco_error *error) {
  if (document->depth + depth > ECO_MAX_NESTING)
    return eco_reject(error, site, "this is nested too deeply: the limit is %d levels",
                      ECO_MAX_NESTING);
  if (size > ECO_MAX_VALUES - document->size)
    return eco_reject(error, site,
                      "with its aliases written out, the file passes the limit of %d values",
                      ECO_MAX_VALUES);
  document->size += size;
  return true;
}

static bool add_alias(eco_document *document, const char *name, eco_site site, eco_error *error) {
  for (int i = document->anchors.count - 1; i >= 0; i--) {
    const eco_node *node = document->anchors.items[i].node;
    if (eco_same(document->anchors.items[i].name, name))
      return make_room(document, node->size, node->depth, site, error) &&
             attach(document, node, NULL, error);
  }
  return eco_reject(error, site, "the alias `*%.80s` needs a finished anchor `&%.80s` before it",
                    name, name);
}

bool eco_document_add(eco_document *document, const eco_token *token, eco_error *error) {
  eco_error_clear(error);
  eco_site site = {document->name, token->line, token->column + (token->kind == ECO_TOKEN_QUOTED)};
  if (document->root)
    return eco_reject(error, site, "a second document begins here; a file may hold only one");
  if (token->kind == ECO_TOKEN_END) return close_node(document, site, error);
  if (token->kind == ECO_TOKEN_ALIAS) return add_alias(document, token->text, site, error);

  eco_region *region = &document->region;
  bool opens = token->kind == ECO_TOKEN_LIST || token->kind == ECO_TOKEN_MAP;
  const char *name = token->anchor ? eco_region_format(region, error, "%s", token->anchor) : NULL;
  eco_node *node = ECO_NEW(region, eco_node, 1, error);
  if (!node || !make_room(document, 1, opens, site, error)) return false;
  *node = (eco_node){.site = site, .text = "", .size = 1, .depth = opens};
  if (opens) {
    node->kind = token->kind == ECO_TOKEN_LIST ? ECO_NODE_LIST : ECO_NODE_MAP;
    document->open[document->depth++] = (open_node){.node = node, .anchor = name};
    return !eco_failed(error);
  }
  if (token->kind != ECO_TOKEN_NULL) {
    node->kind = ECO_NODE_TEXT;
    node->text = eco_region_format(region, error, "%s", token->text);
  }
  return !eco_failed(error) && attach(document, node, name, error);
}

const eco_entry *eco_node_entry(const eco_node *map, const char *key) {
  if (!map || map->kind != ECO_NODE_MAP) return NULL;
  if (!map->by_key) return find_entry(map->entries, map->count, key);
  int at = keys_up_to(map, key);
  return at ? find_entry(map->by_key[at - 1], 1, key) : NULL;
}

const eco_node *eco_node_find(const eco_node *map, const char *key) {
  const eco_entry *entry = eco_node_entry(map, key);
  return entry && entry->value->kind != ECO_NODE_NULL ? entry->value : NULL;
}

const eco_entry *eco_node_after(const eco_node *map, const char *key) {
  if (map && map->by_key) {
    int at = keys_up_to(map, key);
    return at < map->count ? map->by_key[at] : NULL;
  }
  const eco_entry *next = NULL;
  for (int i = 0; map && i < map->count; i++) {
    const char *own = map->entries[i].key->text;
    if (strcmp(own, key) > 0 && (!next || strcmp(own, next->key->text) < 0))
      next = &map->entries[i];
  }
  return next;
}

int eco_node_item_count(const eco_node *node) {
  return !node ? 0 : node->kind == ECO_NODE_LIST ? node->count : 1;
}

const eco_node *eco_node_item(const eco_node *node, int index) {
  return node->kind == ECO_NODE_LIST ? node->entries[index].value : node;
}

static bool mentions(const eco_node *node, const char *name, bool in_docs) {
  if (eco_node_entry(eco_node_find(node, "weights"), name)) return true;
  for (int i = 0; i < node->count; i++) {
    const eco_entry *entry = &node->entries[i];
    bool skipped = !in_docs && entry->key && eco_same(entry->key->text, "doc");
    if (!skipped && mentions(entry->value, name, in_docs)) return true;
  }
  return eco_text_mentions(node->text, name);
}

bool eco_node_mentions(const eco_node *node, const char *name) {
  return mentions(node, name, true);
}
bool eco_node_uses(const eco_node *node, const char *name) { return mentions(node, name, false); }

const eco_node *eco_node_text(eco_region *region, const eco_node *beside, const char *text,
                              eco_error *error) {
  eco_node *node = ECO_NEW(region, eco_node, 1, error);
  if (!node) return beside;
  *node = (eco_node){ECO_NODE_TEXT, beside->site, .text = text};
  return node;
}

const eco_node *eco_node_with(eco_region *region, const eco_node *map, const eco_node *key,
                              const eco_node *value, eco_error *error) {
  eco_node *copy = ECO_NEW(region, eco_node, 1, error);
  eco_entry *entries = ECO_NEW(region, eco_entry, eco_node_count(map) + 1, error);
  if (!copy || !entries) return map;
  *copy = (eco_node){key ? ECO_NODE_MAP : ECO_NODE_LIST, .text = "", .entries = entries};
  if (map || value) copy->site = (map ? map : value)->site;
  bool found = false;
  for (int i = 0; map && i < map->count; i++) {
    bool same = key && eco_same(map->entries[i].key->text, key->text);
    if (!same || value) entries[copy->count++] = same ? (eco_entry){key, value} : map->entries[i];
    found |= same;
  }
  if (value && !found) entries[copy->count++] = (eco_entry){key, value};
  return copy;
}

uint64_t eco_node_digest(const eco_node *node) {
  uint64_t digest = node ? eco_text_hash(node->text) : 0;
  for (int i = 0; node && i < node->count; i++)
    digest = eco_combine(eco_combine(digest, eco_node_digest(node->entries[i].key)),
                         eco_node_digest(node->entries[i].value));
  return digest;
}

/* The document tree: what a file holds, with the place of every value. */
#ifndef ECO_SCHEMA_DOCUMENT_H
#define ECO_SCHEMA_DOCUMENT_H

#include "base/memory.h"

typedef enum { ECO_NODE_NULL, ECO_NODE_TEXT, ECO_NODE_LIST, ECO_NODE_MAP } eco_node_kind;

typedef struct eco_node eco_node;

typedef struct {
  const eco_node *key; /* NULL in a list */
  const eco_node *value;
} eco_entry;

struct eco_node {
  eco_node_kind kind;
  eco_site site;
  const char *text; /* "" unless it is text */
  const eco_entry *entries;
  int count;
  int size, depth; /* of the whole subtree, with aliases written out */
  const eco_entry *const
      *by_key; /* its entries in order of key; NULL unless it is a long mapping */
};

const char *eco_document_name(const eco_document *document);

/* NULL when the document is empty or unfinished. */
const eco_node *eco_document_root(const eco_document *document);

/* Of its text and all within it, wherever in a file it stands. `node` may be NULL. */
uint64_t eco_node_digest(const eco_node *node);

const eco_entry *eco_node_entry(const eco_node *map, const char *key);

/* NULL when `map` is NULL or not a mapping, and when the key is absent or has no value. */
const eco_node *eco_node_find(const eco_node *map, const char *key);

/* The entry whose key comes next after `key` by name, or NULL. It gives an order that is not the
 * file's. */
const eco_entry *eco_node_after(const eco_node *map, const char *key);

static inline int eco_node_count(const eco_node *node) { return node ? node->count : 0; }

/* A lone value serves as a list of one. */
int eco_node_item_count(const eco_node *node);
const eco_node *eco_node_item(const eco_node *node, int index);

/* New nodes, for trees that are merged or made up. When memory runs out, they set `error` and give
 * back their first node. */
const eco_node *eco_node_text(eco_region *region, const eco_node *beside, const char *text,
                              eco_error *error);

/* A copy of `map`, which may be NULL, with `key` set to `value`, or removed when that is NULL. With
 * no key, `map` is a list, and the value is added to it. */
const eco_node *eco_node_with(eco_region *region, const eco_node *map, const eco_node *key,
                              const eco_node *value, eco_error *error);

/* Whether any value in the subtree has `name` in it as a whole word. The keys of `weights` count
 * too, since they name values. */
bool eco_node_mentions(const eco_node *node, const char *name);

/* The same, but a `doc` does not count. */
bool eco_node_uses(const eco_node *node, const char *name);

#endif

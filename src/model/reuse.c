/* Reuse. Mappings merge key by key, an empty value removes a key, and anything else replaces. */
#include "model/reuse.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/model.h"
#include "parts/brain/drives.h"
#include "parts/environment/building.h"
#include "parts/life/traits.h"

/* A species or a drive that is added to borrowed ones, under nearly the name of one of them. */
typedef struct {
  const eco_node *name;
  const char *meant;
} near_miss;

typedef struct {
  eco_library *library;
  eco_region *region;
  const eco_loader *loader;
  eco_error *error;
  const char *chain[ECO_MAX_REUSE_DEPTH]; /* the files that are being read */
  int depth;
  ECO_LIST(const eco_node *) borrowed; /* parameters that came with a species */
  ECO_LIST(near_miss) near_misses;
} gathering;

static const eco_node *gather_file(gathering *g, const char *name, eco_site asked_at);

static bool is_map(const eco_node *node) { return node && node->kind == ECO_NODE_MAP; }

static const eco_node *with(gathering *g, const eco_node *map, const eco_node *key,
                            const eco_node *value) {
  return eco_node_with(g->region, map, key, value, g->error);
}

static const eco_node *named(gathering *g, const char *text, const eco_node *beside) {
  return eco_node_text(g->region, beside, text, g->error);
}

/* So that `birds: 900` changes a parameter's value and keeps its range and its doc. */
static const eco_node *long_form(gathering *g, const eco_node *node) {
  return node->kind == ECO_NODE_TEXT ? with(g, NULL, named(g, "value", node), node) : node;
}

/* What a mapping is: a record of `table`, or several by name. `table` may be NULL. */
typedef struct {
  const eco_table *table;
  bool named;
} shape;

static bool stands_alone(const eco_node *base, const eco_node *over, shape s) {
  if (!s.table || s.named) return false;
  return s.table == &eco_place_table || eco_records_differ(base, over, s.table) ||
         (s.table == &eco_building_table &&
          (eco_node_find(over, "image") || eco_node_find(over, "map") ||
           eco_node_find(over, "shapes") || eco_node_find(over, "layers")));
}

/* `fox2` is no slip for `fox`, nor `cat` for `rat`. */
static void note_near_miss(gathering *g, const eco_node *borrowed, const eco_node *over,
                           eco_entry added) {
  const char *name = added.key->text;
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < borrowed->count; i++) {
    const char *other = borrowed->entries[i].key->text;
    if (!eco_node_entry(over, other) && (strlen(name) + strlen(other) > 6 || *name == *other ||
                                         eco_same_ignoring_case(name, other)))
      eco_hint_offer(&hint, other);
  }
  if (hint.best && !eco_is_digit(name[strlen(name) - 1]) && !eco_node_find(added.value, "like") &&
      !eco_node_find(added.value, "doc"))
    (void)ECO_APPEND(g->region, g->near_misses, g->error, (near_miss){added.key, hint.best});
}

static const eco_node *merge(gathering *g, const eco_node *base, const eco_node *over, shape s) {
  if (!is_map(base) || !is_map(over) || stands_alone(base, over, s)) return over;
  for (int i = 0;
       s.named && (s.table == &eco_species_table || s.table == &eco_drive_table) && i < over->count;
       i++)
    if (*over->entries[i].key->text && !eco_node_entry(base, over->entries[i].key->text))
      note_near_miss(g, base, over, over->entries[i]);
  for (int i = 0; i < over->count && !eco_failed(g->error); i++) {
    const eco_node *key = over->entries[i].key, *value = over->entries[i].value;
    const eco_node *old = eco_node_find(base, key->text);
    shape inner = {s.table, false};
    if (s.table && !s.named) inner.table = eco_table_within(base, s.table, key->text, &inner.named);
    if (old && (s.table == &eco_parameter_table || s.table == &eco_trait_table) && s.named)
      old = long_form(g, old), value = long_form(g, value);
    if (old && value->kind == ECO_NODE_NULL)
      value = NULL;
    else if (!eco_node_find(value, "like"))
      value = merge(g, old, value, inner);
    base = with(g, base, key, value);
  }
  return base;
}

static const eco_node *like_of(gathering *g, const eco_node *map) {
  const eco_node *like = eco_node_find(map, "like");
  if (!like || like->kind == ECO_NODE_TEXT) return like;
  return eco_reject(g->error, like->site, "`like` must be the name of one file"), NULL;
}

static const eco_node *merge_over(gathering *g, const eco_node *base, const eco_node *map,
                                  const eco_table *table) {
  return merge(g, base, with(g, map, eco_node_entry(map, "like")->key, NULL),
               (shape){table, false});
}

static void check_agree(gathering *g, eco_entry held, eco_entry offered) {
  for (int i = 0; i < g->borrowed.count; i++)
    if (g->borrowed.items[i] == held.value &&
        eco_record_digest(held.value, &eco_parameter_table, false) !=
            eco_record_digest(offered.value, &eco_parameter_table, false))
      eco_reject(g->error, offered.key->site,
                 "two borrowed species bring different parameters called `%s`; the other is in "
                 "%.300s. Give your "
                 "scenario one of its own for both, or rename one",
                 held.key->text, held.key->site.file);
}

/* Brings along the parameters that a borrowed species uses, unless the borrower has its own. */
static const eco_node *borrow_parameters(gathering *g, const eco_node *root, const eco_node *lender,
                                         const eco_node *species) {
  const eco_node *theirs = eco_node_find(lender, "params"), *ours = eco_node_find(root, "params");
  if (!is_map(theirs) || (ours && !is_map(ours))) return root;
  for (int i = 0; i < theirs->count; i++) {
    eco_entry entry = theirs->entries[i];
    const eco_entry *held = eco_node_entry(ours, entry.key->text);
    if (!eco_node_mentions(species, entry.key->text)) continue;
    if (held) check_agree(g, *held, entry);
    if (!held && ECO_APPEND(g->region, g->borrowed, g->error, entry.value))
      ours = with(g, ours, entry.key, entry.value);
  }
  return ours ? with(g, root, named(g, "params", ours), ours) : root;
}

/* The one asked for by name; else the one with the borrower's name; else the only one. */
static const eco_entry *choose_species(gathering *g, const eco_node *all, const char *asked,
                                       const char *own, const eco_node *like) {
  const eco_entry *entry = eco_node_entry(all, asked ? asked : own);
  if (entry) return entry;
  if (!asked && is_map(all) && all->count == 1) return all->entries;
  eco_hint hint = eco_hint_for(asked ? asked : own);
  for (int i = 0; is_map(all) && i < all->count; i++)
    eco_hint_offer(&hint, all->entries[i].key->text);
  eco_reject(g->error, like->site, "say which of that file's species is meant, as FILE#SPECIES%s",
             eco_hint_text(&hint));
  return NULL;
}

/* A file with no `species` in it is taken as the description of one. */
static const eco_node *borrow(gathering *g, const eco_node **root, const char *name,
                              const eco_node *species, const eco_node *like) {
  const char *mark = strrchr(like->text, '#');
  int length = mark ? (int)(mark - like->text) : (int)strlen(like->text);
  const eco_node *lender = gather_file(
      g, eco_region_format(g->region, g->error, "%.*s", length, like->text), like->site);
  if (!lender) return species;
  if (!eco_node_entry(lender, "species")) return merge_over(g, lender, species, &eco_species_table);

  const eco_entry *chosen =
      choose_species(g, eco_node_find(lender, "species"), mark ? mark + 1 : NULL, name, like);
  if (!chosen) return species;
  (void)ECO_APPEND(g->region, g->library->renamings, g->error,
                   (eco_renaming){name, chosen->key->text});
  species = merge_over(g, chosen->value, species, &eco_species_table);
  *root = borrow_parameters(g, *root, lender, species);
  return species;
}

static const eco_node *gather_species(gathering *g, const eco_node **root, const char *name,
                                      int hops) {
  const eco_node *all = eco_node_find(*root, "species"), *species = eco_node_find(all, name);
  const eco_node *like = like_of(g, species);
  if (!like) return species;
  if (eco_same(like->text, name) || !eco_node_find(all, like->text))
    return borrow(g, root, name, species, like);
  if (hops < ECO_MAX_REUSE_DEPTH) {
    const eco_node *sibling = gather_species(g, root, like->text, hops + 1);
    eco_renaming renaming = {name, eco_library_borrowed_name(g->library, like->text)};
    (void)ECO_APPEND(g->region, g->library->renamings, g->error, renaming);
    return merge_over(g, sibling, species, &eco_species_table);
  }
  eco_reject(g->error, like->site,
             "these species are `like` each other in a circle, or in a chain of more than %d",
             ECO_MAX_REUSE_DEPTH);
  return species;
}

static const eco_node *gather_tree(gathering *g, const eco_node *root) {
  const eco_node *like = like_of(g, root);
  if (like) root = merge_over(g, gather_file(g, like->text, like->site), root, &eco_scenario_table);
  const eco_node *all = eco_node_find(root, "species");
  for (int i = 0; is_map(all) && i < all->count && !eco_failed(g->error); i++) {
    if (!eco_node_find(all->entries[i].value, "like")) continue;
    const eco_node *species = gather_species(g, &root, all->entries[i].key->text, 0);
    all = with(g, all, all->entries[i].key, species);
    root = with(g, root, named(g, "species", all), all);
  }
  return eco_failed(g->error) ? NULL : root;
}

static const eco_document *load(gathering *g, const char *name, eco_site asked_at) {
  if (eco_failed(g->error)) return NULL;
  if (g->depth == ECO_MAX_REUSE_DEPTH || g->library->documents.count == ECO_MAX_FILES) {
    eco_reject(g->error, asked_at, "too much reuse: the limits are %d files, and %d in a chain",
               ECO_MAX_FILES, ECO_MAX_REUSE_DEPTH);
    return NULL;
  }
  eco_document *document = g->loader->load(g->loader->context, name, asked_at.file, g->error);
  eco_loaded loaded = {document, asked_at.file ? name : "", asked_at.file ? asked_at.file : ""};
  if (document && ECO_APPEND(g->region, g->library->documents, g->error, loaded)) return document;
  eco_document_destroy(document);
  eco_reject(g->error, asked_at, "cannot load `%.200s`", name);
  eco_error_locate(g->error, asked_at);
  return NULL;
}

static const eco_node *gather_file(gathering *g, const char *name, eco_site asked_at) {
  const eco_document *document = load(g, name, asked_at);
  if (!document) return NULL;
  const char *file = eco_document_name(document);
  const eco_node *root = eco_document_root(document);
  for (int i = 0; i < g->depth; i++)
    if (eco_same(g->chain[i], file))
      return eco_reject(g->error, asked_at, "`%.200s` is `like` itself, through this line", file),
             NULL;
  if (!is_map(root)) {
    bool empty = !root || root->kind == ECO_NODE_NULL;
    eco_reject(g->error, empty ? (eco_site){file, 1, 1} : root->site,
               "%s; a scenario is a mapping, with lines such as `title: ...` and `species: ...`",
               empty ? "the file is empty" : "this is not a scenario");
    return NULL;
  }
  g->chain[g->depth++] = file;
  root = gather_tree(g, root);
  g->depth--;
  return root;
}

/* Anywhere but in its own entry, and after a dot too. */
static bool is_used(const eco_node *node, const eco_node *name) {
  for (int i = 0; i < node->count; i++) {
    const eco_node *key = node->entries[i].key;
    if (key != name && !(key && eco_same(key->text, "doc")) &&
        ((key && eco_same(key->text, name->text)) || is_used(node->entries[i].value, name)))
      return true;
  }
  const char *dot = node->text;
  while (dot && !eco_text_mentions(dot += *dot == '.', name->text)) dot = strchr(dot, '.');
  return dot;
}

const eco_node *eco_library_gather(eco_library *library, eco_region *region,
                                   const eco_loader *loader, const char *name, eco_error *error) {
  library->loader = loader;
  library->allocator = region->allocator;
  gathering g = {library, region, loader, .error = error};
  const eco_node *root = gather_file(&g, name, ECO_NOWHERE);
  for (int i = 0; root && i < g.near_misses.count && !eco_loader_is_stored(loader); i++) {
    near_miss miss = g.near_misses.items[i];
    if (eco_node_entry(eco_node_find(root, "params"), miss.name->text) || !is_used(root, miss.name))
      return eco_reject(
                 error, miss.name->site,
                 "nothing uses `%.80s`; did you mean `%s`? If it is a new one, give it a `doc`",
                 miss.name->text, miss.meant),
             NULL;
  }
  return root;
}

const char *eco_library_borrowed_name(const eco_library *library, const char *species) {
  for (int i = library->renamings.count - 1; i >= 0; i--)
    if (eco_same(library->renamings.items[i].ours, species))
      return library->renamings.items[i].theirs;
  return NULL;
}

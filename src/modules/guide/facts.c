/* Words and facts. */
#include "modules/guide/facts.h"

#include <stdio.h>

#include "base/text.h"

#define SPACES " \t\n"

static eco_word_id *slot_for(const eco_lexicon *lexicon, const char *text, size_t length) {
  uint32_t hash = 2166136261U; /* FNV-1a */
  for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * 16777619U;
  for (hash ^= hash >> 15;; hash++) {
    eco_word_id *slot = &lexicon->table[hash & (uint32_t)(lexicon->table_size - 1)];
    const char *name = eco_meaning_of(lexicon, *slot)->name;
    if (!*slot || (!strncmp(name, text, length) && !name[length])) return slot;
  }
}

static bool grow_table(eco_lexicon *lexicon, int size) {
  eco_word_id *table = ECO_NEW(lexicon->region, eco_word_id, size, lexicon->error);
  if (!table) return false;
  lexicon->table = table, lexicon->table_size = size;
  for (eco_word_id word = 1; word < lexicon->words.count; word++) {
    const char *name = eco_meaning_of(lexicon, word)->name;
    *slot_for(lexicon, name, strlen(name)) = word;
  }
  return true;
}

static bool append(eco_lexicon *lexicon, const char *name) {
  return ECO_APPEND(lexicon->region, lexicon->words, lexicon->error,
                    (eco_meaning){name, .element = -1, .place = -1, .first_template = -1});
}

bool eco_lexicon_init(eco_lexicon *lexicon, eco_region *region, eco_error *error) {
  static const char *const first[] = {"",        "profile", "topic", "attitude",
                                      "gesture", "effect",  "nobody"};
  *lexicon = (eco_lexicon){region, .error = error};
  for (int i = 0; i < ECO_COUNT_OF(first); i++)
    if (!append(lexicon, first[i])) return false;
  return grow_table(lexicon, 256);
}

eco_word_id eco_word_find(const eco_lexicon *lexicon, const char *text, size_t length) {
  return *slot_for(lexicon, text, length);
}

eco_word_id eco_word_add(eco_lexicon *lexicon, const char *text, size_t length) {
  if (2 * lexicon->words.count > lexicon->table_size &&
      !grow_table(lexicon, 4 * lexicon->table_size))
    return 0;
  eco_word_id *slot = slot_for(lexicon, text, length);
  if (*slot || !length) return *slot;
  char *name = ECO_NEW(lexicon->region, char, length + 1, lexicon->error);
  if (!name || !append(lexicon, memcpy(name, text, length))) return 0;
  return *slot = lexicon->words.count - 1;
}

typedef struct {
  eco_lexicon *lexicon;
  eco_variables *variables;
  const eco_node *node;
  const char *at;
} cursor;

static eco_site here(const cursor *c) {
  eco_site site = c->node->site;
  site.column += (int)(c->at - c->node->text);
  return site;
}

static bool take(cursor *c, const char *sign) {
  c->at += strspn(c->at, SPACES);
  size_t length = strlen(sign);
  if (strncmp(c->at, sign, length) != 0 || (length > 1 && !strspn(c->at + length, SPACES)))
    return false;
  c->at += length;
  c->at += strspn(c->at, SPACES);
  return true;
}

static bool expected(const cursor *c, const char *what) {
  return eco_reject(c->lexicon->error, here(c),
                    "expected %s here; facts look like `built(pakal, palace) and old(palace)`",
                    what);
}

static eco_word_id read_word(cursor *c) {
  size_t length = strcspn(c->at, SPACES "(),;{}");
  if (!length) return expected(c, "a name");
  if (length > ECO_MAX_NAME)
    return eco_reject(c->lexicon->error, here(c), "a name may have at most %d bytes", ECO_MAX_NAME);
  c->at += length;
  return eco_word_add(c->lexicon, c->at - length, length);
}

static eco_word_id read_term(cursor *c) {
  eco_site site = here(c);
  bool is_variable = *c->at >= 'A' && *c->at <= 'Z';
  eco_word_id word = read_word(c);
  if (!word || !is_variable) return word;
  eco_variables *all = c->variables;
  for (int i = 0; i < all->count; i++)
    if (all->names[i] == word) return -1 - i;
  if (all->closed)
    return eco_reject(c->lexicon->error, site, "the variable `%s` is unbound: %s",
                      eco_meaning_of(c->lexicon, word)->name, all->closed);
  if (all->count == ECO_MAX_CLAUSES)
    return eco_reject(c->lexicon->error, site, "a rule may have at most %d variables",
                      ECO_MAX_CLAUSES);
  all->names[all->count++] = word;
  return -all->count;
}

static bool read_clause(cursor *c, eco_clause *clause) {
  *clause = (eco_clause){.negated = take(c, "not")};
  clause->site = here(c);
  clause->fact.kind = read_word(c);
  if (!clause->fact.kind || !take(c, "(")) return clause->fact.kind;
  for (int i = 0; i < ECO_MAX_TERMS; i++) {
    clause->fact.terms[i] = read_term(c);
    if (!clause->fact.terms[i]) return false;
    if (take(c, ")")) return true;
    if (!take(c, ",")) return expected(c, "`,` or `)`");
  }
  return eco_reject(c->lexicon->error, here(c), "a fact may have at most %d terms", ECO_MAX_TERMS);
}

bool eco_clauses_read(eco_clauses *clauses, eco_lexicon *lexicon, const eco_node *node,
                      eco_variables *variables) {
  clauses->count = 0;
  for (int i = 0; i < eco_node_item_count(node); i++) {
    cursor c = {lexicon, variables, eco_node_item(node, i), eco_node_item(node, i)->text};
    do {
      if (clauses->count == ECO_MAX_CLAUSES)
        return eco_reject(lexicon->error, here(&c), "at most %d facts can be joined",
                          ECO_MAX_CLAUSES);
      if (!read_clause(&c, &clauses->items[clauses->count++])) return false;
    } while (take(&c, "and") || take(&c, ";"));
    if (*c.at) return expected(&c, "`and`");
  }
  return true;
}

bool eco_fact_matches(const eco_fact *pattern, const eco_fact *fact, eco_word_id *bindings) {
  if (pattern->kind != fact->kind) return false;
  for (int i = 0; i < ECO_MAX_TERMS; i++) {
    eco_word_id wanted = pattern->terms[i];
    if (wanted < 0 && !fact->terms[i]) return false;
    if (wanted < 0 && !bindings[-1 - wanted]) bindings[-1 - wanted] = fact->terms[i];
    if ((wanted < 0 ? bindings[-1 - wanted] : wanted) != fact->terms[i]) return false;
  }
  return true;
}

eco_fact eco_fact_bound(eco_fact pattern, const eco_word_id *bindings) {
  for (int i = 0; i < ECO_MAX_TERMS; i++)
    if (pattern.terms[i] < 0) pattern.terms[i] = bindings[-1 - pattern.terms[i]];
  return pattern;
}

bool eco_same_fact(const eco_fact *a, const eco_fact *b) { return !memcmp(a, b, sizeof *a); }

eco_fact_text eco_fact_show(const eco_lexicon *lexicon, const eco_fact *fact) {
  eco_fact_text shown;
  int used = snprintf(shown.text, sizeof shown.text, "%.*s", ECO_MAX_NAME,
                      eco_meaning_of(lexicon, fact->kind)->name);
  for (int i = 0; i < ECO_MAX_TERMS && fact->terms[i]; i++) {
    const char letter[] = {(char)('A' + i), 0};
    used += snprintf(shown.text + used, sizeof shown.text - (size_t)used, "%s%.*s%s",
                     i ? ", " : "(", ECO_MAX_NAME,
                     fact->terms[i] < 0 ? letter : eco_meaning_of(lexicon, fact->terms[i])->name,
                     i + 1 < ECO_MAX_TERMS && fact->terms[i + 1] ? "" : ")");
  }
  return shown;
}

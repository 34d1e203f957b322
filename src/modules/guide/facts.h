/* Words and facts: what the guide knows is made of these. */
#ifndef ECO_MODULES_GUIDE_FACTS_H
#define ECO_MODULES_GUIDE_FACTS_H

#include "base/limits.h"
#include "schema/document.h"

/* A word's number in the lexicon; 0 for none. In a rule or a template, -1 is its first variable. */
typedef int32_t eco_word_id;

/* Every lexicon begins with these. */
enum { ECO_PROFILE = 1, ECO_TOPIC, ECO_ATTITUDE, ECO_GESTURE, ECO_EFFECT, ECO_NOBODY };

typedef struct {
  const char *name;
  const char *said, *pronoun; /* or NULL */
  int element, place;         /* that has this name, or -1 */
  int first_template;         /* for facts of this kind, or -1 */
  bool is_topic, is_late;     /* the latter: the arc keeps it for the second half of a tour */
} eco_meaning;

typedef struct {
  eco_region *region;
  eco_error *error; /* only while it is being read */
  ECO_LIST(eco_meaning) words;
  eco_word_id *table; /* open addressing */
  int table_size;
} eco_lexicon;

bool eco_lexicon_init(eco_lexicon *lexicon, eco_region *region, eco_error *error);

/* Both give 0 for an empty text. The first gives 0 for an unknown one, and the second adds it. */
eco_word_id eco_word_find(const eco_lexicon *lexicon, const char *text, size_t length);
eco_word_id eco_word_add(eco_lexicon *lexicon, const char *text, size_t length);

static inline eco_meaning *eco_meaning_of(const eco_lexicon *lexicon, eco_word_id word) {
  return &lexicon->words.items[word];
}

enum { ECO_MAX_TERMS = 4 };

/* The first term is the subject, and the second the object. */
typedef struct {
  eco_word_id kind, terms[ECO_MAX_TERMS];
} eco_fact;

typedef struct {
  eco_fact fact;
  bool negated;
  eco_site site;
} eco_clause;

typedef struct {
  eco_clause items[ECO_MAX_CLAUSES];
  int count;
} eco_clauses;

typedef struct {
  eco_word_id names[ECO_MAX_CLAUSES];
  int count;
  const char *closed; /* when set, a new variable is an error, and this says what to do */
  bool has_figure;    /* sentences may use `{figure}` */
} eco_variables;

/* Reads "a(x, Y) and not b(Y)", or a list of such. `node` may be NULL. */
bool eco_clauses_read(eco_clauses *clauses, eco_lexicon *lexicon, const eco_node *node,
                      eco_variables *variables);

/* Whether the fact fits the pattern. `bindings` is by variable, with 0 for one that is still free,
 * and may have changed even when it does not. */
bool eco_fact_matches(const eco_fact *pattern, const eco_fact *fact, eco_word_id *bindings);
eco_fact eco_fact_bound(eco_fact pattern, const eco_word_id *bindings);
bool eco_same_fact(const eco_fact *a, const eco_fact *b);

typedef struct {
  char text[(ECO_MAX_TERMS + 1) * (ECO_MAX_NAME + 2) + 1];
} eco_fact_text;

/* As it would be written, with A, B and so on for variables. */
eco_fact_text eco_fact_show(const eco_lexicon *lexicon, const eco_fact *fact);

#endif

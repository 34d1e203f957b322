/* The knowledge base: all that a guide can tell. It never changes once it is read. */
#ifndef ECO_MODULES_GUIDE_STORY_H
#define ECO_MODULES_GUIDE_STORY_H

#include "modules/guide/choice.h"
#include "modules/guide/facts.h"
#include "state/plan.h"

typedef struct {
  int first, count;
} eco_slice;

/* A list of numbers for each of some things. */
typedef struct {
  int *starts, *items;
} eco_links;

#define ECO_EACH_LINK(at, links, from)                                                             \
  for (const int *at = (links).items + (links).starts[from];                                       \
       (at) < (links).items + (links).starts[(from) + 1]; (at)++)

typedef struct {
  const char *text;
  eco_word_id variables[ECO_MAX_TERMS]; /* what it calls each of its fact's terms, or 0 */
  bool has_figure;
} eco_sentence;

typedef struct {
  eco_fact pattern;
  eco_slice sentences;
  int next; /* for the same kind of fact, or -1 */
} eco_template;

/* The words that are said between elements. Those from ECO_CAUSE to ECO_CLIMAX wrap the next
 * sentence. */
typedef enum {
  ECO_ARRIVE,
  ECO_RETURN,
  ECO_STAY,
  ECO_NEWS,
  ECO_ASKED,
  ECO_CAUSE,
  ECO_CONSEQUENCE,
  ECO_FURTHER,
  ECO_CLIMAX,
  ECO_UNKNOWN,
  ECO_REFER,
  ECO_REFER_FURTHER,
  ECO_PHRASES
} eco_phrase_kind;

typedef struct {
  eco_word_id name;
  eco_vector at;
  eco_expr reach; /* or ECO_ABSENT */
  eco_slice welcome;
} eco_story_place;

typedef struct {
  eco_word_id name, effect;
  eco_slice facts;     /* one that has none still has an empty one at `first` */
  eco_slice sentences; /* it has none if a template says it */
  int rank;            /* it is above that of all its causes */
  float importance;
  const char *artefact, *keywords;
  eco_site site;
} eco_element;

/* The elements after the last that is fixed stand for these, one each. */
typedef struct {
  eco_record record;
  eco_expr lasts, every;
} eco_happening;

typedef struct {
  eco_word_id word;
  float liking;
} eco_interest;

typedef struct {
  eco_profile_info info;
  ECO_LIST(eco_word_id) roles;
  ECO_LIST(eco_interest) interests;
  eco_slice greeting, farewell;
} eco_profile;

typedef enum { ECO_PERSPECTIVE, ECO_COMMONSENSE, ECO_EXPRESSING, ECO_RULE_SETS } eco_rule_set;

typedef struct {
  eco_rule_set set;
  eco_clauses premises, conclusions;
  eco_site site;
} eco_inference;

typedef struct eco_story {
  eco_lexicon lexicon;
  const char *language;
  ECO_LIST(eco_story_place) places;
  ECO_LIST(eco_profile) profiles;
  ECO_LIST(eco_word_id) topics;
  ECO_LIST(eco_inference) rules;

  ECO_LIST(eco_sentence) sentences;
  ECO_LIST(eco_template) templates;
  eco_slice phrases[ECO_PHRASES];
  ECO_LIST(const char *) synonyms; /* each is a text of words that mean the same */
  const char *filler;
  int opening, finale; /* an element and a place, or -1 */
  int finale_stories, linger;

  ECO_LIST(eco_element) elements;
  int fixed_count;
  bool has_importance; /* some element does */
  ECO_LIST(eco_happening) happenings;
  ECO_LIST(eco_fact) facts;
  eco_links told_at, topics_of, effects, causes, later, related; /* by element */
  eco_links known_to;                                            /* likewise: roles */
  eco_links cues; /* likewise: its topics and terms */
  eco_links about,
      background;   /* by word: elements with that subject or object; facts of that kind */
  int linked_words; /* how many those cover; events bring a few more */
} eco_story;

extern const eco_table eco_story_table, eco_element_table, eco_happening_table, eco_inference_table,
    eco_phrases_table;

/* Reads the scenario's `story`, if it has one, into the plan. */
bool eco_story_build(eco_plan *plan, const eco_reader *scenario);

/* The steps of that. `reader` is on the story's record. */
bool eco_wording_read(eco_story *story, const eco_reader *reader);
bool eco_elements_read(eco_story *story, eco_plan *plan, const eco_reader *reader);
bool eco_replies_read(eco_story *story, const eco_reader *reader);
bool eco_rules_read(eco_story *story, const eco_reader *reader);
bool eco_story_warn(const eco_story *story, eco_plan *plan, const eco_reader *reader,
                    const eco_node *species);

/* A mapping's entries in order of name, so that the file's order changes nothing. */
const eco_entry *eco_entries_by_name(eco_story *story, const eco_node *map);

eco_word_id eco_story_word(eco_story *story, const char *text);

/* Adds a sentence or a list of them, and checks their blanks. `pattern` may be NULL. */
eco_slice eco_sentences_read(eco_story *story, const eco_node *node, const eco_fact *pattern,
                             const eco_variables *variables);

/* The most particular template that says every fact of this pattern, or NULL. */
const eco_template *eco_template_for(const eco_story *story, const eco_fact *fact);
bool eco_template_require(eco_story *story, const eco_clause *clause);

static inline const char *eco_name_of(const eco_story *story, eco_word_id word) {
  return eco_meaning_of(&story->lexicon, word)->name;
}

static inline bool eco_may_be_told_at(const eco_story *story, int element, int place) {
  ECO_EACH_LINK(own, story->told_at, element) if (*own == place) return true;
  return story->told_at.starts[element] == story->told_at.starts[element + 1];
}

static inline bool eco_has_role(const eco_profile *profile, eco_word_id role) {
  for (int i = 0; i < profile->roles.count; i++)
    if (profile->roles.items[i] == role) return true;
  return false;
}

static inline bool eco_knows(const eco_story *story, const eco_profile *profile, int element) {
  ECO_EACH_LINK(role, story->known_to, element) if (eco_has_role(profile, *role)) return true;
  return story->known_to.starts[element] == story->known_to.starts[element + 1];
}

static inline bool eco_is_english(const eco_story *story) {
  return eco_same(story->language, "en") || !strncmp(story->language, "en-", 3);
}

/* The profile's number, or -1 after an error. */
int eco_profile_find(const eco_story *story, const char *name, eco_site site, eco_error *error);

/* Or NULL. */
static inline eco_story *eco_story_of(const eco_plan *plan) {
  return eco_plan_attachment(plan, &eco_story_table);
}

#endif

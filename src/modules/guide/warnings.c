/* Warns of what a knowledge base allows, but is probably a slip: rules and interests that can never
 * match. */
#include "modules/guide/story.h"

enum { ROLE = 1, CUE = 2, ARITY = 4 }; /* the last is shifted up by a fact's number of terms */

static int arity_of(const eco_fact *fact) {
  int count = 0;
  while (count < ECO_MAX_TERMS && fact->terms[count]) count++;
  return count;
}

static void note_fact(uint8_t *uses, const eco_fact *fact) {
  uses[fact->kind] |= (uint8_t)(ARITY << arity_of(fact));
  for (int i = 0; i < ECO_MAX_TERMS; i++)
    if (fact->terms[i] > 0) uses[fact->terms[i]] |= CUE;
}

static void find_uses(const eco_story *story, uint8_t *uses) {
  for (int i = 0; i < story->facts.count; i++) note_fact(uses, &story->facts.items[i]);
  for (int i = 0; i < story->topics.count; i++) uses[story->topics.items[i]] |= CUE;
  for (int i = 0; i < story->rules.count; i++)
    for (int j = 0; j < story->rules.items[i].conclusions.count; j++)
      note_fact(uses, &story->rules.items[i].conclusions.items[j].fact);
  for (int i = 0; i < story->profiles.count; i++)
    for (int j = 0; j < story->profiles.items[i].roles.count; j++)
      uses[story->profiles.items[i].roles.items[j]] |= ROLE;
}

static void warn(const eco_story *story, eco_plan *plan, const uint8_t *uses, eco_word_id word,
                 int use, eco_site site, const char *lack) {
  if (word <= 0 || uses[word] & use) return;
  eco_hint hint = eco_hint_for(eco_name_of(story, word));
  for (eco_word_id other = 1; other < story->linked_words; other++)
    if (uses[other] & use) eco_hint_offer(&hint, eco_name_of(story, other));
  eco_plan_warn(plan, site, "%s `%.80s`, so this never counts%s", lack, eco_name_of(story, word),
                hint.best ? eco_hint_text(&hint) : "");
}

static int mentions_of(const eco_clauses *clauses, eco_word_id variable) {
  int count = 0;
  for (int i = 0; i < clauses->count * ECO_MAX_TERMS; i++)
    count += clauses->items[i / ECO_MAX_TERMS].fact.terms[i % ECO_MAX_TERMS] == variable;
  return count;
}

static void check_rule(const eco_story *story, eco_plan *plan, const uint8_t *uses,
                       const eco_inference *rule) {
  for (const eco_clause *own = rule->premises.items; own < ECO_END(rule->premises); own++) {
    eco_word_id kind = own->fact.kind, first = own->fact.terms[0];
    if (kind == ECO_PROFILE)
      warn(story, plan, uses, first, ROLE, own->site, "no guide has the role");
    if (kind == ECO_TOPIC || kind == ECO_ATTITUDE)
      warn(story, plan, uses, first, CUE, own->site,
           kind == ECO_TOPIC ? "no element has the topic" : "no rule gives the attitude");
    if (kind > ECO_EFFECT)
      warn(story, plan, uses, kind, ARITY << arity_of(&own->fact), own->site,
           "no fact with this many terms is of the kind");
    if (kind == ECO_PROFILE && first < 0 &&
        mentions_of(&rule->premises, first) + mentions_of(&rule->conclusions, first) == 1)
      eco_plan_warn(
          plan, own->site,
          "a capital begins a variable, so this holds for every guide; write a role in lower case");
  }
}

static void check_topics(const eco_story *story, eco_plan *plan) {
  enum { MOST_COMPARED = 2000 };
  for (int i = 0; i < story->topics.count && i < MOST_COMPARED; i++)
    for (int j = 0; j < i; j++)
      if (eco_same_ignoring_case(eco_name_of(story, story->topics.items[i]),
                                 eco_name_of(story, story->topics.items[j])))
        eco_plan_warn(plan, story->elements.items[0].site,
                      "`%.80s` and `%.80s` are two topics; spell them alike if they are one",
                      eco_name_of(story, story->topics.items[j]),
                      eco_name_of(story, story->topics.items[i]));
}

bool eco_story_warn(const eco_story *story, eco_plan *plan, const eco_reader *reader,
                    const eco_node *species) {
  uint8_t *uses = ECO_NEW(plan->graph.region, uint8_t, story->linked_words, plan->graph.error);
  if (!uses) return false;
  find_uses(story, uses);
  for (int i = 0; story->happenings.count && i < species->count; i++) {
    const char *name = species->entries[i].key->text;
    uses[eco_word_find(&story->lexicon, name, strlen(name))] |= CUE;
  }
  for (int i = 0; i < story->rules.count; i++)
    check_rule(story, plan, uses, &story->rules.items[i]);
  const eco_node *profiles = eco_given(reader, "profiles");
  for (int i = 0; i < profiles->count; i++) {
    const eco_node *interests = eco_node_find(profiles->entries[i].value, "interests");
    for (int j = 0; j < eco_node_count(interests); j++) {
      const eco_node *key = interests->entries[j].key;
      warn(story, plan, uses, eco_word_find(&story->lexicon, key->text, strlen(key->text)), CUE,
           key->site, "no element has the topic or term");
    }
  }
  check_topics(story, plan);
  if (!story->phrases[ECO_ARRIVE].count && !eco_given(reader, "phrases"))
    eco_plan_warn(
        plan, eco_site_of(reader, "language"),
        "only English has `phrases` built in; without your own, nothing joins her sentences");
  return !eco_failed(plan->graph.error);
}

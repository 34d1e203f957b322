/* Reads a knowledge base: its places, names and profiles here, and the rest by the files beside. */
#include "modules/guide/story.h"

#include <stdlib.h>

#include "space/shapes.h"

static const float role_liking = 0.5F; /* ours */

static const eco_table place_table = {
    .name = "story place",
    .doc = "Somewhere that a guide stops. She stands as near to it as obstacles and water allow.",
    .keys =
        (const eco_key[]){
            {"at", ECO_PAIR, "Its position, as x, y.", .required = true, .reach = ECO_WORLD_WIDE,
             .dimension = ECO_LENGTH},
            {"name", ECO_TEXT, .doc = "What she calls it in the middle of a sentence."},
            {"welcome", ECO_TEXT,
             "What she says on first coming here, in place of the phrase `arrive`.",
             .sentences = true, .holds = ECO_MANY},
            {"reach", ECO_EXPRESSION,
             "An event belongs to the nearest place that reaches it. The default is any distance.",
             .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH, .range = ECO_AT_LEAST(0)},
            {0}},
};

static const eco_table name_table = {
    .name = "spoken name",
    .doc = "How a term or a topic is said. One that has none is said as it is spelt, with spaces "
           "for underscores.",
    .shorthand = "name",
    .keys =
        (const eco_key[]){
            {"name", ECO_TEXT, "As it stands in the middle of a sentence.", .required = true},
            {"pronoun", ECO_TEXT,
             .doc = "What is said instead, when it begins two sentences running."},
            {0}},
};

static const eco_table profile_table = {
    .name = "profile",
    .doc = "Who a guide is.",
    .keys =
        (const eco_key[]){
            {"title", ECO_TEXT, "What the lab calls her.", .prose = true},
            {"doc", ECO_TEXT, "Her point of view.", .prose = true},
            {"roles", ECO_TEXT,
             "Rules know each of these, and her profile's own name, as `profile(ROLE)`. Each is "
             "also an interest of 0.5.",
             .holds = ECO_MANY},
            {"interests", ECO_NUMBER, "How much she cares for each topic or term, from 0 to 1.",
             .holds = ECO_NAMED, .any_names = true},
            {"greeting", ECO_TEXT, "Her first words.", .sentences = true, .holds = ECO_MANY},
            {"farewell", ECO_TEXT,
             "Her last, when she has told her number of `stories`, or all that she ever could.",
             .sentences = true, .holds = ECO_MANY},
            {0}},
};

static const eco_table arc_table = {
    .name = "arc",
    .doc = "The shape of every tour. She chooses the rest as she goes.",
    .keys = (const eco_key[]){{"opening", ECO_TEXT, .doc = "The element that she begins with."},
                              {"late", ECO_TEXT,
                               "Topics that she keeps for the second half of her `stories`.",
                               .holds = ECO_MANY},
                              {"finale", ECO_TEXT,
                               .doc = "The place that she keeps for the last of her `stories`, or "
                                      "until she has nothing else to tell."},
                              {"stories", ECO_NUMBER, "How many she tells there.", "1",
                               .range = ECO_BETWEEN(1, 1000)},
                              {"linger", ECO_NUMBER,
                               "The most that she tells at any other place, while she has "
                               "something to tell elsewhere. The default is no limit.",
                               .range = ECO_BETWEEN(1, 1000)},
                              {0}},
};

#define RULES_KEY(name, doc)                                                                       \
  { name, ECO_RECORD, doc, .holds = ECO_MANY, .table = &eco_inference_table }

static const eco_statement story_account[] = {
    {ODD_SUPPLEMENT, "the places, profiles, story elements and wording of the guide"},
    {0},
};

const eco_table eco_story_table = {
    .name = "story",
    .account = story_account,
    .doc = "A knowledge base, for a species whose brain is a `guide`.",
    .source = "Ibanez et al., section 3",
    .keys =
        (const eco_key[]){
            {"language", ECO_TEXT,
             "A tag such as `es-MX`. It chooses the lab's voice. Only English has `phrases` built "
             "in.",
             .default_text = "en"},
            {"places", ECO_RECORD, "Where stories are told.", .required = true, .holds = ECO_NAMED,
             .table = &place_table},
            {"profiles", ECO_RECORD, "The guides.", .required = true, .holds = ECO_NAMED,
             .table = &profile_table},
            {"elements", ECO_RECORD, "What can be told.", .holds = ECO_NAMED, .any_names = true,
             .table = &eco_element_table},
            {"tables", ECO_TEXT,
             "Files of more elements, a row each. They have a column `element`, and others named "
             "as an element's keys.",
             .holds = ECO_MANY},
            {"events", ECO_RECORD, "What happens in the simulation that becomes an element.",
             .holds = ECO_NAMED, .table = &eco_happening_table},
            {"facts", ECO_TEXT, "Facts that rules know, and that are never told.",
             .holds = ECO_MANY},
            RULES_KEY(
                "perspective",
                "Rules that put a fact as this guide sees it. What one derives is told instead."),
            RULES_KEY("commonsense",
                      "Rules that add consequences. What one derives is told after."),
            RULES_KEY("expression", "Rules that give a sentence its `gesture(NAME)` and "
                                    "`effect(NAME)`. The first that fits wins."),
            {"templates", ECO_TEXT | ECO_TEXTS,
             "How each kind of fact is said, as in `built(Who, What): \"{Who} built {What}.\"`. "
             "Several in a list are used in turn. "
             "An empty one leaves the fact unsaid.",
             .holds = ECO_NAMED, .any_names = true},
            {"names", ECO_RECORD, "How terms and topics are said.", .holds = ECO_NAMED,
             .any_names = true, .table = &name_table},
            {"phrases", ECO_RECORD, "What is said between elements.", .table = &eco_phrases_table},
            {"arc", ECO_RECORD, "How a tour begins and ends.", .table = &arc_table},
            {"synonyms", ECO_TEXT,
             "Each is a set of words that a question may use for one another, such as `king ruler "
             "lord`.",
             .holds = ECO_MANY},
            {"filler", ECO_TEXT,
             .doc = "Words to pass over in a question. The commonest English ones are built in."},
            {0}},
};

static int by_key(const void *a, const void *b) {
  return strcmp(((const eco_entry *)a)->key->text, ((const eco_entry *)b)->key->text);
}

const eco_entry *eco_entries_by_name(eco_story *story, const eco_node *map) {
  int count = eco_node_count(map);
  eco_entry *sorted = ECO_NEW(story->lexicon.region, eco_entry, count + 1, story->lexicon.error);
  if (!sorted || !count) return sorted;
  qsort(memcpy(sorted, map->entries, (size_t)count * sizeof *sorted), (size_t)count, sizeof *sorted,
        by_key);
  return sorted;
}

eco_word_id eco_story_word(eco_story *story, const char *text) {
  return eco_word_add(&story->lexicon, text, strlen(text));
}

static const char *text_or_null(const eco_reader *reader, const char *key) {
  const eco_node *node = eco_given(reader, key);
  return node ? node->text : NULL;
}

static bool read_name(eco_story *story, const eco_reader *own, const char *name) {
  eco_word_id word = eco_story_word(story, name);
  if (!word) return false;
  eco_meaning_of(&story->lexicon, word)->said = text_or_null(own, "name");
  eco_meaning_of(&story->lexicon, word)->pronoun = text_or_null(own, "pronoun");
  return true;
}

static bool read_place(eco_story *story, const eco_reader *own, const char *name) {
  eco_story_place place = {.name = eco_story_word(story, name)};
  place.at = eco_read_pair(own, "at", (eco_vector){0});
  place.reach = eco_read(own, "reach");
  if (!place.name) return false;
  eco_meaning *meaning = eco_meaning_of(&story->lexicon, place.name);
  meaning->place = story->places.count;
  if (eco_given(own, "name")) meaning->said = text_or_null(own, "name");
  return ECO_APPEND(own->graph->region, story->places, own->graph->error, place);
}

static bool read_welcome(eco_story *story, const eco_reader *own, const char *name) {
  int place = eco_meaning_of(&story->lexicon, eco_story_word(story, name))->place;
  story->places.items[place].welcome =
      eco_sentences_read(story, eco_given(own, "welcome"), NULL, NULL);
  return true;
}

static bool read_interest(eco_story *story, eco_profile *profile, eco_entry entry) {
  eco_error *error = story->lexicon.error;
  eco_quantity liking;
  if (!eco_quantity_read(entry.value->text, &liking, entry.value->site, error)) return false;
  if (liking.value < 0 || liking.value > 1)
    return eco_reject(error, entry.value->site, "an interest is from 0 to 1");
  return ECO_APPEND(story->lexicon.region, profile->interests, error,
                    (eco_interest){eco_story_word(story, entry.key->text), (float)liking.value});
}

static bool read_profile(eco_story *story, const eco_reader *own, const char *name) {
  eco_graph *g = own->graph;
  const char *title = text_or_null(own, "title");
  eco_profile profile = {
      .info = {name, title ? title : name, eco_record_text(&own->record, "doc")}};
  const eco_node *roles = eco_given(own, "roles"), *interests = eco_given(own, "interests");
  for (int i = -1; i < eco_node_item_count(roles); i++) {
    eco_word_id role = eco_story_word(story, i < 0 ? name : eco_node_item(roles, i)->text);
    (void)ECO_APPEND(g->region, profile.roles, g->error, role);
    (void)ECO_APPEND(g->region, profile.interests, g->error, (eco_interest){role, role_liking});
  }
  for (const eco_entry *next = eco_entries_by_name(story, interests); next && next->key; next++)
    if (!read_interest(story, &profile, *next)) return false;
  profile.greeting = eco_sentences_read(story, eco_given(own, "greeting"), NULL, NULL);
  profile.farewell = eco_sentences_read(story, eco_given(own, "farewell"), NULL, NULL);
  return ECO_APPEND(g->region, story->profiles, g->error, profile);
}

static bool read_each(eco_story *story, const eco_reader *reader, const char *key,
                      bool (*read)(eco_story *, const eco_reader *, const char *)) {
  const eco_key *about = eco_record_key(&reader->record, key);
  const eco_node *all = eco_given(reader, key);
  if (about->required && !all->count)
    return eco_reject(reader->graph->error, all->site, "a story needs at least one of `%s`", key);
  eco_reader own;
  for (const eco_entry *next = eco_entries_by_name(story, all); next && next->key; next++)
    if (!eco_reader_open(&own, reader, next->value, about->table, next->key->text) ||
        !read(story, &own, next->key->text))
      return false;
  return !eco_failed(reader->graph->error);
}

static eco_meaning *meaning_named(const eco_story *story, const eco_node *name) {
  return eco_meaning_of(&story->lexicon,
                        eco_word_find(&story->lexicon, name->text, strlen(name->text)));
}

/* The place or the element that the key names; -1 if it is not given, or after an error. */
static int find_in_arc(eco_story *story, const eco_reader *arc, const char *key, bool is_place) {
  const eco_node *node = eco_given(arc, key);
  if (!node) return -1;
  const eco_meaning *meaning = meaning_named(story, node);
  int found = is_place                                ? meaning->place
              : meaning->element < story->fixed_count ? meaning->element
                                                      : -1;
  if (found >= 0) return found;
  eco_hint hint = eco_hint_for(node->text);
  for (int i = 0; i < (is_place ? story->places.count : story->fixed_count); i++)
    eco_hint_offer(&hint, eco_name_of(story, is_place ? story->places.items[i].name
                                                      : story->elements.items[i].name));
  eco_reject(story->lexicon.error, node->site, "the story has no %s `%.80s`%s",
             is_place ? "place" : "element", node->text, eco_hint_text(&hint));
  return -1;
}

static bool read_late_topic(eco_story *story, const eco_node *topic) {
  eco_meaning *meaning = meaning_named(story, topic);
  if (meaning->is_topic) return meaning->is_late = true;
  eco_hint hint = eco_hint_for(topic->text);
  for (int i = 0; i < story->topics.count; i++)
    eco_hint_offer(&hint, eco_name_of(story, story->topics.items[i]));
  return eco_reject(story->lexicon.error, topic->site, "the story has no topic `%.80s`%s",
                    topic->text, eco_hint_text(&hint));
}

static bool has_something_at(const eco_story *story, int place) {
  for (int i = 0; i < story->elements.count; i++)
    if (eco_may_be_told_at(story, i, place)) return true;
  return false;
}

static bool read_arc(eco_story *story, const eco_reader *reader) {
  eco_reader arc;
  if (!eco_reader_enter(&arc, reader, "arc")) return false;
  for (int i = 0; i < eco_node_item_count(eco_given(&arc, "late")); i++)
    if (!read_late_topic(story, eco_node_item(eco_given(&arc, "late"), i))) return false;
  story->opening = find_in_arc(story, &arc, "opening", false);
  story->finale = find_in_arc(story, &arc, "finale", true);
  story->linger = (int)eco_record_whole(&arc.record, "linger", story->lexicon.error);
  story->finale_stories = (int)eco_record_whole(&arc.record, "stories", story->lexicon.error);
  if (story->finale >= 0 && !has_something_at(story, story->finale))
    return eco_reject(story->lexicon.error, eco_site_of(&arc, "finale"),
                      "no element is told at this place; add it to the `at` of one");
  return !eco_failed(story->lexicon.error);
}

bool eco_story_build(eco_plan *plan, const eco_reader *scenario) {
  eco_graph *g = &plan->graph;
  if (!eco_given(scenario, "story")) return true;
  eco_story *story = eco_plan_attach(plan, &eco_story_table, sizeof *story);
  eco_reader own;
  if (!story || !eco_reader_enter(&own, scenario, "story") ||
      !eco_lexicon_init(&story->lexicon, g->region, g->error))
    return false;
  story->language = eco_record_text(&own.record, "language");
  if (!read_each(story, &own, "names", read_name) || !read_each(story, &own, "places", read_place))
    return false;
  for (int i = 0; i < story->places.count; i++) {
    const eco_node *place =
        eco_node_find(eco_given(&own, "places"), eco_name_of(story, story->places.items[i].name));
    eco_require_inside(plan, story->places.items[i].at, (eco_vector){0},
                       eco_node_find(place, "at")->site);
  }
  return read_each(story, &own, "places", read_welcome) &&
         read_each(story, &own, "profiles", read_profile) && eco_wording_read(story, &own) &&
         eco_rules_read(story, &own) && eco_elements_read(story, plan, &own) &&
         eco_replies_read(story, &own) && read_arc(story, &own) &&
         eco_story_warn(story, plan, &own, eco_given(scenario, "species"));
}

int eco_profile_find(const eco_story *story, const char *name, eco_site site, eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < story->profiles.count; i++) {
    if (eco_same(story->profiles.items[i].info.name, name)) return i;
    eco_hint_offer(&hint, story->profiles.items[i].info.name);
  }
  eco_reject(error, site, "the story has no guide called `%.80s`%s", name, eco_hint_text(&hint));
  return -1;
}

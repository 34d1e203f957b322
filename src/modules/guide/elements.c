/* Reads story elements, from the scenario and from tables, and joins their links. */
#include "import/sheet.h"
#include "modules/guide/story.h"

#define LIST_MARKS ",;| \t\n"

enum {
  FACTS,
  TEXT,
  TOPICS,
  AT,
  EFFECT,
  CAUSES,
  AFTER,
  RELATED,
  ARTEFACT,
  IMPORTANCE,
  KNOWN_TO,
  KEYWORDS,
  FIELDS
};

#define SHARED_KEYS                                                                                \
  [TEXT] = {"text", ECO_TEXT,                                                                      \
            "Its own sentence, in place of a template's. Several are used in turn.",               \
            .holds = ECO_MANY, .sentences = true},                                                 \
  [TOPICS] = {"topics", ECO_TEXT, "What it is about.", .holds = ECO_MANY},                         \
  [EFFECT] = {"effect", ECO_TEXT, .doc = "The special effect that goes with it."},                 \
  [CAUSES] = {"causes", ECO_TEXT, "The elements that it brought about.", .holds = ECO_MANY},       \
  [AFTER] =                                                                                        \
      {"after", ECO_TEXT,                                                                          \
       "Elements that came before it without causing it. In one story, they are told first.",      \
       .holds = ECO_MANY},                                                                         \
  [RELATED] = {"related", ECO_TEXT,                                                                \
               "Elements that it is linked to, besides those that share its subject or object.",   \
               .holds = ECO_MANY},                                                                 \
  [ARTEFACT] = {"artefact", ECO_TEXT, "Something that a listener in the lab can collect.",         \
                .prose = true},                                                                    \
  [IMPORTANCE] = {"importance", ECO_NUMBER,                                                        \
                  "From 0 to 1. It counts as an interest of every guide. Once any element has "    \
                  "one, she stresses only those of 0.5 or more.",                                  \
                  .range = ECO_BETWEEN(0, 1)},                                                     \
  [KNOWN_TO] = {"known_to", ECO_TEXT, "The profiles or roles that know it. The default is all.",   \
                .holds = ECO_MANY},                                                                \
  [KEYWORDS] = {"keywords", ECO_TEXT,                                                              \
                .doc = "Words by which a question finds it, before any element that merely has "   \
                       "them in its sentence. An event is not found by questions."}

const eco_table eco_element_table = {
    .name = "story element",
    .doc = "One thing to tell, in a sentence. She chooses those whose `topics` interest her, and "
           "those of some `importance`. Names in a list may be parted by commas or semicolons.",
    .keys = (const eco_key[]){[FACTS] = {"facts", ECO_TEXT,
                                         "Such as `built(pakal, palace)`. The first is what it "
                                         "says; any more, after `and`, are for rules. "
                                         "It needs these or a `text`.",
                                         .holds = ECO_MANY},
                              [AT] = {"at", ECO_TEXT,
                                      "The places where it may be told. The default is all.",
                                      .holds = ECO_MANY},
                              SHARED_KEYS,
                              {0}},
};

const eco_table eco_happening_table = {
    .name = "story event",
    .doc = "Makes an element whenever something happens while a guide lives. It needs `event` or "
           "`when`.",
    .keys =
        (const eco_key[]){
            [FACTS] = {"facts", ECO_TEXT,
                       "As an element's. For an `event`, the first may use `Species`, `Other` and "
                       "`Detail`, as in `events.csv`; "
                       "one that it lacks is `nobody`.",
                       .holds = ECO_MANY},
            [AT] = {"at", ECO_TEXT,
                    "The places that it may belong to. It goes to the nearest. The default is all.",
                    .holds = ECO_MANY},
            SHARED_KEYS,
            {"event", ECO_TEXT, .doc = "A kind of event, such as `kill`."},
            {"species", ECO_TEXT, .doc = "Only events of this species."},
            {"when", ECO_EXPRESSION,
             "A condition, which may use all that a measure may. It happens as this comes to hold, "
             "and is asked at each of the guide's thoughts.",
             .reach = ECO_WORLD_WIDE, .condition = true},
            {"where", ECO_PAIR,
             "With `when`: the point, likewise. The default is the first of `at`.",
             .reach = ECO_WORLD_WIDE},
            {"figure", ECO_EXPRESSION,
             "With `when`: a number, likewise, which its `text` says as `{figure}`, as it was when "
             "this happened.",
             .reach = ECO_WORLD_WIDE},
            {"lasts", ECO_EXPRESSION, "It is no longer news after this long.", "3 min",
             .reach = ECO_WORLD_WIDE, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"every", ECO_EXPRESSION, "The same fact is news at most this often.", "3 min",
             .reach = ECO_WORLD_WIDE, .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {0}},
};

static const char *const headings[FIELDS] = {[FACTS] = "facts|fact",
                                             [TEXT] = "text|sentence",
                                             [TOPICS] = "topics|topic",
                                             [AT] = "at|places|place|where",
                                             [EFFECT] = "effect",
                                             [CAUSES] = "causes",
                                             [AFTER] = "after",
                                             [RELATED] = "related",
                                             [ARTEFACT] = "artefact|artifact",
                                             [IMPORTANCE] = "importance",
                                             [KNOWN_TO] = "known_to|known to",
                                             [KEYWORDS] = "keywords"};
static const char *const name_heading = "element|name|id";

typedef struct {
  int from, to;
  eco_site site;
} edge;

typedef ECO_LIST(edge) edges;

typedef struct {
  eco_story *story;
  eco_plan *plan;
  eco_region scratch;
  eco_error *error;
  edges told_at, topics, cues, causes, after, related, about, background, known_to;
  eco_links earlier; /* causes, and whatever else it comes after */
} reading;

static void link(reading *r, edges *all, int from, int to, eco_site site) {
  (void)ECO_APPEND(&r->scratch, *all, r->error, (edge){from, to, site});
}

/* Links the element to each name in a list, or in a text with commas. */
static void link_names(reading *r, edges *all, int element, const eco_node *node) {
  for (int i = 0; i < eco_node_item_count(node); i++)
    for (const char *at = eco_node_item(node, i)->text; *(at += strspn(at, LIST_MARKS));) {
      size_t length = strcspn(at, ",;|\n");
      while (at[length - 1] == ' ' || at[length - 1] == '\t') length--;
      link(r, all, element, eco_word_add(&r->story->lexicon, at, length),
           eco_node_item(node, i)->site);
      at += length;
    }
}

static bool read_facts(reading *r, const eco_node *node, eco_variables *variables,
                       eco_clauses *clauses) {
  if (!eco_clauses_read(clauses, &r->story->lexicon, node, variables)) return false;
  for (const eco_clause *clause = clauses->items; clause < ECO_END(*clauses); clause++) {
    if (clause->negated || clause->fact.kind <= ECO_EFFECT)
      return eco_reject(r->error, clause->site,
                        "`%s` has a meaning of its own in rules, so it cannot be in a fact",
                        clause->negated ? "not" : eco_name_of(r->story, clause->fact.kind));
    if (!ECO_APPEND(r->story->lexicon.region, r->story->facts, r->error, clause->fact))
      return false;
  }
  return true;
}

static const char *const only_names = "a capital begins a variable, so write names in lower case, "
                                      "and give their spelling under `names`";

static bool link_terms(reading *r, int number, const eco_clauses *clauses) {
  for (int i = 0; i < clauses->count; i++)
    for (int at = 0; at < ECO_MAX_TERMS; at++) {
      eco_word_id term = clauses->items[i].fact.terms[at];
      if (term < 0 && i)
        return eco_reject(r->error, clauses->items[i].site,
                          "only the first fact of an event can have variables");
      if (term > 0) link(r, &r->cues, number, term, ECO_NOWHERE);
      if (term > 0 && !i && at < 2) link(r, &r->about, term, number, ECO_NOWHERE);
    }
  return true;
}

static bool read_importance(reading *r, const eco_node *node, eco_element *own) {
  eco_quantity importance = {0};
  if (!node) return true;
  if (!eco_quantity_read(node->text, &importance, node->site, r->error)) return false;
  own->importance = (float)importance.value;
  r->story->has_importance = true;
  return (importance.value >= 0 && importance.value <= 1) ||
         eco_reject(r->error, node->site, "an importance is from 0 to 1");
}

static bool add_element(reading *r, const eco_node *name, const eco_node *const *fields,
                        eco_variables variables) {
  eco_story *story = r->story;
  int number = story->elements.count;
  eco_element own = {.name = eco_story_word(story, name->text),
                     .facts = {story->facts.count, 0},
                     .site = name->site};
  if (!own.name) return eco_reject(r->error, name->site, "this element has no name");
  int earlier = eco_meaning_of(&story->lexicon, own.name)->element;
  if (earlier >= 0)
    return eco_reject(r->error, name->site,
                      "there is already an element `%.80s`, on line %d of %.300s", name->text,
                      story->elements.items[earlier].site.line,
                      story->elements.items[earlier].site.file);
  if (number == ECO_MAX_ELEMENTS)
    return eco_reject(r->error, name->site, "a story may have at most %d elements",
                      ECO_MAX_ELEMENTS);
  eco_clauses clauses;
  if (!read_facts(r, fields[FACTS], &variables, &clauses) || !link_terms(r, number, &clauses))
    return false;
  own.facts.count = clauses.count;
  if (!clauses.count && !ECO_APPEND(story->lexicon.region, story->facts, r->error, (eco_fact){0}))
    return false;
  own.sentences = eco_sentences_read(story, fields[TEXT],
                                     clauses.count ? &clauses.items[0].fact : NULL, &variables);
  if (!own.sentences.count && !clauses.count)
    return eco_reject(r->error, name->site, "the element `%.80s` needs `facts` or a `text`",
                      name->text);
  if (!own.sentences.count && !eco_template_require(story, clauses.items)) return false;
  if (!own.sentences.count && !eco_template_for(story, &clauses.items[0].fact)->sentences.count)
    return eco_reject(r->error, clauses.items[0].site,
                      "the template for this fact is empty, so the element needs a `text`");
  own.effect = fields[EFFECT] ? eco_story_word(story, fields[EFFECT]->text) : 0;
  own.artefact = fields[ARTEFACT] ? fields[ARTEFACT]->text : "";
  own.keywords = fields[KEYWORDS] ? fields[KEYWORDS]->text : "";
  if (!read_importance(r, fields[IMPORTANCE], &own)) return false;
  link_names(r, &r->known_to, number, fields[KNOWN_TO]);
  link_names(r, &r->told_at, number, fields[AT]);
  link_names(r, &r->topics, number, fields[TOPICS]);
  link_names(r, &r->cues, number, fields[TOPICS]);
  link_names(r, &r->causes, number, fields[CAUSES]);
  link_names(r, &r->after, number, fields[AFTER]);
  link_names(r, &r->related, number, fields[RELATED]);
  eco_meaning_of(&story->lexicon, own.name)->element = number;
  return ECO_APPEND(story->lexicon.region, story->elements, r->error, own) && !eco_failed(r->error);
}

static bool names_any(const eco_node *node) {
  const char *first = eco_node_item_count(node) ? eco_node_item(node, 0)->text : "";
  return first[strspn(first, LIST_MARKS)];
}

static bool read_happening(reading *r, const eco_reader *own, eco_variables *variables) {
  static const char *const names[] = {"Species", "Other", "Detail"};
  bool timed = eco_given(own, "when");
  if (!timed == !eco_given(own, "event"))
    return eco_reject(r->error, own->record.site,
                      "a story event needs `event` or `when`, and not both");
  if (timed && !eco_given(own, "where") && !names_any(eco_given(own, "at")))
    return eco_reject(r->error, own->record.site, "say where this happens, with `where` or `at`");
  if (!eco_record_either(&own->record, "when", "species", r->error) ||
      !eco_record_either(&own->record, "event", "where", r->error) ||
      !eco_record_either(&own->record, "event", "figure", r->error))
    return false;
  if (!timed)
    *variables = (eco_variables){.count = ECO_COUNT_OF(names),
                                 .closed = "an event gives `Species`, `Other` and `Detail`"};
  variables->has_figure = eco_given(own, "figure");
  for (int i = 0; i < variables->count; i++)
    variables->names[i] = eco_story_word(r->story, names[i]);
  eco_happening happening = {own->record, .lasts = eco_read(own, "lasts")};
  happening.every = eco_read(own, "every");
  return ECO_APPEND(own->graph->region, r->story->happenings, r->error, happening);
}

static bool read_records(reading *r, const eco_reader *reader, const char *key) {
  const eco_table *table = eco_record_key(&reader->record, key)->table;
  for (const eco_entry *next = eco_entries_by_name(r->story, eco_given(reader, key));
       next && next->key; next++) {
    eco_reader own;
    eco_variables variables = {.closed = only_names};
    if (!eco_reader_open(&own, reader, next->value, table, next->key->text) ||
        (table == &eco_happening_table && !read_happening(r, &own, &variables)))
      return false;
    const eco_node *fields[FIELDS];
    for (int i = 0; i < FIELDS; i++) fields[i] = eco_given(&own, table->keys[i].name);
    if (!add_element(r, next->key, fields, variables)) return false;
  }
  return !eco_failed(r->error);
}

static void warn_of_strays(reading *r, const eco_heading *heading) {
  ECO_EACH_COLUMN(own, heading) {
    eco_hint hint = eco_hint_for(own->name);
    for (int i = 0; i < FIELDS; i++) eco_hint_offer(&hint, eco_element_table.keys[i].name);
    if (!own->role && *own->words)
      eco_plan_warn(r->plan, heading->site, "the column `%.80s` is ignored%s", own->name,
                    eco_hint_text(&hint));
  }
}

static bool read_table(reading *r, const eco_node *file) {
  eco_region *region = r->story->lexicon.region;
  eco_data *data = r->plan->fetch(r->plan->fetch_context, file, "table");
  eco_sheet sheet;
  if (!data || !eco_sheet_read(&sheet, data, name_heading, NULL, &r->scratch, r->error))
    return false;
  int columns[FIELDS + 1];
  for (int i = 0; i <= FIELDS; i++)
    columns[i] = eco_heading_take(
        &sheet.heading, (eco_role){i < FIELDS ? eco_element_table.keys[i].name : "element",
                                   .known = i < FIELDS ? headings[i] : name_heading});
  if (columns[FIELDS] < 0)
    return eco_reject(r->error, sheet.heading.site, "this table needs a column `element`");
  warn_of_strays(r, &sheet.heading);
  eco_sheet_give_account(&sheet);
  eco_node *nodes = ECO_NEW(region, eco_node, FIELDS + 1, r->error);
  if (!nodes) return false;
  for (int row = 0; row < sheet.rows; row++) {
    const eco_node *fields[FIELDS + 1];
    for (int i = 0; i <= FIELDS; i++) {
      eco_sheet_cell cell =
          columns[i] < 0 ? (eco_sheet_cell){.text = ""} : eco_sheet_at(&sheet, row, columns[i]);
      if (*cell.text && (i == TEXT || i == ARTEFACT || i == KEYWORDS))
        cell.text = eco_region_format(region, r->error, "%s", cell.text);
      nodes[i] = (eco_node){ECO_NODE_TEXT, cell.site, .text = cell.text};
      fields[i] = *cell.text ? &nodes[i] : NULL;
    }
    if (!add_element(r, &nodes[FIELDS], fields, (eco_variables){.closed = only_names}))
      return false;
  }
  return true;
}

static bool read_background(reading *r, const eco_node *all) {
  for (int i = 0; i < eco_node_item_count(all); i++) {
    eco_clauses clauses;
    if (!read_facts(r, eco_node_item(all, i), &(eco_variables){.closed = only_names}, &clauses))
      return false;
    for (int j = 0; j < clauses.count; j++)
      link(r, &r->background, clauses.items[j].fact.kind, r->story->facts.count - clauses.count + j,
           ECO_NOWHERE);
  }
  return true;
}

/* Turns the name at the end of each edge into the place or element that has it. */
static bool resolve(reading *r, edges *all, bool places) {
  const eco_story *story = r->story;
  for (int i = 0; i < all->count; i++) {
    const eco_meaning *meaning = eco_meaning_of(&story->lexicon, all->items[i].to);
    all->items[i].to = places ? meaning->place : meaning->element;
    if (all->items[i].to >= 0) continue;
    eco_hint hint = eco_hint_for(meaning->name);
    for (int j = 0; j < (places ? story->places.count : story->elements.count); j++)
      eco_hint_offer(&hint, eco_name_of(story, places ? story->places.items[j].name
                                                      : story->elements.items[j].name));
    return eco_reject(r->error, all->items[i].site,
                      "this links to `%.80s`, and there is no such %s%s", meaning->name,
                      places ? "place" : "element", eco_hint_text(&hint));
  }
  return true;
}

static bool check_roles(reading *r) {
  const eco_story *story = r->story;
  for (int i = 0; i < r->known_to.count; i++) {
    edge own = r->known_to.items[i];
    bool held = false;
    for (int j = 0; j < story->profiles.count; j++)
      held |= eco_has_role(&story->profiles.items[j], own.to);
    if (!held) return eco_profile_find(story, eco_name_of(story, own.to), own.site, r->error) >= 0;
  }
  return true;
}

static eco_links file_links(reading *r, const edges *all, int count, bool forwards,
                            bool backwards) {
  eco_region *region = r->story->lexicon.region;
  eco_links links = {ECO_NEW(region, int, count + 2, r->error),
                     ECO_NEW(region, int, (forwards + backwards) * all->count + 1, r->error)};
  if (eco_failed(r->error)) return links;
  for (int i = 0; i < all->count; i++) {
    if (forwards) links.starts[all->items[i].from + 2]++;
    if (backwards) links.starts[all->items[i].to + 2]++;
  }
  for (int i = 0; i < count; i++) links.starts[i + 2] += links.starts[i + 1];
  for (int i = 0; i < all->count; i++) {
    edge e = all->items[i];
    if (forwards) links.items[links.starts[e.from + 1]++] = e.to;
    if (backwards) links.items[links.starts[e.to + 1]++] = e.from;
  }
  return links;
}

static int waiting_cause(const reading *r, const int *waiting, int element) {
  ECO_EACH_LINK(cause, r->earlier, element) if (waiting[*cause]) return *cause;
  return element;
}

/* Each element that is still waiting has a cause that is too, so going back must come round. */
static bool refuse_cycle(reading *r, const int *waiting) {
  const eco_story *story = r->story;
  int last = 0;
  while (!waiting[last]) last++;
  for (int i = 0; i < story->elements.count; i++) last = waiting_cause(r, waiting, last);
  const char *chain = eco_name_of(story, story->elements.items[last].name);
  for (int at = -1, shown = 0; at != last && shown < 8; shown++) {
    at = waiting_cause(r, waiting, shown ? at : last);
    chain = eco_region_format(&r->scratch, r->error, "%s%.80s causes %s",
                              at != last && shown == 7 ? "... " : "",
                              eco_name_of(story, story->elements.items[at].name), chain);
  }
  const edge *closing = r->causes.items;
  while (closing->to != last || closing->from != waiting_cause(r, waiting, last)) closing++;
  return eco_reject(r->error, closing->site, "these causes go round in a cycle: %s", chain);
}

static bool rank_by_cause(reading *r) {
  eco_story *story = r->story;
  int count = story->elements.count, ranked = 0;
  int *waiting = ECO_NEW(&r->scratch, int, 2 * count + 1, r->error);
  if (!waiting) return false;
  int *queue = waiting + count;
  for (int i = 0; i < count; i++) {
    waiting[i] = r->earlier.starts[i + 1] - r->earlier.starts[i];
    if (!waiting[i]) queue[ranked++] = i;
  }
  for (int rank = 0; rank < ranked; rank++) {
    story->elements.items[queue[rank]].rank = rank;
    ECO_EACH_LINK(effect, story->later, queue[rank])
    if (!--waiting[*effect]) queue[ranked++] = *effect;
  }
  return ranked == count || refuse_cycle(r, waiting);
}

static bool join(reading *r) {
  eco_story *story = r->story;
  int count = story->elements.count, words = story->linked_words = story->lexicon.words.count;
  if (!resolve(r, &r->told_at, true) || !resolve(r, &r->causes, false) ||
      !resolve(r, &r->after, false) || !resolve(r, &r->related, false) || !check_roles(r))
    return false;
  for (int i = 0; i < r->topics.count; i++) {
    eco_meaning *meaning = eco_meaning_of(&story->lexicon, r->topics.items[i].to);
    if (!meaning->is_topic)
      meaning->is_topic =
          ECO_APPEND(story->lexicon.region, story->topics, r->error, r->topics.items[i].to);
  }
  story->told_at = file_links(r, &r->told_at, count, true, false);
  story->topics_of = file_links(r, &r->topics, count, true, false);
  story->known_to = file_links(r, &r->known_to, count, true, false);
  story->cues = file_links(r, &r->cues, count, true, false);
  story->effects = file_links(r, &r->causes, count, true, false);
  story->causes = file_links(r, &r->causes, count, false, true);
  for (int i = 0; i < r->after.count; i++)
    link(r, &r->causes, r->after.items[i].to, r->after.items[i].from, r->after.items[i].site);
  story->later = file_links(r, &r->causes, count, true, false);
  r->earlier = file_links(r, &r->causes, count, false, true);
  story->related = file_links(r, &r->related, count, true, true);
  story->about = file_links(r, &r->about, words, true, false);
  story->background = file_links(r, &r->background, words, true, false);
  return !eco_failed(r->error) && rank_by_cause(r);
}

bool eco_elements_read(eco_story *story, eco_plan *plan, const eco_reader *reader) {
  reading r = {story, plan, eco_region_make(&plan->graph.region->allocator),
               .error = plan->graph.error};
  const eco_node *tables = eco_given(reader, "tables");
  bool read = read_records(&r, reader, "elements");
  for (int i = 0; read && i < eco_node_item_count(tables); i++)
    read = read_table(&r, eco_node_item(tables, i));
  story->fixed_count = story->elements.count;
  read = read && read_records(&r, reader, "events") &&
         read_background(&r, eco_given(reader, "facts")) && join(&r);
  eco_region_free(&r.scratch);
  return read &&
         (story->elements.count || eco_reject(r.error, reader->record.site,
                                              "a story needs `elements`, `tables` or `events`"));
}

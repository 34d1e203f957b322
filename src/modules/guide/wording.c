/* Reads sentences, templates and phrases, and checks their blanks. */
#include "modules/guide/speech.h"
#include "modules/guide/stems.h"

#define PHRASE(name, doc)                                                                          \
  { name, ECO_TEXT, doc, .holds = ECO_MANY, .sentences = true }

const eco_table eco_phrases_table = {
    .name = "phrases",
    .doc = "Each is a list, which is used in turn; an empty list says nothing. The first five open "
           "a story. The next four lead into a sentence, which they call `{line}`, unless that is "
           "written with a capital first. She never says the same `return`, `stay`, `news` or "
           "`climax` twice in a tour.",
    .keys =
        (const eco_key[]){
            [ECO_ARRIVE] = PHRASE("arrive", "On coming to a place for the first time."),
            [ECO_RETURN] = PHRASE("return", "On coming back to one."),
            [ECO_STAY] = PHRASE("stay", "Before another story at the same place. One that names "
                                        "its `{topic}` is said only when that is a new one."),
            [ECO_NEWS] = PHRASE(
                "news", "The same, before one that begins with something that has happened."),
            [ECO_ASKED] =
                PHRASE("asked", "Before a story about a `{topic}` that she was asked for."),
            [ECO_CAUSE] = PHRASE("cause", "From a cause to its effect."),
            [ECO_CONSEQUENCE] =
                PHRASE("consequence", "From a fact to what a commonsense rule made of it."),
            [ECO_FURTHER] = PHRASE("further", "From one such consequence to the next."),
            [ECO_CLIMAX] = PHRASE("climax", "Into the element that the story was chosen for."),
            [ECO_UNKNOWN] = PHRASE("unknown", "To a question that she cannot answer."),
            [ECO_REFER] = PHRASE("refer", "After that, when another profile, `{who}`, can."),
            [ECO_REFER_FURTHER] =
                PHRASE("refer_further", "After an answer to which `{who}` could add."),
            {0}},
};

/* Snapshots hold sentences by number, so a list that comes before ECO_UNKNOWN keeps its length. */
static const char *const english[ECO_PHRASES][5] = {
    [ECO_ARRIVE] = {"Here we are at {place}.", "This is {place}.", "We have come to {place}."},
    [ECO_RETURN] = {"We are back at {place}.", "Here is {place} again."},
    [ECO_STAY] = {"Let me turn to {topic}.", "Now a word about {topic}.",
                  "I should also speak of {topic}."},
    [ECO_NEWS] = {"I have some news.", "Here is the latest."},
    [ECO_ASKED] = {"You asked about {topic}."},
    [ECO_CAUSE] = {"and so {line}", "as a result, {line}"},
    [ECO_CONSEQUENCE] = {"{line}"},
    [ECO_FURTHER] = {"and {line}"},
    [ECO_CLIMAX] = {"remember this: {line}", "what matters here is that {line}",
                    "what I most want you to know is that {line}",
                    "here is what stays with me: {line}"},
    [ECO_UNKNOWN] = {"I don't know.", "I am sorry, I don't know that."},
    [ECO_REFER] = {"Ask {who}."},
    [ECO_REFER_FURTHER] = {"{who} can tell you more."},
};

static bool check_blank(const eco_story *story, const eco_sentence *sentence, eco_piece blank,
                        eco_site site, const char *extra) {
  if (eco_piece_is(blank, "place") || eco_piece_is(blank, extra) ||
      (sentence->has_figure && eco_piece_is(blank, "figure")))
    return true;
  eco_word_id word = eco_word_find(&story->lexicon, blank.text, blank.length);
  const eco_meaning *meaning = eco_meaning_of(&story->lexicon, word);
  if (meaning->said || meaning->place >= 0) return true;
  const char *name = eco_region_format(story->lexicon.region, story->lexicon.error, "%.*s",
                                       (int)blank.length, blank.text);
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < ECO_MAX_TERMS; i++) {
    if (word && sentence->variables[i] == word) return true;
    if (sentence->variables[i]) eco_hint_offer(&hint, eco_name_of(story, sentence->variables[i]));
  }
  if (*extra) eco_hint_offer(&hint, extra);
  eco_hint_offer(&hint, "place");
  for (eco_word_id other = 1; other < story->lexicon.words.count; other++)
    if (eco_meaning_of(&story->lexicon, other)->said)
      eco_hint_offer(&hint, eco_name_of(story, other));
  return eco_reject(
      story->lexicon.error, site, "`{%.80s}` is %s%s", name,
      *name >= 'A' && *name <= 'Z'
          ? "an unbound variable"
          : "not one of the story's `names`, nor a variable, which begins with A to Z",
      eco_hint_text(&hint));
}

/* `extra` names one more blank that it may have, or is empty. */
static bool add_sentence(eco_story *story, eco_sentence sentence, eco_site site,
                         const char *extra) {
  eco_error *error = story->lexicon.error;
  if (strlen(sentence.text) > ECO_MAX_SENTENCE)
    return eco_reject(error, site, "a sentence may have at most %d bytes; make two elements of it",
                      ECO_MAX_SENTENCE);
  bool wraps = false;
  for (const char *at = sentence.text; *at;) {
    eco_piece piece = eco_next_piece(&at);
    if (piece.is_blank && !piece.length)
      return eco_reject(error, site,
                        "a `{` needs a name and a `}` after it; write `{{` for the sign itself");
    if (piece.is_blank && !check_blank(story, &sentence, piece, site, extra)) return false;
    wraps |= eco_piece_is(piece, "line");
  }
  if (eco_same(extra, "line") && !wraps)
    return eco_reject(error, site, "this phrase needs `{line}` where the sentence goes");
  return ECO_APPEND(story->lexicon.region, story->sentences, error, sentence);
}

static eco_slice add_all(eco_story *story, const eco_node *node, eco_sentence sentence,
                         const char *extra) {
  int first = story->sentences.count;
  for (int i = 0; i < eco_node_item_count(node); i++) {
    sentence.text = eco_node_item(node, i)->text;
    if (*sentence.text && !add_sentence(story, sentence, eco_node_item(node, i)->site, extra))
      break;
  }
  return (eco_slice){first, story->sentences.count - first};
}

eco_slice eco_sentences_read(eco_story *story, const eco_node *node, const eco_fact *pattern,
                             const eco_variables *variables) {
  eco_sentence sentence = {.has_figure = variables && variables->has_figure};
  for (int i = 0; pattern && i < ECO_MAX_TERMS; i++)
    if (pattern->terms[i] < 0) sentence.variables[i] = variables->names[-1 - pattern->terms[i]];
  return add_all(story, node, sentence, "");
}

static bool read_template(eco_story *story, eco_entry entry) {
  eco_lexicon *lexicon = &story->lexicon;
  eco_variables variables = {0};
  eco_clauses clauses;
  if (!eco_clauses_read(&clauses, lexicon, entry.key, &variables)) return false;
  if (clauses.count > 1 || clauses.items[0].negated)
    return eco_reject(lexicon->error, entry.key->site, "a template is for one kind of fact");
  eco_template own = {.pattern = clauses.items[0].fact};
  own.sentences = eco_sentences_read(story, entry.value, &own.pattern, &variables);
  own.next = eco_meaning_of(lexicon, own.pattern.kind)->first_template;
  if (!ECO_APPEND(lexicon->region, story->templates, lexicon->error, own)) return false;
  eco_meaning_of(lexicon, own.pattern.kind)->first_template = story->templates.count - 1;
  return !eco_failed(lexicon->error);
}

static bool read_phrases(eco_story *story, const eco_reader *reader, int first, int end) {
  static const char *const blanks[ECO_PHRASES] = {
      [ECO_STAY] = "topic",       [ECO_ASKED] = "topic",      [ECO_CAUSE] = "line",
      [ECO_CONSEQUENCE] = "line", [ECO_FURTHER] = "line",     [ECO_CLIMAX] = "line",
      [ECO_REFER] = "who",        [ECO_REFER_FURTHER] = "who"};
  eco_reader phrases;
  if (!eco_reader_enter(&phrases, reader, "phrases")) return false;
  for (int kind = first; kind < end; kind++) {
    const char *extra = blanks[kind] ? blanks[kind] : "";
    const eco_node *given = eco_given(&phrases, eco_phrases_table.keys[kind].name);
    story->phrases[kind] = add_all(story, given, (eco_sentence){0}, extra);
    for (const char *const *text = english[kind]; !given && eco_is_english(story) && *text; text++)
      story->phrases[kind].count +=
          add_sentence(story, (eco_sentence){.text = *text}, ECO_NOWHERE, extra);
  }
  return !eco_failed(story->lexicon.error);
}

static bool add_synonyms(eco_story *story, const eco_node *set) {
  int words = 0;
  eco_stem stem;
  for (const char *at = set->text; eco_next_stem(&at, &stem);) words++;
  if (words < 2)
    return eco_reject(story->lexicon.error, set->site,
                      "a set of `synonyms` needs two words or more, with spaces between them and "
                      "no commas, as in `[bread loaf, cost price]`");
  return ECO_APPEND(story->lexicon.region, story->synonyms, story->lexicon.error, set->text);
}

/* These are read last, so that every other sentence has the number that it had in 0.1.0. */
bool eco_replies_read(eco_story *story, const eco_reader *reader) {
  const eco_node *synonyms = eco_given(reader, "synonyms"), *filler = eco_given(reader, "filler");
  story->filler = filler ? filler->text : "";
  for (int i = 0; i < eco_node_item_count(synonyms); i++)
    if (!add_synonyms(story, eco_node_item(synonyms, i))) return false;
  return read_phrases(story, reader, ECO_UNKNOWN, ECO_PHRASES);
}

bool eco_wording_read(eco_story *story, const eco_reader *reader) {
  if (!read_phrases(story, reader, 0, ECO_UNKNOWN)) return false;
  for (const eco_entry *next = eco_entries_by_name(story, eco_given(reader, "templates"));
       next && next->key; next++)
    if (!read_template(story, *next)) return false;
  return !eco_failed(story->lexicon.error);
}

const eco_template *eco_template_for(const eco_story *story, const eco_fact *fact) {
  const eco_template *best = NULL;
  int most = 0;
  for (int at = eco_meaning_of(&story->lexicon, fact->kind)->first_template; at >= 0;
       at = story->templates.items[at].next) {
    const eco_template *own = &story->templates.items[at];
    int named = 0;
    for (int i = 0; i < ECO_MAX_TERMS; i++) named += own->pattern.terms[i] > 0;
    if (named >= most && eco_fact_matches(&own->pattern, fact, (eco_word_id[ECO_MAX_TERMS]){0}))
      best = own, most = named;
  }
  return best;
}

bool eco_template_require(eco_story *story, const eco_clause *clause) {
  if (eco_template_for(story, &clause->fact)) return true;
  eco_fact general = clause->fact;
  for (int i = 0; i < ECO_MAX_TERMS; i++) general.terms[i] = general.terms[i] ? -1 : 0;
  eco_hint hint = eco_hint_for(eco_name_of(story, general.kind));
  for (int i = 0; i < story->templates.count; i++)
    if (story->templates.items[i].pattern.kind != general.kind)
      eco_hint_offer(&hint, eco_name_of(story, story->templates.items[i].pattern.kind));
  return eco_reject(story->lexicon.error, clause->site,
                    "there is no template for this fact; add `%s: ...` under `templates`%s",
                    eco_fact_show(&story->lexicon, &general).text,
                    hint.best ? eco_hint_text(&hint) : "");
}

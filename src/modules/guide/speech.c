/* Fills in the blanks of sentences. */
#include "modules/guide/speech.h"

#include <math.h>

#include "base/number.h"

eco_piece eco_next_piece(const char **at) {
  const char *text = *at;
  if (*text != '{')
    return *at += strcspn(text, "{"), (eco_piece){text, (size_t)(*at - text), false};
  if (text[1] == '{') return *at += 2, (eco_piece){text, 1, false};
  size_t length = strcspn(++text, "{}");
  bool closed = text[length] == '}';
  *at = text + length + closed;
  return (eco_piece){text, closed ? length : 0, true};
}

bool eco_piece_is(eco_piece piece, const char *blank) {
  return piece.is_blank && strlen(blank) == piece.length &&
         !strncmp(piece.text, blank, piece.length);
}

/* Latin, Greek and Cyrillic: small letters from `first` to `last`, each `stride` apart, have
 * capitals `offset` below. */
static const struct {
  uint32_t first, last, stride, offset;
} cases[] = {
    {'a', 'z', 1, 32},     {0xe0, 0xf6, 1, 32},   {0xf8, 0xfe, 1, 32},   {0x101, 0x12f, 2, 1},
    {0x133, 0x137, 2, 1},  {0x13a, 0x148, 2, 1},  {0x14b, 0x177, 2, 1},  {0x17a, 0x17e, 2, 1},
    {0x3ac, 0x3ac, 1, 38}, {0x3ad, 0x3af, 1, 37}, {0x3b1, 0x3c1, 1, 32}, {0x3c3, 0x3cb, 1, 32},
    {0x3cc, 0x3cc, 1, 64}, {0x3cd, 0x3ce, 1, 63}, {0x430, 0x44f, 1, 32}, {0x450, 0x45f, 1, 80}};

static bool is_small(uint32_t code, int range) {
  return code >= cases[range].first && code <= cases[range].last &&
         (code - cases[range].first) % cases[range].stride == 0;
}

uint32_t eco_small_letter(uint32_t code) {
  for (int i = 0; i < ECO_COUNT_OF(cases); i++)
    if (is_small(code + cases[i].offset, i)) return code + cases[i].offset;
  return code;
}

bool eco_stands_alone(const char *text) {
  uint32_t code = 0;
  eco_utf8_read(text, strlen(text), &code);
  return eco_small_letter(code) != code;
}

/* Every capital above has as many bytes as its small letter. */
static void capitalise(char *text) {
  while (*text == '"' || *text == '(' ||
         (*text == '\xc2' && text[1] && strchr("\xa1\xab\xbf", text[1])))
    text += *text == '\xc2' ? 2 : 1; /* ¡ « ¿ */
  uint32_t code = 0;
  eco_utf8_read(text, strlen(text), &code);
  for (int i = 0; i < ECO_COUNT_OF(cases); i++)
    if (is_small(code, i)) eco_utf8_write(text, code - cases[i].offset);
}

int eco_count_letters(const char *text) {
  int count = 0;
  for (; *text; text++) count += ((uint8_t)*text & 0xc0) != 0x80;
  return count;
}

/* A sentence begins at the start, and at a blank after a stop. */
static void say(eco_speech *s, const char *text, size_t length, bool may_begin) {
  if (s->used + length >= sizeof s->text) return;
  char *added = memcpy(s->text + s->used, text, length);
  added[length] = 0;
  if (may_begin && (!s->used || (s->used > 1 && added[-1] == ' ' && strchr(".!?", added[-2]))))
    capitalise(added);
  s->used += length;
}

static void say_word(eco_speech *s, const eco_story *story, eco_word_id word, bool by_pronoun,
                     bool may_begin) {
  const eco_meaning *meaning = eco_meaning_of(&story->lexicon, word);
  const char *text = by_pronoun && meaning->pronoun ? meaning->pronoun
                     : meaning->said                ? meaning->said
                                                    : meaning->name;
  size_t first = s->used;
  say(s, text, strlen(text), may_begin);
  for (size_t i = first; text == meaning->name && i < s->used; i++)
    if (s->text[i] == '_') s->text[i] = ' ';
}

void eco_say_word(eco_speech *s, const eco_story *story, eco_word_id word) {
  s->text[s->used = 0] = 0;
  say_word(s, story, word, false, false);
}

static eco_word_id word_in(const eco_story *story, const eco_sentence *sentence,
                           const eco_fact *fact, eco_piece blank) {
  eco_word_id word = eco_word_find(&story->lexicon, blank.text, blank.length);
  for (int i = 0; word && i < ECO_MAX_TERMS; i++)
    if (sentence->variables[i] == word) return fact->terms[i];
  return word;
}

eco_word_id eco_line_lead(const eco_story *story, const eco_told_line *line) {
  const eco_sentence *sentence = &story->sentences.items[line->sentence];
  const char *at = sentence->text;
  eco_piece first = eco_next_piece(&at);
  return first.is_blank && *at == ' ' ? word_in(story, sentence, &line->pick.fact, first) : 0;
}

/* A remark keeps the topic or the profile that it names as its fact's subject. */
static eco_word_id word_of_line(const eco_story *story, const eco_told_story *about,
                                const eco_told_line *line, const eco_sentence *sentence,
                                eco_piece blank) {
  eco_word_id place = story->places.items[about->place].name,
              named = line->pick.reason == ECO_REMARK ? line->pick.fact.terms[0] : 0;
  if (eco_piece_is(blank, "place")) return place;
  if (named && (eco_piece_is(blank, "topic") || eco_piece_is(blank, "who"))) return named;
  if (eco_piece_is(blank, "topic")) return about->asked ? about->asked : place;
  return word_in(story, sentence, &line->pick.fact, blank);
}

static void say_figure(eco_speech *s, const char *text) { say(s, text, strlen(text), false); }

static void say_sentence(eco_speech *s, const eco_story *story, const eco_told_story *about,
                         const eco_told_line *line, bool join) {
  const eco_sentence *sentence = &story->sentences.items[join ? line->join : line->sentence];
  for (const char *at = sentence->text; *at;) {
    bool first = at == sentence->text;
    eco_piece piece = eco_next_piece(&at);
    if (!piece.is_blank)
      say(s, piece.text, piece.length, first);
    else if (join && eco_piece_is(piece, "line"))
      say_sentence(s, story, about, line, false);
    else if (sentence->has_figure && eco_piece_is(piece, "figure"))
      say_figure(s, ECO_SHOW(line->figure));
    else
      say_word(s, story, word_of_line(story, about, line, sentence, piece),
               first && !join && line->by_pronoun, true);
  }
}

void eco_say_line(eco_speech *s, const eco_story *story, const eco_told_story *about,
                  const eco_told_line *line) {
  s->text[s->used = 0] = 0;
  say_sentence(s, story, about, line, line->join >= 0);
}

static const char *element_name(const eco_story *story, int element) {
  return element < 0 ? "" : eco_name_of(story, story->elements.items[element].name);
}

const char *eco_line_name(const eco_story *story, const eco_told_line *line, eco_region *region,
                          eco_error *error) {
  const eco_pick *pick = &line->pick;
  if (pick->reason == ECO_INFERRED)
    return eco_region_format(region, error, "%s", eco_fact_show(&story->lexicon, &pick->fact).text);
  return pick->serial
             ? eco_region_format(region, error, "%s#%u", element_name(story, pick->element),
                                 (unsigned)pick->serial)
             : element_name(story, pick->element);
}

static const char *choice_reason(const eco_story *story, const eco_told_story *about,
                                 eco_region *region, eco_error *error) {
  static const char *const names[ECO_SCORES] = {"nearness", "association", "affinity", "news",
                                                "whim"};
  const char *text =
      about->asked
          ? eco_region_format(region, error, "the best about `%s`, which she was asked for:",
                              eco_name_of(story, about->asked))
          : "the best score:";
  for (int i = 0; i < ECO_SCORES; i++)
    if (i < ECO_BY_NEWS || about->scores[i] >= 0.005F)
      text = eco_region_format(region, error, "%s%s %s %s", text, i ? " +" : "", names[i],
                               ECO_SHOW(floor(100 * (double)about->scores[i] + 0.5) / 100));
  return text;
}

const char *eco_line_reason(const eco_story *story, const eco_told_story *about,
                            const eco_told_line *line, eco_region *region, eco_error *error) {
  static const char *const links[ECO_REASONS] = {[ECO_AS_CAUSE] = "a cause of",
                                                 [ECO_AS_EFFECT] = "an effect of",
                                                 [ECO_AS_RELATED] = "related to",
                                                 [ECO_AS_SHARING] =
                                                     "shares its subject or object with",
                                                 [ECO_INFERRED] = "follows from"};
  const eco_pick *pick = &line->pick;
  if (pick->reason == ECO_REMARK) return "";
  const char *text = pick->reason == ECO_AS_ANSWER ? "it matches the question"
                     : pick->reason == ECO_CHOSEN
                         ? choice_reason(story, about, region, error)
                         : eco_region_format(region, error, "%s `%s`", links[pick->reason],
                                             element_name(story, pick->linked));
  if (line->rule < 0) return text;
  return eco_region_format(region, error, "%s%s by the rule on line %d", text,
                           pick->reason == ECO_INFERRED ? "" : "; put as she sees it",
                           story->rules.items[line->rule].site.line);
}

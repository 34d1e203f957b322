/* Matches a question's words against each element's. A rare word counts for more than a common one,
 * and she answers only with elements that account for most of the question. The method is ours. */
#include "modules/guide/question.h"

#include <math.h>

#include "base/maths.h"
#include "modules/guide/speech.h"
#include "modules/guide/stems.h"

enum { MOST_TERMS = 16, MOST_FORMS = 24, MOST_CLAUSES = 8, SHORTEST_MISSPELT = 6 };

static const double least_cover = 0.63; /* of a question's weight, that an answer must match */
static const double least_fit = 0.85;   /* of the best element's, for another to be told with it */

static const char english_filler[] =
    "a about actually again all also am an and any anybody anyone anything are around as at be "
    "because been being but by came can come could did didnt do does doesnt doing done dont else "
    "ever exactly explain for from get go goes going got had happen has have he hello here hi him "
    "his how i if im in into is isnt it its just kind know let like long made make many may me "
    "more most much my no not of often ok on one or our out over please really said say she "
    "should so some someone something sort still story such take tell than thank that the their "
    "them then there these they thing think this those to too took true type up us use used very "
    "want was way we went were what whats when where which who whom whos whose why will with "
    "without work would yes you your everybody everyone simply";

/* A word of the question. Its first form is as it was asked, and the rest are synonyms. */
typedef struct {
  eco_stem forms[MOST_FORMS];
  int form_count, holders; /* the latter counts the elements that have it */
  bool forgiving;          /* of a slip in its spelling */
  double weight;
} term;

typedef struct {
  const eco_story *story;
  term terms[MOST_TERMS];
  int count;
  bool wants_number, wants_cause;
  bool by_names;   /* an element's own name and those of its places count too */
  bool all_filler; /* as "who are you" is; its terms are then those words, for `keywords` alone */
  double weight;
} query;

static void add_synonyms(const eco_story *story, term *own) {
  for (int i = 0; i < story->synonyms.count; i++) {
    const char *at = story->synonyms.items[i];
    if (!eco_has_stem(at, own->forms)) continue;
    while (own->form_count < MOST_FORMS && eco_next_stem(&at, &own->forms[own->form_count]))
      own->form_count++;
  }
}

static void read_terms(query *q, const eco_story *story, const char *question) {
  *q = (query){.story = story};
  const char *filler = eco_is_english(q->story) ? english_filler : "";
  const char *again = question;
  eco_stem stem, before = {""};
  for (; q->count < MOST_TERMS && eco_next_stem(&question, &stem); before = stem) {
    q->wants_cause |= eco_same(stem.text, "why");
    q->wants_number |= eco_has_stem("when year", &stem) ||
                       (eco_same(before.text, "how") && eco_has_stem("many long old", &stem));
    if (eco_has_stem(filler, &stem) || eco_has_stem(q->story->filler, &stem)) continue;
    q->terms[q->count] = (term){{stem}, .form_count = 1};
    add_synonyms(q->story, &q->terms[q->count++]);
  }
  q->all_filler = !q->count;
  while (q->all_filler && q->count < MOST_TERMS && eco_next_stem(&again, &stem))
    q->terms[q->count++] = (term){{stem}, .form_count = 1};
}

/* Raises each term's hit to `strength` if the text has it, and to a little less for a synonym. */
static void scan(const query *q, const char *text, double strength, double *hits) {
  for (eco_stem stem; text && eco_next_stem(&text, &stem);)
    for (int i = 0; i < q->count; i++) {
      const term *own = &q->terms[i];
      for (int form = 0; form < own->form_count; form++)
        if (eco_same(own->forms[form].text, stem.text) ||
            (own->forgiving && eco_stems_are_close(own->forms, &stem)))
          hits[i] = fmax(hits[i], form ? 0.8 * strength : strength);
    }
}

static void scan_word(const query *q, eco_word_id word, double strength, double *hits) {
  if (word <= 0) return;
  scan(q, eco_name_of(q->story, word), strength, hits);
  scan(q, eco_meaning_of(&q->story->lexicon, word)->said, strength, hits);
}

/* Returns whether the element has a number in it. */
static bool find_hits(const query *q, int element, double *hits) {
  const eco_story *story = q->story;
  const eco_element *own = &story->elements.items[element];
  const eco_fact *fact = &story->facts.items[own->facts.first];
  eco_slice wordings =
      own->sentences.count ? own->sentences : eco_template_for(story, fact)->sentences;
  eco_speech speech;
  eco_say_line(&speech, story, &(eco_told_story){0},
               &(eco_told_line){.pick.fact = *fact, .sentence = wordings.first, .join = -1});
  memset(hits, 0, MOST_TERMS * sizeof *hits);
  scan(q, own->keywords, 1.6, hits);
  if (q->all_filler) return false;
  scan(q, speech.text, 1, hits);
  scan_word(q, fact->kind, 1.2, hits);
  for (int i = 0; i < ECO_MAX_TERMS; i++) scan_word(q, fact->terms[i], i ? 1.1 : 1.3, hits);
  ECO_EACH_LINK(topic, story->topics_of, element) scan_word(q, *topic, 1.1, hits);
  if (q->by_names) {
    scan_word(q, own->name, 1, hits);
    ECO_EACH_LINK(place, story->told_at, element)
    scan_word(q, story->places.items[*place].name, 0.8, hits);
  }
  return strpbrk(speech.text, "0123456789");
}

static void count_holders(query *q) {
  double hits[MOST_TERMS];
  for (int i = 0; i < q->count; i++) q->terms[i].holders = 0;
  for (int element = 0; element < q->story->fixed_count; element++) {
    find_hits(q, element, hits);
    for (int i = 0; i < q->count; i++) q->terms[i].holders += hits[i] > 0;
  }
}

/* A word that no element has weighs as much as the rarest, so it tells against every answer. */
static void weigh_terms(query *q) {
  bool again = false;
  count_holders(q);
  for (term *own = q->terms; own < q->terms + q->count; own++)
    again |= own->forgiving = !own->holders && strlen(own->forms->text) >= SHORTEST_MISSPELT;
  if (again) count_holders(q);
  for (term *own = q->terms; own < q->terms + q->count; own++)
    q->weight += own->weight = sqrt(eco_log(1 + q->story->fixed_count / fmax(own->holders, 1)));
}

/* 0 if it is no answer. */
static double fit_of(const query *q, int element) {
  double hits[MOST_TERMS], cover = 0, strength = 0;
  bool has_number = find_hits(q, element, hits);
  for (int i = 0; i < q->count; i++) {
    if (q->all_filler && hits[i] == 0) return 0;
    cover += (hits[i] > 0) * q->terms[i].weight / q->weight;
    strength += hits[i] * q->terms[i].weight / q->weight;
  }
  if (cover < least_cover) return 0;
  return cover * strength * (1 + 0.3 * (double)q->story->elements.items[element].importance) *
         (q->wants_number && has_number ? 1.3 : 1);
}

/* Takes the best that she knows out of `fits`; or gives -1. */
static int take_best(const eco_story *story, const eco_profile *profile, double *fits,
                     double least) {
  int best = -1;
  for (int i = 0; i < story->fixed_count; i++)
    if (fits[i] > 0 && fits[i] >= least && eco_knows(story, profile, i) &&
        (best < 0 || fits[i] > fits[best]))
      best = i;
  if (best >= 0) fits[best] = 0;
  return best;
}

/* The next profile after hers that knows more, so that referrals lead round them all; or -1. */
static int refer(const eco_story *story, const eco_profile *profile, const double *fits,
                 double least) {
  for (int turn = 1; turn < story->profiles.count; turn++) {
    int other = ((int)(profile - story->profiles.items) + turn) % story->profiles.count;
    for (int i = 0; i < story->fixed_count; i++)
      if (fits[i] > 0 && fits[i] >= least && !eco_knows(story, profile, i) &&
          eco_knows(story, &story->profiles.items[other], i))
        return other;
  }
  return -1;
}

static bool is_in(const eco_answer *answer, int element) {
  for (int i = 0; i < answer->count; i++)
    if (answer->elements[i] == element) return true;
  return false;
}

/* Adds to the answer, until it is `length` long. */
static void answer_with(query *q, const eco_profile *profile, double *fits, int length,
                        eco_answer *answer) {
  const eco_story *story = q->story;
  double most = 0;
  weigh_terms(q);
  for (int i = 0; i < story->fixed_count; i++) {
    fits[i] = is_in(answer, i) ? 0 : fit_of(q, i);
    if (eco_knows(story, profile, i)) most = fmax(most, fits[i]);
  }
  for (int next;
       answer->count < length && (next = take_best(story, profile, fits, least_fit * most)) >= 0;) {
    answer->elements[answer->count++] = next;
    if (!q->wants_cause || answer->count > 1) continue;
    ECO_EACH_LINK(cause, story->causes, next)
    if (*cause < story->fixed_count) fits[*cause] = most;
  }
  if (answer->referral < 0 && !q->all_filler)
    answer->referral = refer(story, profile, fits, least_fit * most);
}

/* Ends a clause at a stop or at "and", and returns where the next begins. A sentence that ends in a
 * full stop, and is not the last, only leads up to the question, so it is left empty. */
static char *cut_clause(char *text) {
  char *end = text + strcspn(text, ".?!;"), *joint = strstr(text, " and ");
  if (joint && joint < end) return *joint = 0, joint + strlen(" and ");
  if (!*end) return end;
  if (*end == '.' && end[1]) *text = 0;
  return *end = 0, end + 1;
}

/* If no sentence answers the question, a name may. Failing that, each of its clauses may have one
 * element. */
bool eco_question_match(const eco_story *story, const eco_profile *profile, const char *question,
                        eco_answer *answer, eco_region *scratch, eco_error *error) {
  query *q = ECO_NEW(scratch, query, 1, error);
  double *fits = ECO_NEW(scratch, double, story->fixed_count + 1, error);
  char *rest = ECO_NEW(scratch, char, strlen(question) + 1, error);
  if (!q || !fits || !rest) return false;
  *answer = (eco_answer){.referral = -1};
  read_terms(q, story, question);
  answer_with(q, profile, fits, ECO_ANSWER_LENGTH, answer);
  q->by_names = true, q->weight = 0;
  if (!answer->count && answer->referral < 0)
    answer_with(q, profile, fits, ECO_ANSWER_LENGTH, answer);
  if (answer->count || answer->referral >= 0) return true;
  memcpy(rest, question, strlen(question) + 1);
  for (int i = 0; *rest && i < MOST_CLAUSES && answer->count < ECO_ANSWER_LENGTH; i++) {
    const char *clause = rest;
    rest = cut_clause(rest);
    read_terms(q, story, clause);
    if (q->count && !q->all_filler) answer_with(q, profile, fits, answer->count + 1, answer);
  }
  return true;
}

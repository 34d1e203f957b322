/* Finds a spot in the guide's memory, and extends it along the links. Sections 3.1 and 3.2. The
 * paper names the three scores; their formulas are ours. */
#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "modules/guide/telling.h"

#define TOLD (-1.0F) /* or unknown to her */

typedef struct {
  float warmth; /* how freshly an element with this topic or term was told */
  float liking;
} cue;

typedef struct {
  const eco_occasion *occasion;
  const eco_story *story;
  cue *cues;       /* by word */
  float *recalls;  /* by element: how freshly one that is linked to it was told; or TOLD */
  float *nearness; /* by place; below 0 where there is no way */
  int nearest;
  bool *closed; /* by place: the arc keeps her from it; or NULL */
  bool early;   /* the arc keeps her from its late topics */
  float weights[ECO_SCORES];
} memory;

static float larger(float a, float b) { return a > b ? a : b; }

static void recall_linked(const memory *m, eco_links links, int element, float warmth) {
  ECO_EACH_LINK(other, links, element)
  if (m->recalls[*other] != TOLD) m->recalls[*other] = larger(m->recalls[*other], warmth);
}

static void warm(const memory *m, eco_word_id word, float warmth) {
  if (word) m->cues[word].warmth = larger(m->cues[word].warmth, warmth);
}

/* A link recalls twice as strongly as a shared topic or term. */
static void remember_line(const memory *m, const eco_told_line *line) {
  const eco_story *story = m->story;
  int element = line->pick.element;
  float warmth = (float)eco_exp(-ECO_LN2 * (m->occasion->now - line->time) / m->occasion->memory);
  m->recalls[element] = TOLD;
  recall_linked(m, story->causes, element, warmth);
  recall_linked(m, story->effects, element, warmth);
  recall_linked(m, story->related, element, warmth);
  ECO_EACH_LINK(word, story->cues, element) warm(m, *word, warmth / 2);
  for (int i = 0; line->pick.serial && i < ECO_MAX_TERMS; i++)
    warm(m, line->pick.fact.terms[i], warmth / 2);
}

static bool remember(memory *m, const eco_occasion *o) {
  const eco_story *story = o->story;
  *m = (memory){o, story, .nearest = -1};
  m->cues = ECO_NEW(o->scratch, cue, story->lexicon.words.count, o->error);
  m->recalls = ECO_NEW(o->scratch, float, story->elements.count, o->error);
  m->nearness = ECO_NEW(o->scratch, float, story->places.count, o->error);
  if (!m->cues || !m->recalls || !m->nearness) return false;
  for (int i = 0; i < ECO_SCORES; i++) m->weights[i] = (float)o->weights[i];
  for (int i = 0; i < o->profile->interests.count; i++)
    m->cues[o->profile->interests.items[i].word].liking = o->profile->interests.items[i].liking;
  for (int i = 0; i < story->fixed_count; i++)
    if (!eco_knows(story, o->profile, i)) m->recalls[i] = TOLD;
  for (int i = 0; i < o->told->line_count; i++)
    if (eco_is_element(&eco_lines_of(o->told)[i].pick)) remember_line(m, &eco_lines_of(o->told)[i]);

  double furthest = 1e-9;
  for (int i = 0; i < story->places.count; i++)
    if (isfinite(o->distances[i])) furthest = fmax(furthest, o->distances[i]);
  for (int i = 0; i < story->places.count; i++) {
    m->nearness[i] = isfinite(o->distances[i]) ? (float)(1 - o->distances[i] / furthest) : -1;
    if (m->nearness[i] >= 0 && (m->nearest < 0 || m->nearness[i] > m->nearness[m->nearest]))
      m->nearest = i;
  }
  return true;
}

typedef struct {
  float association, indifference;
  bool answers; /* what she was asked, if anything */
} impression;

static inline void take_cue(const memory *m, eco_word_id word, impression *so_far) {
  so_far->association = larger(so_far->association, m->cues[word].warmth);
  so_far->indifference *= 1 - m->cues[word].liking;
  so_far->answers |= word == m->occasion->asked;
}

static inline impression impression_of(const memory *m, int element) {
  impression own = {larger(m->recalls[element], 0),
                    1 - m->story->elements.items[element].importance, !m->occasion->asked};
  ECO_EACH_LINK(word, m->story->cues, element) take_cue(m, *word, &own);
  return own;
}

/* An element's other scores are the same wherever it is told, so its best pair is its nearest. */
static inline int nearest_place(const memory *m, int element) {
  const eco_links *at = &m->story->told_at;
  int best = at->starts[element] == at->starts[element + 1] ? m->nearest : -1;
  ECO_EACH_LINK(place, *at, element)
  if (m->nearness[*place] >= 0 && (best < 0 || m->nearness[*place] > m->nearness[best]))
    best = *place;
  return best;
}

/* The same, as the arc allows. */
static int place_in_arc(const memory *m, int element) {
  int best = nearest_place(m, element);
  if (best < 0 || !m->closed || !m->closed[best]) return best;
  best = -1;
  for (int i = 0; i < m->story->places.count; i++)
    if (!m->closed[i] && m->nearness[i] >= 0 && eco_may_be_told_at(m->story, element, i) &&
        (best < 0 || m->nearness[i] > m->nearness[best]))
      best = i;
  return best;
}

static bool is_kept_back(const memory *m, int element) {
  if (!m->early) return false;
  ECO_EACH_LINK(topic, m->story->topics_of, element)
  if (eco_meaning_of(&m->story->lexicon, *topic)->is_late) return true;
  return false;
}

/* An element, and then the causes that must be told with it. */
typedef struct {
  int elements[ECO_MAX_GRANULARITY], effects[ECO_MAX_GRANULARITY], count;
} lineage;

static bool is_in(const lineage *all, int element) {
  for (int i = 0; i < all->count; i++)
    if (all->elements[i] == element) return true;
  return false;
}

/* Returns false if an untold cause cannot be told at this place, or there is no room for it. What
 * she was asked for, and news, wait for nothing. */
static bool trace_lineage(const memory *m, int element, int place, int room, lineage *all) {
  const eco_occasion *o = m->occasion;
  all->elements[0] = element, all->count = 1;
  if (!o->causes_first || o->asked || element >= m->story->fixed_count) return true;
  for (int i = 0; i < all->count; i++) ECO_EACH_LINK(cause, m->story->causes, all->elements[i]) {
      if (*cause >= m->story->fixed_count || m->recalls[*cause] == TOLD ||
          nearest_place(m, *cause) < 0 || is_in(all, *cause))
        continue;
      if (all->count >= room || o->cause_links <= 0 || !eco_may_be_told_at(m->story, *cause, place))
        return false;
      all->effects[all->count] = all->elements[i];
      all->elements[all->count++] = *cause;
    }
  return true;
}

static float whim_for(const memory *m, int element) {
  return (float)(eco_random_bits(m->occasion->random_state, (uint32_t)element) >> 8) / (1 << 24);
}

typedef struct {
  int element, place;
  const eco_news *news;
  float scores[ECO_SCORES], total;
} candidate;

static inline void consider(const memory *m, candidate own, impression felt, candidate *best) {
  if (own.place < 0 || !felt.answers) return;
  own.scores[ECO_BY_NEARNESS] = m->nearness[own.place];
  own.scores[ECO_BY_ASSOCIATION] = felt.association;
  own.scores[ECO_BY_AFFINITY] = 1 - felt.indifference;
  own.scores[ECO_BY_WHIM] = whim_for(m, own.element);
  for (int i = 0; i < ECO_SCORES; i++) own.total += own.scores[i] *= m->weights[i];
  lineage causes;
  if (own.total <= best[1].total ||
      !trace_lineage(m, own.element, own.place, m->occasion->granularity, &causes))
    return;
  best[1] = own.total > best[0].total ? best[0] : own;
  if (own.total > best[0].total) best[0] = own;
}

static void consider_news(const memory *m, const eco_news *news, candidate *best) {
  const eco_occasion *o = m->occasion;
  double freshness = 1 - (o->now - news->time) / news->lasts;
  for (int i = o->told->line_count - 1; i >= 0 && eco_lines_of(o->told)[i].time >= news->time; i--)
    if (eco_lines_of(o->told)[i].pick.serial == news->serial) return;
  if (freshness <= 0 || m->nearness[news->place] < 0 ||
      !eco_knows(m->story, o->profile, news->element) || (m->closed && m->closed[news->place]))
    return;
  impression felt = impression_of(m, news->element);
  const eco_fact *pattern =
      &m->story->facts.items[m->story->elements.items[news->element].facts.first];
  for (int i = 0; i < ECO_MAX_TERMS; i++)
    if (pattern->terms[i] < 0) take_cue(m, news->fact.terms[i], &felt);
  consider(m,
           (candidate){news->element, news->place, news, .scores[ECO_BY_NEWS] = (float)freshness},
           felt, best);
}

static eco_fact fact_of(const eco_story *story, int element) {
  return story->facts.items[story->elements.items[element].facts.first];
}

typedef struct {
  int place, room;
  eco_pick best;
  float pull;
} search;

/* A name as common as a whole people's would otherwise join everything to everything. */
static bool share_a_topic(const eco_story *story, int a, int b) {
  const int *starts = story->topics_of.starts;
  ECO_EACH_LINK(own, story->topics_of, a)
  ECO_EACH_LINK(other, story->topics_of, b) if (*own == *other) return true;
  return starts[a] == starts[a + 1] || starts[b] == starts[b + 1];
}

/* Of two links of one kind, she follows that which she cares more for. */
static void follow(const memory *m, search *s, eco_links links, int from, eco_pick via,
                   double weight) {
  if (weight <= 0) return;
  ECO_EACH_LINK(other, links, from) {
    if (*other >= m->story->fixed_count || m->recalls[*other] == TOLD || is_kept_back(m, *other) ||
        !eco_may_be_told_at(m->story, *other, s->place) ||
        (via.reason == ECO_AS_SHARING && !share_a_topic(m->story, via.linked, *other)))
      continue;
    impression felt = impression_of(m, *other);
    lineage causes;
    float liking = m->weights[ECO_BY_AFFINITY] * (1 - felt.indifference) +
                   m->weights[ECO_BY_WHIM] * whim_for(m, *other),
          pull = (float)weight * (1 + liking / (1 + liking) / 2);
    if (pull > s->pull && felt.answers && trace_lineage(m, *other, s->place, s->room, &causes))
      s->pull = pull, s->best = via, s->best.element = *other;
  }
}

static void take(const memory *m, eco_story_draft *draft, eco_pick pick) {
  lineage all;
  trace_lineage(m, pick.element, draft->about.place, m->occasion->granularity - draft->count, &all);
  for (int i = 0; i < all.count; i++) {
    m->recalls[all.elements[i]] = TOLD;
    draft->picks[draft->count++] = i ? (eco_pick){fact_of(m->story, all.elements[i]),
                                                  all.elements[i], 0, ECO_AS_CAUSE, all.effects[i]}
                                     : pick;
  }
}

/* A cause counts for more than an effect, since a listener needs it more; and a link from the
 * chosen element counts for more than one from an element that it brought in. */
static bool extend(const memory *m, eco_story_draft *draft) {
  const eco_story *story = m->story;
  const eco_occasion *o = m->occasion;
  search s = {.place = draft->about.place, .room = o->granularity - draft->count};
  for (int i = 0; i < draft->count; i++) {
    int from = draft->picks[i].element;
    double by_cause = o->cause_links * (i ? 0.8 : 1), by_subject = o->subject_links * (i ? 0.8 : 1);
    follow(m, &s, story->causes, from, (eco_pick){.reason = ECO_AS_CAUSE, .linked = from},
           by_cause);
    follow(m, &s, story->effects, from, (eco_pick){.reason = ECO_AS_EFFECT, .linked = from},
           0.8 * by_cause);
    follow(m, &s, story->related, from, (eco_pick){.reason = ECO_AS_RELATED, .linked = from},
           by_subject);
    for (int term = 0; term < 2; term++)
      if (draft->picks[i].fact.terms[term] < story->linked_words)
        follow(m, &s, story->about, draft->picks[i].fact.terms[term],
               (eco_pick){.reason = ECO_AS_SHARING, .linked = from}, by_subject / 2);
  }
  if (s.pull <= 0) return false;
  s.best.fact = fact_of(story, s.best.element);
  take(m, draft, s.best);
  return true;
}

static void consider_element(const memory *m, int element, candidate *best) {
  if (m->recalls[element] != TOLD && !is_kept_back(m, element))
    consider(m, (candidate){element, .place = place_in_arc(m, element)}, impression_of(m, element),
             best);
}

static void consider_all(const memory *m, candidate *best) {
  for (int i = 0; i < m->story->fixed_count; i++) consider_element(m, i, best);
  for (int i = 0; i < m->occasion->news_count; i++) consider_news(m, &m->occasion->news[i], best);
}

static int stories_at(const eco_transcript *told, int place) {
  int count = 0;
  for (int i = 0; i < told->story_count; i++)
    count += eco_stories_of(told)[i].place == place && !eco_is_answer(&eco_stories_of(told)[i]);
  return count;
}

static void close_places(const memory *m, bool ending, int linger) {
  const eco_story *story = m->story;
  for (int i = 0; i < story->places.count; i++)
    m->closed[i] =
        ending ? i != story->finale
               : i == story->finale || (linger && stories_at(m->occasion->told, i) >= linger);
}

/* When the arc leaves her no story, she first lingers, and then takes up the late topics early. It
 * finds nothing if only the finale is left. */
static void follow_arc(memory *m, candidate *best) {
  const eco_occasion *o = m->occasion;
  const eco_story *story = m->story;
  bool ending = story->finale >= 0 && o->left <= story->finale_stories;
  if (story->opening >= 0 && !ending) consider_element(m, story->opening, best);
  if (best->element >= 0) return;
  m->closed = ECO_NEW(o->scratch, bool, story->places.count, o->error);
  if (!m->closed) return;
  for (int early = o->number < o->left && !ending; early >= 0; early--)
    for (int limited = story->linger && !ending; limited >= 0 && best->element < 0; limited--) {
      m->early = early;
      close_places(m, ending, limited ? story->linger : 0);
      consider_all(m, best);
    }
  if (best->element < 0) m->closed = NULL, m->early = false;
}

bool eco_story_choose(const eco_occasion *o, eco_story_draft *draft) {
  memory m;
  if (!remember(&m, o)) return false;
  candidate best[2] = {{-1, -1, .total = -1}, {-1, -1, .total = -1}};
  if (!o->asked) follow_arc(&m, best);
  if (best->element < 0) consider_all(&m, best);
  if (best->element < 0 || eco_failed(o->error)) return false;

  *draft = (eco_story_draft){.about = {.began = -1,
                                       .place = best->place,
                                       .asked = o->asked,
                                       .distance = (float)o->distances[best->place],
                                       .rival = best[1].element,
                                       .rival_place = best[1].place,
                                       .rival_score = best[1].total}};
  memcpy(draft->about.scores, best->scores, sizeof best->scores);
  take(&m, draft,
       (eco_pick){best->news ? best->news->fact : fact_of(o->story, best->element), best->element,
                  best->news ? best->news->serial : 0, ECO_CHOSEN, -1});
  while (draft->count < o->granularity && extend(&m, draft)) continue;
  draft->leaves_none = !o->story->happenings.count;
  for (int i = 0; i < o->story->fixed_count && draft->leaves_none; i++)
    draft->leaves_none = m.recalls[i] == TOLD || nearest_place(&m, i) < 0;
  return true;
}

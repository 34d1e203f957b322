/* Keeps the guides' tours, and lists them for hashes and snapshots. */
#include "modules/guide/tours.h"

#define PAUSE 12 /* letters' worth, after each line */

eco_guide *eco_tours_find(eco_tours *tours, uint32_t tag) {
  for (int i = 0; i < tours->count; i++)
    if (tours->guides[i].mood.tag == tag) return &tours->guides[i];
  return NULL;
}

static void forget(eco_guide *guide, const eco_allocator *allocator) {
  eco_buffer_free(&guide->told.stories, allocator);
  eco_buffer_free(&guide->told.lines, allocator);
}

bool eco_tours_muster(eco_state *state, eco_error *error) {
  const struct eco_guiding *guiding = eco_guiding_of(state->plan);
  const eco_population *population = &state->populations[guiding->species];
  eco_tours *tours = eco_tours_of(state);
  if (population->count > ECO_MAX_GUIDES)
    return eco_fail(error, ECO_RUN_FAILED, state->plan->species[guiding->species].site,
                    "at most %d guides can be alive at once", ECO_MAX_GUIDES);
  int kept = 0;
  for (int i = 0; i < tours->count; i++) {
    bool alive = false;
    for (int row = 0; row < population->count; row++)
      alive |= eco_tags(population)[row] == tours->guides[i].mood.tag;
    if (alive)
      tours->guides[kept++] = tours->guides[i];
    else
      forget(&tours->guides[i], &state->allocator);
  }
  tours->count = kept;
  for (int row = 0; row < population->count && tours->count < population->count; row++)
    if (!eco_tours_find(tours, eco_tags(population)[row]))
      tours->guides[tours->count++] = (eco_guide){
          .mood = {.pace = 1, .tag = eco_tags(population)[row], .profile = guiding->profile}};
  return true;
}

uint8_t *eco_tours_holding(eco_state *state, eco_error *error) {
  eco_buffer *holding = &eco_tours_of(state)->holding;
  size_t count = (size_t)eco_story_of(state->plan)->happenings.count + 1;
  if (!holding->data && eco_buffer_reserve(holding, &state->allocator, count, 1, error))
    memset(holding->data, 0, count);
  return holding->data;
}

void eco_guide_give_up(eco_guide *guide) {
  const eco_told_story *latest = eco_latest_story(guide);
  if (latest && latest->began < 0)
    guide->told.line_count = latest->first_line, guide->told.story_count--;
  guide->mood.next_thought = 0;
}

int eco_guide_speaking(const eco_guide *guide, double now) {
  const eco_told_story *latest = eco_latest_story(guide);
  if (!latest || latest->began < 0) return -1;
  double left = (now - latest->began) * guide->mood.pace;
  for (int i = 0; i < latest->line_count; i++) {
    left -= eco_lines_of(&guide->told)[latest->first_line + i].letters + (double)PAUSE;
    if (left < 0) return i;
  }
  return -1;
}

void eco_guide_break_off(eco_guide *guide, double now) {
  int line = eco_guide_speaking(guide, now);
  eco_guide_give_up(guide);
  if (line < 0 || eco_is_answer(eco_latest_story(guide))) return;
  eco_latest_story(guide)->line_count = line + 1;
  guide->told.line_count = eco_latest_story(guide)->first_line + line + 1;
}

void eco_tours_free(void *held, const eco_allocator *allocator) {
  eco_tours *tours = held;
  for (int i = 0; i < tours->count; i++) forget(&tours->guides[i], allocator);
  eco_buffer_free(&tours->holding, allocator);
  eco_paths_free(&tours->paths, allocator);
}

/* A record is its kind, its place in the list, and one of these. None has padding. */
enum { MOOD, STORY, LINE, NEWS, HOLDING };
typedef union {
  eco_guide_mood mood;
  eco_told_story story;
  eco_told_line line;
  eco_news news;
  int32_t happening;
} payload;

_Static_assert(sizeof(eco_guide_mood) == 32 && sizeof(eco_told_story) == 64 &&
                   sizeof(eco_told_line) == 88 && sizeof(eco_news) == 56 &&
                   sizeof(payload) <= (ECO_TOUR_WORDS - 2) * sizeof(uint32_t),
               "these are stored as they are");

typedef struct {
  eco_record_visitor *visit;
  void *context;
  uint32_t count;
} listing;

static void put(listing *l, uint32_t kind, const void *item, size_t size) {
  uint32_t record[ECO_TOUR_WORDS] = {kind, l->count++};
  memcpy(record + 2, item, size);
  l->visit(l->context, record);
}

void eco_tours_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                    void *context) {
  const eco_tours *tours = eco_held(pool, state);
  listing l = {visit, context, 0};
  for (const eco_guide *guide = tours->guides; guide < tours->guides + tours->count; guide++) {
    put(&l, MOOD, &guide->mood, sizeof guide->mood);
    for (int i = 0; i < guide->told.line_count; i++)
      put(&l, LINE, &eco_lines_of(&guide->told)[i], sizeof(eco_told_line));
    for (int i = 0; i < guide->told.story_count; i++)
      put(&l, STORY, &eco_stories_of(&guide->told)[i], sizeof(eco_told_story));
  }
  for (int i = 0; i < tours->news_count; i++) put(&l, NEWS, &tours->news[i], sizeof(eco_news));
  for (int32_t i = 0; tours->holding.data && i < eco_story_of(state->plan)->happenings.count; i++)
    if (((const uint8_t *)tours->holding.data)[i]) put(&l, HOLDING, &i, sizeof i);
}

static bool within(int value, int least, int end) { return value >= least && value < end; }

static bool is_word(const eco_story *s, eco_word_id word) {
  return within(word, 0, s->lexicon.words.count);
}

static bool is_fact(const eco_story *s, const eco_fact *fact) {
  bool sound = is_word(s, fact->kind);
  for (int i = 0; i < ECO_MAX_TERMS; i++) sound &= is_word(s, fact->terms[i]);
  return sound;
}

static bool is_line(const eco_story *s, const eco_told_line *line) {
  const eco_pick *pick = &line->pick;
  return is_fact(s, &pick->fact) && within(pick->reason, 0, ECO_REASONS) &&
         within(pick->element, -(pick->reason == ECO_REMARK), s->elements.count) &&
         within(pick->linked, -1, s->elements.count) && within(line->rule, -1, s->rules.count) &&
         within(line->sentence, 0, s->sentences.count) &&
         within(line->join, -1, s->sentences.count) && is_word(s, line->attitude) &&
         is_word(s, line->gesture) && is_word(s, line->effect);
}

static bool is_story(const eco_story *s, const eco_told_story *own, int lines) {
  return within(own->place, 0, s->places.count) && within(own->first_line, 0, lines + 1) &&
         within(own->line_count, 0, lines - own->first_line + 1) && is_word(s, own->asked) &&
         within(own->rival, -1, s->elements.count) &&
         within(own->rival_place, -(own->rival < 0), s->places.count);
}

static bool is_news(const eco_story *s, const eco_news *news) {
  eco_word_id bindings[ECO_MAX_CLAUSES] = {0};
  return is_fact(s, &news->fact) && within(news->element, s->fixed_count, s->elements.count) &&
         within(news->place, 0, s->places.count) &&
         eco_fact_matches(&s->facts.items[s->elements.items[news->element].facts.first],
                          &news->fact, bindings);
}

static bool append(eco_buffer *buffer, int *count, const void *item, size_t size,
                   const eco_state *state, eco_error *error) {
  char *all = eco_buffer_reserve(buffer, &state->allocator, (size_t)*count + 1, size, error);
  return all && memcpy(all + size * (size_t)(*count)++, item, size);
}

bool eco_tours_restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                       eco_error *error) {
  (void)left;
  const eco_story *s = eco_story_of(state->plan);
  eco_tours *tours = eco_held(pool, state);
  eco_transcript *told = tours->count ? &tours->guides[tours->count - 1].told : NULL;
  payload own;
  memcpy(&own, record + 2, sizeof own);
  switch (record[0]) {
  case MOOD:
    if (tours->count == ECO_MAX_GUIDES || !within(own.mood.profile, 0, s->profiles.count) ||
        !is_word(s, own.mood.asked))
      return false;
    tours->guides[tours->count++] = (eco_guide){.mood = own.mood};
    return true;
  case LINE:
    return told && is_line(s, &own.line) &&
           append(&told->lines, &told->line_count, &own, sizeof own.line, state, error);
  case STORY:
    return told && is_story(s, &own.story, told->line_count) &&
           append(&told->stories, &told->story_count, &own, sizeof own.story, state, error);
  case NEWS:
    if (tours->news_count == ECO_MOST_NEWS || !is_news(s, &own.news)) return false;
    tours->news[tours->news_count++] = own.news;
    return true;
  default:
    if (record[0] != HOLDING || !within(own.happening, 0, s->happenings.count) ||
        !eco_tours_holding(state, error))
      return false;
    eco_tours_holding(state, error)[own.happening] = true;
    return true;
  }
}

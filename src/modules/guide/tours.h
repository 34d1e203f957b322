/* What the guides of a world remember, and the news that they may tell. */
#ifndef ECO_MODULES_GUIDE_TOURS_H
#define ECO_MODULES_GUIDE_TOURS_H

#include "modules/guide/telling.h"
#include "parts/brain/brain.h"
#include "space/paths.h"
#include "state/pool.h"

/* The guide's states, in order of name. */
enum { ECO_TELL, ECO_WAIT, ECO_WALK };

/* What the brain `guide` was given. */
struct eco_guiding {
  const eco_pool *pool;
  int species, profile;
  int notes; /* the first of its columns */
  eco_expr weights[ECO_SCORES], memory, granularity, cause_links, subject_links, stories, pace,
      cell;
  bool causes_first;
};

typedef struct {
  double next_thought; /* when she looks again for a story, or for the way */
  double pace;         /* of the latest story, in letters a second */
  uint32_t tag;
  int32_t profile;
  eco_word_id asked;
  int32_t exhausted; /* she found nothing to tell when she last looked */
} eco_guide_mood;

typedef struct {
  eco_guide_mood mood;
  eco_transcript told;
} eco_guide;

enum { ECO_MOST_NEWS = 64 };

typedef struct {
  eco_guide guides[ECO_MAX_GUIDES];
  int count;
  eco_news news[ECO_MOST_NEWS]; /* the oldest first */
  int news_count;
  eco_buffer holding; /* a byte by happening: its `when` held when last asked */
  eco_paths paths;
} eco_tours;

extern const eco_brain_part eco_guide_part;

/* Or NULL. */
static inline const struct eco_guiding *eco_guiding_of(const eco_plan *plan) {
  return eco_plan_attachment(plan, &eco_guide_part);
}

static inline eco_tours *eco_tours_of(const eco_state *state) {
  return eco_held(eco_guiding_of(state->plan)->pool, state);
}

/* The rest of its pool. */
enum { ECO_TOUR_WORDS = 24 };
void eco_tours_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                    void *context);
bool eco_tours_restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                       eco_error *error);
void eco_tours_free(void *held, const eco_allocator *allocator);

/* Forgets guides who have died, and begins a tour for each who has come. */
bool eco_tours_muster(eco_state *state, eco_error *error);
eco_guide *eco_tours_find(eco_tours *tours, uint32_t tag); /* or NULL */
uint8_t *eco_tours_holding(eco_state *state, eco_error *error);

/* Her latest story, or NULL. */
static inline eco_told_story *eco_latest_story(const eco_guide *guide) {
  return guide->told.story_count ? &eco_stories_of(&guide->told)[guide->told.story_count - 1]
                                 : NULL;
}

/* Takes back a story that she has not begun to tell. */
void eco_guide_give_up(eco_guide *guide);

/* That; and ends a story that she is telling, with the line that she is at. */
void eco_guide_break_off(eco_guide *guide, double now);

/* The line of her latest story that she is saying, or -1. */
int eco_guide_speaking(const eco_guide *guide, double now);

/* Whether she has told fewer than her number of `stories`. */
bool eco_guide_has_more(const eco_state *state, const eco_guide *guide);

/* Chooses her next story, from where the agent in `row` stands. Returns false if she has none, or
 * after an error. */
bool eco_guide_think(eco_state *state, eco_guide *guide, int row, eco_error *error);

/* Has the agent in `row` break off, and give this answer where she stands. */
bool eco_guide_answer(eco_state *state, eco_guide *guide, int row, const eco_answer *answer,
                      eco_error *error);

/* By place: how far it is for the agent in `row` to walk. */
bool eco_guide_distances(eco_state *state, int row, double *distances, eco_error *error);

#endif

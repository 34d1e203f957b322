/* From a knowledge base to one story: choosing, extending, ordering, inferring and the storyboard.
 * Ibanez et al., sections 3.1 to 3.3. */
#ifndef ECO_MODULES_GUIDE_TELLING_H
#define ECO_MODULES_GUIDE_TELLING_H

#include "modules/guide/question.h"

/* Something that has happened. Its element is one of those that stand for happenings. */
typedef struct {
  double time, lasts;
  eco_fact fact;
  int32_t element, place;
  uint32_t serial; /* from 1 */
  double figure;
} eco_news;

typedef enum {
  ECO_CHOSEN,
  ECO_AS_CAUSE,
  ECO_AS_EFFECT,
  ECO_AS_RELATED,
  ECO_AS_SHARING,
  ECO_INFERRED,
  ECO_REMARK,
  ECO_AS_ANSWER,
  ECO_REASONS
} eco_reason;

/* An element that is in a story. */
typedef struct {
  eco_fact fact;
  int32_t element; /* -1 for a remark */
  uint32_t serial; /* of news; or 0 */
  int32_t reason;
  int32_t linked; /* the element that brought it in */
} eco_pick;

static inline bool eco_is_element(const eco_pick *pick) {
  return pick->reason != ECO_INFERRED && pick->reason != ECO_REMARK;
}

/* A line of a storyboard. Its words follow from this; see speech.h. */
typedef struct {
  double time; /* when its story was chosen */
  eco_pick pick;
  int32_t rule;           /* that gave its fact, or -1 */
  int32_t sentence, join; /* the latter may be -1 */
  int32_t by_pronoun;
  eco_word_id attitude, gesture, effect;
  int32_t letters, story; /* how long it is, and which story it is in */
  double figure;          /* of news */
} eco_told_line;

typedef struct {
  double began; /* -1 while she is on her way */
  int32_t place, first_line, line_count;
  eco_word_id asked; /* a topic, or 0; or ECO_NOBODY in the answer to a question */
  float scores[ECO_SCORES], distance;
  int32_t rival, rival_place; /* the pair that came second, or -1 */
  float rival_score;
} eco_told_story;

/* All that one guide has told, or is about to. */
typedef struct {
  eco_buffer stories, lines;
  int story_count, line_count;
} eco_transcript;

static inline eco_told_story *eco_stories_of(const eco_transcript *told) {
  return told->stories.data;
}
static inline eco_told_line *eco_lines_of(const eco_transcript *told) { return told->lines.data; }

static inline bool eco_is_answer(const eco_told_story *story) { return story->asked == ECO_NOBODY; }

/* How many stories count towards her tour: not an answer, nor one cut short before its climax. */
static inline int eco_stories_told(const eco_transcript *told) {
  int count = 0;
  for (int i = 0; i < told->line_count; i++)
    count += eco_lines_of(told)[i].pick.reason == ECO_CHOSEN;
  return count;
}

/* All that a story depends on. */
typedef struct {
  const eco_story *story;
  const eco_profile *profile;
  eco_transcript *told;
  const eco_news *news;
  int news_count;
  const double *distances; /* by place: how far it is to walk; infinite where there is no way */
  double now;
  eco_word_id asked; /* a topic, or 0 */
  uint64_t random_state;
  int number, left; /* how many stories she has told; and has yet to, with this one */

  double weights[ECO_SCORES], memory, cause_links, subject_links;
  int granularity;
  bool causes_first;

  eco_region *scratch;
  eco_error *error;
} eco_occasion;

/* Adds the best story to the transcript. Returns false if she has none, or after an error. */
bool eco_story_compose(const eco_occasion *occasion);

/* Adds an answer, as given at this place. Returns false after an error. */
bool eco_answer_compose(const eco_occasion *occasion, const eco_answer *answer, int place);

/* The steps of those. */

typedef struct {
  eco_told_story about;
  eco_pick picks[ECO_MAX_GRANULARITY];
  int count;
  bool leaves_none; /* nothing that she can reach is left untold, and nothing can happen */
} eco_story_draft;

bool eco_story_choose(const eco_occasion *occasion, eco_story_draft *draft);
bool eco_story_order(const eco_occasion *occasion, eco_story_draft *draft);

/* A fact in a guide's mind while she makes a story. */
typedef struct {
  eco_fact fact;
  int source;  /* the pick that it stems from, or -1 */
  int premise; /* the belief that it stems from, or -1 */
  int rule;    /* or -1 */
  eco_word_id attitude;
  bool to_say;
  bool replaces; /* it is said in place of its premise */
} eco_belief;

typedef ECO_LIST(eco_belief) eco_beliefs;

/* Belief i is the fact of pick i, and the rest follow. */
bool eco_story_infer(const eco_occasion *occasion, const eco_story_draft *draft,
                     eco_beliefs *beliefs);

/* Gives a line its attitude, its gesture and its effect. */
bool eco_story_express(const eco_occasion *occasion, const eco_beliefs *beliefs, int said,
                       eco_told_line *line);

#endif

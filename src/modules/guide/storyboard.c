/* Turns a story's beliefs into lines, and joins them into prose. Section 3.3. */
#include "modules/guide/speech.h"

typedef struct {
  const eco_occasion *occasion;
  eco_transcript *told;
  eco_story_draft draft;
  eco_beliefs beliefs;
} teller;

/* Each of the wordings is used in turn. Gives -1 when there are none. */
static int next_wording(const eco_transcript *told, eco_slice all) {
  for (int i = told->line_count - 1; i >= 0 && all.count > 1; i--) {
    const eco_told_line *line = &eco_lines_of(told)[i];
    int used =
        line->join >= all.first && line->join < all.first + all.count ? line->join : line->sentence;
    if (used >= all.first && used < all.first + all.count)
      return all.first + (used - all.first + 1) % all.count;
  }
  return all.count ? all.first : -1;
}

static const eco_told_line *line_before(const teller *t) {
  return t->told->line_count > t->draft.about.first_line
             ? &eco_lines_of(t->told)[t->told->line_count - 1]
             : NULL;
}

static bool add_line(teller *t, eco_told_line line) {
  const eco_occasion *o = t->occasion;
  if (line.sentence < 0) return true;
  const eco_told_line *before = line_before(t);
  eco_word_id lead = eco_line_lead(o->story, &line);
  line.by_pronoun =
      lead && before && !before->by_pronoun && eco_line_lead(o->story, before) == lead;
  line.time = o->now, line.story = t->told->story_count;
  eco_speech speech;
  eco_say_line(&speech, o->story, &t->draft.about, &line);
  line.letters = eco_count_letters(speech.text);
  if (!eco_buffer_reserve(&t->told->lines, &o->scratch->allocator, (size_t)t->told->line_count + 1,
                          sizeof line, o->error))
    return false;
  eco_lines_of(t->told)[t->told->line_count++] = line;
  return true;
}

static bool remark(teller *t, eco_slice wordings) {
  return add_line(t, (eco_told_line){.pick = {.element = -1, .reason = ECO_REMARK, .linked = -1},
                                     .rule = -1,
                                     .sentence = next_wording(t->told, wordings),
                                     .join = -1});
}

static bool open_story(teller *t) {
  const eco_story *story = t->occasion->story;
  int place = t->draft.about.place, count = t->told->story_count, visit = count - 1;
  while (visit >= 0 && eco_stories_of(t->told)[visit].place != place) visit--;
  eco_slice welcome = story->places.items[place].welcome, none = {0};
  eco_slice opening = visit < 0           ? (welcome.count ? welcome : story->phrases[ECO_ARRIVE])
                      : visit < count - 1 ? story->phrases[ECO_RETURN]
                      : t->occasion->asked
                          ? none
                          : story->phrases[t->draft.picks[0].serial ? ECO_NEWS : ECO_STAY];
  return remark(t, count ? none : t->occasion->profile->greeting) && remark(t, opening) &&
         remark(t, t->occasion->asked ? story->phrases[ECO_ASKED] : none);
}

static bool causes(const eco_story *story, int element, int other) {
  ECO_EACH_LINK(effect, story->effects, element) if (*effect == other) return true;
  return false;
}

/* She stresses the climax only when she chose it more for love than for anything else. */
static bool is_dear(const teller *t) {
  const float *scores = t->draft.about.scores;
  return scores[ECO_BY_AFFINITY] > scores[ECO_BY_NEARNESS] + scores[ECO_BY_ASSOCIATION];
}

static int choose_join(const teller *t, const eco_told_line *line) {
  const eco_story *story = t->occasion->story;
  const eco_told_line *before = line_before(t);
  if (line->sentence < 0 || !before || before->pick.reason == ECO_REMARK ||
      eco_stands_alone(story->sentences.items[line->sentence].text))
    return -1;
  bool after_element = before->pick.reason != ECO_INFERRED;
  eco_phrase_kind kind =
      line->pick.reason == ECO_INFERRED ? (after_element ? ECO_CONSEQUENCE : ECO_FURTHER)
      : after_element && causes(story, before->pick.element, line->pick.element) ? ECO_CAUSE
      : line->pick.reason == ECO_CHOSEN && !line->pick.serial && is_dear(t)      ? ECO_CLIMAX
                                                                                 : ECO_PHRASES;
  return kind == ECO_PHRASES ? -1 : next_wording(t->told, story->phrases[kind]);
}

/* A fact that is an element's own is left for that element to tell. */
static bool was_said(const teller *t, const eco_fact *fact) {
  for (int i = 0; i < t->told->line_count; i++)
    if (eco_same_fact(&eco_lines_of(t->told)[i].pick.fact, fact)) return true;
  const eco_story *story = t->occasion->story;
  for (int i = 0; i < story->fixed_count && !fact->terms[0]; i++)
    if (eco_same_fact(&story->facts.items[story->elements.items[i].facts.first], fact)) return true;
  if (fact->terms[0] >= story->linked_words) return false;
  ECO_EACH_LINK(other, story->about, fact->terms[0])
  if (*other < story->fixed_count &&
      eco_same_fact(&story->facts.items[story->elements.items[*other].facts.first], fact))
    return true;
  return false;
}

static bool tell_belief(teller *t, int number, bool main) {
  const eco_story *story = t->occasion->story;
  const eco_belief *belief = &t->beliefs.items[number];
  eco_told_line line = {.pick = t->draft.picks[belief->source], .rule = belief->rule};
  const eco_element *element = &story->elements.items[line.pick.element];
  line.pick.fact = belief->fact;
  if (!main) line.pick.reason = ECO_INFERRED, line.pick.linked = line.pick.element;
  line.sentence = next_wording(t->told, belief->rule < 0 && element->sentences.count
                                            ? element->sentences
                                            : eco_template_for(story, &belief->fact)->sentences);
  line.join = choose_join(t, &line);
  line.effect = main ? element->effect : 0;
  if (!eco_story_express(t->occasion, &t->beliefs, number, &line)) return false;
  if (!line.effect) line.effect = element->effect;
  return add_line(t, line);
}

/* The element as she sees it, and then whatever follows that she has not said before. */
static bool tell_pick(teller *t, int source) {
  const eco_belief *all = t->beliefs.items;
  int main = source;
  for (int i = t->draft.count; i < t->beliefs.count; i++)
    if (all[i].premise == main && all[i].replaces) main = i;
  if (!tell_belief(t, main, true)) return false;
  for (int i = t->draft.count; i < t->beliefs.count; i++)
    if (i != main && all[i].source == source && all[i].to_say && !was_said(t, &all[i].fact) &&
        !tell_belief(t, i, false))
      return false;
  return true;
}

bool eco_story_compose(const eco_occasion *o) {
  eco_transcript *told = o->told;
  teller t = {o, .told = told};
  if (!eco_story_choose(o, &t.draft) || !eco_story_order(o, &t.draft) ||
      !eco_story_infer(o, &t.draft, &t.beliefs))
    return false;
  eco_told_story *about = &t.draft.about;
  about->first_line = told->line_count;
  bool made = eco_buffer_reserve(&told->stories, &o->scratch->allocator,
                                 (size_t)told->story_count + 1, sizeof *about, o->error) &&
              open_story(&t);
  for (int i = 0; made && i < t.draft.count; i++) made = tell_pick(&t, i);
  if (!made || ((o->last || t.draft.leaves_none) && !remark(&t, o->profile->farewell)))
    return told->line_count = about->first_line, false;
  about->line_count = told->line_count - about->first_line;
  eco_stories_of(told)[told->story_count++] = *about;
  return true;
}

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

/* The first wording that she has not yet used, or not of this subject; or -1. */
static int fresh_wording(const eco_transcript *told, eco_slice all, eco_word_id subject) {
  int next = next_wording(told, all);
  for (int turn = 0; turn < all.count; turn++) {
    int own = all.first + (next - all.first + turn) % all.count;
    bool used = false;
    for (int i = 0; i < told->line_count && !used; i++) {
      const eco_told_line *line = &eco_lines_of(told)[i];
      used = line->join == own || (line->sentence == own && line->pick.fact.terms[0] == subject);
    }
    if (!used) return own;
  }
  return -1;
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

static bool remark_on(teller *t, int sentence, eco_word_id subject) {
  return add_line(
      t, (eco_told_line){
             .pick = {{.terms = {subject}}, .element = -1, .reason = ECO_REMARK, .linked = -1},
             .rule = -1,
             .sentence = sentence,
             .join = -1});
}

static bool remark(teller *t, eco_slice wordings) {
  return remark_on(t, next_wording(t->told, wordings), 0);
}

static bool remark_once(teller *t, eco_phrase_kind kind, eco_word_id subject) {
  return remark_on(t, fresh_wording(t->told, t->occasion->story->phrases[kind], subject), subject);
}

/* The first topic of the story's first element, unless the last one that she told had it; or 0. */
static eco_word_id new_topic(const teller *t) {
  const eco_links *topics = &t->occasion->story->topics_of;
  int first = t->draft.picks[0].element, last = t->told->line_count - 1;
  if (topics->starts[first] == topics->starts[first + 1]) return 0;
  eco_word_id topic = topics->items[topics->starts[first]];
  while (last >= 0 && !eco_is_element(&eco_lines_of(t->told)[last].pick)) last--;
  if (last < 0) return topic;
  ECO_EACH_LINK(old, *topics, eco_lines_of(t->told)[last].pick.element) if (*old == topic) return 0;
  return topic;
}

static bool stay(teller *t) {
  const eco_story *story = t->occasion->story;
  if (t->draft.picks[0].serial) return remark_once(t, ECO_NEWS, 0);
  eco_word_id topic = new_topic(t);
  int sentence = fresh_wording(t->told, story->phrases[ECO_STAY], topic);
  if (sentence >= 0 && !strstr(story->sentences.items[sentence].text, "{topic}"))
    return remark_once(t, ECO_STAY, 0);
  return !topic || remark_on(t, sentence, topic);
}

/* How many stories back she was last here: 0 if never. `all` counts them; answers do not count. */
static int last_visit(const teller *t, int *all) {
  int back = 0;
  for (int i = t->told->story_count - 1; i >= 0; i--) {
    if (eco_is_answer(&eco_stories_of(t->told)[i])) continue;
    ++*all;
    if (!back && eco_stories_of(t->told)[i].place == t->draft.about.place) back = *all;
  }
  return back;
}

static bool open_story(teller *t) {
  const eco_story *story = t->occasion->story;
  const eco_story_place *place = &story->places.items[t->draft.about.place];
  int count = 0, back = last_visit(t, &count);
  if (!count && !remark(t, t->occasion->profile->greeting)) return false;
  if (t->occasion->asked) return remark(t, story->phrases[ECO_ASKED]);
  if (!back) return remark(t, place->welcome.count ? place->welcome : story->phrases[ECO_ARRIVE]);
  return back > 1 ? remark_once(t, ECO_RETURN, place->name) : stay(t);
}

static bool causes(const eco_story *story, int element, int other) {
  ECO_EACH_LINK(effect, story->effects, element) if (*effect == other) return true;
  return false;
}

/* She stresses an important climax. Where the story does not say what is important, that is one
 * which she chose more for love than for anything else. */
static bool deserves_stress(const teller *t, int element) {
  const eco_story *story = t->occasion->story;
  const float *scores = t->draft.about.scores;
  if (story->has_importance) return story->elements.items[element].importance >= 0.5F;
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
      : line->pick.reason == ECO_CHOSEN && !line->pick.serial &&
              deserves_stress(t, line->pick.element)
          ? ECO_CLIMAX
          : ECO_PHRASES;
  if (kind == ECO_CLIMAX) return fresh_wording(t->told, story->phrases[kind], 0);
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
  for (int i = 0; i < t->occasion->news_count; i++)
    if (t->occasion->news[i].serial == line.pick.serial) line.figure = t->occasion->news[i].figure;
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

static bool tell_draft(teller *t) {
  const eco_occasion *o = t->occasion;
  bool made = eco_story_order(o, &t->draft) && eco_story_infer(o, &t->draft, &t->beliefs) &&
              (eco_is_answer(&t->draft.about) || open_story(t));
  for (int i = 0; made && i < t->draft.count; i++) made = tell_pick(t, i);
  return made;
}

/* Adds the story whose lines were `made`; or else takes them back. */
static bool finish(teller *t, bool made) {
  eco_transcript *told = t->told;
  eco_told_story *about = &t->draft.about;
  if (!made ||
      !eco_buffer_reserve(&told->stories, &t->occasion->scratch->allocator,
                          (size_t)told->story_count + 1, sizeof *about, t->occasion->error))
    return told->line_count = about->first_line, false;
  about->line_count = told->line_count - about->first_line;
  eco_stories_of(told)[told->story_count++] = *about;
  return true;
}

bool eco_story_compose(const eco_occasion *o) {
  teller t = {o, .told = o->told};
  if (!eco_story_choose(o, &t.draft)) return false;
  t.draft.about.first_line = t.told->line_count;
  bool last = o->left == 1 || t.draft.leaves_none;
  return finish(&t, tell_draft(&t) && (!last || remark(&t, o->profile->farewell)));
}

bool eco_answer_compose(const eco_occasion *o, const eco_answer *answer, int place) {
  const eco_story *story = o->story;
  teller t = {o, .told = o->told};
  t.draft.about = (eco_told_story){
      o->now, place, t.told->line_count, .asked = ECO_NOBODY, .rival = -1, .rival_place = -1};
  for (; t.draft.count < answer->count; t.draft.count++) {
    int element = answer->elements[t.draft.count];
    t.draft.picks[t.draft.count] =
        (eco_pick){story->facts.items[story->elements.items[element].facts.first], element, 0,
                   ECO_AS_ANSWER, -1};
  }
  bool made = answer->count ? tell_draft(&t) : remark(&t, story->phrases[ECO_UNKNOWN]);
  if (made && answer->referral >= 0)
    made = remark_on(
        &t, next_wording(t.told, story->phrases[answer->count ? ECO_REFER_FURTHER : ECO_REFER]),
        story->profiles.items[answer->referral].roles.items[0]);
  return finish(&t, made);
}

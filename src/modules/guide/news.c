/* Turns events, and conditions that come to hold, into news at a place. */
#include "modules/guide/tour.h"

/* How one of the story's happenings is noticed. */
typedef struct {
  int event, species; /* or -1 */
  eco_query when, where[2], figure;
  bool located, has_figure; /* it has a `where`; a `figure` */
} news_source;

static int find_event_kind(const eco_plan *plan, const eco_node *name) {
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < plan->event_kinds.count; i++) {
    if (eco_same(plan->event_kinds.items[i], name->text)) return i;
    eco_hint_offer(&hint, plan->event_kinds.items[i]);
  }
  eco_reject(plan->graph.error, name->site, "nothing in this scenario logs an event `%.80s`%s",
             name->text, eco_hint_text(&hint));
  return -1;
}

static bool build_source(eco_model *model, const eco_record *record, news_source *source) {
  const eco_node *event = eco_record_get(record, "event"),
                 *species = eco_record_get(record, "species"),
                 *where = eco_record_get(record, "where");
  source->event = event ? find_event_kind(&model->plan, event) : -1;
  source->species =
      species ? eco_plan_find_species(&model->plan, NULL, species->text, species->site) : -1;
  source->located = where;
  source->has_figure = eco_record_get(record, "figure");
  if (source->has_figure)
    eco_query_compile(model, eco_record_get(record, "figure"), &source->figure);
  if (!event) eco_query_compile(model, eco_record_get(record, "when"), &source->when);
  for (int i = 0; where && i < 2; i++)
    eco_query_compile(model, eco_node_item(where, i), &source->where[i]);
  return !eco_failed(model->plan.graph.error);
}

static int place_of(const eco_state *state, int element, double x, double y) {
  const eco_story *story = eco_story_of(state->plan);
  int best = -1;
  double least = (double)INFINITY;
  for (int i = 0; i < story->places.count; i++) {
    const eco_story_place *place = &story->places.items[i];
    double east = eco_shorter_way(eco_shared_value(state, place->at.x) - x,
                                  (double)eco_wrap_x(state->space)),
           north = eco_shorter_way(eco_shared_value(state, place->at.y) - y,
                                   (double)eco_wrap_y(state->space)),
           distance = sqrt(east * east + north * north);
    if (distance < least && eco_may_be_told_at(story, element, i) &&
        (place->reach == ECO_ABSENT || distance <= eco_shared_value(state, place->reach)))
      best = i, least = distance;
  }
  return best;
}

/* It takes the place of the last news of the same fact, or else of the oldest. */
static void report(eco_state *state, int happening, int place, const eco_word_id *bindings,
                   double figure) {
  const eco_story *story = eco_story_of(state->plan);
  const eco_happening *own = &story->happenings.items[happening];
  eco_tours *tours = eco_tours_of(state);
  int element = story->fixed_count + happening,
      gone = tours->news_count == ECO_MOST_NEWS ? 0 : tours->news_count;
  eco_news news = {
      eco_clock_time(&state->clock, state->clock.tick),
      eco_shared_value(state, own->lasts),
      eco_fact_bound(story->facts.items[story->elements.items[element].facts.first], bindings),
      element,
      place,
      tours->news_count ? tours->news[tours->news_count - 1].serial + 1 : 1,
      figure};
  for (int i = 0; i < tours->news_count; i++) {
    if (tours->news[i].element != element || !eco_same_fact(&tours->news[i].fact, &news.fact))
      continue;
    if (news.time - tours->news[i].time < eco_shared_value(state, own->every)) return;
    gone = i;
  }
  if (place < 0) return;
  tours->news_count += gone == tours->news_count;
  memmove(tours->news + gone, tours->news + gone + 1,
          (size_t)(tours->news_count - 1 - gone) * sizeof news);
  tours->news[tours->news_count - 1] = news;
}

static eco_word_id word_for(const eco_story *story, const char *text) {
  eco_word_id word = eco_word_find(&story->lexicon, text, strlen(text));
  return word ? word : ECO_NOBODY;
}

static void report_events(eco_state *state, int happening, const news_source *source) {
  const eco_plan *plan = state->plan;
  for (size_t i = 0; i < state->event_count; i++) {
    const eco_event *event = (const eco_event *)state->events.data + i;
    if (event->kind != source->event || (source->species >= 0 && event->species != source->species))
      continue;
    eco_word_id bindings[] = {
        word_for(eco_story_of(plan), plan->species[event->species].name),
        word_for(eco_story_of(plan),
                 event->other_species < 0 ? "" : plan->species[event->other_species].name),
        word_for(eco_story_of(plan), event->detail)};
    report(state, happening,
           place_of(state, eco_story_of(plan)->fixed_count + happening, (double)event->x,
                    (double)event->y),
           bindings, 0);
  }
}

static void report_condition(eco_world *world, int happening, const news_source *source,
                             uint8_t *held, eco_error *error) {
  const eco_story *story = eco_story_of(world->state.plan);
  double value = eco_world_ask(world, &source->when, error);
  bool holds = value != 0 && !isnan(value), begins = holds && !*held;
  *held = holds;
  if (!begins) return;
  int element = story->fixed_count + happening,
      place = story->told_at.items[story->told_at.starts[element]];
  if (source->located) {
    double x = eco_world_ask(world, &source->where[0], error);
    place = place_of(&world->state, element, x, eco_world_ask(world, &source->where[1], error));
  }
  report(&world->state, happening, place, (eco_word_id[1]){0},
         source->has_figure ? eco_world_ask(world, &source->figure, error) : 0);
}

static bool gather(const eco_pool *pool, eco_state *state, eco_error *error) {
  const news_source *sources = pool->data;
  const eco_plan *plan = state->plan;
  if (!state->populations[eco_guiding_of(plan)->species].count) return true;
  bool thinks = state->due[eco_guiding_of(plan)->species] &&
                eco_is_thinking(state, eco_guiding_of(plan)->species);
  uint8_t *holding = eco_tours_holding(state, error);
  for (int i = 0; holding && i < eco_story_of(plan)->happenings.count; i++) {
    if (sources[i].event >= 0)
      report_events(state, i, &sources[i]);
    else if (thinks)
      report_condition(eco_world_of(state), i, &sources[i], &holding[i], error);
  }
  return !eco_failed(error);
}

static const eco_pool_kind kind = {.on[ECO_NOTICING] = gather};

/* The words of every event are added now, since a model never changes. */
bool eco_news_build(eco_model *model) {
  eco_plan *plan = &model->plan;
  eco_story *story = eco_story_of(plan);
  if (!story) return true;
  if (!eco_guiding_of(plan))
    eco_plan_warn(plan, story->elements.items[0].site,
                  "nobody tells this story; give a species `brain: {guide: %s}`",
                  story->profiles.items[0].info.name);
  news_source *sources =
      ECO_NEW(&model->region, news_source, story->happenings.count + 1, plan->graph.error);
  for (int i = 0; sources && i < story->happenings.count; i++)
    if (!build_source(model, &story->happenings.items[i].record, &sources[i])) return false;
  for (int turn = 0; turn < plan->species_count; turn++) {
    const eco_life *life = eco_life_of(plan, plan->by_name[turn]);
    eco_story_word(story, plan->species[plan->by_name[turn]].name);
    for (int i = 0; i < life->causes.count; i++) eco_story_word(story, life->causes.items[i]);
  }
  return !eco_failed(plan->graph.error) &&
         (!eco_guiding_of(plan) || eco_plan_add_pool(plan, &kind, NULL, "news", sources));
}

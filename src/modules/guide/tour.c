/* The guide, as a program sees her: choosing her, asking her, and reading what she tells. */
#include "modules/guide/tour.h"
#include "modules/guide/speech.h"

static const eco_story *story_of(const eco_model *model) {
  return eco_guiding_of(&model->plan) ? eco_story_of(&model->plan) : NULL;
}

const eco_profile_info *eco_model_profile(const eco_model *model, int index) {
  const eco_story *story = story_of(model);
  return story && index >= 0 && index < story->profiles.count ? &story->profiles.items[index].info
                                                              : NULL;
}

const char *eco_model_topic(const eco_model *model, int index) {
  const eco_story *story = story_of(model);
  return story && index >= 0 && index < story->topics.count
             ? eco_name_of(story, story->topics.items[index])
             : NULL;
}

const char *eco_model_language(const eco_model *model) {
  return story_of(model) ? story_of(model)->language : NULL;
}

/* Or -1. */
static int guide_row(const eco_state *state) {
  if (!eco_guiding_of(state->plan)) return -1;
  const eco_population *population = &state->populations[eco_guiding_of(state->plan)->species];
  int first = population->count - 1;
  for (int row = 0; row < population->count; row++)
    if (eco_id_of(&state->ids, eco_tags(population)[row]) <
        eco_id_of(&state->ids, eco_tags(population)[first]))
      first = row;
  return first;
}

/* NULL too for one who has yet to take her first step. */
static eco_guide *the_guide(const eco_state *state) {
  int row = guide_row(state);
  return row < 0 ? NULL
                 : eco_tours_find(
                       eco_tours_of(state),
                       eco_tags(&state->populations[eco_guiding_of(state->plan)->species])[row]);
}

static bool check_guided(const eco_model *model, eco_error *error) {
  return story_of(model) || eco_reject(error, ECO_NOWHERE,
                                       "this scenario has no guide: that needs a `story`, and a "
                                       "species whose brain is a `guide`");
}

static bool choose_guide(eco_world *world, int profile, eco_error *error) {
  if (!eco_model_profile(world->model, profile))
    return eco_reject(error, ECO_NOWHERE, "there is no profile number %d", profile);
  eco_release one = world->model->behaviours[eco_guiding_of(&world->model->plan)->species].first;
  one.count = ECO_TRUE;
  if ((guide_row(&world->state) < 0 && !eco_world_admit(world, &one, error)) ||
      !eco_tours_muster(&world->state, error))
    return false;
  eco_guide *guide = the_guide(&world->state);
  guide->mood = (eco_guide_mood){.pace = 1, .tag = guide->mood.tag, .profile = profile};
  guide->told.story_count = guide->told.line_count = 0;
  return true;
}

static bool copy_buffer(eco_buffer *buffer, const eco_allocator *allocator, eco_error *error) {
  eco_buffer old = *buffer;
  *buffer = (eco_buffer){0};
  return !old.size || (eco_buffer_reserve(buffer, allocator, old.size, 1, error) &&
                       memcpy(buffer->data, old.data, old.size));
}

/* Has a copy of her think of an answer. */
static bool can_answer(eco_state *state, eco_guide copy, eco_error *error) {
  bool copied = copy_buffer(&copy.told.stories, &state->allocator, error);
  copied &= copy_buffer(&copy.told.lines, &state->allocator, error);
  if (copied) eco_guide_give_up(&copy);
  bool found = copied && eco_guide_think(state, &copy, guide_row(state), error);
  eco_buffer_free(&copy.told.stories, &state->allocator);
  eco_buffer_free(&copy.told.lines, &state->allocator);
  return found;
}

static bool ask_guide(eco_world *world, int topic, eco_error *error) {
  eco_state *state = &world->state;
  if (!eco_model_topic(world->model, topic))
    return eco_reject(error, ECO_NOWHERE, "there is no topic number %d", topic);
  if (guide_row(state) < 0)
    return eco_reject(error, ECO_NOWHERE, "there is no guide to ask; choose one first");
  eco_guide *guide = the_guide(state);
  eco_guide copy =
      guide ? *guide : (eco_guide){.mood.profile = eco_guiding_of(state->plan)->profile};
  copy.mood.asked = eco_story_of(state->plan)->topics.items[topic];
  if (!can_answer(state, copy, error))
    return eco_reject(error, ECO_NOWHERE, "the guide has nothing more to tell about `%s` just now",
                      eco_model_topic(world->model, topic));
  if (!eco_tours_muster(state, error)) return false;
  eco_guide_break_off(the_guide(state), eco_clock_time(&state->clock, state->clock.tick));
  the_guide(state)->mood.asked = copy.mood.asked;
  return true;
}

/* The log holds an answer as a number, with one more than each element in this many bits. */
enum { ELEMENT_BITS = 21 };
_Static_assert(ECO_MAX_ELEMENTS < 1 << ELEMENT_BITS && ECO_ANSWER_LENGTH * ELEMENT_BITS < 64,
               "an answer fits an id");

static bool answer_aloud(eco_world *world, int referral, uint64_t elements, eco_error *error) {
  eco_state *state = &world->state;
  if (guide_row(state) < 0)
    return eco_reject(error, ECO_NOWHERE, "there is no guide to ask; choose one first");
  const eco_story *story = story_of(world->model);
  eco_answer answer = {.referral = referral};
  bool sound = referral < story->profiles.count;
  for (; elements && answer.count < ECO_ANSWER_LENGTH; elements >>= ELEMENT_BITS) {
    int element = answer.elements[answer.count++] = (int)(elements % (1U << ELEMENT_BITS)) - 1;
    sound &= element >= 0 && element < story->fixed_count;
    for (int i = 0; i < answer.count - 1; i++) sound &= answer.elements[i] != element;
  }
  if (!sound) return eco_reject(error, ECO_NOWHERE, "the story has no such answer");
  if (!eco_tours_muster(state, error)) return false;
  world->failed = !eco_guide_answer(state, the_guide(state), guide_row(state), &answer, error);
  return !world->failed;
}

bool eco_tour_intervene(eco_world *world, int kind, int subject, uint64_t id, eco_error *error) {
  if (kind == ECO_QUESTION) return answer_aloud(world, subject - 1, id, error);
  return (kind == ECO_GUIDE ? choose_guide : ask_guide)(world, subject, error);
}

bool eco_world_choose_guide(eco_world *world, const char *profile, eco_error *error) {
  eco_error_clear(error);
  int number = check_guided(world->model, error)
                   ? eco_profile_find(story_of(world->model), profile, ECO_NOWHERE, error)
                   : -1;
  return number >= 0 &&
         eco_intervene(world, (eco_intervention){.kind = ECO_GUIDE, .subject = number}, error);
}

bool eco_world_ask_guide(eco_world *world, const char *topic, eco_error *error) {
  eco_error_clear(error);
  if (!check_guided(world->model, error)) return false;
  eco_hint hint = eco_hint_for(topic);
  for (int i = 0; eco_model_topic(world->model, i); i++) {
    if (eco_same_ignoring_case(eco_model_topic(world->model, i), topic))
      return eco_intervene(world, (eco_intervention){.kind = ECO_ASK, .subject = i}, error);
    eco_hint_offer(&hint, eco_model_topic(world->model, i));
  }
  return eco_reject(error, ECO_NOWHERE, "the story has no topic `%.80s`%s", topic,
                    eco_hint_text(&hint));
}

bool eco_world_question_guide(eco_world *world, const char *question, eco_error *error) {
  eco_error_clear(error);
  if (!check_guided(world->model, error)) return false;
  const eco_story *story = story_of(world->model);
  int profile = eco_world_tour(world).profile;
  if (profile < 0)
    return eco_reject(error, ECO_NOWHERE, "there is no guide to ask; choose one first");
  eco_region scratch = eco_region_make(&world->state.allocator);
  eco_answer answer;
  bool matched = eco_question_match(story, &story->profiles.items[profile], question, &answer,
                                    &scratch, error);
  eco_region_free(&scratch);
  if (!matched) return false;
  eco_intervention in = {.kind = ECO_QUESTION, .subject = answer.referral + 1};
  for (int i = 0; i < answer.count; i++)
    in.id |= (uint64_t)(answer.elements[i] + 1) << ELEMENT_BITS * i;
  return eco_intervene(world, in, error);
}

eco_tour eco_world_tour(const eco_world *world) {
  const eco_state *state = &world->state;
  const struct eco_guiding *guiding = eco_guiding_of(state->plan);
  int row = guide_row(state);
  if (row < 0) return (eco_tour){.profile = -1, .line = -1, .finished = true};
  eco_tour tour = {guiding->profile, guiding->species, eco_id_in(state, guiding->species, row),
                   .line = -1};
  const eco_guide *guide = the_guide(state);
  if (!guide) return tour;
  tour.profile = guide->mood.profile;
  tour.stop_count = guide->told.story_count;
  tour.line = eco_guide_speaking(guide, eco_clock_time(&state->clock, state->clock.tick));
  tour.walking = tour.stop_count && eco_latest_story(guide)->began < 0;
  tour.finished = tour.line < 0 && !tour.walking && !guide->mood.asked &&
                  (!eco_guide_has_more(state, guide) ||
                   (guide->mood.exhausted && !eco_story_of(state->plan)->happenings.count));
  return tour;
}

static const char *name_or(const eco_story *story, eco_word_id word, const char *default_value) {
  return word ? eco_name_of(story, word) : default_value;
}

static eco_stop_line spell_line(const eco_story *story, const eco_told_story *about,
                                const eco_told_line *line, eco_region *region, eco_error *error) {
  eco_speech speech;
  eco_say_line(&speech, story, about, line);
  eco_stop_line spelt = {.attitude = name_or(story, line->attitude, "neutral"),
                         .gesture = name_or(story, line->gesture, "talk"),
                         .effect = name_or(story, line->effect, "none"),
                         .artefact = eco_is_element(&line->pick)
                                         ? story->elements.items[line->pick.element].artefact
                                         : ""};
  spelt.element = eco_line_name(story, line, region, error);
  spelt.text = eco_region_format(region, error, "%s", speech.text);
  spelt.reason = eco_line_reason(story, about, line, region, error);
  return spelt;
}

static eco_region *fresh_region(eco_world *world, eco_error *error) {
  eco_error_clear(error);
  eco_region_free(&world->explanation);
  world->explanation = eco_region_make(&world->state.allocator);
  return &world->explanation;
}

static bool spell_stop(const eco_story *story, const eco_transcript *told, int index,
                       eco_stop *stop, eco_region *region, eco_error *error) {
  const eco_told_story *about = &eco_stories_of(told)[index];
  eco_stop_line *lines = ECO_NEW(region, eco_stop_line, about->line_count + 1, error);
  for (int i = 0; lines && i < about->line_count; i++)
    lines[i] = spell_line(story, about, &eco_lines_of(told)[about->first_line + i], region, error);
  *stop = (eco_stop){eco_name_of(story, story->places.items[about->place].name),
                     about->began < 0 ? (double)NAN : about->began, (double)about->distance, lines,
                     about->line_count};
  return !eco_failed(error);
}

bool eco_world_tour_stop(eco_world *world, int index, eco_stop *stop, eco_error *error) {
  eco_region *region = fresh_region(world, error);
  const eco_guide *guide = the_guide(&world->state);
  return guide && index >= 0 && index < guide->told.story_count &&
         spell_stop(story_of(world->model), &guide->told, index, stop, region, error);
}

bool eco_world_interview(eco_world *world, const char *profile, const char *question,
                         eco_stop *reply, eco_error *error) {
  eco_region *region = fresh_region(world, error);
  const eco_story *story = story_of(world->model);
  int number =
      check_guided(world->model, error) ? eco_profile_find(story, profile, ECO_NOWHERE, error) : -1;
  if (number < 0) return false;
  eco_transcript told = {0};
  eco_occasion occasion = {story,
                           &story->profiles.items[number],
                           &told,
                           .now = eco_world_about(world).time,
                           .scratch = region,
                           .error = error};
  eco_answer answer;
  bool given = eco_question_match(story, occasion.profile, question, &answer, region, error) &&
               eco_answer_compose(&occasion, &answer, 0) &&
               spell_stop(story, &told, 0, reply, region, error);
  eco_buffer_free(&told.stories, &region->allocator);
  eco_buffer_free(&told.lines, &region->allocator);
  return given;
}

eco_stop_choice eco_world_tour_choice(const eco_world *world, int index) {
  const eco_story *story = eco_story_of(world->state.plan);
  const eco_told_story *about = &eco_stories_of(&the_guide(&world->state)->told)[index];
  eco_stop_choice choice = {.rival = "", .rival_place = "", .answer = eco_is_answer(about)};
  for (int i = 0; i < ECO_SCORES; i++) choice.scores[i] = (double)about->scores[i];
  if (about->rival < 0) return choice;
  choice.rival = eco_name_of(story, story->elements.items[about->rival].name);
  choice.rival_place = eco_name_of(story, story->places.items[about->rival_place].name);
  choice.rival_score = (double)about->rival_score;
  return choice;
}

bool eco_world_tour_place(eco_world *world, int index, eco_place_info *place, eco_error *error) {
  eco_region *region = fresh_region(world, error);
  const eco_story *story = story_of(world->model);
  if (!story || index < 0 || index >= story->places.count) return false;
  const eco_story_place *own = &story->places.items[index];
  eco_speech speech;
  eco_say_word(&speech, story, own->name);
  *place = (eco_place_info){
      eco_name_of(story, own->name), eco_region_format(region, error, "%s", speech.text),
      eco_shared_value(&world->state, own->at.x), eco_shared_value(&world->state, own->at.y)};
  return !eco_failed(error);
}

bool eco_tour_distances(eco_world *world, double *distances, eco_error *error) {
  int row = guide_row(&world->state);
  return row >= 0 && eco_guide_distances(&world->state, row, distances, error);
}

/* A tour from a program: choosing and asking the guide, and saving or replaying in mid-story. */
#include "host/files.h"
#include "support.h"

static bool keep(void *context, const char *bytes, size_t size) {
  eco_bytes *all = context;
  char *grown = realloc(all->data, all->size + size + 1);
  if (!grown) return false;
  memcpy(grown + all->size, bytes, size);
  all->data = grown, all->size += size;
  return true;
}

static const char *last_words(eco_world *world) {
  eco_stop stop;
  assert_true(
      eco_world_tour_stop(world, eco_world_tour(world).stop_count - 1, &stop, &(eco_error){0}));
  return text_of("%s %s", stop.lines[stop.line_count - 1].text,
                 stop.lines[stop.line_count - 1].reason);
}

static trial island_with_questions(void) {
  eco_error error = {0};
  trial t = start_with(model_of("like: island"), (eco_world_options){.seed = 1, .logged = true});
  assert_false(eco_world_ask_guide(t.world, "weather", &error));
  take_steps(t, 50);
  assert_true(eco_world_choose_guide(t.world, "hunter", &error));
  take_steps(t, 300);
  assert_true(eco_world_choose_guide(t.world, "ecologist", &error));
  assert_int_equal(eco_world_tour(t.world).stop_count, 0);
  assert_int_equal(count_of(t, "guide"), 1);
  take_steps(t, 900);
  assert_true(eco_world_ask_guide(t.world, "weather", &error));
  take_steps(t, 20);
  assert_true(eco_world_question_guide(t.world, "what does the rain do?", &error));
  take_steps(t, 20);
  return t;
}

TEST(a_snapshot_goes_on_with_the_same_words) {
  trial t = island_with_questions();
  eco_bytes saved = {0};
  eco_error error = {0};
  assert_true(eco_world_save(t.world, keep, &saved, &error));
  trial loaded = {t.model, eco_world_restore(t.model, saved.data, saved.size, NULL, &error)};
  assert_non_null(loaded.world);
  for (int i = 0; i < 5; i++, take_steps(t, 400), take_steps(loaded, 400)) {
    assert_true(eco_world_hash(t.world) == eco_world_hash(loaded.world));
    assert_string_equal(last_words(t.world), last_words(loaded.world));
  }
  eco_world_destroy(loaded.world);
  free(saved.data);
}

TEST(a_replay_chooses_and_asks_again) {
  trial t = island_with_questions();
  eco_bytes saved = {0};
  eco_error error = {0};
  eco_replay_end end;
  assert_true(eco_world_save_replay(t.world, keep, &saved, &error));
  trial again = {t.model, eco_world_replay(t.model, saved.data, saved.size, NULL, &end, &error)};
  assert_non_null(again.world);
  take_steps(again, (int)end.steps);
  assert_true(eco_world_hash(again.world) == end.hash);
  eco_world_destroy(again.world);
  free(saved.data);
}

TEST(a_question_that_is_refused_changes_nothing) {
  trial t = after(100, 1, "{like: heritage, params: {granularity: 8}}");
  eco_error error = {0};
  assert_true(eco_world_ask_guide(t.world, "games", &error));
  while (eco_world_tour(t.world).stop_count < 2 || eco_world_tour(t.world).walking)
    take_steps(t, 10);
  uint64_t before = eco_world_hash(t.world);
  assert_false(eco_world_ask_guide(t.world, "games", &error));
  assert_non_null(strstr(error.message, "nothing more"));
  assert_true(eco_world_hash(t.world) == before);
}

TEST(a_question_breaks_into_a_story_and_an_interview_changes_nothing) {
  trial t = after(60, 1, "like: heritage");
  eco_error error = {0};
  eco_stop stop;
  uint64_t before = eco_world_hash(t.world);
  assert_true(eco_world_interview(t.world, "spanish", "who was Pakal", &stop, &error));
  assert_string_equal(stop.lines[0].element, "long_reign");
  assert_true(eco_world_hash(t.world) == before);
  assert_int_equal(eco_world_tour(t.world).line, 0);
  assert_true(eco_world_question_guide(t.world, "who was Pakal", &error));
  assert_int_equal(eco_world_tour(t.world).stop_count, 2);
  assert_int_equal(eco_world_tour(t.world).line, 0);
  assert_true(eco_world_tour_stop(t.world, 0, &stop, &error));
  assert_int_equal(stop.line_count, 1);
}

RUN_TESTS(CASE(a_question_breaks_into_a_story_and_an_interview_changes_nothing),
          CASE(a_snapshot_goes_on_with_the_same_words), CASE(a_replay_chooses_and_asks_again),
          CASE(a_question_that_is_refused_changes_nothing))

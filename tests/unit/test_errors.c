/* Bad scenarios: each gets its place, its cause and, where there is one, the likely fix. */
#include "support.h"

#define A "species:\n  a:\n    count: 3\n    "
#define MOVING A "motion: {speed: 1}\n    senses: {s: {see: a, range: 5}}\n    "

typedef struct {
  const char *yaml;
  int line, column;
  const char *message;
} mistake;

static void check(const mistake *m, eco_status status) {
  eco_error error = failure_of(m->yaml, 20);
  if (error.status != status || error.line != m->line || error.column != m->column ||
      !strstr(error.message, m->message))
    fail_msg("%s\ngave status %d at %d:%d: %s", m->yaml, (int)error.status, error.line,
             error.column, error.message);
  assert_string_equal(error.file, "test.yaml");
}

TEST(mistakes_are_placed_and_explained) {
  static const mistake mistakes[] = {
      {"", 1, 1, "the file is empty"},
      {"- a", 1, 1, "not a scenario"},
      {"title: x", 1, 1, "needs `species`"},
      {"format: 2\nnovelty: 1", 1, 9, "needs a newer Ecotone"},
      {"species:\n\ta: {}", 2, 1, "not tabs"},
      {"species: {a: {}\ntitle: x", 2, 1, "began on line 1"},
      {"species: {a: {}}\n---\ntitle: x", 3, 1, "a second document"},
      {"species: {a: *b}", 1, 14, "anchor `&b`"},
      {"species: &a {a: *a}", 1, 17, "finished anchor"},
      {"title: ééééééééééé\xff\nspecies: {a: {}}", 1, 19, "not text"},
      {A "count: 4", 4, 5, "duplicate key `count`: it is already on line 3"},
      {A "senses: {s: {see: a, rnage: 5}}", 4, 26, "unknown key `rnage`; did you mean `range`?"},
      {A "color: red", 4, 5, "did you mean `colour`?"},
      {A "colour: red", 4, 13, "\"#d55e00\""},
      {A "period:", 4, 5, "has no value"},
      {A "body: {solid: true}", 4, 19, "needs a `size`"},
      {A "body: wolff", 4, 11, "`wolf`"},
      {A "body: {size: 'uniform(1, 3)'}", 4, 19, "draw it once, in a trait"},
      {A "life: {stages: {a: {size: 1}, b: {size: 2}}}", 4, 38,
       "only one stage can begin at birth"},
      {MOVING "body: {size: 1, solid: true}", 6, 28, "cannot have a `motion`"},
      {MOVING "steer: [{surround: s}]", 6, 24, "{share: s, with: pack}"},
      {"walls: [{along: [[1, 2]]}]\n" A, 1, 17, "two points or more"},
      {"walls: [{along: [[1, 2], [101, 2]]}]\n" A, 1, 26, "outside"},
      {A "senses: {s: {see: a}}", 4, 17, "needs `range`"},
      {A "senses: {s: {range: 5}}", 4, 17, "what kind"},
      {A "senses: {s: {see: b, range: 5}}", 4, 23, "no species `b`"},
      {A "senses: {s: {see: a, range: 5 s}}", 4, 33, "must be a length, but `5 s` is a time"},
      {A "senses: {s: {see: a, range: -5}}", 4, 33, "must be at least 0"},
      {A "senses: {s: {see: a, range: 5, angle: 140}}", 4, 43, "write `deg`"},
      {A "senses: {s: {see: a, range: 5 furlongs}}", 4, 35, "unknown unit `furlongs`"},
      {A "senses: {s: {see: a, range: 5, self: maybe}}", 4, 42, "true or false"},
      {A "senses: {s: {see: a, range: 5, nearest: 2 * x}}", 4, 45, "one value for all"},
      {A "senses: {s: {see: a, range: 2,5}}", 4, 33, "write decimals with a point"},
      {A "traits: {t: normal(1, 2)}", 4, 17, "put quotes round"},
      {A "traits: {t: u, u: t}", 4, 14, "depends on itself"},
      {A "traits: {speed: 1}", 4, 14, "a meaning of its own"},
      {A "traits: {top-speed: 1}", 4, 14, "cannot be a name"},
      {A "traits: {t: 1}\n    drives: {t: 1}", 5, 14, "already a parameter, trait or drive"},
      {A "drives: {fear: 1 + 2 * faer}", 4, 28, "did you mean `fear`?"},
      {A "drives: {d: 'sqr(2)'}", 4, 18, "did you mean `sqrt`?"},
      {A "drives: {d: 'clamp(1, 2)'}", 4, 18, "write clamp(value, least, most)"},
      {A "drives: {d: x = 1}", 4, 19, "write == to compare"},
      {A "drives: {d: 1 +}", 4, 20, "the expression ends"},
      {A "drives: {d: x + 1 s}", 4, 19, "mixes a length with a time"},
      {A "drives: {d: 1 / 0}", 4, 17, "not a finite number"},
      {A "drives: {d: {jump_to: 1}}", 4, 17, "both `jump_to` and `when`"},
      {A "drives: {d: {range: [1, 0]}}", 4, 25, "wrong way round"},
      {A "drives: {h: 2, d: 1/h}", 4, 25, "both a unit and one of your names"},
      {A "drives: {d: target.x}", 4, 17, "only an act's"},
      {A "motion: {max_speed: 1, min_speed: 2}", 4, 39, "more than `max_speed`"},
      {A "period: 1.5", 4, 13, "whole number of the world's `step`"},
      {A "place: {circle: 80}", 4, 12, "outside the world's walls"},
      {A "place: {circle: 8, ring: 2}", 4, 24, "cannot share"},
      {A "place: {list: [[1, 2, 3]]}", 4, 20, "a pair"},
      {A "steer: [{wander: 1}]", 4, 12, "needs a `motion`"},
      {A "motion: {speed: 1, max_speed: 2}", 4, 35, "not both"},
      {A "acts: [{kill: a, within: 1, then: {joy: 1}}]", 4, 40, "no drive called `joy`"},
      {A "like: nowhere.yaml", 4, 11, "no file `nowhere.yaml`"},
      {A "like: hunt", 4, 11, "FILE#SPECIES"},
      {"species: {a: {like: b}, b: {like: a}}", 1, 21, "in a circle"},
      {MOVING "steer: [{choere: s}]", 6, 14, "did you mean `cohere`?"},
      {MOVING "steer: [{cohere: a}]", 6, 22, "no sense called `a`"},
      {MOVING "drives: {d: s.cuont}", 6, 17, "did you mean `s.count`?"},
      {"world: {edges: tours}\nspecies: {a: {}}", 1, 16, "did you mean `torus`?"},
      {"world: {step: 0}\nspecies: {a: {}}", 1, 15, "must be from"},
      {"species: {a: {count: 1e12}}", 1, 22, "100000000"},
      {"species: {a: {count: 9e7}, b: {count: 9e7}}", 1, 39, "the limit is 100000000"},
      {"params: {p: {value: 5, range: [0, 1]}}\nspecies: {a: {}}", 1, 21, "from 0 to 1"},
      {"params: {p: -1}\nspecies: {a: {count: p}}", 2, 22, "but it is -1"},
      {"params: {p: 9}\nworld: {size: p}\nspecies: {a: {}}\ntimeline: [{set: {p: 1}}]", 4, 19,
       "cannot change during a run"},
      {"species: {a: {}}\ntimeline: [{release: a}]", 2, 12, "needs `count`"},
      {"species: {a: {}}\nmeasures: {m: mean(a)}", 2, 21, "write mean(SPECIES, value)"},
  };
  for (int i = 0; i < ECO_COUNT_OF(mistakes); i++) check(&mistakes[i], ECO_BAD_INPUT);
}

TEST(a_value_that_stops_being_finite_names_the_agent_the_step_and_the_line) {
  static const mistake mistakes[] = {
      {A "place: {point: [index, 0]}\n    drives: {d: 1 / (1 * x + time - 5)}", 5, 17,
       "for a 2 at step 4"},
      {A "drives: {d: {start: 1e30, rate: d * 4}}", 4, 17, "for a 0 at step 5"},
      {A "traits: {t: sqrt(-1 - x)}", 4, 17, "`t` stopped being finite for a 0 at step 0"},
      {A "drives: {d: log(3 - time)}", 4, 17, "(at step 3)"},
      {A "place: {point: [1, 1]}\n    senses: {s: {see: a, range: 5, weight: 1 / distance}}\n    "
         "drives: {d: s.weight}",
       5, 44, "at step 1"},
      {MOVING "steer: [{wander: 1, weight: 1e30}]", 6, 12, "`steer` stopped"},
      {"params: {p: {value: 0, range: [0, 2]}}\nspecies: {a: {}}\ntimeline: [{every: 1, set: {p: p "
       "+ 1}}]",
       3, 32, "3 is not"},
  };
  for (int i = 0; i < ECO_COUNT_OF(mistakes); i++) check(&mistakes[i], ECO_RUN_FAILED);
}

TEST(a_value_that_is_not_used_cannot_fail) {
  static const char *const scenarios[] = {
      MOVING "steer: [{cohere: s, weight: 1/s.count}]",
      MOVING "steer: [{wander: 1, when: s.count > 0, weight: 1 / s.count}]",
      A "senses: {s: {see: a, range: 500, weight: 1 / distance}}\n    drives: {d: s.weight}",
      "species: {a: {motion: {speed: 1 / a.count}}}\ntimeline: [{at: 3, release: a, count: 2}]",
  };
  for (int i = 0; i < ECO_COUNT_OF(scenarios); i++)
    assert_string_equal(failure_of(scenarios[i], 20).message, "");
}

static const char *repeated(const char *piece, size_t times) {
  size_t length = strlen(piece);
  char *text = (char *)text_of("%*s", (int)(length * times), "");
  for (size_t i = 0; i < length * times; i++) text[i] = piece[i % length];
  return text;
}

TEST(limits_refuse_early) {
  const char *bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int i = 1; i < 12; i++)
    bomb = text_of("%sa%d: &a%d [%s]\n", bomb, i, i, repeated(text_of("*a%d, ", i - 1), 8));
  assert_non_null(strstr(failure_of(bomb, 0).message, "aliases written out"));
  assert_non_null(strstr(failure_of(repeated("[", 100000), 0).message, "nested too deeply"));
  assert_non_null(strstr(failure_of(text_of(A "drives: {d: %s1}", repeated("(", 1000)), 0).message,
                         "nested too deeply"));
  assert_non_null(strstr(failure_of(text_of(A "drives: {d: %s1}", repeated("-", 1000)), 0).message,
                         "nested too deeply"));
  assert_non_null(strstr(failure_of(text_of(A "drives: {d: %s1}", repeated("x+", 2040)), 0).message,
                         "in one chain"));
  assert_non_null(strstr(failure_of(text_of(A "drives: {d: %s1}", repeated("x+", 9000)), 0).message,
                         "at most 4096 bytes"));
  assert_non_null(
      strstr(failure_of(repeated("# padding\n", 1700000), 0).message, "at most 16777216 bytes"));
}

/* Whatever a few edits do to a good file, the result is a model or a message, and never a crash. */
TEST(damaged_scenarios_fail_cleanly) {
  static const char good[] =
      "params: {p: {value: 2 m, range: [0, 9]}}\nworld: {size: [30, 20], edges: torus}\nspecies:\n"
      "  a: &a {count: 9, place: {circle: 5}, traits: {t: 'normal(1, 0.1)'}, motion: {max_speed: "
      "t, noise: 1},\n"
      "      senses: {s: {see: [a, b], range: p, nearest: 3, weight: other.t / (1 + distance)}},\n"
      "      drives: {d: {jump_to: 1, when: s.count > 1, half_life: 2}}, acts: [{kill: b, within: "
      "1, then: {d: target.t}}],\n"
      "      steer: [{priority: [{evade: s}, {separate: s, within: 1}]}, {keep_inside: {box: "
      "9}}]}\n"
      "  b: {<<: *a, like: a, place: {list: [[1, 2], {at: [3, 4], with: {t: 2}}]}}\n"
      "timeline: [{at: 1, ramp: {p: 5}, over: 2}, {every: 2, release: b}]\nmeasures: {m: "
      "'groups(a, p) + mean(b, d)'}\n";
  static const char signs[] = "{}[]:,-'&*#()~ \n019abpstd./^";
  int accepted = 0;
  assert_string_equal(failure_of(good, 5).message, "");
  seed_random(6);
  for (int round = 0; round < 6000; round++) {
    char text[sizeof good];
    memcpy(text, good, sizeof good);
    for (int edits = 1 + random_below(2); edits; edits--) {
      char *at = text + random_below((int)strlen(text));
      size_t cut = (size_t)random_below(12);
      if (random_below(2) || cut > strlen(at))
        *at = signs[random_below(sizeof signs - 1)];
      else
        memmove(at, at + cut, strlen(at + cut) + 1);
    }
    eco_error error = failure_of(text, 5);
    accepted += !error.status;
    assert_true(!error.status || (error.line && *error.message));
  }
  assert_in_range(accepted, 100, 3000);
}

RUN_TESTS(CASE(mistakes_are_placed_and_explained),
          CASE(a_value_that_stops_being_finite_names_the_agent_the_step_and_the_line),
          CASE(a_value_that_is_not_used_cannot_fail), CASE(limits_refuse_early),
          CASE(damaged_scenarios_fail_cleanly))

/* Random small models against closed forms, at steps a hundredfold apart. A tolerance is four
 * standard errors. */
#include "support.h"

enum { MODELS = 4 };
static const int divisions[] = {1, 100};

#define EACH_MODEL_AND_STEP(model, fine)                                                           \
  for (uint64_t model = 1; model <= MODELS; model++)                                               \
    for (int way = 0, fine; way < 2 && (fine = divisions[way], seed_random(model), true);          \
         way++, end_worlds(NULL))

/* Kendall (1948). Each founder's line has its own mark. */
TEST(linear_birth_and_death_has_its_mean_and_its_chance_of_extinction) {
  enum { LINES = 6000, TIME = 3 };
  EACH_MODEL_AND_STEP(model, fine) {
    double birth = random_between(0.2, 1), death = random_between(0.2, 1),
           growth = exp((birth - death) * TIME);
    trial t = after(
        TIME * fine, model,
        text_of("world: {step: %g}\nspecies: {a: {count: %d, place: {point: [index / 100, 0]}, "
                "traits: {line: x}, life: {log: false, dies: {luck: happens(%.17g)}, "
                "breeds: {rate: %.17g, young: {line: parent.line}}}}}",
                1.0 / fine, LINES, death, birth));
    double variance = (birth + death) / (birth - death) * growth * (growth - 1),
           extinct = death * (growth - 1) / (birth * growth - death);
    assert_near(count_of(t, "a") / (double)LINES, growth, 4 * sqrt(variance / LINES));
    bool lasts[LINES] = {0};
    const double *lines = column_of(t, "a", "line");
    int ended = LINES;
    for (int i = 0; i < count_of(t, "a"); i++) {
      ended -= !lasts[(int)(lines[i] * 100 + 0.5)];
      lasts[(int)(lines[i] * 100 + 0.5)] = true;
    }
    assert_near(ended / (double)LINES, extinct, 4 * sqrt(extinct * (1 - extinct) / LINES));
  }
}

TEST(seeds_are_sown_at_any_rate_and_die_from_the_moment_that_they_fall) {
  EACH_MODEL_AND_STEP(model, fine) {
    double rate = random_between(2, 30), death = random_between(0.2, 1),
           expected = 500 * rate / death * (1 - exp(-2 * death));
    trial t = after(
        2 * fine, model,
        text_of("world: {step: %g}\nspecies: {tree: {count: 500, acts: {sow: seed, rate: %g}}, "
                "seed: {life: {dies: {rot: happens(%g)}}}}",
                1.0 / fine, rate, death));
    assert_near(count_of(t, "seed"), expected, 4 * sqrt(expected));
  }
}

/* Counts the events of one kind, or the deaths of one cause. */
static void tally(trial t, int steps, const char *const *names, double *counts, int count) {
  for (int step = 0; step < steps; step++) {
    take_steps(t, 1);
    size_t total;
    const eco_event *events = eco_world_events(t.world, &total);
    for (size_t i = 0; i < total; i++)
      for (int j = 0; j < count; j++)
        counts[j] += !strcmp(*events[i].detail ? events[i].detail
                                               : eco_model_event_kind(t.model, events[i].kind),
                             names[j]);
  }
}

TEST(causes_of_death_and_a_predator_compete_by_their_hazards) {
  enum { COUNT = 8000 };
  EACH_MODEL_AND_STEP(model, fine) {
    double rates[3], total = 0, counts[3] = {0};
    for (int i = 0; i < 3; i++) total += rates[i] = random_between(0.1, 1);
    trial t = start(
        model, text_of("world: {size: [%d, 1], step: %g}\nspecies:\n"
                       "  prey: {count: %d, place: &row {point: [index, 0]}, life: {dies: {a: "
                       "happens(%g), z: 'x >= 0 and happens(%g)'}}}\n"
                       "  foe: {count: %d, place: *row, acts: {kill: prey, within: 0.1, rate: %g}}",
                       COUNT, 1.0 / fine, COUNT, rates[0], rates[1], COUNT, rates[2]));
    tally(t, fine, (const char *[]){"a", "z", "kill"}, counts, 3);
    for (int i = 0; i < 3; i++) {
      double share = rates[i] / total * (1 - exp(-total));
      assert_near(counts[i] / COUNT, share, 4 * sqrt(share * (1 - share) / COUNT));
    }
  }
}

TEST(causes_that_hold_outright_have_even_odds) {
  double counts[2] = {0};
  tally(start(1, "species: {s: {count: 10000, life: {dies: {a: true, b: x >= 0}}}}"), 1,
        (const char *[]){"a", "b"}, counts, 2);
  assert_near(counts[0], 5000, 200);
  assert_near(counts[0] + counts[1], 10000, 0);
}

/* From `hub` it goes to `left` or `right` and back, so many steps hold several moves. */
TEST(a_states_exits_compete_and_every_move_is_counted) {
  enum { COUNT = 6000, TIME = 3 };
  EACH_MODEL_AND_STEP(model, fine) {
    double left = random_between(0.1, 1), right = random_between(0.1, 1),
           back = random_between(0.1, 1), counts[2] = {0};
    trial t = start(
        model, text_of("world: {step: %g}\nspecies: {a: {count: %d, brain: {start: hub, graph: {\n"
                       "  hub: {next: [{left: happens(%g)}, {right: happens(%g)}]},\n"
                       "  left: {log: true, next: {hub: happens(%g)}},\n"
                       "  right: {log: true, until: happens(%g), then: hub}}}}}\nmeasures: {hub: "
                       "'mean(a, state.hub)'}",
                       1.0 / fine, COUNT, left, right, back, back));
    tally(t, TIME * fine, (const char *[]){"left", "right"}, counts, 2);
    double all = left + right + back, settled = back / all,
           time_in_hub = settled * TIME + (1 - settled) * (1 - exp(-all * TIME)) / all;
    assert_near(measure_of(t, "hub"), settled + (1 - settled) * exp(-all * TIME), 2 / sqrt(COUNT));
    assert_near(counts[0], COUNT * left * time_in_hub, 4 * sqrt(COUNT * left * time_in_hub));
    assert_near(counts[1], COUNT * right * time_in_hub, 4 * sqrt(COUNT * right * time_in_hub));
  }
}

TEST(stays_are_drawn_once_and_add_up_between_thoughts) {
  for (int way = 0; way < 2; way++) {
    int fine = divisions[way];
    trial t = start(
        1,
        text_of(
            "world: {step: %g}\nspecies:\n"
            "  a: {count: 4000, brain: {start: s, graph: {s: {timeout: 'uniform(0, 20)', then: e}, "
            "e: {end: true}}}}\n"
            "  b: {count: 4000, brain: {start: s, habits: {s: {lasts: 'uniform(0, 20)'}, e: "
            "{chance: 1}}}}\n"
            "  c: {count: 1, brain: {start: s, graph: {s: {timeout: 2.4, log: true, then: s}}}}\n"
            "measures: {a: 'mean(a, state.e)', b: 'mean(b, state.e)'}",
            1.0 / fine));
    take_steps(t, 5 * fine + 1);
    assert_near(measure_of(t, "a"), 0.25, 0.03);
    assert_near(measure_of(t, "b"), 0.25, 0.03);
    take_steps(t, 92 * fine);
    assert_int_equal(eco_world_event_total(t.world, 0), 40);
  }
}

TEST(the_first_state_lasts_as_long_as_it_does_later) {
  trial t = start(1, "species: {a: {count: 1, brain: {start: s, graph: {s: {timeout: 3, then: t}, "
                     "t: {timeout: 3, then: s}}}}}\nmeasures: {s: 'mean(a, state.s)'}");
  for (int step = 0; step < 12; step++) {
    take_steps(t, 1);
    assert_near(measure_of(t, "s"), step % 6 < 3, 0);
  }
}

/* The mean relative speed of two that go straight, in any direction. */
static double closing_speed(double a, double b) {
  double sum = 0;
  for (int i = 0; i < 360; i++)
    sum += sqrt(a * a + b * b - 2 * a * b * cos((i + 0.5) * M_PI / 180));
  return sum / 360;
}

/* Hutchinson and Waser (2007): a target is met at 2 r v times the density. Each step of the coarse
 * run is several times the reach. */
TEST(encounters_follow_the_ideal_gas) {
  enum { PREY = 3000, FOES = 150, TIME = 12, SIZE = 600 };
  EACH_MODEL_AND_STEP(model, fine) {
    double reach = random_between(0.5, 2), slow = random_between(0, 6),
           fast = random_between(6, 20);
    trial t =
        after(TIME / 2 * fine, model,
              text_of("world: {size: %d, edges: torus, step: %g}\nspecies:\n"
                      "  prey: {count: %d, motion: {speed: %g}}\n"
                      "  foe: {count: %d, motion: {speed: %g}, acts: {kill: prey, within: %g}}",
                      SIZE, 2.0 / fine, PREY, slow, FOES, fast, reach));
    double left = exp(-(2 * reach * closing_speed(slow, fast) * TIME + M_PI * reach * reach) *
                      FOES / SIZE / SIZE);
    assert_near(count_of(t, "prey") / (double)PREY, left, 4 * sqrt(left * (1 - left) / PREY));
  }
}

/* One walks 20 m past a row of posts, 0.6 m off, so each is within 1 m for 1.6 m of the way. */
static trial walk_past(int fine, const char *keys) {
  return after(fine, 1,
               text_of("world: {size: [30, 4000], step: %g}\nspecies:\n"
                       "  post: {count: 3000, place: {point: ['5 + 5 * mod(index, 3)', '4 * "
                       "floor(index / 3) + 1.6']}, drives: {dose: {start: 0}}}\n"
                       "  walker: {count: 1000, place: {point: [0, '4 * index + 1'], heading: 0}, "
                       "motion: {speed: 2}, acts: {affect: post, within: 1, %s}}\n"
                       "measures: {dose: 'mean(post, dose)'}",
                       10.0 / fine, keys));
}

TEST(a_dose_follows_the_time_in_reach) {
  for (int way = 0; way < 2; way++) {
    assert_near(measure_of(walk_past(divisions[way], "does: {dose: target.dose + dt}"), "dose"),
                0.8, 1e-3);
    assert_near(
        measure_of(walk_past(divisions[way], "angle: 180 deg, does: {dose: target.dose + dt}"),
                   "dose"),
        0.4, 1e-3);
    assert_near(
        measure_of(walk_past(divisions[way], "rate: 3, does: {dose: target.dose + 1}"), "dose"),
        2.4, 0.12);
  }
}

TEST(a_stride_may_go_several_times_round_a_torus) {
  for (int way = 0; way < 2; way++) {
    trial t = after(divisions[way], 1,
                    text_of("world: {size: 10, edges: torus, step: %g}\nspecies:\n"
                            "  post: {place: {list: [[5, 5]]}, drives: {dose: {start: 0}}}\n"
                            "  a: {place: {list: [{at: [1, 5], heading: 0}]}, motion: {speed: 30}, "
                            "acts: {affect: post, within: 1, does: {dose: target.dose + dt}}}",
                            1.0 / divisions[way]));
    assert_near(column_of(t, "post", "dose")[0], 0.2, 1e-4);
  }
}

TEST(an_event_at_a_rate_is_logged_at_that_rate) {
  for (int way = 0; way < 2; way++) {
    trial t =
        after(3 * divisions[way], 1,
              text_of("world: {step: %g}\nspecies: {a: {count: 2000, events: {call: happens(2)}}}",
                      1.0 / divisions[way]));
    assert_near(eco_world_event_total(t.world, 0), 12000, 4 * sqrt(12000));
  }
}

TEST(a_rate_takes_the_age_at_mid_step) {
  for (int way = 0; way < 2; way++) {
    trial t =
        after(5 * divisions[way], 1,
              text_of("world: {step: %g}\nspecies:\n"
                      "  a: {count: 10000, life: {dies: {wear: happens(age / 10 / 1 s / 1 s)}}}\n"
                      "  b: {count: 10000, life: {dies: {wear: age > 2 and happens(0.3)}}}",
                      1.0 / divisions[way]));
    assert_near(count_of(t, "a") / 10000.0, exp(-1.25), 0.018);
    assert_near(count_of(t, "b") / 10000.0, exp(-0.9), 0.02);
  }
}

TEST(remains_and_seeds_of_a_longer_period_are_at_risk_from_when_they_come) {
  for (int way = 0; way < 2; way++) {
    trial t = after(
        2 * divisions[way], 1,
        text_of(
            "world: {step: %g}\nfields: {soil: {cell: 100, level: {half_life: log(2)}}}\nspecies:\n"
            "  egg: {count: 20000, life: {dies: {hatching: happens(1)}, remains: larva}}\n"
            "  larva: {life: {dies: {luck: happens(1)}}}\n"
            "  tree: {count: 3000, acts: [{sow: seed, rate: 1}, {water: soil, rate: 1, amount: "
            "1}]}\n"
            "  seed: {period: 1, life: {dies: {rot: happens(1)}}}\nmeasures: {soil: 'mean(soil, "
            "level)'}",
            1.0 / divisions[way]));
    assert_near(count_of(t, "larva"), 20000 * 2 * exp(-2), 250);
    assert_near(count_of(t, "seed"), 3000 * (1 - exp(-2)), 200);
    assert_near(measure_of(t, "soil"), 3000 * (1 - exp(-2)), 150);
  }
}

TEST(a_drawn_stay_may_be_shorter_than_a_step) {
  for (int way = 0; way < 2; way++) {
    trial t = after(
        8 * divisions[way], 1,
        text_of("world: {step: %g}\nspecies: {a: {count: 6000, brain: {start: well, graph: {"
                "well: {next: {ill: happens(1)}}, ill: {timeout: 'uniform(0, 1)', then: well}}}}}\n"
                "measures: {ill: 'mean(a, state.ill)'}",
                1.0 / divisions[way]));
    assert_near(measure_of(t, "ill"), 1.0 / 3, 0.025);
  }
}

TEST(nobody_creeps_through_a_wall_or_into_water) {
  static const char *const barriers[] = {
      "walls: {along: [[o, o - 500], [o, o + 500]]}",
      "terrain: {height: o - x, water: 0, cell: world.width / 200}"};
  for (int i = 0; i < 4; i++, end_worlds(NULL)) {
    trial t = after(1500, 1,
                    text_of("params: {o: %d}\nworld: {size: 2 * o, step: 0.1}\n%s\n"
                            "species: {a: {count: 60, place: {point: [o - 5, o]}, steer: {seek: [o "
                            "+ 30, o]}, motion: {max_speed: 1, noise: 30 deg}}}\n"
                            "measures: {beyond: 'most(a, x) - o'}",
                            i / 2 ? 500000 : 600, barriers[i % 2]));
    assert_near(measure_of(t, "beyond"), -0.4, 0.5);
  }
}

TEST(two_that_heed_each_other_settle_at_a_long_step) {
  trial t = after(60, 1,
                  "world: {edges: open, step: 10}\nspecies:\n"
                  "  a: {count: 2, senses: {s: {see: kin, range: 1e4}}, steer: {align: s, "
                  "match_speed: true, weight: 2}, motion: {speed: 1}}\n"
                  "  b: {count: 2, senses: {s: {see: kin, range: 1e4}}, steer: {cohere: s}, "
                  "motion: {max_speed: 5, drag: 1}}\n"
                  "measures: {aligned: polarisation(a), speed: 'most(b, speed)'}");
  assert_near(measure_of(t, "aligned"), 1, 1e-4);
  assert_near(measure_of(t, "speed"), 0, 1e-4);
}

TEST(seeds_fall_apart_far_from_the_origin) {
  trial t = after(2, 1,
                  "world: {size: 1000 km}\nspecies:\n"
                  "  tree: {count: 1, place: {point: [9e5, 9e5]}, acts: {sow: seed, seeds: 900, "
                  "scatter: 0.03, when: time == 0}, senses: {s: {see: seed, range: 0.02}}}\n"
                  "  seed: {}\nmeasures: {near: 'mean(tree, s.count)'}");
  assert_near(measure_of(t, "near"), 400, 60);
}

TEST(affect_reaches_every_target_and_a_kill_stops_when_told) {
  trial t =
      after(1, 1,
            "species:\n  crowd: {count: 100, drives: {hit: {start: 0}}}\n  prey: {count: 100}\n"
            "  a: {count: 2, drives: {fed: {start: 0}}, acts: [{affect: crowd, within: 999, does: "
            "{hit: target.hit + 1}},\n"
            "      {kill: prey, within: 999, when: fed < 3, then: {fed: fed + 1}}]}\n"
            "  b: {count: 1, drives: {fed: {start: 0}}, acts: {kill: prey, within: 999, when: "
            "state.hunt, then: {fed: fed + 1}},\n"
            "      brain: {start: hunt, graph: {hunt: {until: fed >= 5, then: rest}, rest: {end: "
            "true}}}}\n"
            "measures: {least: 'least(crowd, hit)', most: 'most(crowd, hit)'}");
  assert_near(measure_of(t, "least"), 2, 0);
  assert_near(measure_of(t, "most"), 2, 0);
  assert_int_equal(count_of(t, "prey"), 100 - 2 * 3 - 5);
}

TEST(a_litter_of_none_is_an_attempt) {
  trial t = after(3, 1,
                  "species: {a: {count: 5, drives: {tries: {start: 0}}, life: {breeds: {when: "
                  "tries < 2, litter: 0, then: {tries: tries + 1}}}}}");
  assert_int_equal(count_of(t, "a"), 5);
  assert_near(column_of(t, "a", "tries")[4], 2, 0);
}

TEST(a_source_and_its_decay_are_taken_together) {
  EACH_MODEL_AND_STEP(model, fine) {
    double half_life = random_between(0.3, 5), rate = random_between(0.1, 9),
           decay = log(2) / half_life, expected = rate / decay * (1 - exp(-decay * 4));
    trial t = after(
        4 * fine, model,
        text_of("params: {h: %.17g, r: %.17g}\nworld: {size: 40, edges: torus, step: %g}\n"
                "signals: {grid: {grid: true, cell: 4, half_life: h}, puffs: {half_life: h}}\n"
                "fields: {soil: {cell: 20, level: {half_life: h, rate: r}}}\n"
                "species: {a: {count: 1, exudes: {grid: r, puffs: r}, drives: {own: {rate: r - own "
                "* log(2) / h}, "
                "dosed: {half_life: h, rate: r}}}}\n"
                "measures: {m0: grid.amount, m1: puffs.amount, m2: 'mean(soil, level)', m3: "
                "'mean(a, own)', m4: 'mean(a, dosed)'}",
                half_life, rate, 1.0 / fine));
    for (int i = 0; i < 5; i++) assert_near(measure_of(t, text_of("m%d", i)) / expected, 1, 1e-3);
  }
}

TEST(no_gain_is_too_small_to_count) {
  trial t =
      after(20000, 1,
            "world: {size: 10, step: 1 ms}\nsignals: {s: {grid: true, cell: 5, half_life: 1 day}}\n"
            "fields: {soil: {cell: 10, level: {start: 100, rate: 1e-3}}}\n"
            "species:\n  b: {count: 1, drives: {worn: {start: 100}}}\n"
            "  oak: {count: 1, plant: {radius: 10, growth: 1 day}}\n"
            "  a: {count: 1, exudes: {s: (time == 0) / dt}, drives: {fat: {start: 100, rate: "
            "-1e-3}, fed: {start: 100}, old: {start: 1, half_life: 1 day}},\n"
            "      acts: [{water: soil, amount: 1e-6}, {affect: b, within: 99, does: {worn: "
            "target.worn + 1e-6}, then: {fed: fed + 1e-6}}]}\n"
            "measures: {soil: 'mean(soil, level)', s: s.amount}");
  assert_near(column_of(t, "a", "fat")[0], 99.98, 1e-5);
  assert_near(column_of(t, "a", "fed")[0], 100.02, 1e-5);
  assert_near(column_of(t, "b", "worn")[0], 100.02, 1e-5);
  assert_near(measure_of(t, "soil"), 100.04, 1e-5);
  assert_near(column_of(t, "a", "old")[0], exp2(-20.0 / 86400), 1e-7);
  assert_near(column_of(t, "oak", "radius")[0], 2 + 10 * 20.0 / 86400, 1e-6);
  assert_near(measure_of(t, "s"), exp2(-20.0 / 86400), 4e-4);
}

TEST(steering_settles_at_any_step) {
  static const char *const ways[] = {
      "steer: {arrive: [30, 0], weight: 3}, motion: {max_speed: 5}",
      "steer: {arrive: [30, 0], slow_within: 1, weight: 9}, motion: {max_speed: 5, response: 0.1}",
      "steer: {follow: [30, 0], weight: 4}, motion: {max_speed: 5, drag: 0.5}",
      "think_every: 2 * dt, steer: {arrive: [30, 0], weight: 3}, motion: {max_speed: 5, drag: 3}"};
  static const double steps[] = {0.1, 1, 10};
  for (int i = 0; i < 3 * ECO_COUNT_OF(ways); i++, end_worlds(NULL)) {
    trial t = after((int)(600 / steps[i % 3]), 1,
                    text_of("world: {edges: open, step: %g}\n"
                            "species: {a: {count: 1, place: {point: [0, 0], speed: 0}, %s}}",
                            steps[i % 3], ways[i / 3]));
    assert_near(column_of(t, "a", "x")[0], 30, 1e-3);
    assert_near(column_of(t, "a", "speed")[0], 0, 1e-3);
  }
}

TEST(drag_gives_one_terminal_speed) {
  for (int way = 0; way < 2; way++) {
    trial t = after(20 * divisions[way], 1,
                    text_of("world: {edges: open, step: %g}\nspecies: {a: {count: 1, "
                            "steer: {seek: [1e6, 50], normalise: true, weight: 2}, motion: "
                            "{max_speed: 99, drag: 1}}}",
                            2.0 / divisions[way]));
    assert_near(column_of(t, "a", "speed")[0], 2 / log(2), 1e-3);
  }
}

/* The same draws are made in both places. The animals keep a few centimetres apart, which is less
 * than a float can tell 900 km out. */
TEST(a_model_does_the_same_900_km_from_the_origin) {
  enum { COUNT = 30 };
  EACH_MODEL_AND_STEP(model, fine) {
    double speed = random_between(0.002, 0.02), range = random_between(0.1, 0.3);
    trial runs[2];
    for (int far = 0; far < 2; far++)
      runs[far] =
          after(5 * fine, model,
                text_of("world: {size: 1000 km, step: %g}\nspecies: {a: {count: %d, place: {point: "
                        "[%d + index / 8, %d]}, "
                        "senses: {s: {see: a, range: %g}}, drives: {gap: s.distance}, steer: "
                        "{cohere: s, weight: 0.01}, motion: {speed: %g}}}",
                        1.0 / fine, COUNT, 8 + far * 900000, 8 + far * 900000, range + 0.1, speed));
    const double *near = column_of(runs[0], "a", "gap"), *far = column_of(runs[1], "a", "gap");
    for (int i = 0; i < COUNT; i++) assert_near(far[i], near[i], 1e-4);
  }
}

TEST(a_crawl_crosses_the_seam_of_a_large_torus) {
  trial t =
      after(1000, 1,
            "world: {size: 1000 km, edges: torus}\nspecies: {a: {count: 1, place: {point: [1, 5], "
            "heading: 180 deg}, motion: {speed: 3 mm/s}}}");
  assert_near(column_of(t, "a", "x")[0], 1e6 - 2, 0.04);
}

TEST(what_is_not_a_number_fails_in_a_condition) {
  static const char *const failing[] = {"sqrt(n) > 0",          "not log(n)",
                                        "max(sqrt(n), 0) > 1",  "if(0 / (n + 1), 1, 0)",
                                        "happens(sqrt(n))",     "x >= 0 and n ^ 0.3 == 2",
                                        "chance(mod(1, n + 1))"},
                           *const sound[] = {"n > 0 and sqrt(n) > 1", "sqrt(n) > 1 and n > 0",
                                             "n < 0 or log(n) > 1", "if(n > 0, sqrt(n) > 1, 0)",
                                             "1 / (n + 1) < 0"};
  const char *form = "species: {a: {count: 3, traits: {n: -1}, life: {dies: {odd: '%s'}}}}";
  for (int i = 0; i < ECO_COUNT_OF(failing); i++)
    if (failure_of(text_of(form, failing[i]), 1).status != ECO_RUN_FAILED)
      fail_msg("%s", failing[i]);
  for (int i = 0; i < ECO_COUNT_OF(sound); i++)
    assert_string_equal(failure_of(text_of(form, sound[i]), 1).message, "");
  assert_true(isnan(measure_of(
      start(1, "species: {a: {count: 3}}\nmeasures: {m: 'count(a, sqrt(-1 - x) > 1)'}"), "m")));
}

RUN_TESTS(CASE(linear_birth_and_death_has_its_mean_and_its_chance_of_extinction),
          CASE(seeds_are_sown_at_any_rate_and_die_from_the_moment_that_they_fall),
          CASE(causes_of_death_and_a_predator_compete_by_their_hazards),
          CASE(causes_that_hold_outright_have_even_odds),
          CASE(a_states_exits_compete_and_every_move_is_counted),
          CASE(stays_are_drawn_once_and_add_up_between_thoughts),
          CASE(the_first_state_lasts_as_long_as_it_does_later),
          CASE(encounters_follow_the_ideal_gas), CASE(a_dose_follows_the_time_in_reach),
          CASE(a_rate_takes_the_age_at_mid_step),
          CASE(remains_and_seeds_of_a_longer_period_are_at_risk_from_when_they_come),
          CASE(a_drawn_stay_may_be_shorter_than_a_step),
          CASE(nobody_creeps_through_a_wall_or_into_water),
          CASE(two_that_heed_each_other_settle_at_a_long_step),
          CASE(seeds_fall_apart_far_from_the_origin),
          CASE(a_stride_may_go_several_times_round_a_torus),
          CASE(an_event_at_a_rate_is_logged_at_that_rate),
          CASE(affect_reaches_every_target_and_a_kill_stops_when_told),
          CASE(a_litter_of_none_is_an_attempt), CASE(a_source_and_its_decay_are_taken_together),
          CASE(no_gain_is_too_small_to_count), CASE(steering_settles_at_any_step),
          CASE(drag_gives_one_terminal_speed), CASE(a_model_does_the_same_900_km_from_the_origin),
          CASE(a_crawl_crosses_the_seam_of_a_large_torus),
          CASE(what_is_not_a_number_fails_in_a_condition))

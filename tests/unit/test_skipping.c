/* Work that is spared where nobody needs it must change nothing. Each test sets the short way
 * beside a scenario that has to take the long one. */
#include "model/model.h"
#include "space/index.h"
#include "support.h"

static trial start_at_width(const char *yaml, int simd) {
  eco_world_options options = eco_world_defaults();
  options.simd = eco_simd_name((eco_simd)simd);
  return start_with(model_of(yaml), options);
}

static void assert_same_column(trial a, trial b, const char *name) {
  assert_memory_equal(column_of(a, "a", name), column_of(b, "a", name),
                      (size_t)count_of(a, "a") * sizeof(double));
}

static int skips_in(trial t) {
  const eco_program *program = &t.model->behaviours[species_of(t, "a")].step.program;
  int skips = 0;
  for (int i = 0; i < program->code.count; i++)
    skips += program->code.items[i].op == ECO_OP_SKIP_UNLESS_ANY ||
             program->code.items[i].op == ECO_OP_SKIP_IF_ALL;
  return skips;
}

/* The line sweeps north through the sorted rows, so a batch is first wholly on one side of it, then
 * on both, and then on the other. A drive of their own keeps the arms from being skipped. */
TEST(an_arm_that_no_agent_of_a_batch_takes_is_skipped_unnoticed) {
  const char *form =
      "world: {size: 100 m, step: 1 s}\n"
      "species:\n"
      "  a:\n"
      "    count: %d\n"
      "    motion: {speed: 1 m/s}\n"
      "    traits: {mark: 'uniform(0, 1)'}\n"
      "    senses: {near: {see: a, range: 6 m}, far: {see: a, range: 9 m, weight: other.mark}}\n"
      "    drives:\n"
      "      picked: 'if(y < time * 10 m/s, if(mark < 0.9, near.focus.mark, far.weight),\n"
      "                  exp(sin(mark) * cos(mark)))'\n"
      "      both: 'y > time * 10 m/s and atan2(mark, 2) + log(mark + 3) + sin(mark + 1) > 2.3'\n"
      "%s";
  const char *kept = "      kept: near.focus.mark + far.weight + exp(sin(mark) * cos(mark)) +\n"
                     "            (atan2(mark, 2) + log(mark + 3) + sin(mark + 1))\n";
  for (int simd = 0; simd < ECO_SIMD_COUNT; simd++)
    for (int count = 1; count < 2000 && eco_simd_supported((eco_simd)simd); count *= 35) {
      trial quick = start_at_width(text_of(form, count, ""), simd),
            plain = start_at_width(text_of(form, count, kept), simd);
      assert_true(skips_in(quick) >= skips_in(plain) + 3);
      for (int step = 0; step < 12; step++) {
        take_steps(quick, 1), take_steps(plain, 1);
        assert_same_column(quick, plain, "picked"), assert_same_column(quick, plain, "both");
      }
    }
}

TEST(a_sight_that_is_asked_only_for_its_best_and_a_few_finds_the_same_among_cover) {
  const char *form =
      "world: {size: 100 m}\n"
      "walls: [{along: [[20, 50], [80, 55]]}]\n"
      "species:\n"
      "  rock: {body: {shape: rock, size: 2 m, solid: true}, count: 150, active: false}\n"
      "  b: {count: 3000, traits: {mark: 'floor(uniform(0, 9))'}}\n"
      "  a:\n"
      "    count: 60\n"
      "    senses: {s: {see: b, range: 20 m, %s}}\n"
      "    drives: {far: s.distance, side: s.bearing, few: 'min(s.count, %d)', %s}\n";
  const char *ways[] = {"where: other.mark > 6", "weight: other.mark",
                        "weight: other.mark / distance, through: true", "through: true"};
  for (int way = 0; way < 2 * ECO_COUNT_OF(ways); way++) {
    int few = way % 2 ? 40 : 2;
    trial plain = after(1, 1, text_of(form, ways[way / 2], few, "all: s.count, at: s.centre.x"));
    for (int simd = 0; simd < ECO_SIMD_COUNT && eco_simd_supported((eco_simd)simd); simd++) {
      trial quick = start_at_width(text_of(form, ways[way / 2], few, ""), simd);
      take_steps(quick, 1);
      assert_same_column(quick, plain, "far"), assert_same_column(quick, plain, "side");
      assert_same_column(quick, plain, "few");
    }
    end_worlds(NULL);
  }
}

enum { AGENTS = 20000, COLUMNS = 17, ROOM = AGENTS + ECO_MAX_LANES };

static void assert_cells_hold_their_agents(const eco_index *index, float *const *columns) {
  assert_int_equal(index->start[0], 0);
  for (int cell = 0; cell < index->x.cells * index->y.cells; cell++)
    for (int row = index->start[cell]; row < index->start[cell + 1]; row++) {
      assert_int_equal(eco_axis_slice(&index->y, columns[1][row]), cell / index->x.cells);
      assert_int_equal(eco_axis_slice(&index->x, columns[0][row]), cell % index->x.cells);
      for (int c = 2; c < COLUMNS; c++) assert_true(columns[c][row] == columns[0][row] + (float)c);
    }
  assert_int_equal(index->start[(size_t)index->x.cells * (size_t)index->y.cells], index->count);
}

/* There are so many that a few spares serve all the columns. */
TEST(after_deaths_alone_the_index_is_right_and_nobody_moves) {
  static float room[2 * COLUMNS][ROOM];
  float *columns[COLUMNS], *spares[COLUMNS];
  for (int c = 0; c < COLUMNS; c++) columns[c] = room[c], spares[c] = room[COLUMNS + c];
  seed_random(1);
  for (int row = 0; row < AGENTS; row++) {
    for (int c = 0; c < 2; c++) columns[c][row] = (float)floor(random_between(0, 200));
    for (int c = 2; c < COLUMNS; c++) columns[c][row] = columns[0][row] + (float)c;
  }
  eco_allocator allocator = eco_allocator_or_default(NULL);
  eco_index index = {0};
  for (int count = AGENTS; count > AGENTS - 5; count--) {
    eco_sorting sorting = {columns[0], columns[1], count, 3, COLUMNS, .allocator = &allocator};
    assert_true(eco_index_build(&index, &sorting, &(eco_error){0}));
    assert_int_equal(index.moved, count == AGENTS);
    eco_index_arrange(&index, &sorting, columns, spares);
    assert_cells_hold_their_agents(&index, columns);
    for (int c = 0, dead = random_below(count); c < COLUMNS; c++)
      memmove(columns[c] + dead, columns[c] + dead + 1, (size_t)(count - dead - 1) * sizeof(float));
  }
  eco_index_free(&index, &allocator);
}

RUN_TESTS(CASE(an_arm_that_no_agent_of_a_batch_takes_is_skipped_unnoticed),
          CASE(a_sight_that_is_asked_only_for_its_best_and_a_few_finds_the_same_among_cover),
          CASE(after_deaths_alone_the_index_is_right_and_nobody_moves))

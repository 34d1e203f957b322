/* Draws control steps and reads their terms, with the same expressions as a simulation does. */
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "expr/parse.h"
#include "expr/standalone.h"
#include "expr/substitute.h"
#include "parts/motion/steps.h"
#include "selection/selection.h"

enum { USUAL_CONTROLS = 200, FEWEST_CONTROLS = 10, QUICK_ROWS = 2000000, MOST_VALUES = 500000000 };

/* The program's columns. All rows of a stratum have the same, but for IS_REAL. */
enum { IS_REAL = ECO_Y + 1, HEADING, LENGTH, TURN, END_X, END_Y, HOME_X, HOME_Y, COLUMNS };

static eco_expr real_or(eco_graph *g, int column, eco_expr control) {
  return ex_if(g, eco_column_value(g, IS_REAL), eco_column_value(g, column), control);
}

static eco_candidate candidate_of(eco_selection *s, eco_plan *plan) {
  eco_graph *g = &plan->graph;
  eco_expr length =
               eco_parse(g, &plan->scope, eco_selection_lengths(s, g->error), ECO_NOWHERE, 1).expr,
           turn = eco_parse(g, &plan->scope, "uniform(-pi, pi)", ECO_NOWHERE, 2).expr;
  eco_candidate step = {real_or(g, LENGTH, length), .turn = real_or(g, TURN, turn)};
  step.way = vec_at_angle(g, ex_add(g, eco_column_value(g, HEADING), step.turn));
  eco_vector end = vec_add(g, eco_plan_here(plan), vec_scale(g, step.way, step.length));
  step.end = (eco_vector){real_or(g, END_X, end.x), real_or(g, END_Y, end.y)};
  return step;
}

/* The results are a row's values, and then whether the step cannot be taken. */
static bool describe_rows(eco_selection *s, eco_plan *plan, eco_expr *results) {
  eco_graph *g = &plan->graph;
  eco_candidate step = candidate_of(s, plan);
  eco_scope animal = {.outer = &plan->land}, scope = {.outer = &animal};
  const char *const names[] = {"x", "y", "home_x", "home_y"};
  const int columns[] = {ECO_X, ECO_Y, HOME_X, HOME_Y};
  for (int i = 0; i < ECO_COUNT_OF(names); i++)
    eco_scope_define(g, &animal, NULL, names[i], eco_column_value(g, columns[i]), ECO_LENGTH);
  eco_expr *extras = results + s->terms.count;
  extras[ECO_STEP_X] = step.end.x, extras[ECO_STEP_Y] = step.end.y;
  extras[ECO_STEP_LENGTH] = step.length, extras[ECO_STEP_TURN] = step.turn;
  extras[ECO_STEP_EXTRAS] = eco_candidate_define(plan, &scope, step);
  for (int i = 0; i < s->terms.count && !eco_failed(g->error); i++) {
    eco_selection_term term = s->terms.items[i];
    results[i] = eco_parse(g, &scope, term.formula, term.site, eco_text_hash(term.name)).expr;
    if (!eco_failed(g->error) && !eco_needs_no_world(g, results[i]))
      eco_reject(g->error, term.site,
                 "a term can use the step, `x`, `y`, `home_x`, `home_y`, and layers that do not "
                 "change with time");
  }
  return !eco_failed(g->error);
}

typedef struct {
  eco_standalone program;
  float columns[COLUMNS][ECO_REGISTER_SIZE];
  float results[ECO_MOST_TERMS + ECO_STEP_EXTRAS + 1][ECO_REGISTER_SIZE];
  uint32_t keys[ECO_REGISTER_SIZE];
} reader;

static void fill_columns(reader *r, const eco_selection *s, eco_real_step step) {
  eco_position corner = s->method.corner, home = s->homes[step.animal];
  double east = step.to.x - step.from.x, north = step.to.y - step.from.y,
         along = eco_cos(step.heading), across = eco_sin(step.heading);
  const double values[COLUMNS] = {
      [ECO_X] = step.from.x - corner.x,
      [ECO_Y] = step.from.y - corner.y,
      [END_X] = step.to.x - corner.x,
      [END_Y] = step.to.y - corner.y,
      [HOME_X] = home.x - corner.x,
      [HOME_Y] = home.y - corner.y,
      [HEADING] = step.heading,
      [LENGTH] = sqrt(east * east + north * north),
      [TURN] = eco_atan2(along * north - across * east, along * east + across * north)};
  for (int column = 0; column < COLUMNS; column++)
    for (int i = 0; i < ECO_BATCH && i <= s->controls; i++)
      r->columns[column][i] = (float)values[column];
}

static bool take_row(const reader *r, const eco_selection *s, int offset, float *row,
                     eco_error *error) {
  for (int j = 0; j < s->choices.stride; j++) row[j] = r->results[j][offset];
  for (int j = 0; j < s->terms.count; j++)
    if (!isfinite(row[j]))
      return eco_reject(
          error, s->terms.items[j].site, "the term `%s` is not a finite number at %s, %s",
          s->terms.items[j].name,
          eco_number_text(s->method.corner.x + (double)row[s->terms.count + ECO_STEP_X], 9).text,
          eco_number_text(s->method.corner.y + (double)row[s->terms.count + ECO_STEP_Y], 9).text);
  return true;
}

/* Returns how many rows it has made: none, if the real step ends off the map. */
static int draw_stratum(reader *r, const eco_selection *s, int number, float *rows,
                        eco_error *error) {
  int kept = 0, stride = s->choices.stride;
  fill_columns(r, s, s->steps.items[number]);
  r->program.frame.moment = eco_random_moment(s->seed, number);
  for (int first = 0; first <= s->controls; first += ECO_BATCH) {
    int count = s->controls + 1 - first < ECO_BATCH ? s->controls + 1 - first : ECO_BATCH;
    for (int i = 0; i < count; i++) r->keys[i] = (uint32_t)(first + i);
    r->columns[IS_REAL][0] = (float)!first;
    if (!eco_standalone_run(&r->program, count))
      return eco_reject(error, ECO_NOWHERE, "a term is not a finite number at every step");
    if (!first && r->results[stride][0] != 0) return 0;
    for (int i = 0; i < count; i++)
      if (r->results[stride][i] == 0 &&
          !take_row(r, s, i, rows + (size_t)kept++ * (size_t)stride, error))
        return 0;
  }
  return kept;
}

static void draw_strata(reader *r, eco_selection *s, eco_error *error) {
  int all = s->steps.count, kept = 0;
  float *columns[COLUMNS], *results[ECO_COUNT_OF(r->results)],
      *rows = ECO_NEW(s->set->region, float,
                      (size_t)all *(size_t)(s->controls + 1) * (size_t)s->choices.stride, error);
  eco_stratum *strata = ECO_NEW(s->set->region, eco_stratum, all, error);
  for (int i = 0; i < COLUMNS; i++) columns[i] = r->columns[i];
  for (int i = 0; i < ECO_COUNT_OF(results); i++) results[i] = r->results[i];
  r->program.frame.columns = columns, r->program.frame.results = results,
  r->program.frame.keys = r->keys;
  for (int i = 0; i < all && !eco_failed(error); i++) {
    int count = draw_stratum(r, s, i, rows, error);
    if (count < 2) continue;
    strata[kept] = (eco_stratum){rows, count, s->steps.items[i].animal};
    s->steps.items[kept++] = s->steps.items[i];
    rows += (size_t)count * (size_t)s->choices.stride;
  }
  s->choices.strata = strata, s->choices.count = s->steps.count = kept;
  if (2 * kept < all)
    eco_reject(error, ECO_NOWHERE,
               "%d of the %d steps end off the maps, or where a layer has no data; check --crs, or "
               "give the layer a `no_data`",
               all - kept, all);
  else if (kept < all)
    eco_tracks_note(
        s->set, error, ECO_NOWHERE, true,
        "%d of the %d steps end off the maps, or where a layer has no data, and are left out",
        all - kept, all);
}

bool eco_selection_draw(eco_selection *s, eco_error *error) {
  s->choices = (eco_choices){.terms = s->terms.count, .stride = s->terms.count + ECO_STEP_EXTRAS};
  if (!s->controls)
    s->controls =
        (int)fmax(fmin(USUAL_CONTROLS, (double)QUICK_ROWS / s->steps.count), FEWEST_CONTROLS);
  if ((s->controls + 1.0) * s->steps.count * s->choices.stride > MOST_VALUES)
    return eco_reject(
        error, ECO_NOWHERE,
        "%d steps with %d controls and %d terms would take over 2 GB; give fewer --controls",
        s->steps.count, s->controls, s->terms.count);
  eco_plan *plan = &s->landscape->plan;
  eco_expr results[ECO_MOST_TERMS + ECO_STEP_EXTRAS + 1];
  reader *r = ECO_NEW(s->set->region, reader, 1, error);
  if (!r) return false;
  plan->graph.error = error;
  if (describe_rows(s, plan, results) &&
      eco_standalone_open(&r->program, &plan->graph, results, s->choices.stride + 1))
    draw_strata(r, s, error);
  eco_standalone_close(&r->program, &plan->graph);
  plan->graph.error = NULL;
  return !eco_failed(error);
}

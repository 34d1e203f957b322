/* The sense `associate`: a coarse map of each agent's own. A cell holds how far its value lies from
 * the start, as that was at the last epoch; so fading costs nothing until the next. */
#include "base/maths.h"
#include "parts/memory/lessons.h"
#include "space/grid.h"

#include "state/overlay.h"

const eco_builtin eco_associate_names[] = {
    {"SENSE.here", "The value of the cell where it stands. In a step's `select` it is that of the "
                   "step's end, and `SENSE.here(x, y)` is that of any point."},
    {0},
};

enum { SHARE, X, Y, VALUE, NOTES }; /* columns, of what it learns in this thought */
enum { HALF_LIVES_IN_AN_EPOCH = 16 };

typedef struct {
  const char *name;
  const eco_pool *pool;
  int noted;
  eco_expr cell, start, half_life;
  eco_tuition tuition;
} associations;

static eco_grid grid_of(const associations *own, const eco_state *state) {
  double side = eco_shared_value(state, own->cell);
  return eco_grid_of((int)ceil((double)state->space.width / side * (1 - 1e-6)),
                     (int)ceil((double)state->space.height / side * (1 - 1e-6)), side, side);
}

/* The last value of a block is its epoch. */
static size_t length_of(const associations *own, const eco_state *state) {
  eco_grid grid = grid_of(own, state);
  return (size_t)eco_grid_cells(&grid) + 1;
}

/* A map at one time. */
typedef struct {
  eco_grid grid;
  int cells;
  float start, epoch, scale;
} view;

/* What is learnt in a step dates from its beginning, which by then is one step back. */
static view view_of(const associations *own, const eco_state *state, int steps_back) {
  const eco_species *species = &state->plan->species[own->pool->species];
  double half_lives = own->half_life == ECO_ABSENT
                          ? 0
                          : (eco_shared_value(state, species->time) -
                             steps_back * eco_shared_value(state, species->dt)) /
                                eco_shared_value(state, own->half_life),
         epoch = floor(half_lives / HALF_LIVES_IN_AN_EPOCH);
  eco_grid grid = grid_of(own, state);
  return (view){grid, eco_grid_cells(&grid), (float)eco_shared_value(state, own->start),
                (float)epoch,
                (float)eco_exp(-ECO_LN2 * (half_lives - epoch * HALF_LIVES_IN_AN_EPOCH))};
}

static float carried_over(const view *v, const float *block) {
  float epochs = v->epoch - block[v->cells];
  return epochs == 0 ? 1 : epochs == 1 ? 1.0F / (1 << HALF_LIVES_IN_AN_EPOCH) : 0;
}

static float value_in(const view *v, const float *block, int cell) {
  return block && cell >= 0 ? v->start + block[cell] * carried_over(v, block) * v->scale : v->start;
}

static void move_value(const view *v, float *block, int cell, float share, float to) {
  float kept = carried_over(v, block);
  for (int i = 0; kept != 1 && i < v->cells; i++)
    block[i] = fabsf(block[i]) < 1e-20F ? 0 : block[i] * kept;
  block[v->cells] = v->epoch;
  block[cell] += share * ((to - v->start) / v->scale - block[cell]);
}

static void take_lesson(const eco_pool *pool, const eco_state *state, float *block,
                        const float *theirs, float trust) {
  view v = view_of(pool->data, state, 1);
  for (int cell = 0; cell < v.cells; cell++)
    if (theirs[cell] != 0) move_value(&v, block, cell, trust, value_in(&v, theirs, cell));
}

static bool note_batch(const void *data, eco_frame *frame) {
  const associations *own = data;
  const eco_state *state = frame->world;
  float *const *noted = frame->columns + own->noted;
  view v = view_of(own, state, 1);
  for (int i = 0, row = frame->first; i < frame->count; i++, row++) {
    int cell = noted[SHARE][row] == 0
                   ? -1
                   : eco_grid_cell_at(&v.grid,
                                      (eco_position){(double)noted[X][row], (double)noted[Y][row]});
    if (cell >= 0)
      move_value(&v, eco_store_find(eco_held(own->pool, state), frame->keys[i]), cell,
                 noted[SHARE][row], noted[VALUE][row]);
    noted[SHARE][row] = 0;
  }
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const associations *own = pool->data;
  return eco_give_lessons(pool, state, &own->tuition, length_of(own, state), take_lesson, error) &&
         (!state->due[pool->species] ||
          eco_state_each_batch(state, pool->species, 0, state->populations[pool->species].count,
                               note_batch, own, error));
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  return (void)left, eco_store_restore(pool, state, length_of(pool->data, state), record, error);
}

static const eco_pool_kind kind = {sizeof(eco_learners),
                                   ECO_STORE_WORDS,
                                   .wakeful = true,
                                   .personal = true,
                                   .on[ECO_UPDATING] = update,
                                   .list = eco_store_list,
                                   .restore = restore,
                                   .free = eco_learners_free};

enum { HERE, EAST, NORTH }; /* readings */

static int cell_beside(const view *v, const eco_state *state, int cell, int east, int north) {
  int column = cell % v->grid.columns + east, row = cell / v->grid.columns + north;
  if (state->space.edges == ECO_TORUS)
    column = (column + v->grid.columns) % v->grid.columns,
    row = (row + v->grid.rows) % v->grid.rows;
  return column < 0 || row < 0 || column >= v->grid.columns || row >= v->grid.rows
             ? cell
             : row * v->grid.columns + column;
}

/* The way up is the sum of each of the eight ways, times what that cell has over this one. */
static bool look(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const associations *own = data;
  const eco_state *state = frame->world;
  view v = view_of(own, state, 0);
  for (int i = 0; i < frame->count; i++) {
    const float *block = eco_store_find(eco_held(own->pool, state), eco_tag_at(args[0], i));
    int cell = eco_grid_cell_at(
        &v.grid, (eco_position){(double)eco_span_at(args[1], i), (double)eco_span_at(args[2], i)});
    float readings[] = {[HERE] = value_in(&v, block, cell), [NORTH] = 0};
    for (int way = 0; cell >= 0 && (outputs[EAST] || outputs[NORTH]) && way < 9; way++) {
      int east = way % 3 - 1, north = way / 3 - 1;
      float rise =
          (value_in(&v, block, cell_beside(&v, state, cell, east, north)) - readings[HERE]) *
          (east && north ? 0.5F : 1);
      readings[EAST] += rise * (float)east, readings[NORTH] += rise * (float)north;
    }
    for (int reading = HERE; reading <= NORTH; reading++)
      if (outputs[reading]) outputs[reading][i] = readings[reading];
  }
  return true;
}

/* For one agent, its own map; for all, their mean. */
static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const associations *own = data;
  const eco_population *all = &state->populations[own->pool->species];
  view v = view_of(own, state, 0);
  float *sums =
            eco_allocate_zeroed(&state->allocator, (size_t)v.cells, sizeof *sums, &(eco_error){0}),
        most = 0;
  for (int row = 0; sums && row < all->count; row++) {
    const float *block = eco_draws_for(canvas, eco_tags(all)[row])
                             ? eco_store_find(eco_held(own->pool, state), eco_tags(all)[row])
                             : NULL;
    for (int cell = 0; block && cell < v.cells; cell++)
      sums[cell] += value_in(&v, block, cell) - v.start;
  }
  for (int cell = 0; sums && cell < v.cells; cell++) most = fmaxf(most, fabsf(sums[cell]));
  for (int cell = 0; sums && cell < v.cells; cell++) {
    eco_position at = eco_cell_middle(&v.grid, cell);
    double half = v.grid.side / 2;
    if (fabsf(sums[cell]) > most / 50)
      eco_draw(canvas, (eco_stroke){ECO_BOX, own->name, sums[cell] < 0 ? "#1f5fbf" : "#e07b00",
                                    ECO_ANYONE, at.x - half, at.y - half, at.x + half, at.y + half,
                                    .faded = 1 - 0.6 * (double)(fabsf(sums[cell]) / most)});
  }
  eco_free(&state->allocator, sums);
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  associations *own = sense->own = ECO_NEW(g->region, associations, 1, g->error);
  eco_scope *around = eco_species_widen_scope(plan, species);
  (void)senses;
  if (eco_failed(g->error)) return false;
  *own = (associations){sense->name, eco_plan_add_pool(plan, &kind, species, sense->name, own),
                        .cell = eco_plan_fix(plan, eco_read(reader, "cell")),
                        .start = eco_plan_fix(plan, eco_read(reader, "start")),
                        .half_life = eco_read(reader, "half_life")};
  eco_pool_shaped_by(plan, own->pool, own->cell);
  if (own->half_life != ECO_ABSENT) eco_plan_fix(plan, own->half_life);
  eco_plan_limit_cells(plan, own->cell, ECO_MAX_OWN_CELLS, eco_site_of(reader, "cell"));
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){look,
                      own,
                      {eco_column_value(g, ECO_TAG), species->position.x, species->position.y},
                      3,
                      .finite = true});
  eco_vector up = {eco_reading(g, probe, EAST), eco_reading(g, probe, NORTH)};
  eco_scope_define(g, around, sense->name, "here", eco_reading(g, probe, HERE), ECO_ANY_DIMENSION);
  sense->goal = (eco_goal){vec_scale(g, vec_unit(g, up), own->cell), .found = vec_points(g, up)};
  eco_plan_add_overlay(plan, "memories", draw, own);
  return true;
}

static bool finish(eco_plan *plan, eco_species *species, const eco_reader *reader,
                   const eco_sense *sense, const eco_senses *senses) {
  eco_graph *g = &plan->graph;
  associations *own = sense->own;
  eco_reader noting = *reader;
  eco_vector at = eco_read_whereabouts(plan, species, senses, reader, &noting.applies);
  noting.applies = ex_and(g, noting.applies, eco_read(&noting, "when"));
  eco_expr time = eco_read(&noting, "learns_in"),
           folds = time == ECO_ABSENT ? ECO_ZERO
                                      : ex_div(g, ex_times(g, species->since, ECO_LN2), time),
           share = time == ECO_ABSENT ? ECO_TRUE : ex_mul(g, folds, ex_mean_decay(g, folds)),
           values[NOTES] = {ex_if(g, noting.applies, share, ECO_ZERO), at.x, at.y,
                            eco_read(&noting, "associate")};
  if (time != ECO_ABSENT &&
      own->half_life !=
          ECO_ABSENT) { /* aim so that learning and then fading come to the same as both together */
    eco_expr fading = ex_min(g, ex_div(g, ex_times(g, species->since, ECO_LN2), own->half_life),
                             eco_number(g, 10));
    values[VALUE] =
        ex_lerp(g, own->start, values[VALUE],
                ex_div(g, ex_mul(g, ex_mean_decay(g, ex_add(g, folds, fading)), ex_exp(g, fading)),
                       ex_mean_decay(g, folds)));
  }
  own->noted = eco_species_add_notes(plan, species, sense->name,
                                     (const char *[]){"share", "x", "y", "value"}, NOTES);
  for (int i = 0; own->noted && i < NOTES; i++)
    species->columns.items[own->noted + i].next = values[i];
  own->tuition = eco_read_tuition(plan, species, senses, reader, sense->name);
  return !eco_failed(g->error);
}

static const eco_statement associate_account[] = {
    {ODD_IDLE, "{when:off?yes}"},
    {ODD_PHRASE,
     "The agent keeps its own map of square cells of side {cell}, each with a value that starts "
     "at {start}. {when?While {when}, the|The} value of the cell {of?of the focus of {of}|where "
     "it stands} {learns_in?relaxes towards {associate} with the half-life {learns_in}|is set to "
     "{associate}}; that is known from the next step.{half_life? Every cell relaxes back to its "
     "starting value with the half-life {half_life}.} As a goal, this sense is the point one "
     "cell up the gradient, which is taken over the eight neighbouring cells with the diagonal "
     "ones at half weight." ODD_SOCIAL},
    {ODD_VARIABLES, "${@name}$\tdynamic\t–\tIts own map of learnt values."},
    {ODD_LEARNING, "learns a value for each part of the world (*{@name}*)"},
    {ODD_TERMS,
     "{@name}.here\tThe learnt value of the cell where the agent stands, or where the move being "
     "considered ends, or at the point given."},
    {0},
};

const eco_sense_part eco_associate_part = {
    {.name = "associate",
     .account = associate_account,
     .doc = "A coarse map of its own, such as of risk. Rules aim one cell up its slope, so `seek` "
            "climbs it and `flee` goes down. "
            "The first four keys may use the other senses, and see the new drives and state. A "
            "lesson is only of the cells that the teacher knows.",
     .keys =
         (const eco_key[]){
             {"associate", ECO_EXPRESSION,
              .doc = "The value that it comes to associate with the cell where it stands."},
             {"of", ECO_TEXT, .doc = "Another sense. It is then the cell of that one's focus."},
             {"when", ECO_EXPRESSION, "It learns while this holds.", "true", .condition = true},
             {"learns_in", ECO_EXPRESSION,
              "The time in which a cell gets halfway to the value. The default is at once.",
              .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
             {"cell", ECO_EXPRESSION,
              "The side of a cell. The cells cover the world's `size`, and no more where it is "
              "open.",
              .required = true, .reach = ECO_FROM_PARAMETERS, .dimension = ECO_LENGTH,
              .range = ECO_ABOVE(0)},
             {"start", ECO_EXPRESSION, "What it takes every cell to be, until it learns otherwise.",
              "0", .reach = ECO_FROM_PARAMETERS},
             {"half_life", ECO_EXPRESSION,
              "The time in which every cell gets halfway back to that.",
              .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
             ECO_SOCIAL_KEYS,
             {0}}},
    build,
    .derived = -1,
    .finish = finish,
};

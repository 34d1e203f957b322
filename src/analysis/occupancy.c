/* Occupancy. */
#include "analysis/occupancy.h"

#include <math.h>
#include <string.h>

#include "space/grid.h"
#include "state/pool.h"

enum { MOST_NAMED_CELLS = 400 };

static const eco_statement occupancy_account[] = {
    {ODD_OBSERVATION,
     "For the output *{@name}*, the {of} agents are counted {every=0?at every step|at intervals "
     "of {every}} in {grid?each cell of a grid of {grid} columns and rows}{zones?the zones "
     "{zones}}{places?these places: {places;*{@key}*, where {@value}}}.{observed? The counts are "
     "compared with these observations: {observed}.} {doc}"},
    {ODD_TERMS,
     "{@name}.error\tThe mean absolute difference between the simulated and the observed counts, "
     "once both have the same total.\n"
     "{@name}.*\tThe count so far in that place."},
    {0},
};

const eco_table eco_occupancy_table = {
    .name = "occupancy",
    .account = occupancy_account,
    .doc = "Counts the agents in each of some places, at regular times. It is written to "
           "`occupancy.csv`, and the report draws it beside what was observed. It needs one of "
           "`grid`, `zones` and `places`.",
    .keys =
        (const eco_key[]){
            {"of", ECO_TEXT, "The species.", .required = true},
            {"grid", ECO_PAIR | ECO_EXPRESSION,
             "The world is cut into this many columns and rows; one number stands for both.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_PLAIN,
             .range = ECO_BETWEEN(1, ECO_MAX_PLACES)},
            {"zones", ECO_TEXT, "Some of the scenario's zones.", .holds = ECO_MANY},
            {"places", ECO_EXPRESSION,
             "A condition for each place, such as `{corner: ground.choice}`.", .holds = ECO_NAMED},
            {"every", ECO_EXPRESSION,
             "The time between counts; 0 is every step. The first is at this time.", "1 s",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"observed", ECO_NUMBER,
             "Real counts, in the order of the places. A grid's go row by row from the north-west.",
             .holds = ECO_MANY, .range = ECO_AT_LEAST(0)},
            {"doc", ECO_TEXT, "What it shows.", .prose = true},
            {0}},
};

struct eco_tally {
  const eco_pool *pool;
  eco_occupancy about;
  int species;
  eco_expr every, error;
  eco_names places;
  ECO_LIST(eco_program) tests; /* by place, where they are not a grid */
  eco_expr_list inputs;        /* by place, as far as they have names */
};

typedef struct {
  eco_buffer counts, found;
} held;

static int64_t *counts_of(const eco_tally *t, eco_state *state, eco_error *error) {
  held *h = eco_held(t->pool, state);
  size_t count = (size_t)t->about.count;
  if (!h->counts.data &&
      eco_buffer_reserve(&h->counts, &state->allocator, count, sizeof(int64_t), error))
    memset(h->counts.data, 0, count * sizeof(int64_t));
  return h->counts.data;
}

/* Its places go from the north-west, and the far edges belong to the last of them. */
static void count_in_grid(const eco_tally *t, const eco_state *state, int64_t *counts) {
  const eco_population *population = &state->populations[t->species];
  eco_position size = {(double)state->space.width, (double)state->space.height};
  eco_grid grid =
      eco_grid_over((eco_position){0}, size, t->about.columns, t->about.count / t->about.columns);
  for (int row = 0; row < population->count; row++) {
    eco_position at = {(double)population->columns[ECO_X][row],
                       (double)population->columns[ECO_Y][row]};
    eco_tile tile = {eco_cell_along(at.x / size.x * grid.columns, grid.columns),
                     grid.rows - 1 - eco_cell_along(at.y / size.y * grid.rows, grid.rows)};
    if (at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y)
      counts[eco_grid_cell(&grid, tile)]++;
  }
}

/* Where a step spans several times for counting, it stands for them all. */
static int64_t counts_due(const eco_tally *t, const eco_state *state) {
  int64_t every = eco_clock_tick(&state->clock, eco_shared_value(state, t->every));
  return every ? state->clock.tick / every - state->last_tick / every : 1;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const eco_tally *t = pool->data;
  for (int64_t due = counts_due(t, state); due > 0; due--) {
    int agents = state->populations[t->species].count;
    int64_t *counts = counts_of(t, state, error);
    float *found = eco_buffer_reserve(&((held *)eco_held(pool, state))->found, &state->allocator,
                                      (size_t)agents + ECO_MAX_LANES, sizeof *found, error);
    if (!counts || !found) return false;
    if (t->about.columns) count_in_grid(t, state, counts);
    for (int place = 0; place < t->tests.count; place++) {
      if (!eco_state_sweep(state, t->species, &t->tests.items[place], &found, 1, error))
        return false;
      for (int row = 0; row < agents; row++) counts[place] += found[row] != 0;
    }
  }
  return true;
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  eco_occupancy o = eco_occupancy_read(pool->data, state);
  for (int i = 0; i < o.count; i++)
    if (o.counts[i])
      visit(context,
            (uint32_t[]){(uint32_t)i, (uint32_t)o.counts[i], (uint32_t)(o.counts[i] >> 32)});
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  (void)left;
  const eco_tally *t = pool->data;
  int64_t *counts = counts_of(t, state, error);
  if (!counts || record[0] >= (uint32_t)t->about.count || record[2] >> 20) return false;
  counts[record[0]] = (int64_t)record[2] << 32 | record[1];
  return true;
}

static void publish(const eco_pool *pool, eco_state *state) {
  const eco_tally *t = pool->data;
  eco_occupancy o = eco_occupancy_read(t, state);
  state->shared.values[t->error] = o.error;
  for (int i = 0; i < t->inputs.count; i++)
    state->shared.values[t->inputs.items[i]] = (double)o.counts[i];
}

static void release(void *data, const eco_allocator *allocator) {
  eco_buffer_free(&((held *)data)->counts, allocator);
  eco_buffer_free(&((held *)data)->found, allocator);
}

static const eco_pool_kind kind = {sizeof(held),
                                   3,
                                   true,
                                   .on[ECO_UPDATING] = update,
                                   .list = list,
                                   .restore = restore,
                                   .publish = publish,
                                   .free = release};

eco_occupancy eco_occupancy_read(const eco_tally *tally, const eco_state *state) {
  eco_occupancy o = tally->about;
  const int64_t *counts = ((const held *)eco_held(tally->pool, state))->counts.data;
  double ours = 0, theirs = 0, sum = 0;
  if (counts) o.counts = counts;
  for (int i = 0; o.observed && i < o.count; i++)
    ours += (double)o.counts[i], theirs += o.observed[i];
  for (int i = 0; o.observed && ours > 0 && i < o.count; i++)
    sum += fabs((double)o.counts[i] * theirs / ours - o.observed[i]);
  o.error = ours > 0 ? sum / o.count : (double)NAN;
  return o;
}

static void add_place(eco_tally *t, eco_graph *g, const char *name, eco_expr test) {
  eco_program program;
  (void)(eco_program_compile(&program, g, &test, 1, ECO_INDIVIDUAL) &&
         ECO_APPEND(g->region, t->tests, g->error, program) &&
         ECO_APPEND(g->region, t->places, g->error, name));
}

static void read_places(eco_tally *t, eco_plan *plan, eco_reader own) {
  eco_graph *g = &plan->graph;
  const eco_node *zones = eco_given(&own, "zones"), *places = eco_given(&own, "places");
  own.scope = &plan->species[t->species].scope;
  for (int i = 0; i < eco_node_item_count(zones); i++) {
    const eco_node *name = eco_node_item(zones, i);
    const eco_symbol *inside =
        eco_scope_find(own.scope, eco_region_format(g->region, g->error, "%s.inside", name->text));
    if (inside)
      add_place(t, g, name->text, inside->value.expr);
    else
      eco_reject(g->error, name->site, "there is no zone `%.80s`", name->text);
  }
  for (int i = 0; i < eco_node_count(places); i++) {
    const char *name = places->entries[i].key->text;
    add_place(t, g, name,
              eco_read_node(&own, &(eco_key){.name = name}, places->entries[i].value).expr);
  }
  t->about.places = t->places.items, t->about.count = t->places.count;
}

static bool read_grid(eco_tally *t, eco_graph *g, const eco_reader *own) {
  eco_vector grid = eco_read_pair(own, "grid", (eco_vector){0});
  bool plain = eco_level_of(g, grid.x) == ECO_CONSTANT && eco_level_of(g, grid.y) == ECO_CONSTANT;
  double columns = plain ? eco_constant_of(g, grid.x) : 0.5,
         rows = plain ? eco_constant_of(g, grid.y) : 0.5;
  if (eco_failed(g->error) || columns != floor(columns) || rows != floor(rows) ||
      columns * rows > ECO_MAX_PLACES)
    return eco_reject(g->error, eco_site_of(own, "grid"),
                      "`grid` must be whole numbers, written out, that make at most %d cells",
                      ECO_MAX_PLACES);
  t->about.columns = (int)columns, t->about.count = (int)(columns * rows);
  for (int i = 0; i < t->about.count && t->about.count <= MOST_NAMED_CELLS; i++)
    (void)ECO_APPEND(g->region, t->places, g->error,
                     eco_region_format(g->region, g->error, "cell_%d", i + 1));
  return true;
}

static bool read_observed(eco_tally *t, eco_graph *g, const eco_node *list) {
  if (eco_node_item_count(list) != t->about.count)
    return eco_reject(g->error, list->site, "there are %d places, and `observed` has %d counts",
                      t->about.count, eco_node_item_count(list));
  double *observed = ECO_NEW(g->region, double, t->about.count, g->error);
  for (int i = 0; observed && i < t->about.count; i++) {
    eco_quantity count = {0};
    eco_quantity_read(eco_node_item(list, i)->text, &count, eco_node_item(list, i)->site, g->error);
    observed[i] = count.value;
  }
  return (t->about.observed = observed);
}

const eco_tally *eco_occupancy_build(eco_plan *plan, const eco_reader *scenario, eco_entry entry) {
  eco_graph *g = &plan->graph;
  eco_tally *t = ECO_NEW(g->region, eco_tally, 1, g->error);
  const char *name = entry.key->text;
  eco_reader own;
  if (!t || !eco_plan_claim_name(plan, NULL, name, entry.key->site) ||
      !eco_reader_open(&own, scenario, entry.value, &eco_occupancy_table, name))
    return NULL;
  if (!eco_given(&own, "grid") + !eco_node_item_count(eco_given(&own, "zones")) +
          !eco_node_count(eco_given(&own, "places")) !=
      2)
    return eco_reject(g->error, own.record.site,
                      "an occupancy needs one of `grid`, `zones` and `places`"),
           NULL;
  t->about = (eco_occupancy){name, .doc = eco_record_text(&own.record, "doc")};
  t->species =
      eco_plan_find_species(plan, NULL, eco_given(&own, "of")->text, eco_site_of(&own, "of"));
  t->every = eco_read(&own, "every");
  if (t->species < 0 || (eco_given(&own, "grid") && !read_grid(t, g, &own))) return NULL;
  if (!t->about.columns) read_places(t, plan, own);
  if (eco_given(&own, "observed") && !read_observed(t, g, eco_given(&own, "observed"))) return NULL;

  t->about.counts =
      ECO_NEW(g->region, int64_t, t->about.count, g->error); /* until a world has its own */
  t->error = eco_input(g, ECO_SHARED);
  for (int i = 0; i < t->places.count; i++)
    (void)ECO_APPEND(g->region, t->inputs, g->error, eco_input(g, ECO_SHARED));
  t->pool = eco_plan_add_pool(plan, &kind, NULL,
                              eco_region_format(g->region, g->error, "occupancy/%s", name), t);
  eco_pool_follows(plan, t->pool, eco_node_find(eco_node_find(plan->scenario, "occupancy"), name));
  return eco_failed(g->error) ? NULL : t;
}

void eco_occupancy_define(const eco_tally *tally, eco_graph *graph, eco_scope *scope) {
  eco_scope_define(graph, scope, tally->about.name, "error", tally->error, ECO_PLAIN);
  for (int i = 0; i < tally->inputs.count; i++)
    eco_scope_define(graph, scope, tally->about.name, tally->places.items[i],
                     tally->inputs.items[i], ECO_PLAIN);
}

bool eco_occupancy_extent(const eco_tally *tally, eco_expr input, eco_extent *extent) {
  for (int i = 0; i < tally->inputs.count; i++)
    if (tally->inputs.items[i] == input) return *extent = ECO_ANY_COUNT, true;
  return *extent = ECO_ANY_AMOUNT, input == tally->error;
}

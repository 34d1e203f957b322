/* Competition. Plants of all species are pooled, and sorted into tiers by size, so that a few trees
 * do not make every blade of grass search as far as they do. */
#include "modules/plants/competition.h"

#include "base/jobs.h"
#include "base/sort.h"
#include "modules/plants/canopy.h"
#include "modules/plants/plant.h"
#include "state/pool.h"

static const eco_statement competition_account[] = {
    {ODD_PHRASE,
     "{every?At intervals of {every}|After each step of the plants}, the shade of every plant "
     "$i$ is recomputed from all other plants $j$, of any kind. A plant that is new since then "
     "has none. With $r$ for the radius, $v$ for the viability and $d$ for the distance between "
     "the two,\n"
     "$$o_j = min(max(r_i + r_j - d, 0), 2*min(r_i, r_j))$$\n"
     "$$e_j = min(max({asymmetry}*(v_j - v_i)/(v_j + v_i), -1), 1)$$\n"
     "$$\"shade\" = sum(j, k_j*(o_j/(2*r_i))^2*((1 + e_j)/2))$$\n"
     "where $k_j = {kin}$ for a plant of the same kind, and otherwise 1."},
    {0},
};

const eco_table eco_competition_table = {
    .name = "competition",
    .account = competition_account,
    .doc = "How plants share the ground where their circles overlap. The part of a circle that is "
           "at stake is the square of the overlap's depth over its diameter. "
           "What a plant loses of that, summed over its rivals, is its `shade`. The formulas are "
           "ours.",
    .source = "Benes and Espinosa, section 2",
    .keys =
        (const eco_key[]){
            {"asymmetry", ECO_EXPRESSION,
             "How one-sided it is. At 0 two plants share evenly, and at 1 in proportion to their "
             "viability. At 3, one that is twice as viable takes all.",
             "3", .reach = ECO_WORLD_WIDE, .range = ECO_BETWEEN(0, 1e6)},
            {"kin", ECO_EXPRESSION,
             "What a loss to its own species is multiplied by. Above 1, a rare species has an "
             "advantage.",
             "1", .reach = ECO_WORLD_WIDE, .range = ECO_BETWEEN(0, 1000)},
            {"every", ECO_EXPRESSION,
             "Shade is found afresh this often; a plant that is new since then has none. The "
             "default is the plants' shortest `period`.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {0}},
};

enum { BATCH = 1024, TIER_RATIO = 5, SAMPLE = 512 };

typedef struct {
  eco_expr asymmetry, kin, every;
  ECO_LIST(int) plants; /* species, in order of name */
} contest;

typedef struct {
  eco_stand stand;
  eco_buffer room;
  float *spares[ECO_TIERS][ECO_STEM_COLUMNS];
  float limits[ECO_TIERS]; /* of the radius */
} workspace;

static const float *column_of(const eco_state *state, int species, int which) {
  return state->populations[species].columns[eco_plant_column(state->plan, species) + which];
}

static int tier_of(const workspace *w, float radius) {
  int tier = 0;
  while (radius > w->limits[tier]) tier++;
  return tier;
}

/* A little more than nearly all of a sample of the radii. */
static float usual_radius(const contest *c, const eco_state *state, int total) {
  eco_keyed_row sample[2 * SAMPLE];
  int count = 0, stride = total / SAMPLE + 1;
  for (int i = 0, row = 0; i < c->plants.count;
       row -= state->populations[c->plants.items[i++]].count)
    for (; row < state->populations[c->plants.items[i]].count; row += stride) {
      sample[count] =
          (eco_keyed_row){0}; /* radii are not negative, so their bits sort as they do */
      memcpy(&sample[count++].key, column_of(state, c->plants.items[i], ECO_RADIUS) + row,
             sizeof(float));
    }
  float radius = 0;
  eco_sort_rows(sample, sample + SAMPLE, count);
  if (count) memcpy(&radius, &sample[count * 97 / 100].key, sizeof radius);
  return 1.15F * radius;
}

/* Returns how many plants there are. */
static int count_tiers(workspace *w, const contest *c, const eco_state *state) {
  int total = 0;
  for (int i = 0; i < c->plants.count; i++) total += state->populations[c->plants.items[i]].count;
  for (int i = 0; i < ECO_TIERS; i++) {
    w->limits[i] = i == ECO_TIERS - 1 ? INFINITY
                   : i                ? TIER_RATIO * w->limits[i - 1]
                                      : usual_radius(c, state, total);
    w->stand.tiers[i].count = 0;
  }
  for (const int *species = c->plants.items; species < ECO_END(c->plants); species++) {
    const float *radii = column_of(state, *species, ECO_RADIUS);
    int count = state->populations[*species].count;
    for (int row = 0; row < count; row++)
      if (radii[row] > w->limits[0])
        w->stand.tiers[tier_of(w, radii[row])].count++, w->stand.tiers[0].count--;
    w->stand.tiers[0].count += count;
  }
  return total;
}

static bool lay_out(workspace *w, int total, eco_state *state, eco_error *error) {
  size_t padded = (size_t)total + (size_t)ECO_TIERS * ECO_MAX_LANES;
  float *next = eco_buffer_reserve(&w->room, &state->allocator, (2 * ECO_STEM_COLUMNS + 1) * padded,
                                   sizeof *next, error);
  for (int i = 0; next && i < ECO_TIERS; i++) {
    eco_tier *tier = &w->stand.tiers[i];
    for (int column = 0; column < ECO_STEM_COLUMNS; column++) {
      w->spares[i][column] = next, next += tier->count + ECO_MAX_LANES;
      tier->columns[column] = next, next += tier->count + ECO_MAX_LANES;
    }
    tier->count = 0, tier->widest = 0;
  }
  w->stand.shades = next;
  return next;
}

static void gather(workspace *w, const eco_state *state, int species, int first_place) {
  const eco_population *population = &state->populations[species];
  const float *x = population->columns[ECO_X], *y = population->columns[ECO_Y],
              *radii = column_of(state, species, ECO_RADIUS),
              *viabilities = column_of(state, species, ECO_VIABILITY);
  for (int row = 0, count = population->count; row < count; row++) {
    int number = tier_of(w, radii[row]);
    eco_tier *tier = &w->stand.tiers[number];
    float **to = tier->columns;
    int at = tier->count++;
    to[ECO_STEM_X][at] = x[row], to[ECO_STEM_Y][at] = y[row], to[ECO_STEM_RADIUS][at] = radii[row];
    to[ECO_STEM_VIABILITY][at] = viabilities[row] + 1e-20F, to[ECO_STEM_KIND][at] = (float)species;
    ((int32_t *)to[ECO_STEM_PLACE])[at] = first_place + row;
    if (radii[row] > tier->widest) tier->widest = radii[row];
  }
}

static bool sort_tier(workspace *w, int number, const eco_state *state, eco_error *error) {
  eco_tier *tier = &w->stand.tiers[number];
  eco_sorting sorting = {
      tier->columns[ECO_STEM_X], tier->columns[ECO_STEM_Y], tier->count, 2.001F * tier->widest,
      ECO_STEM_COLUMNS,          &state->allocator,         state->jobs, state->simd};
  if (!eco_index_build(&tier->index, &sorting, error)) return false;
  eco_index_arrange(&tier->index, &sorting, tier->columns, w->spares[number]);
  return true;
}

typedef struct {
  const eco_stand *stand;
  const eco_tier *tier;
  eco_simd simd;
} shading;

static void shade_batch(void *data, int batch, int worker) {
  (void)worker;
  const shading *s = data;
  int first = batch * BATCH;
  ECO_KERNEL(eco_find_shade, s->simd)
  (s->stand, s->tier, first, s->tier->count - first < BATCH ? s->tier->count : first + BATCH);
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const contest *c = pool->data;
  workspace *w = eco_held(pool, state);
  int64_t every = eco_clock_tick(&state->clock, eco_shared_value(state, c->every));
  if (eco_last_multiple(state->clock.tick, every) <= state->last_tick) return true;
  if (!lay_out(w, count_tiers(w, c, state), state, error)) return false;
  for (int i = 0, place = 0; i < c->plants.count;
       place += state->populations[c->plants.items[i++]].count)
    gather(w, state, c->plants.items[i], place);
  for (int i = 0; i < ECO_TIERS; i++)
    if (!sort_tier(w, i, state, error)) return false;

  w->stand.space = state->space;
  w->stand.asymmetry = (float)eco_shared_value(state, c->asymmetry),
  w->stand.kin = (float)eco_shared_value(state, c->kin);
  for (const eco_tier *tier = w->stand.tiers; tier < w->stand.tiers + ECO_TIERS; tier++)
    eco_jobs_run(state->jobs, tier->count, shade_batch, &(shading){&w->stand, tier, state->simd},
                 (tier->count + BATCH - 1) / BATCH);
  const float *shades = w->stand.shades;
  for (const int *species = c->plants.items; species < ECO_END(c->plants);
       shades += state->populations[*species++].count)
    memcpy((float *)column_of(state, *species, ECO_SHADE), shades,
           (size_t)state->populations[*species].count * sizeof *shades);
  return true;
}

static void release(void *held, const eco_allocator *allocator) {
  workspace *w = held;
  for (int i = 0; i < ECO_TIERS; i++) eco_index_free(&w->stand.tiers[i].index, allocator);
  eco_buffer_free(&w->room, allocator);
}

static const eco_pool_kind kind = {sizeof(workspace), .on[ECO_UPDATING] = update, .free = release};

bool eco_competition_build(eco_plan *plan, const eco_reader *scenario) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  contest *c = ECO_NEW(g->region, contest, 1, g->error);
  if (!c || !eco_reader_enter(&own, scenario, "competition")) return false;
  for (const int *next = plan->by_name; next < plan->by_name + plan->species_count; next++) {
    const eco_species *species = &plan->species[*next];
    if (!eco_plant_column(plan, *next)) continue;
    c->every = c->plants.count ? ex_min(g, c->every, species->dt) : species->dt;
    if (!ECO_APPEND(g->region, c->plants, g->error, *next)) return false;
  }
  if (!c->plants.count)
    return !eco_given(scenario, "competition") ||
           eco_reject(g->error, own.record.site,
                      "`competition` is between plants, and no species has a `plant`");
  c->asymmetry = eco_read(&own, "asymmetry"), c->kin = eco_read(&own, "kin"),
  c->every = eco_read_or(&own, "every", c->every);
  eco_plan_add_overlay(plan, "canopy", eco_canopy_overlay, NULL);
  return eco_plan_add_pool(plan, &kind, NULL, "competition", c);
}

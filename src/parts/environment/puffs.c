/* A signal as freely expanding puffs.
 *
 * Puffs are kept in order of size class, and then by row and column of a grid that is half as wide
 * as the class's radius. Those that come to share a cell are joined. So a nose is within a few
 * dozen of each class however many animals exude, and a lone puff is exact. */
#include <string.h>

#include "base/maths.h"
#include "base/sort.h"
#include "parts/environment/signal.h"
#include "parts/environment/weather.h"
#include "space/index.h"
#include "space/terrain.h"

#define GRAVITY_OVER_GAS_CONSTANT (9.80665 / 8.314462618)
#define MOLAR_MASS_OF_AIR 0.0289644
#define STANDARD_KELVIN 288.15
#define LEAST_RADIUS (1.0 / 1024)

enum {
  CLASSES = 64,
  ROW_BITS = 26,
  MIDDLE = 1 << (ROW_BITS - 1),
  GROUP = 16,
  FORGOTTEN_BELOW = 100
};

typedef struct {
  uint32_t row, column; /* the row has the class above it */
  float x, y, radius, amount;
  float reach; /* the radius in this air */
  float level; /* n0, taken down to height 0 */
} puff;

typedef struct {
  eco_buffer puffs, spare, keys;
  int count;
  uint64_t classes; /* a bit for each that has any */
} cloud;

/* Each class's greatest radius is the root of two times the last's. */
static double radius_of(int size) {
  return ldexp(size % 2 ? 1.4142135623730951 : 1, size / 2) * LEAST_RADIUS;
}

static int class_of(float radius) {
  int exponent;
  double share = frexp((double)radius / LEAST_RADIUS, &exponent);
  int size = 2 * exponent - (share <= 0.7071067811865476);
  return size < 0 ? 0 : size < CLASSES ? size : CLASSES - 1;
}

static uint32_t cell_of(double cells) {
  return (uint32_t)(cells > -MIDDLE ? (cells < MIDDLE - 1 ? cells + MIDDLE : 2 * MIDDLE - 1) : 0);
}

/* What the level falls by in a metre: m g / k T. */
static double thinning(const eco_state *state, double molar_mass) {
  return molar_mass * GRAVITY_OVER_GAS_CONSTANT /
         (fmax(eco_weather_now(state).temperature, -200) + 273.15);
}

typedef struct {
  const eco_signal *signal;
  eco_state *state;
  cloud *cloud;
  eco_error *error;
  double swelling, air,
      thinning; /* of a radius at height 0; and the falls with height of air and of this */
  double per_cell[CLASSES];
} airing;

static bool add_puff(void *context, float x, float y, double *amount) {
  airing *a = context;
  puff *all = eco_buffer_reserve(&a->cloud->puffs, &a->state->allocator,
                                 (size_t)a->cloud->count + 1, sizeof *all, a->error);
  if (all)
    all[a->cloud->count++] = (puff){.x = x,
                                    .y = y,
                                    .radius = (float)eco_shared_value(a->state, a->signal->radius),
                                    .amount = (float)*amount};
  *amount = 0;
  return all;
}

/* Equation 1, with the volume of an ideal gas. */
static void expand(const airing *a, puff *p) {
  double reach = (double)p->radius * a->swelling, lift = 1;
  if (a->state->plan->terrain) {
    double height = eco_terrain_at(a->state, (double)p->x, (double)p->y).height;
    reach *= eco_exp(a->air * height / 3), lift = eco_exp(a->thinning * height);
  }
  p->reach = (float)reach;
  p->level = (float)fmin((double)p->amount * lift / (2 * ECO_PI / 3 * reach * reach * reach), 1e30);
}

/* Adds what may be less than a float can show. It rounds up in just that share of the steps which
 * makes the sum come right. */
static float nudged(float value, double gain, uint32_t dither) {
  double exact = (double)value + gain;
  uint64_t bits;
  memcpy(&bits, &exact, sizeof bits);
  bits = (bits + (dither >> 3)) >> 29 << 29; /* a float has 29 bits fewer */
  memcpy(&exact, &bits, sizeof bits);
  return (float)exact;
}

static void blow(const airing *a, double seconds) {
  eco_weather weather = eco_weather_now(a->state);
  eco_space space = a->state->space;
  double east = weather.wind_east * seconds, north = weather.wind_north * seconds,
         growth = eco_shared_value(a->state, a->signal->expansion) * seconds;
  uint32_t dither =
      (uint32_t)a->state->steps * 2654435769U; /* by the golden ratio, which spreads evenly */
  float kept = (float)eco_signal_kept(a->signal, a->state);
  puff *all = a->cloud->puffs.data;
  for (int i = 0; i < a->cloud->count; i++) {
    puff *p = &all[i];
    p->x = nudged(p->x, east, dither), p->y = nudged(p->y, north, dither);
    p->radius = nudged(p->radius, growth, dither), p->amount *= kept;
    if (space.edges == ECO_TORUS)
      p->x -= space.width * floorf(p->x / space.width),
          p->y -= space.height * floorf(p->y / space.height);
  }
}

/* Forgets those that a hundred of would not be smelt, and those that have left a walled world. */
static void file_puffs(const airing *a) {
  eco_space space = a->state->space;
  double faintest =
      a->signal->faintest == ECO_ABSENT ? 0 : eco_shared_value(a->state, a->signal->faintest);
  float least = (float)fmax(faintest / FORGOTTEN_BELOW, 1e-30);
  puff *all = a->cloud->puffs.data;
  int count = 0;
  for (int i = 0; i < a->cloud->count; i++) {
    puff p = all[i];
    expand(a, &p);
    bool gone =
        space.edges == ECO_WALL && (p.x < -p.reach || p.y < -p.reach ||
                                    p.x > space.width + p.reach || p.y > space.height + p.reach);
    if (gone || !(p.level >= least)) continue;
    int size = class_of(p.reach);
    p.row = (uint32_t)size << ROW_BITS | cell_of((double)p.y * a->per_cell[size]),
    p.column = cell_of((double)p.x * a->per_cell[size]);
    all[count++] = p;
  }
  a->cloud->count = count;
}

static void join(const airing *a, puff *into, const puff *p) {
  float share = p->amount / (into->amount + p->amount);
  into->x += (p->x - into->x) * share, into->y += (p->y - into->y) * share;
  into->radius += (p->radius - into->radius) * share, into->amount += p->amount;
  expand(a, into);
}

static bool sort_and_join(const airing *a) {
  cloud *c = a->cloud;
  const puff *all = c->puffs.data;
  eco_keyed_row *keys = eco_buffer_reserve(&c->keys, &a->state->allocator, 2 * (size_t)c->count,
                                           sizeof *keys, a->error);
  puff *sorted = eco_buffer_reserve(&c->spare, &a->state->allocator, (size_t)c->count,
                                    sizeof *sorted, a->error);
  if (!keys || !sorted) return false;
  for (int i = 0; i < c->count; i++) keys[i] = (eco_keyed_row){all[i].row, (uint32_t)i};
  eco_sort_rows(keys, keys + c->count, c->count);
  for (int first = 0, end = 0; first < c->count; first = end) {
    for (uint32_t row = keys[first].key; end < c->count && keys[end].key == row; end++)
      keys[end].key = all[keys[end].row].column;
    eco_sort_rows(keys + first, keys + c->count, end - first);
  }
  int count = 0;
  c->classes = 0;
  for (int i = 0; i < c->count; i++) {
    const puff *p = &all[keys[i].row];
    if (count && sorted[count - 1].row == p->row && sorted[count - 1].column == p->column)
      join(a, &sorted[count - 1], p);
    else
      sorted[count++] = *p;
    c->classes |= (uint64_t)1 << (p->row >> ROW_BITS);
  }
  eco_buffer old = c->puffs;
  c->puffs = c->spare, c->spare = old, c->count = count;
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  airing a = {pool->data, state, eco_held(pool, state), .error = error};
  double seconds = eco_signal_due(a.signal, state, false);
  if (seconds == 0) return true;
  blow(&a, seconds);
  if (!eco_signal_collect(a.signal, state, seconds, add_puff, &a)) return false;
  if (!a.cloud->count) return true;

  double altitude = eco_weather_of(state->plan)
                        ? eco_shared_value(state, eco_weather_of(state->plan)->altitude)
                        : 0;
  a.air = thinning(state, MOLAR_MASS_OF_AIR),
  a.thinning = thinning(state, eco_shared_value(state, a.signal->molar_mass) / 1000);
  a.swelling = eco_pow(MOLAR_MASS_OF_AIR * GRAVITY_OVER_GAS_CONSTANT / a.air / STANDARD_KELVIN *
                           eco_exp(a.air * altitude),
                       1.0 / 3);
  for (int size = 0; size < CLASSES; size++) a.per_cell[size] = 2 / radius_of(size);
  file_puffs(&a);
  return sort_and_join(&a);
}

/* ---- Smelling ---- */

/* Each nose adds up puffs in their one order, and adds 0 for any that it is not in. So which noses
 * are grouped changes nothing. */
typedef struct {
  float x[GROUP], y[GROUP], level[GROUP], east[GROUP], north[GROUP];
  bool slopes;
} group;

static void take_in(group *restrict g, const puff *p, float lap_x, float lap_y) {
  float x = p->x + lap_x, y = p->y + lap_y, squared = p->reach * p->reach, level = p->level;
  for (int i = 0; i < GROUP; i++)
    g->level[i] +=
        (x - g->x[i]) * (x - g->x[i]) + (y - g->y[i]) * (y - g->y[i]) < squared ? level : 0;
  if (!g->slopes) return;
  float slope =
      4 * level / squared; /* of a dome that holds as much, since the puff itself is level inside */
  for (int i = 0; i < GROUP; i++) {
    float east = x - g->x[i], north = y - g->y[i],
          share = east * east + north * north < squared ? slope : 0;
    g->east[i] += share * east, g->north[i] += share * north;
  }
}

static const puff *first_from(const puff *low, const puff *high, uint32_t row, uint32_t column) {
  uint64_t key = (uint64_t)row << 32 | column;
  for (size_t count = (size_t)(high - low); count; count /= 2)
    if (((uint64_t)low[count / 2].row << 32 | low[count / 2].column) < key)
      low += count / 2 + 1, count--;
  return low;
}

static void sniff_lap(const cloud *c, group *g, eco_bounds b, float lap_x, float lap_y) {
  const puff *p = c->puffs.data, *end = p + c->count;
  for (int size = 0; size < CLASSES && c->classes >> size; size++) {
    if (!(c->classes >> size & 1)) continue;
    double per = 2 / radius_of(size), margin = 2.01;
    uint32_t west = cell_of((double)(b.west - lap_x) * per - margin),
             east = cell_of((double)(b.east - lap_x) * per + margin),
             top = (uint32_t)size << ROW_BITS;
    uint32_t south = top | cell_of((double)(b.south - lap_y) * per - margin),
             north = top | cell_of((double)(b.north - lap_y) * per + margin);
    p = first_from(p, end, south, west);
    for (const puff *stop = first_from(p, end, north, east + 1); p < stop;) {
      if (p->column >= west && p->column <= east)
        take_in(g, p++, lap_x, lap_y);
      else
        p = first_from(p, stop, p->row + (p->column > east), west);
    }
  }
}

/* Noses that are far apart for the size of the puffs are taken in halves. */
static void sniff_together(const cloud *c, eco_space space, const eco_sniffing *noses, int first,
                           int count) {
  group g = {.slopes = noses->east};
  eco_bounds b = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    float x = g.x[i] = noses->x[first + i], y = g.y[i] = noses->y[first + i];
    b = (eco_bounds){x < b.west ? x : b.west, x > b.east ? x : b.east, y < b.south ? y : b.south,
                     y > b.north ? y : b.north};
  }
  if (count > 1 && (double)(b.east - b.west + b.north - b.south) >
                       8 * radius_of(63 - __builtin_clzll(c->classes))) {
    sniff_together(c, space, noses, first, count / 2);
    sniff_together(c, space, noses, first + count / 2, count - count / 2);
    return;
  }
  for (int north = -1; north <= 1; north++)
    for (int east = -1; east <= 1; east++)
      if (space.edges == ECO_TORUS || (!east && !north))
        sniff_lap(c, &g, b, (float)east * space.width, (float)north * space.height);
  for (int i = 0; i < count; i++) {
    noses->level[first + i] = g.level[i];
    if (noses->east) noses->east[first + i] = g.east[i], noses->north[first + i] = g.north[i];
  }
}

void eco_puffs_sniff(const eco_signal *signal, const eco_state *state, const eco_sniffing *noses) {
  const cloud *c = eco_held(signal->puffs, state);
  if (!c->count) return;
  for (int first = 0; first < noses->count; first += GROUP)
    sniff_together(c, state->space, noses, first,
                   noses->count - first < GROUP ? noses->count - first : GROUP);
  double fall = thinning(state, eco_shared_value(state, signal->molar_mass) / 1000);
  float height = 0, share = 1;
  for (int i = 0; i < noses->count; i++) {
    if (noses->level[i] == 0) continue;
    if (noses->height[i] != height)
      height = noses->height[i], share = (float)eco_exp(-fall * (double)height);
    noses->level[i] *= share;
    if (noses->east) noses->east[i] *= share, noses->north[i] *= share;
  }
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const cloud *c = eco_held(pool, state);
  for (int i = 0; i < c->count; i++) {
    uint32_t record[sizeof(puff) / 4];
    memcpy(record, (const puff *)c->puffs.data + i, sizeof record);
    visit(context, record);
  }
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  cloud *c = eco_held(pool, state);
  puff *all =
      eco_buffer_reserve(&c->puffs, &state->allocator, (size_t)c->count + left, sizeof *all, error);
  if (!all) return false;
  puff *p = memcpy(&all[c->count++], record, sizeof *p);
  c->classes |= (uint64_t)1 << (p->row >> ROW_BITS);
  return isfinite(p->x + p->y + p->radius + p->amount + p->level) && p->reach > 0 &&
         first_from(all, p, p->row, p->column) == p;
}

static void publish(const eco_pool *pool, eco_state *state) {
  const cloud *c = eco_held(pool, state);
  double *amount = &state->shared.values[((const eco_signal *)pool->data)->amount];
  *amount = 0;
  for (int i = 0; i < c->count; i++) *amount += (double)((const puff *)c->puffs.data)[i].amount;
}

static void release(void *held, const eco_allocator *allocator) {
  cloud *c = held;
  eco_buffer_free(&c->puffs, allocator), eco_buffer_free(&c->spare, allocator),
      eco_buffer_free(&c->keys, allocator);
}

const eco_pool_kind eco_puffs_kind = {sizeof(cloud),
                                      sizeof(puff) / 4,
                                      false,
                                      .on[ECO_UPDATING] = update,
                                      .list = list,
                                      .restore = restore,
                                      .publish = publish,
                                      .free = release};

/* A signal on a grid. A short step is explicit, in a few parts if need be. A longer one is
 * implicit, along the rows and then the columns, which is stable and keeps levels positive however
 * long it is. */
#include "parts/environment/plume.h"

#include <string.h>

#include "base/maths.h"
#include "parts/environment/signal.h"
#include "parts/environment/weather.h"
#include "space/clearance.h"
#include "space/grid.h"
#include "space/obstacles.h"

enum { MOST_PARTS = 16, IMPLICIT_PARTS = 4, OUTSIDE = -1 };

typedef struct {
  eco_grid grid;
  int count;
  float *levels, *spare; /* each has a margin of a row and more; NULL until any is exuded */
  uint8_t *shut;         /* a bit for each side that nothing passes */
  void *block;
  int64_t revision;
  eco_buffer awkward; /* the cells at an edge or an obstacle */
  int awkward_count;
  eco_buffer sweep;
  bool torus;
} plume;

static const int east_of[] = {1, 0, -1, 0}, north_of[] = {0, 1, 0, -1};
static int opposite(int side) { return (side + 2) % ECO_SIDES; }

static int neighbour(const plume *p, int column, int row, int side) {
  eco_tile t = {column + east_of[side], row + north_of[side]};
  return eco_grid_has(&p->grid, t) ? eco_grid_cell(&p->grid, t)
         : p->torus                ? eco_grid_cell(&p->grid, eco_grid_wrap(&p->grid, t))
                                   : OUTSIDE;
}

static int cell_along(const plume *p, float at, int count) {
  return eco_cell_along((double)at / p->grid.side, count);
}

static void shut_sides(void *context, const eco_capsule *c) {
  plume *p = context;
  float margin = c->radius + (float)p->grid.side;
  for (int row = cell_along(p, fminf(c->y, c->to_y) - margin, p->grid.rows);
       c->opaque && row <= cell_along(p, fmaxf(c->y, c->to_y) + margin, p->grid.rows); row++)
    for (int column = cell_along(p, fminf(c->x, c->to_x) - margin, p->grid.columns);
         column <= cell_along(p, fmaxf(c->x, c->to_x) + margin, p->grid.columns); column++)
      for (int side = ECO_EAST; side <= ECO_NORTH; side++) {
        int other = neighbour(p, column, row, side);
        double x = (column + 0.5) * p->grid.side, y = (row + 0.5) * p->grid.side;
        if (other == OUTSIDE || !eco_capsule_parts(c, x, y, x + east_of[side] * p->grid.side,
                                                   y + north_of[side] * p->grid.side))
          continue;
        p->shut[row * p->grid.columns + column] |= (uint8_t)(1 << side),
            p->shut[other] |= (uint8_t)(1 << opposite(side));
      }
}

static bool survey(plume *p, const eco_signal *signal, eco_state *state, eco_error *error) {
  bool closed = state->space.edges == ECO_WALL && !signal->escapes;
  p->revision = state->revision, p->awkward_count = 0;
  memset(p->shut, 0, (size_t)p->count);
  eco_obstacles_each(state, shut_sides, p);
  for (int row = 0, cell = 0; row < p->grid.rows; row++)
    for (int column = 0; column < p->grid.columns; column++, cell++) {
      bool edge = !row || !column || row == p->grid.rows - 1 || column == p->grid.columns - 1;
      if (!edge && !p->shut[cell]) continue;
      for (int side = 0; closed && side < ECO_SIDES; side++)
        p->shut[cell] |= (uint8_t)((neighbour(p, column, row, side) == OUTSIDE) << side);
      int32_t *list = eco_buffer_reserve(&p->awkward, &state->allocator,
                                         (size_t)p->awkward_count + 1, sizeof *list, error);
      if (!list) return p->revision = -1, false;
      list[p->awkward_count++] = cell;
    }
  return true;
}

static bool lay_out(plume *p, const eco_signal *signal, eco_state *state, eco_error *error) {
  if (p->block) return true;
  double side = eco_shared_value(state, signal->cell);
  p->grid = eco_grid_of((int)ceil((double)state->space.width / side * (1 - 1e-6)),
                        (int)ceil((double)state->space.height / side * (1 - 1e-6)), side, side);
  p->count = eco_grid_cells(&p->grid), p->torus = state->space.edges == ECO_TORUS;
  size_t margin = ((size_t)p->grid.columns / ECO_MAX_LANES + 3) * ECO_MAX_LANES,
         stride = ((size_t)p->count / ECO_MAX_LANES + 1) * ECO_MAX_LANES + 2 * margin;
  p->block = eco_allocate_zeroed(&state->allocator, stride, 2 * sizeof(float) + 1, error);
  if (!p->block) return false;
  p->levels = (float *)p->block + margin, p->spare = p->levels + stride,
  p->shut = (uint8_t *)((float *)p->block + 2 * stride);
  return survey(p, signal, state, error);
}

static void step_explicitly(plume *p, const eco_stencil *s, eco_simd simd) {
  float *from = p->levels, *to = p->spare;
  ECO_KERNEL(eco_spread, simd)(s, from, to, p->grid.columns, p->count);
  for (int i = 0; i < p->awkward_count; i++) {
    int cell = ((const int32_t *)p->awkward.data)[i], row = cell / p->grid.columns;
    float level = from[cell] * s->stays;
    for (int side = 0; side < ECO_SIDES; side++) {
      int other = neighbour(p, cell - row * p->grid.columns, row, side);
      if (p->shut[cell] >> side & 1)
        level += from[cell] * s->passes[side];
      else if (other != OUTSIDE)
        level += from[other] * s->passes[opposite(side)];
    }
    to[cell] = level < ECO_TRACE ? 0 : level;
  }
  p->levels = to, p->spare = from;
}

/* One row or column. Each cell passes `onward` and `back` times its new level. */
typedef struct {
  int first, stride, count, side;
  double onward, back;
} line;

/* Thomas's method, for the line with its ends open. `values` holds what each has, and then what it
 * will have. */
static void solve(const plume *p, const line *l, double *values, double *ratios) {
  for (int i = 0; i < l->count; i++) {
    int shut = p->shut[l->first + i * l->stride];
    bool ahead = !(shut >> l->side & 1), behind = !(shut >> opposite(l->side) & 1);
    double inflow = i && behind ? l->onward : 0,
           pivot = 1 + ahead * l->onward + behind * l->back - (i ? inflow * ratios[i - 1] : 0);
    ratios[i] = ahead * l->back / pivot;
    values[i] = (values[i] + (i ? inflow * values[i - 1] : 0)) / pivot;
  }
  for (int i = l->count - 2; i >= 0; i--) values[i] += ratios[i] * values[i + 1];
}

/* On a torus, what leaves by each end enters by the other. The line is solved for one unit put in
 * at each end too, and the three are mixed. */
static void step_line(plume *p, const line *l, double kept, double *room) {
  size_t count = (size_t)l->count, last = count - 1;
  double *own = room, *by_first = room + count, *by_last = room + 2 * count,
         *ratios = room + 3 * count, in_first = 0, in_last = 0;
  for (size_t i = 0; i < count; i++)
    own[i] = (double)p->levels[l->first + (int)i * l->stride] * kept, by_first[i] = !i,
    by_last[i] = i == last;
  solve(p, l, own, ratios);
  if (p->torus && !(p->shut[l->first] >> opposite(l->side) & 1)) {
    solve(p, l, by_first, ratios), solve(p, l, by_last, ratios);
    double a = 1 - l->onward * by_first[last], b = l->onward * by_last[last],
           c = l->back * by_first[0], d = 1 - l->back * by_last[0];
    in_first = (l->onward * own[last] * d + b * l->back * own[0]) / (a * d - b * c),
    in_last = (a * l->back * own[0] + c * l->onward * own[last]) / (a * d - b * c);
  }
  for (size_t i = 0; i < count; i++) {
    float level = (float)(own[i] + in_first * by_first[i] + in_last * by_last[i]);
    p->levels[l->first + (int)i * l->stride] = level >= ECO_TRACE ? level : 0;
  }
}

/* The shares that a cell passes along one axis in `seconds`. They give the true drift and, where
 * they can while neither is negative, the true spread. */
static void shares_along(double wind, double diffusion, double side, double seconds, bool explicit,
                         double *onward, double *back) {
  double drift = wind * seconds / side, spread = fmax(2 * diffusion * seconds / (side * side) +
                                                          (explicit ? drift : -drift) * drift,
                                                      fabs(drift));
  *onward = fmin((spread + drift) / 2, 1e9), *back = fmin((spread - drift) / 2, 1e9);
}

static double find_shares(const plume *p, const eco_signal *signal, const eco_state *state,
                          double seconds, bool explicit, double *shares) {
  eco_weather weather = eco_weather_now(state);
  double diffusion = eco_shared_value(state, signal->diffusion);
  shares_along(weather.wind_east, diffusion, p->grid.side, seconds, explicit, &shares[ECO_EAST],
               &shares[ECO_WEST]);
  shares_along(weather.wind_north, diffusion, p->grid.side, seconds, explicit, &shares[ECO_NORTH],
               &shares[ECO_SOUTH]);
  return shares[0] + shares[1] + shares[2] + shares[3];
}

static bool spread(plume *p, const eco_signal *signal, eco_state *state, eco_error *error) {
  double shares[ECO_SIDES],
      left = eco_signal_kept(signal, state),
      seconds = eco_signal_saved_up(signal, state,
                                    find_shares(p, signal, state, 1e-9, false, shares) / 4e-9);
  if (seconds == 0 && left == 1) return true;
  for (int parts = 1; parts <= MOST_PARTS; parts++) {
    if (find_shares(p, signal, state, seconds / parts, true, shares) > 0.8)
      continue; /* so that no chequer forms */
    double kept = parts > 1 ? eco_pow(left, 1.0 / parts) : left;
    eco_stencil stencil = {.stays = (float)kept};
    for (int side = 0; side < ECO_SIDES; side++)
      stencil.stays -= stencil.passes[side] = (float)(floor(shares[side] * kept * 16777216 + 0.5) /
                                                      16777216); /* so that they add up exactly */
    stencil.stays = fmaxf(stencil.stays, 0);
    for (int i = 0; i < parts; i++) step_explicitly(p, &stencil, state->simd);
    return true;
  }
  double *room =
             eco_buffer_reserve(&p->sweep, &state->allocator,
                                4 * (size_t)(p->grid.columns + p->grid.rows), sizeof *room, error),
         kept = eco_pow(left, 1.0 / IMPLICIT_PARTS);
  find_shares(p, signal, state, seconds / IMPLICIT_PARTS, false, shares);
  for (int part = 0; room && part < IMPLICIT_PARTS; part++) {
    for (int row = 0; row < p->grid.rows; row++)
      step_line(p,
                &(line){row * p->grid.columns, 1, p->grid.columns, ECO_EAST, shares[ECO_EAST],
                        shares[ECO_WEST]},
                kept, room);
    for (int column = 0; column < p->grid.columns; column++)
      step_line(p,
                &(line){column, p->grid.columns, p->grid.rows, ECO_NORTH, shares[ECO_NORTH],
                        shares[ECO_SOUTH]},
                1, room);
  }
  return room;
}

/* The cell that a point is in; or a neighbour, where a wall parts the point from its own cell's
 * centre. */
static int cell_at(const plume *p, const eco_state *state, float x, float y) {
  if (x < 0 || y < 0 || x > state->space.width || y > state->space.height) return OUTSIDE;
  int column = cell_along(p, x, p->grid.columns), row = cell_along(p, y, p->grid.rows),
      cell = row * p->grid.columns + column;
  double middle_x = (column + 0.5) * p->grid.side, middle_y = (row + 0.5) * p->grid.side;
  if (!p->shut[cell] || !state->plan->has_cover ||
      !eco_cover_parts(state, (double)x, (double)y, middle_x, middle_y))
    return cell;
  for (int side = 0; side < ECO_SIDES; side++)
    if (neighbour(p, column, row, side) != OUTSIDE &&
        !eco_cover_parts(state, (double)x, (double)y, middle_x + east_of[side] * p->grid.side,
                         middle_y + north_of[side] * p->grid.side))
      return neighbour(p, column, row, side);
  return cell;
}

static double volume_of(const plume *p, const eco_signal *signal, const eco_state *state) {
  return p->grid.side * p->grid.side * eco_shared_value(state, signal->depth);
}

typedef struct {
  plume *plume;
  const eco_signal *signal;
  eco_state *state;
  eco_error *error;
} source;

static bool add_to_cell(void *context, float x, float y, double *amount) {
  const source *s = context;
  if (!lay_out(s->plume, s->signal, s->state, s->error)) return false;
  int cell = cell_at(s->plume, s->state, x, y);
  if (cell == OUTSIDE) return *amount = 0, true;
  double volume = volume_of(s->plume, s->signal, s->state),
         level = fmin((double)s->plume->levels[cell] + *amount / volume, 1e30);
  s->plume->levels[cell] = (float)level;
  *amount = (level - (double)(float)level) * volume;
  return true;
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  source s = {eco_held(pool, state), pool->data, state, error};
  double seconds = eco_signal_due(s.signal, state, true);
  if (s.plume->block && s.plume->revision != state->revision &&
      !survey(s.plume, s.signal, state, error))
    return false;
  return seconds == 0 || ((!s.plume->block || spread(s.plume, s.signal, state, error)) &&
                          eco_signal_collect(s.signal, state, seconds, add_to_cell, &s));
}

void eco_plume_sniff(const eco_signal *signal, const eco_state *state, const eco_sniffing *noses) {
  const plume *p = eco_held(signal->grid, state);
  for (int i = 0; p->block && p->grid.columns > 0 && i < noses->count; i++) {
    int cell = cell_at(p, state, noses->x[i], noses->y[i]);
    if (cell == OUTSIDE) continue;
    float round[ECO_SIDES], per_metre = (float)(0.5 / p->grid.side);
    noses->level[i] = p->levels[cell];
    if (!noses->east) continue;
    for (int side = 0, row = cell / p->grid.columns; side < ECO_SIDES; side++) {
      int other = neighbour(p, cell - row * p->grid.columns, row, side);
      round[side] = p->levels[other == OUTSIDE || p->shut[cell] >> side & 1 ? cell : other];
    }
    noses->east[i] = (round[ECO_EAST] - round[ECO_WEST]) * per_metre,
    noses->north[i] = (round[ECO_NORTH] - round[ECO_SOUTH]) * per_metre;
  }
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const plume *p = eco_held(pool, state);
  for (int cell = 0; p->block && cell < p->count; cell++) {
    uint32_t record[2] = {(uint32_t)cell};
    memcpy(&record[1], &p->levels[cell], sizeof(float));
    if (record[1]) visit(context, record);
  }
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  (void)left;
  plume *p = eco_held(pool, state);
  if (eco_shared_value(state, ((const eco_signal *)pool->data)->on_grid) == 0 ||
      !lay_out(p, pool->data, state, error) || record[0] >= (uint32_t)p->count)
    return false;
  memcpy(&p->levels[record[0]], &record[1], sizeof(float));
  return p->levels[record[0]] >= 0 && isfinite(p->levels[record[0]]);
}

/* The puffs have published first, and there are none. */
static void publish(const eco_pool *pool, eco_state *state) {
  const plume *p = eco_held(pool, state);
  double sum = 0;
  for (int cell = 0; p->block && cell < p->count; cell++) sum += (double)p->levels[cell];
  state->shared.values[((const eco_signal *)pool->data)->amount] +=
      sum * volume_of(p, pool->data, state);
}

static void release(void *held, const eco_allocator *allocator) {
  plume *p = held;
  eco_free(allocator, p->block), eco_buffer_free(&p->awkward, allocator),
      eco_buffer_free(&p->sweep, allocator);
}

const eco_pool_kind eco_plume_kind = {sizeof(plume),
                                      2,
                                      false,
                                      .on[ECO_UPDATING] = update,
                                      .list = list,
                                      .restore = restore,
                                      .publish = publish,
                                      .free = release};

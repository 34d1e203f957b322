/* A turn indoors: being steered, going on an errand, or exploring. */
#include "modules/pest_control/indoors.h"

static eco_position ahead(const eco_walker *w, eco_position way, double length) {
  return (eco_position){w->at.x + way.x * length, w->at.y + way.y * length};
}

/* By an angle whose half has this tangent. */
static eco_position turned(eco_position way, double tangent) {
  double scale = 1 / (1 + tangent * tangent), cosine = (1 - tangent * tangent) * scale,
         sine = 2 * tangent * scale;
  return (eco_position){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
}

/* Takes the smallest turn that leads to free floor. Beside a wall, it prefers one that follows the
 * wall. */
static void explore(eco_walker *w) {
  static const double turns[] = {0,   0.13, -0.13, 0.27,  -0.27, 0.58, -0.58,
                                 1.0, -1.0, 1.73,  -1.73, 3.7,   -3.7, 1e3};
  const eco_building *b = w->building;
  double length = fmin(b->grid.side, w->budget), whim = 2 * eco_walker_draw(w) - 1;
  bool hugs = b->beside[w->cell] && eco_walker_draw(w) * eco_walker_value(w, w->own->hug) > length;
  eco_position way =
      turned(w->facing, whim * eco_walker_value(w, w->own->turning) * sqrt(0.75 * length));
  if (!hugs && b->beside[w->cell]) way = turned(way, whim); /* it strikes out from the edge */
  for (int i = 0; i < ECO_COUNT_OF(turns); i++) {
    eco_position to = ahead(w, turned(way, whim < 0 ? -turns[i] : turns[i]), length);
    int cell = eco_grid_cell_at(&b->grid, to);
    if (cell < 0 || (hugs && !b->beside[cell]) || !eco_walker_can_reach(w, w->at, to)) continue;
    eco_walker_stride(w, to, true);
    return;
  }
  w->budget -= length;
}

/* It makes for some point in the next cell, so no two passes are alike. */
static void follow_way(eco_walker *w, int next) {
  eco_position aim = eco_cell_middle(&w->building->grid, next);
  aim.x += (eco_walker_draw(w) - 0.5) * w->building->grid.side * 0.6 - w->at.x;
  aim.y += (eco_walker_draw(w) - 0.5) * w->building->grid.side * 0.6 - w->at.y;
  double squared = aim.x * aim.x + aim.y * aim.y;
  eco_position to = ahead(w, aim, w->budget * w->budget < squared ? w->budget / sqrt(squared) : 1);
  if (eco_cell_is_free(w->building, eco_grid_cell_at(&w->building->grid, to), w->open))
    eco_walker_stride(w, to, true);
  else
    w->budget = 0;
}

static const eco_flow *if_reachable(const eco_walker *w, int goal) {
  const eco_flow *ways = goal < 0 ? NULL : eco_walker_ways(w, goal);
  return ways && ways[w->cell].cost != ECO_NO_WAY ? ways : NULL;
}

static void walk(eco_walker *w) {
  float errand = *eco_note(w, ECO_ERRAND);
  eco_fabric wanted = errand == ECO_FOOD ? ECO_FOOD : ECO_WATER;
  uint32_t within = ECO_NO_WAY - 1;
  const eco_flow *out = *eco_note(w, ECO_TENURE) < 0 ? if_reachable(w, eco_any(ECO_GAP)) : NULL,
                 *ways = out;
  if (!ways && errand != ECO_BARE_FLOOR)
    ways = if_reachable(w, eco_walker_fixture(w, errand == ECO_SHELTER ? ECO_NEST_AT
                                                 : errand == ECO_FOOD  ? ECO_FOOD_AT
                                                                       : ECO_WATER_AT));
  if (!ways && errand == ECO_SHELTER) {
    ways = if_reachable(w, eco_any(ECO_SHELTER)); /* shut out, it lies up where it can */
    if (!ways) return;
  } else if (!ways && errand != ECO_BARE_FLOOR) {
    ways = if_reachable(w, eco_any(wanted));
    within = (uint32_t)fmin(
        eco_walker_value(w, w->own->smell) / w->building->grid.side * ECO_STEP_COST, within);
  }
  while (w->budget > 0 && !(ways && ways[w->cell].cost == 0)) {
    if (ways && ways[w->cell].cost <= within)
      follow_way(w, ways[w->cell].next);
    else
      explore(w);
  }
  if (out && out[w->cell].cost == 0)
    *eco_victim_note(&w->victim, ECO_KILLED_BY) = -1,
                                 *eco_victim_note(&w->victim, ECO_TIME_LEFT) = 0;
}

/* Where the way is barred, it slides on by as much as it was going that way. */
static void walk_along(eco_walker *w, eco_position velocity, double dt) {
  double speed = sqrt(eco_squared_gap(velocity, (eco_position){0}));
  w->budget = fmin(w->budget, speed * dt);
  while (w->budget > 0) {
    double length = fmin(w->building->grid.side, w->budget), left = w->budget - length;
    eco_position to = ahead(w, velocity, length / speed);
    const eco_position ways[] = {to, {to.x, w->at.y}, {w->at.x, to.y}};
    int way = 0;
    while (way < ECO_COUNT_OF(ways) &&
           (eco_squared_gap(w->at, ways[way]) == 0 || !eco_walker_can_reach(w, w->at, ways[way])))
      way++;
    if (way == ECO_COUNT_OF(ways)) return;
    eco_walker_stride(w, ways[way], false);
    w->budget = fmin(w->budget, left);
  }
}

static bool is_steered(const eco_walker *w) {
  return *eco_note(w, ECO_PUSH_X) != 0 || *eco_note(w, ECO_PUSH_Y) != 0;
}

static const eco_order *lead_for(const eco_walker *w) {
  const eco_order *order =
      eco_order_for(&w->victim.state->orders,
                    eco_tags(&w->victim.state->populations[w->own->species])[w->victim.row]);
  return order && order->led ? order : NULL;
}

void eco_walker_take_turn(eco_walker *w) {
  const eco_population *population = &w->victim.state->populations[w->own->species];
  float *const *columns = population->columns;
  const eco_order *lead = lead_for(w);
  double dt = eco_walker_value(w, w->victim.state->plan->species[w->own->species].dt);
  w->tag = eco_tags(population)[w->victim.row], w->open = w->doors;
  w->victim.wariness = (double)*eco_note(w, ECO_WARINESS);
  const eco_building *b = w->building;
  int row = w->victim.row, facing = w->victim.state->plan->species[w->own->species].facing_column;
  eco_position start = {(double)columns[ECO_X][row], (double)columns[ECO_Y][row]};
  /* It may have been placed in a wall, or a column may have rounded it into one. */
  if (!eco_cell_is_free(b, eco_grid_cell_at(&b->grid, start), ECO_ALL_OPEN))
    start = eco_nearest_floor(b, start);
  w->at = start, w->cell = eco_grid_cell_at(&b->grid, start);
  w->facing = (eco_position){(double)columns[facing][row], (double)columns[facing + 1][row]};
  w->budget = fmin((double)*eco_note(w, lead ? ECO_PACE_LIMIT : ECO_PACE) * dt, 1e6 * b->grid.side);
  if (b->fabric[w->cell] >= ECO_DOOR) /* a door does not shut on it */
    w->open |= 1U << (b->fabric[w->cell] - ECO_DOOR);
  if (*eco_note(w, ECO_NEST_AT) == 0 ||
      (*eco_note(w, ECO_SETTLES) != 0 && *eco_note(w, ECO_TENURE) == ECO_LODGING))
    eco_walker_settle(w);
  if (lead)
    walk_along(w, (eco_position){(double)lead->vx, (double)lead->vy}, dt);
  else if (is_steered(w))
    walk_along(
        w, (eco_position){(double)*eco_note(w, ECO_PUSH_X), (double)*eco_note(w, ECO_PUSH_Y)}, dt);
  else
    walk(w);

  int fabric = b->fabric[w->cell];
  bool strange = fabric == ECO_SHELTER && (float)b->fixture[w->cell] != *eco_note(w, ECO_NEST_AT);
  *eco_note(w, ECO_UNDERFOOT) = (float)(strange ? 0 : fabric || b->beside[w->cell] ? fabric : -1);
  columns[ECO_X][row] = (float)w->at.x, columns[ECO_Y][row] = (float)w->at.y;
  columns[ECO_VX][row] = (float)((w->at.x - start.x) / dt);
  columns[ECO_VY][row] = (float)((w->at.y - start.y) / dt);
  columns[facing][row] = (float)w->facing.x, columns[facing + 1][row] = (float)w->facing.y;
}

static bool is_content(const eco_walker *w) {
  float errand = *eco_note(w, ECO_ERRAND), tenure = *eco_note(w, ECO_TENURE);
  return errand != ECO_BARE_FLOOR && errand == *eco_note(w, ECO_UNDERFOOT) &&
         (tenure == ECO_SETTLED || (tenure == ECO_LODGING && *eco_note(w, ECO_SETTLES) == 0));
}

int eco_walkers_rouse(eco_walker walker, int32_t *rows) {
  eco_walker *w = &walker;
  const eco_population *population = &w->victim.state->populations[w->own->species];
  float *const cleared[] = {w->notes[ECO_SCENT_MET], population->columns[ECO_VX],
                            population->columns[ECO_VY]};
  for (int i = 0; i < ECO_COUNT_OF(cleared); i++)
    memset(cleared[i], 0, (size_t)population->count * sizeof(float));
  int count = 0;
  for (w->victim.row = 0; w->victim.row < population->count; w->victim.row++)
    if (!is_content(w) || is_steered(w) || lead_for(w)) rows[count++] = w->victim.row;
  return count;
}

bool eco_walker_begin(eco_walker *w, const eco_pool *pool, eco_error *error) {
  eco_state *state = w->victim.state;
  const eco_indoors *own = pool->data;
  *w = (eco_walker){w->victim,
                    own,
                    state->plan->layout->building,
                    eco_held(pool, state),
                    eco_traces_of(state, error),
                    error,
                    state->populations[own->species].columns + own->notes,
                    .doors = eco_doors_open(state)};
  w->victim.habituation = eco_shared_value(state, own->habituation);
  return w->traces;
}

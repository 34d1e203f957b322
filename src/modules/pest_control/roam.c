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

/* Takes a link from its cell to `to`, or with -1 to anywhere. One that is longer than it can go in
 * this step is crossed by lot, so that the mean time is right. Returns false if there is none. */
static bool take_link(eco_walker *w, int to) {
  const eco_building *b = w->building;
  for (const eco_link *link = b->links.items; link < ECO_END(b->links); link++) {
    int end = eco_link_from(link, w->cell);
    if (end < 0 || (to < 0 ? eco_walker_draw(w) < 0.5 : end != to)) continue;
    if (eco_walker_draw(w) * link->length < w->budget)
      eco_walker_cross(w, link);
    else
      w->budget = 0;
    return true;
  }
  return false;
}

/* Takes the smallest turn that leads to free floor. Beside a wall, it prefers one that follows the
 * wall. */
static void explore(eco_walker *w) {
  static const double turns[] = {0,   0.13, -0.13, 0.27,  -0.27, 0.58, -0.58,
                                 1.0, -1.0, 1.73,  -1.73, 3.7,   -3.7, 1e3};
  const eco_building *b = w->building;
  if (b->beside[w->cell] & ECO_AT_A_LINK && take_link(w, -1)) return;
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
  if (w->building->beside[w->cell] & ECO_AT_A_LINK && take_link(w, next)) return;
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

/* Takes the goal if there is a way to it. For one that is ahead of its turn, a way that has yet to
 * be found may be there. */
static bool aim_at(eco_walker *w, int goal) {
  const eco_flow *ways = goal < 0 ? NULL : eco_walker_ways(w, goal);
  bool taken = ways ? ways[w->cell].cost != ECO_NO_WAY : goal >= 0 && w->trail;
  if (taken && !ways) w->set_out = false;
  w->goal = taken ? goal : ECO_NO_GOAL;
  return taken;
}

static bool is_leaving(const eco_walker *w) {
  return *eco_note(w, ECO_TENURE) == ECO_HOMELESS &&
         (!w->own->leaves || *eco_note(w, w->own->leaves) != 0);
}

static void choose_goal(eco_walker *w) {
  float errand = *eco_note(w, ECO_ERRAND);
  w->goal = ECO_NO_GOAL, w->within = ECO_NO_WAY - 1;
  if ((is_leaving(w) && aim_at(w, eco_any(ECO_GAP))) || errand == ECO_BARE_FLOOR) return;
  if (errand == ECO_SHELTER) {
    int cell = eco_walker_open_nest(w);
    /* Shut out of its nest, it lies up where it can. */
    if (!aim_at(w, cell < 0 ? eco_walker_fixture(w, ECO_NEST_AT) : eco_to_cell(cell)) &&
        !aim_at(w, eco_any(ECO_SHELTER)))
      w->budget = 0;
  } else if (!aim_at(w, eco_walker_fixture(w, errand == ECO_FOOD ? ECO_FOOD_AT : ECO_WATER_AT))) {
    aim_at(w, eco_any(errand == ECO_FOOD ? ECO_FOOD : ECO_WATER));
    w->within = (uint32_t)fmin(
        eco_walker_value(w, w->own->smell) / w->building->grid.side * ECO_STEP_COST, w->within);
  }
}

/* Ahead of its turn, it stops a stride short of any device. */
static bool can_go_on(const eco_walker *w) {
  return w->budget > 0 && !(w->trail && (w->trail->count == ECO_LONGEST_TRAIL ||
                                         (w->victim.devices && w->victim.devices->near[w->cell])));
}

static void walk_to_goal(eco_walker *w) {
  const eco_flow *ways = w->goal == ECO_NO_GOAL ? NULL : eco_walker_ways(w, w->goal);
  while (can_go_on(w) && !(ways && ways[w->cell].cost == 0)) {
    if (ways && ways[w->cell].cost <= w->within)
      follow_way(w, ways[w->cell].next);
    else
      explore(w);
  }
}

/* Where the way is barred, it slides on by as much as it was going that way. */
static void walk_along(eco_walker *w) {
  double speed = sqrt(eco_squared_gap(w->velocity, (eco_position){0}));
  while (can_go_on(w)) {
    double length = fmin(w->building->grid.side, w->budget), left = w->budget - length;
    eco_position to = ahead(w, w->velocity, length / speed);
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

static const eco_species *species_of(const eco_walker *w) {
  return &w->victim.state->plan->species[w->own->species];
}

static eco_position read_pair(const eco_walker *w, int column) {
  float *const *columns = w->victim.state->populations[w->own->species].columns + column;
  return (eco_position){(double)columns[0][w->victim.row], (double)columns[1][w->victim.row]};
}

static void write_pair(const eco_walker *w, int column, eco_position value) {
  float *const *columns = w->victim.state->populations[w->own->species].columns + column;
  columns[0][w->victim.row] = (float)value.x, columns[1][w->victim.row] = (float)value.y;
}

static bool must_settle(const eco_walker *w) {
  const double hour = 3600;
  float tenure = *eco_note(w, ECO_TENURE);
  return *eco_note(w, ECO_NEST_AT) == 0 ||
         (*eco_note(w, ECO_SETTLES) != 0 && tenure != ECO_SETTLED &&
          (tenure == ECO_LODGING ||
           fmod(w->victim.now, hour) < eco_walker_value(w, species_of(w)->dt)));
}

static bool is_hungry(const eco_walker *w) {
  return w->own->eats && *eco_note(w, w->own->eats) > 0;
}

static void set_out(eco_walker *w) {
  const eco_building *b = w->building;
  const eco_order *lead = lead_for(w);
  double dt = eco_walker_value(w, species_of(w)->dt);
  w->set_out = true, w->open = w->doors, w->steered = lead || is_steered(w);
  w->tag = eco_tags(&w->victim.state->populations[w->own->species])[w->victim.row];
  w->victim.wariness = (double)*eco_note(w, ECO_WARINESS);
  w->victim.shyness = w->own->shyness ? (double)*eco_note(w, w->own->shyness) : 0;
  w->start = read_pair(w, ECO_X), w->facing = read_pair(w, species_of(w)->facing_column);
  /* It may have been placed in a wall, or a column may have rounded it into one. */
  if (!eco_cell_is_free(b, eco_grid_cell_at(&b->grid, w->start), ECO_ALL_OPEN | w->open))
    w->start = eco_nearest_floor(b, w->start);
  w->at = w->start, w->cell = eco_grid_cell_at(&b->grid, w->start);
  w->budget = fmin((double)*eco_note(w, lead ? ECO_PACE_LIMIT : ECO_PACE) * dt, 1e6 * b->grid.side);
  if (b->fabric[w->cell] >= ECO_DOOR) /* a door does not shut on it */
    w->open |= 1U << (b->fabric[w->cell] - ECO_DOOR);
  if (must_settle(w)) eco_walker_settle(w);
  if (w->steered) {
    w->velocity = lead ? (eco_position){(double)lead->vx, (double)lead->vy}
                       : read_pair(w, w->own->notes + ECO_PUSH_X);
    w->budget = fmin(w->budget, sqrt(eco_squared_gap(w->velocity, (eco_position){0})) * dt);
  } else {
    choose_goal(w);
  }
}

static void walk(eco_walker *w) { (w->steered ? walk_along : walk_to_goal)(w); }

/* The fabric; or -1 for open floor. A shelter counts only if it holds the nest. */
static int underfoot(const eco_walker *w) {
  const eco_building *b = w->building;
  int fabric = b->fabric[w->cell];
  if (w->cell == eco_walker_open_nest(w)) return ECO_SHELTER;
  if (fabric == ECO_SHELTER && (float)b->fixture[w->cell] != *eco_note(w, ECO_NEST_AT))
    return ECO_BARE_FLOOR;
  return fabric || b->beside[w->cell] ? fabric : -1;
}

static void come_to_rest(eco_walker *w) {
  double dt = eco_walker_value(w, species_of(w)->dt);
  if (!w->steered && w->goal == eco_any(ECO_GAP) && w->building->fabric[w->cell] == ECO_GAP) {
    *eco_victim_note(&w->victim, ECO_KILLED_BY) = -1;
    *eco_victim_note(&w->victim, ECO_TIME_LEFT) = 0;
  }
  *eco_note(w, ECO_UNDERFOOT) = (float)underfoot(w);
  if (is_hungry(w) && w->building->fabric[w->cell] == ECO_FOOD) eco_walker_feed(w, dt);
  write_pair(w, ECO_X, w->at);
  write_pair(w, ECO_VX, (eco_position){(w->at.x - w->start.x) / dt, (w->at.y - w->start.y) / dt});
  write_pair(w, species_of(w)->facing_column, w->facing);
}

/* One that marks as it explores may turn back at a mark that is laid just before its turn. */
void eco_walker_go_ahead(eco_walker *w, eco_trail *trail) {
  w->trail = trail, trail->count = 0;
  if (must_settle(w) ||
      (*eco_note(w, ECO_MARKS) != 0 && *eco_note(w, ECO_ERRAND) == ECO_BARE_FLOOR))
    return;
  set_out(w);
  if (w->set_out) walk(w);
}

void eco_walker_take_turn(eco_walker *w) {
  const eco_trail *trail = w->trail;
  w->trail = NULL;
  for (int i = 0; trail && i < trail->count; i++) eco_walker_tread(w, trail->cells[i]);
  if (!w->set_out) set_out(w);
  walk(w);
  come_to_rest(w);
}

static bool is_content(const eco_walker *w) {
  float errand = *eco_note(w, ECO_ERRAND);
  return errand != ECO_BARE_FLOOR && errand == *eco_note(w, ECO_UNDERFOOT) && !is_hungry(w) &&
         (*eco_note(w, ECO_TENURE) == ECO_SETTLED || !(is_leaving(w) || must_settle(w)));
}

int eco_walkers_rouse(eco_walker walker, int32_t *rows) {
  eco_walker *w = &walker;
  const eco_population *population = &w->victim.state->populations[w->own->species];
  float *const cleared[] = {w->notes[ECO_SCENT_MET], population->columns[ECO_VX],
                            population->columns[ECO_VY],
                            w->notes[w->own->eats ? w->own->eats + 1 : ECO_SCENT_MET]};
  for (int i = 0; i < ECO_COUNT_OF(cleared); i++)
    memset(cleared[i], 0, (size_t)population->count * sizeof(float));
  if (w->premises->any_closed) eco_walkers_evict(walker);
  int count = 0;
  for (w->victim.row = 0; w->victim.row < population->count; w->victim.row++)
    if (!is_content(w) || is_steered(w) || lead_for(w)) rows[count++] = w->victim.row;
  return count;
}

bool eco_walker_begin(eco_walker *w, const eco_pool *pool, eco_error *error) {
  eco_state *state = w->victim.state;
  const eco_indoors *own = pool->data;
  eco_premises *premises = eco_premises_of(state);
  *w = (eco_walker){w->victim,
                    own,
                    premises,
                    eco_premises_building(premises, state, error),
                    eco_nest_of(state->plan, own->species),
                    eco_held(pool, state),
                    eco_traces_of(state, error),
                    error,
                    state->populations[own->species].columns + own->notes,
                    .doors = eco_doors_open(state) | (own->under_racks ? ECO_UNDER_RACKS : 0)};
  eco_walker_review_ways(w);
  w->victim.habituation = eco_shared_value(state, own->habituation);
  return w->traces && w->building;
}

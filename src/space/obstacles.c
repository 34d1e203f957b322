/* Keeps the layers of obstacles up to date with bodies and walls. */
#include "space/host_walls.h"
#include "space/obstacle_layer.h"
#include "space/pushing.h"
#include "space/walls.h"

enum { STALE = -1, FEW_LINKS = 256 };

static int64_t turnover_of(const eco_state *state, int number) {
  if (number >= state->plan->species_count) return eco_host_walls_of(state)->changes;
  const eco_population *population = &state->populations[number];
  return population->births + population->deaths + population->placed;
}

static void each_body(const eco_state *state, int species, eco_obstacle_visitor *visit,
                      void *context) {
  for (int row = 0; row < state->populations[species].count; row++) {
    eco_capsule body = eco_body_capsule(state, &state->plan->species[species], row);
    visit(context, &body);
  }
}

static void each_standing(const eco_capsule *walls, int count, eco_obstacle_visitor *visit,
                          void *context) {
  for (int i = 0; i < count; i++)
    if (!walls[i].gone) visit(context, &walls[i]);
}

static void each_in_layer(const eco_state *state, int number, eco_obstacle_visitor *visit,
                          void *context) {
  const eco_plan *plan = state->plan;
  const eco_host_walls *hosts = eco_host_walls_of(state);
  if (number == plan->species_count + ECO_SCENARIO_WALLS)
    each_standing(state->obstacles[number].known.data, plan->layout->walls.count, visit, context);
  else if (number == plan->species_count + ECO_HOST_WALLS)
    each_standing(hosts->list.data, hosts->count, visit, context);
  else if (plan->species[number].solid)
    each_body(state, number, visit, context);
}

void eco_obstacles_each(const eco_state *state, eco_obstacle_visitor *visit, void *context) {
  for (int i = 0; state->obstacles && i < eco_layer_count(state); i++)
    each_in_layer(state, i, visit, context);
}

static void list_capsule(void *context, const eco_capsule *capsule) {
  layer *l = context;
  ((eco_capsule *)l->capsules.data)[l->count++] = *capsule;
}

static bool file_again(eco_state *state, int number, int most, eco_error *error) {
  layer *l = &state->obstacles[number];
  if (!eco_buffer_reserve(&l->capsules, &state->allocator, (size_t)most, sizeof(eco_capsule),
                          error))
    return false;
  l->count = 0, state->revision++;
  each_in_layer(state, number, list_capsule, l);
  return eco_obstacle_layer_file(l, &state->allocator, error);
}

eco_shift *eco_shifts_for(eco_state *state, int number, int count, eco_error *error) {
  return eco_buffer_reserve(&state->obstacles[number].shifts, &state->allocator, (size_t)count,
                            sizeof(eco_shift), error);
}

/* What moves is out of the layer meanwhile, so that only what stands still bars the way. */
static void push_through(eco_state *state, layer *l, int count) {
  const eco_shift *shifts = l->shifts.data;
  for (int i = 0; i < count; i++)
    if (!shifts[i].from.gone) eco_obstacle_layer_lift(l, &shifts[i].from);
  eco_push_aside(state, shifts, count);
}

/* Chains are slower to visit, so the layer is filed again when they have grown as large as it. */
bool eco_obstacles_shift(eco_state *state, int number, int count, eco_error *error) {
  layer *l = &state->obstacles[number];
  const eco_shift *shifts = l->shifts.data;
  int most_links = FEW_LINKS + (int)(l->per_cell * eco_grid_cells(&l->grid));
  push_through(state, l, count);
  state->revision++, l->turnover = turnover_of(state, number);
  for (int i = 0; i < count && l->turnover != STALE; i++) {
    if (shifts[i].to.gone) continue;
    if (l->per_cell == 0 || l->link_count > most_links)
      l->turnover = STALE;
    else if (!eco_obstacle_layer_put(l, &shifts[i].to, &state->allocator, error))
      return false;
  }
  return true;
}

static bool update_bodies(eco_state *state, int species, eco_error *error) {
  layer *l = &state->obstacles[species];
  eco_population *population = &state->populations[species];
  if (l->count == population->count && l->turnover == turnover_of(state, species) &&
      !population->resized)
    return true;
  l->turnover = turnover_of(state, species), population->resized = false;
  return file_again(state, species, population->count, error);
}

static bool update_host_walls(eco_state *state, eco_error *error) {
  int number = state->plan->species_count + ECO_HOST_WALLS;
  layer *l = &state->obstacles[number];
  if (l->turnover == turnover_of(state, number)) return true;
  l->turnover = turnover_of(state, number);
  return file_again(state, number, eco_host_walls_of(state)->count, error);
}

static eco_capsule wall_capsule(const struct eco_wall *wall, const double *v) {
  if (v[wall->stands] == 0) return (eco_capsule){.gone = true};
  return (eco_capsule){(float)v[wall->from.x],
                       (float)v[wall->from.y],
                       (float)v[wall->to.x],
                       (float)v[wall->to.y],
                       (float)v[wall->thickness] / 2,
                       wall->opaque,
                       .of_building = wall->of_building};
}

static bool update_walls(eco_state *state, eco_error *error) {
  const eco_layout *layout = state->plan->layout;
  int number = state->plan->species_count + ECO_SCENARIO_WALLS, moved = 0;
  layer *l = &state->obstacles[number];
  bool first = !l->known.data, changed = first;
  if (!layout->walls.count ||
      (!first && l->turnover == state->shared.changes && !layout->walls_come_and_go))
    return true;
  l->turnover = state->shared.changes;
  eco_capsule *known = eco_buffer_reserve(&l->known, &state->allocator, (size_t)layout->walls.count,
                                          sizeof *known, error);
  for (int i = 0; known && i < layout->walls.count; i++) {
    eco_capsule now = wall_capsule(&layout->walls.items[i], state->shared.values);
    if (!first && eco_same_capsule(&known[i], &now)) continue;
    if (!first && !known[i].gone && !now.gone) {
      eco_shift *shifts = eco_shifts_for(state, number, moved + 1, error);
      if (!shifts) return false;
      shifts[moved++] = (eco_shift){known[i], now};
    }
    known[i] = now, changed = true;
  }
  if (moved) push_through(state, l, moved);
  return known && (!changed || file_again(state, number, layout->walls.count, error));
}

bool eco_obstacles_update(eco_state *state, eco_error *error) {
  const eco_plan *plan = state->plan;
  if (!plan->has_obstacles) return true;
  if (!state->obstacles)
    state->obstacles = eco_allocate_zeroed(&state->allocator, (size_t)eco_layer_count(state),
                                           sizeof(layer), error);
  if (!state->obstacles) return false;
  for (int i = 0; i < plan->species_count; i++)
    if (plan->species[i].solid && !update_bodies(state, i, error)) return false;
  return update_host_walls(state, error) && update_walls(state, error);
}

void eco_obstacles_free(eco_state *state) {
  for (int i = 0; state->obstacles && i < eco_layer_count(state); i++) {
    layer *l = &state->obstacles[i];
    eco_buffer *all[] = {&l->capsules, &l->starts, &l->entries, &l->heads,
                         &l->links,    &l->known,  &l->shifts};
    for (int j = 0; j < ECO_COUNT_OF(all); j++) eco_buffer_free(all[j], &state->allocator);
  }
  eco_free(&state->allocator, state->obstacles);
}

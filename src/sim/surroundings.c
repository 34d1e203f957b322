/* A host's sounds, smells, walls and ground. */
#include "sim/world.h"
#include "space/footholds.h"
#include "space/host_walls.h"
#include "space/layout.h"
#include "state/emissions.h"

/* The data is a value and then a name. */
bool eco_make_emission(eco_world *world, eco_intervention in, eco_error *error) {
  eco_state *state = &world->state;
  eco_position at = {in.x, in.y};
  if (in.size <= sizeof(double) || ((const char *)in.data)[in.size - 1])
    return eco_refuse_data(error);
  double value = *(const double *)in.data;
  const eco_pool *pool =
      eco_emissions_find(state->plan, in.kind == ECO_CALL ? "host.calls" : "signals",
                         (const char *)in.data + sizeof value, error);
  if (!pool || !eco_check_point(at, error)) return false;
  if (eco_is_off_the_world(state->space, at))
    return eco_reject(error, ECO_NOWHERE, "that point is outside the world");
  if (!(value <= 1e18 && value >= (in.kind == ECO_CALL ? -1e18 : 0)))
    return eco_reject(error, ECO_NOWHERE,
                      in.kind == ECO_CALL ? "a meaning must be finite, and within 1e18 of 0"
                                          : "an amount must be from 0 to 1e18");
  return eco_emit(pool, state, (eco_emission){(float)at.x, (float)at.y, value, state->clock.tick},
                  error);
}

static bool emit(eco_world *world, eco_intervention_kind kind, const char *name, eco_position at,
                 double value, eco_error *error) {
  return eco_intervene_with(
      world,
      (eco_intervention){.kind = kind, .x = at.x, .y = at.y, .data = &value, .size = sizeof value},
      name, strlen(name) + 1, error);
}

bool eco_world_call(eco_world *world, const char *call, eco_position at, double meaning,
                    eco_error *error) {
  return emit(world, ECO_CALL, call, at, meaning, error);
}

bool eco_world_exude(eco_world *world, const char *signal, eco_position at, double amount,
                     eco_error *error) {
  return emit(world, ECO_EXUDE, signal, at, amount, error);
}

enum { X, Y, TO_X, TO_Y, THICKNESS, OPAQUE, WALL_VALUES }; /* the data; none, to take one down */

bool eco_make_wall(eco_world *world, eco_intervention in, eco_error *error) {
  const double *v = in.data;
  eco_capsule wall = {.gone = true};
  if (!world->model->plan.layout->host_walls)
    return eco_reject(error, ECO_NOWHERE,
                      "for walls of a host's own, the scenario needs `host: {walls: true}`");
  if (in.id >= ECO_MAX_HOST_WALLS)
    return eco_reject(error, ECO_NOWHERE, "a wall's number must be from 0 to %d",
                      ECO_MAX_HOST_WALLS - 1);
  if (in.size && in.size != WALL_VALUES * sizeof *v) return eco_refuse_data(error);
  for (int i = X; in.size && i <= THICKNESS; i++)
    if (!(fabs(v[i]) <= 1e9 && v[THICKNESS] >= 0))
      return eco_reject(
          error, ECO_NOWHERE,
          "a wall's ends must be finite and within 1e9 of 0, and its thickness from 0 to 1e9");
  if (in.size)
    wall = (eco_capsule){(float)v[X],
                         (float)v[Y],
                         (float)v[TO_X],
                         (float)v[TO_Y],
                         (float)v[THICKNESS] / 2,
                         .opaque = v[OPAQUE] != 0};
  eco_host_wall_set(&world->state, (int)in.id, wall, error);
  return eco_world_settle(world, error);
}

bool eco_world_set_wall(eco_world *world, int number, const eco_wall_info *wall, eco_error *error) {
  eco_wall_info w = wall ? *wall : (eco_wall_info){0};
  double values[WALL_VALUES] = {w.x, w.y, w.to_x, w.to_y, w.thickness, w.opaque};
  return eco_intervene(world,
                       (eco_intervention){.kind = ECO_SET_WALL,
                                          .id = (uint64_t)number,
                                          .data = values,
                                          .size = w.standing ? sizeof values : 0},
                       error);
}

eco_cells eco_world_heights(const eco_world *world) {
  if (!world->model->plan.terrain) return (eco_cells){0};
  eco_relief_map map = eco_relief_map_of(&world->state);
  return (eco_cells){map.grid.columns, map.grid.rows, map.grid.side, map.heights};
}

/* The data is this, and then the heights. */
typedef struct {
  int32_t column, row, across, up;
} patch_place;

static bool check_place(const eco_world *world, patch_place p, eco_error *error) {
  eco_cells all = eco_world_heights(world);
  if (!all.levels) return eco_reject(error, ECO_NOWHERE, "the scenario has no `terrain`");
  return (p.column >= 0 && p.row >= 0 && p.across >= 0 && p.up >= 0 &&
          p.across <= all.across - p.column && p.up <= all.up - p.row) ||
         eco_reject(error, ECO_NOWHERE,
                    "a patch of %d by %d cells at column %d and row %d does not fit in a terrain "
                    "of %d by %d",
                    p.across, p.up, p.column, p.row, all.across, all.up);
}

bool eco_make_heights(eco_world *world, eco_intervention in, eco_error *error) {
  if (in.size < sizeof(patch_place)) return eco_refuse_data(error);
  patch_place p = *(const patch_place *)in.data;
  const float *heights = (const float *)((const patch_place *)in.data + 1);
  if (!check_place(world, p, error)) return false;
  if (in.size != sizeof p + sizeof *heights * (size_t)p.across * (size_t)p.up)
    return eco_refuse_data(error);
  for (int i = 0; i < p.across * p.up; i++)
    if (!(fabsf(heights[i]) <= 1e15F))
      return eco_reject(
          error, ECO_NOWHERE,
          "the height at column %d and row %d of the patch must be finite, and within 1e15 of 0",
          i % p.across, i / p.across);
  eco_state *state = &world->state;
  float *const *columns = state->populations[state->plan->terrain->index].columns;
  for (int row = 0; row < p.up; row++, heights += p.across) {
    int first = (p.row + row) * eco_world_heights(world).across + p.column;
    memcpy(columns[ECO_LEVEL] + first, heights, (size_t)p.across * sizeof *heights);
    memset(columns[ECO_UNKNOWN] + first, 0, (size_t)p.across * sizeof *heights);
  }
  eco_relief_survey(state, (eco_tile){p.column, p.row},
                    (eco_tile){p.column + p.across, p.row + p.up});
  state->revision++;
  return eco_world_settle(world, error);
}

bool eco_world_set_heights(eco_world *world, int column, int row, eco_cells patch,
                           eco_error *error) {
  patch_place p = {column, row, patch.across, patch.up};
  eco_error_clear(error);
  return check_place(world, p, error) &&
         eco_intervene_with(
             world, (eco_intervention){.kind = ECO_SET_HEIGHTS, .data = &p, .size = sizeof p},
             patch.levels, sizeof(float) * (size_t)p.across * (size_t)p.up, error);
}

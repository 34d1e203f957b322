/* Reading a world. Nothing here changes what the world will do. */
#include "base/number.h"
#include "base/random.h"
#include "parts/environment/weather.h"
#include "sim/world.h"
#include "space/host_walls.h"
#include "space/terrain.h"
#include "space/walls.h"
#include "space/zones.h"
#include "state/overlay.h"
#include "state/pool.h"

eco_world_info eco_world_about(const eco_world *world) {
  const eco_state *state = &world->state;
  const eco_model *model = world->model;
  double water = model->plan.terrain ? eco_shared_value(state, model->plan.water) : ECO_NO_WATER;
  return (eco_world_info){.seed = state->seed,
                          .steps = state->steps,
                          .agent_steps = state->agent_steps,
                          .time = eco_clock_time(&state->clock, state->clock.tick),
                          .next_time = eco_clock_time(&state->clock, eco_world_next_tick(world)),
                          .duration = eco_calendar_after(state, 0, model->duration, 1),
                          .record_every = eco_shared_value(state, model->record_every.seconds),
                          .width = eco_shared_value(state, model->plan.size.x),
                          .height = eco_shared_value(state, model->plan.size.y),
                          .edges = eco_edge_names[state->space.edges],
                          .simd = eco_simd_name(state->simd),
                          .terrain = model->plan.terrain,
                          .arena = model->plan.layout->arena,
                          .building = model->plan.layout->building,
                          .water = water > ECO_NO_WATER ? water : -(double)INFINITY};
}

double eco_world_records_due(const eco_world *world) {
  const eco_state *state = &world->state;
  double every = eco_shared_value(state, world->model->record_every.seconds),
         time = eco_clock_time(&state->clock, state->clock.tick);
  return every > 0 ? eco_calendar_count(state, 0, world->model->record_every, time + every * 1e-9)
                   : (double)INFINITY;
}

const char *eco_world_foreign_log(const eco_world *world) {
  return *world->log.made_by ? world->log.made_by : NULL;
}

double eco_world_lived(const eco_world *world, int species) {
  const eco_state *state = &world->state;
  return state->due[species] ? eco_shared_value(state, state->plan->species[species].dt) : 0;
}

bool eco_world_reached(const eco_world *world, double time) {
  return eco_clock_after(&world->state.clock, eco_world_next_tick(world), time);
}

double eco_world_parameter(const eco_world *world, int index) {
  if (!eco_model_parameter(world->model, index)) return (double)NAN;
  return eco_shared_value(&world->state, world->model->parameters.items[index].input);
}

eco_census eco_world_census(const eco_world *world, int species) {
  if (!eco_model_species(world->model, species)) return (eco_census){0};
  const eco_population *population = &world->state.populations[species];
  return (eco_census){population->count, population->births, population->deaths,
                      population->released};
}

eco_ground eco_world_ground(const eco_world *world, double x, double y) {
  return eco_terrain_at(&world->state, x, y);
}

eco_weather eco_world_weather(const eco_world *world) { return eco_weather_now(&world->state); }

static bool tell_host_wall(const eco_host_walls *all, int number, eco_wall_info *wall) {
  if (number >= all->count) return false;
  eco_capsule c = ((const eco_capsule *)all->list.data)[number];
  *wall = (eco_wall_info){(double)c.x,          (double)c.y, (double)c.to_x, (double)c.to_y,
                          2 * (double)c.radius, c.opaque,    !c.gone};
  return true;
}

bool eco_world_wall(const eco_world *world, int index, eco_wall_info *wall) {
  int given = world->model->plan.layout->walls.count;
  if (index < 0) return false;
  if (index >= given) return tell_host_wall(eco_host_walls_of(&world->state), index - given, wall);
  const struct eco_wall *own = &world->model->plan.layout->walls.items[index];
  const double *values = world->state.shared.values;
  *wall = (eco_wall_info){values[own->from.x],     values[own->from.y],    values[own->to.x],
                          values[own->to.y],       values[own->thickness], own->opaque,
                          values[own->stands] != 0};
  return true;
}

bool eco_world_zone(const eco_world *world, int index, eco_zone_info *zone) {
  if (index < 0 || index >= world->model->plan.layout->zones.count) return false;
  const struct eco_zone *own = &world->model->plan.layout->zones.items[index];
  const double *values = world->state.shared.values;
  *zone = (eco_zone_info){own->name,
                          values[own->area.centre.x],
                          values[own->area.centre.y],
                          2 * values[own->area.half.x],
                          2 * values[own->area.half.y],
                          own->area.round};
  return true;
}

eco_cells eco_world_field(const eco_world *world, int index) {
  if (!eco_model_field(world->model, index)) return (eco_cells){0};
  const eco_state *state = &world->state;
  index += state->plan->population_count - world->model->info.field_count;
  eco_grid grid = eco_field_grid(&state->plan->species[index], state);
  return (eco_cells){grid.columns, grid.rows, grid.side,
                     state->populations[index].columns[ECO_LEVEL]};
}

void eco_world_overlay(const eco_world *world, int index, uint64_t owner, eco_pen *pen,
                       void *context) {
  if (!eco_model_overlay(world->model, index)) return;
  const struct eco_overlay *overlay = &world->model->plan.overlays.items[index];
  overlay->draw(overlay->data, &world->state,
                &(eco_canvas){pen, context, owner, &world->state.ids});
}

bool eco_world_occupancy(const eco_world *world, int index, eco_occupancy *occupancy) {
  if (index < 0 || index >= world->model->occupancies.count) return false;
  *occupancy = eco_occupancy_read(world->model->occupancies.items[index], &world->state);
  return true;
}

bool eco_world_usage(const eco_world *world, int index, eco_usage *usage) {
  const eco_state *state = &world->state;
  if (index < 0 || index >= state->plan->usages.count) return false;
  const eco_counted_rule *rule = &state->plan->usages.items[index];
  *usage = rule->info;
  usage->thought = state->populations[usage->species].thought;
  usage->allowed = eco_shared_value(state, rule->allowed) != 0;
  for (const eco_worker *worker = state->workers; worker < state->workers + state->worker_count;
       worker++)
    usage->considered += worker->usage[index].considered,
        usage->fired += worker->usage[index].fired;
  return true;
}

bool eco_world_check_species(const eco_world *world, int species, eco_error *error) {
  return eco_model_species(world->model, species) ||
         eco_reject(error, ECO_NOWHERE, "there is no species number %d", species);
}

int eco_world_find_agent(eco_world *world, int species, uint64_t id, eco_error *error) {
  if (!eco_world_check_species(world, species, error)) return -1;
  int row = eco_state_find(&world->state, species, id, error);
  if (row >= 0) return row;
  eco_reject(error, ECO_NOWHERE, "no living `%s` has the id %s",
             eco_model_species(world->model, species)->name, eco_integer_text((int64_t)id).text);
  return -1;
}

bool eco_world_check_room(const eco_world *world, int species, size_t room, eco_error *error) {
  eco_error_clear(error);
  if (!eco_world_check_species(world, species, error)) return false;
  int count = world->state.populations[species].count;
  return (size_t)count <= room ||
         eco_reject(error, ECO_NOWHERE, "there are %d of `%s`, and room for only %d", count,
                    world->model->plan.species[species].name, (int)room);
}

bool eco_world_read_ids(const eco_world *world, int species, uint64_t *ids, size_t room,
                        eco_error *error) {
  if (!eco_world_check_room(world, species, room, error)) return false;
  for (int row = 0; row < world->state.populations[species].count; row++)
    ids[row] = eco_id_in(&world->state, species, row);
  return true;
}

static const float *find_values(eco_world *world, int index, const char *name, eco_error *error) {
  eco_state *state = &world->state;
  const eco_species *species = &state->plan->species[index];
  const eco_behaviour *behaviour = &world->model->behaviours[index];
  if (eco_same(name, "speed") || eco_same(name, "heading")) {
    size_t room = (size_t)state->populations[index].count + ECO_MAX_LANES;
    float *values =
        eco_buffer_reserve(&world->column, &state->allocator, room, sizeof *values, error);
    if (values && eco_same(name, "speed") && state->populations[index].dormant)
      return memset(values, 0, room * sizeof *values);
    const eco_program *program = eco_same(name, "speed") ? &behaviour->speed : &behaviour->heading;
    return values && eco_state_sweep(state, index, program, &values, 1, error) ? values : NULL;
  }
  eco_hint hint = eco_hint_for(name);
  for (int i = ECO_X; i < species->columns.count; i++) {
    const eco_column *column = &species->columns.items[i];
    if (column->role == ECO_PRIVATE) continue;
    if (eco_same(column->name, name)) return state->populations[index].columns[i];
    eco_hint_offer(&hint, column->name);
  }
  eco_hint_offer(&hint, "speed");
  eco_hint_offer(&hint, "heading");
  eco_reject(error, ECO_NOWHERE, "`%s` has no column `%.80s`%s", species->name, name,
             eco_hint_text(&hint));
  return NULL;
}

bool eco_world_read(eco_world *world, int species, const char *name, float *values, size_t room,
                    eco_error *error) {
  if (!eco_world_check_room(world, species, room, error)) return false;
  const float *found = find_values(world, species, name, error);
  size_t count = (size_t)world->state.populations[species].count;
  if (found && count) memcpy(values, found, count * sizeof *values);
  return found;
}

double eco_world_ask(eco_world *world, const eco_query *query, eco_error *error) {
  if (world->failed) return (double)NAN; /* its index may be stale */
  eco_pools_publish(&world->state);
  return eco_summaries_ask(&world->model->summaries, query, &world->state, &world->room, error);
}

bool eco_world_measure(eco_world *world, double *values, eco_error *error) {
  eco_error_clear(error);
  for (int i = 0; i < world->model->measures.count; i++)
    values[i] = eco_world_ask(world, &world->model->measures.items[i].query, error);
  return !eco_failed(error);
}

const eco_event *eco_world_events(const eco_world *world, size_t *count) {
  *count = world->advanced ? world->events.size / sizeof(eco_event) : world->state.event_count;
  return world->advanced ? world->events.buffer.data : world->state.events.data;
}

int64_t eco_world_event_total(const eco_world *world, int kind) {
  return eco_model_event_kind(world->model, kind) ? world->state.event_totals[kind] : 0;
}

/* A sum of one term for each value, keyed by names and the agent's tag. So it does not depend on
 * the order of rows, of columns or of species. */
uint64_t eco_world_hash(const eco_world *world) {
  const eco_state *state = &world->state;
  uint64_t hash = eco_combine((uint64_t)state->clock.tick, state->ids.next) + eco_pools_hash(state);
  for (int i = 0; i < state->ids.parked_count; i++)
    hash += eco_mix64(((const uint64_t *)state->ids.parked.data)[i] + 1);
  for (int s = 0; s < state->plan->population_count; s++) {
    const eco_species *species = &state->plan->species[s];
    const eco_population *population = &state->populations[s];
    for (int c = 0; c < species->columns.count; c++) {
      uint64_t key = eco_substream(eco_text_hash(species->name), species->columns.items[c].name);
      const uint32_t *tags = eco_tags(population), *bits = (const uint32_t *)population->columns[c];
      bool zeros_count = !species->columns.items[c].may_be_unsaved;
      for (int row = 0; row < population->count; row++)
        if (zeros_count || bits[row])
          hash += eco_mix64(key ^ ((uint64_t)tags[row] << 32 | bits[row]));
    }
  }
  return hash;
}

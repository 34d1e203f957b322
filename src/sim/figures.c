/* Agents as a host draws them. */
#include "base/maths.h"
#include "base/sort.h"
#include "base/text.h"
#include "sim/world.h"
#include "space/terrain.h"

/* An agent before its latest step. */
typedef struct {
  eco_position at;
  double heading;
  const char *pose;
  double posed_at; /* when it took that */
} footprint;

struct eco_trail {
  bool drawn;
  eco_buffer prints, spare;
  eco_tag_map places;
};

static footprint *print_of(const eco_world *world, int species, int row) {
  const struct eco_trail *trail =
      world->trails.by_species ? &world->trails.by_species[species] : NULL;
  int place =
      trail ? eco_tag_map_get(&trail->places, eco_tags(&world->state.populations[species])[row])
            : -1;
  return place < 0 ? NULL : (footprint *)trail->prints.data + place;
}

static int state_of(const eco_state *state, int species, int row) {
  int column = state->plan->species[species].state_column;
  return column ? (int)state->populations[species].columns[column][row] : -1;
}

static double entered_at(const eco_state *state, const eco_species *species, int row) {
  const eco_population *all = &state->populations[species->index];
  double thoughts =
      species->state_column ? fmax((double)all->columns[species->state_column + 1][row], 0) : 0;
  if (species->missed_column) thoughts += (double)all->columns[species->missed_column][row];
  return eco_clock_time(&state->clock, eco_last_multiple(state->clock.tick, all->think_period)) -
         thoughts * eco_shared_value(state, species->think);
}

/* As it is now. */
static footprint observe(const eco_world *world, int index, int row) {
  const eco_state *state = &world->state;
  const eco_species *species = &state->plan->species[index];
  const eco_species_info *info = eco_model_species(world->model, index);
  float *const *facing = state->populations[index].columns +
                         (species->facing_column ? species->facing_column : ECO_VX);
  const char *pose = species->state_column ? info->poses[state_of(state, index, row)] : info->pose;
  const footprint *before = print_of(world, index, row);
  return (footprint){eco_position_of(state, index, row),
                     eco_atan2((double)facing[1][row], (double)facing[0][row]), pose,
                     before && eco_same(before->pose, pose) ? before->posed_at
                     : species->state_column                ? entered_at(state, species, row)
                                                            : 0};
}

static bool note(eco_world *world, int species, eco_error *error) {
  struct eco_trail *trail = &world->trails.by_species[species];
  const eco_population *all = &world->state.populations[species];
  const eco_allocator *allocator = &world->state.allocator;
  footprint *prints =
      eco_buffer_reserve(&trail->spare, allocator, (size_t)all->count, sizeof *prints, error);
  if (!prints) return false;
  for (int row = 0; row < all->count; row++) prints[row] = observe(world, species, row);
  if (!eco_tag_map_reset(&trail->places, all->count, allocator, error)) return false;
  for (int row = 0; row < all->count; row++)
    eco_tag_map_put(&trail->places, eco_tags(all)[row], row);
  eco_buffer old = trail->prints;
  trail->prints = trail->spare, trail->spare = old;
  return true;
}

bool eco_trails_note(eco_world *world, eco_error *error) {
  int64_t tick = eco_world_next_tick(world);
  for (int i = 0; i < world->model->plan.species_count; i++) {
    const eco_species *species = &world->model->plan.species[i];
    bool changes = (species->motion || species->state_column) &&
                   eco_last_multiple(tick, world->state.populations[i].period) == tick;
    if (changes && world->trails.by_species[i].drawn && !note(world, i, error)) return false;
  }
  return true;
}

void eco_trail_jump(eco_world *world, int species, int row) {
  footprint *before = print_of(world, species, row);
  if (before) before->at = eco_position_of(&world->state, species, row);
}

static bool begin_trails(eco_world *world, eco_error *error) {
  eco_trails *trails = &world->trails;
  if (!trails->by_species)
    trails->by_species =
        eco_allocate_zeroed(&world->state.allocator, (size_t)world->model->plan.species_count,
                            sizeof *trails->by_species, error);
  return trails->by_species;
}

/* The names of poses are the old model's, which may not last. */
bool eco_trail_carry(eco_world *world, int species, const eco_world *old, int was,
                     eco_error *error) {
  if (!old->trails.by_species || !old->trails.by_species[was].drawn) return true;
  if (!begin_trails(world, error) || !note(world, species, error)) return false;
  world->trails.by_species[species].drawn = true;
  for (int row = 0; row < world->state.populations[species].count; row++) {
    footprint *own = print_of(world, species, row);
    int place = eco_tag_map_get(&old->trails.by_species[was].places,
                                eco_tags(&world->state.populations[species])[row]);
    if (place < 0) continue;
    footprint before = ((const footprint *)old->trails.by_species[was].prints.data)[place];
    *own = (footprint){before.at, before.heading, own->pose,
                       eco_same(before.pose, own->pose) ? before.posed_at : own->posed_at};
  }
  return true;
}

void eco_trails_free(eco_trails *trails, int species_count, const eco_allocator *allocator) {
  for (int i = 0; trails->by_species && i < species_count; i++) {
    struct eco_trail *own = &trails->by_species[i];
    eco_buffer_free(&own->prints, allocator), eco_buffer_free(&own->spare, allocator);
    eco_buffer_free(&own->places.slots, allocator);
  }
  eco_free(allocator, trails->by_species), eco_buffer_free(&trails->order, allocator);
}

/* `back` is the share of its latest step that is yet to be shown. */
static eco_figure figure_of(const eco_world *world, int species, int row, double time,
                            double back) {
  const eco_state *state = &world->state;
  const eco_population *all = &state->populations[species];
  const footprint *before = print_of(world, species, row);
  footprint now = observe(world, species, row);
  if (before) {
    eco_position way = eco_offset_between(state->space, now.at, before->at);
    now.at =
        eco_wrapped(state->space, (eco_position){now.at.x + way.x * back, now.at.y + way.y * back});
    now.heading = eco_shorter_way(
        now.heading + eco_shorter_way(before->heading - now.heading, 2 * ECO_PI) * back,
        2 * ECO_PI);
  }
  double vx = (double)all->columns[ECO_VX][row], vy = (double)all->columns[ECO_VY][row],
         height = eco_terrain_height(state, now.at.x, now.at.y);
  if (state->plan->terrain) height = fmax(height, eco_shared_value(state, state->plan->water));
  return (eco_figure){eco_id_in(state, species, row),
                      now.at.x,
                      now.at.y,
                      height,
                      now.heading,
                      all->dormant ? 0 : sqrt(vx * vx + vy * vy),
                      state_of(state, species, row),
                      now.pose,
                      fmax(time - now.posed_at, 0)};
}

/* By the low half of the id; and then, once ids have a high one, by that. */
static const eco_keyed_row *order_by_id(eco_world *world, int species, eco_error *error) {
  const eco_state *state = &world->state;
  int count = state->populations[species].count;
  eco_keyed_row *order = eco_buffer_reserve(&world->trails.order, &state->allocator,
                                            2 * (size_t)count, sizeof *order, error);
  for (int shift = 0; order && shift <= (state->ids.next >> 32 ? 32 : 0); shift += 32) {
    for (int i = 0; i < count; i++) {
      uint32_t row = shift ? order[i].row : (uint32_t)i;
      order[i] = (eco_keyed_row){(uint32_t)(eco_id_in(state, species, (int)row) >> shift), row};
    }
    eco_sort_rows(order, order + count, count);
  }
  return order;
}

bool eco_figures_after(eco_world *world, const double *ahead, int species, eco_figure *figures,
                       size_t room, eco_error *error) {
  const eco_state *state = &world->state;
  eco_trails *trails = &world->trails;
  if (!eco_world_check_room(world, species, room, error)) return false;
  const eco_keyed_row *order =
      begin_trails(world, error) ? order_by_id(world, species, error) : NULL;
  if (!order) return false;
  const eco_species *own = &state->plan->species[species];
  double time = eco_clock_time(&state->clock, state->clock.tick) + (ahead ? *ahead : world->ahead),
         gone = (time - eco_shared_value(state, own->time)) / eco_shared_value(state, own->dt);
  trails->by_species[species].drawn = true;
  for (int i = 0; i < state->populations[species].count; i++)
    figures[i] =
        figure_of(world, species, (int)order[i].row, time, ahead ? fmin(fmax(1 - gone, 0), 1) : 0);
  return true;
}

bool eco_world_figures(eco_world *world, int species, eco_figure *figures, size_t room,
                       eco_error *error) {
  return eco_figures_after(world, world->advanced ? &world->ahead : NULL, species, figures, room,
                           error);
}

bool eco_world_draw_mind(eco_world *world, int species, uint64_t id, eco_pen *pen, void *context,
                         eco_error *error) {
  eco_explanation mind;
  if (!eco_world_explain(world, species, id, &mind, error)) return false;
  eco_position at =
      eco_position_of(&world->state, species, eco_world_find_agent(world, species, id, error));
  for (const eco_percept *p = mind.percepts; p < mind.percepts + mind.percept_count; p++) {
    if (p->range > 0)
      pen(context,
          &(eco_stroke){ECO_RING, p->name, NULL, id, at.x, at.y, .size = p->range, .faded = 0.5});
    if (p->count > 0)
      pen(context,
          &(eco_stroke){ECO_LINE, p->name, NULL, id, at.x, at.y, at.x + p->x, at.y + p->y, 1, 0.5});
  }
  for (int i = 0; i < mind.pull_count; i++)
    pen(context, &(eco_stroke){ECO_LINE, mind.pulls[i].rule, eco_palette_colour(i), id, at.x, at.y,
                               at.x + mind.pulls[i].x, at.y + mind.pulls[i].y, .size = 2});
  return true;
}

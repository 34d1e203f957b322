/* A host's walls. A record is a wall's number, whether it is opaque, its ends and its radius. */
#include "space/host_walls.h"

#include "space/layout.h"
#include "state/pool.h"

enum { NUMBER, OPAQUE, SIZES, WORDS = SIZES + 5 };

const eco_host_walls *eco_host_walls_of(const eco_state *state) {
  static const eco_host_walls none;
  const eco_pool *pool = state->plan->layout->host_walls;
  return pool ? eco_held(pool, state) : &none;
}

/* Returns NULL after an error. */
static eco_capsule *open_wall(eco_state *state, int number, eco_error *error) {
  eco_host_walls *held = eco_held(state->plan->layout->host_walls, state);
  eco_capsule *all =
      eco_buffer_reserve(&held->list, &state->allocator, (size_t)number + 1, sizeof *all, error);
  if (!all) return NULL;
  while (held->count <= number) all[held->count++] = (eco_capsule){.gone = true};
  return held->changes++, &all[number];
}

bool eco_host_wall_set(eco_state *state, int number, eco_capsule wall, eco_error *error) {
  int layer = state->plan->species_count + ECO_HOST_WALLS;
  eco_shift *shift = eco_shifts_for(state, layer, 1, error);
  eco_capsule *own = shift ? open_wall(state, number, error) : NULL;
  if (!own) return false;
  *shift = (eco_shift){*own, wall}, *own = wall;
  return eco_obstacles_shift(state, layer, 1, error);
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_host_walls *held = eco_held(pool, state);
  for (int i = 0; i < held->count; i++) {
    eco_capsule c = ((const eco_capsule *)held->list.data)[i];
    uint32_t record[WORDS] = {(uint32_t)i, c.opaque};
    memcpy(record + SIZES, (float[]){c.x, c.y, c.to_x, c.to_y, c.radius},
           sizeof(float) * (WORDS - SIZES));
    if (!c.gone) visit(context, record);
  }
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  float v[WORDS - SIZES];
  memcpy(v, record + SIZES, sizeof v);
  (void)pool, (void)left;
  bool sound = record[NUMBER] < ECO_MAX_HOST_WALLS && v[4] >= 0 &&
               fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]) + fabsf(v[3]) + v[4] < 1e10F;
  eco_capsule *own = sound ? open_wall(state, (int)record[NUMBER], error) : NULL;
  if (own) *own = (eco_capsule){v[0], v[1], v[2], v[3], v[4], .opaque = record[OPAQUE]};
  return own;
}

static void release(void *held, const eco_allocator *allocator) {
  eco_buffer_free(&((eco_host_walls *)held)->list, allocator);
}

bool eco_host_walls_declare(eco_plan *plan) {
  static const eco_pool_kind kind = {sizeof(eco_host_walls), WORDS, .list = list,
                                     .restore = restore, .free = release};
  plan->has_obstacles = plan->has_cover = true;
  return (plan->layout->host_walls = eco_plan_add_pool(plan, &kind, NULL, "host.walls", NULL));
}

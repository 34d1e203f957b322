/* Emissions. */
#include "state/emissions.h"

#include "base/text.h"

enum { WORDS = sizeof(eco_emission) / sizeof(uint32_t) };

bool eco_emit(const eco_pool *pool, eco_state *state, eco_emission emission, eco_error *error) {
  eco_emissions *held = eco_held(pool, state);
  eco_emission *all = eco_buffer_reserve(&held->list, &state->allocator, (size_t)held->count + 1,
                                         sizeof *all, error);
  if (all) all[held->count++] = emission;
  return all;
}

static bool expire(const eco_pool *pool, eco_state *state, eco_error *error) {
  eco_emissions *held = eco_held(pool, state);
  eco_emission *all = held->list.data;
  int kept = 0;
  (void)error;
  if (!pool->data) return true;
  for (int i = 0; i < held->count; i++)
    if (eco_clock_time(&state->clock, state->clock.tick - all[i].tick) <=
        eco_shared_value(state, *(const eco_expr *)pool->data))
      all[kept++] = all[i];
  held->count = kept;
  return true;
}

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_emissions *held = eco_held(pool, state);
  uint32_t record[WORDS];
  for (int i = 0; i < held->count; i++)
    visit(context, memcpy(record, (const eco_emission *)held->list.data + i, sizeof record));
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  eco_emission e;
  memcpy(&e, record, sizeof e);
  (void)left;
  return isfinite(e.x + e.y) && fabs(e.value) <= 1e18 && e.tick >= 0 &&
         e.tick <= state->clock.tick && eco_emit(pool, state, e, error);
}

static void release(void *held, const eco_allocator *allocator) {
  eco_buffer_free(&((eco_emissions *)held)->list, allocator);
}

static const eco_pool_kind kind = {sizeof(eco_emissions),  WORDS,
                                   .may_be_unsaved = true, .on[ECO_UPDATING] = expire,
                                   .list = list,           .restore = restore,
                                   .free = release};

const eco_pool *eco_plan_add_emissions(eco_plan *plan, const char *group, const char *name,
                                       const eco_expr *lasts) {
  eco_graph *g = &plan->graph;
  return eco_plan_add_pool(plan, &kind, NULL,
                           eco_region_format(g->region, g->error, "%s/%s", group, name), lasts);
}

const eco_pool *eco_emissions_find(const eco_plan *plan, const char *group, const char *name,
                                   eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < plan->pools.count; i++) {
    const eco_pool *pool = plan->pools.items[i];
    if (pool->kind != &kind || strncmp(pool->name, group, strlen(group)) != 0) continue;
    if (eco_same(pool->name + strlen(group) + 1, name)) return pool;
    eco_hint_offer(&hint, pool->name + strlen(group) + 1);
  }
  return eco_reject(error, ECO_NOWHERE, "there is no `%.80s` under `%s`%s", name, group,
                    eco_hint_text(&hint)),
         NULL;
}

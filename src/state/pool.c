/* Pools. */
#include "state/pool.h"

#include "base/random.h"
#include "base/text.h"

const eco_pool *eco_plan_add_pool(eco_plan *plan, const eco_pool_kind *kind,
                                  const eco_species *species, const char *name, const void *data) {
  eco_graph *g = &plan->graph;
  eco_pool *pool = ECO_NEW(g->region, eco_pool, 1, g->error);
  const char *notes = name;
  if (species) name = eco_region_format(g->region, g->error, "%s/%s", species->name, name);
  if (!pool) return NULL;
  *pool = (eco_pool){kind,     data, name, species ? species->index : -1, plan->pools.count,
                     ECO_ZERO, notes};
  return ECO_APPEND(g->region, plan->pools, g->error, pool) ? pool : NULL;
}

void eco_pool_shaped_by(eco_plan *plan, const eco_pool *pool, eco_expr value) {
  eco_graph *g = &plan->graph;
  if (pool) ((eco_pool *)pool)->shape = ex_add(g, ex_times(g, pool->shape, 0.6180339887), value);
}

void eco_pool_follows(eco_plan *plan, const eco_pool *pool, const eco_node *section) {
  eco_pool_shaped_by(plan, pool,
                     eco_number(&plan->graph, (double)(eco_node_digest(section) >> 32)));
}

#define EACH_POOL(pool, state)                                                                     \
  for (int at_ = 0;                                                                                \
       at_ < (state)->plan->pools.count && ((pool) = (state)->plan->pools.items[at_]); at_++)

bool eco_pools_create(eco_state *state, eco_error *error) {
  const eco_pool *pool;
  state->pools = eco_allocate_zeroed(&state->allocator, (size_t)state->plan->pools.count,
                                     sizeof(void *), error);
  if (!state->pools) return false;
  EACH_POOL(pool, state)
  state->pools[pool->index] = eco_allocate_zeroed(&state->allocator, 1, pool->kind->size, error);
  return !eco_failed(error);
}

void eco_pools_destroy(eco_state *state) {
  const eco_pool *pool;
  if (!state->pools) return;
  EACH_POOL(pool, state) {
    if (eco_held(pool, state) && pool->kind->free)
      pool->kind->free(eco_held(pool, state), &state->allocator);
    eco_free(&state->allocator, eco_held(pool, state));
  }
  eco_free(&state->allocator, state->pools);
}

typedef struct {
  eco_pile *pile;
  size_t size;
  bool failed;
} gathering;

static void gather(void *context, const uint32_t *record) {
  gathering *g = context;
  g->failed |= !eco_pile_add(g->pile, (const char *)record, g->size);
}

bool eco_pool_gather(const eco_pool *pool, const eco_state *state, eco_pile *records) {
  gathering g = {records, (size_t)pool->kind->words * sizeof(uint32_t),
                 !eco_pile_add(records, "", 0)};
  pool->kind->list(pool, state, gather, &g);
  return !g.failed;
}

bool eco_pool_take(const eco_pool *pool, eco_state *state, const char *records, size_t words,
                   eco_error *error) {
  size_t width = (size_t)pool->kind->words;
  bool sound = words % width == 0;
  for (size_t at = 0; sound && at < words; at += width) {
    uint32_t record[ECO_MAX_RECORD_WORDS];
    memcpy(record, records + at * sizeof *record, width * sizeof *record);
    sound = pool->kind->restore(pool, state, record, (words - at) / width, error);
  }
  return sound;
}

void eco_pool_empty(const eco_pool *pool, eco_state *state) {
  if (pool->kind->free) pool->kind->free(eco_held(pool, state), &state->allocator);
  memset(eco_held(pool, state), 0, pool->kind->size);
}

bool eco_pools_run(eco_state *state, eco_hook hook, eco_error *error) {
  const eco_pool *pool;
  EACH_POOL(pool, state) {
    if (!pool->kind->on[hook] ||
        (pool->species >= 0 && !state->due[pool->species] && !pool->kind->wakeful))
      continue;
    if (!pool->kind->on[hook](pool, state, error)) return false;
    eco_lap_pool(&state->stopwatch, pool->index);
  }
  return true;
}

bool eco_pools_keep_time(const eco_state *state, int species) {
  const eco_pool *pool;
  EACH_POOL(pool, state) {
    if (pool->species == species && pool->kind->keeps_time) return true;
  }
  return false;
}

void eco_pools_refresh(eco_state *state, double time) {
  const eco_pool *pool;
  EACH_POOL(pool, state) {
    if (pool->kind->refresh) pool->kind->refresh(pool, state, time);
  }
}

void eco_pools_publish(eco_state *state) {
  const eco_pool *pool;
  EACH_POOL(pool, state) {
    if (pool->kind->publish) pool->kind->publish(pool, state);
  }
}

typedef struct {
  uint64_t key, sum;
  int words;
} digest;

static void hash_record(void *context, const uint32_t *record) {
  digest *d = context;
  uint64_t hash = d->key;
  for (int i = 0; i < d->words; i++) hash = eco_mix64(hash ^ record[i]) + 1;
  d->sum += hash;
}

/* A sum, so the order of records does not matter. */
uint64_t eco_pools_hash(const eco_state *state) {
  const eco_pool *pool;
  digest d = {0};
  EACH_POOL(pool, state) {
    d.key = eco_text_hash(pool->name), d.words = pool->kind->words;
    if (pool->kind->list && !pool->kind->watches) pool->kind->list(pool, state, hash_record, &d);
  }
  return d.sum;
}

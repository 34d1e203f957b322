/* Stores. A record is a tag, a place in its block, and the values from there on; zeros are left
 * out. */
#include "state/store.h"

#include <math.h>

enum { VALUES = ECO_STORE_WORDS - 2 };

static float *block_at(const eco_store *store, int slot) {
  return (float *)store->blocks.data + (size_t)slot * store->length;
}

static bool file_all(eco_store *store, int room, const eco_allocator *allocator, eco_error *error) {
  if (!eco_tag_map_reset(&store->slots, room, allocator, error)) return false;
  for (int slot = 0; slot < store->count; slot++)
    eco_tag_map_put(&store->slots, ((const uint32_t *)store->tags.data)[slot], slot);
  return true;
}

/* Returns NULL after an error. */
static float *find_or_add(eco_store *store, uint32_t tag, const eco_allocator *allocator,
                          eco_error *error) {
  float *found = eco_store_find(store, tag);
  size_t count = (size_t)store->count + 1;
  if (found) return found;
  if (!eco_buffer_reserve(&store->blocks, allocator, count * store->length + ECO_MAX_LANES,
                          sizeof(float), error) ||
      !eco_buffer_reserve(&store->tags, allocator, count, sizeof tag, error) ||
      (store->count >= eco_tag_map_room(&store->slots) &&
       !file_all(store, 2 * (int)count, allocator, error)))
    return NULL;
  ((uint32_t *)store->tags.data)[store->count] = tag;
  eco_tag_map_put(&store->slots, tag, store->count);
  return memset(block_at(store, store->count++), 0,
                (store->length + ECO_MAX_LANES) * sizeof(float));
}

/* The last block fills each hole. */
static bool drop_the_dead(eco_store *store, const eco_population *all,
                          const eco_allocator *allocator, eco_error *error) {
  bool *living = eco_buffer_reserve(&store->living, allocator, (size_t)store->count + 1,
                                    sizeof *living, error);
  if (!living) return false;
  memset(living, 0, (size_t)store->count + 1);
  for (int row = 0; row < all->count; row++)
    living[eco_tag_map_get(&store->slots, eco_tags(all)[row]) + 1] = true;
  uint32_t *tags = store->tags.data;
  for (int slot = store->count - 1; slot >= 0; slot--)
    if (!living[slot + 1])
      memmove(block_at(store, slot), block_at(store, --store->count),
              store->length * sizeof(float)),
          tags[slot] = tags[store->count];
  return file_all(store, all->count, allocator, error);
}

bool eco_store_keep_up(const eco_pool *pool, eco_state *state, size_t length, eco_error *error) {
  eco_store *store = eco_held(pool, state);
  const eco_population *all = &state->populations[pool->species];
  if (store->count == all->count && store->births == all->births && store->deaths == all->deaths)
    return true;
  if (store->deaths != all->deaths && !drop_the_dead(store, all, &state->allocator, error))
    return false;
  store->length = length, store->births = all->births, store->deaths = all->deaths;
  for (int row = 0; row < all->count; row++)
    if (!find_or_add(store, eco_tags(all)[row], &state->allocator, error)) return false;
  return true;
}

static size_t values_from(const eco_store *store, size_t first) {
  return store->length - first < VALUES ? store->length - first : VALUES;
}

void eco_store_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                    void *context) {
  const eco_store *store = eco_held(pool, state);
  const eco_population *all = &state->populations[pool->species];
  for (int row = 0; row < all->count; row++) {
    const float *block = eco_store_find(store, eco_tags(all)[row]);
    for (size_t first = 0; block && first < store->length; first += VALUES) {
      uint32_t record[ECO_STORE_WORDS] = {eco_tags(all)[row], (uint32_t)first}, any = 0;
      memcpy(record + 2, block + first, values_from(store, first) * sizeof(float));
      for (int i = 2; i < ECO_STORE_WORDS; i++) any |= record[i];
      if (any) visit(context, record);
    }
  }
}

bool eco_store_restore(const eco_pool *pool, eco_state *state, size_t length,
                       const uint32_t *record, eco_error *error) {
  eco_store *store = eco_held(pool, state);
  store->length = length, store->deaths = -1;
  float *block =
      record[1] < length ? find_or_add(store, record[0], &state->allocator, error) : NULL;
  if (!block) return false;
  size_t left = values_from(store, record[1]);
  const float *values = memcpy(block + record[1], record + 2, left * sizeof(float));
  while (left && isfinite(values[left - 1])) left--;
  return !left;
}

void eco_store_free(eco_store *store, const eco_allocator *allocator) {
  eco_buffer *all[] = {&store->slots.slots, &store->blocks, &store->tags, &store->living};
  for (int i = 0; i < ECO_COUNT_OF(all); i++) eco_buffer_free(all[i], allocator);
}

/* A store: for each agent of a species, a block of floats that is too long for columns. It is not
 * sorted with them, but found by tag. A block begins as zeros. */
#ifndef ECO_STATE_STORE_H
#define ECO_STATE_STORE_H

#include "state/pool.h"

/* A pool that has one holds it first, and takes its `words` and `list` from here. */
typedef struct {
  eco_tag_map slots;
  eco_buffer blocks, tags, living;
  int count;
  size_t length;          /* of a block */
  int64_t births, deaths; /* as they were when it last kept up */
} eco_store;

enum { ECO_STORE_WORDS = 18 };

/* Or NULL, for one that has only just come. A whole vector may be read from any part of it. */
static inline float *eco_store_find(const eco_store *store, uint32_t tag) {
  int slot = eco_tag_map_get(&store->slots, tag);
  return slot < 0 ? NULL : (float *)store->blocks.data + (size_t)slot * store->length;
}

/* Gives a block to each agent that lacks one, and drops those of the dead. */
bool eco_store_keep_up(const eco_pool *pool, eco_state *state, size_t length, eco_error *error);

void eco_store_list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                    void *context);
bool eco_store_restore(const eco_pool *pool, eco_state *state, size_t length,
                       const uint32_t *record, eco_error *error);
void eco_store_free(eco_store *store, const eco_allocator *allocator);

/* A probe's argument that is the column ECO_TAG. */
static inline uint32_t eco_tag_at(eco_span span, int i) {
  uint32_t tag;
  memcpy(&tag, &span.at[i & span.mask], sizeof tag);
  return tag;
}

#endif

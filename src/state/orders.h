/* Orders: what an outside brain wants of single agents. Each waits for its agent's turn. */
#ifndef ECO_STATE_ORDERS_H
#define ECO_STATE_ORDERS_H

#include "base/tag_map.h"

/* Snapshots store it as it is. */
typedef struct {
  uint32_t tag;
  int32_t species;
  int32_t state; /* for its next thought; or -1 */
  uint32_t led;  /* whether it has a velocity for its next step */
  float vx, vy;
} eco_order;

typedef struct {
  eco_buffer list;
  int count;
  eco_tag_map places;
} eco_orders;

static inline eco_order *eco_orders_list(const eco_orders *orders) { return orders->list.data; }

/* Or NULL. */
static inline eco_order *eco_order_for(const eco_orders *orders, uint32_t tag) {
  int place = orders->count ? eco_tag_map_get(&orders->places, tag) : -1;
  return place < 0 ? NULL : &eco_orders_list(orders)[place];
}

/* The agent's order, which is an empty one if it had none. Returns NULL after an error. */
eco_order *eco_orders_open(eco_orders *orders, int species, uint32_t tag,
                           const eco_allocator *allocator, eco_error *error);

/* Drops those that ask for nothing any more. */
bool eco_orders_tidy(eco_orders *orders, const eco_allocator *allocator, eco_error *error);

void eco_orders_free(eco_orders *orders, const eco_allocator *allocator);

#endif

/* Orders. */
#include "state/orders.h"

static bool file_all(eco_orders *orders, int room, const eco_allocator *allocator,
                     eco_error *error) {
  if (!eco_tag_map_reset(&orders->places, room, allocator, error)) return false;
  for (int i = 0; i < orders->count; i++)
    eco_tag_map_put(&orders->places, eco_orders_list(orders)[i].tag, i);
  return true;
}

eco_order *eco_orders_open(eco_orders *orders, int species, uint32_t tag,
                           const eco_allocator *allocator, eco_error *error) {
  eco_order *order = eco_order_for(orders, tag);
  if (order) return order;
  eco_order *all =
      eco_buffer_reserve(&orders->list, allocator, (size_t)orders->count + 1, sizeof *all, error);
  if (!all || (orders->count == eco_tag_map_room(&orders->places) &&
               !file_all(orders, orders->count + 1, allocator, error)))
    return NULL;
  eco_tag_map_put(&orders->places, tag, orders->count);
  all[orders->count] = (eco_order){tag, species, .state = -1};
  return &all[orders->count++];
}

/* The table keeps its size, since the same agents are likely to be given orders again. */
bool eco_orders_tidy(eco_orders *orders, const eco_allocator *allocator, eco_error *error) {
  eco_order *all = eco_orders_list(orders);
  int before = orders->count;
  orders->count = 0;
  for (int i = 0; i < before; i++)
    if (all[i].led || all[i].state >= 0) all[orders->count++] = all[i];
  return orders->count == before || file_all(orders, before, allocator, error);
}

void eco_orders_free(eco_orders *orders, const eco_allocator *allocator) {
  eco_buffer_free(&orders->list, allocator);
  eco_buffer_free(&orders->places.slots, allocator);
}

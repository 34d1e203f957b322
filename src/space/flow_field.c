/* Dijkstra's method. The heap begins at place 1, and holds costs with their places in the low half,
 * so ties are always broken the same way. */
#include "space/flow_field.h"

#include <math.h>
#include <string.h>

static void push(eco_flow_field *field, uint32_t cost, int place) {
  uint64_t *heap = field->heap.data, item = (uint64_t)cost << 32 | (uint32_t)place;
  int at = ++field->waiting;
  for (; at > 1 && heap[at / 2] > item; at /= 2) heap[at] = heap[at / 2];
  heap[at] = item;
}

static uint64_t pop(eco_flow_field *field) {
  uint64_t *heap = field->heap.data, least = heap[1], last = heap[field->waiting--];
  int at = 1;
  for (int child = 2; child <= field->waiting; at = child, child *= 2) {
    child += heap[child + 1] < heap[child];
    if (last <= heap[child]) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return least;
}

static bool make_room(eco_flow_field *field, int more, const eco_allocator *allocator,
                      eco_error *error) {
  size_t count = (size_t)field->waiting + (size_t)more + 1;
  return count * sizeof(uint64_t) <= field->heap.size ||
         eco_buffer_reserve(&field->heap, allocator, count, sizeof(uint64_t), error);
}

bool eco_flow_begin(eco_flow_field *field, int places, const eco_allocator *allocator,
                    eco_error *error) {
  eco_flow *flows =
      eco_buffer_reserve(&field->flows, allocator, (size_t)places, sizeof *flows, error);
  field->waiting = 0;
  return flows && memset(flows, 0xff, (size_t)places * sizeof *flows);
}

bool eco_flow_add_goal(eco_flow_field *field, int place, const eco_allocator *allocator,
                       eco_error *error) {
  if (!make_room(field, 1, allocator, error)) return false;
  ((eco_flow *)field->flows.data)[place] = (eco_flow){0, place};
  push(field, 0, place);
  return true;
}

const eco_flow *eco_flow_reach(eco_flow_field *field, eco_network network, int place,
                               const eco_allocator *allocator, eco_error *error) {
  eco_flow *flows = field->flows.data;
  eco_edge edges[ECO_MAX_EDGES];
  while (field->waiting && (place == ECO_EVERYWHERE ||
                            flows[place].cost > ((const uint64_t *)field->heap.data)[1] >> 32)) {
    if (!make_room(field, ECO_MAX_EDGES, allocator, error)) return NULL;
    uint64_t item = pop(field);
    int to = (int)(uint32_t)item;
    if (item >> 32 != flows[to].cost) continue; /* a cheaper way there came since */
    for (int i = 0, count = network.edges_to(network.data, to, edges); i < count; i++) {
      uint64_t cost = (uint64_t)flows[to].cost + edges[i].cost;
      if (cost >= flows[edges[i].from].cost) continue;
      flows[edges[i].from] = (eco_flow){(uint32_t)cost, to};
      push(field, (uint32_t)cost, edges[i].from);
    }
  }
  return flows;
}

void eco_flow_free(eco_flow_field *field, const eco_allocator *allocator) {
  eco_buffer_free(&field->flows, allocator);
  eco_buffer_free(&field->heap, allocator);
}

/* A tile with no cost has no data. No way enters one or cuts its corner, but one who has strayed
 * there is led out. */
static bool is_barred(const eco_walk *walk, int to, int from) {
  return isnan(walk->costs[to]) && !isnan(walk->costs[from]);
}

static int steps_to(const void *data, int cell, eco_edge *edges) {
  const eco_walk *walk = data;
  const eco_floor *f = walk->floor;
  const uint32_t costs[2][2] = {{(uint32_t)(ECO_STEP_COST * walk->exposure),
                                 (uint32_t)(1.4 * ECO_STEP_COST * walk->exposure)},
                                {ECO_STEP_COST, ECO_STEP_COST * 14 / 10}};
  eco_tile to = eco_grid_tile(&f->grid, cell);
  int types[8], count = 0;
  for (int way = 0; way < 8; way++) {
    eco_tile from = eco_tile_plus(to, eco_ways[way]);
    types[way] = eco_grid_has(&f->grid, from) ? (int)eco_type_of(f, from) : ECO_SOLID;
  }
  for (int way = 0; way < 8; way++) {
    bool cuts_corner =
        way % 2 && (types[way - 1] >= ECO_NO_GO || types[(way + 1) % 8] >= ECO_NO_GO);
    if (types[way] >= ECO_NO_GO || cuts_corner) continue;
    eco_edge edge = {cell + eco_grid_cell(&f->grid, eco_ways[way]),
                     costs[types[way] != ECO_OPEN_GROUND][way % 2]};
    if (walk->costs) {
      if (is_barred(walk, cell, edge.from) || is_barred(walk, cell + eco_ways[way].x, edge.from) ||
          is_barred(walk, edge.from - eco_ways[way].x, edge.from))
        continue;
      float factor = (walk->costs[cell] + walk->costs[edge.from]) / 2;
      edge.cost = (uint32_t)((float)edge.cost * (isnan(factor) ? ECO_DEAREST_FACTOR : factor));
    }
    edges[count++] = edge;
  }
  return count;
}

eco_network eco_network_of(const eco_walk *walk) { return (eco_network){steps_to, walk}; }

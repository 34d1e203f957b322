/* Finds which points may have an obstacle near. Rows that follow each other usually stand near each
 * other, and can share one visit. */
#include "base/wide.h"
#include "space/obstacles.h"

enum { GROUP = 16, PARTS = GROUP / LANES, WORTH_A_VISIT = 3 /* obstacles for each point */ };

typedef struct {
  wide x[PARTS], y[PARTS], reach[PARTS];
  wide near[PARTS]; /* 1 or 0 */
} group;

static void screen_group(void *context, const eco_capsule *c) {
  group *g = context;
  float x = (c->x + c->to_x) / 2, y = (c->y + c->to_y) / 2,
        margin = c->radius + (fabsf(x) + fabsf(y)) * 1e-5F + 1e-5F;
  float half_x = fabsf(c->to_x - x) + margin, half_y = fabsf(c->to_y - y) + margin;
  for (int i = 0; i < PARTS; i++) {
    wide_mask near = wide_at_most(wide_abs(g->x[i] - x), g->reach[i] + half_x) &
                     wide_at_most(wide_abs(g->y[i] - y), g->reach[i] + half_y);
    g->near[i] = wide_pick(near, wide_of(1), g->near[i]);
  }
}

WIDE_INLINE wide_mask lanes_between(int first, int end) {
  return wide_first_lanes(end) & wide_not(wide_first_lanes(first));
}

static void screen_part(const eco_state *state, group *g, int first, int end) {
  wide none = wide_of(INFINITY), west = none, east = -none, south = none, north = -none;
  for (int i = first / LANES; i * LANES < end; i++) {
    wide_mask in = lanes_between(first - i * LANES, end - i * LANES);
    west = wide_pick(in, wide_min(g->x[i] - g->reach[i], west), west);
    east = wide_pick(in, wide_max(g->x[i] + g->reach[i], east), east);
    south = wide_pick(in, wide_min(g->y[i] - g->reach[i], south), south);
    north = wide_pick(in, wide_max(g->y[i] + g->reach[i], north), north);
    if (end - first < 3) g->near[i] = wide_pick(in, wide_of(1), g->near[i]);
  }
  if (end - first < 3) return;
  eco_bounds b = {wide_least(west), wide_most(east), wide_least(south), wide_most(north)};
  if (eco_obstacles_expected(state, b) < WORTH_A_VISIT * (end - first)) {
    eco_obstacles_visit(state, b, screen_group, g);
  } else {
    screen_part(state, g, first, (first + end) / 2);
    screen_part(state, g, (first + end) / 2, end);
  }
}

void ECO_WIDE(eco_screen)(const eco_state *state, const eco_span *places, const eco_span *reaches,
                          int reach_count, int count, bool *near) {
  for (int first = 0; first < count; first += GROUP) {
    int size = count - first < GROUP ? count - first : GROUP;
    group g = {0};
    for (int i = 0, row = first; row < first + size; i++, row += LANES) {
      g.x[i] = wide_load(places[0].at + (row & places[0].mask));
      g.y[i] = wide_load(places[1].at + (row & places[1].mask));
      for (int j = 0; j < reach_count; j++)
        g.reach[i] += wide_abs(wide_load(reaches[j].at + (row & reaches[j].mask)));
      g.reach[i] = g.reach[i] * 1.0001F + (wide_abs(g.x[i]) + wide_abs(g.y[i])) * 1e-5F + 1e-5F;
    }
    screen_part(state, &g, 0, size);
    for (int i = 0; i < size; i++) near[first + i] = g.near[i / LANES][i % LANES] != 0;
  }
}

/* Finds which points may have an obstacle near. */
#include "space/obstacles.h"
#include "space/strip_wide.h"

enum { WORTH_A_VISIT = 1 /* obstacles for each point */, FEW_OBSTACLES = 16 };

typedef struct {
  float x[ECO_REGISTER_SIZE], y[ECO_BATCH], reach[ECO_BATCH];
  float near[ECO_BATCH]; /* 1 or 0 */
  group_boxes boxes;
  int first_group, end;
} screening;

static void screen_against(void *context, const eco_capsule *c) {
  screening *s = context;
  float x = (c->x + c->to_x) / 2, y = (c->y + c->to_y) / 2,
        margin = c->radius + (fabsf(x) + fabsf(y)) * 1e-5F + 1e-5F;
  wide half_x = wide_of(fabsf(c->to_x - x) + margin), half_y = wide_of(fabsf(c->to_y - y) + margin);
  unsigned reached = 0;
  for (int g = s->first_group; g * GROUP < s->end; g += LANES)
    reached |=
        wide_lanes_of(wide_at_most(gap_to(x, s->boxes.west + g, s->boxes.east + g), half_x) &
                      wide_at_most(gap_to(y, s->boxes.south + g, s->boxes.north + g), half_y))
        << g;
  for (; reached; reached &= reached - 1)
    for (int i = GROUP * __builtin_ctz(reached), end = i + GROUP; i < end && i < s->end;
         i += LANES) {
      wide reach = wide_load(s->reach + i);
      wide_mask near = wide_at_most(wide_abs(wide_load(s->x + i) - x), reach + half_x) &
                       wide_at_most(wide_abs(wide_load(s->y + i) - y), reach + half_y);
      wide_store(s->near + i, wide_pick(near, wide_of(1), wide_load(s->near + i)));
    }
}

static void screen_strip(const eco_state *state, screening *s, int first, int end) {
  if (end - first < 3) {
    while (first < end) s->near[first++] = 1;
    return;
  }
  eco_bounds b = box_groups(&s->boxes, s->x, s->y, s->reach, first, end);
  if (eco_obstacles_expected(state, b) < FEW_OBSTACLES + WORTH_A_VISIT * (end - first)) {
    s->first_group = first / GROUP / LANES * LANES, s->end = end;
    eco_obstacles_visit(state, b, screen_against, s);
    return;
  }
  int middle = place_to_part(s->x, first, end);
  screen_strip(state, s, first, middle);
  screen_strip(state, s, middle, end);
}

int ECO_WIDE(eco_screen)(const eco_state *state, const eco_span *places, const eco_span *reaches,
                         int reach_count, int count, int32_t *rows) {
  screening s; /* too large to clear */
  eco_space space = state->space;
  wide half_lap =
      wide_of(space.edges == ECO_TORUS ? fminf(space.width, space.height) / 2 : INFINITY);
  for (int i = 0; i < count; i += LANES) {
    wide x = wide_load(places[0].at + (i & places[0].mask)),
         y = wide_load(places[1].at + (i & places[1].mask)), reach = wide_of(0);
    for (int j = 0; j < reach_count; j++)
      reach += wide_abs(wide_load(reaches[j].at + (i & reaches[j].mask)));
    reach = reach * 1.0001F + (wide_abs(x) + wide_abs(y)) * 1e-5F + 1e-5F;
    wide_store(s.x + i, x), wide_store(s.y + i, y), wide_store(s.reach + i, reach);
    wide_store(s.near + i, wide_pick(wide_less(half_lap, reach), wide_of(1), wide_of(0)));
  }
  screen_strip(state, &s, 0, count);
  return ECO_WIDE(eco_list_rows)(s.near, count, 1, rows);
}

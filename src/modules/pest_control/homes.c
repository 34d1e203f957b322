/* Choosing a shelter to nest in, and food to eat. */
#include "modules/pest_control/indoors.h"

/* The nearest fixture of a fabric that is not `passed` over, from 0; or -1. */
static int nearest(const eco_walker *w, eco_fabric fabric, const bool *passed) {
  int best = -1;
  uint32_t least = ECO_NO_WAY;
  for (int i = 0; i < w->building->fixtures.count; i++) {
    if (w->building->fixtures.items[i].fabric != fabric || passed[i] || w->premises->closed[i])
      continue;
    const eco_flow *ways = eco_walker_ways(w, i);
    if (ways && ways[w->cell].cost < least) best = i, least = ways[w->cell].cost;
  }
  return best;
}

static void count_in(const eco_walker *w) {
  int nest = eco_walker_fixture(w, ECO_NEST_AT);
  if (nest < 0 || *eco_note(w, ECO_TENURE) != ECO_SETTLED) return;
  w->ways->settled[nest]++;
  w->ways->marked[nest] |= *eco_note(w, ECO_MARKS) != 0;
}

static void find_full(const eco_walker *w, bool *full) {
  eco_errand_ways *ways = w->ways;
  if (!ways->counted) {
    memset(ways->settled, 0, sizeof ways->settled), memset(ways->marked, 0, sizeof ways->marked);
    eco_walker other = *w;
    for (other.victim.row = 0;
         other.victim.row < w->victim.state->populations[w->own->species].count; other.victim.row++)
      count_in(&other);
    ways->counted = true;
  }
  for (int i = 0; i < w->building->fixtures.count; i++)
    full[i] =
        (ways->marked[i] && *eco_note(w, ECO_MARKS) != 0) ||
        ways->settled[i] + 1 > eco_walker_value(w, w->own->room) * (1 - w->premises->treated[i]);
}

void eco_walkers_evict(eco_walker walker) {
  eco_walker *w = &walker;
  for (w->victim.row = 0; w->victim.row < w->victim.state->populations[w->own->species].count;
       w->victim.row++) {
    int nest = eco_walker_fixture(w, ECO_NEST_AT);
    if (nest >= 0 && w->premises->closed[nest])
      *eco_note(w, ECO_NEST_AT) = 0, *eco_note(w, ECO_TENURE) = ECO_LODGING;
  }
}

void eco_walker_feed(eco_walker *w, double dt) {
  const double plenty_lasts = 20 * 60;
  const eco_state *state = w->victim.state;
  int here = w->building->fixture[w->cell] - 1;
  double rate = (double)*eco_note(w, w->own->eats), left = eco_food_left(w->premises, state, here),
         eaten = fmin(rate * dt, left);
  *eco_note(w, w->own->eats + 1) = (float)(eaten / dt);
  if (isfinite(left)) w->premises->taken[here] += eaten;
  if (left > rate * dt) return;
  bool scant[ECO_MAX_FIXTURES];
  for (int i = 0; i < w->building->fixtures.count; i++)
    scant[i] = eco_food_left(w->premises, state, i) <= rate * plenty_lasts;
  int other = nearest(w, ECO_FOOD, scant);
  if (other >= 0) *eco_note(w, ECO_FOOD_AT) = (float)(other + 1);
}

int eco_walker_open_nest(const eco_walker *w) {
  eco_position at;
  if (!w->nest || *eco_note(w, ECO_NEST_AT) != 0 ||
      !eco_nest_place(w->nest, w->victim.state, w->victim.row, &at))
    return -1;
  return eco_grid_cell_at(&w->building->grid, at);
}

/* It chooses with every door open, since it can wait for one. */
void eco_walker_settle(eco_walker *w) {
  bool full[ECO_MAX_FIXTURES] = {0}, settling = *eco_note(w, ECO_SETTLES) != 0;
  eco_walker hopeful = *w;
  hopeful.open |= (1U << w->building->doors.count) - 1;
  if (settling) find_full(w, full);
  int home = nearest(&hopeful, ECO_SHELTER, full), before = eco_walker_fixture(w, ECO_NEST_AT);
  if (settling)
    *eco_note(w, ECO_TENURE) = home < 0 && eco_walker_open_nest(w) < 0 ? ECO_HOMELESS : ECO_SETTLED;
  if (home < 0) home = nearest(&hopeful, ECO_SHELTER, (const bool[ECO_MAX_FIXTURES]){0});
  *eco_note(w, ECO_NEST_AT) = (float)(home + 1);
  if (settling) count_in(w);
  if (w->nest && home >= 0 && home != before)
    eco_nest_move(w->nest, w->victim.state, w->victim.row,
                  eco_cell_middle(&w->building->grid, w->building->fixtures.items[home].cell),
                  w->error);
}

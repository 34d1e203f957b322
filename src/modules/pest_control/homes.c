/* Choosing a shelter to nest in. */
#include "modules/pest_control/indoors.h"

/* The nearest shelter that is not `full`, from 0; or -1. */
static int nearest_shelter(const eco_walker *w, const bool *full) {
  int best = -1;
  uint32_t least = ECO_NO_WAY;
  for (int i = 0; i < w->building->fixtures.count; i++) {
    if (w->building->fixtures.items[i].fabric != ECO_SHELTER || full[i]) continue;
    const eco_flow *ways = eco_walker_ways(w, i);
    if (ways && ways[w->cell].cost < least) best = i, least = ways[w->cell].cost;
  }
  return best;
}

static void find_full(const eco_walker *w, bool *full) {
  int settled[ECO_MAX_FIXTURES] = {0};
  eco_walker other = *w;
  for (other.victim.row = 0; other.victim.row < w->victim.state->populations[w->own->species].count;
       other.victim.row++) {
    int nest = eco_walker_fixture(&other, ECO_NEST_AT);
    if (nest < 0 || *eco_note(&other, ECO_TENURE) != ECO_SETTLED) continue;
    settled[nest]++;
    full[nest] |= *eco_note(&other, ECO_MARKS) != 0 && *eco_note(w, ECO_MARKS) != 0;
  }
  for (int i = 0; i < w->building->fixtures.count; i++)
    full[i] |= settled[i] + 1 > eco_walker_value(w, w->own->room);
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
  hopeful.open = (1U << w->building->doors.count) - 1;
  if (settling) find_full(w, full);
  int home = nearest_shelter(&hopeful, full), before = eco_walker_fixture(w, ECO_NEST_AT);
  if (settling)
    *eco_note(w, ECO_TENURE) = home < 0 && eco_walker_open_nest(w) < 0 ? ECO_LEAVING : ECO_SETTLED;
  if (home < 0) home = nearest_shelter(&hopeful, (const bool[ECO_MAX_FIXTURES]){0});
  *eco_note(w, ECO_NEST_AT) = (float)(home + 1);
  if (w->nest && home >= 0 && home != before)
    eco_nest_move(w->nest, w->victim.state, w->victim.row,
                  eco_cell_middle(&w->building->grid, w->building->fixtures.items[home].cell),
                  w->error);
}

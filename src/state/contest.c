/* Contests. */
#include "state/contest.h"

#include "base/random.h"

bool eco_contest_enter(eco_contest *contest, const eco_state *state, eco_entrant entrant,
                       eco_error *error) {
  eco_entrant *all = eco_buffer_reserve(&contest->entrants, &state->allocator,
                                        (size_t)contest->count + 1, sizeof *all, error);
  if (all) all[contest->count++] = entrant;
  return all;
}

uint64_t eco_lots_for(const eco_state *state, const char *prize) {
  return eco_substream(eco_random_moment(state->seed, state->clock.tick) + state->repeat, prize);
}

eco_keyed_row *eco_contest_settle(eco_contest *contest, const eco_state *state, const char *prize,
                                  eco_error *error) {
  const eco_entrant *all = contest->entrants.data;
  int count = contest->count;
  eco_keyed_row *order = eco_buffer_reserve(&contest->order, &state->allocator,
                                            2 * (size_t)count + 1, sizeof *order, error);
  if (!order) return NULL;
  uint64_t key = eco_lots_for(state, prize);
  bool together = true;
  for (int i = 0; i < count; i++) {
    uint32_t tag = eco_tags(&state->populations[all[i].species])[all[i].row];
    order[i] = (eco_keyed_row){eco_random_bits(key, tag), (uint32_t)i};
    together &= all[i].arrival == all[0].arrival;
  }
  eco_sort_rows(order, order + count, count);
  if (together) return order;
  for (int i = 0; i < count; i++) order[i].key = all[order[i].row].arrival;
  eco_sort_rows(order, order + count, count);
  return order;
}

void eco_contest_free(eco_contest *contest, const eco_allocator *allocator) {
  eco_buffer_free(&contest->entrants, allocator);
  eco_buffer_free(&contest->order, allocator);
}

/* Resolves acts. Proposing runs on all threads; the few that find a target are then ranked by lot
 * and served in that order, so neither rows nor threads decide who wins. */
#include "base/random.h"
#include "base/sort.h"
#include "parts/act/acts.h"
#include "parts/act/graze.h"

static void aim(eco_claim *claim, const float *species, const float *row) {
  claim->target_species = (int)*species;
  memcpy(&claim->target_row, row, sizeof claim->target_row);
}

static bool propose(const eco_act *act, eco_state *state, eco_contest *contest, eco_error *error) {
  int count = state->populations[act->species].count;
  size_t stride = (size_t)count + ECO_MAX_LANES;
  eco_note_usage(state, act->usage, count, 0);
  float *species =
      eco_buffer_reserve(&contest->targets, &state->allocator, 2 * stride, sizeof(float), error);
  if (!species) return false;
  float *rows = species + stride;
  if (!eco_state_sweep(state, act->species, &act->propose, (float *[]){species, rows}, 2, error))
    return false;
  int32_t *found;
  int proposals = eco_state_list(state, act->species, species, 0, &found);
  eco_claim *claims =
      eco_buffer_reserve(&contest->claims, &state->allocator,
                         (size_t)contest->count + (size_t)proposals, sizeof *claims, error);
  for (int i = 0; claims && i < proposals; i++) {
    claims[contest->count] = (eco_claim){.act = act, .row = found[i]};
    aim(&claims[contest->count++], &species[found[i]], &rows[found[i]]);
  }
  return claims;
}

/* Sorts the claims by their agents' ids, or by lots drawn from those. */
static const eco_keyed_row *rank(eco_state *state, eco_contest *contest, bool by_lot,
                                 eco_error *error) {
  const eco_claim *claims = contest->claims.data;
  eco_keyed_row *ranks = eco_buffer_reserve(&contest->ranks, &state->allocator,
                                            2 * (size_t)contest->count, sizeof *ranks, error);
  uint64_t key = eco_substream(eco_random_moment(state->seed, state->clock.tick), "acts");
  for (int i = 0; ranks && i < contest->count; i++) {
    uint32_t id = eco_tags(&state->populations[claims[i].act->species])[claims[i].row];
    ranks[i] = (eco_keyed_row){by_lot ? eco_random_bits(key, id) : id, (uint32_t)i};
  }
  if (ranks) eco_sort_rows(ranks, ranks + contest->count, contest->count);
  return ranks;
}

/* `frame` is kept from claim to claim, and begins as zeros. */
static bool run_for(const eco_claim *claim, const eco_program *program, const eco_state *state,
                    eco_frame *frame, float (*values)[ECO_MAX_LANES], int count, eco_error *error) {
  const eco_population *own = &state->populations[claim->act->species];
  float *results[2 * ECO_MAX_COLUMNS];
  for (int i = 0; i < count; i++) results[i] = values[i];
  if (frame->columns != own->columns) *frame = eco_state_frame(state, claim->act->species, 0, 1, 0);
  frame->first = claim->row, frame->keys = eco_tags(own) + claim->row;
  frame->results = results, frame->subject = claim;
  bool ran = eco_program_run(program, frame);
  frame->results = NULL;
  return ran || eco_state_blame(state, claim->act->species, frame, error);
}

/* Every first choice is served before any loser looks again. */
static bool award(eco_state *state, eco_contest *contest, eco_error *error) {
  const eco_keyed_row *ranks = rank(state, contest, true, error);
  if (!ranks) return false;
  eco_claim *claims = contest->claims.data;
  eco_frame frame = {0};
  for (int i = 0; i < contest->count; i++) {
    eco_claim *claim = &claims[ranks[i].row];
    if (state->populations[claim->target_species].doomed[claim->target_row])
      claim->target_species = -1;
    else
      claim->act->part->take(state, claim);
  }
  for (int i = 0; i < contest->count; i++) {
    eco_claim *claim = &claims[ranks[i].row];
    if (claim->target_species >= 0) continue;
    float target[2][ECO_MAX_LANES];
    if (!run_for(claim, &claim->act->propose, state, &frame, target, 2, error)) return false;
    aim(claim, target[0], target[1]);
    if (claim->target_species >= 0) claim->act->part->take(state, claim);
  }
  return true;
}

static bool takes_effect(const eco_claim *claim, int turn) {
  return claim->target_species >= 0 && claim->act->turn == turn && claim->act->sets.count;
}

static float *place_of(const eco_state *state, const eco_claim *claim, int set) {
  const eco_act *act = claim->act;
  int column = act->sets.items[set].column;
  if (set < act->own_sets) return &state->populations[act->species].columns[column][claim->row];
  column += act->first_column[claim->target_species];
  return &state->populations[claim->target_species].columns[column][claim->target_row];
}

static void free_the_engaged(eco_state *state, const eco_contest *contest) {
  const eco_claim *claims = contest->claims.data;
  for (int i = 0; i < contest->count; i++) {
    uint8_t *mark =
        claims[i].target_species < 0
            ? NULL
            : &state->populations[claims[i].target_species].doomed[claims[i].target_row];
    if (mark && *mark == ECO_ENGAGED) *mark = 0;
  }
}

/* Where an agent changes a drive in the same turn as another does it to that agent, the other wins.
 * All are computed before any is written. An agent's later acts see what its earlier ones did. */
static bool apply_effects(eco_state *state, eco_contest *contest, int turn, eco_error *error) {
  const eco_claim *claims = contest->claims.data;
  float *kept = NULL;
  size_t used = 0;
  eco_frame frame = {0};
  for (const eco_claim *claim = claims; claim < claims + contest->count; claim++) {
    if (!takes_effect(claim, turn)) continue;
    float values[2 * ECO_MAX_COLUMNS][ECO_MAX_LANES];
    int count = claim->act->sets.count;
    kept = eco_buffer_reserve(&contest->effects, &state->allocator, used + (size_t)count,
                              sizeof *kept, error);
    if (!kept || !run_for(claim, &claim->act->effect, state, &frame, values, count, error))
      return false;
    for (int i = 0; i < count; i++) kept[used++] = values[i][0];
  }
  for (int others = 0; kept && others < 2; others++) {
    const float *value = kept;
    for (const eco_claim *claim = claims; claim < claims + contest->count; claim++)
      for (int i = 0; takes_effect(claim, turn) && i < claim->act->sets.count; i++, value++)
        if ((i >= claim->act->own_sets) == others) *place_of(state, claim, i) = *value;
  }
  return true;
}

static bool log_events(eco_state *state, eco_contest *contest, eco_error *error) {
  const eco_keyed_row *ranks = rank(state, contest, false, error);
  for (int i = 0; ranks && i < contest->count; i++) {
    const eco_claim *claim = (const eco_claim *)contest->claims.data + ranks[i].row;
    eco_note_usage(state, claim->act->usage, 0, claim->target_species >= 0);
    if (claim->target_species < 0 || claim->act->event_kind < 0) continue;
    eco_event *event = eco_state_add_event(state, claim->act->event_kind, claim->target_species,
                                           claim->target_row, error);
    if (!event) return false;
    event->other_species = event->species;
    event->other_id = event->id;
    event->species = claim->act->species;
    event->id = eco_id_in(state, event->species, claim->row);
  }
  return ranks;
}

bool eco_acts_resolve(const eco_acts *acts, eco_state *state, eco_contest *contest,
                      eco_error *error) {
  if (!eco_graze_resolve(acts, state, contest, error)) return false;
  int turns = 0;
  contest->count = 0;
  eco_lap(&state->stopwatch, ECO_ACTING, -1);
  for (int i = 0; i < acts->count; i++) {
    const eco_act *act = &acts->items[i];
    if (act->part->target != ECO_ON_AN_AGENT) continue;
    if (state->due[act->species] && !propose(act, state, contest, error)) return false;
    eco_lap(&state->stopwatch, ECO_ACTING, act->species);
    if (act->sets.count && turns <= act->turn) turns = act->turn + 1;
  }
  if (!contest->count) return true;
  if (!award(state, contest, error)) return false;
  free_the_engaged(state, contest);
  for (int turn = 0; turn < turns; turn++)
    if (!apply_effects(state, contest, turn, error)) return false;
  return log_events(state, contest, error);
}

void eco_contest_free(eco_contest *contest, const eco_allocator *allocator) {
  eco_buffer_free(&contest->targets, allocator);
  eco_buffer_free(&contest->claims, allocator);
  eco_buffer_free(&contest->ranks, allocator);
  eco_buffer_free(&contest->effects, allocator);
}

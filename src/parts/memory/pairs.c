/* Forms pairs through a contest, and ends them on both sides. */
#include "parts/memory/pairs.h"

#include "expr/hazard.h"
#include "state/contest.h"

enum { PARTNER, LOST, TAKEN, BUSY };   /* columns */
enum { SPECIES, ROW, CHOICE_RESULTS }; /* of the one that it would take */

typedef struct {
  eco_prize prize;
  int first;
  eco_program until, busy, choice;
} pairing;

typedef struct {
  eco_contest contest;
  eco_buffer results;
} held;

static float *sweep(const eco_pool *pool, eco_state *state, const eco_program *program, int count,
                    eco_error *error) {
  size_t stride = (size_t)state->populations[pool->species].count + ECO_MAX_LANES;
  float *room = eco_buffer_reserve(&((held *)eco_held(pool, state))->results, &state->allocator,
                                   CHOICE_RESULTS * stride, sizeof *room, error);
  return room && eco_state_sweep(state, pool->species, program, (float *[]){room, room + stride},
                                 count, error)
             ? room
             : NULL;
}

static bool part(const eco_pool *pool, eco_state *state, float lost, eco_error *error) {
  const pairing *own = pool->data;
  const eco_population *all = &state->populations[pool->species];
  const float *ends = sweep(pool, state, &own->until, 1, error);
  float *const *notes = all->columns + own->first;
  for (int row = 0; ends && row < all->count; row++) {
    if (notes[TAKEN][row] == 0) continue;
    int other = eco_referred_row(all, own->first, row);
    uint32_t *partners = eco_bits_of(all, own->first);
    bool dead = other < 0 && !eco_is_parked(&state->ids, partners[row] - 1),
         left = other >= 0 && (ends[other] != 0 || partners[other] != eco_tags(all)[row] + 1);
    if (dead) notes[LOST][row] = lost;
    if (dead || left || ends[row] != 0) notes[TAKEN][row] = 0, partners[row] = 0;
  }
  return ends;
}

static void join(const pairing *own, const eco_population *all, int row, int other) {
  all->columns[own->first + TAKEN][row] = all->columns[own->first + BUSY][row] = 1;
  eco_bits_of(all, own->first)[row] = eco_tags(all)[other] + 1;
}

/* Each takes its turn by lot. One whose choice has been taken by then looks again. */
static bool pair_off(const eco_pool *pool, eco_state *state, eco_error *error) {
  const pairing *own = pool->data;
  const eco_population *all = &state->populations[pool->species];
  eco_contest *contest = &((held *)eco_held(pool, state))->contest;
  float *busy = all->columns[own->first + BUSY];
  const float *found = eco_state_sweep(state, pool->species, &own->busy, &busy, 1, error)
                           ? sweep(pool, state, &own->choice, CHOICE_RESULTS, error)
                           : NULL;
  contest->count = 0;
  for (int row = 0; found && row < all->count; row++)
    if (found[row] >= 0 &&
        !eco_contest_enter(contest, state, (eco_entrant){pool->species, row, 0}, error))
      return false;
  const eco_keyed_row *order = found ? eco_contest_settle(contest, state, pool->name, error) : NULL;
  for (int i = 0; order && i < contest->count; i++) {
    int row = eco_contest_entrant(contest, order[i].row).row,
        other = ((const int32_t *)found)[all->count + ECO_MAX_LANES + row];
    float again[CHOICE_RESULTS] = {0};
    if (busy[row] != 0) continue;
    if (busy[other] != 0) {
      if (!eco_state_run_for(state, (eco_solo){pool->species, .row = row}, &own->choice, again,
                             CHOICE_RESULTS, error))
        return false;
      memcpy(&other, &again[ROW], sizeof other);
    }
    if (again[SPECIES] >= 0) join(own, all, row, other), join(own, all, other, row);
  }
  return order;
}

static bool claim(const eco_pool *pool, eco_state *state, eco_error *error) {
  return part(pool, state, ECO_LOST_IN_CYCLE, error) && pair_off(pool, state, error);
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  return part(pool, state, 1, error) &&
         (((const pairing *)pool->data)->prize.in_cycle || pair_off(pool, state, error));
}

/* What was lost in one step is known throughout the next. */
static bool forget(const eco_pool *pool, eco_state *state, eco_error *error) {
  const eco_population *all = &state->populations[pool->species];
  float *lost = all->columns[((const pairing *)pool->data)->first + LOST];
  (void)error;
  for (int row = 0; row < all->count; row++) lost[row] = (float)(lost[row] == ECO_LOST_IN_CYCLE);
  return true;
}

static void release(void *data, const eco_allocator *allocator) {
  eco_contest_free(&((held *)data)->contest, allocator);
  eco_buffer_free(&((held *)data)->results, allocator);
}

static const eco_pool_kind kind = {
    sizeof(held), .on = {[ECO_NOTICING] = forget, [ECO_UPDATING] = update}, .free = release};

bool eco_pairs_build(eco_plan *plan, eco_species *species, const eco_reader *reader,
                     eco_sense *sense) {
  eco_graph *g = &plan->graph;
  const eco_sight *source = sense->link.among;
  if (source->seen.count > 1 || !eco_sight_sees(source, species->index) || source->with_self)
    return eco_reject(g->error, eco_site_of(reader, "link"),
                      "a pair needs a sense that sees only others of its own species");
  pairing *own = ECO_NEW(g->region, pairing, 1, g->error);
  eco_sight *singles = eco_sight_again(source, reader->stream);
  int taken =
      eco_species_add_notes(plan, species, sense->name, (const char *[]){"taken", "busy"}, 2);
  if (eco_failed(g->error)) return false;
  eco_sight_limits limits = source->limits;
  eco_expr looks =
      ex_and(g, ex_not(g, eco_column_value(g, taken)), eco_read_or(reader, "when", ECO_TRUE));
  eco_hazard willing = eco_hazard_of(g, looks);
  eco_expr busy = ex_not(g, ex_or(g, willing.sure, willing.expected)),
           until = eco_read_or(reader, "until", ECO_ZERO);
  limits.range = ex_if(g, looks, limits.range, eco_number(g, -1));
  eco_sight_pass_over(singles, taken + 1);
  if (!eco_sight_finish(singles, &limits)) return false;
  eco_referent choice = eco_sight_focus(singles);
  *own = (pairing){{claim, .pool = eco_plan_add_pool(plan, &kind, species, sense->name, own)},
                   .first = taken - TAKEN};
  sense->prize = &own->prize;
  return eco_program_compile(&own->until, g, &until, 1, ECO_INDIVIDUAL) &&
         eco_program_compile(&own->busy, g, &busy, 1, ECO_INDIVIDUAL) &&
         eco_program_compile(&own->choice, g,
                             (eco_expr[]){[SPECIES] = choice.species, [ROW] = choice.row},
                             CHOICE_RESULTS, ECO_INDIVIDUAL);
}

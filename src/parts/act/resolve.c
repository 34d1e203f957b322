/* Resolves acts. Proposing runs on all threads. The few agents that may have a target then make
 * claims, each for a moment of the step, and those are served one by one as a contest orders them.
 */
#include "parts/act/resolve.h"

#include <stdlib.h>

#include "base/random.h"
#include "parts/act/contacts.h"
#include "parts/act/graze.h"
#include "parts/life/births.h"

/* One agent at one act, in this step. */
typedef struct {
  const eco_act *act;
  int row, claims_left;
  float tries; /* to a step, at a rate */
  bool stopped;
} attempt;

typedef struct {
  int attempt;
  int number;          /* among the attempt's */
  eco_contact contact; /* at a rate, it has no target until it is served */
} claim;

/* A contact that an agent weighs against others. */
typedef struct {
  eco_contact contact;
  float eagerness, preference;
  uint32_t lot;
} choice;

typedef struct {
  eco_state *state;
  eco_claims *room;
  eco_error *error;
  int attempt_count, choice_count;
  attempt *own;   /* the one in hand */
  uint64_t draws; /* sets its draws apart from those of its other tries */
} resolver;

/* Contacts after this many are found again when their turn comes, so memory follows the agents. */
enum { MOST_CLAIMS = 32 };

static bool run(const resolver *r, const eco_program *program, const eco_contact *contact,
                uint64_t draws, float *values, int count) {
  return eco_state_run_for(r->state, (eco_solo){r->own->act->species, r->own->row, draws, contact},
                           program, values, count, r->error);
}

static uint32_t tag_of(const resolver *r, int species, int row) {
  return eco_tags(&r->state->populations[species])[row];
}

static uint64_t own_key(const resolver *r) {
  uint64_t moment = eco_random_moment(r->state->seed, r->state->clock.tick);
  return eco_combine(moment + r->own->act->stream, tag_of(r, r->own->act->species, r->own->row));
}

/* In (0, 1). */
static double own_draw(const resolver *r, uint64_t number) {
  return eco_random_share(eco_mix64(own_key(r) + 0x9e3779b97f4a7c15U) ^ number);
}

/* ---- Choosing among targets ---- */

static bool weigh(const resolver *r, choice *c) {
  float values[2];
  if (!run(r, &r->own->act->test, &c->contact, r->draws, values, 2)) return false;
  c->eagerness = values[0], c->preference = values[1];
  return true;
}

static bool note_choice(void *context, eco_contact contact) {
  resolver *r = context;
  const eco_act *act = r->own->act;
  choice c = {contact, 1, 0,
              eco_random_bits(own_key(r) + r->draws, tag_of(r, contact.species, contact.row))};
  if ((act->selects || act->prefers || act->timing == ECO_AT_A_RATE) && !weigh(r, &c)) return false;
  if (c.eagerness == 0 ||
      !eco_is_alive_at(r->state, contact.species, contact.row, contact.begins, r->error))
    return !eco_failed(r->error);
  choice *all = eco_buffer_reserve(&r->room->choices, &r->state->allocator,
                                   (size_t)r->choice_count + 1, sizeof *all, r->error);
  if (all) all[r->choice_count++] = c;
  return all;
}

static int by_merit(const void *first, const void *second) {
  const choice *a = first, *b = second;
  const float keys[][2] = {{a->contact.begins, b->contact.begins},
                           {b->preference, a->preference},
                           {a->contact.x * a->contact.x + a->contact.y * a->contact.y,
                            b->contact.x * b->contact.x + b->contact.y * b->contact.y}};
  for (int i = 0; i < ECO_COUNT_OF(keys); i++)
    if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
  return (a->lot > b->lot) - (a->lot < b->lot);
}

/* The targets that it would take between two moments: the first to come, and then the best. Returns
 * NULL if there are none. */
static const choice *look(resolver *r, float from, float to) {
  r->choice_count = 0;
  if (!eco_contacts_visit(r->own->act, r->state, r->own->row, from, to, note_choice, r, r->error) ||
      !r->choice_count)
    return NULL;
  if (r->choice_count > 1)
    qsort(r->room->choices.data, (size_t)r->choice_count, sizeof(choice), by_merit);
  return r->room->choices.data;
}

/* ---- Making claims ---- */

/* Of claims for one moment, every agent's first is served before any agent's second. */
static bool add_claim(resolver *r, eco_contact contact) {
  eco_contest *contest = &r->room->contest;
  claim *all = eco_buffer_reserve(&r->room->claims, &r->state->allocator,
                                  (size_t)contest->count + 1, sizeof *all, r->error);
  if (!all) return false;
  int number = r->own->claims_left++;
  all[contest->count] = (claim){r->attempt_count - 1, number, contact};
  uint32_t arrival =
      (uint32_t)(contact.begins * 16777215.0F) << 8 | (uint32_t)(number < 255 ? number : 255);
  return eco_contest_enter(contest, r->state,
                           (eco_entrant){r->own->act->species, r->own->row, arrival}, r->error);
}

static bool claim_tries(resolver *r, int cell, double moment) {
  const eco_act *act = r->own->act;
  if (!eco_state_check_pace(r->state, act->species, r->own->tries, act->site, r->error))
    return false;
  for (uint64_t i = 0; moment < 1; i++) {
    if (!add_claim(r, (eco_contact){act->field ? act->field : -1, cell, .begins = (float)moment}))
      return false;
    moment -= eco_log(own_draw(r, 2 * i)) / (double)r->own->tries;
  }
  return true;
}

static bool claim_contacts(resolver *r) {
  const choice *all = look(r, 0, 1);
  for (int i = 0; all && i < r->choice_count && i < MOST_CLAIMS; i++)
    if (!add_claim(r, all[i].contact)) return false;
  return !eco_failed(r->error);
}

static bool propose(resolver *r, const eco_act *act) {
  eco_state *state = r->state;
  int count = state->populations[act->species].count;
  size_t stride = (size_t)count + ECO_MAX_LANES;
  eco_note_usage(state, act->usage, count, 0);
  eco_contacts_prepare(act, state);
  float *first = eco_buffer_reserve(&r->room->proposals, &state->allocator, 3 * stride,
                                    sizeof *first, r->error);
  if (!first) return false;
  float *results[] = {first, first + stride, first + 2 * stride};
  if (!eco_state_sweep(state, act->species, &act->propose, results, eco_proposal_results(act),
                       r->error))
    return false;
  int32_t *rows;
  int listed = eco_state_list(state, act->species, first, 0, &rows);
  attempt *attempts =
      eco_buffer_reserve(&r->room->attempts, &state->allocator,
                         (size_t)r->attempt_count + (size_t)listed + 1, sizeof *attempts, r->error);
  for (int i = 0; attempts && i < listed; i++) {
    int row = rows[i];
    *(r->own = &attempts[r->attempt_count++]) = (attempt){act, .row = row};
    eco_contact found = {.species = act->timing == ECO_ON_CONTACT ? -1 : (int)first[row]};
    if (act->timing == ECO_PER_STEP)
      memcpy(&found.row, &results[ECO_PROPOSED_ROW][row], sizeof found.row);
    if (act->timing == ECO_AT_A_RATE) r->own->tries = results[ECO_PROPOSED_TRIES][row];
    if (!(act->timing == ECO_PER_STEP ? add_claim(r, found)
          : act->timing == ECO_AT_A_RATE
              ? claim_tries(r, found.species, (double)results[ECO_PROPOSED_WAIT][row])
              : claim_contacts(r)))
      return false;
  }
  return attempts;
}

/* ---- Serving them ---- */

static bool log_event(const resolver *r, const eco_contact *target) {
  const eco_act *act = r->own->act;
  eco_note_usage(r->state, act->usage, 0, 1);
  if (act->event_kind < 0) return true;
  eco_event *event =
      eco_state_add_event(r->state, act->event_kind, target->species, target->row, r->error);
  if (!event) return false;
  event->other_species = event->species, event->other_id = event->id;
  event->species = act->species, event->id = eco_id_in(r->state, act->species, r->own->row);
  return true;
}

/* An agent stops when what it has done would change its brain's mind, as it would with a shorter
 * step. */
static bool succeed(const resolver *r, const eco_contact *target) {
  const eco_act *act = r->own->act;
  eco_population *own = &r->state->populations[act->species],
                 *other = &r->state->populations[target->species];
  ECO_ASSERT(target->row >= 0 && target->row < other->count && !other->doomed[target->row]);
  bool reflects = act->choice.code.count && r->own->claims_left;
  float values[2 * ECO_MAX_COLUMNS], before = 0, after = 0;
  uint64_t draws = r->draws + ((uint64_t)eco_tags(other)[target->row] << 32);
  if ((reflects && !run(r, &act->choice, NULL, 0, &before, 1)) ||
      (act->sets.count && !run(r, &act->effect, target, draws, values, act->sets.count)))
    return false;
  for (int i = 0; i < act->sets.count; i++) {
    int column = act->sets.items[i].column;
    if (i < act->own_sets)
      own->columns[column][r->own->row] = values[i];
    else
      other->columns[act->first_column[target->species] + column][target->row] = values[i];
  }
  if (act->part->kills)
    eco_population_doom(other, target->row,
                        act->timing == ECO_PER_STEP ? ECO_DOOMED : eco_doom_at(target->begins));
  if (reflects && !run(r, &act->choice, NULL, 0, &after, 1)) return false;
  r->own->stopped = before != after;
  return log_event(r, target);
}

static bool is_taken(const resolver *r, const eco_contact *target) {
  return r->state->populations[target->species].doomed[target->row];
}

/* Where the rate has fallen since the tries were drawn, some come to nothing. */
static bool serve_try(resolver *r, const claim *c) {
  choice cell = {.contact = c->contact};
  r->draws = (uint64_t)c->number;
  const choice *best = r->own->act->field ? (weigh(r, &cell) ? &cell : NULL)
                                          : look(r, c->contact.begins, c->contact.begins);
  if (!best) return !eco_failed(r->error);
  return own_draw(r, 2 * r->draws + 1) * (double)r->own->tries >= (double)best->eagerness ||
         succeed(r, &best->contact);
}

/* With `prefer`, it goes on to the next only once this one no longer qualifies. */
static bool serve_contact(resolver *r, eco_contact contact) {
  choice c = {.contact = contact};
  if (r->own->stopped || is_taken(r, &contact)) return true;
  if (!weigh(r, &c)) return false;
  if (c.eagerness == 0) return true;
  if (!succeed(r, &contact)) return false;
  if (!r->own->act->prefers || is_taken(r, &contact)) return true;
  bool weighed = weigh(r, &c);
  r->own->stopped |= c.eagerness != 0;
  return weighed;
}

static bool was_claimed(const claim *last, eco_contact contact) {
  for (const claim *c = last - last->number; c <= last; c++)
    if (c->contact.species == contact.species && c->contact.row == contact.row) return true;
  return false;
}

static bool serve_contacts(resolver *r, const claim *c) {
  bool is_last = c->number == MOST_CLAIMS - 1;
  r->own->claims_left += is_last;
  if (!serve_contact(r, c->contact)) return false;
  const choice *rest = is_last && !r->own->stopped ? look(r, 0, 1) : NULL;
  for (int i = 0; rest && i < r->choice_count; i++)
    if (!was_claimed(c, rest[i].contact) && !serve_contact(r, rest[i].contact)) return false;
  return !eco_failed(r->error);
}

static bool serve(resolver *r, const claim *c) {
  const eco_act *act = r->own->act;
  r->own->claims_left--;
  if (act->timing == ECO_PER_STEP) return succeed(r, &c->contact);
  if (r->own->stopped ||
      !eco_is_alive_at(r->state, act->species, r->own->row, c->contact.begins, r->error))
    return !eco_failed(r->error);
  return (act->timing == ECO_AT_A_RATE ? serve_try : serve_contacts)(r, c);
}

/* Lots put the claims in no order of memory, so each would otherwise wait for its rows. GCC
 * drops a call that does nothing but prefetch, unless it is inlined first. */
static inline __attribute__((always_inline)) void
fetch_ahead(const resolver *r, const eco_keyed_row *order, int next) {
  enum { AHEAD = 4 };
  const claim *claims = r->room->claims.data;
  const attempt *attempts = r->room->attempts.data;
  if (next + 3 * AHEAD >= r->room->contest.count) return;
  __builtin_prefetch(&claims[order[next + 3 * AHEAD].row]);
  __builtin_prefetch(&attempts[claims[order[next + 2 * AHEAD].row].attempt]);
  const claim *c = &claims[order[next + AHEAD].row];
  const eco_act *act = attempts[c->attempt].act;
  int row = attempts[c->attempt].row;
  float *const *own = r->state->populations[act->species].columns;
  __builtin_prefetch(own[ECO_TAG] + row);
  for (int i = 0; i < act->effect.columns.count; i++)
    __builtin_prefetch(own[act->effect.columns.items[i]] + row);
  if (c->contact.species < 0 || act->field) return;
  const eco_population *other = &r->state->populations[c->contact.species];
  __builtin_prefetch(other->doomed + c->contact.row);
  for (int column = ECO_TAG; column <= ECO_Y; column++)
    __builtin_prefetch(other->columns[column] + c->contact.row);
}

/* Those that lose their target in an act per step look again, once every first choice is served. */
static bool serve_all(resolver *r, eco_keyed_row *order) {
  attempt *attempts = r->room->attempts.data;
  int losers = 0;
  for (int i = 0; i < r->room->contest.count; i++) {
    const claim *c = (const claim *)r->room->claims.data + order[i].row;
    fetch_ahead(r, order, i);
    r->own = &attempts[c->attempt], r->draws = 0;
    if (r->own->act->timing == ECO_PER_STEP && is_taken(r, &c->contact))
      order[losers++].row = (uint32_t)c->attempt;
    else if (!serve(r, c))
      return false;
  }
  for (int i = 0; i < losers; i++) {
    if (i + 8 < losers) __builtin_prefetch(&attempts[order[i + 8].row]);
    r->own = &attempts[order[i].row], r->draws = 0;
    const choice *best = look(r, 0, 0);
    if (best ? !succeed(r, &best->contact) : eco_failed(r->error)) return false;
  }
  return true;
}

bool eco_acts_resolve(const eco_acts *acts, eco_state *state, eco_claims *claims,
                      eco_error *error) {
  if (!eco_graze_resolve(acts, state, &claims->proposals, error)) return false;
  resolver r = {state, claims, .error = error};
  claims->contest.count = 0;
  eco_lap(&state->stopwatch, ECO_ACTING, -1);
  for (int i = 0; i < acts->count; i++) {
    const eco_act *act = &acts->items[i];
    if (!eco_grazes_per_step(act) && state->due[act->species] && !propose(&r, act)) return false;
    eco_lap(&state->stopwatch, ECO_ACTING, act->species);
  }
  if (!claims->contest.count) return true;
  eco_keyed_row *order = eco_contest_settle(&claims->contest, state, "acts", error);
  return order && serve_all(&r, order);
}

void eco_claims_free(eco_claims *claims, const eco_allocator *allocator) {
  eco_buffer *all[] = {&claims->proposals, &claims->attempts, &claims->claims, &claims->choices};
  for (int i = 0; i < ECO_COUNT_OF(all); i++) eco_buffer_free(all[i], allocator);
  eco_contest_free(&claims->contest, allocator);
}

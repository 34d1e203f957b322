/* The tabular method: a newborn's kinship with anyone is the mean of its parents'. */
#include "parts/life/kinship.h"

enum { VALUES_IN_A_RECORD = 16 };

/* The lower triangle, row by row. A slot is free while its kinship with itself is 0. */
typedef struct {
  eco_buffer table, marks;
  eco_buffer pins; /* by slot: how many of the parked need it */
  int slots;
} held;

static size_t place_of(int row, int column) {
  return (size_t)row * (size_t)(row + 1) / 2 + (size_t)column;
}

static float *between(const held *h, int a, int b) {
  return (float *)h->table.data + (a > b ? place_of(a, b) : place_of(b, a));
}

static uint32_t *pins_of(const held *h) { return h->pins.data; }

static float sire_slot_of(const eco_kinship *own, float *const *columns, int row) {
  return own->pregnant && columns[own->pregnant][row] != 0 ? columns[own->sire_slot][row] : 0;
}

static void keep_place(const eco_pool *pool, eco_state *state, int row, int change) {
  const eco_kinship *own = pool->data;
  const held *h = eco_held(pool, state);
  float *const *columns = state->populations[pool->species].columns;
  int slots[] = {(int)columns[own->slot][row], (int)sire_slot_of(own, columns, row)};
  for (int i = 0; i < ECO_COUNT_OF(slots); i++)
    if (slots[i] && slots[i] <= h->slots) pins_of(h)[slots[i] - 1] += (uint32_t)change;
}

static bool add_slot(held *h, const eco_state *state, eco_error *error) {
  if (!eco_buffer_reserve(&h->table, &state->allocator, place_of(h->slots + 1, 0), sizeof(float),
                          error) ||
      !eco_buffer_reserve(&h->pins, &state->allocator, (size_t)h->slots + 1, sizeof(uint32_t),
                          error))
    return false;
  pins_of(h)[h->slots] = 0;
  memset(between(h, h->slots, 0), 0, (size_t)(h->slots + 1) * sizeof(float));
  return h->slots++, true;
}

/* Frees the slots that no row before `end` has, nor keeps for the father of its litter. */
static bool forget_the_dead(const eco_kinship *own, const eco_state *state, int end,
                            eco_error *error) {
  held *h = eco_held(own->pool, state);
  float *const *columns = state->populations[own->pool->species].columns;
  bool *used =
      eco_buffer_reserve(&h->marks, &state->allocator, (size_t)h->slots + 1, sizeof *used, error);
  if (!used) return false;
  memset(used, 0, (size_t)h->slots + 1);
  for (int row = 0; row < end; row++) {
    float slot = columns[own->slot][row], sire = sire_slot_of(own, columns, row);
    if (fmaxf(slot, sire) > (float)h->slots)
      return eco_fail(error, ECO_BAD_INPUT, ECO_NOWHERE, "this snapshot's kinships are damaged");
    used[(int)slot] = used[(int)sire] = true;
  }
  for (int slot = 0; slot < h->slots; slot++)
    if (!used[slot + 1] && !pins_of(h)[slot]) *between(h, slot, slot) = 0;
  return true;
}

/* The first that is free, from `slot` on; or -1 after an error. */
static int free_slot(const eco_kinship *own, const eco_state *state, int slot, eco_error *error) {
  held *h = eco_held(own->pool, state);
  while (slot < h->slots && *between(h, slot, slot) != 0) slot++;
  if (slot >= ECO_MAX_KIN)
    eco_fail(error, ECO_RUN_FAILED, own->site,
             "`inbreeding` can be kept for at most %d at once; for more, use the heterozygosity of "
             "some `genes`",
             ECO_MAX_KIN);
  return !eco_failed(error) && (slot < h->slots || add_slot(h, state, error)) ? slot : -1;
}

bool eco_kinship_admit(const eco_kinship *own, eco_state *state, eco_error *error) {
  const eco_population *all = &state->populations[own->pool->species];
  held *h = eco_held(own->pool, state);
  for (int row = 0, slot = -1; row < all->count; row++) {
    if (all->columns[own->slot][row] != 0) continue;
    if (slot < 0 && !forget_the_dead(own, state, all->count, error)) return false;
    if ((slot = free_slot(own, state, all->count > ECO_MAX_KIN ? ECO_MAX_KIN : slot + 1, error)) <
        0)
      return false;
    for (int other = 0; other < h->slots; other++)
      if (other != slot) *between(h, slot, other) = 0;
    *between(h, slot, slot) = (1 + fminf(fmaxf(all->columns[own->inbreeding][row], 0), 1)) / 2;
    all->columns[own->slot][row] = (float)(slot + 1);
  }
  return true;
}

/* One who mated before a reload brought in `inbreeding` has no slot, and counts as unrelated. */
static float with_father(const held *h, int father, int other) {
  return father < 0 ? 0 : *between(h, father, other);
}

bool eco_kinship_add(const eco_kinship *own, eco_state *state, eco_newborn young,
                     eco_error *error) {
  float *const *columns = state->populations[young.species].columns;
  held *h = eco_held(own->pool, state);
  if (!forget_the_dead(own, state, young.first, error)) return false;
  for (int i = 0, slot = -1; i < young.count; i++) {
    int mother = (int)columns[own->slot][young.mothers[i]] - 1,
        father = (int)columns[young.sire[own->slot]][young.mothers[i]] - 1;
    if (mother < 0)
      return eco_fail(error, ECO_BAD_INPUT, ECO_NOWHERE, "this snapshot's kinships are damaged");
    if ((slot = free_slot(own, state, slot + 1, error)) < 0) return false;
    for (int other = 0; other < h->slots; other++)
      if (other != slot)
        *between(h, slot, other) = (*between(h, mother, other) + with_father(h, father, other)) / 2;
    float inbreeding = columns[own->inbreeding][young.first + i] = with_father(h, father, mother);
    *between(h, slot, slot) = (1 + inbreeding) / 2;
    columns[own->slot][young.first + i] = (float)(slot + 1);
  }
  return true;
}

/* A record is a row, a column, and the values from there on; or a row, PINS and their number. */
#define PINS UINT32_MAX

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const held *h = eco_held(pool, state);
  for (int row = 0; row < h->slots; row++)
    for (int column = 0; column <= row; column += VALUES_IN_A_RECORD) {
      uint32_t record[2 + VALUES_IN_A_RECORD] = {(uint32_t)row, (uint32_t)column};
      memcpy(record + 2, between(h, row, column),
             (size_t)fmin(row + 1 - column, VALUES_IN_A_RECORD) * sizeof(float));
      visit(context, record);
    }
  for (int row = 0; row < h->slots; row++)
    if (pins_of(h)[row])
      visit(context, (uint32_t[2 + VALUES_IN_A_RECORD]){(uint32_t)row, PINS, pins_of(h)[row]});
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  held *h = eco_held(pool, state);
  (void)left;
  if (record[0] == (uint32_t)h->slots && (h->slots == ECO_MAX_KIN || !add_slot(h, state, error)))
    return false;
  if (record[0] < (uint32_t)h->slots && record[1] == PINS)
    return (pins_of(h)[record[0]] = record[2]) > 0;
  if (record[0] >= (uint32_t)h->slots || record[1] > record[0]) return false;
  int count = (int)fmin(record[0] + 1 - record[1], VALUES_IN_A_RECORD);
  const float *values =
      memcpy(between(h, (int)record[0], (int)record[1]), record + 2, (size_t)count * sizeof(float));
  while (count && values[count - 1] >= 0 && values[count - 1] <= 1) count--;
  return !count;
}

static void release(void *data, const eco_allocator *allocator) {
  held *h = data;
  eco_buffer_free(&h->table, allocator), eco_buffer_free(&h->marks, allocator);
  eco_buffer_free(&h->pins, allocator);
}

static const eco_pool_kind kind = {sizeof(held),    2 + VALUES_IN_A_RECORD,
                                   .list = list,    .restore = restore,
                                   .free = release, .keep_place = keep_place};

eco_kinship *eco_kinship_declare(eco_plan *plan, eco_species *species, eco_site site) {
  eco_graph *g = &plan->graph;
  eco_kinship *own = ECO_NEW(g->region, eco_kinship, 1, g->error);
  if (!own) return NULL;
  own->pool = eco_plan_add_pool(plan, &kind, species, "kinship", own), own->site = site;
  own->slot = eco_species_add_column(plan, species, "kinship slot", ECO_PRIVATE, site);
  own->inbreeding = eco_species_add_column(plan, species, "inbreeding", ECO_TRAIT, site);
  if (eco_failed(g->error)) return NULL;
  species->columns.items[own->slot].codes = ECO_MAX_KIN + 1;
  eco_column *column = &species->columns.items[own->inbreeding];
  column->start = column->least = ECO_ZERO, column->most = ECO_TRUE;
  (void)ECO_APPEND(g->region, column->assigned, g->error,
                   ex_uniform(g, 0)); /* all that is known of a birth's */
  eco_species_start_early(plan, species, own->inbreeding);
  return own;
}

static bool look_up(const void *data, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  const held *h = eco_held(((const eco_kinship *)data)->pool, frame->world);
  for (int i = 0; i < frame->count; i++) {
    float a = eco_span_at(args[0], i), b = eco_span_at(args[1], i);
    outputs[0][i] = a >= 1 && b >= 1 && fmaxf(a, b) <= (float)h->slots
                        ? *between(h, (int)a - 1, (int)b - 1)
                        : 0;
  }
  return true;
}

eco_expr eco_kinship_with_neighbour(const eco_kinship *own, eco_sight *sight) {
  eco_graph *g = &sight->plan->graph;
  eco_probe probe = {look_up,
                     own,
                     {eco_column_value(g, own->slot), eco_sight_pair_column(sight, own->slot)},
                     2,
                     .finite = true};
  return eco_reading(g, eco_add_probe(g, &probe), 0);
}

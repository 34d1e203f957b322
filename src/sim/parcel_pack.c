/* Packs a parcel. */
#include <stdarg.h>
#include <stdio.h>

#include "base/random.h"
#include "sim/parcel.h"

const eco_archive_kind eco_parcel_kind = {"ECOPARK\n", "parcel", 1};

uint64_t eco_ticket_for(const eco_state *state, int species, int row) {
  const eco_population *all = &state->populations[species];
  uint64_t digest = eco_combine(state->seed, (uint64_t)state->clock.tick);
  for (int column = 0; column < all->column_count; column++)
    digest = eco_combine(digest, eco_bits_of(all, column)[row]);
  return digest << 32 | eco_tags(all)[row];
}

void eco_notify(eco_notices to, const char *format, ...) {
  char message[8 * ECO_MAX_NAME];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  if (to.tell) to.tell(to.context, message);
}

typedef struct {
  const eco_state *state;
  const eco_box *box;
  eco_archive_writer writer;
  eco_region region;
  eco_ids packed[ECO_MAX_SPECIES]; /* only as sets of the parked */
  eco_error *error;
} packing;

static void put_names(packing *p, const char *group, const eco_species *species,
                      const eco_names *names) {
  for (int i = 0; i < names->count; i++)
    eco_archive_put(&p->writer, eco_name_field(group, species->name, names->items[i]).text,
                    ECO_FLOAT, &(float){(float)i}, 1);
}

static bool pack_species(packing *p, const eco_species *species) {
  const eco_population *all = &p->state->populations[species->index];
  int count = 0, *rows = ECO_NEW(&p->region, int, all->count + 1, p->error);
  for (int row = 0; rows && row < all->count; row++)
    if (!p->box || eco_is_in_box(p->state, species->index, row, p->box)) rows[count++] = row;
  if (p->box && !count) return rows;
  uint64_t *tickets = ECO_NEW(&p->region, uint64_t, count + 1, p->error);
  uint32_t *words = ECO_NEW(&p->region, uint32_t, count + 1, p->error);
  if (!rows || !tickets || !words) return false;
  for (int i = 0; i < count; i++) tickets[i] = eco_ticket_for(p->state, species->index, rows[i]);
  eco_archive_put(&p->writer, eco_name_field("tickets", species->name, "").text, ECO_INT64, tickets,
                  (size_t)count);
  eco_archive_put(&p->writer, eco_name_field("think", species->name, "").text, ECO_INT64,
                  &all->think_period, 1);
  put_names(p, "state", species, &species->states),
      put_names(p, "stage", species, &species->stages);
  for (int c = ECO_X; c < species->columns.count; c++) {
    const eco_column *column = &species->columns.items[c];
    for (int i = 0; i < count; i++) words[i] = eco_bits_of(all, c)[rows[i]];
    eco_archive_put(&p->writer, eco_name_field("column", species->name, column->name).text,
                    column->type <= ECO_LONG_REAL ? ECO_FLOAT : ECO_UINT32, words, (size_t)count);
  }
  eco_ids_sort(tickets, count);
  p->packed[species->index] = (eco_ids){.parked = {.data = tickets}, .parked_count = count};
  return true;
}

/* Keeps those whose owners are parked among `ids`; or those whose owners are not. */
static void sift(eco_pile *records, const eco_pool *pool, const eco_ids *ids, bool parked) {
  uint32_t *words = records->buffer.data;
  size_t width = (size_t)pool->kind->words, kept = 0;
  for (size_t at = 0; at < records->size / sizeof *words; at += width)
    if (eco_is_parked(ids, words[at]) == parked)
      memmove(words + kept, words + at, width * sizeof *words), kept += width;
  records->size = kept * sizeof *words;
}

static bool pack_pool(packing *p, const eco_pool *pool) {
  eco_pile records = {.allocator = &p->state->allocator};
  if (!pool->kind->list ||
      (p->box && !(pool->kind->personal && p->packed[pool->species].parked_count)))
    return true;
  if (eco_pool_gather(pool, p->state, &records)) {
    if (p->box) sift(&records, pool, &p->packed[pool->species], true);
    eco_archive_put(&p->writer, eco_name_field("pool", pool->name, "").text, ECO_UINT32,
                    records.buffer.data, records.size / sizeof(uint32_t));
    eco_archive_put(&p->writer, eco_name_field("shape", pool->name, "").text, ECO_DOUBLE,
                    &(double){eco_shared_value(p->state, pool->shape)}, 1);
  } else {
    eco_out_of_memory(p->error);
  }
  eco_buffer_free(&records.buffer, records.allocator);
  return !eco_failed(p->error);
}

bool eco_parcel_pack(const eco_state *state, const eco_box *box, eco_sink *sink, void *context,
                     eco_error *error) {
  const eco_plan *plan = state->plan;
  packing p = {state, box, .region = eco_region_make(&state->allocator), .error = error};
  eco_archive_begin(&p.writer, &eco_parcel_kind, sink, context);
  for (int i = 0; i < plan->species_count && pack_species(&p, &plan->species[i]); i++) continue;
  for (int i = 0; i < plan->pools.count && !eco_failed(error); i++)
    pack_pool(&p, plan->pools.items[i]);
  eco_region_free(&p.region);
  return !eco_failed(error) && eco_archive_end(&p.writer, error);
}

bool eco_pool_drop_parked(eco_state *state, const eco_pool *pool, eco_error *error) {
  eco_pile records = {.allocator = &state->allocator};
  if (eco_pool_gather(pool, state, &records)) {
    sift(&records, pool, &state->ids, false);
    eco_pool_empty(pool, state);
    eco_pool_take(pool, state, records.buffer.data, records.size / sizeof(uint32_t), error);
  } else {
    eco_out_of_memory(error);
  }
  eco_buffer_free(&records.buffer, records.allocator);
  return !eco_failed(error);
}

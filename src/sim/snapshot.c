/* Snapshots. One walk over a world's state serves both saving and loading, so they cannot differ.
 * Indexes and shared values are not stored: they follow from the rest. */
#include "sim/saved_cells.h"
#include "sim/world.h"
#include "state/pool.h"
#include "state/stored_values.h"

static const eco_archive_kind kind = {"ECOSNAP\n", "snapshot", 2};

typedef struct {
  eco_archive_writer *writer; /* when saving */
  const eco_archive *archive; /* when loading */
  eco_error *error;
  eco_field_name name; /* the latest */
} transfer;

static const char *name_field(transfer *t, const char *group, const char *owner, const char *name) {
  t->name = eco_name_field(group, owner, name);
  return t->name.text;
}

static void carry(transfer *t, const char *name, eco_field_type type, void *values, size_t count) {
  if (t->writer)
    eco_archive_put(t->writer, name, type, values, count);
  else
    eco_archive_get(t->archive, name, type, values, count, t->error);
}

/* The checksum catches accidents. These catch a file that was made some other way. */
static void require(transfer *t, bool sensible, const char *name) {
  if (t->archive && !sensible) eco_archive_refuse(t->archive, name, t->error);
}

static void carry_count(transfer *t, const char *name, int64_t *value) {
  carry(t, name, ECO_INT64, value, 1);
  require(t, *value >= 0 && *value <= 2 * ECO_NEVER, name);
}

static void carry_parameters(transfer *t, eco_world *world) {
  for (int i = 0; i < world->model->parameters.count; i++) {
    const eco_parameter *parameter = &world->model->parameters.items[i];
    const char *name = parameter->info.name;
    double *value = &world->state.shared.values[parameter->input];
    eco_ramp *ramp = &world->ramps[i];
    carry(t, name_field(t, "parameter", name, ""), ECO_DOUBLE, value, 1);
    eco_parameter_check(parameter, *value, ECO_BAD_INPUT, ECO_NOWHERE, t->error);
    carry(t, name_field(t, "ramp", name, "from"), ECO_DOUBLE, &ramp->from, 1);
    carry(t, name_field(t, "ramp", name, "to"), ECO_DOUBLE, &ramp->to, 1);
    carry_count(t, name_field(t, "ramp", name, "begin"), &ramp->begin);
    carry_count(t, name_field(t, "ramp", name, "end"), &ramp->end);
    if (ramp->end <= ramp->begin) continue;
    require(t, !parameter->info.fixed && ramp->begin <= world->state.clock.tick, t->name.text);
    eco_parameter_check(parameter, ramp->to, ECO_BAD_INPUT, ECO_NOWHERE, t->error);
    eco_parameter_check(parameter, ramp->from, ECO_BAD_INPUT, ECO_NOWHERE, t->error);
  }
}

static void carry_species(transfer *t, eco_state *state, const eco_species *species) {
  eco_population *population = &state->populations[species->index];
  carry_count(t, name_field(t, "census", species->name, "births"), &population->births);
  carry_count(t, name_field(t, "census", species->name, "deaths"), &population->deaths);
  carry_count(t, name_field(t, "census", species->name, "released"), &population->released);
  name_field(t, "census", species->name, "departed"); /* release 0.1.0 did not count these */
  if (!t->archive || eco_archive_find(t->archive, t->name.text, ECO_INT64).values)
    carry_count(t, t->name.text, &population->departed);
  carry(t, name_field(t, "census", species->name, "placed"), ECO_UINT32, &population->placed, 1);
  carry(t, name_field(t, "census", species->name, "dormant"), ECO_UINT32, &population->dormant, 1);
  if (species->index >= state->plan->species_count) return; /* see saved_cells.h */
  if (t->archive) {
    size_t count =
        eco_archive_find(t->archive, name_field(t, "column", species->name, "id"), ECO_UINT32)
            .count;
    require(t, count <= ECO_MAX_AGENTS, t->name.text);
    if (eco_failed(t->error) ||
        !eco_population_reserve(population, (int)count, &state->allocator, t->error))
      return;
    population->count = (int)count;
  }
  for (int i = 0; i < species->columns.count; i++) {
    name_field(t, "column", species->name, species->columns.items[i].name);
    if (t->archive && species->columns.items[i].may_be_unsaved &&
        !eco_archive_find(t->archive, t->name.text, ECO_FLOAT).values) {
      memset(population->columns[i], 0, (size_t)population->count * sizeof(float));
      continue;
    }
    bool real = species->columns.items[i].type <= ECO_LONG_REAL;
    carry(t, t->name.text, real ? ECO_FLOAT : ECO_UINT32, population->columns[i],
          (size_t)population->count);
    if (t->archive)
      require(t, eco_column_can_hold(species, i, population->columns[i], (size_t)population->count),
              t->name.text);
  }
  const int numbered[] = {species->state_column, species->stage_column};
  const int counts[] = {species->states.count, species->stages.count};
  for (int i = 0; t->archive && i < ECO_COUNT_OF(numbered); i++)
    require(t,
            !numbered[i] || eco_all_below(population->columns[numbered[i]],
                                          (size_t)population->count, counts[i]),
            species->columns.items[numbered[i]].name);
}

/* The epoch and its elders are stored only once a run has used up its first tags. */
static void carry_ids(transfer *t, eco_state *state) {
  eco_ids *ids = &state->ids;
  uint32_t tag = (uint32_t)ids->next, epoch = (uint32_t)(ids->next >> 32);
  carry(t, "next_id", ECO_UINT32, &tag, 1);
  if (t->archive ? eco_archive_find(t->archive, "epoch", ECO_UINT32).values != NULL : epoch) {
    size_t count = t->archive ? eco_archive_find(t->archive, "elders", ECO_INT64).count
                              : (size_t)ids->elder_count;
    require(t, count <= ECO_MAX_AGENTS, "elders");
    if (!eco_buffer_reserve(&ids->elders, &state->allocator, count + 1, sizeof(uint64_t), t->error))
      return;
    carry(t, "epoch", ECO_UINT32, &epoch, 1);
    carry(t, "elders", ECO_INT64, ids->elders.data, count);
    if (t->archive) ids->elder_count = (int)count;
  }
  size_t parked = t->archive ? eco_archive_find(t->archive, "parked", ECO_INT64).count
                             : (size_t)ids->parked_count;
  if (parked &&
      eco_buffer_reserve(&ids->parked, &state->allocator, parked, sizeof(uint64_t), t->error)) {
    carry(t, "parked", ECO_INT64, ids->parked.data, parked);
    if (t->archive) eco_ids_sort(ids->parked.data, ids->parked_count = (int)parked);
  }
  if (t->archive) ids->next = (uint64_t)epoch << 32 | tag;
}

static bool carry_world(transfer *t, eco_world *world) {
  eco_state *state = &world->state;
  const eco_plan *plan = state->plan;
  carry(t, "seed", ECO_INT64, &state->seed, 1);
  carry_count(t, "tick", &state->clock.tick);
  require(t, state->clock.tick < ECO_NEVER, "tick");
  carry_count(t, "steps", &state->steps);
  carry_count(t, "agent_steps", &state->agent_steps);
  if (t->archive)
    world->keeps_pace = eco_archive_text(t->archive, "keeps_pace");
  else if (world->keeps_pace)
    eco_archive_put_text(t->writer, "keeps_pace", "");
  carry_ids(t, state);
  carry_parameters(t, world);
  for (int i = 0; i < plan->event_kinds.count; i++)
    carry_count(t, name_field(t, "events", plan->event_kinds.items[i], ""),
                &state->event_totals[i]);
  for (int i = 0; i < plan->population_count; i++) carry_species(t, state, &plan->species[i]);
  return !eco_failed(t->error);
}

static bool save_pools(transfer *t, const eco_state *state) {
  eco_pile records = {.allocator = &state->allocator};
  for (int i = 0; i < state->plan->pools.count; i++, records.size = 0) {
    const eco_pool *pool = state->plan->pools.items[i];
    if (!pool->kind->list) continue;
    if (!eco_pool_gather(pool, state, &records)) eco_out_of_memory(t->error);
    carry(t, name_field(t, "pool", pool->name, ""), ECO_UINT32, records.buffer.data,
          records.size / sizeof(uint32_t));
  }
  eco_buffer_free(&records.buffer, records.allocator);
  return !eco_failed(t->error);
}

/* This comes last, since a pool may need the floor or the clock. */
static bool load_pools(transfer *t, eco_state *state) {
  for (int i = 0; i < state->plan->pools.count && !eco_failed(t->error); i++) {
    const eco_pool *pool = state->plan->pools.items[i];
    if (!pool->kind->list) continue;
    eco_field field =
        eco_archive_find(t->archive, name_field(t, "pool", pool->name, ""), ECO_UINT32);
    require(t,
            field.values ? eco_pool_take(pool, state, field.values, field.count, t->error)
                         : pool->kind->may_be_unsaved,
            t->name.text);
  }
  return !eco_failed(t->error);
}

/* Release 0.1.0 did not keep this. */
static bool carry_cues(transfer *t, eco_world *world) {
  size_t count = (size_t)world->model->timeline.cues.count;
  if (t->archive && !eco_archive_find(t->archive, "cues_done", ECO_BYTES).values)
    eco_timeline_infer_done(world);
  else if (count)
    carry(t, "cues_done", ECO_BYTES, world->cues_done, count);
  return !eco_failed(t->error);
}

enum { ORDER_WORDS = sizeof(eco_order) / sizeof(uint32_t) };

static bool load_orders(transfer *t, eco_world *world) {
  eco_field field = eco_archive_find(t->archive, "orders", ECO_UINT32);
  require(t, field.count % ORDER_WORDS == 0, "orders");
  for (size_t i = 0; i < field.count / ORDER_WORDS && !eco_failed(t->error); i++) {
    eco_order saved;
    memcpy(&saved, field.values + i * sizeof saved, sizeof saved);
    const eco_species_info *info = eco_model_species(world->model, saved.species);
    require(t,
            info && saved.state < info->state_count && (info->moves || !saved.led) &&
                isfinite(saved.vx) && isfinite(saved.vy),
            "orders");
    eco_order *order = eco_failed(t->error)
                           ? NULL
                           : eco_orders_open(&world->state.orders, saved.species, saved.tag,
                                             &world->state.allocator, t->error);
    if (order) *order = saved;
  }
  return !eco_failed(t->error);
}

bool eco_world_save(const eco_world *world, eco_sink *sink, void *context, eco_error *error) {
  eco_error_clear(error);
  if (world->failed)
    return eco_reject(error, ECO_NOWHERE, "a world that has failed cannot be saved");
  eco_archive_writer writer;
  eco_archive_begin(&writer, &kind, sink, context);
  eco_archive_put_text(&writer, "version", eco_version());
  eco_library_store(&world->model->library, &writer);
  const eco_orders *orders = &world->state.orders;
  if (orders->count)
    eco_archive_put(&writer, "orders", ECO_UINT32, orders->list.data,
                    (size_t)orders->count * ORDER_WORDS);
  transfer t = {.writer = &writer, .error = error};
  if (!carry_world(&t, (eco_world *)world)) return false;
  eco_cells_save(&writer, (eco_state *)&world->state);
  return carry_cues(&t, (eco_world *)world) && save_pools(&t, &world->state) &&
         eco_archive_end(&writer, error);
}

eco_model *eco_snapshot_model(const void *bytes, size_t size, const eco_allocator *allocator,
                              eco_error *error) {
  return eco_stored_model(&kind, bytes, size, allocator, error);
}

static bool check_scenario(const eco_model *model, const void *bytes, size_t size,
                           eco_error *error) {
  eco_model *own = eco_snapshot_model(bytes, size, &model->region.allocator, error);
  bool same = own && own->digest == model->digest;
  eco_model_destroy(own);
  return same || eco_reject(error, ECO_NOWHERE,
                            "this snapshot is of another scenario, or of this one before it was "
                            "changed; leave the scenario out, to use the one that is saved in it");
}

eco_world *eco_world_restore(const eco_model *model, const void *bytes, size_t size,
                             const eco_world_options *options, eco_error *error) {
  eco_world_options defaults = eco_world_defaults();
  if (!options) options = &defaults;
  eco_archive archive;
  if (!check_scenario(model, bytes, size, error) ||
      !eco_archive_open(&archive, &kind, bytes, size, error))
    return NULL;
  eco_world *world = eco_world_allocate(model, options, error);
  transfer t = {.archive = &archive, .error = error};
  bool loaded =
      world && carry_world(&t, world) && eco_world_lay_out(world, error) &&
      eco_cells_load(&archive, &world->state, error) &&
      eco_world_refresh(world, ECO_SHARED, error) && eco_space_update(&world->state, error) &&
      load_pools(&t, &world->state) && eco_world_refresh(world, ECO_SHARED, error) &&
      eco_space_survey(&world->state, error) && load_orders(&t, world) && carry_cues(&t, world) &&
      eco_world_check_late_settings(world, options->settings, options->setting_count, true,
                                    error) &&
      eco_world_set_all(world, options->settings, options->setting_count, error);
  if (loaded) return world;
  eco_world_destroy(world);
  return NULL;
}

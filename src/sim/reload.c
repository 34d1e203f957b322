/* Carries a running world over to an edited scenario. */
#include "base/text.h"
#include "model/monitors.h"
#include "sim/parcel.h"
#include "space/terrain.h"

typedef struct {
  eco_world *old, *world;
  eco_notices notices;
  eco_error *error;
} reloading;

/* The species or field of that name; or NULL. */
static const eco_species *namesake(const eco_plan *plan, const eco_species *of, bool field) {
  for (int i = field ? plan->species_count : 0;
       i < (field ? plan->population_count : plan->species_count); i++)
    if (eco_same(plan->species[i].name, of->name)) return &plan->species[i];
  return NULL;
}

static bool same_section(const reloading *r, const char *name) {
  return eco_node_digest(eco_node_find(r->old->model->plan.scenario, name)) ==
         eco_node_digest(eco_node_find(r->world->model->plan.scenario, name));
}

/* A choice goes by its name. Gives NaN where it is gone. */
static double same_value(const eco_parameter_info *was, const eco_parameter_info *now,
                         double value) {
  if (!was->choice_count && !now->choice_count) return value;
  for (int i = 0; was->choice_count && i < now->choice_count; i++)
    if (eco_same(now->choices[i], was->choices[(int)value])) return i;
  return (double)NAN;
}

/* A value that the run has given it stands, unless the edit gives it another. */
static void carry_parameter(const reloading *r, int number) {
  const eco_parameter *was = &r->old->model->parameters.items[number];
  int index = eco_parameter_find(r->world->model, was->info.name, ECO_NOWHERE, &(eco_error){0});
  const eco_parameter *now = index < 0 ? NULL : &r->world->model->parameters.items[index];
  double value = eco_world_parameter(r->old, number);
  eco_ramp ramp = r->old->ramps[number];
  bool ramps = ramp.end > ramp.begin,
       fits = now && now->dimension == was->dimension &&
              now->info.value == same_value(&was->info, &now->info, was->info.value);
  if (value == was->info.value && !ramps) return;
  const double ends[] = {fits ? same_value(&was->info, &now->info, value) : 0, ramp.from, ramp.to};
  for (int i = 0; fits && i < (ramps ? 3 : 1); i++)
    fits = eco_parameter_check(now, ends[i], ECO_BAD_INPUT, ECO_NOWHERE, &(eco_error){0}) &&
           !(ramps && now->info.fixed);
  if (fits)
    r->world->state.shared.values[now->input] = ends[0], r->world->ramps[index] = ramp;
  else
    eco_notify(r->notices, "the value that the run gave the parameter `%s`", was->info.name);
}

static bool carry_setting(const reloading *r, const eco_world_options *options) {
  const eco_model *model = r->world->model;
  eco_state *state = &r->world->state;
  const eco_state *old = &r->old->state;
  for (int i = 0; i < r->old->model->parameters.count; i++) carry_parameter(r, i);
  if (!eco_world_give_settings(r->world, options->settings, options->setting_count, r->error) ||
      !eco_world_lay_out(r->world, r->error))
    return false;
  if (state->clock.tick_length != old->clock.tick_length ||
      state->space.width != old->space.width || state->space.height != old->space.height ||
      state->space.edges != old->space.edges)
    return eco_reject(
        r->error, model->plan.scenario->site,
        "a running world cannot take another `step`, `size` or `edges`; begin a new one");
  return true;
}

static bool copy_buffer(eco_state *state, eco_buffer *to, const eco_buffer *from, int count,
                        eco_error *error) {
  if (count && eco_buffer_reserve(to, &state->allocator, (size_t)count, sizeof(uint64_t), error))
    memcpy(to->data, from->data, (size_t)count * sizeof(uint64_t));
  return !eco_failed(error);
}

static bool carry_clock(const reloading *r) {
  eco_state *state = &r->world->state;
  const eco_state *old = &r->old->state;
  state->clock = old->clock, state->last_tick = old->last_tick;
  state->steps = old->steps, state->agent_steps = old->agent_steps;
  r->world->keeps_pace = r->old->keeps_pace, r->world->ahead = r->old->ahead;
  r->world->advanced = r->old->advanced;
  for (int i = 0; i < state->plan->event_kinds.count; i++)
    for (int j = 0; j < old->plan->event_kinds.count; j++)
      if (eco_same(state->plan->event_kinds.items[i], old->plan->event_kinds.items[j]))
        state->event_totals[i] = old->event_totals[j];
  if (same_section(r, "timeline"))
    memcpy(r->world->cues_done, r->old->cues_done, (size_t)r->world->model->timeline.cues.count);
  else
    eco_timeline_infer_done(r->world);
  state->ids = (eco_ids){old->ids.next, .elder_count = old->ids.elder_count,
                         .parked_count = old->ids.parked_count};
  return copy_buffer(state, &state->ids.elders, &old->ids.elders, old->ids.elder_count, r->error) &&
         copy_buffer(state, &state->ids.parked, &old->ids.parked, old->ids.parked_count, r->error);
}

/* The terrain is made afresh if the edit has changed how it begins. */
static bool suits(const reloading *r, const eco_species *was, const eco_species *now) {
  eco_state *old = &r->old->state, *state = &r->world->state;
  eco_grid a = eco_field_grid(was, old), b = eco_field_grid(now, state);
  if (a.columns != b.columns || a.rows != b.rows || a.side != b.side) return false;
  if (now != state->plan->terrain) return true;
  float *began = old->populations[was->index].spares[ECO_LEVEL];
  return eco_field_start(was, old, ECO_LEVEL, began, &(eco_error){0}) &&
         !memcmp(began, state->populations[now->index].columns[ECO_LEVEL],
                 (size_t)eco_grid_cells(&a) * sizeof *began);
}

static bool carry_fields(const reloading *r) {
  eco_state *state = &r->world->state;
  const eco_state *old = &r->old->state;
  for (int i = state->plan->species_count; i < state->plan->population_count; i++)
    if (!eco_field_fill(&state->plan->species[i], state, r->error)) return false;
  for (int i = old->plan->species_count; i < old->plan->population_count; i++) {
    const eco_species *was = &old->plan->species[i], *now = namesake(state->plan, was, true);
    if (!now || !suits(r, was, now)) {
      eco_notify(r->notices, "the cells of `%s`", was->name);
      continue;
    }
    for (int c = ECO_LEVEL; c < now->columns.count; c++) {
      int from = eco_species_find_column(was, now->columns.items[c].name);
      if (from >= 0)
        memcpy(state->populations[now->index].columns[c], old->populations[i].columns[from],
               (size_t)old->populations[i].count * sizeof(float));
    }
  }
  return true;
}

static void carry_census(const reloading *r, bool *present) {
  const eco_state *old = &r->old->state;
  for (int i = 0; i < old->plan->species_count; i++) {
    const eco_species *was = &old->plan->species[i],
                      *now = namesake(r->world->state.plan, was, false);
    const eco_population *from = &old->populations[i];
    if (!now) {
      eco_notify(r->notices, "the species `%s`, of which %d were alive%s", was->name, from->count,
                 old->ids.parked_count ? ", with any that are parked" : "");
      continue;
    }
    eco_population *to = &r->world->state.populations[now->index];
    to->births = from->births, to->deaths = from->deaths, to->released = from->released;
    to->departed = from->departed, to->placed = from->placed, to->dormant = from->dormant;
    present[now->index] = true;
    for (const eco_column *own = was->columns.items; own < ECO_END(was->columns); own++)
      if ((own->role == ECO_TRAIT || own->role == ECO_DRIVE || own->role == ECO_STATE) &&
          eco_species_find_column(now, own->name) < 0)
        eco_notify(r->notices, "`%s` of `%s`", own->name, was->name);
  }
}

static bool carry_pools(const reloading *r, const eco_archive *parcel) {
  eco_state *state = &r->world->state;
  const eco_plan *old = r->old->state.plan;
  for (int i = 0; i < old->pools.count; i++) {
    const eco_pool *was = old->pools.items[i], *now = NULL;
    for (int j = 0; j < state->plan->pools.count; j++)
      if (state->plan->pools.items[j]->kind == was->kind &&
          eco_same(state->plan->pools.items[j]->name, was->name))
        now = state->plan->pools.items[j];
    if (now && !eco_parcel_unpack_pool(state, parcel, now, 0, r->notices, r->error)) return false;
    if (was->kind->personal && state->ids.parked_count &&
        (!now ||
         eco_shared_value(state, now->shape) != eco_shared_value(&r->old->state, was->shape)))
      eco_notify(r->notices, "what `%s` holds for any that are parked", was->name);
    if (!now && !was->kind->watches &&
        eco_archive_find(parcel, eco_name_field("pool", was->name, "").text, ECO_UINT32).count)
      eco_notify(r->notices, "what `%s` held", was->name);
  }
  return true;
}

static bool carry_orders(const reloading *r) {
  const eco_state *old = &r->old->state;
  eco_state *state = &r->world->state;
  for (int i = 0; i < old->orders.count; i++) {
    eco_order own = eco_orders_list(&old->orders)[i];
    const eco_species *was = &old->plan->species[own.species],
                      *now = namesake(state->plan, was, false);
    eco_order *order =
        now ? eco_orders_open(&state->orders, now->index, own.tag, &state->allocator, r->error)
            : NULL;
    if (!order) continue;
    order->led = own.led && now->motion, order->vx = own.vx, order->vy = own.vy;
    if (own.state >= 0)
      order->state = eco_model_find_state(r->world->model, now->index, was->states.items[own.state],
                                          &(eco_error){0});
  }
  if (r->old->brains.count) eco_notify(r->notices, "the claims of outside brains");
  return !eco_failed(r->error);
}

static bool carry_trails(const reloading *r) {
  const eco_plan *old = r->old->state.plan;
  for (int i = 0; i < old->species_count; i++) {
    const eco_species *now = namesake(r->world->state.plan, &old->species[i], false);
    if (now && !eco_trail_carry(r->world, now->index, r->old, i, r->error)) return false;
  }
  return true;
}

/* Rows keep their order until the pools have been filled. */
static bool carry_agents(const reloading *r, const eco_archive *parcel) {
  eco_world *world = r->world;
  eco_state *state = &world->state;
  bool present[ECO_MAX_SPECIES] = {0}, edited = world->model->digest != r->old->model->digest;
  carry_census(r, present);
  return eco_world_refresh(world, ECO_SHARED, r->error) &&
         eco_parcel_unpack_agents(world, parcel, r->notices, r->error) &&
         eco_world_refresh(world, ECO_SHARED, r->error) && eco_space_survey(state, r->error) &&
         carry_pools(r, parcel) && eco_world_release_firsts(world, present, r->error) &&
         eco_world_refresh(world, ECO_SHARED, r->error) && eco_space_update(state, r->error) &&
         (!edited || eco_monitors_update(world->model, state, r->error)) && carry_orders(r) &&
         carry_trails(r);
}

static bool begin_log(eco_world *world, eco_error *error) {
  return eco_world_save(world, eco_pile_add, &world->log.start, error) &&
         eco_log_begin(world, error);
}

eco_world *eco_world_reload(eco_world *world, const eco_model *edited,
                            const eco_world_options *options, eco_notice *dropped, void *context,
                            eco_error *error) {
  eco_error_clear(error);
  eco_world_options own = options ? *options : eco_world_defaults();
  own.seed = world->state.seed;
  eco_pile bytes = {.allocator = &world->state.allocator};
  eco_archive parcel;
  reloading r = {world,
                 eco_world_check(world, error) ? eco_world_allocate(edited, &own, error) : NULL,
                 {dropped, context},
                 error};
  bool carried =
      r.world && carry_setting(&r, &own) &&
      eco_parcel_pack(&world->state, NULL, eco_pile_add, &bytes, error) &&
      eco_archive_open(&parcel, &eco_parcel_kind, bytes.buffer.data, bytes.size, error) &&
      eco_parcel_check(&r.world->state, &parcel, error) && carry_fields(&r) && carry_clock(&r) &&
      carry_agents(&r, &parcel) && (!own.logged || begin_log(r.world, error));
  eco_buffer_free(&bytes.buffer, bytes.allocator);
  if (carried) return r.world;
  eco_world_destroy(r.world);
  return NULL;
}

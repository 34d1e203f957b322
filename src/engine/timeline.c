/* The timeline. */
#include "engine/world.h"

static const eco_table release_part = {
    .name = "release",
    .doc = "Adds agents. After step 0, each is logged as a `release` event.",
    .keys =
        (const eco_key[]){{"release", ECO_TEXT, .doc = "The species."},
                          ECO_COUNT_KEY("How many.", ECO_WORLD_WIDE),
                          {"place", ECO_RECORD, "Where. The default is the species' own `place`.",
                           .table = &eco_place_table},
                          {0}},
};

static const eco_table visit_part = {
    .name = "visit",
    .doc = "A release that ends: after the `stay`, every agent of that species leaves. Each is "
           "logged as a `leave` event, and counts among the deaths. Give visitors a short `period` "
           "and plants a long one, and the clock jumps from one visit to the next.",
    .source = "Benes and Espinosa, section 5",
    .keys =
        (const eco_key[]){
            {"visit", ECO_TEXT, .doc = "The species."},
            ECO_COUNT_KEY("How many.", ECO_WORLD_WIDE),
            {"stay", ECO_EXPRESSION, "How long they stay.", .required = true,
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"place", ECO_RECORD, "Where they enter. The default is the species' own `place`.",
             .table = &eco_place_table},
            {0}},
};

static const eco_table set_part = {
    .name = "set",
    .doc = "Changes parameters at once, and ends any ramp that they are on.",
    .keys = (const eco_key[]){{"set", ECO_EXPRESSION, "The new value of each parameter.",
                               .holds = ECO_NAMED, .reach = ECO_WORLD_WIDE},
                              {0}},
};

static const eco_table ramp_part = {
    .name = "ramp",
    .doc = "Changes parameters evenly, from the values that they have then.",
    .keys = (const eco_key[]){{"ramp", ECO_EXPRESSION, "The value that each parameter ends at.",
                               .holds = ECO_NAMED, .reach = ECO_WORLD_WIDE},
                              {"over", ECO_EXPRESSION, "How long that takes.", .required = true,
                               .reach = ECO_WORLD_WIDE, .dimension = ECO_TIME,
                               .range = ECO_AT_LEAST(0)},
                              {0}},
};

const eco_table eco_cue_table = {
    .name = "timeline entry",
    .doc = "Something that happens at the end of the first step that reaches its time. Entries due "
           "at one tick happen in the file's order.",
    .keys =
        (const eco_key[]){
            {"at", ECO_EXPRESSION, "When.", "0", .reach = ECO_FROM_PARAMETERS,
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"every", ECO_EXPRESSION,
             "It happens again at this interval, rounded up to whole steps.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"until", ECO_EXPRESSION, "It is not repeated after this.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"when", ECO_EXPRESSION, "It is skipped unless this holds then.", "true",
             .reach = ECO_WORLD_WIDE, .condition = true},
            {0}},
    .parts = (const eco_table *const[]){&release_part, &visit_part, &set_part, &ramp_part, NULL},
};

static bool read_release(eco_cue *cue, eco_model *model, const eco_reader *scenario,
                         const eco_reader *own) {
  eco_plan *plan = &model->plan;
  eco_error *error = plan->graph.error;
  const eco_node *name = eco_given(own, own->record.part->name), *place = eco_given(own, "place");
  int index = eco_plan_find_species(plan, NULL, name->text, name->site);
  cue->release = ECO_NEW(&model->arena, eco_release, 1, error);
  if (eco_failed(error)) return false;
  if (!place)
    place = eco_node_find(eco_node_find(eco_given(scenario, "species"), name->text), "place");
  model->timeline.release_event = eco_plan_event_kind(plan, "release");
  model->timeline.releases = true;
  const eco_behaviour *behaviour = &model->behaviours[index];
  eco_newcomer newcomer = {&plan->species[index], &behaviour->at_birth, behaviour->top_speed};
  return eco_release_build(cue->release, plan, newcomer, own, place) &&
         (eco_given(own, "count") || cue->release->counted ||
          eco_reject(error, own->record.site, "this %s needs `count`", own->record.part->name));
}

/* A visit's end is a cue of its own. It comes first, so one party may leave as the next arrives. */
static bool add_leaving(eco_model *model, eco_cue cue, const eco_reader *own) {
  eco_graph *g = own->graph;
  eco_expr stay = eco_read(own, "stay");
  if (cue.every != ECO_ABSENT)
    eco_require_order(g, stay, cue.every, eco_site_of(own, "stay"),
                      "`stay` is longer than `every`, so visits would overlap");
  eco_cue leaving = {ex_add(g, cue.at, stay), ECO_TRUE, cue.every,
                     cue.until == ECO_ABSENT ? ECO_ABSENT : ex_add(g, cue.until, stay),
                     .leaving = &model->plan.species[cue.release->species]};
  model->timeline.leave_event = eco_plan_event_kind(&model->plan, "leave");
  return ECO_APPEND(g->arena, model->timeline.cues, g->error, leaving);
}

static bool read_changes(eco_cue *cue, const eco_model *model, const eco_reader *own) {
  eco_graph *g = own->graph;
  const eco_node *all = eco_given(own, own->record.part->keys[0].name);
  cue->over = own->record.part == &ramp_part ? eco_read(own, "over") : ECO_ZERO;
  for (int i = 0; i < all->count; i++) {
    const eco_node *name = all->entries[i].key, *value = all->entries[i].value;
    int index = eco_parameter_find(model, name->text, name->site, g->error);
    if (index < 0) return false;
    const eco_parameter *parameter = &model->parameters.items[index];
    eco_key key = {name->text, .reach = ECO_WORLD_WIDE, .dimension = parameter->dimension};
    eco_change change = {index, eco_read_node(own, &key, value).expr, value->site};
    if (eco_level_of(g, change.value) == ECO_CONSTANT)
      eco_parameter_check(parameter, eco_constant_of(g, change.value), ECO_BAD_INPUT, value->site,
                          g->error);
    if (!eco_parameter_check_live(parameter, name->site, g->error) ||
        !ECO_APPEND(g->arena, cue->changes, g->error, change))
      return false;
  }
  return true;
}

bool eco_timeline_build(eco_model *model, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  for (int i = 0; i < eco_node_item_count(eco_given(reader, "timeline")); i++) {
    eco_reader own;
    if (!eco_reader_open(&own, reader, eco_node_item(eco_given(reader, "timeline"), i),
                         &eco_cue_table, "timeline"))
      return false;
    eco_cue cue = {0};
    cue.at = eco_read(&own, "at");
    cue.every = eco_read(&own, "every");
    cue.until = eco_read(&own, "until");
    own.applies = cue.when = eco_read(&own, "when");
    if (cue.until != ECO_ABSENT && cue.every == ECO_ABSENT)
      return eco_reject(g->error, eco_site_of(&own, "until"),
                        "`until` ends a repeat, so it needs `every`");
    bool visit = own.record.part == &visit_part;
    bool read = visit || own.record.part == &release_part ? read_release(&cue, model, reader, &own)
                                                          : read_changes(&cue, model, &own);
    if (read && visit) read = add_leaving(model, cue, &own);
    if (!read || !ECO_APPEND(g->arena, model->timeline.cues, g->error, cue)) return false;
  }
  return !eco_failed(g->error);
}

static int64_t ticks_of(const eco_state *state, eco_expr time) {
  return eco_clock_tick(&state->clock, eco_shared_value(state, time));
}

/* The first tick, from `from` on, at which the cue is due. */
static int64_t due_from(const eco_cue *cue, const eco_state *state, int64_t from) {
  int64_t at = ticks_of(state, cue->at);
  if (at >= from) return at;
  if (cue->every == ECO_ABSENT) return ECO_NEVER;
  int64_t every = ticks_of(state, cue->every);
  every += !every;
  at += (from - at + every - 1) / every * every;
  if (at >= ECO_NEVER) return ECO_NEVER;
  bool ended = cue->until != ECO_ABSENT &&
               eco_clock_after(&state->clock, at, eco_shared_value(state, cue->until));
  return ended ? ECO_NEVER : at;
}

int64_t eco_timeline_next(const eco_world *world) {
  const eco_timeline *timeline = &world->model->timeline;
  int64_t next = ECO_NEVER;
  for (int i = 0; i < timeline->cues.count; i++) {
    int64_t due = due_from(&timeline->cues.items[i], &world->state, world->state.clock.tick + 1);
    next = due < next ? due : next;
  }
  return next;
}

bool eco_timeline_is_ramping(const eco_world *world) {
  for (int i = 0; i < world->model->parameters.count; i++)
    if (world->ramps[i].end > world->ramps[i].begin) return true;
  return false;
}

static bool move_ramps(eco_world *world) {
  bool moved = false;
  int64_t tick = world->state.clock.tick;
  for (int i = 0; i < world->model->parameters.count; i++) {
    eco_ramp *ramp = &world->ramps[i];
    if (ramp->end <= ramp->begin) continue;
    const eco_parameter *parameter = &world->model->parameters.items[i];
    double share = (double)(tick - ramp->begin) / (double)(ramp->end - ramp->begin);
    double value = share < 1 ? ramp->from + (ramp->to - ramp->from) * share : ramp->to;
    world->state.shared.values[parameter->input] =
        parameter->info.whole ? floor(value + 0.5) : value;
    if (share >= 1) *ramp = (eco_ramp){0};
    moved = true;
  }
  return moved;
}

/* All are read before any is written, so `{a: b, b: a}` swaps. */
static bool change_parameters(eco_world *world, const eco_cue *cue, eco_error *error) {
  eco_state *state = &world->state;
  const eco_parameter *parameters = world->model->parameters.items;
  int64_t now = state->clock.tick, ticks = ticks_of(state, cue->over);
  for (int i = 0; i < cue->changes.count; i++) {
    const eco_change *change = &cue->changes.items[i];
    const eco_parameter *parameter = &parameters[change->parameter];
    eco_ramp ramp = {eco_shared_value(state, parameter->input),
                     eco_shared_value(state, change->value), now, now + ticks};
    if (!eco_parameter_check(parameter, ramp.to, ECO_RUN_FAILED, change->site, error)) return false;
    world->ramps[change->parameter] = ramp;
  }
  for (int i = 0; !ticks && i < cue->changes.count; i++) {
    int changed = cue->changes.items[i].parameter;
    state->shared.values[parameters[changed].input] = world->ramps[changed].to;
  }
  return true;
}

bool eco_timeline_release(eco_world *world, const eco_release *release, eco_error *error) {
  eco_state *state = &world->state;
  eco_population *population = &state->populations[release->species];
  int first = population->count;
  if (!eco_release_agents(release, state, error)) return false;
  if (!state->steps) return true;
  population->births += population->count - first;
  population->released += population->count - first;
  for (int row = first; world->model->timeline.releases && row < population->count; row++)
    if (!eco_state_add_event(state, world->model->timeline.release_event, release->species, row,
                             error))
      return false;
  return true;
}

static bool send_away(eco_world *world, int species, eco_error *error) {
  eco_population *population = &world->state.populations[species];
  for (int row = 0; row < population->count; row++) {
    if (!eco_state_add_event(&world->state, world->model->timeline.leave_event, species, row,
                             error))
      return false;
    eco_population_doom(population, row);
  }
  eco_population_bury(population, world->state.simd);
  return true;
}

bool eco_timeline_run(eco_world *world, eco_error *error) {
  const eco_timeline *timeline = &world->model->timeline;
  const eco_state *state = &world->state;
  if (!eco_world_refresh(world, move_ramps(world) ? ECO_PARAMETRIC : ECO_SHARED, error))
    return false;
  for (int i = 0; i < timeline->cues.count; i++) {
    const eco_cue *cue = &timeline->cues.items[i];
    if (due_from(cue, state, state->clock.tick) != state->clock.tick ||
        eco_shared_value(state, cue->when) == 0)
      continue;
    bool done = cue->release   ? eco_timeline_release(world, cue->release, error)
                : cue->leaving ? send_away(world, cue->leaving->index, error)
                               : change_parameters(world, cue, error);
    if (!done || !eco_world_refresh(world, ECO_PARAMETRIC, error)) return false;
  }
  return true;
}

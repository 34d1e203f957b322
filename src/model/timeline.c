/* Reads the timeline. */
#include "model/model.h"
#include "model/monitors.h"

static const eco_statement release_account[] = {
    {ODD_PHRASE,
     "{release} agents are added, {count?{count} in all|one for each place}, and placed "
     "{place?{place}|as in section 5}"},
    {ODD_EMERGENCE, "{release} agents are added on a schedule"},
    {ODD_STOCHASTICITY, "{place.list,place.table?|agents that are added may be placed at random}"},
    {0},
};

static const eco_table release_part = {
    .name = "release",
    .account = release_account,
    .doc = "Adds agents. After step 0, each is logged as a `release` event.",
    .keys =
        (const eco_key[]){{"release", ECO_TEXT, .doc = "The species."},
                          ECO_COUNT_KEY("How many.", ECO_WORLD_WIDE),
                          {"place", ECO_RECORD, "Where. The default is the species' own `place`.",
                           .table = &eco_place_table},
                          {0}},
};

static const eco_statement visit_account[] = {
    {ODD_PHRASE, "{visit} agents are added, {count?{count} in all|one for each place}, and placed "
                 "{place?{place}|as in section 5}. After {stay}, every agent of that kind leaves"},
    {ODD_EMERGENCE, "{visit} agents come and go on a schedule"},
    {ODD_STOCHASTICITY, "{place.list,place.table?|agents that are added may be placed at random}"},
    {0},
};

static const eco_table visit_part = {
    .name = "visit",
    .account = visit_account,
    .doc = "A release that ends: after the `stay`, every agent of that species leaves. Each is "
           "logged as a `leave` event, and counts among the deaths and the departed. Give visitors "
           "a short `period` "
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

static const eco_statement set_account[] = {
    {ODD_PHRASE, "{set}"},
    {0},
};

static const eco_table set_part = {
    .name = "set",
    .account = set_account,
    .doc = "Changes parameters at once, and ends any ramp that they are on.",
    .keys = (const eco_key[]){{"set", ECO_EXPRESSION, "The new value of each parameter.",
                               .holds = ECO_NAMED, .reach = ECO_WORLD_WIDE},
                              {0}},
};

static const eco_statement ramp_account[] = {
    {ODD_PHRASE, "over the next {over}, {ramp*${@key}$ changes linearly to {@value}}"},
    {0},
};

static const eco_table ramp_part = {
    .name = "ramp",
    .account = ramp_account,
    .doc = "Changes parameters evenly, from the values that they have then.",
    .keys = (const eco_key[]){{"ramp", ECO_EXPRESSION, "The value that each parameter ends at.",
                               .holds = ECO_NAMED, .reach = ECO_WORLD_WIDE},
                              {"over", ECO_EXPRESSION, "How long that takes.", .required = true,
                               .reach = ECO_WORLD_WIDE, .dimension = ECO_TIME,
                               .range = ECO_AT_LEAST(0)},
                              {0}},
};

static const eco_statement timeline_entry_account[] = {
    {ODD_IDLE, "{when:off?yes}"},
    {ODD_TIMELINE,
     "+ At $t = {at}${every? and then every {every}{until? until {until}}}{when?, if {when}}: "
     "{@part}."},
    {ODD_TIMELINE | ODD_GENERAL,
     "An event takes place at the end of the first step that reaches its time, and one at $t = "
     "0$ directly after initialization. Events that are due together take place in the order "
     "listed."},
    {ODD_INPUT, "Events are imposed at set times (section 7, Scheduled events)."},
    {0},
};

const eco_table eco_cue_table = {
    .name = "timeline entry",
    .account = timeline_entry_account,
    .doc = "Something that happens at the end of the first step that reaches its time. Entries due "
           "at one tick happen in the file's order. Its expressions may use summaries, and the "
           "measures by name.",
    .keys =
        (const eco_key[]){
            {"at", ECO_EXPRESSION, "When.", "0", .reach = ECO_FROM_PARAMETERS,
             .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"every", ECO_EXPRESSION,
             "It happens again at this interval, and so perhaps several times in a step. Without "
             "this it happens once, even if its `at` is then raised, unless by a `button`.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
            {"until", ECO_EXPRESSION, "It is not repeated after this.",
             .reach = ECO_FROM_PARAMETERS, .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"when", ECO_EXPRESSION, "It is skipped unless this holds then.", "true",
             .reach = ECO_WORLD_WIDE, .condition = true},
            {0}},
    .parts = (const eco_table *const[]){&release_part, &visit_part, &set_part, &ramp_part,
                                        &eco_harvest_part, &eco_remove_part, &eco_treat_part,
                                        &eco_translocate_part, NULL},
};

static bool read_release(eco_cue *cue, eco_model *model, const eco_reader *scenario,
                         const eco_reader *own) {
  eco_plan *plan = &model->plan;
  eco_error *error = plan->graph.error;
  const eco_node *name = eco_given(own, own->record.part->name), *place = eco_given(own, "place");
  int index = eco_plan_find_species(plan, NULL, name->text, name->site);
  cue->release = ECO_NEW(&model->region, eco_release, 1, error);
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
  if (cue.every.seconds != ECO_ABSENT)
    eco_require_order(g, stay, cue.every.seconds, eco_site_of(own, "stay"),
                      "`stay` is longer than `every`, so visits would overlap");
  eco_cue leaving = cue;
  leaving.delay = stay, leaving.when = ECO_TRUE;
  leaving.release = NULL, leaving.leaving = &model->plan.species[cue.release->species];
  model->timeline.leave_event = eco_plan_event_kind(&model->plan, "leave");
  return ECO_APPEND(g->region, model->timeline.cues, g->error, leaving);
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
        !ECO_APPEND(g->region, cue->changes, g->error, change))
      return false;
  }
  return true;
}

static bool has_button(const eco_model *model, const eco_node *at) {
  for (int i = 0; at && i < model->parameters.count; i++) {
    const eco_parameter_info *info = &model->parameters.items[i].info;
    if (*info->button && eco_node_uses(at, info->name)) return true;
  }
  return false;
}

static bool read_what_happens(eco_cue *cue, eco_model *model, const eco_reader *scenario,
                              const eco_reader *own) {
  const eco_table *part = own->record.part;
  if (part == &set_part || part == &ramp_part) return read_changes(cue, model, own);
  if (part != &release_part && part != &visit_part)
    return (cue->handling = eco_management_read(model, own));
  return read_release(cue, model, scenario, own) &&
         (part != &visit_part || add_leaving(model, *cue, own));
}

bool eco_timeline_build(eco_model *model, const eco_reader *reader) {
  eco_graph *g = reader->graph;
  eco_scope scope = {.outer = reader->scope};
  eco_monitors_define_measures(model, &scope, eco_given(reader, "timeline"));
  for (int i = 0; i < eco_node_item_count(eco_given(reader, "timeline")); i++) {
    eco_reader own;
    if (!eco_reader_open(&own, reader, eco_node_item(eco_given(reader, "timeline"), i),
                         &eco_cue_table, "timeline"))
      return false;
    own.scope = &scope;
    eco_cue cue = {.site = own.record.site, .rearms = has_button(model, eco_given(&own, "at"))};
    cue.at = eco_read_calendar_time(&own, "at");
    cue.every = eco_read_calendar_time(&own, "every");
    cue.until = eco_read_calendar_time(&own, "until");
    own.applies = cue.when = eco_read(&own, "when");
    if (cue.until.seconds != ECO_ABSENT && cue.every.seconds == ECO_ABSENT)
      return eco_reject(g->error, eco_site_of(&own, "until"),
                        "`until` ends a repeat, so it needs `every`");
    if (!read_what_happens(&cue, model, reader, &own) ||
        !ECO_APPEND(g->region, model->timeline.cues, g->error, cue))
      return false;
  }
  return !eco_failed(g->error);
}

/* The plan of a world. */
#include "state/plan.h"

#include "expr/parse.h"
#include "expr/shared.h"
#include "expr/substitute.h"
#include "state/identity.h"

const eco_builtin eco_world_names[] = {
    {"time", "Seconds since the start, as the step began."},
    {"dt", "The length of a step: a species' `period`, and elsewhere the world's `step`."},
    {"world.width", "The world's size from west to east."},
    {"world.height", "The world's size from south to north."},
    {"SPECIES.count", "How many of that species were alive as the step began."},
    {0},
};

const eco_builtin eco_agent_names[] = {
    {"id", "Its id, as in the results. An expression holds one of up to 16,777,216, and fails on "
           "any later."},
    {"x", "Metres east of the world's south-west corner."},
    {"y", "Metres north of it."},
    {"vx", "Velocity to the east."},
    {"vy", "Velocity to the north."},
    {"speed", "The size of the velocity."},
    {"heading", "The way it faces, anticlockwise from east, from -pi to pi."},
    {0},
};

/* Names with a meaning in some places only. */
static const char *const reserved[] = {"kin",     "world", "other",  "target", "distance",
                                       "bearing", "index", "events", "parent", "state",
                                       "terrain", "body",  "stage",  "weather"};

static bool is_builtin(const eco_builtin *names, const char *name) {
  while (names->name && !eco_same(names->name, name)) names++;
  return names->name;
}

bool eco_plan_claim_name(eco_plan *plan, const eco_scope *scope, const char *name, eco_site site) {
  bool taken = eco_is_keyword(name) || is_builtin(eco_world_names, name) ||
               is_builtin(eco_agent_names, name);
  for (int i = 0; i < ECO_COUNT_OF(reserved); i++) taken |= eco_same(name, reserved[i]);
  if (taken)
    return eco_reject(
        plan->graph.error, site,
        "`%s` has a meaning of its own in a scenario; choose another name, such as `my_%s`", name,
        name);
  if (!eco_scope_find(scope, name)) return true;
  return eco_reject(plan->graph.error, site,
                    "`%s` is already a parameter, trait or drive; choose another name", name);
}

int eco_species_add_column(eco_plan *plan, eco_species *species, const char *name,
                           eco_column_role role, eco_site site) {
  eco_graph *g = &plan->graph;
  int number = species->columns.count;
  bool users = role == ECO_TRAIT || role == ECO_DRIVE;
  if (number == ECO_MAX_COLUMNS)
    return eco_reject(g->error, site, "a species may have at most %d columns", ECO_MAX_COLUMNS);
  if (users && !eco_plan_claim_name(plan, &species->scope, name, site)) return 0;
  eco_column column = {
      name, role, .start = ECO_ABSENT, .next = ECO_ABSENT, .least = ECO_ABSENT, .most = ECO_ABSENT};
  if (!ECO_APPEND(g->region, species->columns, g->error, column)) return 0;
  if (users)
    eco_scope_define(g, &species->scope, NULL, name, eco_column_value(g, number),
                     ECO_ANY_DIMENSION);
  return number;
}

int eco_species_add_notes(eco_plan *plan, eco_species *species, const char *owner,
                          const char *const *words, int count) {
  eco_graph *g = &plan->graph;
  int first = species->columns.count;
  for (int i = 0; i < count; i++)
    if (!eco_species_add_column(plan, species,
                                eco_region_format(g->region, g->error, "%s %s", owner, words[i]),
                                ECO_PRIVATE, species->site))
      return 0;
  return first;
}

/* Snapshots store the name, so it counts only the columns that every snapshot has. */
const char *eco_numbered_name(eco_plan *plan, const eco_species *species, const char *part) {
  int place = 0;
  for (int i = 0; i < species->columns.count; i++)
    place += !species->columns.items[i].may_be_unsaved;
  return eco_region_format(plan->graph.region, plan->graph.error, "%s %d", part, place);
}

eco_expr eco_usual_value(eco_graph *graph, const eco_species *species, eco_expr value) {
  eco_expr columns[ECO_MAX_COLUMNS] = {0};
  for (int i = 0; i < species->columns.count; i++)
    if (species->columns.items[i].role == ECO_TRAIT) columns[i] = species->columns.items[i].start;
  return eco_typical(graph, value, columns);
}

eco_expr eco_plan_fix(eco_plan *plan, eco_expr value) {
  (void)ECO_APPEND(plan->graph.region, plan->fixed, plan->graph.error, value);
  return value;
}

int eco_species_find_column(const eco_species *species, const char *name) {
  for (int i = 0; i < species->columns.count; i++)
    if (eco_same(species->columns.items[i].name, name)) return i;
  return -1;
}

void eco_column_read_range(eco_column *column, const eco_reader *reader) {
  if (!eco_given(reader, "range")) return;
  eco_vector range = eco_read_pair(reader, "range", (eco_vector){0});
  eco_require(reader->graph, ex_at_most(reader->graph, range.x, range.y),
              eco_site_of(reader, "range"),
              "a range is [least, most]; these are the wrong way round");
  column->least = range.x;
  column->most = range.y;
}

eco_expr eco_column_hold(eco_graph *graph, const eco_column *column, eco_expr value) {
  if (column->least != ECO_ABSENT) value = ex_max(graph, column->least, value);
  return column->most == ECO_ABSENT ? value : ex_min(graph, column->most, value);
}

void eco_species_begin(eco_plan *plan, eco_species *species, bool can_stop) {
  static const struct {
    const char *name;
    eco_dimension dimension;
  } body[] = {{"id", ECO_PLAIN},
              {"x", ECO_LENGTH},
              {"y", ECO_LENGTH},
              {"vx", ECO_SPEED},
              {"vy", ECO_SPEED}};
  eco_graph *g = &plan->graph;
  eco_scope *scope = &species->scope;
  scope->outer = &plan->ground;
  for (int i = 0; i < ECO_COUNT_OF(body); i++) {
    eco_species_add_column(plan, species, body[i].name, ECO_BODY, species->site);
    if (eco_failed(g->error)) return;
    species->columns.items[i].dimension = body[i].dimension;
    if (i == ECO_TAG)
      species->columns.items[i].type = ECO_INTEGER;
    else
      eco_scope_define(g, scope, NULL, body[i].name, eco_column_value(g, i), body[i].dimension);
  }
  species->position = (eco_vector){eco_column_value(g, ECO_X), eco_column_value(g, ECO_Y)};
  species->velocity = (eco_vector){eco_column_value(g, ECO_VX), eco_column_value(g, ECO_VY)};
  species->speed = vec_length(g, species->velocity);
  species->facing = vec_unit_or(g, species->velocity, (eco_vector){ECO_TRUE, ECO_ZERO});
  if (can_stop) {
    int east = eco_species_add_column(plan, species, "facing east", ECO_PRIVATE, species->site);
    int north = eco_species_add_column(plan, species, "facing north", ECO_PRIVATE, species->site);
    species->facing_column = east;
    species->facing = (eco_vector){eco_column_value(g, east), eco_column_value(g, north)};
  }
  species->heading = vec_angle(g, species->facing);
  species->time = eco_input(g, ECO_SHARED);
  species->thinking = eco_input(g, ECO_SHARED);
  eco_scope_define(g, scope, NULL, "speed", species->speed, ECO_SPEED);
  eco_scope_define(g, scope, NULL, "heading", species->heading, ECO_ANGLE);
  eco_scope_define(g, scope, NULL, "time", species->time, ECO_TIME);
  eco_scope_define(g, scope, NULL, "dt", species->dt, ECO_TIME);
  eco_species_define_innate(plan, species, NULL, "id",
                            eco_id_value(g, eco_column_value(g, ECO_TAG)));
}

void eco_species_define_innate(eco_plan *plan, eco_species *species, const char *prefix,
                               const char *name, eco_value value) {
  eco_define_unlisted(&plan->graph, &species->scope, prefix, name, value);
  eco_define_unlisted(&plan->graph, &species->innate, prefix, name, value);
  eco_define_unlisted(&plan->graph, &species->shown, prefix, name, value);
}

void eco_species_start_early(eco_plan *plan, eco_species *species, int column) {
  species->columns.items[column].early = true;
  (void)ECO_APPEND(plan->graph.region, species->trait_order, plan->graph.error, column);
}

bool eco_species_add_state(eco_plan *plan, eco_species *species, const char *name) {
  eco_graph *g = &plan->graph;
  return eco_name_index_put(&species->state_numbers, name, species->states.count, g->region,
                            g->error) &&
         ECO_APPEND(g->region, species->states, g->error, name);
}

int eco_species_find_state(const eco_species *species, const eco_node *name, eco_error *error) {
  int state = eco_name_index_get(&species->state_numbers, name->text);
  if (state >= 0) return state;
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < species->states.count; i++) eco_hint_offer(&hint, species->states.items[i]);
  return eco_reject(error, name->site, "there is no state `%.80s`%s", name->text,
                    eco_hint_text(&hint));
}

int eco_plan_find_species(const eco_plan *plan, const eco_species *asker, const char *name,
                          eco_site site) {
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < plan->species_count; i++) {
    if (eco_same(plan->species[i].name, name)) return i;
    eco_hint_offer(&hint, plan->species[i].name);
  }
  if (asker &&
      (eco_same(name, "kin") || (asker->borrowed_name && eco_same(name, asker->borrowed_name))))
    return asker->index;
  eco_reject(plan->graph.error, site, "there is no species `%.80s`%s", name, eco_hint_text(&hint));
  return -1;
}

void eco_plan_warn(eco_plan *plan, eco_site site, const char *format, ...) {
  eco_error warning = {0};
  va_list arguments;
  va_start(arguments, format);
  eco_fail_with(&warning, ECO_OK, site, format, arguments);
  va_end(arguments);
  (void)ECO_APPEND(plan->graph.region, plan->warnings, plan->graph.error, warning);
}

int eco_plan_event_kind(eco_plan *plan, const char *name) {
  for (int i = 0; i < plan->event_kinds.count; i++)
    if (eco_same(plan->event_kinds.items[i], name)) return i;
  (void)ECO_APPEND(plan->graph.region, plan->event_kinds, plan->graph.error, name);
  return plan->event_kinds.count - 1;
}

eco_expr eco_plan_elsewhere(eco_plan *plan, eco_expr value, eco_vector at) {
  eco_vector here = eco_plan_here(plan);
  if (eco_level_of(&plan->graph, value) >= ECO_INDIVIDUAL)
    eco_substitute(&plan->graph, &value, 1, (eco_swap[]){{here.x, at.x}, {here.y, at.y}}, 2);
  return value;
}

static eco_expr shorter_way(eco_graph *g, eco_expr offset, eco_expr size) {
  eco_expr laps = ex_floor(g, ex_add(g, ex_div(g, offset, size), eco_number(g, 0.5)));
  return ex_sub(g, offset, ex_mul(g, laps, size));
}

eco_vector eco_plan_offset(eco_plan *plan, eco_vector from, eco_vector to) {
  eco_graph *g = &plan->graph;
  eco_vector offset = vec_sub(g, to, from);
  if (plan->edges != ECO_TORUS) return offset;
  return (eco_vector){shorter_way(g, offset.x, plan->size.x),
                      shorter_way(g, offset.y, plan->size.y)};
}

static eco_expr confine(eco_plan *plan, eco_expr at, eco_expr size) {
  eco_graph *g = &plan->graph;
  if (plan->edges == ECO_TORUS) return eco_apply(g, ECO_OP_WRAP, at, size, 0);
  return plan->edges == ECO_WALL ? ex_clamp(g, at, ECO_ZERO, size) : at;
}

eco_vector eco_plan_confine(eco_plan *plan, eco_vector position) {
  return (eco_vector){confine(plan, position.x, plan->size.x),
                      confine(plan, position.y, plan->size.y)};
}

void *eco_plan_attach(eco_plan *plan, const void *key, size_t size) {
  eco_graph *g = &plan->graph;
  void *data = eco_plan_attachment(plan, key);
  if (data) return data;
  data = eco_region_take(g->region, 1, size, g->error);
  return data && ECO_APPEND(g->region, plan->attachments, g->error, (eco_attachment){key, data})
             ? data
             : NULL;
}

eco_expr eco_plan_add_figure(eco_plan *plan, const char *owner, const char *name,
                             eco_dimension dimension) {
  eco_graph *g = &plan->graph;
  eco_published figure = {owner, name, eco_input(g, ECO_SHARED), dimension};
  (void)ECO_APPEND(g->region, plan->figures, g->error, figure);
  return figure.input;
}

eco_scope *eco_species_widen_scope(eco_plan *plan, eco_species *species) {
  eco_scope *around = ECO_NEW(plan->graph.region, eco_scope, 1, plan->graph.error);
  if (around)
    *around =
        (eco_scope){species->scope.outer, .place = {species->position.x, species->position.y}},
    species->scope.outer = around;
  return around;
}

void eco_plan_limit_cells(eco_plan *plan, eco_expr side, int most, eco_site site) {
  eco_graph *g = &plan->graph;
  eco_expr area = ex_mul(g, ex_max(g, plan->size.x, side), ex_max(g, plan->size.y, side));
  eco_require(g, ex_at_most(g, area, ex_times(g, ex_mul(g, side, side), most)), site,
              eco_region_format(g->region, g->error,
                                "this makes more than %d cells; make `cell` larger", most));
}

void eco_species_show(eco_plan *plan, eco_species *species, eco_scope *scope, const char *prefix,
                      const char *name, eco_expr value, eco_dimension dimension) {
  eco_scope_define(&plan->graph, scope, prefix, name, value, dimension);
  eco_scope_define(&plan->graph, &species->shown, prefix, name, value, dimension);
}

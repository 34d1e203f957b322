/* Reads where and how agents are to be placed. */
#include "base/maths.h"
#include "expr/extent.h"
#include "expr/parse.h"
#include "parts/environment/building.h"
#include "parts/life/placement_table.h"
#include "parts/life/release.h"
#include "parts/motion/tiles.h"
#include "space/arena.h"
#include "space/clearance.h"
#include "space/shapes.h"
#include "space/terrain.h"
#include "space/world_floor.h"

static const eco_statement listed_agent_account[] = {
    {ODD_PHRASE, "{at}{heading?, heading {heading}}{speed?, speed {speed}}{with?, with {with}}"},
    {0},
};

static const eco_table listed_table = {
    .name = "listed agent",
    .account = listed_agent_account,
    .doc = "One agent of a list. A bare pair stands for `at`.",
    .shorthand = "at",
    .keys = (const eco_key[]){{"at", ECO_PAIR, "Its position.", .required = true,
                               .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH},
                              {"heading", ECO_EXPRESSION, "The way it faces.",
                               .reach = ECO_WORLD_WIDE, .dimension = ECO_ANGLE},
                              {"speed", ECO_EXPRESSION, "Its speed.", .reach = ECO_WORLD_WIDE,
                               .dimension = ECO_SPEED, .range = ECO_AT_LEAST(0)},
                              {"with", ECO_EXPRESSION,
                               "Values for its traits and drives, in place of the species' own.",
                               .holds = ECO_NAMED, .reach = ECO_WORLD_WIDE},
                              {0}},
};

static const eco_statement list_account[] = {
    {ODD_PHRASE, "at these places in turn: {list;{@value}}"},
    {0},
};

static const eco_table list_part = {
    .name = "list",
    .account = list_account,
    .doc = "Agents stand at listed places. If there are more agents than places, the list begins "
           "again.",
    .keys =
        (const eco_key[]){
            {"list", ECO_RECORD, "The places.", .holds = ECO_MANY, .table = &listed_table}, {0}},
};

static const eco_statement placement_account[] = {
    {ODD_PHRASE,
     "{@part?{box,circle,zone?uniformly at random in }{@part}|{arena.gates?{motion?at the "
     "arena's gates in turn|{@owner?|at the arena's gates in turn if they move, and otherwise "
     "}uniformly at random over the world}|uniformly at random over the world}}{weight?, with a "
     "density in proportion to {weight}}{translocate?|{velocity?, with the velocity "
     "{velocity}|{heading?, with the heading {heading}|{@faces?{ring?|, with a uniformly random "
     "heading{list? unless one is listed}}}}{speed?, at the speed "
     "{speed}|{motion?{motion.tile,motion.steps,motion.run?|, at top speed{motion:senses? as if "
     "it perceived nothing}{list? unless one is listed}}|{@owner?|, at top speed if they "
     "move}}}}}{with?, and with {with} in place of the usual starting value{with:several?s}}"},
    {ODD_TERMS, "index\tThe agent's number among those placed together, from 0.\n"
                "row.*\tThat column of the agent's row in the table."},
    {0},
};

const eco_table eco_place_table = {
    .name = "placement",
    .account = placement_account,
    .doc = "Where new agents stand, and how they start to move. With no shape, they enter by an "
           "arena's gates, or are spread at "
           "random over the world. Its expressions may use `index`, which counts from 0 within the "
           "release. Those for heading and speed may also use `x`, `y` and traits.",
    .keys =
        (const eco_key[]){{"heading", ECO_EXPRESSION,
                           "The way they face, anticlockwise from east. The default is random.",
                           .dimension = ECO_ANGLE},
                          {"speed", ECO_EXPRESSION, "Their speed. The default is their top speed.",
                           .dimension = ECO_SPEED, .range = ECO_AT_LEAST(0)},
                          {"velocity", ECO_PAIR,
                           "Their velocity, instead of a heading and a speed.",
                           .dimension = ECO_SPEED},
                          {"weight", ECO_EXPRESSION,
                           "Places in the shape are drawn in proportion to this, such as a layer. "
                           "It may use `x` and `y`.",
                           .default_text = NULL},
                          {"with", ECO_EXPRESSION,
                           "Values for their traits and drives, in place of the species' own. They "
                           "may use `x` and `y`. `state` names the state that they begin in.",
                           .holds = ECO_NAMED},
                          {0}},
    .parts = (const eco_table *const[]){&eco_box_part.table, &eco_circle_part.table,
                                        &eco_ring_part.table, &eco_line_part.table,
                                        &eco_point_part.table, &eco_zone_part.table,
                                        &eco_fixture_part.table, &eco_image_part.table, &list_part,
                                        &eco_rows_part, NULL},
    .part_optional = true,
};

static eco_vector stand(eco_plan *plan, const eco_species *species, eco_vector at) {
  at = eco_plan_confine(plan, at);
  return species->tile ? eco_tile_centre(plan, at, species->tile) : at;
}

static eco_expr is_blocked(eco_plan *plan, const eco_species *species, eco_vector at) {
  if (species->keeps_to_tiles) return eco_floor_is(plan, at, ECO_NO_GO);
  return ex_or(&plan->graph, species->shuns_water ? eco_terrain_is_wet(plan, at) : ECO_ZERO,
               eco_meets_obstacles(plan, species) ? eco_is_covered(plan, at) : ECO_ZERO);
}

eco_expr eco_is_ruled_out_by_maps(eco_plan *plan, const eco_species *species, eco_vector at) {
  eco_expr walled_in = species->flies ? ECO_ZERO : plan->layout->walled_in;
  return eco_plan_elsewhere(plan, ex_or(&plan->graph, plan->layout->off_the_map, walled_in), at);
}

static eco_expr is_unfit(eco_plan *plan, const eco_species *species, eco_vector at) {
  return ex_or(&plan->graph, is_blocked(plan, species, at),
               eco_is_ruled_out_by_maps(plan, species, at));
}

eco_vector eco_standing_place(eco_plan *plan, const eco_species *species, eco_vector at,
                              eco_expr *unfit) {
  at = stand(plan, species, at);
  *unfit = is_unfit(plan, species, at);
  return at;
}

/* A place is kept with the chance that its weight is of the greatest that any can have. */
static eco_expr is_passed_over(eco_plan *plan, const eco_reader *place, eco_vector at) {
  eco_graph *g = &plan->graph;
  const eco_node *node = eco_given(place, "weight");
  if (!node) return ECO_ZERO;
  eco_scope scope = {.outer = &plan->ground};
  eco_scope_define(g, &scope, NULL, "x", eco_plan_here(plan).x, ECO_LENGTH);
  eco_scope_define(g, &scope, NULL, "y", eco_plan_here(plan).y, ECO_LENGTH);
  eco_expr weight =
      eco_parse(g, &scope, node->text, node->site, eco_substream(place->stream, "weight")).expr;
  double most = eco_plain_extent(g, weight).most;
  if (!(most > 0 && most < 1e30))
    return eco_reject(g->error, node->site,
                      most > 0 ? "`weight` needs a greatest value; hold it with min(), or give its "
                                 "parameters a range"
                               : "`weight` is nowhere above 0");
  eco_expr draw = ex_uniform(g, eco_substream(place->stream, "kept"));
  return ex_not(g, ex_less(g, ex_times(g, draw, most), eco_plan_elsewhere(plan, weight, at)));
}

static bool read_listed(eco_listed_agent *agent, eco_plan *plan, const eco_species *species,
                        const eco_reader *entry) {
  eco_graph *g = &plan->graph;
  eco_vector at = eco_read_pair(entry, "at", (eco_vector){0});
  eco_require_inside(plan, at, (eco_vector){0}, eco_site_of(entry, "at"));
  at = stand(plan, species, at);
  *agent =
      (eco_listed_agent){.heading = eco_read(entry, "heading"), .speed = eco_read(entry, "speed")};
  (void)ECO_APPEND(g->region, agent->values, g->error, (eco_assignment){ECO_X, at.x});
  (void)ECO_APPEND(g->region, agent->values, g->error, (eco_assignment){ECO_Y, at.y});
  return eco_assignments_read(&agent->values, species, entry, "with", true);
}

static bool read_list(eco_release *release, eco_plan *plan, const eco_reader *place) {
  eco_graph *g = &plan->graph;
  int count = eco_node_item_count(eco_given(place, "list"));
  if (!count)
    return eco_reject(g->error, eco_site_of(place, "list"), "the list has no places in it");
  for (int i = 0; i < count; i++) {
    eco_reader entry;
    eco_listed_agent agent;
    if (!eco_reader_enter_item(&entry, place, "list", i) ||
        !read_listed(&agent, plan, &plan->species[release->species], &entry) ||
        !ECO_APPEND(g->region, release->list, g->error, agent))
      return false;
  }
  return true;
}

/* Nothing can be sensed yet, so a top speed is taken as when alone. It may well divide by the
 * species' count, which is 0 before its first release; the first step then sets the speed. */
static eco_expr starting_speed(eco_graph *g, eco_newcomer newcomer) {
  eco_expr speed = ex_max(g, eco_unsensed(g, newcomer.top_speed), ECO_ZERO);
  return ex_if(g, ex_less(g, speed, eco_number(g, 1e18)), speed, ECO_ZERO);
}

static bool build_motion(eco_release *release, eco_newcomer newcomer, const eco_reader *place,
                         eco_expr heading) {
  eco_graph *g = place->graph;
  eco_record_either(&place->record, "velocity", "heading", g->error);
  eco_record_either(&place->record, "velocity", "speed", g->error);
  if (heading == ECO_ABSENT)
    heading = ex_times(g, ex_uniform(g, eco_substream(place->stream, "way")), 2 * ECO_PI);
  eco_vector facing = vec_at_angle(g, eco_read_or(place, "heading", heading));
  eco_vector velocity =
      vec_scale(g, facing, eco_read_or(place, "speed", starting_speed(g, newcomer)));
  if (eco_given(place, "velocity")) {
    velocity = eco_read_pair(place, "velocity", velocity);
    facing = vec_unit_or(g, velocity, facing);
  }
  eco_expr results[] = {velocity.x, velocity.y, facing.x, facing.y};
  return eco_program_compile(&release->motion, g, results, 4, ECO_INDIVIDUAL);
}

static bool build_starters(eco_release *release, const eco_species *species,
                           const eco_reader *place) {
  eco_graph *g = place->graph;
  eco_assignments given = {0};
  if (!eco_given(place, "with")) return true;
  release->starters = ECO_NEW(g->region, eco_program, species->columns.count, g->error);
  if (!release->starters || !eco_assignments_read(&given, species, place, "with", true))
    return false;
  for (int i = 0; i < given.count; i++)
    eco_program_compile(&release->starters[given.items[i].column], g, &given.items[i].value, 1,
                        ECO_INDIVIDUAL);
  return !eco_failed(g->error);
}

bool eco_release_build(eco_release *release, eco_plan *plan, eco_newcomer newcomer,
                       const eco_reader *reader, const eco_node *node) {
  eco_graph *g = &plan->graph;
  *release =
      (eco_release){.species = newcomer.species->index, .site = eco_site_of(reader, "count")};
  eco_scope scope = {.outer = &plan->scope};
  eco_scope_define(g, &scope, NULL, "index", eco_leaf(g, ECO_OP_ORDINAL, 0), ECO_ANY_DIMENSION);
  eco_reader outer = *reader, place;
  outer.scope = &scope;
  outer.stream = eco_text_hash(newcomer.species->name);
  if (!eco_reader_open(&place, &outer, node, &eco_place_table, "place")) return false;

  eco_spot spot = {.heading = ECO_ABSENT};
  if (place.record.part == &list_part && !read_list(release, plan, &place)) return false;
  int places = release->list.count;
  if (place.record.part == &eco_rows_part &&
      !eco_rows_read(plan, newcomer.species, &place, &scope, &spot.position, &places))
    return false;
  bool listed = release->counted = places > 0;
  eco_expr count = eco_read_or(reader, "count", eco_number(g, places));
  release->count = ex_floor(g, ex_add(g, count, eco_number(g, 0.5)));
  if (!listed) spot = eco_shape_spot(plan, &place, release->count);
  if (!place.record.part && plan->layout->arena && plan->layout->arena->gates.count &&
      newcomer.top_speed != ECO_ZERO)
    spot.position = eco_arena_gate(plan);
  eco_vector at = stand(plan, newcomer.species, spot.position);
  eco_expr unfit = ex_or(g, ex_or(g, spot.outside, is_unfit(plan, newcomer.species, at)),
                         is_passed_over(plan, &place, at)),
           place_results[] = {at.x, at.y, listed ? ECO_ZERO : unfit};
  if (listed && eco_given(&place, "weight"))
    return eco_reject(g->error, eco_site_of(&place, "weight"),
                      "listed places are not drawn, so they have no `weight`");
  release->insists = !listed && (eco_given(&place, "weight") || spot.outside != ECO_ZERO ||
                                 eco_is_ruled_out_by_maps(plan, newcomer.species, at) != ECO_ZERO);
  if (release->insists) {
    release->no_place = g->guards.count;
    (void)ECO_APPEND(
        g->region, g->guards, g->error,
        (eco_guard){ECO_TRUE, .site = place.record.site,
                    .complaint = "no place could be found here that is in the world, has data in "
                                 "every layer, is outside walls and has any `weight`"});
  }
  if (!eco_program_compile(&release->position, g, place_results, 3, ECO_INDIVIDUAL)) return false;

  scope.outer = newcomer.at_birth;
  return build_starters(release, newcomer.species, &place) &&
         build_motion(release, newcomer, &place, spot.heading);
}

bool eco_release_build_one(eco_release *release, eco_plan *plan, eco_newcomer newcomer,
                           const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (newcomer.species->facing_column) newcomer.top_speed = ECO_ZERO; /* it can stand still */
  if (!eco_release_build(release, plan, newcomer, reader, NULL)) return false;
  release->count = ECO_TRUE, release->insists = false;
  eco_vector at = stand(plan, newcomer.species, eco_supplied_vector(g));
  eco_expr results[] = {at.x, at.y, is_unfit(plan, newcomer.species, at)};
  return eco_program_compile(&release->position, g, results, 3, ECO_INDIVIDUAL);
}

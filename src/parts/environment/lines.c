/* Reads the scenario's lines. What happens to those who cross one is in parts/motion/crossings.c.
 */
#include "import/map.h"
#include "parts/environment/features.h"

enum { GRAINS = 1500 }; /* along the world, in a drawing */

static const eco_statement named_line_account[] = {
    {ODD_ENVIRONMENT,
     "The line *{@name}* {file?is read from {file}" ODD_MAP_FILE "|runs through {along}}. {doc}"},
    {ODD_ENCOUNTERS,
     "{turns_back,kills?Each time that the move of {affects?any {affects/{@value}} agent|an "
     "agent that does not fly} meets *{@name}*, the agent turns back with probability "
     "{turns_back}. Otherwise it crosses, and is killed with probability {kills}.}"},
    {ODD_EMERGENCE, "{kills?death on *{@name}* depends on how often agents cross it}"},
    {ODD_STOCHASTICITY, "{turns_back,kills?the outcome of meeting *{@name}* is random}"},
    {ODD_TERMS, "{@name}.distance\tThe distance to that line."},
    {0},
};

const eco_table eco_line_table = {
    .name = "named line",
    .account = named_line_account,
    .doc =
        "A road, a fence or a river. Each time that a stride meets it, the animal may turn back, "
        "which is the event `NAME_refusal`. Otherwise that is a `NAME_crossing`, which may kill "
        "it, with the line's name for the cause.",
    .keys =
        (const eco_key[]){
            {"file", ECO_TEXT, .doc = "A map of lines. Polygons give their edges."},
            ECO_MAP_KEYS,
            {"along", ECO_PAIR, "Two points or more, instead of a file.", .holds = ECO_MANY,
             .dimension = ECO_LENGTH, .range = ECO_BETWEEN(-1e9, 1e9)},
            {"turns_back", ECO_EXPRESSION,
             "The chance that it turns back. This and the next may use the animal's own values.",
             "0", .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
            {"kills", ECO_EXPRESSION, "The chance that a crossing kills it.", "0",
             .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
            {"affects", ECO_TEXT, "The species. The default is all that move and do not fly.",
             .holds = ECO_MANY},
            {"colour", ECO_TEXT, "As `\"#rrggbb\"` with the quotes.", "#3b3b3b", .prose = true},
            {"doc", ECO_TEXT, "What it is.", .prose = true},
            {0}},
};

const eco_builtin eco_line_names[] = {
    {"LINE.distance", "How far it is to the line."},
    {0},
};

static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_layout *layout = data;
  double grain = (double)fmaxf(state->space.width, state->space.height) / GRAINS;
  for (int i = 0; i < layout->zones.count; i++)
    if (layout->zones.items[i].area.polygons)
      eco_outline_draw(
          layout->zones.items[i].area.polygons, canvas,
          (eco_stroke){.label = layout->zones.items[i].name, .colour = "#7a4f9e", .size = 1},
          grain);
  for (int i = 0; i < layout->lines.count; i++) {
    const eco_line_feature *line = &layout->lines.items[i];
    eco_outline_draw(line->outline, canvas,
                     (eco_stroke){.label = line->name, .colour = line->colour, .size = 1.5}, grain);
  }
}

/* The same place a lap away, over the nearer seam. */
static eco_expr over_the_seam(eco_graph *g, eco_expr at, eco_expr size) {
  return ex_if(g, ex_less(g, ex_times(g, at, 2), size), ex_add(g, at, size), ex_sub(g, at, size));
}

eco_expr eco_distance_to_outline(eco_plan *plan, const eco_outline *outline) {
  eco_graph *g = &plan->graph;
  eco_vector here = eco_plan_here(plan);
  eco_expr least = eco_outline_read(g, outline, here).distance;
  if (plan->edges != ECO_TORUS) return least;
  eco_vector over = {over_the_seam(g, here.x, plan->size.x),
                     over_the_seam(g, here.y, plan->size.y)};
  const eco_vector images[] = {{over.x, here.y}, {here.x, over.y}, over};
  for (int i = 0; i < ECO_COUNT_OF(images); i++)
    least = ex_min(g, least, eco_outline_read(g, outline, images[i]).distance);
  return least;
}

static bool build_line(eco_plan *plan, const eco_reader *scenario, const eco_entry *entry) {
  eco_graph *g = &plan->graph;
  eco_line_feature line = {entry->key->text, .node = entry->value};
  eco_reader own;
  if (!eco_claim_ground_name(plan, entry->key) ||
      !eco_reader_open(&own, scenario, entry->value, &eco_line_table, line.name) ||
      !eco_record_either(&own.record, "file", "along", g->error))
    return false;
  if (!eco_given(&own, "file") && !eco_given(&own, "along"))
    return eco_reject(g->error, own.record.site, "a line needs a `file`, or points under `along`");
  line.colour = eco_read_colour(&own, eco_record_text(&own.record, "colour"));
  line.outline = eco_given(&own, "file") ? eco_map_fetch_outline(plan, &own.record, false)
                                         : eco_read_outline(&own, "along", ECO_OPEN_LINE);
  if (!line.outline) return false;
  eco_scope_define(g, &plan->land, line.name, "distance",
                   eco_distance_to_outline(plan, line.outline), ECO_LENGTH);
  return ECO_APPEND(g->region, plan->layout->lines, g->error, line);
}

bool eco_lines_build(eco_plan *plan, const eco_reader *scenario) {
  const eco_node *all = eco_given(scenario, "lines");
  if (eco_node_count(all) > ECO_MAX_LAYERS)
    return eco_reject(plan->graph.error, all->site, "there may be at most %d lines",
                      ECO_MAX_LAYERS);
  for (const eco_entry *entry = eco_node_after(all, ""); entry;
       entry = eco_node_after(all, entry->key->text))
    if (!build_line(plan, scenario, entry)) return false;
  bool any = plan->layout->lines.count;
  for (int i = 0; i < plan->layout->zones.count; i++)
    any |= plan->layout->zones.items[i].area.polygons != NULL;
  if (any) eco_plan_add_overlay(plan, ECO_OUTLINES_OVERLAY, draw, plan->layout);
  return !eco_failed(plan->graph.error);
}

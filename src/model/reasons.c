/* Compiles the program of reasons.h. */
#include "model/reasons.h"

#include "base/maths.h"

static void list_sense(eco_graph *g, const eco_sense *sense, eco_expr *terms) {
  const eco_sight *sight = sense->sight;
  terms[ECO_REASON_COUNT] =
      sense->sums ? eco_sight_reading(sense->sums, ECO_SEEN_COUNT) : sense->goal.found;
  terms[ECO_REASON_FOCUS_X] = sense->goal.offset.x,
  terms[ECO_REASON_FOCUS_Y] = sense->goal.offset.y;
  if (!sight) return;
  terms[ECO_REASON_RANGE] = sight->range;
  terms[ECO_REASON_ANGLE] =
      sight->limits.angle == ECO_ABSENT ? eco_number(g, 2 * ECO_PI) : sight->limits.angle;
}

static bool list_noticed(eco_graph *g, const eco_senses *senses, eco_mind_info *info) {
  bool noticed[ECO_MAX_SPECIES] = {0};
  for (int i = 0; i < senses->all.count; i++) {
    const eco_sight *sight = senses->all.items[i].sight;
    for (int j = 0; sight && j < sight->seen.count; j++) noticed[sight->seen.items[j]] = true;
  }
  ECO_LIST(int) list = {0};
  for (int i = 0; i < ECO_MAX_SPECIES; i++)
    if (noticed[i] && !ECO_APPEND(g->region, list, g->error, i)) return false;
  info->noticed = list.items, info->noticed_count = list.count;
  return true;
}

static void describe_brain(eco_decision *decision, eco_species_info *info, eco_mind_info *mind) {
  for (int i = 0; i < decision->poses.count; i++)
    if (!decision->poses.items[i]) decision->poses.items[i] = info->pose;
  info->poses = decision->poses.items;
  mind->nodes = decision->nodes.items, mind->node_count = decision->nodes.count;
  mind->transitions = decision->transitions.items;
  mind->transition_count = decision->transitions.count;
}

bool eco_reasons_compile(eco_graph *g, eco_behaviour *behaviour) {
  const eco_forecast *forecast = &behaviour->decision.forecast;
  int count = behaviour->reason_count = ECO_REASONS_PER_SENSE * behaviour->senses.all.count +
                                        ECO_REASONS_PER_PULL * behaviour->shares.count +
                                        forecast->arg_count + behaviour->decision.nodes.count + 1;
  eco_expr *terms = ECO_NEW(g->region, eco_expr, count, g->error), *next = terms;
  if (!terms) return false;
  for (int i = 0; i < behaviour->senses.all.count; i++, next += ECO_REASONS_PER_SENSE)
    list_sense(g, &behaviour->senses.all.items[i], next);
  for (int i = 0; i < behaviour->shares.count; i++, next += ECO_REASONS_PER_PULL)
    next[0] = behaviour->shares.items[i].vector.x, next[1] = behaviour->shares.items[i].vector.y;
  for (int i = 0; i < forecast->arg_count; i++) *next++ = forecast->args[i];
  for (int i = 0; i < behaviour->decision.nodes.count; i++)
    *next++ = behaviour->decision.preferences.items[i];
  *next = behaviour->decision.persistence;
  describe_brain(&behaviour->decision, &behaviour->info, &behaviour->mind);
  return list_noticed(g, &behaviour->senses, &behaviour->mind) &&
         eco_program_compile(&behaviour->reasons, g, terms, count, ECO_INDIVIDUAL);
}

/* Ids, ages and sexes in expressions. */
#include "state/identity.h"

#include <math.h>

eco_vector eco_tick_of(eco_plan *plan, eco_expr time) {
  eco_graph *g = &plan->graph;
  eco_expr count = ex_floor(g, ex_add(g, ex_div(g, time, plan->tick_length), eco_number(g, 0.5)));
  eco_expr laps = ex_floor(g, ex_times(g, count, 1 / ECO_TICKS_IN_A_LAP));
  return (eco_vector){laps, ex_sub(g, count, ex_times(g, laps, ECO_TICKS_IN_A_LAP))};
}

eco_vector eco_tick_ago(eco_plan *plan, eco_expr time) {
  eco_vector now = eco_tick_of(plan, plan->now);
  return vec_sub(&plan->graph, now, eco_tick_of(plan, time));
}

eco_expr eco_time_since(eco_plan *plan, eco_vector tick, eco_expr time) {
  eco_graph *g = &plan->graph;
  eco_vector since = vec_sub(g, eco_tick_of(plan, time), tick);
  return ex_mul(g, ex_add(g, ex_times(g, since.x, ECO_TICKS_IN_A_LAP), since.y), plan->tick_length);
}

/* Past this, two ids would be one float, and compare as equal. */
static bool read_id(const void *data, eco_frame *frame, const eco_span *args,
                    float *const *outputs) {
  (void)data;
  for (int i = 0; i < frame->count; i++) {
    uint32_t tag;
    memcpy(&tag, &args[0].at[i & args[0].mask], sizeof tag);
    outputs[0][i] = tag <= 1 << 24 ? (float)tag : NAN;
  }
  return true;
}

eco_value eco_id_value(eco_graph *g, eco_expr tag) {
  const eco_probe *probe = eco_add_probe(g, &(eco_probe){read_id, NULL, {tag}, .arg_count = 1});
  return (eco_value){eco_reading(g, probe, 0), ECO_PLAIN, .risky = true};
}

void eco_define_unlisted(eco_graph *g, eco_scope *scope, const char *prefix, const char *name,
                         eco_value value) {
  eco_scope_define_value(
      g, scope, prefix ? eco_region_format(g->region, g->error, "%s.%s", prefix, name) : name,
      value);
  if (!eco_failed(g->error)) scope->symbols.items[scope->symbols.count - 1].unlisted = true;
}

void eco_identity_define(eco_plan *plan, eco_scope *scope, const char *prefix, eco_identity who,
                         eco_expr time) {
  eco_graph *g = &plan->graph;
  eco_define_unlisted(g, scope, prefix, "id", eco_id_value(g, who.tag));
  if (who.female != ECO_ABSENT)
    eco_define_unlisted(
        g, scope, prefix, "male",
        (eco_value){ex_and(g, who.known, ex_not(g, who.female)), .dimension = ECO_PLAIN});
  if (who.born.x == ECO_ABSENT) return;
  eco_expr age = ex_max(g, eco_time_since(plan, who.born, time), ECO_ZERO);
  eco_define_unlisted(g, scope, prefix, "age",
                      (eco_value){ex_if(g, who.known, age, ECO_ZERO), .dimension = ECO_TIME});
}

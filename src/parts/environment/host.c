/* Reads `host`, and hears a host's calls. */
#include "parts/environment/host.h"

#include "base/text.h"
#include "space/host_walls.h"
#include "state/overlay.h"

typedef ECO_LIST(eco_host_call *) call_list;

static const eco_statement host_account[] = {
    {ODD_SUPPLEMENT, "the walls and sounds that an outside program may add"},
    {0},
};

const eco_table eco_host_table = {
    .name = "host",
    .account = host_account,
    .doc = "What a game, or any other program that runs this world, may add to it.",
    .keys = (const eco_key[]){{"walls", ECO_FLAG, "It may put up walls of its own, and move them.",
                               .default_text = "false"},
                              {"calls", ECO_EXPRESSION,
                               "Sounds that it may make at any point, each with how far it "
                               "carries: `{shot: 300 m}`. The sense `hear` notices "
                               "the nearest of each name in a thought. It has no caller, so "
                               "`other` and `focus` are zeros.",
                               .holds = ECO_NAMED},
                              {0}},
};

static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  const eco_host_call *call = data;
  const eco_emissions *made = eco_held(call->made, state);
  for (int i = 0; i < made->count; i++) {
    eco_emission e = ((const eco_emission *)made->list.data)[i];
    eco_draw(canvas, (eco_stroke){ECO_RING, call->name, "#e07b00", ECO_ANYONE, (double)e.x,
                                  (double)e.y, .size = eco_shared_value(state, call->range)});
  }
}

static bool add_call(eco_plan *plan, const eco_reader *host, eco_entry entry) {
  eco_graph *g = &plan->graph;
  call_list *all = eco_plan_attach(plan, &eco_host_table, sizeof *all);
  eco_host_call *call = ECO_NEW(g->region, eco_host_call, 1, g->error);
  if (!all || !call) return false;
  eco_key key = {entry.key->text, .reach = ECO_WORLD_WIDE, .dimension = ECO_LENGTH,
                 .range = ECO_AT_LEAST(0)};
  call->name = key.name, call->range = eco_read_node(host, &key, entry.value).expr;
  call->made = eco_plan_add_emissions(plan, "host.calls", call->name, &call->wait);
  eco_plan_add_overlay(plan, "calls", draw, call);
  return ECO_APPEND(g->region, *all, g->error, call) && !eco_failed(g->error);
}

bool eco_host_build(eco_plan *plan, const eco_reader *scenario) {
  eco_reader host;
  if (!eco_given(scenario, "host")) return true;
  if (!eco_reader_enter(&host, scenario, "host")) return false;
  const eco_node *calls = eco_given(&host, "calls");
  for (int i = 0; i < eco_node_count(calls); i++)
    if (!add_call(plan, &host, calls->entries[i])) return false;
  return !eco_record_flag(&host.record, "walls") || eco_host_walls_declare(plan);
}

eco_host_call *eco_host_call_named(const eco_plan *plan, const char *name) {
  const call_list *all = eco_plan_attachment(plan, &eco_host_table);
  for (int i = 0; all && i < all->count; i++)
    if (eco_same(all->items[i]->name, name)) return all->items[i];
  return NULL;
}

typedef struct {
  const eco_host_call *call;
  eco_expr until; /* the end of the listener's step */
} listener;

enum { X, Y, RANGE, SPAN };
enum { HEARD, MEANING, EAST, NORTH, READINGS };

static bool listen(const void *data, eco_frame *frame, const eco_span *args,
                   float *const *outputs) {
  const listener *own = data;
  const eco_state *state = frame->world;
  const eco_emissions *made = eco_held(own->call->made, state);
  for (int r = 0; r < READINGS; r++)
    if (outputs[r]) memset(outputs[r], 0, (size_t)frame->count * sizeof(float));
  for (int i = 0; made->count && i < frame->count; i++) {
    eco_position here = {(double)eco_span_at(args[X], i), (double)eco_span_at(args[Y], i)};
    double nearest = (double)eco_span_at(args[RANGE], i);
    for (int j = 0; j < made->count; j++) {
      eco_emission e = ((const eco_emission *)made->list.data)[j];
      eco_position off =
          eco_offset_between(state->space, here, (eco_position){(double)e.x, (double)e.y});
      double distance = sqrt(off.x * off.x + off.y * off.y),
             age = eco_shared_value(state, own->until) - eco_clock_time(&state->clock, e.tick);
      if (distance > nearest || age >= (double)eco_span_at(args[SPAN], i)) continue;
      nearest = distance;
      for (int r = 0; r < READINGS; r++)
        if (outputs[r]) outputs[r][i] = (float)(double[]){1, e.value, off.x, off.y}[r];
    }
  }
  return true;
}

eco_heard_call eco_host_call_hear(eco_plan *plan, eco_host_call *call, const eco_species *species,
                                  eco_expr range, eco_expr span) {
  eco_graph *g = &plan->graph;
  listener *own = ECO_NEW(g->region, listener, 1, g->error);
  if (own) *own = (listener){call, ex_add(g, species->time, species->dt)};
  call->wait = ex_max(g, call->wait, species->longest_think);
  const eco_probe *probe = eco_add_probe(
      g, &(eco_probe){
             listen, own, {species->position.x, species->position.y, range, span}, .arg_count = 4});
  return (eco_heard_call){eco_reading(g, probe, HEARD),
                          eco_reading(g, probe, MEANING),
                          {eco_reading(g, probe, EAST), eco_reading(g, probe, NORTH)}};
}

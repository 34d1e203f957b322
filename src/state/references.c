/* References. */
#include "state/references.h"

#include "state/state.h"

typedef struct {
  const int *species;
  int count;
} candidates;

static uint32_t bits_at(eco_span span, int i) {
  uint32_t bits;
  memcpy(&bits, &span.at[i & span.mask], sizeof bits);
  return bits;
}

static bool refer(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  (void)data;
  for (int i = 0; i < frame->count; i++)
    memcpy(&outputs[0][i], &(uint32_t){bits_at(args[0], i) + 1}, sizeof(float));
  return true;
}

eco_expr eco_reference_to(eco_graph *graph, eco_expr tag) {
  return eco_reading(graph, eco_add_probe(graph, &(eco_probe){refer, NULL, {tag}, .arg_count = 1}),
                     0);
}

static bool find(const void *data, eco_frame *frame, const eco_span *args, float *const *outputs) {
  const candidates *among = data;
  const eco_state *state = frame->world;
  const eco_population *populations = state->populations;
  for (int i = 0; i < frame->count; i++) {
    uint32_t reference = bits_at(args[0], i);
    int species = -1, row = -1;
    for (int j = 0; reference && row < 0 && j < among->count; j++)
      row = eco_tag_map_get(&populations[species = among->species[j]].rows, reference - 1);
    ECO_ASSERT(row < 0 || eco_tags(&populations[species])[row] == reference - 1);
    if (outputs[0]) outputs[0][i] = row < 0 ? -1 : (float)species;
    if (outputs[1]) memcpy(&outputs[1][i], &row, sizeof(float));
    bool absent = reference && row < 0,
         parked = absent && eco_is_parked(&state->ids, reference - 1);
    if (outputs[2]) outputs[2][i] = (float)(absent && !parked);
    if (outputs[3]) outputs[3][i] = (float)parked;
  }
  return true;
}

eco_referent eco_follow_reference(eco_plan *plan, eco_expr reference, const int *species, int count,
                                  eco_expr *lost, eco_expr *parked) {
  eco_graph *g = &plan->graph;
  candidates *among = ECO_NEW(g->region, candidates, 1, g->error);
  if (among) *among = (candidates){species, count};
  for (int i = 0; i < count; i++) plan->species[species[i]].referred_to = true;
  const eco_probe *probe = eco_add_probe(g, &(eco_probe){find, among, {reference}, .arg_count = 1});
  *lost = eco_reading(g, probe, 2), *parked = eco_reading(g, probe, 3);
  return (eco_referent){eco_reading(g, probe, 0), eco_reading(g, probe, 1)};
}

int eco_species_add_reference(eco_plan *plan, eco_species *species, const char *owner,
                              const char *word, eco_birth_link at_birth) {
  int number = eco_species_add_notes(plan, species, owner, &word, 1);
  if (number)
    species->columns.items[number].type = ECO_REFERENCE,
    species->columns.items[number].birth_link = at_birth;
  return number;
}

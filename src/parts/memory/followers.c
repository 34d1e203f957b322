/* The sense `linked_by`: a link, seen from its other end. It is counted as each step ends, and
 * before each phase of a cycle. */
#include "parts/sense/senses.h"

enum { COUNT, EAST, NORTH, NOTES };

const eco_builtin eco_followers_names[] = {
    {"SENSE.count", "How many have that link to it."},
    {"SENSE.distance", "How far away their centre is; 0 with none."},
    {0},
};

typedef struct {
  int link, first;
  eco_program where;
} followers;

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  const followers *own = pool->data;
  const eco_population *all = &state->populations[pool->species];
  float *const *notes = all->columns + own->first;
  const float *x = all->columns[ECO_X], *y = all->columns[ECO_Y];
  float *counts = eco_buffer_reserve(eco_held(pool, state), &state->allocator,
                                     (size_t)all->count + ECO_MAX_LANES, sizeof *counts, error);
  if (!counts || !eco_state_sweep(state, pool->species, &own->where, &counts, 1, error))
    return false;
  for (int i = 0; i < NOTES; i++) memset(notes[i], 0, (size_t)all->count * sizeof(float));
  for (int row = 0; row < all->count; row++) {
    int other = counts[row] != 0 ? eco_referred_row(all, own->link, row) : -1;
    if (other < 0) continue;
    notes[COUNT][other]++;
    notes[EAST][other] +=
        (float)eco_shorter_way((double)(x[row] - x[other]), (double)eco_wrap_x(state->space));
    notes[NORTH][other] +=
        (float)eco_shorter_way((double)(y[row] - y[other]), (double)eco_wrap_y(state->space));
  }
  return true;
}

static void release(void *held, const eco_allocator *allocator) {
  eco_buffer_free(held, allocator);
}

static const eco_pool_kind kind = {sizeof(eco_buffer),
                                   .on = {[ECO_RECOUNTING] = update, [ECO_UPDATING] = update},
                                   .free = release};

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                  eco_senses *senses) {
  eco_graph *g = &plan->graph;
  const eco_node *name = eco_given(reader, "linked_by");
  const eco_sense *link = eco_senses_find(senses, name, g->error);
  followers *own = ECO_NEW(g->region, followers, 1, g->error);
  if (!link || !own) return false;
  if (!link->link.among || !eco_sight_sees(link->link.among, species->index))
    return eco_reject(g->error, name->site,
                      "this needs a `link` to its own species, and `%s` is not one", name->text);
  own->link = link->link.column;
  own->first = eco_species_add_notes(plan, species, sense->name,
                                     (const char *[]){"count", "east", "north"}, NOTES);
  eco_reader theirs = *reader;
  theirs.scope = &senses->scope;
  eco_expr where = eco_read(&theirs, "where"), count = eco_column_value(g, own->first + COUNT);
  eco_vector sum = {eco_column_value(g, own->first + EAST),
                    eco_column_value(g, own->first + NORTH)};
  sense->goal = (eco_goal){vec_scale(g, sum, ex_div(g, ECO_TRUE, ex_max(g, count, ECO_TRUE))),
                           .found = ex_positive(g, count)};
  eco_species_show(plan, species, &senses->scope, sense->name, "count", count, ECO_PLAIN);
  eco_scope_define(g, &senses->scope, sense->name, "distance", vec_length(g, sense->goal.offset),
                   ECO_LENGTH);
  return eco_program_compile(&own->where, g, &where, 1, ECO_INDIVIDUAL) &&
         eco_plan_add_pool(plan, &kind, species, sense->name, own);
}

static const eco_statement linked_by_account[] = {
    {ODD_INTERACTION, "{@used?responds to those linked to it}"},
    {ODD_PHRASE,
     "The agent knows those of its kind whose {linked_by} it is{where?, and for which {where}}, "
     "as the last step left them. As a goal, this sense is their centre."},
    {ODD_COLLECTIVES, "knows the group whose {linked_by} it is"},
    {ODD_TERMS, "{@name}.count\tThe number of agents that have that link to this one.\n"
                "{@name}.distance\tThe distance to their centre, or 0 if there are none."},
    {0},
};

const eco_sense_part eco_followers_part = {
    {.name = "linked_by",
     .account = linked_by_account,
     .doc = "Those of its species that have a link to it, such as its young or its pack, as the "
            "last step left them. Rules can aim at their centre.",
     .keys =
         (const eco_key[]){{"linked_by", ECO_TEXT, .doc = "The `link` sense."},
                           {"where", ECO_EXPRESSION,
                            "Only those of whom this holds, in their own names: `age < 1 year`.",
                            "true", .condition = true},
                           {0}}},
    build,
    .derived = 2,
};

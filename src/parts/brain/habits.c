/* The brain `habits`. */
#include "base/random.h"
#include "parts/brain/brain.h"
#include "parts/brain/graph_tables.h"
#include "state/usage.h"

static const eco_statement habit_account[] = {
    {ODD_DECISIONS,
     "- **{@name}.** {doc}{chance? Its {chance:several?factors are|factor is} {chance}.| It is "
     "the default.}{when? It is considered only if {when}.}{lasts? Once it has begun, the agent "
     "does not choose again for {lasts}.}"},
    ECO_ACTIVITY_STATEMENTS,
    {0},
};

static const eco_table habit_table = {
    .name = "habit",
    .account = habit_account,
    .doc = "An activity, and how likely it is. An act belongs to it by `when: state.NAME`.",
    .keys =
        (const eco_key[]){
            {"chance", ECO_EXPRESSION,
             "Factors, such as `curve_g(tiredness)`. Each is held between 0 and 1, and their "
             "product is the chance that it fires in a thought. Every habit but `start` needs one.",
             .holds = ECO_MANY},
            {"when", ECO_EXPRESSION, "It is considered only where this holds.",
             .default_text = "true", .condition = true},
            {"lasts", ECO_EXPRESSION,
             "Once it has begun, no habit is considered for this long. A random draw in it is made "
             "as the habit begins.",
             "0", .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            ECO_ACTIVITY_KEYS,
            {0}},
};

static const eco_key keys[] = {
    {"habits", ECO_RECORD, "The habits.", .holds = ECO_NAMED, .table = &habit_table},
    {"start", ECO_TEXT, "The habit that agents begin in, and fall back on when no other fires.",
     .required = true},
    {"personality", ECO_EXPRESSION,
     "How much individuals differ. Each draws a factor of its own for each habit, once; this is "
     "the standard deviation of its logarithm.",
     "0", .reach = ECO_WORLD_WIDE, .range = ECO_BETWEEN(0, 10)},
    {0},
};

static bool declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  return eco_brain_name_states(plan, species, eco_given(reader, "habits"));
}

static eco_expr draw_liking(eco_plan *plan, eco_species *species, const eco_reader *brain,
                            const char *habit) {
  eco_graph *g = &plan->graph;
  eco_expr spread = eco_read(brain, "personality");
  int column =
      spread == ECO_ZERO ? 0 : eco_species_add_notes(plan, species, "liking for", &habit, 1);
  if (!column) return ECO_TRUE;
  species->columns.items[column].start = ex_exp(
      g, ex_mul(g, spread,
                ex_normal(g, eco_substream(eco_substream(brain->stream, "personality"), habit))));
  return eco_column_value(g, column);
}

static eco_expr read_chance(const eco_reader *habit, eco_expr considered, eco_expr liking) {
  eco_graph *g = habit->graph;
  const eco_node *factors = eco_given(habit, "chance");
  eco_reader own = *habit;
  own.applies = considered;
  for (int i = 0; i < eco_node_item_count(factors); i++) {
    own.stream = eco_combine(habit->stream, (uint64_t)i);
    liking =
        ex_mul(g, liking,
               ex_clamp(g, eco_read_node(&own, habit_table.keys, eco_node_item(factors, i)).expr,
                        ECO_ZERO, ECO_TRUE));
  }
  return ex_if(g, considered, ex_min(g, liking, ECO_TRUE), ECO_ZERO);
}

typedef struct {
  int count, start;
} repertoire;

/* A habit wins when its draw over its chance, t, is below 1 and below every other's. This sums over
 * t. */
static void tell_odds(const void *data, const double *shared, const eco_span *chances,
                      double *odds) {
  enum { SLICES = 200 };
  const repertoire *r = data;
  (void)shared;
  double none = 1;
  for (int slice = 0; slice < SLICES; slice++) {
    double t = (slice + 0.5) / SLICES, all_later = 1;
    for (int i = 0; i < r->count; i++) all_later *= 1 - (double)*chances[i].at * t;
    for (int i = 0; i < r->count; i++)
      odds[i] += (double)*chances[i].at * all_later / (1 - (double)*chances[i].at * t) / SLICES;
  }
  for (int i = 0; i < r->count; i++) none *= 1 - (double)*chances[i].at;
  odds[r->start] += none;
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_scope *felt,
                  eco_decision *decision) {
  eco_graph *g = &plan->graph;
  int count = species->states.count;
  repertoire *r = ECO_NEW(g->region, repertoire, 1, g->error);
  eco_reader *habits = ECO_NEW(g->region, eco_reader, count, g->error);
  eco_expr *chances = ECO_NEW(g->region, eco_expr, 2 * count, g->error);
  if (!r || !habits || !chances) return false;
  eco_expr *considered = chances + count;
  *r = (repertoire){count,
                    eco_species_find_state(species, eco_given(reader, "start"), plan->graph.error)};
  for (int i = 0; i < count; i++) {
    const char *name = species->states.items[i];
    if (!eco_reader_open(&habits[i], reader, eco_node_find(eco_given(reader, "habits"), name),
                         &habit_table, name))
      return false;
    if (!eco_given(&habits[i], "chance") != (i == r->start))
      return eco_reject(
          g->error, habits[i].record.site,
          i == r->start ? "`%s` is what it does when no habit fires, so it cannot have a `chance`"
                        : "the habit `%s` needs a `chance`",
          name);
  }
  eco_expr old = eco_column_value(g, species->state_column),
           thoughts = eco_thoughts_in_state(g, species),
           spent = ex_mul(g, ex_times(g, thoughts, 1 + 1e-6), species->think);
  eco_expr longest = eco_brain_read_stay(plan, species, habits, "lasts", decision),
           is_free = longest == ECO_ZERO ? ECO_TRUE : ex_at_most(g, longest, spent);
  eco_expr winner = species->columns.items[species->state_column].start = eco_number(g, r->start),
           best = ECO_TRUE;
  for (int i = 0; i < count; i++) {
    const char *name = species->states.items[i];
    considered[i] = is_free;
    if (i == r->start) continue;
    considered[i] = ex_and(g, is_free, eco_read(&habits[i], "when"));
    chances[i] = read_chance(&habits[i], considered[i], draw_liking(plan, species, reader, name));
    eco_expr lot = ex_div(g, ex_uniform(g, eco_substream(habits[i].stream, "fires")),
                          ex_max(g, chances[i], eco_number(g, 1e-30)));
    winner = ex_if(g, ex_less(g, lot, best), eco_number(g, i), winner);
    best = ex_min(g, best, lot);
    (void)ECO_APPEND(
        g->region, decision->transitions, g->error,
        (eco_transition_info){-1, i, eco_record_text(&habits[i].record, "when"), true});
  }
  eco_expr entered =
      ex_if(g, ex_and(g, is_free, ex_or(g, longest, ex_not(g, ex_equal(g, winner, old)))), winner,
            eco_number(g, -1));
  for (int i = 0; i < count; i++)
    entered = eco_counting_usage(
        plan, eco_plan_add_usage(plan, species, species->states.items[i], habits[i].record.site),
        considered[i], ex_and(g, is_free, ex_equal(g, winner, eco_number(g, i))), entered);
  decision->forecast = (eco_forecast){tell_odds, r, chances, count};
  return eco_brain_conclude(plan, species, habits, entered, felt, decision);
}

static const eco_statement habits_account[] = {
    {ODD_INITIALIZATION,
     "- The activity is {start}.{personality?\n- Each agent has its own factor for each habit, "
     "drawn from $\"lognormal(1, {personality})\"$.}"},
    {ODD_DECISIONS | ODD_GENERAL,
     "With habits, an agent that is free to choose draws a uniform number $u$ between 0 and 1 "
     "for each habit. A habit's probability $p$ is the product of its factors, each clipped to "
     "between 0 and 1. Among the habits with $u < p$, the agent takes the one with the least "
     "$u/p$."},
    {ODD_DECISIONS,
     "If no habit is drawn, the activity is {start}.{personality? Each $p$ is also multiplied by "
     "the agent's own factor, up to 1.}"},
    {ODD_ADAPTATION,
     "takes up the habits {habits} with probabilities that may depend on its state"},
    {ODD_STOCHASTICITY, "draws its activity at random"},
    {0},
};

const eco_brain_part eco_habits_part = {
    {.name = "habits",
     .account = habits_account,
     .doc =
         "Habits. At each thought, every habit draws against its chance. Of several that fire, the "
         "one whose draw is the least share of its chance is taken up. Internal states are drives.",
     .source = "Benes and Espinosa, section 3",
     .keys = keys},
    declare,
    build,
};

/* The brain `hierarchy`: a free-flow hierarchy. Every node is a formula, so no agent takes a
 * branch. */
#include "base/random.h"
#include "base/text.h"
#include "parts/brain/brain.h"
#include "parts/brain/graph_tables.h"
#include "state/usage.h"

static const eco_statement node_account[] = {
    {ODD_DECISIONS,
     "- **{@name}.** {doc}{stimuli? Its {stimuli:several?stimuli are|stimulus is} "
     "{stimuli;{@value}}.}{from? It draws from {from**{@key}* with the weight "
     "{@value}}.}{stimuli,from?| It has no inputs.}{delay? Its delay is {delay}.}{certainty? Its "
     "certainty is {certainty}.}{when? It is available only if {when}.}"},
    ECO_ACTIVITY_STATEMENTS,
    {0},
};

static const eco_table node_table = {
    .name = "node",
    .account = node_account,
    .doc = "A motive, or an activity. Its inputs are its stimuli, and each weight times the "
           "preference of the node that it comes `from`, where that is above 0. "
           "A node that no other draws from is a leaf, and a state; only a leaf may have the keys "
           "of an activity.",
    .keys =
        (const eco_key[]){
            {"stimuli", ECO_EXPRESSION, "Inputs from drives and senses.", .holds = ECO_MANY},
            {"from", ECO_EXPRESSION,
             "The nodes above it, each with a weight. A negative one holds it back.",
             .holds = ECO_NAMED},
            {"delay", ECO_EXPRESSION, "How long it would take to pay off, as in walking to water.",
             "0", .dimension = ECO_TIME, .range = ECO_AT_LEAST(0)},
            {"certainty", ECO_EXPRESSION, "The chance that it would pay off.", "1",
             .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1)},
            {"when", ECO_EXPRESSION,
             "Where this does not hold, it passes nothing down and cannot be chosen.",
             .default_text = "true", .condition = true},
            ECO_ACTIVITY_KEYS,
            {0}},
};

static const eco_key keys[] = {
    {"hierarchy", ECO_RECORD, "The nodes.", .holds = ECO_NAMED, .table = &node_table},
    {"start", ECO_TEXT, "The leaf that agents begin in.", .required = true},
    {"summing", ECO_EXPRESSION,
     "How inputs combine, a: the greatest, plus a times the sum of all, over 1 + a. Those for and "
     "those against are combined apart, and then added. At 0 only the strongest counts.",
     "0.3", .range = ECO_AT_LEAST(0)},
    {"temporal_penalty", ECO_EXPRESSION, "What a node loses for each second of its `delay`.",
     "0.1 /min", .dimension = ECO_RATE, .range = ECO_AT_LEAST(0)},
    {"uncertainty_penalty", ECO_EXPRESSION, "What it loses at a `certainty` of 0.", "0.5",
     .range = ECO_AT_LEAST(0)},
    {"persistence", ECO_EXPRESSION,
     "What the present leaf gains, so that an agent does not dither.", "0.1",
     .range = ECO_AT_LEAST(0)},
    {0},
};

static bool is_leaf(const eco_node *all, const char *name) {
  for (int i = 0; i < all->count; i++)
    if (eco_node_entry(eco_node_find(all->entries[i].value, "from"), name)) return false;
  return true;
}

static bool declare(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  const eco_node *all = eco_given(reader, "hierarchy");
  for (const eco_entry *next = eco_node_after(all, ""); next;
       next = eco_node_after(all, next->key->text))
    if (is_leaf(all, next->key->text) && !eco_species_add_state(plan, species, next->key->text))
      return false;
  return species->states.count ||
         eco_reject(plan->graph.error, all->site,
                    "a hierarchy needs a leaf: a node that no other draws `from`");
}

typedef struct {
  eco_graph *g;
  const eco_reader *brain;
  const eco_node *all;
  const eco_species *species;
  eco_decision *decision;
  eco_reader *leaves; /* by state */
  eco_expr *offers;   /* likewise */
  eco_expr summing, temporal, uncertainty;
} building;

/* The inputs on one side of 0, as sizes. */
typedef struct {
  eco_expr greatest, sum;
} side;

static void take_input(eco_graph *g, side *sides, eco_expr input) {
  for (int i = 0; i < 2; i++) {
    eco_expr size = ex_max(g, i ? ex_negate(g, input) : input, ECO_ZERO);
    sides[i] = (side){sides[i].sum == ECO_ZERO ? size : ex_max(g, sides[i].greatest, size),
                      ex_add(g, sides[i].sum, size)};
  }
}

static eco_expr combine(const building *b, const side *sides) {
  eco_graph *g = b->g;
  eco_expr greatest = ex_sub(g, sides[0].greatest, sides[1].greatest),
           sum = ex_sub(g, sides[0].sum, sides[1].sum);
  return greatest == sum ? sum
                         : ex_div(g, ex_add(g, greatest, ex_mul(g, b->summing, sum)),
                                  ex_add(g, ECO_TRUE, b->summing));
}

static int built_as(const building *b, const char *name) {
  for (int i = 0; i < b->decision->nodes.count; i++)
    if (eco_same(b->decision->nodes.items[i].name, name)) return i;
  return -1;
}

static int build_node(building *b, const eco_node *name, int depth);

/* In order of name, since the order of a sum shows in its rounding. */
static bool take_from_above(building *b, const eco_reader *own, side *sides, eco_node_info *info,
                            int depth) {
  const eco_node *from = eco_given(own, "from");
  int *above = ECO_NEW(b->g->region, int, eco_node_count(from), b->g->error);
  info->above = above;
  for (const eco_entry *next = from ? eco_node_after(from, "") : NULL; above && next;
       next = eco_node_after(from, next->key->text)) {
    int node = above[info->above_count++] = build_node(b, next->key, depth + 1);
    if (node < 0) return false;
    eco_expr weight = eco_read_node(own, &(eco_key){.name = next->key->text}, next->value).expr;
    take_input(b->g, sides,
               ex_mul(b->g, weight, ex_max(b->g, b->decision->preferences.items[node], ECO_ZERO)));
  }
  return above;
}

static bool keep_leaf(building *b, const eco_reader *own, eco_node_info *info, eco_expr offer) {
  static const char *const activity[] = {"pose", "speed", "steer", "face", "log"};
  for (int i = 0; i < b->species->states.count; i++)
    if (eco_same(b->species->states.items[i], info->name))
      return b->leaves[i] = *own, b->offers[i] = offer, info->state = i, true;
  for (int i = 0; i < ECO_COUNT_OF(activity); i++)
    if (eco_given(own, activity[i]))
      return eco_reject(b->g->error, eco_site_of(own, activity[i]),
                        "only a leaf can have `%s`, and other nodes draw from `%s`", activity[i],
                        info->name);
  return true;
}

/* Builds it after those above it, and gives its number; or -1 after an error. */
static int build_node(building *b, const eco_node *name, int depth) {
  eco_graph *g = b->g;
  const eco_entry *entry = eco_node_entry(b->all, name->text);
  if (built_as(b, name->text) >= 0) return built_as(b, name->text);
  if (!entry) {
    eco_hint hint = eco_hint_for(name->text);
    for (int i = 0; i < b->all->count; i++) eco_hint_offer(&hint, b->all->entries[i].key->text);
    return eco_reject(g->error, name->site, "there is no node `%.80s`%s", name->text,
                      eco_hint_text(&hint)),
           -1;
  }
  if (depth > ECO_MAX_NESTING)
    return eco_reject(g->error, name->site,
                      "`%s` draws from itself, or from a chain of more than %d; preferences flow "
                      "only down",
                      name->text, ECO_MAX_NESTING),
           -1;
  eco_reader own;
  side sides[2] = {0};
  eco_node_info info = {name->text, .state = -1};
  if (!eco_reader_open(&own, b->brain, entry->value, &node_table, name->text)) return -1;
  eco_expr when = own.applies = eco_read(&own, "when");
  if (!take_from_above(b, &own, sides, &info, depth)) return -1;
  for (int i = 0; i < eco_node_item_count(eco_given(&own, "stimuli")); i++) {
    eco_reader one = own;
    one.stream = eco_combine(own.stream, (uint64_t)i);
    take_input(
        g, sides,
        eco_read_node(&one, node_table.keys, eco_node_item(eco_given(&own, "stimuli"), i)).expr);
  }
  eco_expr preference = combine(b, sides);
  if (eco_given(&own, "delay"))
    preference = ex_sub(g, preference, ex_mul(g, b->temporal, eco_read(&own, "delay")));
  if (eco_given(&own, "certainty"))
    preference = ex_sub(
        g, preference, ex_mul(g, b->uncertainty, ex_sub(g, ECO_TRUE, eco_read(&own, "certainty"))));
  eco_expr offer = ex_if(g, when, preference, eco_number(g, ECO_UNAVAILABLE));
  bool kept = keep_leaf(b, &own, &info, offer) &&
              ECO_APPEND(g->region, b->decision->nodes, g->error, info) &&
              ECO_APPEND(g->region, b->decision->preferences, g->error,
                         info.state >= 0 ? offer : ex_if(g, when, preference, ECO_ZERO));
  return kept ? b->decision->nodes.count - 1 : -1;
}

static void tell_winner(const void *data, const double *shared, const eco_span *args,
                        double *odds) {
  (void)data, (void)shared;
  odds[(int)*args[0].at] = 1;
}

static bool build(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_scope *felt,
                  eco_decision *decision) {
  eco_graph *g = &plan->graph;
  int count = species->states.count;
  building b = {g,
                reader,
                eco_given(reader, "hierarchy"),
                species,
                decision,
                ECO_NEW(g->region, eco_reader, count, g->error),
                .offers = ECO_NEW(g->region, eco_expr, count + 1, g->error)};
  b.summing = eco_read(reader, "summing");
  b.temporal = eco_read(reader, "temporal_penalty");
  b.uncertainty = eco_read(reader, "uncertainty_penalty");
  if (eco_failed(g->error)) return false;
  for (const eco_entry *next = eco_node_after(b.all, ""); next;
       next = eco_node_after(b.all, next->key->text))
    if (build_node(&b, next->key, 0) < 0) return false;
  species->columns.items[species->state_column].start =
      eco_number(g, eco_species_find_state(species, eco_given(reader, "start"), plan->graph.error));

  /* Only the leaves compete. A tie goes to the present one, and then to the first by name. */
  decision->persistence = eco_read(reader, "persistence");
  eco_expr old = eco_column_value(g, species->state_column), winner = old,
           best = ex_add(g, eco_look_up(g, old, b.offers, count), decision->persistence);
  for (int i = 0; i < count; i++) {
    winner = ex_if(g, ex_less(g, best, b.offers[i]), eco_number(g, i), winner);
    best = ex_max(g, best, b.offers[i]);
  }
  b.offers[count] = winner;
  decision->forecast = (eco_forecast){tell_winner, NULL, &b.offers[count], 1};
  eco_expr entered = ex_if(g, ex_equal(g, winner, old), eco_number(g, -1), winner);
  for (int i = 0; i < count; i++)
    entered = eco_counting_usage(
        plan, eco_plan_add_usage(plan, species, species->states.items[i], b.leaves[i].record.site),
        b.leaves[i].applies, ex_equal(g, winner, eco_number(g, i)), entered);
  return eco_brain_conclude(plan, species, b.leaves, entered, felt, decision);
}

static const eco_statement hierarchy_account[] = {
    {ODD_INITIALIZATION, "- The activity is {start}."},
    {ODD_DECISIONS | ODD_GENERAL,
     "In a free-flow hierarchy, each node has a preference $P$. Its inputs are its stimuli, and "
     "$w*max(P_j, 0)$ for each node $j$ that it draws from with the weight $w$. The positive "
     "inputs combine to $(M + a*S)/(1 + a)$, where $M$ is their greatest and $S$ their sum; the "
     "sizes of the negative inputs combine likewise, and are subtracted. A node with a delay $T$ "
     "and a certainty $c$ then loses $k_T*T + k_c*(1 - c)$. A node that is not available has no "
     "preference. The activities are the nodes that no other draws from. The agent takes the one "
     "of greatest preference, after adding $b$ to that of its present one, which also wins a tie."},
    {ODD_DECISIONS,
     "Here $a = {summing}$, $k_T = {temporal_penalty}$, $k_c = {uncertainty_penalty}$ and $b = "
     "{persistence}$. The nodes are these."},
    {ODD_ADAPTATION, "chooses its activity by weighing its motives"},
    {ODD_OBJECTIVES, "takes the activity with the greatest preference"},
    {0},
};

const eco_brain_part eco_hierarchy_part = {
    {.name = "hierarchy",
     .account = hierarchy_account,
     .doc = "A free-flow hierarchy. Preferences flow down from motives to activities, less "
            "penalties for delay and uncertainty, and the leaf with the greatest is chosen. "
            "The paper names Tyrrell's rule for combining preferences but does not give it, and we "
            "have not seen his thesis: `summing` and the linear penalties are our reading, and "
            "`persistence` is ours.",
     .source = "Ibanez et al., section 4.3",
     .keys = keys},
    declare,
    build,
};

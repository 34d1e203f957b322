/* The kind of learning `choose`. A choice is numbered from 1, through every option of each
 * situation in turn. */
#include "parts/brain/learning.h"
#include "state/long_reals.h"

enum {
  CHOICE,
  REWARD,
  THOUGHTS,
  TOTAL,
  NOTES
}; /* columns: the latest choice, and what has come of it */

typedef struct {
  const eco_learner *l;
  eco_graph *g;
  const eco_node *options, *situations;
  int option_count, count, first;
  eco_expr values[ECO_MAX_COLUMNS], situation;
} chooser;

static chooser begin(const eco_learner *l) {
  chooser c = {l, &l->plan->graph, eco_given(&l->reader, "choose"),
               .situations = eco_given(&l->reader, "situations")};
  c.option_count = eco_node_item_count(c.options),
  c.count = c.option_count * (eco_node_count(c.situations) + !eco_node_count(c.situations));
  return c;
}

static const char *word_for(const chooser *c, int number) {
  const char *situation = eco_node_count(c->situations)
                              ? c->situations->entries[number / c->option_count].key->text
                              : "";
  return eco_region_format(c->g->region, c->g->error, "value.%s%s%s", situation,
                           *situation ? "." : "",
                           eco_node_item(c->options, number % c->option_count)->text);
}

static void define_options(const chooser *c, eco_scope *scope, eco_expr choice) {
  eco_graph *g = c->g;
  eco_expr option =
      ex_if(g, choice, ex_mod(g, ex_sub(g, choice, ECO_TRUE), eco_number(g, c->option_count)),
            eco_number(g, -1));
  for (int i = 0; i < c->option_count; i++)
    eco_scope_define(g, scope, c->l->name, eco_node_item(c->options, i)->text,
                     ex_equal(g, option, eco_number(g, i)), ECO_PLAIN);
}

static void declare(const eco_learner *l) {
  chooser c = begin(l);
  if (c.option_count < 2)
    eco_reject(c.g->error, c.options->site, "give at least two options to choose from");
  for (int i = 0; i < c.option_count; i++) {
    const eco_node *option = eco_node_item(c.options, i);
    if (!*option->text || option->text[eco_name_length(option->text)])
      eco_reject(c.g->error, option->site, "an option's name must be letters, digits and _");
  }
  if (!eco_given(&l->reader, "reward") && !eco_given(&l->reader, "gain"))
    eco_reject(c.g->error, l->reader.record.site, "say what it is after, with `reward` or `gain`");
  for (int i = 0; i < c.count && !eco_failed(c.g->error); i++) eco_learner_add(l, word_for(&c, i));
  int first =
      eco_species_add_notes(l->plan, l->species, l->name,
                            (const char *[]){"choice", "reward", "thoughts", "total"}, NOTES);
  if (first) define_options(&c, &l->species->scope, eco_column_value(c.g, first + CHOICE));
}

/* The first that holds, or else the last. */
static eco_expr read_situation(const chooser *c) {
  int last = eco_node_count(c->situations) - 1;
  eco_expr found = eco_number(c->g, last < 0 ? 0 : last);
  for (int i = last; i >= 0; i--) {
    eco_entry entry = c->situations->entries[i];
    found = ex_if(
        c->g,
        eco_read_node(&c->l->reader, &(eco_key){entry.key->text, .condition = true}, entry.value)
            .expr,
        eco_number(c->g, i), found);
  }
  return found;
}

static eco_expr value_now(const chooser *c, int option) {
  eco_expr value = c->values[option];
  for (int i = 1; i < c->count / c->option_count; i++)
    value = ex_if(c->g, ex_equal(c->g, c->situation, eco_number(c->g, i)),
                  c->values[i * c->option_count + option], value);
  return value;
}

/* With Gumbel noise, the best is drawn in proportion to e to the power of its value over the
 * temperature. */
static eco_expr pick(const chooser *c, const eco_reader *choosing) {
  eco_graph *g = c->g;
  eco_expr temperature = eco_read(choosing, "temperature"),
           explores = ex_less(g, ex_uniform(g, eco_substream(choosing->stream, "explores")),
                              eco_read(choosing, "exploring")),
           best = ECO_ZERO, most = eco_number(g, -1e30), luckiest = ECO_ZERO;
  for (int i = 0; i < c->option_count; i++) {
    eco_expr lot = ex_uniform(g, eco_substream(choosing->stream, word_for(c, i))),
             score = value_now(c, i);
    if (temperature != ECO_ZERO)
      score = ex_sub(g, score, ex_mul(g, temperature, ex_log(g, ex_negate(g, ex_log(g, lot)))));
    score = ex_if(g, explores, ECO_ZERO, score);
    eco_expr wins = ex_or(g, ex_less(g, most, score),
                          ex_and(g, ex_equal(g, most, score), ex_less(g, luckiest, lot)));
    best = ex_if(g, wins, eco_number(g, i), best), most = ex_if(g, wins, score, most),
    luckiest = ex_if(g, wins, lot, luckiest);
  }
  return ex_add(g, ex_add(g, ex_times(g, c->situation, c->option_count), best), ECO_TRUE);
}

/* Returns what has come of the last choice, and what is expected to follow it. */
static eco_expr keep_account(const chooser *c, eco_expr chooses) {
  eco_graph *g = c->g;
  const eco_learner *l = c->l;
  eco_expr horizon = eco_read(&l->reader, "horizon"),
           folds = horizon == ECO_ABSENT ? ECO_ZERO : ex_div(g, l->species->since, horizon),
           thoughts = eco_column_value(g, c->first + THOUGHTS),
           left = ex_exp(g, ex_negate(g, ex_mul(g, thoughts, folds))),
           total = eco_read(&l->reader, "gain"),
           came = ex_mul(g, eco_read(&l->reader, "reward"), l->species->since),
           best = value_now(c, 0);
  if (total != ECO_ABSENT)
    came = ex_add(g, came, ex_sub(g, total, eco_column_value(g, c->first + TOTAL))),
    l->species->columns.items[c->first + TOTAL].next = total;
  eco_expr reward = ex_add(g, eco_column_value(g, c->first + REWARD),
                           ex_mul(g, came, ex_mul(g, left, ex_mean_decay(g, folds))));
  eco_column_advance(l->plan, l->species, c->first + REWARD, ex_if(g, chooses, ECO_ZERO, reward),
                     ECO_ZERO);
  if (horizon == ECO_ABSENT) return reward;
  eco_column_advance(l->plan, l->species, c->first + THOUGHTS,
                     ex_if(g, chooses, ECO_ZERO, ex_add(g, thoughts, ECO_TRUE)), ECO_ZERO);
  for (int i = 1; i < c->option_count; i++) best = ex_max(g, best, value_now(c, i));
  return ex_add(g, reward, ex_mul(g, ex_mul(g, left, ex_exp(g, ex_negate(g, folds))), best));
}

static void build(const eco_learner *l) {
  chooser c = begin(l);
  eco_graph *g = c.g;
  c.first = eco_species_find_column(l->species,
                                    eco_region_format(g->region, g->error, "%s choice", l->name));
  c.situation = read_situation(&c);
  for (int i = 0; i < c.count; i++) c.values[i] = eco_learner_recall(l, word_for(&c, i));
  eco_reader choosing = l->reader;
  choosing.applies = eco_read_occasions(l->plan, l->species, &l->reader, l->name, ECO_TRUE);
  eco_expr last = eco_column_value(g, c.first + CHOICE),
           outcome = keep_account(&c, choosing.applies), learning = eco_read(&choosing, "learning");
  for (int i = 0; i < c.count; i++) {
    eco_expr tried = ex_and(g, choosing.applies, ex_equal(g, last, eco_number(g, i + 1)));
    c.values[i] = eco_learner_keep(
        l, word_for(&c, i),
        ex_add(g, c.values[i],
               ex_if(g, tried, ex_mul(g, learning, ex_sub(g, outcome, c.values[i])), ECO_ZERO)));
  }
  define_options(&c, l->felt,
                 l->species->columns.items[c.first + CHOICE].next =
                     ex_if(g, choosing.applies, pick(&c, &choosing), last));
}

static const eco_statement choose_account[] = {
    {ODD_PHRASE,
     "The agent chooses among {choose} " ODD_OCCASIONS
     ", and the choice stands until the next. It has a value $Q$ for each option{situations? in "
     "each situation. Its situation is the first of these that holds, or else the last: "
     "{situations;*{@key}*, if {@value}}}. The reward $R$ of a choice is what accrues while it "
     "stands: {reward?the integral of {reward} over time{gain?, plus }}{gain?the increase in "
     "{gain}}{horizon?, with each part discounted by $exp(-u/{horizon})$ for its delay $u$}. At "
     "each new choice, the value of the last is first updated:\n$$Q <- Q + {learning}*(R "
     "{horizon?+ exp(-T/{horizon})*Q_best }- Q)$$\n{horizon?where $T$ is the time between the "
     "two choices, and $Q_best$ is the greatest value in the present situation. }Then, with "
     "probability {exploring}, the agent takes any option at random. Otherwise it takes "
     "{temperature?each with a probability in proportion to $exp(Q/{temperature})$, or at a "
     "temperature of 0 }the one of greatest value, with ties broken at random."},
    {ODD_VARIABLES,
     "${@name}$\tdynamic\t–\tIts present choice, the reward since that was made, and the learnt "
     "value of each option."},
    {ODD_LEARNING, "learns the values of {choose} from their rewards"},
    {ODD_OBJECTIVES, "favours the option of *{@name}* with the greatest learnt value"},
    {ODD_ADAPTATION, "chooses among {choose}"},
    {ODD_PREDICTION, "takes an option's past rewards to predict its next"},
    {ODD_STOCHASTICITY, "chooses among options partly at random"},
    {ODD_TERMS, "{@name}.value.*\tThe learnt value of that option.\n"
                "{@name}.*\t1 while that option is the agent's choice, and otherwise 0."},
    {0},
};

const eco_learning_part eco_choose_part = {
    {.name = "choose",
     .account = choose_account,
     .doc = "A choice that follows learnt values. It stands until the next, and is then credited "
            "with all the reward between them. "
            "Any brain can go by it: in a state's `next` or `weights`, a node's `stimuli` or a "
            "habit's `chance`.",
     .source = "Q-learning, over choices that take time",
     .keys =
         (const eco_key[]){
             {"choose", ECO_TEXT, "The names of the options.", .holds = ECO_MANY},
             {"reward", ECO_EXPRESSION, "The reward for each second. Under 0 it is a cost.",
              .default_text = "0"},
             {"gain", ECO_EXPRESSION,
              .doc = "A total, such as a drive of all that it has eaten. Whatever that gains is "
                     "reward too."},
             {"situations", ECO_EXPRESSION,
              "Conditions. It learns the options' values in each apart, and is in the first that "
              "holds, or else the last.",
              .holds = ECO_NAMED},
             {"horizon", ECO_EXPRESSION,
              "With this, a choice is also credited with the best that it leads to. A reward that "
              "is so long delayed counts for 1 / e.",
              .dimension = ECO_TIME, .range = ECO_ABOVE(0)},
             ECO_SHARE("exploring",
                       "The chance that it takes any option at random, and not the best.", "0.1"),
             {"temperature", ECO_EXPRESSION,
              "Above 0, it takes each with odds of exp(its value / this).", "0",
              .range = ECO_AT_LEAST(0)},
             {0}}},
    declare,
    build,
};

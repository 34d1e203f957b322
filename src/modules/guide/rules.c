/* Rules: reading them, and chaining them forward to a fixed point. Sections 3.2 and 3.3. */
#include "modules/guide/telling.h"

const eco_table eco_inference_table = {
    .name = "story rule",
    .doc = "A name that begins with a capital from A to Z is a variable. Rules see the facts of "
           "one story.",
    .keys = (const eco_key[]){{"if", ECO_TEXT,
                               "Facts joined by `and`. Besides the story's own: `profile(ROLE)`, "
                               "`not profile(ROLE)` and `topic(NAME)`; and in an "
                               "expression rule, `attitude(NAME)`.",
                               .required = true, .holds = ECO_MANY},
                              {"then", ECO_TEXT,
                               "Facts that have templates, and `attitude(NAME)`; or in an "
                               "expression rule, `gesture(NAME)` and `effect(NAME)`.",
                               .required = true, .holds = ECO_MANY},
                              {0}},
};

static const char *const set_names[ECO_RULE_SETS] = {"perspective", "commonsense", "expression"};

static bool check_clause(eco_story *story, eco_rule_set set, const eco_clause *clause,
                         bool concluded) {
  eco_error *error = story->lexicon.error;
  eco_word_id kind = clause->fact.kind;
  bool shows = kind == ECO_GESTURE || kind == ECO_EFFECT, built_in = kind <= ECO_EFFECT;
  if (clause->negated && (concluded || kind != ECO_PROFILE || clause->fact.terms[0] < 0))
    return eco_reject(error, clause->site,
                      "`not` can only be used in `if`, as `not profile(ROLE)`");
  if (built_in && (!clause->fact.terms[0] || clause->fact.terms[1]))
    return eco_reject(error, clause->site, "`%s` takes one name", eco_name_of(story, kind));
  bool allowed = !concluded              ? !shows && (kind != ECO_ATTITUDE || set == ECO_EXPRESSING)
                 : set == ECO_EXPRESSING ? shows
                                         : !built_in || kind == ECO_ATTITUDE;
  if (!allowed)
    return eco_reject(error, clause->site, "a rule under `%s` cannot have `%s` in its `%s`",
                      set_names[set], eco_name_of(story, kind), concluded ? "then" : "if");
  return built_in || !concluded || eco_template_require(story, clause);
}

static bool read_rule(eco_story *story, eco_rule_set set, const eco_node *node) {
  eco_lexicon *lexicon = &story->lexicon;
  eco_record record;
  eco_variables variables = {0};
  eco_inference rule = {set, .site = node->site};
  if (!eco_record_open(&record, node, &eco_inference_table, node->site, lexicon->error) ||
      !eco_clauses_read(&rule.premises, lexicon, eco_record_get(&record, "if"), &variables))
    return false;
  variables.closed = "it is not in the rule's `if`";
  if (!eco_clauses_read(&rule.conclusions, lexicon, eco_record_get(&record, "then"), &variables))
    return false;
  for (int i = 0; i < rule.premises.count; i++)
    if (!check_clause(story, set, &rule.premises.items[i], false)) return false;
  for (int i = 0; i < rule.conclusions.count; i++)
    if (!check_clause(story, set, &rule.conclusions.items[i], true)) return false;
  return ECO_APPEND(lexicon->region, story->rules, lexicon->error, rule);
}

bool eco_rules_read(eco_story *story, const eco_reader *reader) {
  for (eco_rule_set set = 0; set < ECO_RULE_SETS; set++) {
    const eco_node *all = eco_given(reader, set_names[set]);
    for (int i = 0; i < eco_node_item_count(all); i++)
      if (!read_rule(story, set, eco_node_item(all, i))) return false;
  }
  return true;
}

typedef struct {
  const eco_occasion *occasion;
  eco_beliefs *beliefs;
  eco_told_line *line; /* that expression rules are at work on */
  int rule, given;     /* the latter counts the beliefs that were not derived */
  int looks;
} reasoner;

/* One way in which a rule's premises hold so far. */
typedef struct {
  eco_word_id bindings[ECO_MAX_CLAUSES];
  int source, premise; /* the latest pick that it rests on, and the first belief that it uses of
                          that pick's */
  int topic_source;    /* a topic holds only of its own element */
} match;

static const eco_inference *rule_of(const reasoner *r) {
  return &r->occasion->story->rules.items[r->rule];
}

static bool believe(const reasoner *r, eco_belief belief) {
  return ECO_APPEND(r->occasion->scratch, *r->beliefs, r->occasion->error, belief);
}

static bool too_much(const reasoner *r, int limit, const char *what) {
  return eco_fail(
      r->occasion->error, ECO_RUN_FAILED, rule_of(r)->site,
      "the rules %s more than %d facts for one story, which is the limit; this one was at work",
      what, limit);
}

/* The belief's number, whether or not it is new; or -1 after an error. */
static int derive(reasoner *r, eco_fact fact, const match *m) {
  eco_beliefs *all = r->beliefs;
  r->looks += all->count;
  for (int i = 0; i < all->count; i++)
    if (all->items[i].source == m->source && eco_same_fact(&all->items[i].fact, &fact)) return i;
  if (all->count - r->given == ECO_MAX_DERIVED) return too_much(r, ECO_MAX_DERIVED, "derive"), -1;
  bool to_say = m->source >= 0 && eco_template_for(r->occasion->story, &fact)->sentences.count;
  bool replaces = to_say && m->premise >= 0 && rule_of(r)->set == ECO_PERSPECTIVE &&
                  all->items[m->premise].to_say;
  if (replaces) all->items[m->premise].to_say = false;
  eco_belief belief = {fact,   m->source, m->premise >= 0 ? m->premise : m->source, r->rule, 0,
                       to_say, replaces};
  return believe(r, belief) ? all->count - 1 : -1;
}

static void feel(const reasoner *r, int belief, eco_word_id attitude) {
  if (!r->beliefs->items[belief].attitude) r->beliefs->items[belief].attitude = attitude;
}

/* An attitude goes to what the rule says; or if it says nothing, to the element. */
static bool conclude(reasoner *r, const match *m) {
  const eco_clauses *all = &rule_of(r)->conclusions;
  eco_word_id attitude = 0;
  bool said = false;
  for (int i = 0; i < all->count; i++) {
    eco_fact fact = eco_fact_bound(all->items[i].fact, m->bindings);
    if (fact.kind == ECO_ATTITUDE) attitude = fact.terms[0];
    if (fact.kind == ECO_GESTURE && !r->line->gesture) r->line->gesture = fact.terms[0];
    if (fact.kind == ECO_EFFECT && !r->line->effect) r->line->effect = fact.terms[0];
  }
  for (int i = 0; i < all->count; i++) {
    if (all->items[i].fact.kind <= ECO_EFFECT) continue;
    int belief = derive(r, eco_fact_bound(all->items[i].fact, m->bindings), m);
    if (belief < 0) return false;
    feel(r, belief, attitude);
    said |=
        eco_template_for(r->occasion->story, &r->beliefs->items[belief].fact)->sentences.count > 0;
  }
  if (attitude && !said && m->source >= 0 && r->beliefs->items)
    feel(r, m->premise >= 0 && r->beliefs->items[m->premise].to_say ? m->premise : m->source,
         attitude);
  return true;
}

static bool rest_on(match *m, const eco_belief *belief, int number) {
  bool topic = belief->fact.kind == ECO_TOPIC;
  if (topic && m->topic_source >= 0 && m->topic_source != belief->source) return false;
  if (topic) m->topic_source = belief->source;
  if (belief->source > m->source) m->source = belief->source, m->premise = -1;
  if (!topic && belief->source >= 0 && belief->source == m->source && m->premise < 0)
    m->premise = number;
  return true;
}

/* Finds every way in which the premises from `index` on hold. Returns false after an error. */
static bool satisfy(reasoner *r, int index, const match *so_far) {
  const eco_story *story = r->occasion->story;
  const eco_clauses *all = &rule_of(r)->premises;
  if (index == all->count)
    return (so_far->topic_source >= 0 && so_far->topic_source != so_far->source) ||
           conclude(r, so_far);
  const eco_fact *wanted = &all->items[index].fact;
  if (all->items[index].negated)
    return eco_has_role(r->occasion->profile, wanted->terms[0]) || satisfy(r, index + 1, so_far);
  const int *known = story->background.items + story->background.starts[wanted->kind];
  int known_count =
      story->background.starts[wanted->kind + 1] - story->background.starts[wanted->kind];
  for (int i = -known_count, end = r->beliefs->count; i < end; i++) {
    if (++r->looks > ECO_MAX_MATCHES) return too_much(r, ECO_MAX_MATCHES, "look at");
    const eco_fact *fact =
        i < 0 ? &story->facts.items[known[known_count + i]] : &r->beliefs->items[i].fact;
    if (fact->kind != wanted->kind) continue;
    match m = *so_far;
    if (eco_fact_matches(wanted, fact, m.bindings) &&
        (i < 0 || rest_on(&m, &r->beliefs->items[i], i)) && !satisfy(r, index + 1, &m))
      return false;
  }
  return true;
}

static bool chain(reasoner *r, eco_rule_set set) {
  for (int known = -1; known < r->beliefs->count;) {
    known = r->beliefs->count;
    for (r->rule = 0; r->rule < r->occasion->story->rules.count; r->rule++)
      if (rule_of(r)->set == set &&
          !satisfy(r, 0, &(match){.source = -1, .premise = -1, .topic_source = -1}))
        return false;
  }
  return true;
}

static void know(const reasoner *r, eco_fact fact, int source) {
  believe(r, (eco_belief){fact, source, source, .rule = -1});
}

static void know_roles(const reasoner *r) {
  const eco_profile *profile = r->occasion->profile;
  for (int i = 0; i < profile->roles.count; i++)
    know(r, (eco_fact){ECO_PROFILE, {profile->roles.items[i]}}, -1);
}

bool eco_story_infer(const eco_occasion *o, const eco_story_draft *draft, eco_beliefs *beliefs) {
  const eco_story *story = o->story;
  reasoner r = {o, .beliefs = beliefs};
  for (int i = 0; i < draft->count; i++)
    believe(&r, (eco_belief){draft->picks[i].fact, i, -1, -1, .to_say = true});
  for (int i = 0; i < draft->count; i++) {
    eco_slice facts = story->elements.items[draft->picks[i].element].facts;
    for (int more = 1; more < facts.count; more++)
      know(&r, story->facts.items[facts.first + more], i);
    ECO_EACH_LINK(topic, story->topics_of, draft->picks[i].element)
    know(&r, (eco_fact){ECO_TOPIC, {*topic}}, i);
  }
  know_roles(&r);
  r.given = beliefs->count;
  return !eco_failed(o->error) && chain(&r, ECO_PERSPECTIVE) && chain(&r, ECO_COMMONSENSE);
}

/* These rules see the line's fact, those that it stems from, and its element's topics. */
bool eco_story_express(const eco_occasion *o, const eco_beliefs *beliefs, int said,
                       eco_told_line *line) {
  eco_beliefs own = {0};
  reasoner r = {o, &own, .line = line};
  for (int at = said; at >= 0; at = beliefs->items[at].premise) {
    know(&r, beliefs->items[at].fact, 0);
    if (!line->attitude) line->attitude = beliefs->items[at].attitude;
  }
  if (line->attitude) know(&r, (eco_fact){ECO_ATTITUDE, {line->attitude}}, 0);
  ECO_EACH_LINK(topic, o->story->topics_of, line->pick.element)
  know(&r, (eco_fact){ECO_TOPIC, {*topic}}, 0);
  know_roles(&r);
  return !eco_failed(o->error) && chain(&r, ECO_EXPRESSING);
}

/* Follows a value down to the draws, parameters and columns that it is made of. Whatever is not
 * understood could be anything, so an extent may be too wide but is never too narrow. */
#include "model/extents.h"
#include "parts/life/cycle.h"

enum { NO_SPECIES = -1, MOST_TERMS = 4000 };

/* What is supposed of a column, or of a species' count, while its own definition is followed. */
typedef struct supposition {
  const struct supposition *outer;
  int species, column; /* ECO_TAG stands for the count */
  eco_extent extent;
} supposition;

typedef struct {
  const eco_model *model;
  const eco_extent *parameters;
  int *terms_left; /* stops the walk where formulas use their own parts too often */
  const supposition *supposed;
} walk;

static eco_extent extent_of(walk w, int species, eco_expr expr);

static const eco_extent *supposed(walk w, int species, int column) {
  for (const supposition *s = w.supposed; s; s = s->outer)
    if (s->species == species && s->column == column) return &s->extent;
  return NULL;
}

static eco_extent apply(eco_op op, eco_extent a, eco_extent b) {
  return eco_extent_apply(op, a, b, eco_extent_of(0));
}

static bool starts_by_itself(const eco_brood *brood, int species, int column) {
  return brood && brood->into == species &&
         (column < 0 || column >= brood->starter_count || !brood->starters[column].code.count);
}

bool eco_model_bears(const eco_model *model, int species, int column) {
  bool bears = false;
  for (int i = 0; i < model->plan.species_count; i++) {
    const eco_life *life = eco_life_of(&model->plan, i);
    bears |= starts_by_itself(life->remains, species, column);
    for (int j = 0; j < life->breedings.count; j++)
      bears |= starts_by_itself(life->breedings.items[j].young, species, column);
    for (const eco_phase *phase = life->cycle.items; phase < ECO_END(life->cycle); phase++)
      bears |= phase->breeding && starts_by_itself(phase->breeding->young, species, column);
  }
  return bears;
}

/* Whether an act that logs `event_kind`, or any with -1, can kill the species. */
static bool can_be_killed(const eco_model *model, int species, int event_kind) {
  for (int i = 0; i < model->acts.count; i++) {
    const eco_act *act = &model->acts.items[i];
    for (int j = 0; act->part == &eco_kill_part && j < act->target_count; j++)
      if (act->targets[j] == species && (event_kind < 0 || act->event_kind == event_kind))
        return true;
  }
  return false;
}

/* How many of the species are alive at any time. `most` is also how many can ever have lived. */
static eco_extent count_of(walk w, int species) {
  const eco_extent *known = supposed(w, species, ECO_TAG);
  if (known) return *known;
  if (species >= w.model->plan.species_count)
    return extent_of(w, NO_SPECIES, w.model->plan.species[species].count);
  if (eco_model_bears(w.model, species, -1)) return ECO_ANY_COUNT;
  w.supposed = &(supposition){w.supposed, species, ECO_TAG, ECO_ANY_COUNT};
  const eco_behaviour *own = &w.model->behaviours[species];
  const eco_life *life = eco_life_of(&w.model->plan, species);
  eco_extent count = extent_of(w, NO_SPECIES, own->first.count);
  bool killed = life->thinned || can_be_killed(w.model, species, -1),
       falls = killed || life->causes.count;
  for (int i = 0; i < w.model->timeline.cues.count; i++) {
    const eco_cue *cue = &w.model->timeline.cues.items[i];
    falls |= cue->leaving && cue->leaving->index == species;
    if (!cue->release || cue->release->species != species) continue;
    eco_extent more = extent_of(w, NO_SPECIES, cue->release->count);
    count.most += cue->every.seconds == ECO_ABSENT ? more.most : (double)INFINITY;
    count.certain &= more.certain && extent_of(w, NO_SPECIES, cue->when).certain;
  }
  count.certain = count.certain && !killed &&
                  (!life->causes.count || (extent_of(w, species, life->dies).certain &&
                                           extent_of(w, NO_SPECIES, own->active).certain));
  return (eco_extent){falls ? 0 : fmax(count.least, 0), count.most, true, count.certain};
}

static bool takes_in(eco_extent outer, eco_extent inner) {
  return outer.least <= inner.least && outer.most >= inner.most && (inner.whole || !outer.whole) &&
         (inner.certain || !outer.certain);
}

/* A column that changes is supposed to stay as it began. Whatever a step then breaks of that is
 * given up, until what is left holds by induction. */
static eco_extent column_of(walk w, int species, int number) {
  const eco_extent *known = supposed(w, species, number);
  if (known) return *known;
  if (species == NO_SPECIES || number >= w.model->plan.species[species].columns.count)
    return ECO_ANY_VALUE;
  const eco_column *column = &w.model->plan.species[species].columns.items[number];
  if (column->role == ECO_STATE) return (eco_extent){0, (double)INFINITY, true, false};
  if (column->role == ECO_FORM) return ECO_ANY_AMOUNT;
  if (column->role != ECO_TRAIT && column->role != ECO_DRIVE) return ECO_ANY_VALUE;
  eco_extent range = ECO_ANY_VALUE;
  if (column->least != ECO_ABSENT) range.least = extent_of(w, NO_SPECIES, column->least).least;
  if (column->most != ECO_ABSENT) range.most = extent_of(w, NO_SPECIES, column->most).most;
  if (species >= w.model->plan.species_count || column->start == ECO_ABSENT) return range;

  supposition own = {w.supposed, species, number, range};
  w.supposed = &own;
  eco_extent all = extent_of(w, species, column->start);
  for (int i = 0; i < column->assigned.count; i++) {
    all = eco_extent_join(all, extent_of(w, NO_SPECIES, column->assigned.items[i]));
    all.certain = false;
  }
  if (column->next != ECO_ABSENT)
    all.certain &= extent_of(w, NO_SPECIES, w.model->behaviours[species].active).certain;
  while (column->next != ECO_ABSENT) {
    own.extent = all;
    eco_extent next = extent_of(w, species, column->next);
    next.least = fmax(next.least, range.least), next.most = fmin(next.most, range.most);
    if (takes_in(all, next)) break;
    bool widened = all.least != all.most; /* one jump to a new value is tried as it is */
    next = eco_extent_join(all, next);
    if (widened && next.least < all.least) next.least = range.least;
    if (widened && next.most > all.most) next.most = range.most;
    all = next;
  }
  return all;
}

static eco_extent summary_of(walk w, const eco_summary *summary) {
  eco_summary_extent gives = summary->kind->gives;
  if (gives == ECO_GIVES_A_SHARE) return (eco_extent){0, 1, false, false};
  if (gives == ECO_GIVES_ANYTHING) return ECO_ANY_VALUE;
  if (gives == ECO_GIVES_AN_AMOUNT) return ECO_ANY_AMOUNT;
  eco_extent count = count_of(w, summary->species);
  if (gives == ECO_GIVES_GROUPS) return (eco_extent){fmin(count.least, 1), count.most, true, false};
  if (summary->condition != ECO_TRUE)
    count.least = 0, count.certain &= extent_of(w, summary->species, summary->condition).certain;
  if (gives == ECO_GIVES_THE_COUNT) return count;
  eco_extent value = extent_of(w, summary->species, summary->value);
  if (gives == ECO_GIVES_A_SUM) return apply(ECO_OP_MULTIPLY, count, value);
  value.certain &= count.certain;
  if (gives == ECO_GIVES_A_SPREAD)
    return (eco_extent){0, (value.most - value.least) / 2, false, value.certain};
  value.whole &= gives == ECO_GIVES_ONE_VALUE || count.most <= 1;
  return value;
}

static bool logs_own_death(const eco_life *life, eco_event_filter filter) {
  bool caused = !filter.detail;
  for (int i = 0; i < life->causes.count; i++)
    caused = caused || eco_same(life->causes.items[i], filter.detail);
  return caused && life->death_event == filter.kind &&
         (filter.species < 0 || filter.species == life->species);
}

/* Only deaths are bounded, by how many can ever have lived. In a kill, the other is who dies. */
static eco_extent events_of(walk w, eco_event_filter filter) {
  const eco_model *model = w.model;
  double most = 0;
  for (int i = 0; i < model->acts.count; i++)
    if (model->acts.items[i].event_kind == filter.kind &&
        model->acts.items[i].part != &eco_kill_part)
      return ECO_ANY_COUNT;
  for (int i = 0; i < model->plan.species_count; i++)
    if (eco_life_of(&model->plan, i)->thinned) return ECO_ANY_COUNT;
  for (int i = 0; i < model->plan.species_count; i++)
    if (logs_own_death(eco_life_of(&model->plan, i), filter) ||
        (can_be_killed(model, i, filter.kind) &&
         (filter.other_species < 0 || filter.other_species == i)))
      most += count_of(w, i).most;
  return most > 0 ? (eco_extent){0, most, true, false} : ECO_ANY_COUNT;
}

static eco_extent parameter_of(walk w, int number) {
  const eco_parameter_info *info = &w.model->parameters.items[number].info;
  for (int i = 0; i < w.model->timeline.cues.count; i++)
    for (int j = 0; j < w.model->timeline.cues.items[i].changes.count; j++)
      if (w.model->timeline.cues.items[i].changes.items[j].parameter == number)
        return (eco_extent){info->least, info->most, info->whole, false};
  return w.parameters[number];
}

static eco_extent figure_of(const eco_model *model, eco_expr input) {
  eco_extent extent;
  for (int i = 0; i < model->occupancies.count; i++)
    if (eco_occupancy_extent(model->occupancies.items[i], input, &extent)) return extent;
  for (int i = 0; i < model->plan.figures.count; i++)
    if (model->plan.figures.items[i].input == input) return ECO_ANY_AMOUNT;
  return ECO_ANY_VALUE;
}

static eco_extent input_of(walk w, eco_expr input) {
  const eco_model *model = w.model;
  const eco_extent a_time = {0, (double)INFINITY, false, true};
  if (input == model->time || input == model->plan.now) return a_time;
  for (int i = 0; i < model->parameters.count; i++)
    if (model->parameters.items[i].input == input) return parameter_of(w, i);
  for (int i = 0; i < model->plan.population_count; i++) {
    if (model->plan.species[i].time == input) return a_time;
    if (i < model->plan.species_count && model->plan.species[i].count == input)
      return count_of(w, i);
  }
  const eco_summary *summary = eco_summary_giving(&model->summaries, input);
  if (summary) return summary_of(w, summary);
  for (int i = 0; model->summaries.event_totals && i < model->plan.event_kinds.count; i++)
    if (model->summaries.event_totals[i] == input)
      return events_of(w, (eco_event_filter){i, NO_SPECIES, NO_SPECIES, NULL});
  return figure_of(model, input);
}

/* As in `sick.count / (sick.count + well.count)`, or `count(deer, afraid) / deer.count`. */
static bool is_part_of_whole(const eco_model *model, eco_expr part, eco_expr whole) {
  const eco_term *sum = eco_term_of(&model->plan.graph, whole);
  const eco_summary *summary = eco_summary_giving(&model->summaries, part);
  if (sum->op == ECO_OP_ADD)
    return is_part_of_whole(model, part, sum->args[0]) || sum->args[1] == part;
  return part == whole || (summary && summary->kind->gives == ECO_GIVES_THE_COUNT &&
                           model->plan.species[summary->species].count == whole);
}

static bool adds_only_amounts(walk w, int species, eco_expr expr) {
  const eco_term *term = eco_term_of(&w.model->plan.graph, expr);
  return term->op == ECO_OP_ADD ? adds_only_amounts(w, species, term->args[0]) &&
                                      extent_of(w, species, term->args[1]).least >= 0
                                : extent_of(w, species, expr).least >= 0;
}

static eco_extent extent_of(walk w, int species, eco_expr expr) {
  const eco_graph *graph = &w.model->plan.graph;
  const eco_term *term = eco_term_of(graph, expr);
  if (term->op == ECO_OP_NUMBER) return eco_extent_of(eco_constant_of(graph, expr));
  if (--*w.terms_left < 0) return ECO_ANY_VALUE;
  if (term->op == ECO_OP_INPUT) return input_of(w, expr);
  if (term->op == ECO_OP_COLUMN) return column_of(w, species, (int)term->payload);
  if (term->op == ECO_OP_RANDOM) return (eco_extent){0, 1, false, false};
  if (!eco_op_arity((eco_op)term->op)) return ECO_ANY_VALUE;
  eco_extent args[3];
  for (int i = 0; i < 3; i++) args[i] = extent_of(w, species, term->args[i]);
  eco_extent result = eco_extent_apply((eco_op)term->op, args[0], args[1], args[2]);
  if (term->op == ECO_OP_MULTIPLY && term->args[0] == term->args[1])
    result.least = fmax(result.least, 0);
  if (term->op == ECO_OP_DIVIDE && is_part_of_whole(w.model, term->args[0], term->args[1]) &&
      adds_only_amounts(w, species, term->args[1]))
    result.most = fmin(result.most, 1);
  return result;
}

eco_extent eco_model_extent(const eco_model *model, const eco_extent *parameters, eco_expr value) {
  return extent_of((walk){model, parameters, .terms_left = &(int){MOST_TERMS}}, NO_SPECIES, value);
}

eco_extent eco_model_event_extent(const eco_model *model, const eco_extent *parameters,
                                  eco_event_filter filter) {
  return events_of((walk){model, parameters, .terms_left = &(int){MOST_TERMS}}, filter);
}

eco_support eco_model_support(const eco_model *model, eco_extent extent, eco_expr value) {
  eco_support support = {extent.least, extent.most, extent.whole, .certain = extent.certain};
  for (int i = 0; i < model->plan.event_kinds.count; i++)
    support.events |= model->summaries.event_totals[i] == value;
  return support;
}

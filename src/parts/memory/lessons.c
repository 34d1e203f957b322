/* Occasions, and lessons from others. */
#include "parts/memory/lessons.h"

#include "expr/hazard.h"

static const eco_statement copying_account[] = {
    {ODD_IDLE, "{when:off?yes}"},
    {ODD_PHRASE, "It also learns from the focus of {from}, " ODD_OCCASIONS
                 ": each of its values $V$ becomes $V + {trust}*(V_teacher - V)$."},
    {ODD_LEARNING, "copies what another has learnt"},
    {ODD_INTERACTION, "learns from the focus of {from}"},
    {0},
};

const eco_table eco_copying_table = {
    .name = "copying",
    .account = copying_account,
    .doc = "Learning from another of its species. A bare name stands for `from`.",
    .shorthand = "from",
    .keys =
        (const eco_key[]){
            {"from", ECO_TEXT,
             "A `link`, or a `see` or `hear` sense, whose focus is the teacher. Each call that is "
             "heard is a lesson.",
             .required = true},
            ECO_OCCASION_KEYS("While there is a teacher, it has a lesson"),
            ECO_SHARE(
                "trust",
                "How much of the gap between its own value and the teacher's a lesson closes.",
                "0.5"),
            {0}},
};

/* `every` is in thoughts. Those that will fall due before the next thought come in this one. */
static eco_expr count_occasions(eco_plan *plan, eco_species *species, const char *name,
                                eco_expr holds, eco_expr every) {
  eco_graph *g = &plan->graph;
  int column = eco_species_add_notes(plan, species, name, (const char *[]){"due in thoughts"}, 1);
  eco_expr due = eco_column_value(g, column);
  if (!column) return ECO_ZERO;
  if (every == ECO_ABSENT)
    return species->columns.items[column].next = holds, ex_and(g, holds, ex_not(g, due));
  eco_expr count = ex_if(
      g, holds,
      ex_max(
          g,
          ex_negate(g, ex_floor(g, ex_div(g, ex_sub(g, due, ex_times(g, species->thoughts, 0.999)),
                                          every))),
          ECO_ZERO),
      ECO_ZERO);
  species->columns.items[column].next = ex_if(
      g, holds, ex_sub(g, ex_add(g, due, ex_mul(g, count, every)), species->thoughts), ECO_ZERO);
  return count;
}

static eco_expr read_occasions(eco_plan *plan, eco_species *species, eco_reader own,
                               const char *name, eco_expr usually_every) {
  eco_graph *g = &plan->graph;
  eco_hazard hazard = eco_hazard_of(g, ex_and(g, own.applies, eco_read(&own, "when")));
  eco_expr drawn = hazard.expected == ECO_ZERO
                       ? ECO_ZERO
                       : eco_apply(g, ECO_OP_POISSON, hazard.expected,
                                   ex_uniform(g, eco_substream(own.stream, "occasions")), 0);
  if (hazard.sure == ECO_ZERO) return drawn;
  eco_expr counted =
      count_occasions(plan, species, name, hazard.sure,
                      eco_given(&own, "every") ? ex_div(g, eco_read(&own, "every"), species->think)
                                               : usually_every);
  return drawn == ECO_ZERO ? counted : ex_if(g, hazard.sure, counted, drawn);
}

eco_expr eco_read_occasions(eco_plan *plan, eco_species *species, const eco_reader *reader,
                            const char *name, eco_expr provided) {
  eco_reader own = *reader;
  own.applies = provided;
  return read_occasions(plan, species, own, name, ECO_ABSENT);
}

eco_expr eco_share_after(eco_graph *g, eco_expr occasions, eco_expr share) {
  if (eco_term_of(g, occasions)->op == ECO_OP_AND) return ex_mul(g, occasions, share);
  return ex_if(g, ex_at_most(g, occasions, ECO_TRUE), ex_mul(g, occasions, share),
               ex_sub(g, ECO_TRUE, ex_power(g, ex_sub(g, ECO_TRUE, share), occasions)));
}

eco_teacher eco_read_teacher(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_reader *reader, const char *name) {
  eco_graph *g = &plan->graph;
  eco_reader own;
  if (!eco_given(reader, "copies") || !eco_reader_enter(&own, reader, "copies"))
    return (eco_teacher){0};
  const eco_node *from = eco_given(&own, "from");
  const eco_sense *sense = eco_senses_find(senses, from, g->error);
  eco_teacher teacher = {0};
  if (sense) teacher.among = eco_sense_among(sense, &teacher.agent);
  if (!teacher.among || teacher.among->seen.count > 1 ||
      !eco_sight_sees(teacher.among, species->index))
    return eco_reject(g->error, from->site,
                      "a teacher needs a `see`, `hear` or `link` sense of its own species alone, "
                      "and `%s` is not one",
                      from->text),
           (eco_teacher){0};
  own.applies = sense->goal.found;
  own.applies =
      read_occasions(plan, species, own, eco_region_format(g->region, g->error, "%s lesson", name),
                     sense->instant ? species->thoughts : ECO_ABSENT);
  teacher.trust = eco_share_after(g, own.applies, eco_read(&own, "trust"));
  return teacher;
}

eco_tuition eco_read_tuition(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_reader *reader, const char *name) {
  eco_graph *g = &plan->graph;
  eco_tuition own = {0};
  if (eco_given(reader, "inherited")) {
    own.forebear = eco_species_add_reference(plan, species, name, "of forebear", ECO_TO_FOREBEAR);
    if (!eco_species_add_notes(plan, species, name, (const char *[]){"legacy"}, 1)) return own;
    species->columns.items[own.forebear].inherited = eco_read(reader, "inherited");
  }
  eco_teacher teacher = eco_read_teacher(plan, species, senses, reader, name);
  if (!teacher.among) return own;
  own.teacher = eco_species_add_reference(plan, species, name, "of teacher", ECO_TO_NOBODY);
  if (!eco_species_add_notes(plan, species, name, (const char *[]){"trust"}, 1)) return own;
  species->columns.items[own.teacher].next = ex_if(
      g, teacher.trust,
      eco_reference_to(g, eco_sight_fetch_column(teacher.among, ECO_TAG, teacher.agent)), ECO_ZERO);
  species->columns.items[own.teacher + 1].next = teacher.trust;
  return own;
}

typedef struct {
  uint32_t pupil;
  float trust;
} lesson;

/* Copies what each teacher in a column knows, before any of them learns, or is dropped for dead. */
static bool prepare(eco_learners *held, eco_state *state, const eco_population *all, int column,
                    int *count, eco_error *error) {
  size_t length = held->store.length;
  uint32_t *teachers = eco_bits_of(all, column);
  for (int row = 0; column && row < all->count; row++) {
    const float *theirs = teachers[row] ? eco_store_find(&held->store, teachers[row] - 1) : NULL;
    float trust = all->columns[column + 1][row];
    teachers[row] = 0, all->columns[column + 1][row] = 0;
    if (!theirs || trust <= 0) continue;
    lesson *lessons = eco_buffer_reserve(&held->lessons, &state->allocator, (size_t)*count + 1,
                                         sizeof *lessons, error);
    float *copies = eco_buffer_reserve(&held->copies, &state->allocator, (size_t)*count + 1,
                                       length * sizeof *copies, error);
    if (!lessons || !copies) return false;
    memcpy(copies + (size_t)*count * length, theirs, length * sizeof *copies);
    lessons[(*count)++] = (lesson){eco_tags(all)[row], trust};
  }
  return true;
}

bool eco_give_lessons(const eco_pool *pool, eco_state *state, const eco_tuition *own, size_t length,
                      eco_lesson_taker *take, eco_error *error) {
  eco_learners *held = eco_held(pool, state);
  const eco_population *all = &state->populations[pool->species];
  int count = 0;
  if (!state->due[pool->species] && held->store.births == all->births) return true;
  if (!prepare(held, state, all, own->forebear, &count, error) ||
      !prepare(held, state, all, own->teacher, &count, error) ||
      !eco_store_keep_up(pool, state, length, error))
    return false;
  const lesson *lessons = held->lessons.data;
  for (int i = 0; i < count; i++)
    take(pool, state, eco_store_find(&held->store, lessons[i].pupil),
         (const float *)held->copies.data + (size_t)i * length, lessons[i].trust);
  return true;
}

void eco_learners_free(void *data, const eco_allocator *allocator) {
  eco_learners *held = data;
  eco_store_free(&held->store, allocator), eco_buffer_free(&held->lessons, allocator),
      eco_buffer_free(&held->copies, allocator);
}

eco_vector eco_read_whereabouts(eco_plan *plan, const eco_species *species,
                                const eco_senses *senses, const eco_reader *reader,
                                eco_expr *found) {
  const eco_sense *sense = eco_given(reader, "of")
                               ? eco_senses_find(senses, eco_given(reader, "of"), plan->graph.error)
                               : NULL;
  *found = sense ? sense->goal.found : ECO_TRUE;
  return sense
             ? eco_plan_confine(plan, vec_add(&plan->graph, species->position, sense->goal.offset))
             : species->position;
}

/* What all learning shares: its occasions, and learning from others. */
#ifndef ECO_PARTS_MEMORY_LESSONS_H
#define ECO_PARTS_MEMORY_LESSONS_H

#include "parts/sense/senses.h"
#include "state/store.h"

#define ECO_SHARE(name, doc, default_value)                                                        \
  { name, ECO_EXPRESSION, doc, default_value, .dimension = ECO_PLAIN, .range = ECO_BETWEEN(0, 1) }

/* How an account tells these two sets of keys. */
#define ODD_OCCASIONS                                                                              \
  "{when~happens?at each occurrence of {when}|{when?each time that {when} comes to "               \
  "hold{every?, and at intervals of {every} while it holds}|at the first "                         \
  "opportunity{every?, and then at intervals of {every}}}}"
#define ODD_SOCIAL                                                                                 \
  "{inherited? Offspring start with the proportion {inherited} of what their mother has "          \
  "learnt.}{copies? {copies}}"

#define ECO_OCCASION_KEYS(what)                                                                    \
  {"when", ECO_EXPRESSION,                                                                         \
   what " each time that this comes to hold; or with `happens`, at that rate.", "true",            \
   .condition = true},                                                                             \
  {                                                                                                \
    "every", ECO_EXPRESSION, "And again at this interval, while it holds.", .dimension = ECO_TIME, \
                                                                            .range = ECO_ABOVE(0)  \
  }

#define ECO_SOCIAL_KEYS                                                                            \
  {"inherited",                                                                                    \
   ECO_EXPRESSION,                                                                                 \
   "How much of their mother's the young begin with.",                                             \
   .reach = ECO_WORLD_WIDE,                                                                        \
   .dimension = ECO_PLAIN,                                                                         \
   .range = ECO_BETWEEN(0, 1)},                                                                    \
  {                                                                                                \
    "copies", ECO_RECORD, "How it learns from others.", .table = &eco_copying_table                \
  }

extern const eco_table eco_copying_table;

/* How many occasions there are in this thought, by the record's `when` and `every`, and where
 * `provided` holds. */
eco_expr eco_read_occasions(eco_plan *plan, eco_species *species, const eco_reader *reader,
                            const char *name, eco_expr provided);

/* How much of a gap is closed by so many occasions, of which each closes `share`. */
eco_expr eco_share_after(eco_graph *graph, eco_expr occasions, eco_expr share);

typedef struct {
  const eco_sight *among; /* NULL if it copies nobody */
  eco_referent agent;
  eco_expr trust; /* 0 in a thought with no lesson */
} eco_teacher;

/* From the record's `copies`. */
eco_teacher eco_read_teacher(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_reader *reader, const char *name);

/* ---- For what is kept in a store ---- */

typedef struct {
  int forebear, teacher; /* references, each followed by a trust; or 0 */
} eco_tuition;

eco_tuition eco_read_tuition(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_reader *reader, const char *name);

/* What a pool of such learners holds. */
typedef struct {
  eco_store store;
  eco_buffer lessons, copies;
} eco_learners;

typedef void eco_lesson_taker(const eco_pool *pool, const eco_state *state, float *own,
                              const float *theirs, float trust);

/* Brings the store up to date, and gives this step's lessons. Each is of what the teacher knew as
 * the step began. */
bool eco_give_lessons(const eco_pool *pool, eco_state *state, const eco_tuition *tuition,
                      size_t length, eco_lesson_taker *take, eco_error *error);

void eco_learners_free(void *data, const eco_allocator *allocator);

/* Where a record's `of` says that something is; and whether it is anywhere. */
eco_vector eco_read_whereabouts(eco_plan *plan, const eco_species *species,
                                const eco_senses *senses, const eco_reader *reader,
                                eco_expr *found);

#endif

/* Learning from outcomes. What is learnt is kept in drives, so any rule can use it, and others can
 * see it. */
#ifndef ECO_PARTS_BRAIN_LEARNING_H
#define ECO_PARTS_BRAIN_LEARNING_H

#include "parts/memory/lessons.h"

/* One entry of a species' `learns`, as it is put together. */
typedef struct {
  eco_plan *plan;
  eco_species *species;
  const char *name;
  eco_reader reader;
  eco_teacher teacher;
  const eco_scope *at_birth;
  eco_scope *felt; /* it gains the new values */
} eco_learner;

typedef struct {
  eco_table table;
  void (*declare)(
      const eco_learner *learner); /* adds its columns, with only the first four fields */
  void (*build)(const eco_learner *learner);
} eco_learning_part;

extern const eco_table eco_learning_table;
extern const eco_learning_part eco_expect_part, eco_choose_part;
extern const eco_builtin eco_learning_names[];

/* `reader` is on the species' record. The second comes after the drives, and before the brain. */
bool eco_learning_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
bool eco_learning_build(eco_learner learner, const eco_senses *senses, const eco_reader *reader);

/* Adds a learnt value, which is `NAME.word`; or with a `word` of NULL, just NAME. */
void eco_learner_add(const eco_learner *learner, const char *word);

/* That value, once any lesson of this thought has moved it. */
eco_expr eco_learner_recall(const eco_learner *learner, const char *word);

/* Sets what it is after this thought, and returns that. */
eco_expr eco_learner_keep(const eco_learner *learner, const char *word, eco_expr value);

#endif

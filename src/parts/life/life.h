/* Life: age, death and its causes, breeding, and what the dead leave behind. */
#ifndef ECO_PARTS_LIFE_LIFE_H
#define ECO_PARTS_LIFE_LIFE_H

#include "parts/life/breeding.h"

typedef struct {
  int species;
  ECO_LIST(const char *) causes; /* of death, in order of name */
  eco_expr dies;                 /* whether it does in this step */
  eco_program death;             /* gives the results below; it has no code if there is no cause */
  int death_event;               /* or -1, where it is not logged */
  bool has_hazard;               /* some cause is a rate */
  bool senses;                   /* whether it dies depends on what is round it */

  eco_breedings breedings; /* its `breeds`, and then its acts `sow` */
  eco_brood *remains;      /* or NULL */

  ECO_LIST(struct eco_phase) cycle; /* see cycle.h */
  bool thinned;                     /* its cycle or the timeline takes some away */
  bool logged;
  int sire_event;       /* -1 unless it has a `pedigree` */
  int pregnancy_column; /* the first of three; or 0 */
  eco_kinship *kinship; /* or NULL */
} eco_life;

enum {
  ECO_DEATH_CAUSE, /* or -1 */
  ECO_DEATH_WAIT,  /* with a hazard: the share of the step that it lives; -1 if a cause holds
                      outright */
  ECO_DEATH_RESULTS
};

/* For the accounts of both ways of breeding. */
#define ODD_OFFSPRING                                                                              \
  "Offspring start with an age of 0, at the parent's position and with its velocity, unless they " \
  "are scattered. Any variable that is not given for them gets its usual starting value, as "      \
  "listed in section 5, with any random draw made afresh. Formulas that are given for them read "  \
  "the parent's values from before the birth. They "                                               \
  "first perceive, move and act in the next step, and only then face any condition for death or "  \
  "breeding that is judged once a step."

extern const eco_table eco_life_table;
extern const eco_builtin eco_life_names[];

/* Every species has one, once any has been declared. */
static inline eco_life *eco_life_of(const eco_plan *plan, int species) {
  return (eco_life *)eco_plan_attachment(plan, &eco_life_table) + species;
}

/* In these, `reader` is on the species' record. The first gives it an age, if it needs one. */
bool eco_life_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
bool eco_life_build(eco_plan *plan, eco_newcomer newcomer, const eco_senses *senses,
                    const eco_reader *reader);

/* Its age is drawn after its traits, and before the drives that may use it. */
void eco_life_read_age(eco_plan *plan, eco_species *species, const eco_scope *at_birth,
                       const eco_reader *reader);

eco_expr eco_age_at(eco_plan *plan, const eco_species *species, eco_expr time);

/* A scope in which `age` is that halfway through the step, which is the fair one for a rate. */
const eco_scope *eco_scope_at_mid_step(eco_plan *plan, int species, const eco_scope *outer);

/* Up to the end of this step, for a species with a `life`. */
double eco_ticks_lived(const eco_state *state, int species, int row);

#endif

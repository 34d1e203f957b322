/* Life: age, death and its causes, breeding, and what the dead leave behind. */
#ifndef ECO_PARTS_LIFE_LIFE_H
#define ECO_PARTS_LIFE_LIFE_H

#include "parts/life/release.h"

/* How agents of one species give rise to new ones, of that species or another. */
typedef struct {
  int from, into;
  eco_program *starters; /* by column of `into`; one with no code leaves it to the species' own */
} eco_brood;

typedef struct {
  int species;
  ECO_LIST(const char *) causes; /* of death, in order of name */
  eco_expr cause;                /* the number of the one that holds, or -1 */
  eco_assignments after_breeding;
  eco_brood *young, *remains;   /* or NULL */
  int death_event, birth_event; /* or -1, where they are not logged */
  bool logs;                    /* its brain has events */

  /* Gives the results below. It has no code for a species to which none of them can happen. */
  eco_program fate;
} eco_life;

enum {
  ECO_FATE_CAUSE,
  ECO_FATE_LITTER,
  ECO_FATE_EVENT,
  ECO_FATE_FIRST_CHANGE
}; /* -1 is no cause, and no event */

extern const eco_table eco_life_table;
extern const eco_builtin eco_life_names[];

/* In these, `reader` is on the species' record. The first gives it an age, if it needs one. */
bool eco_life_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
eco_expr eco_age_at(eco_plan *plan, const eco_species *species, eco_expr time);

/* `event` is a brain's; see eco_decision. */
bool eco_life_build(eco_life *life, eco_plan *plan, eco_newcomer newcomer, const eco_reader *reader,
                    eco_expr event);

/* A life that does nothing but bear young of the species `into`. `reader` is on an act `sow`. */
bool eco_life_build_sowing(eco_life *life, eco_plan *plan, const eco_species *from,
                           const eco_species *into, const eco_reader *reader);

/* Room that living uses again each step. */
typedef struct {
  eco_buffer fates, parents, inherited;
  int parent_count; /* in the latest pass */
} eco_nursery;

/* Deaths and births, for a species that had its turn. The dead keep their rows for now. */
bool eco_life_pass(const eco_life *life, eco_state *state, eco_nursery *nursery, eco_error *error);

/* Makes the remains of all of the species that have died in this step, of any cause. */
bool eco_life_leave_remains(const eco_life *life, eco_state *state, eco_nursery *nursery,
                            eco_error *error);
void eco_nursery_free(eco_nursery *nursery, const eco_allocator *allocator);

#endif

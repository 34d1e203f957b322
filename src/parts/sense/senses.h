/* A species' senses: the family of parts, and the names they give to expressions. */
#ifndef ECO_PARTS_SENSE_SENSES_H
#define ECO_PARTS_SENSE_SENSES_H

#include "parts/sense/sight.h"
#include "state/pool.h"

/* Something to steer by. */
typedef struct {
  eco_vector offset, velocity;
  eco_expr found;
} eco_goal;

/* What agents contend for through a sense, such as mates or territories. */
typedef struct {
  bool (*settle)(const eco_pool *pool, eco_state *state, eco_error *error);
  const eco_pool *pool;
  bool in_cycle; /* it is settled there, and not as each step ends */
} eco_prize;

typedef struct {
  const char *name;
  eco_goal goal;
  eco_sight *sight;               /* or NULL */
  eco_sight *sums;                /* that, or what stands for it in a memory; or NULL */
  struct eco_remembering *memory; /* or NULL */
  void *own;                      /* its part's */
  eco_reader reader;              /* on its record */
  eco_sight *team;                /* those that it shares its goal with; or NULL */
  const struct eco_scent *scent;  /* or NULL */
  int place_column; /* where it remembers a place: whether it has one, then x and y; or 0 */
  bool instant;     /* what it finds is new in each thought */
  eco_prize *prize; /* or NULL */
  struct {
    eco_sight *among; /* the species that the other may be of; NULL for a sense that is no link */
    eco_referent other;
    int column;
    eco_expr just_lost; /* the other has died in this step, as a cycle needs to know */
  } link;
} eco_sense;

typedef struct {
  ECO_LIST(eco_sense) all;
  eco_scope scope; /* the species' own values, and what its senses tell it */
} eco_senses;

typedef struct {
  eco_table table;
  /* Fills in `sense`, and defines its readings in the senses' scope under the sense's name. */
  bool (*build)(eco_plan *plan, eco_species *species, const eco_reader *reader, eco_sense *sense,
                eco_senses *senses);
  int derived; /* from -1 to 2: it is made of senses that have less, so it is built after them */

  /* For one that learns: reads the rest, once the drives and the brain are known. */
  bool (*finish)(eco_plan *plan, eco_species *species, const eco_reader *reader,
                 const eco_sense *sense, const eco_senses *senses);
} eco_sense_part;

extern const eco_table eco_sense_table;
extern const eco_sense_part eco_see_part, eco_share_part, eco_scent_part, eco_nest_part,
    eco_map_part, eco_smell_part, eco_link_part, eco_followers_part, eco_territory_part,
    eco_remember_part, eco_associate_part, eco_hear_part;
extern const eco_builtin eco_see_names[], eco_pair_names[], eco_share_names[], eco_scent_names[],
    eco_nest_names[], eco_map_names[], eco_smell_names[], eco_link_names[], eco_followers_names[],
    eco_territory_names[], eco_remember_names[], eco_associate_names[], eco_hear_names[];

/* `reader` is on the species' record. */
bool eco_senses_build(eco_senses *senses, eco_plan *plan, eco_species *species,
                      const eco_reader *reader);

/* What `name` means, or NULL after an error. */
const eco_sense *eco_senses_find(const eco_senses *senses, const eco_node *name, eco_error *error);
eco_sight *eco_senses_find_sight(const eco_senses *senses, const eco_node *name, eco_error *error);

/* `reader` is on the species' record, in the scope that the brain has left. */
bool eco_senses_finish(const eco_senses *senses, eco_plan *plan, eco_species *species,
                       const eco_reader *reader);

/* For a sense that picks out one agent: the species that it may be of; or else NULL. */
static inline const eco_sight *eco_sense_among(const eco_sense *sense, eco_referent *agent) {
  *agent = sense->sight ? eco_sight_focus(sense->sight) : sense->link.other;
  return sense->sight ? sense->sight : sense->link.among;
}

/* Makes the sense of a finished sight of agents. */
void eco_sense_take_sight(eco_sense *sense, eco_sight *sight, eco_scope *scope);

#endif

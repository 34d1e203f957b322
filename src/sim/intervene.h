/* Interventions: all that changes a world from outside goes through here, and into one log. */
#ifndef ECO_SIM_INTERVENE_H
#define ECO_SIM_INTERVENE_H

#include "model/model.h"

typedef enum {
  ECO_SET,
  ECO_ADD,
  ECO_LEAD,
  ECO_GUIDE,
  ECO_ASK,
  ECO_MOVE,
  ECO_REMOVE,
  ECO_CHOOSE,
  ECO_QUESTION,
  ECO_INTERVENTION_KINDS
} eco_intervention_kind;

typedef struct {
  int64_t step; /* it came after this one */
  eco_intervention_kind kind;
  int subject; /* a parameter, a species, a profile or a topic */
  uint64_t id;
  double x, y; /* a value, a state, a point or a velocity */
} eco_intervention;

typedef struct {
  eco_buffer buffer;
  size_t count;
} eco_interventions;

typedef struct {
  bool kept;
  double *parameters; /* as the world began */
  eco_interventions made;
  eco_interventions script; /* of a replay, in order */
  size_t played;
  char made_by[24]; /* the version that made the script, if that is not this one */
} eco_input_log;

/* Makes room for one more, which `count` does not yet include. Returns NULL after an error. */
eco_intervention *eco_interventions_grow(eco_interventions *list, const eco_allocator *allocator,
                                         eco_error *error);

bool eco_log_begin(eco_world *world, eco_error *error);
void eco_log_free(eco_input_log *log, const eco_allocator *allocator);

/* Makes it and logs it; or refuses it, and changes nothing. */
bool eco_intervene(eco_world *world, eco_intervention in, eco_error *error);

/* Adds the one agent of a release. */
bool eco_world_admit(eco_world *world, const eco_release *one, eco_error *error);

/* Makes those of the script that follow this step. Another version's may name an agent that
 * has now died, or a place that is now taken; those are passed over. */
bool eco_log_play(eco_world *world, eco_error *error);

#endif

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
  ECO_WRITE,
  ECO_ADD_MANY,
  ECO_MOVE_MANY,
  ECO_REMOVE_MANY,
  ECO_CALL,
  ECO_EXUDE,
  ECO_SET_WALL,
  ECO_SET_HEIGHTS,
  ECO_PARK,
  ECO_UNPARK,
  ECO_KEEP_PACE,
  ECO_INTERVENTION_KINDS
} eco_intervention_kind;

typedef struct {
  int64_t step; /* it came after this one */
  eco_intervention_kind kind;
  int subject; /* a parameter, a species, a profile or a topic */
  uint64_t id;
  double x, y;      /* a value, a state, a point or a velocity */
  const void *data; /* the rest; see docs/formats.md. It is aligned as a double is */
  size_t size;
} eco_intervention;

typedef struct {
  eco_buffer buffer;
  size_t count;
  eco_buffer data;
  size_t size;
} eco_interventions;

typedef struct {
  bool kept;
  double *parameters; /* as the world began */
  eco_pile start;     /* a snapshot of that, if it began by being reloaded */
  eco_interventions made;
  eco_interventions script; /* of a replay, in order */
  size_t played;
  char made_by[24]; /* the version that made the script, if that is not this one */
} eco_input_log;

/* Copies its data too. */
bool eco_interventions_add(eco_interventions *list, eco_intervention in,
                           const eco_allocator *allocator, eco_error *error);
eco_intervention eco_intervention_at(const eco_interventions *list, size_t number);

bool eco_log_begin(eco_world *world, eco_error *error);
void eco_log_free(eco_input_log *log, const eco_allocator *allocator);

/* Makes it and logs it; or refuses it, and changes nothing. */
bool eco_intervene(eco_world *world, eco_intervention in, eco_error *error);

/* The same, with data that is made of two pieces. */
bool eco_intervene_with(eco_world *world, eco_intervention in, const void *more, size_t size,
                        eco_error *error);

/* For data that does not suit its kind, as in a damaged replay. Returns false. */
bool eco_refuse_data(eco_error *error);

bool eco_check_point(eco_position at, eco_error *error);

/* Brings shared values and indexes up to date with what has come, gone or been moved. */
bool eco_world_settle(eco_world *world, eco_error *error);

/* Each makes one kind, in the file that has its public function. */
typedef bool eco_intervener(eco_world *world, eco_intervention in, eco_error *error);
eco_intervener eco_make_add, eco_make_move, eco_make_remove, eco_make_write, eco_make_lead,
    eco_make_choose, eco_make_emission, eco_make_wall, eco_make_heights, eco_make_park,
    eco_make_unpark;

/* Adds the one agent of a release. */
bool eco_world_admit(eco_world *world, const eco_release *one, eco_error *error);

/* Makes those of the script that follow this step. Another version's may name an agent that
 * has now died, or a place that is now taken; those are passed over. */
bool eco_log_play(eco_world *world, eco_error *error);

#endif

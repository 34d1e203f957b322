/* A world: the state of one run of a model. Between steps, its indexes and shared values are always
 * up to date, so reading it never has to change it. */
#ifndef ECO_SIM_WORLD_H
#define ECO_SIM_WORLD_H

#include "parts/act/resolve.h"
#include "parts/life/births.h"
#include "sim/figures.h"
#include "sim/inspect.h"
#include "sim/intervene.h"
#include "sim/outside.h"
#include "sim/timeline.h"
#include "space/upkeep.h"

struct eco_world {
  const eco_model *model;
  eco_state state;
  eco_ramp *ramps;    /* by parameter */
  uint8_t *cues_done; /* by cue: whether it has ever been run */
  bool failed;
  eco_input_log log;
  eco_outside_brains brains;
  bool keeps_pace; /* see eco_world_advance */

  /* For a host's frames. None of it bears on what the world will do. */
  double ahead;    /* how far the host's time is past the clock */
  bool advanced;   /* and not stepped since */
  eco_pile events; /* of that advance */
  eco_trails trails;

  /* What eco_timeline_next last found, which holds until then or until a parameter changes. */
  int64_t next_cue, next_cue_as_of;
  /* A tree over the cues. No cue of a branch needs to be looked at before the tick that it holds.
   */
  int64_t *agenda;

  /* Working room, which holds nothing from one call to the next. */
  eco_claims claims;
  eco_nursery nursery;
  eco_summary_room room;
  eco_buffer column, request, added;
  eco_region explanation;
};

/* For a pool that needs more than the state. */
static inline eco_world *eco_world_of(eco_state *state) {
  return (eco_world *)((char *)state - offsetof(eco_world, state));
}

/* The stages of making a world, before its agents. */
eco_world *eco_world_allocate(const eco_model *model, const eco_world_options *options,
                              eco_error *error);
bool eco_world_give_settings(eco_world *world, const eco_setting *settings, int count,
                             eco_error *error);
bool eco_world_lay_out(eco_world *world, eco_error *error);

/* Places the first agents of the species that are not `present`, which may be NULL. */
bool eco_world_release_firsts(eco_world *world, const bool *present, eco_error *error);

/* Changes several parameters as one. If it fails, the world is fit only to be destroyed. */
bool eco_world_set_all(eco_world *world, const eco_setting *settings, int count, eco_error *error);

bool eco_world_try_setting(eco_world *world, eco_setting setting, eco_error *error);

/* The value of one measure or query, or NaN. It computes only the summaries that this one needs. */
double eco_world_ask(eco_world *world, const eco_query *query, eco_error *error);

/* Runs a program of `count` results for one agent, with the draws of the next step. They are valid
 * until the world is next read. Returns NULL after an error. */
float *const *eco_world_foresee(eco_world *world, int species, int row, const eco_program *program,
                                int count, eco_error *error);

bool eco_world_check_species(const eco_world *world, int species, eco_error *error);

/* Clears the error, and fails if there are more of the species than `room`. */
bool eco_world_check_room(const eco_world *world, int species, size_t room, eco_error *error);

/* The agent's row, or -1. */
int eco_world_find_agent(eco_world *world, int species, uint64_t id, eco_error *error);

/* Refuses a world that has failed. */
bool eco_world_check(const eco_world *world, eco_error *error);

/* Tells the shared values the time and the counts, recomputes them and checks them. */
bool eco_world_refresh(eco_world *world, eco_level changed, eco_error *error);

int64_t eco_world_next_tick(const eco_world *world);

/* Fails if one of `settings` could change nothing in a world that was just restored; see
 * model/late_settings.h. */
bool eco_world_check_late_settings(const eco_world *world, const eco_setting *settings, int count,
                                   bool outsiders, eco_error *error);

#endif

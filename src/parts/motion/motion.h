/* Motions: from what a species intends to its next velocity and position. */
#ifndef ECO_PARTS_MOTION_MOTION_H
#define ECO_PARTS_MOTION_MOTION_H

#include "parts/brain/brain.h"
#include "parts/steer/steer.h"

extern const eco_table eco_motion_table;

/* Whether a species with this `motion` node might ever stand still, and so must remember its
 * heading. */
bool eco_motion_can_stop(const eco_node *motion, bool steers);

/* What a species has settled on when it has thought. */
typedef struct {
  eco_vector push;
  eco_expr top_speed; /* zero when it has no motion */
  eco_expr limit;     /* the top speed of its body, whatever it is doing */
  eco_shares shares;
  eco_site blame; /* for a push that is not finite */

  eco_expr faces; /* whether it turns to `facing`, whichever way it moves */
  eco_vector facing;

  /* For the motion `run`. */
  eco_desires desires;
  eco_expr renewed; /* see eco_decision */
  const eco_senses *senses;
} eco_intent;

/* A way of moving. In all of these, `motion` reads the species' key of that name, and `next` is
 * filled in, by column, with the values that the columns take after the step. */
typedef struct eco_motion_part {
  /* Adds its columns and names, before any species is built; or is NULL. */
  bool (*declare)(eco_plan *plan, eco_species *species, const eco_reader *motion);

  eco_expr (*top_speed)(eco_plan *plan, eco_species *species, const eco_reader *motion);
  void (*move)(eco_plan *plan, eco_species *species, eco_intent intent, const eco_reader *motion,
               eco_expr *next);

  /* For one that is led from outside, at the velocity `intent.push`; or NULL if a pool leads it. */
  void (*lead)(eco_plan *plan, eco_species *species, eco_intent intent, const eco_reader *motion,
               eco_expr *next);

  /* For one that steering gives an acceleration: the push to keep until its next thought. It is
   * NULL where steering gives a velocity or a way. */
  eco_vector (*steady)(eco_plan *plan, const eco_species *species, eco_urge urge,
                       const eco_reader *motion);

  bool winds;         /* its way within one step need not be straight */
  bool draws_desires; /* it takes desires as they are, and not as vectors */
} eco_motion_part;

extern const eco_motion_part eco_free_motion, eco_tile_motion, eco_run_motion;
extern const eco_table eco_noise_table;

/* For a part's `move`. */
void eco_write_body(const eco_species *species, eco_vector to, eco_vector velocity,
                    eco_vector facing, eco_expr *next);

/* For a motion whose positions are long reals, as those of free motion are. The gain must include
 * the remainder. What eco_advance gives is not yet wrapped or held within the walls. */
bool eco_free_motion_declare(eco_plan *plan, eco_species *species, const eco_reader *motion);
eco_vector eco_remainder_of(eco_graph *g, const eco_species *species);
eco_vector eco_advance(eco_plan *plan, const eco_species *species, eco_vector gain, eco_site blame,
                       eco_expr *next);
void eco_free_motion_lead(eco_plan *plan, eco_species *species, eco_intent intent,
                          const eco_reader *motion, eco_expr *next);

/* crossings.c. Makes the scenario's lines act on the species that `reader` is on. */
bool eco_crossings_build(eco_plan *plan, eco_species *species, const eco_reader *reader);

/* In these, `reader` is on the species' record, which need not have a `motion`. */
bool eco_motion_declare(eco_plan *plan, eco_species *species, const eco_reader *reader);
eco_intent eco_motion_intend(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_decision *decision, const eco_reader *reader);

/* Fills in the next value of each of the body's columns, by column. */
void eco_motion_move(eco_plan *plan, eco_species *species, eco_intent intent,
                     const eco_reader *reader, eco_expr *next);

/* The same, for one that is led at `velocity`. */
void eco_motion_lead(eco_plan *plan, eco_species *species, eco_vector velocity, eco_expr limit,
                     const eco_reader *reader, eco_expr *next);

#endif

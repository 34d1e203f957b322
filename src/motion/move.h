/* Free motion: from steering to the next velocity and position. */
#ifndef ECO_MOTION_MOVE_H
#define ECO_MOTION_MOVE_H

#include "mind/brain.h"
#include "motion/steer.h"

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

  eco_expr faces; /* whether its heading is the next, and not its way */
  eco_vector facing;

  /* For a run. */
  eco_desires desires;
  eco_expr renewed; /* see eco_decision */
  const eco_senses *senses;
} eco_intent;

/* In these, `reader` is on the species' record. */
eco_intent eco_motion_intend(eco_plan *plan, eco_species *species, const eco_senses *senses,
                             const eco_decision *decision, const eco_reader *reader);

/* Fills in the next value of each of the body's columns, by column. */
void eco_motion_move(eco_plan *plan, eco_species *species, eco_intent intent,
                     const eco_reader *reader, eco_expr *next);

/* The same, for one that is led at `velocity`. */
void eco_motion_lead(eco_plan *plan, eco_species *species, eco_vector velocity, eco_expr limit,
                     const eco_reader *reader, eco_expr *next);

#endif

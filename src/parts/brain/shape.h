/* The shape of a brain, for drawing it. */
#ifndef ECO_PARTS_BRAIN_SHAPE_H
#define ECO_PARTS_BRAIN_SHAPE_H

#include <stdbool.h>

/* A way from one state to another. */
typedef struct {
  int from, to;     /* `from` is -1 for one that interrupts any state */
  const char *when; /* as the scenario has it; empty for a time-out */
  bool drawn;       /* it is a follow-on, which is chosen by its odds */
} eco_transition_info;

/* A node of a brain in which preferences flow. */
typedef struct {
  const char *name;
  const int *above; /* the nodes that it draws from, which all come before it */
  int above_count;
  int state; /* or -1, for one that is not an activity */
} eco_node_info;

typedef struct {
  const eco_transition_info *transitions;
  int transition_count;
  const eco_node_info *nodes;
  int node_count;
  const char *gauge;  /* the drive to show over each; or empty */
  const int *noticed; /* the species that its senses take in */
  int noticed_count;
} eco_mind_info;

#endif

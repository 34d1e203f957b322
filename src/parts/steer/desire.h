/* Desires: steering rules that weigh the places round an agent, instead of giving a vector. A run
 * draws its way from them; any other motion takes the mean of each one's ways as its vector. */
#ifndef ECO_PARTS_STEER_DESIRE_H
#define ECO_PARTS_STEER_DESIRE_H

#include "space/world_floor.h"

enum { ECO_DESIRE_ARGS = 4 };

/* The free tiles round one agent. */
typedef struct {
  const eco_state *state;
  uint32_t tag;
  eco_tile from;
  int count, ways[8]; /* each is an index of eco_ways */
} eco_options;

typedef struct {
  /* Fills in a weight for each option, to any scale. All zeros leaves the desire out. */
  void (*weigh)(const void *data, const eco_options *options, const float *args, float *weights);
  const void *data;
  eco_expr args[ECO_DESIRE_ARGS];
  eco_expr strength;
} eco_desire;

typedef ECO_LIST(eco_desire) eco_desires;

/* Makes the weights add up to 1. Returns false if they are all 0. */
bool eco_desire_weigh(const eco_desire *desire, const eco_options *options, const float *args,
                      float *shares);

#endif

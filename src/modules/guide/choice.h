/* Why the guide chose a stop of her tour. */
#ifndef ECO_MODULES_GUIDE_CHOICE_H
#define ECO_MODULES_GUIDE_CHOICE_H

#include "ecotone/core.h"

enum { ECO_BY_NEARNESS, ECO_BY_ASSOCIATION, ECO_BY_AFFINITY, ECO_BY_NEWS, ECO_BY_WHIM, ECO_SCORES };

typedef struct {
  double scores[ECO_SCORES];       /* times their weights */
  const char *rival, *rival_place; /* the pair that came second; or empty */
  double rival_score;
  bool answer; /* it was not chosen, but answers a question */
} eco_stop_choice;

/* `index` must be that of a stop. */
eco_stop_choice eco_world_tour_choice(const eco_world *world, int index);

#endif

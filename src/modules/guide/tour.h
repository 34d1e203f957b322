/* The guide's dealings with the rest of a model, and with whoever watches her. */
#ifndef ECO_MODULES_GUIDE_TOUR_H
#define ECO_MODULES_GUIDE_TOUR_H

#include "modules/guide/tours.h"
#include "sim/world.h"

/* Finds out how each of the story's happenings is noticed. */
bool eco_news_build(eco_model *model);

/* ECO_GUIDE chooses a profile, and ECO_ASK a topic. ECO_QUESTION has its answer in `id`, and in
 * `subject` one more than the profile that she refers to. */
bool eco_tour_intervene(eco_world *world, int kind, int subject, uint64_t id, eco_error *error);

/* By place: how far it is for the guide to walk. Returns false if none lives, or after an error. */
bool eco_tour_distances(eco_world *world, double *distances, eco_error *error);

#endif

/* Trails: what drawing needs to know of each agent's past. Only a species that is drawn has one. */
#ifndef ECO_SIM_FIGURES_H
#define ECO_SIM_FIGURES_H

#include "base/memory.h"

typedef struct {
  struct eco_trail *by_species; /* or NULL */
  eco_buffer order;             /* working room */
} eco_trails;

/* Before a step: notes where those that take it are. */
bool eco_trails_note(eco_world *world, eco_error *error);

/* The agent has been put where it is, and did not walk there. */
void eco_trail_jump(eco_world *world, int species, int row);

/* Gives a species the trail that its namesake `was` has in the world that it was reloaded from. */
bool eco_trail_carry(eco_world *world, int species, const eco_world *old, int was,
                     eco_error *error);

void eco_trails_free(eco_trails *trails, int species_count, const eco_allocator *allocator);

/* As eco_world_figures, for a host whose time is `*ahead` seconds past the latest step. With NULL,
 * they are as that step left them. */
bool eco_figures_after(eco_world *world, const double *ahead, int species, eco_figure *figures,
                       size_t room, eco_error *error);

#endif

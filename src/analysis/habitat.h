/* Habitats: what an animal's use of a map is measured in. */
#ifndef ECO_ANALYSIS_HABITAT_H
#define ECO_ANALYSIS_HABITAT_H

#include "space/layers.h"

/* A layer of a quantity, or one class of a layer. */
typedef struct {
  const char *name;    /* such as `height`, `cover_wood` or `cover_3` */
  const char *formula; /* such as `height`, `cover.wood` or `cover == 3` */
  const eco_layer *layer;
  const eco_class *class; /* or NULL */
} eco_habitat;

typedef ECO_LIST(eco_habitat) eco_habitats;

/* Layers that change with time are left out. */
bool eco_habitats_list(eco_habitats *all, const eco_plan *plan, eco_region *region,
                       eco_error *error);

/* The quantity, or whether it is the class. It is NaN off the map, and where there is no data. */
double eco_habitat_at(const eco_habitat *habitat, eco_position at);

#endif

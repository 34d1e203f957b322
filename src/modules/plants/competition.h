/* What competition's kernel is given: the plants of every species, in tiers by size. */
#ifndef ECO_MODULES_PLANTS_COMPETITION_H
#define ECO_MODULES_PLANTS_COMPETITION_H

#include "space/index.h"

enum {
  ECO_STEM_X,
  ECO_STEM_Y,
  ECO_STEM_RADIUS,
  ECO_STEM_VIABILITY,
  ECO_STEM_PLACE,
  ECO_STEM_KIND,
  ECO_STEM_COLUMNS
};
enum { ECO_TIERS = 6 };

typedef struct {
  int count;
  float widest;
  float *columns[ECO_STEM_COLUMNS]; /* sorted; a place is a row among all the plants, as a whole
                                       number's bits */
  eco_index index;
} eco_tier;

typedef struct {
  eco_tier tiers[ECO_TIERS];
  eco_space space;
  float asymmetry, kin;
  float *shades; /* by place */
} eco_stand;

/* Finds the shade of a tier's rows from `first` up to `end`. */
typedef void eco_shade_kernel(const eco_stand *stand, const eco_tier *tier, int first, int end);
ECO_DECLARE_KERNEL(eco_shade_kernel, eco_find_shade)

#endif

/* Measures of a group at one moment. They take plain arrays, so they serve real tracks as well. */
#ifndef ECO_ANALYSIS_GROUP_H
#define ECO_ANALYSIS_GROUP_H

#include "space/index.h"

/* The positions have ECO_MAX_LANES entries to spare. */
typedef struct {
  int count;
  const float *x, *y;
  const float *facing_x, *facing_y; /* unit vectors */
  eco_space space;
} eco_group;

/* An index of its own, so that measuring never reorders the agents that it measures. */
typedef struct {
  const eco_allocator *allocator;
  eco_simd simd;
  eco_index index;
  eco_buffer sorted, parents;
} eco_surveyor;

void eco_surveyor_free(eco_surveyor *surveyor);

/* These give NaN when the group is too small to have a value. */
double eco_polarisation(const eco_group *group);
double eco_milling(const eco_group *group);
double eco_nearest_distance(const eco_group *group, eco_surveyor *surveyor, eco_error *error);

/* Two are in one group when a chain of gaps of at most `link` joins them. */
double eco_group_count(const eco_group *group, double link, eco_surveyor *surveyor,
                       eco_error *error);

#endif

/* One thing that an agent remembers, for those who watch. */
#ifndef ECO_PARTS_MEMORY_RECOLLECTION_H
#define ECO_PARTS_MEMORY_RECOLLECTION_H

typedef struct {
  const char *sense;
  double x, y, value, ago, strength, visits;
  double id; /* -1 for a place */
} eco_recollection;

typedef void eco_recollection_visitor(void *context, const eco_recollection *recollection);

#endif

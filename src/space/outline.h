/* Outlines: the straight stretches of some lines, or of the edges of some polygons. A tree of boxes
 * finds those near a point. An outline never changes, and does not wrap round a torus. */
#ifndef ECO_SPACE_OUTLINE_H
#define ECO_SPACE_OUTLINE_H

#include <math.h>

#include "state/overlay.h"

typedef struct {
  eco_position from, to;
} eco_segment;

typedef struct {
  double west, east, south, north;
} eco_envelope;

#define ECO_NO_ENVELOPE                                                                            \
  ((eco_envelope){(double)INFINITY, -(double)INFINITY, (double)INFINITY, -(double)INFINITY})

eco_envelope eco_envelopes_joined(eco_envelope a, eco_envelope b);

/* A polygon's edges go anticlockwise, and those of its holes clockwise. */
typedef struct eco_outline {
  ECO_LIST(eco_segment) segments;
  int leaves;
  eco_envelope *boxes; /* a binary tree from 1, so that the first is round the whole */
} eco_outline;

typedef enum { ECO_OPEN_LINE, ECO_OUTER_RING, ECO_HOLE, ECO_CHAIN_KINDS } eco_chain_kind;

/* Adds the stretches between points. A ring is closed, and turned to go the right way round. */
bool eco_outline_add(eco_outline *outline, const eco_position *points, int count,
                     eco_chain_kind kind, eco_region *region, eco_error *error);

/* Call it once, after adding at least one point. */
bool eco_outline_finish(eco_outline *outline, eco_region *region, eco_error *error);

double eco_outline_area(const eco_outline *outline);
bool eco_outline_holds(const eco_outline *outline, eco_position at);
eco_position eco_outline_nearest(const eco_outline *outline, eco_position at);

/* The least share of the stride, above `after`, at which it crosses; or infinity. Of two strides
 * that meet on the line, just one crosses it. */
double eco_outline_crossing(const eco_outline *outline, eco_segment stride, double after);

typedef struct {
  eco_expr inside, distance; /* the latter is to the nearest stretch, from either side */
  eco_vector nearest;        /* the offset to that */
} eco_outline_reading;

eco_outline_reading eco_outline_read(eco_graph *g, const eco_outline *outline, eco_vector at);

/* A random point inside. */
eco_vector eco_outline_anywhere(eco_graph *g, const eco_outline *outline, uint64_t stream);

/* `look` has the label, the colour and the size. Detail finer than `grain` is left out. */
void eco_outline_draw(const eco_outline *outline, const eco_canvas *canvas, eco_stroke look,
                      double grain);

#endif

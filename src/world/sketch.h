/* Sketches: how a part shows what it holds, in the lab and the report. */
#ifndef ECO_WORLD_SKETCH_H
#define ECO_WORLD_SKETCH_H

#include "world/state.h"

typedef struct {
  eco_pen *pen;
  void *context;
  uint64_t owner; /* whose to draw, or ECO_ANYONE */
} eco_drawing;

typedef void eco_sketcher(const void *data, const eco_state *state, const eco_drawing *drawing);

struct eco_sketch {
  const char *name;
  eco_sketcher *draw;
  const void *data;
};

static inline void eco_plan_add_sketch(eco_plan *plan, const char *name, eco_sketcher *draw,
                                       const void *data) {
  (void)ECO_APPEND(plan->graph.arena, plan->sketches, plan->graph.error,
                   (struct eco_sketch){name, draw, data});
}

static inline void eco_draw(const eco_drawing *drawing, eco_stroke stroke) {
  drawing->pen(drawing->context, &stroke);
}

static inline bool eco_draws_for(const eco_drawing *drawing, uint32_t id) {
  return drawing->owner == ECO_ANYONE || drawing->owner == id;
}

#endif

/* Overlays: how a part shows what it holds, in the lab and the report. */
#ifndef ECO_STATE_OVERLAY_H
#define ECO_STATE_OVERLAY_H

#include "state/state.h"

typedef struct {
  eco_pen *pen;
  void *context;
  uint64_t owner; /* whose to draw, or ECO_ANYONE */
  const eco_ids *ids;
} eco_canvas;

typedef void eco_overlay_painter(const void *data, const eco_state *state,
                                 const eco_canvas *canvas);

struct eco_overlay {
  const char *name;
  eco_overlay_painter *draw;
  const void *data;
};

static inline void eco_plan_add_overlay(eco_plan *plan, const char *name, eco_overlay_painter *draw,
                                        const void *data) {
  (void)ECO_APPEND(plan->graph.region, plan->overlays, plan->graph.error,
                   (struct eco_overlay){name, draw, data});
}

/* A painter gives the owner's tag, and the pen gets its id. */
static inline void eco_draw(const eco_canvas *canvas, eco_stroke stroke) {
  if (stroke.owner != ECO_ANYONE) stroke.owner = eco_id_of(canvas->ids, (uint32_t)stroke.owner);
  canvas->pen(canvas->context, &stroke);
}

static inline bool eco_draws_for(const eco_canvas *canvas, uint32_t tag) {
  return canvas->owner == ECO_ANYONE || (uint32_t)canvas->owner == tag;
}

#endif

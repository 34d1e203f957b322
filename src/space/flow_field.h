/* The easiest ways through a building, for an animal that dislikes open floor. They are found when
 * they are first asked for, and are neither hashed nor saved. */
#ifndef ECO_SPACE_FLOW_FIELD_H
#define ECO_SPACE_FLOW_FIELD_H

#include "space/building.h"

enum { ECO_STRIDE_COST = 10, ECO_DOOR_STATES_KEPT = 4 };
#define ECO_NO_WAY UINT32_MAX

/* For one cell. */
typedef struct {
  uint32_t cost; /* ECO_STRIDE_COST for each cell along an edge; or ECO_NO_WAY */
  int32_t next;
} eco_runway;

/* A goal is a fixture's number from 0, or this for the nearest of a kind. */
static inline int eco_any(eco_fabric fabric) { return ECO_MAX_FIXTURES + (int)fabric; }

typedef struct {
  eco_region region;
  double exposure;
  int kept;
  struct {
    uint32_t open;
    eco_runway *to[ECO_MAX_FIXTURES + ECO_DOOR];
  } sets[ECO_DOOR_STATES_KEPT];
} eco_runways;

/* By cell; valid until the next call. Open floor counts `exposure` times its length. */
const eco_runway *eco_runways_to(eco_runways *runways, const eco_building *building, int goal,
                                 uint32_t open, double exposure, const eco_allocator *allocator,
                                 eco_error *error);

#endif

/* Recollections: the places or individuals that an agent remembers. Its block of the store holds
 * each of their fields in turn, `capacity` long, and then how many there are. */
#ifndef ECO_PARTS_MEMORY_RECOLLECTIONS_H
#define ECO_PARTS_MEMORY_RECOLLECTIONS_H

#include "parts/memory/lessons.h"
#include "parts/memory/recollection.h"

/* The user's `notes` follow these. */
typedef enum {
  ECO_RECALLED_X,
  ECO_RECALLED_Y,
  ECO_RECALLED_LAP, /* and the rest: the tick at which it was last noted */
  ECO_RECALLED_TICK,
  ECO_RECALLED_VALUE,
  ECO_RECALLED_PRIOR,  /* the value before the latest visit */
  ECO_RECALLED_VISITS, /* -1 stands for one visit, with nothing known before it */
  ECO_RECALLED_ID,
  ECO_RECALLED_FIELDS
} eco_recalled;

enum { ECO_HALF_LIVES_KEPT = 5 };

typedef struct eco_remembering {
  const char *name;
  const eco_pool *pool;
  int capacity, fields;
  bool individuals, keeps_the_best;
  eco_expr same_within, half_life; /* the latter may be ECO_ABSENT */
  eco_tuition tuition;

  /* The columns of what it notes in this thought: whether it does, its `learning`, x, y, the value,
   * the id and the notes. */
  int noted;
} eco_remembering;

enum {
  ECO_NOTED_AT_ALL,
  ECO_NOTED_LEARNING,
  ECO_NOTED_X,
  ECO_NOTED_Y,
  ECO_NOTED_VALUE,
  ECO_NOTED_ID,
  ECO_NOTED_COLUMNS
};

extern const eco_pool_kind eco_recollections_pool;

static inline int eco_recollection_count(const eco_remembering *own, const float *block) {
  float count = block ? block[(size_t)own->fields * (size_t)own->capacity] : 0;
  return count > 0 ? count < (float)own->capacity ? (int)count : own->capacity : 0;
}

static inline const float *eco_recollections_of(const eco_remembering *own, const eco_state *state,
                                                uint32_t tag) {
  return eco_store_find(eco_held(own->pool, state), tag);
}

static inline float eco_recollected(const eco_remembering *own, const float *block, int field,
                                    int number) {
  return block[(size_t)field * (size_t)own->capacity + (size_t)number];
}

/* The number of the one that is of this place, or for individuals of the id `x`, and has not faded
 * away; or -1. */
int eco_recollection_of(const eco_remembering *own, const eco_state *state, const float *block,
                        float x, float y);

void eco_recollections_tell(const eco_remembering *own, const eco_state *state, uint32_t tag,
                            eco_recollection_visitor *visit, void *context);

/* The probe of a sight whose `memory` is an eco_remembering. */
ECO_DECLARE_KERNEL(eco_look_kernel, eco_recall)

#endif

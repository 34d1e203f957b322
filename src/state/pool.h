/* Pools: the state of a part that does not fit in columns, such as scent marks or mental maps.
 *
 * A pool can list all that it holds as records of whole numbers. Hashing and snapshots need no
 * more, so a part that adds a pool gets those for nothing. What follows from the records is left
 * out. */
#ifndef ECO_STATE_POOL_H
#define ECO_STATE_POOL_H

#include "state/state.h"

typedef struct eco_pool eco_pool;
typedef void eco_record_visitor(void *context, const uint32_t *record);

enum { ECO_MAX_RECORD_WORDS = 24 };

/* The moments of a step at which a pool may work. A pool that belongs to a species
 * works only in the steps that the species takes. It may write a private column, if that has no
 * `next`. */
typedef enum {
  ECO_MOVING,     /* the programs have run, and it may move agents further */
  ECO_RECOUNTING, /* before a phase of its species' cycle, or a handling by the timeline; the
                     indexes are up to date */
  ECO_NOTICING,   /* the step's events are all logged, and no pool has been updated yet */
  ECO_UPDATING,   /* the end of the step, with the indexes up to date */
  ECO_HOOKS
} eco_hook;

/* Any of the functions may be NULL. */
typedef struct {
  size_t size;         /* of what each world holds, which begins as zeros */
  int words;           /* in a record */
  bool watches;        /* it changes no agent, so it is left out of the hash */
  bool wakeful;        /* it is updated even in steps that its species does not take */
  bool may_be_unsaved; /* a snapshot of 0.1.0 lacks it, and it is then empty */
  bool keeps_time;     /* steps are taken at its species' period even when that has died out */

  bool personal; /* a record begins with its owner's tag, and goes with it when it is parked */

  bool (*on[ECO_HOOKS])(const eco_pool *pool, eco_state *state, eco_error *error);

  /* Writes the inputs that follow from the time, whenever the clock has moved. */
  void (*refresh)(const eco_pool *pool, eco_state *state, double time);

  void (*list)(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
               void *context);

  /* Takes the records back, in the order listed; `left` counts this one. Returns false for one that
   * makes no sense. */
  bool (*restore)(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                  eco_error *error);

  /* Writes the inputs that measures read. */
  void (*publish)(const eco_pool *pool, eco_state *state);
  void (*free)(void *held, const eco_allocator *allocator);

  /* Is told of an agent that is about to be parked (1), or has just come back (-1). */
  void (*keep_place)(const eco_pool *pool, eco_state *state, int row, int change);
} eco_pool_kind;

struct eco_pool {
  const eco_pool_kind *kind;
  const void *data; /* its part's */
  const char *name; /* with its species', for the hash and snapshots */
  int species;      /* or -1, to be updated at every step */
  int index;
  eco_expr shape; /* its records mean the same in an edited scenario, if this has the same value */
  const char *notes; /* the owner of the private columns that have no meaning without them */
};

static inline bool eco_pool_recounts(const eco_pool *pool, int species) {
  return pool->species == species && pool->kind->on[ECO_RECOUNTING];
}

/* `species` may be NULL. Returns NULL after an error. */
const eco_pool *eco_plan_add_pool(eco_plan *plan, const eco_pool_kind *kind,
                                  const eco_species *species, const char *name, const void *data);

/* These add to its `shape`: a value that follows from the parameters; and all of a section of the
 * scenario. `pool` may be NULL. */
void eco_pool_shaped_by(eco_plan *plan, const eco_pool *pool, eco_expr value);
void eco_pool_follows(eco_plan *plan, const eco_pool *pool, const eco_node *section);

static inline void *eco_held(const eco_pool *pool, const eco_state *state) {
  return state->pools[pool->index];
}

bool eco_pools_create(eco_state *state, eco_error *error);
void eco_pools_destroy(eco_state *state);

/* Adds its records to the pile. Returns false when memory runs out. */
bool eco_pool_gather(const eco_pool *pool, const eco_state *state, eco_pile *records);

/* Takes back `words` of records, which need not be aligned. Returns false if they make no sense. */
bool eco_pool_take(const eco_pool *pool, eco_state *state, const char *records, size_t words,
                   eco_error *error);
void eco_pool_empty(const eco_pool *pool, eco_state *state);

bool eco_pools_run(eco_state *state, eco_hook hook, eco_error *error);
bool eco_pools_keep_time(const eco_state *state, int species);
void eco_pools_refresh(eco_state *state, double time);
void eco_pools_publish(eco_state *state);
uint64_t eco_pools_hash(const eco_state *state);

#endif

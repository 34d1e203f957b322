/* Devices: traps, bait, lures and repellents; and treatments, which each stand at one of the
 * building's fixtures. */
#ifndef ECO_MODULES_PEST_CONTROL_DEVICES_H
#define ECO_MODULES_PEST_CONTROL_DEVICES_H

#include "modules/pest_control/traces.h"

enum { ECO_MAX_DEVICES = 2000 };

typedef enum {
  ECO_TRAP,
  ECO_BAIT,
  ECO_LURE,
  ECO_REPELLENT,
  ECO_SEAL,
  ECO_SHUT,
  ECO_PROOF,
  ECO_CLEAR
} eco_device_effect;
typedef enum {
  ECO_AT_POINTS,
  ECO_ALONG_WALLS,
  ECO_SPACED,
  ECO_IN_THE_OPEN,
  ECO_ON_TRAFFIC,
  ECO_ON_A_SHARE
} eco_layout_rule;

/* What measures can ask of a kind. */
enum { ECO_PLACED, ECO_MET, ECO_USED, ECO_SUPPLIED, ECO_LEFT, ECO_SPENT, ECO_DEVICE_FIGURES };

typedef struct {
  eco_layout_rule rule;
  eco_expr when, count, apart; /* for ECO_SPACED, `count` is the spacing; or else a share */
  ECO_LIST(eco_position) points;
} eco_device_layout;

typedef struct {
  const char *name, *colour;
  eco_device_effect effect;
  eco_fabric treats; /* or 0; its `chance` is then the share that it takes away */
  eco_expr until, from_food;
  ECO_LIST(const struct eco_zone *) barred_zones;
  bool barred_rooms[ECO_MAX_ROOMS + 1];
  eco_expr chance, reach, capacity, service, cost, service_cost, from, meal, dose, delay;
  const eco_node *victims; /* as the scenario names them; or NULL */
  bool affects[ECO_MAX_SPECIES];
  ECO_LIST(eco_device_layout) layouts;
  eco_expr figures[ECO_DEVICE_FIGURES];
} eco_device_kind;

struct eco_device_plan {
  ECO_LIST(eco_device_kind) kinds; /* in order of name */
  const eco_pool *pool;
  eco_site site;
};

/* Only doubles, so that it is its own record. */
typedef struct {
  eco_position at;
  double kind, left, met, used, supplied, spent, placed_at, serviced_at;
} eco_device;

typedef struct {
  eco_device all[ECO_MAX_DEVICES];
  int count;
  int64_t tended; /* the latest tick */

  /* Is told of each use, if it is not NULL. */
  void (*watch)(void *context, int species, int row, int device, double used);
  void *watch_context;

  /* For finding them quickly. */
  bool filed;
  double widest, reaches; /* the longest reach; and a sum of them all, which tells of a change */
  int16_t by_x[ECO_MAX_DEVICES];
  uint8_t
      *near; /* by cell of the building, if there is one: a stride that ends here may meet one */
} eco_devices;

extern const eco_table eco_device_table;
extern const eco_builtin eco_device_names[], eco_victim_names[];
extern const eco_pool_kind eco_devices_pool;

bool eco_devices_build(eco_plan *plan, const eco_reader *scenario);

/* Or NULL. */
static inline const struct eco_device_plan *eco_device_plan_of(const eco_plan *plan) {
  return eco_plan_attachment(plan, &eco_device_table);
}

/* Lays out those that are due, services them, and files them. */
bool eco_devices_tend(eco_state *state, eco_error *error);

/* Puts devices of a kind at these points now, so that its own layouts are never used. */
bool eco_devices_put(eco_state *state, int kind, const eco_position *points, int count,
                     eco_error *error);

/* Why one cannot stand there; or NULL. Only the region and the error of `g` are used. */
const char *eco_device_misplaced(const eco_building *b, const eco_device_kind *kind,
                                 eco_position at, eco_graph *g);

/* Restores its capacity. */
void eco_device_refill(const eco_state *state, eco_device *device);

void eco_devices_overlay(eco_plan *plan);

/* ---- keep_out.c ---- */

/* `own` is on the kind's record, and its layouts have been read. */
bool eco_keep_out_read(eco_plan *plan, eco_device_kind *kind, const eco_reader *own);

/* The world's floor as a building whose only bare floor is where this kind may stand; or NULL
 * after an error. */
const eco_building *eco_ground_for(const eco_state *state, const eco_device_kind *kind,
                                   eco_region *scratch, eco_error *error);

#endif

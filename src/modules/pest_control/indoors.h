/* Living indoors: going about a building from a nest. A species' program says what each agent
 * wants, and then the agents walk; see turns.c. */
#ifndef ECO_MODULES_PEST_CONTROL_INDOORS_H
#define ECO_MODULES_PEST_CONTROL_INDOORS_H

#include "modules/pest_control/premises.h"
#include "modules/pest_control/victims.h"
#include "parts/environment/building.h"
#include "parts/memory/nest.h"
#include "parts/motion/motion.h"
#include "space/flow_field.h"

/* Its columns. An errand is ECO_FOOD, ECO_WATER or ECO_SHELTER; or ECO_BARE_FLOOR, to explore.
 * The program writes those before ECO_NEST_AT, and the walk writes the rest. A fixture
 * is counted from 1, and 0 is none. */
enum {
  ECO_ERRAND,
  ECO_PACE,
  ECO_PACE_LIMIT, /* whatever its state, for one that is led */
  ECO_PUSH_X,
  ECO_PUSH_Y,
  ECO_WARINESS,
  ECO_MARKS,
  ECO_SETTLES,
  ECO_NEST_AT,
  ECO_FOOD_AT,
  ECO_WATER_AT,
  ECO_TENURE,
  ECO_UNDERFOOT,
  ECO_SCENT_MET,
  ECO_OVERMARKED,
  ECO_AS_VICTIM,
  ECO_INDOOR_NOTES = ECO_AS_VICTIM + ECO_VICTIM_NOTES
};

enum { ECO_HOMELESS = -1, ECO_LODGING, ECO_SETTLED }; /* its tenure */

typedef struct {
  int species, notes;
  eco_expr hug, exposure, turning, smell, habituation, marks_last, respect, room;
  bool under_racks;

  /* Further notes, each for a key that it may not have; or 0. The one after `eats` is what it ate.
   */
  int shyness, leaves, eats;
} eco_indoors;

enum { ECO_DOOR_STATES_KEPT = 4 };

/* A goal is a fixture's number from 0, or one of these. */
enum { ECO_NO_GOAL = -1, ECO_GOALS_KEPT = ECO_MAX_FIXTURES + ECO_DOOR };
static inline int eco_any(eco_fabric fabric) { return ECO_MAX_FIXTURES + (int)fabric; }
static inline int eco_to_cell(int cell) { return ECO_GOALS_KEPT + cell; }

/* The easiest ways to each goal, found when first asked for. They are neither hashed nor saved. */
typedef struct {
  double exposure;
  int kept;
  struct {
    uint32_t open;
    eco_floor floor;
    eco_flow_field to[ECO_GOALS_KEPT];
  } by_doors[ECO_DOOR_STATES_KEPT];
  eco_flow_field to_cell; /* found afresh each time */
  int64_t revision;       /* of the premises */

  /* By shelter: how many have settled, and whether one of them marks. */
  bool counted, marked[ECO_MAX_FIXTURES];
  int settled[ECO_MAX_FIXTURES];
} eco_errand_ways;

/* The cells that an agent entered before its turn; see turns.c. */
enum { ECO_LONGEST_TRAIL = 1023 };
typedef struct {
  int32_t count, cells[ECO_LONGEST_TRAIL];
} eco_trail;

/* One agent during its walk. */
typedef struct {
  eco_victim victim; /* with its state and its row */
  const eco_indoors *own;
  eco_premises *premises;
  const eco_building *building; /* as it is now */
  const eco_nest *nest;         /* or NULL */
  eco_errand_ways *ways;
  eco_traces *traces;
  eco_error *error;
  float *const *notes;
  uint32_t doors, open; /* those that are open; and those that are open to it */
  uint32_t tag;
  int cell;
  eco_position start, at, facing;
  double budget;         /* the distance that it may still go */
  eco_position velocity; /* if it is led or steered */
  bool set_out, steered;
  int goal;
  uint32_t within;  /* it explores until the goal costs no more than this */
  eco_trail *trail; /* while it walks ahead of its turn, and may write nothing shared; or NULL */
} eco_walker;

extern const eco_table eco_indoors_table;
extern const eco_builtin eco_indoors_names[];
extern const eco_motion_part eco_indoors_motion;
extern const eco_pool_kind eco_indoors_pool;

static inline float *eco_note(const eco_walker *w, int note) {
  return &w->notes[note][w->victim.row];
}

static inline double eco_walker_value(const eco_walker *w, eco_expr setting) {
  return eco_shared_value(w->victim.state, setting);
}

static inline double eco_walker_draw(eco_walker *w) { return eco_victim_draw(&w->victim); }

/* By cell, and valid until the next call. It is NULL after an error, and for one that is ahead of
 * its turn if the ways have yet to be found. */
const eco_flow *eco_walker_ways(const eco_walker *w, int goal);

/* Forgets them if the premises have changed. */
void eco_walker_review_ways(const eco_walker *w);

/* The fixture that a note names, from 0; or -1. */
static inline int eco_walker_fixture(const eco_walker *w, int note) {
  float number = *eco_note(w, note);
  return number >= 1 && number <= (float)w->building->fixtures.count ? (int)number - 1 : -1;
}

/* Whether a straight move crosses nothing solid. */
bool eco_walker_can_reach(const eco_walker *w, eco_position from, eco_position to);

/* Moves it by at most three cells, past whatever is on the way. */
void eco_walker_stride(eco_walker *w, eco_position to, bool can_be_lured);

/* Moves it to the far end of a link, and takes that from its budget. */
void eco_walker_cross(eco_walker *w, const eco_link *link);

/* Counts its pass through a cell, and meets the mark there. */
void eco_walker_tread(eco_walker *w, int cell);

/* The cell of its nest, if that is in no shelter; or -1. */
int eco_walker_open_nest(const eco_walker *w);

/* Takes their nests from those whose shelters have gone. */
void eco_walkers_evict(eco_walker walker);

/* Gives it what it wants of the food underfoot, or sends it on to other food. */
void eco_walker_feed(eco_walker *w, double dt);

/* Gives it a nest if it has none, and a home of its own when it is time. */
void eco_walker_settle(eco_walker *w);

/* Fills in what is the same for a whole species in this step. Its `victim` must have been. */
bool eco_walker_begin(eco_walker *w, const eco_pool *pool, eco_error *error);

/* Lists the rows of those that will take a turn: all but those that are where they want to be. */
int eco_walkers_rouse(eco_walker walker, int32_t *rows);

/* Takes it as far as it can go without meeting anything that another could change. Any number may
 * do so at once. Its turn then gives just what it would have given. */
void eco_walker_go_ahead(eco_walker *w, eco_trail *trail);
void eco_walker_take_turn(eco_walker *w);

#endif

/* Sight: whom an agent sees, and sums over them. Senses and acts both look through it.
 *
 * A sight is a probe. It computes only the readings that the program it is in goes on to use. */
#ifndef ECO_PARTS_SENSE_SIGHT_H
#define ECO_PARTS_SENSE_SIGHT_H

#include "state/references.h"

typedef enum {
  ECO_SEEN_COUNT,
  ECO_SEEN_SIGNED_WEIGHT,
  ECO_SEEN_WEIGHT, /* where, as in the sums below, a negative weight counts as 0 */
  /* Weighted sums. */
  ECO_SEEN_OFFSET_X,
  ECO_SEEN_OFFSET_Y,
  ECO_SEEN_VELOCITY_X,
  ECO_SEEN_VELOCITY_Y,
  ECO_SEEN_CROWDING_X, /* towards those that are too close */
  ECO_SEEN_CROWDING_Y,
  /* The focus: the one with the greatest weight, then the nearest, then one drawn by lot. */
  ECO_SEEN_FOCUS_X, /* its offset */
  ECO_SEEN_FOCUS_Y,
  ECO_SEEN_FOCUS_WEIGHT,  /* minus infinity when nobody is seen */
  ECO_SEEN_FOCUS_SPECIES, /* -1 when nobody is seen; for a memory, the number of the recollection */
  ECO_SEEN_FOCUS_ROW,     /* the bits of a whole number */
  ECO_SEEN_READINGS
} eco_seen;

enum {
  ECO_SIGHT_RANGE, /* negative for an agent that does not look */
  ECO_SIGHT_INNER,
  ECO_SIGHT_CONE,     /* c |c|, where c is the cosine of half the angle */
  ECO_SIGHT_FACING_X, /* for a memory, the position */
  ECO_SIGHT_FACING_Y,
  ECO_SIGHT_NEAREST,
  ECO_SIGHT_TOO_CLOSE,
  ECO_SIGHT_FIXED_ARGS /* the observer's values that `where` and `weight` use come next */
};

/* How much a neighbour at distance d crowds an agent: 1 / d, 1, or d. */
typedef enum { ECO_CROWDING_INVERSE, ECO_CROWDING_EVEN, ECO_CROWDING_OFFSET } eco_crowding;

/* The numbers of pair columns. */
enum { ECO_PAIR_X, ECO_PAIR_Y, ECO_PAIR_SQUARED, ECO_PAIR_SPECIES, ECO_PAIR_FIRST_SHARED };

/* A column that all the seen species have. */
typedef struct {
  const eco_column *like; /* NULL for one that has no name */
  int *numbers;           /* by species */
} eco_shared_column;

typedef struct {
  eco_expr range, inner, angle, nearest, where, weight; /* all but the range may be ECO_ABSENT */
  eco_guard where_blame, weight_blame;
} eco_sight_limits;

typedef struct {
  eco_plan *plan;
  int observer;
  ECO_LIST(int) seen; /* in order of name */
  ECO_LIST(eco_shared_column) shared;
  int tag, born, female; /* among those; the last two may be 0 */
  uint64_t stream;
  bool with_self, for_act;
  const int *unless;                    /* by species; see eco_sight_pass_over */
  const struct eco_remembering *memory; /* what it looks over, in place of any species; or NULL */
  bool blocked;                         /* by opaque obstacles, and hills where those hide */

  /* Set by eco_sight_finish. */
  eco_sight_limits limits;
  eco_probe *probe;
  eco_expr range, usual_range; /* the latter is shared, and good only for tuning */
  bool narrowed, filtered, weighted, draws, has_crowding;
  eco_crowding crowding;
  eco_program pairs; /* gives `where` and `weight` */
  int where_guard, weight_guard;
} eco_sight;

/* `names` is one species or a list of them. Returns NULL after an error. */
eco_sight *eco_sight_begin(eco_plan *plan, const eco_species *observer, const eco_node *names,
                           uint64_t stream);

/* The same, with a flag for each species. */
eco_sight *eco_sight_of(eco_plan *plan, const eco_species *observer, const bool *named,
                        uint64_t stream);

bool eco_sight_sees(const eco_sight *sight, int species);

/* Defines `distance`, `bearing` and the neighbour's values as `prefix.x` and so on. */
void eco_sight_define_pair(eco_sight *sight, eco_scope *scope, const char *prefix);

void eco_sight_define_offset(const eco_sight *sight, eco_scope *scope); /* only the first two */

/* Defines `name.count` and the rest, but for the focus's own values. */
void eco_sight_define_readings(const eco_sight *sight, const char *name, eco_scope *scope,
                               eco_expr distance);

/* From the keys `nearest`, `where` and `weight`. */
eco_sight_limits eco_sight_read_limits(const eco_reader *pairs);

/* Those in whom this column is not 0 are passed over, before any formula. The column 0 stands for
 * none. */
void eco_sight_pass_over(eco_sight *sight, int column);

/* Defines the values of the agent that `species` and `row` pick out; 0 where they pick nobody. */
void eco_sight_define_agent(eco_sight *sight, eco_scope *scope, const char *prefix,
                            eco_expr species, eco_expr row);

/* Any of its columns, by its number in the first species. */
eco_expr eco_sight_fetch_column(const eco_sight *sight, int column, eco_referent agent);

/* Its position, for the column ECO_X, or its velocity, for ECO_VX. */
eco_vector eco_sight_fetch_vector(const eco_sight *sight, int column, eco_referent agent);

bool eco_sight_finish(eco_sight *sight, const eco_sight_limits *limits);

/* Another that sees the same species, and is yet to be finished; or NULL after an error. Its pairs
 * have the same terms. */
eco_sight *eco_sight_again(const eco_sight *sight, uint64_t stream);

/* Likewise any column of the neighbour, before the sight is finished. */
eco_expr eco_sight_pair_column(eco_sight *sight, int column);

/* Likewise: another that sees the same agents, and weighs them by any column of theirs, or NULL
 * after an error; and any column of the focus. */
eco_sight *eco_sight_weighed_by(const eco_sight *sight, int column);
eco_referent eco_sight_focus(const eco_sight *sight);
eco_expr eco_sight_focus_column(const eco_sight *sight, int column);

eco_expr eco_sight_reading(const eco_sight *sight, eco_seen reading);
eco_vector eco_sight_vector(const eco_sight *sight, eco_seen x);
eco_expr eco_sight_weight(const eco_sight *sight); /* the total; the count where none is given */
eco_vector eco_sight_mean(const eco_sight *sight, eco_vector sum);
eco_vector eco_sight_focus_velocity(eco_sight *sight);

/* The sum of crowding by those nearer than `within`. */
eco_vector eco_sight_crowding(eco_sight *sight, eco_expr within, eco_crowding crowding);

/* The angle of `offset` from the way the observer faces, positive to the left. */
eco_expr eco_sight_bearing(const eco_sight *sight, eco_vector offset);

typedef bool eco_look_kernel(const eco_sight *sight, eco_frame *frame, const eco_span *args,
                             float *const *outputs);
ECO_DECLARE_KERNEL(eco_look_kernel, eco_look)

#endif

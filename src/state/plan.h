/* The plan of a world: its ground, its species and their columns. Parts add to it while a scenario
 * is compiled, and it never changes afterwards.
 *
 * The columns are the registry of agents' state. Allocating, sorting, hashing and reading by name
 * all walk it, so a part that adds a column gets those for nothing. */
#ifndef ECO_STATE_PLAN_H
#define ECO_STATE_PLAN_H

#include "base/limits.h"
#include "expr/program.h"
#include "expr/read.h"
#include "state/edges.h"

/* Every species begins with these. For tags, see ids.h. */
enum { ECO_TAG, ECO_X, ECO_Y, ECO_VX, ECO_VY };

typedef enum {
  ECO_BODY,
  ECO_TRAIT,
  ECO_DRIVE,
  ECO_STATE,
  ECO_PRIVATE, /* a part's own; its name has a space, so no user's name can clash with it */
  ECO_FORM     /* its size and its stage of life, which follow from the rest */
} eco_column_role;

/* Each takes 32 bits for an agent, so sorting, hashing and the kernels treat all alike. */
typedef enum {
  ECO_REAL,
  ECO_LONG_REAL, /* 64 bits: the nearest float here, and the column `remainder`; see long_reals.h */
  ECO_INTEGER,
  ECO_REFERENCE /* to another agent; see references.h */
} eco_column_type;

/* What a reference of the newborn is. */
typedef enum {
  ECO_TO_NOBODY,
  ECO_TO_MOTHER,
  ECO_TO_FATHER,
  ECO_AS_MOTHERS,
  ECO_TO_FOREBEAR /* the mother; or if she has yet to come into her own legacy, its source. The next
                     column is the share that is `inherited` */
} eco_birth_link;

typedef struct {
  const char *name;
  eco_column_role role;
  eco_column_type type;
  int remainder;
  eco_dimension dimension;
  eco_expr start;         /* on release; ECO_ABSENT for one that the placement sets */
  eco_expr next;          /* after a step; ECO_ABSENT for one that stays as it is */
  eco_expr fading;        /* the e-folds that its half-life takes off in a step; or ECO_ZERO */
  eco_expr least, most;   /* or ECO_ABSENT */
  eco_expr_list assigned; /* what acts, parents and placements may set it to */
  eco_dimension written_dimension; /* of a trait's formula, where its units tell */
  eco_program starter;             /* computes `start` */
  int codes; /* where it holds one of a few numbers from 0, which a snapshot must keep to: how many
              */
  int sire_of; /* the column whose value in the father of her young a mother keeps here; or 0 */
  bool may_be_unsaved; /* a snapshot of 0.1.0 lacks it, so it is then 0; and a 0 is not hashed */
  bool pinned;         /* a drive that is a bare number, which it takes again at every step */
  bool early;          /* it is private, and yet starts in `trait_order` */
  bool of_place;       /* it goes back to 0 when the agent is carried off */
  eco_birth_link birth_link;
  bool learnt;
  eco_expr inherited; /* how much of the way from `start` to their mother's the young begin; or
                         ECO_ZERO */
} eco_column;

/* Says that a species' index will be asked about this range, for each agent of `observer`. */
typedef struct {
  int observer;
  eco_expr range; /* shared */
  bool for_act;   /* it is asked only between moving and acting */
  bool own;       /* only to keep the observer's own rows near each other */
} eco_lookout;

/* What a field's grid will be, once the parameters are known; see eco_field_grid. */
typedef struct {
  eco_vector cell;
  eco_expr columns, rows;
  eco_expr underfoot; /* the number of the cell that an agent stands on */
} eco_grid_formulas;

typedef ECO_LIST(const char *) eco_names;

/* A cause of death that a part brings with it. */
typedef struct {
  const char *cause;
  eco_expr when;
} eco_fate;

/* A species, or a field; see field.h. */
typedef struct {
  const char *name;
  const char *borrowed_name; /* what the file that it is `like` calls it, or NULL */
  int index;
  eco_site site;
  ECO_LIST(eco_column) columns;
  ECO_LIST(int) trait_order; /* columns, each after those that it is drawn from */
  ECO_LIST(int) start_order; /* likewise, all but the id */
  ECO_LIST(eco_lookout) lookouts;
  eco_names states, stages;
  eco_name_index state_numbers;
  eco_grid_formulas grid; /* of a field */

  eco_expr count, time, dt;
  eco_expr think;           /* the time between its thoughts: a whole number of `dt` */
  eco_expr thinking;        /* whether it thinks in this step */
  eco_expr longest_think;   /* that, for one that is `far` */
  int missed_column;        /* the thoughts that it has missed by being so; or 0 */
  eco_expr thoughts, since; /* the thoughts that this one stands for, and their time */
  eco_expr steepest; /* the square of the steepest rise that it can cross; or ECO_ZERO, for any */
  eco_expr tile;     /* the side of the tiles that it keeps to; or ECO_ZERO */
  const struct eco_motion_part *motion; /* or NULL */
  int motion_column;                    /* the first of its motion's own; or 0 */
  bool keeps_to_tiles;                  /* it stands only on the free tiles of the floor */
  bool seldom_sought; /* it is indexed only while some that look for it are alive */
  bool referred_to;   /* its rows are kept filed by tag */
  int female_column;  /* or 0, where it has no sexes */
  bool shuns_water, flies, solid, opaque;
  int size_column, stage_column; /* or 0 */
  eco_expr radius;               /* of its body */
  eco_expr eye_height;
  int state_column, birth_column; /* each is the first of two columns; or 0 */

  const char *gauge;                  /* the drive to show over each; or empty */
  const struct eco_body_model *model; /* or NULL */
  ECO_LIST(eco_fate) fates;
  eco_vector position, velocity, facing;
  eco_expr speed, heading;
  int facing_column; /* east, with north after it; 0 where it never stops, so its velocity tells */
  eco_scope scope;   /* its own values, as the step begins */
  eco_scope shown; /* those readings of its parts that others can read too, as `other.home.count` */
  eco_scope innate; /* those of them that are known before its traits are */
} eco_species;

/* A rule of a brain, or an act of a species that has one. The counts are of agents, and run from
 * when the world was created or loaded. */
typedef struct {
  int species;
  const char *rule;
  const char *file;
  int line;
  int64_t considered, fired;
  bool thought; /* some agent of the species has had a turn */
  bool allowed; /* no parameter switches it off */
} eco_usage;

/* See usage.h. */
typedef struct {
  eco_usage info;
  eco_expr allowed; /* by the parameters */
} eco_counted_rule;

/* What a part has compiled, kept where its other files can find it. */
typedef struct {
  const void *key; /* any address that is the part's own, such as its table's */
  void *data;
} eco_attachment;

/* An amount that a pool publishes for measures, which know it as `OWNER.NAME`. */
typedef struct {
  const char *owner, *name;
  eco_expr input;
  eco_dimension dimension;
} eco_published;

typedef struct {
  eco_graph graph;
  const eco_node *scenario; /* with no `like` left in it */
  eco_scope scope;          /* parameters, the clock, the world's size and the species' counts */
  eco_scope land;   /* those, and the terrain and zones here: these are known from the start */
  eco_scope ground; /* those, and the fields underfoot */
  eco_expr tick_length;
  eco_expr now; /* an input: the time that a step arrives at, where `time` is the one it left */
  eco_edges edges;
  eco_vector size;
  eco_species *species;
  const eco_species *terrain; /* one of the fields, or NULL */
  eco_expr water;             /* its level */
  struct eco_layout *layout;  /* see space/layout.h */
  ECO_LIST(eco_attachment) attachments;
  ECO_LIST(eco_published) figures;
  ECO_LIST(const struct eco_pool *) pools;
  ECO_LIST(struct eco_overlay) overlays;
  eco_expr_list fixed; /* values that parts need to stay as they are for a whole run */
  bool hills_hide;
  bool has_gaps;                       /* a layer gives what is not a number where it has no data */
  bool has_obstacles, has_cover;       /* the latter: some block sight */
  int species_count, population_count; /* fields come after the species */

  /* Wherever species take turns, they do so in this order, so the file's order changes nothing. */
  int *by_name;
  ECO_LIST(const char *) event_kinds;
  ECO_LIST(eco_error) warnings;
  ECO_LIST(eco_counted_rule) usages;

  /* While compiling: a data file, to be read as this kind; or NULL after an error. */
  struct eco_data *(*fetch)(void *context, const eco_node *name, const char *kind);
  void *fetch_context;
} eco_plan;

extern const eco_builtin eco_world_names[], eco_agent_names[]; /* each ends with an empty one */

/* The attachment with this key; or NULL. */
static inline void *eco_plan_attachment(const eco_plan *plan, const void *key) {
  for (int i = 0; i < plan->attachments.count; i++)
    if (plan->attachments.items[i].key == key) return plan->attachments.items[i].data;
  return NULL;
}

/* The same, but one of `size` zeros is made if there is none. Returns NULL after an error. */
void *eco_plan_attach(eco_plan *plan, const void *key, size_t size);

/* Returns the input that the pool is to write. */
eco_expr eco_plan_add_figure(eco_plan *plan, const char *owner, const char *name,
                             eco_dimension dimension);

/* Gives a species its first columns and its scope. */
void eco_species_begin(eco_plan *plan, eco_species *species, bool can_stop);

/* Returns the new column's number, or 0 after an error. A trait or drive joins the scope. */
int eco_species_add_column(eco_plan *plan, eco_species *species, const char *name,
                           eco_column_role role, eco_site site);
int eco_species_find_column(const eco_species *species, const char *name); /* or -1 */

/* Gives it a name that its traits can use too. */
void eco_species_define_innate(eco_plan *plan, eco_species *species, const char *prefix,
                               const char *name, eco_value value);

/* Defines a formula of its columns in `scope`, and lets others read it. */
void eco_species_show(eco_plan *plan, eco_species *species, eco_scope *scope, const char *prefix,
                      const char *name, eco_expr value, eco_dimension dimension);

/* A new scope round the species' own, for what a sense can tell of any place, so that the other
 * senses can use it. Returns NULL after an error. */
eco_scope *eco_species_widen_scope(eco_plan *plan, eco_species *species);

/* Has the column start next, of those that start with the traits. */
void eco_species_start_early(eco_plan *plan, eco_species *species, int column);

/* The number of the state, or 0 after an error. */
int eco_species_find_state(const eco_species *species, const eco_node *name, eco_error *error);

bool eco_species_add_state(eco_plan *plan, eco_species *species, const char *name);

/* Adds a private column for each of `words`, named after `owner`. Returns the first, or 0. */
int eco_species_add_notes(eco_plan *plan, eco_species *species, const char *owner,
                          const char *const *words, int count);

/* A name for the columns of a part that a species may have several of. */
const char *eco_numbered_name(eco_plan *plan, const eco_species *species, const char *part);

/* What a value is for a typical agent of the species; see eco_typical. */
eco_expr eco_usual_value(eco_graph *graph, const eco_species *species, eco_expr value);

/* Keeps the parameters that `value` follows from as they are during a run, and returns it. */
eco_expr eco_plan_fix(eco_plan *plan, eco_expr value);

/* Refuses a side of cell that makes more than `most` of them. */
void eco_plan_limit_cells(eco_plan *plan, eco_expr side, int most, eco_site site);

/* Takes the column's range from the record's key `range`. */
void eco_column_read_range(eco_column *column, const eco_reader *reader);

/* Holds `value` within the column's range. */
eco_expr eco_column_hold(eco_graph *graph, const eco_column *column, eco_expr value);

static inline eco_expr eco_column_value(eco_graph *graph, int column) {
  return eco_leaf(graph, ECO_OP_COLUMN, (uint64_t)column);
}

static inline eco_vector eco_plan_here(eco_plan *plan) {
  return (eco_vector){eco_column_value(&plan->graph, ECO_X), eco_column_value(&plan->graph, ECO_Y)};
}

/* What a formula of a place is at another point. */
eco_expr eco_plan_elsewhere(eco_plan *plan, eco_expr value, eco_vector at);

/* Fails when a user's name is the language's, the engine's, or one that `scope` has already. */
bool eco_plan_claim_name(eco_plan *plan, const eco_scope *scope, const char *name, eco_site site);

/* The species that `name` means to `asker`, which may be NULL. Returns -1 after an error. */
int eco_plan_find_species(const eco_plan *plan, const eco_species *asker, const char *name,
                          eco_site site);

ECO_PRINTF(3) void eco_plan_warn(eco_plan *plan, eco_site site, const char *format, ...);

int eco_plan_event_kind(eco_plan *plan, const char *name);

static inline bool eco_meets_obstacles(const eco_plan *plan, const eco_species *species) {
  return plan->has_obstacles && !species->flies;
}

/* From one point to another, the shorter way on a torus. */
eco_vector eco_plan_offset(eco_plan *plan, eco_vector from, eco_vector to);

/* A position wrapped round a torus, or held within the walls. */
eco_vector eco_plan_confine(eco_plan *plan, eco_vector position);

#endif

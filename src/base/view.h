/* What the lab and the reports show, beyond the public headers. None of it is exported, so it may
 * change from one release to the next. */
#ifndef ECO_BASE_VIEW_H
#define ECO_BASE_VIEW_H

#include "ecotone/core.h"

/* Gives `sink` a text file as UTF-8 with plain line ends, however an editor saved it. */
bool eco_text_decode(const char *name, const void *bytes, size_t size, eco_sink *sink,
                     void *context, eco_error *error);

/* ---- The shape of a brain ---- */

/* A way from one state to another. */
typedef struct {
  int from, to;     /* `from` is -1 for one that interrupts any state */
  const char *when; /* as the scenario has it; empty for a time-out */
  bool drawn;       /* it is a follow-on, which is chosen by its odds */
} eco_transition_info;

/* A node of a brain in which preferences flow. */
typedef struct {
  const char *name;
  const int *above; /* the nodes that it draws from, which all come before it */
  int above_count;
  int state; /* or -1, for one that is not an activity */
} eco_node_info;

typedef struct {
  const eco_transition_info *transitions;
  int transition_count;
  const eco_node_info *nodes;
  int node_count;
  const char *gauge;  /* the drive to show over each; or empty */
  const int *noticed; /* the species that its senses take in */
  int noticed_count;
} eco_mind_info;

/* `species` must be in range. */
const eco_mind_info *eco_model_mind(const eco_model *model, int species);

/* ---- What parts hold, and how they have been used ---- */

/* A sketch shows what a part holds, such as ground types, scent or mental maps, as strokes. */
typedef struct {
  enum {
    ECO_BOX,  /* from one corner to the other; `size` is its height, or 0 */
    ECO_LINE, /* `size` is 1 for a thin one */
    ECO_DOT,  /* it is drawn at one size, however near */
    ECO_RING  /* `size` is its radius */
  } shape;
  const char *label;  /* what it is, for a legend */
  const char *colour; /* #rrggbb; or NULL, for its owner's */
  uint64_t owner;
  double x, y, to_x, to_y, size;
  double faded; /* from 0 to 1 */
} eco_stroke;

typedef void eco_pen(void *context, const eco_stroke *stroke);

/* The name of a sketch; NULL for an index out of range. */
const char *eco_model_sketch(const eco_model *model, int index);

/* `owner` is the id of the agent whose things to draw, or ECO_ANYONE. */
void eco_world_sketch(const eco_world *world, int index, uint64_t owner, eco_pen *pen,
                      void *context);

/* How often agents have been found in each of some places. */
typedef struct {
  const char *name, *doc;
  int count,
      across; /* `across` is 0, unless the places are a grid, row by row from the north-west */
  const char *const *places; /* their names, where they are not a grid */
  const int64_t *counts;     /* valid until the next step */
  const double *observed;    /* or NULL */
  double error; /* the mean absolute difference, with the counts scaled to the observed total; or
                   NaN */
} eco_occupancy;

/* Returns false when `index` is past the last. */
bool eco_world_occupancy(const eco_world *world, int index, eco_occupancy *occupancy);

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

/* Returns false when `index` is past the last. */
bool eco_world_usage(const eco_world *world, int index, eco_usage *usage);

/* ---- Why an agent does what it does ---- */

typedef struct {
  const char *name;
  bool drive;                /* or else a trait */
  double value, least, most; /* the ends are infinite where it has no range */
} eco_inner_value;

typedef struct {
  const char *name;
  double range, angle; /* of its view; both 0 for a sense that has none of its own */
  double count;
  double x, y; /* from the agent to the focus, when the count is not 0 */
} eco_percept;

typedef struct {
  const char *rule; /* such as "cohere herd" */
  double x, y;      /* its share of the acceleration that steering asks for */
} eco_pull;

typedef struct {
  const eco_inner_value *values;
  const eco_percept *percepts;
  const eco_pull *pulls;
  int value_count, percept_count, pull_count;
  int state;          /* -1 with no brain */
  const double *odds; /* by state: the chance that it follows, if this one is completed now */
  const double *preferences; /* by node */
} eco_explanation;

/* Its values and state as they are, and what it will sense and how it will steer if it thinks in
 * the next step. This changes nothing, and is valid until the next explanation. */
bool eco_world_explain(eco_world *world, int species, uint64_t id, eco_explanation *explanation,
                       eco_error *error);

enum { ECO_BY_NEARNESS, ECO_BY_ASSOCIATION, ECO_BY_AFFINITY, ECO_BY_NEWS, ECO_BY_WHIM, ECO_SCORES };

/* Why the guide chose a stop. */
typedef struct {
  double scores[ECO_SCORES];       /* times their weights */
  const char *rival, *rival_place; /* the pair that came second; or empty */
  double rival_score;
} eco_stop_choice;

/* `index` must be that of a stop. */
eco_stop_choice eco_world_tour_choice(const eco_world *world, int index);

/* ---- Where the time goes ---- */

/* From now on, each stage of each step is timed by this clock. */
bool eco_world_time_with(eco_world *world, double (*now)(void), eco_error *error);

typedef struct {
  const char *stage;
  const char *species; /* or a field; empty for work that they share */
  double seconds;
} eco_timing;

/* Returns false when `index` is past the last. */
bool eco_world_timing(const eco_world *world, int index, eco_timing *timing);

/* ---- Statistics ---- */

/* The ends of the 95% interval are NaN where there are too few values, and may be infinite. */
typedef struct {
  double value, low, high;
  int64_t count;
} eco_estimate;

/* Runs of one model with two values of a parameter, seed by seed. The other parameters are as in
 * `world`. */
typedef struct {
  const eco_world *world;
  int parameter;
  double values[2];
  int outcome;           /* counts through the kinds of event, the species and the measures */
  const double *runs[2]; /* NaN for none */
  size_t seeds;
} eco_inquiry;

/* Gives the two means and the second less the first, with the intervals that a study would. */
bool eco_inquiry_answer(const eco_inquiry *inquiry, eco_estimate answers[3], eco_error *error);

#endif

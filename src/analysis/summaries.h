/* Summaries: the functions, such as mean(deer, speed), that turn a species into one number. */
#ifndef ECO_ANALYSIS_SUMMARIES_H
#define ECO_ANALYSIS_SUMMARIES_H

#include "analysis/group.h"
#include "expr/parse.h"
#include "state/state.h"

typedef struct eco_summary eco_summary;

typedef struct {
  eco_surveyor surveyor;
  eco_buffer values;
} eco_summary_room;

/* What a summary is taken over. Only the agents that meet its condition are in it. */
typedef struct {
  eco_group group;
  const float *values;
  double setting;
  eco_surveyor *surveyor;
  eco_error *error;
  const eco_population *population;
  const int32_t *rows;
  const void *subject; /* what its `read_part` gave */
} eco_sample;

/* For a summary that takes in more than one species. */
typedef struct {
  const void *subject; /* what its `read` gave */
  const eco_state *state;
  eco_buffer *room;
  eco_surveyor *surveyor;
  eco_error *error;
} eco_survey;

/* What a summary can come to; see model/extents.h. */
typedef enum {
  ECO_GIVES_AN_AMOUNT, /* anything from 0 up */
  ECO_GIVES_A_SHARE,
  ECO_GIVES_THE_COUNT,
  ECO_GIVES_GROUPS,
  ECO_GIVES_A_SUM,
  ECO_GIVES_A_MEAN,
  ECO_GIVES_ONE_VALUE,
  ECO_GIVES_A_SPREAD,
  ECO_GIVES_ANYTHING
} eco_summary_extent;

typedef struct {
  const char *name, *arguments, *doc;
  enum { ECO_OF_AGENTS, ECO_OF_A_VALUE, ECO_WITH_A_SETTING, ECO_OF_THE_WORLD } form;
  double (*compute)(const eco_sample *sample);

  /* Instead, for one of the world. The first reads its arguments. */
  const void *(*read)(eco_plan *plan, eco_parser *parser);
  double (*survey)(const eco_survey *survey);

  eco_summary_extent gives;
  eco_dimension dimension; /* where it is not that of a value */

  /* For one of some part of the agents, such as their genes: reads what follows the species. */
  const void *(*read_part)(eco_plan *plan, int species, eco_parser *parser, eco_site site);
} eco_summary_kind;

extern const eco_summary_kind eco_summary_kinds[]; /* ends with an empty one */

struct eco_summary {
  const eco_summary_kind *kind;
  int species;
  eco_expr result;           /* an input */
  eco_expr setting;          /* shared */
  eco_expr value, condition; /* of each agent */
  const void *subject;       /* of a survey */
  eco_program program;       /* gives the condition, then the value or the way it faces */
};

typedef struct {
  eco_plan *plan;
  const eco_scope *const *species_scopes;
  ECO_LIST(const eco_summary_kind *) kinds; /* lists of them, or NULLs */
  ECO_LIST(eco_summary) all;
  eco_expr *event_totals; /* inputs, by kind */
  eco_scope scope;        /* in which expressions may call summaries; each call adds one to `all` */
} eco_summaries;

/* A shared value, and the summaries that it is computed from. */
typedef struct {
  eco_expr value;
  ECO_LIST(int) summaries;
  eco_dimension dimension; /* where its units tell */
} eco_query;

/* Or NULL. `hint` may be NULL. */
const eco_summary_kind *eco_summary_kind_named(const eco_summaries *summaries, const char *name,
                                               eco_hint *hint);

/* `kinds` must be filled in first. */
bool eco_summaries_begin(eco_summaries *summaries, eco_plan *plan,
                         const eco_scope *const *species_scopes);

/* The summary whose result is this input; or NULL. */
const eco_summary *eco_summary_giving(const eco_summaries *summaries, eco_expr input);

/* Fills in the query's list, from its value. */
bool eco_summaries_needed(const eco_summaries *summaries, eco_query *query);

/* Gives NaN where there is no finite value. No agent is changed. */
double eco_summaries_ask(const eco_summaries *summaries, const eco_query *query, eco_state *state,
                         eco_summary_room *room, eco_error *error);
void eco_summary_room_free(eco_summary_room *room);

#endif

/* The model: a compiled scenario. It never changes, and all of it lives in one region. */
#ifndef ECO_MODEL_MODEL_H
#define ECO_MODEL_MODEL_H

#include "analysis/occupancy.h"
#include "analysis/summaries.h"
#include "import/raster.h"
#include "model/reuse.h"
#include "model/timeline.h"
#include "parts/act/acts.h"
#include "parts/brain/brain.h"
#include "parts/environment/calendar.h"
#include "parts/life/life.h"
#include "parts/sense/senses.h"
#include "parts/steer/steer.h"
#include "space/cover.h"

/* What a parameter can stand for in real tracks. */
typedef enum {
  ECO_FOR_NOTHING,
  ECO_FOR_ARENA_WIDTH,
  ECO_FOR_ARENA_DEPTH,
  ECO_FOR_ROUND_ARENA,
  ECO_FOR_ANIMALS,
  ECO_FOR_INDIVIDUALITY,
  ECO_FOR_TRACKER_JITTER
} eco_stands_for;

typedef struct {
  eco_parameter_info info;
  eco_expr input;
  eco_dimension dimension;
  const char *written_unit; /* the one that the scenario gives its value in, such as "/day" */
  double written_scale;     /* one of those, in metres, seconds and radians */
  eco_stands_for stands_for;
  bool offered;           /* for fitting */
  double fit[2];          /* and within what range */
  ECO_LIST(double) draws; /* what else its value may truly be */
} eco_parameter;

/* A program that gives the next value of each of `written`. */
typedef struct {
  eco_program program;
  ECO_LIST(int) written;
} eco_pass;

/* What a species does. The plan has what it is. */
typedef struct {
  eco_species_info info;
  eco_mind_info mind;
  eco_senses senses;
  eco_scope at_birth;
  eco_expr active, top_speed;
  eco_expr speed_limit;     /* of its body, whatever it is doing */
  eco_release first, added; /* at the start; one by one, from outside */

  eco_decision decision;

  eco_pass step;  /* sense, feel, decide, steer and move */
  eco_pass coast; /* only move, between thoughts */
  eco_pass led;   /* only move, at a velocity from outside */
  eco_program speed, heading;
  eco_program thinks; /* where it has `far`: whether each agent thinks now */

  eco_shares shares;
  eco_program reasons; /* see reasons.h */
  int reason_count;
  eco_program percepts; /* see percepts.c */
  eco_field_info field; /* for a field, in place of `info` */
} eco_behaviour;

typedef struct {
  eco_measure_info info;
  eco_query query;
  bool averaged; /* by a study, over the run */
} eco_measure;

struct eco_model {
  eco_region region;
  eco_library library;
  eco_model_info info;
  eco_plan plan;
  eco_raster raster;      /* of the terrain, when it has a file */
  const eco_cover *cover; /* or NULL, where the scenario names none */
  ECO_LIST(eco_parameter) parameters;
  eco_expr time; /* an input */
  eco_interval duration, record_every;
  int step_division;         /* what every step and period has been divided by, to check them */
  eco_behaviour *behaviours; /* by species */
  eco_acts acts;
  eco_timeline timeline;
  eco_summaries summaries;
  ECO_LIST(const eco_tally *) occupancies;
  ECO_LIST(eco_measure) measures;
  eco_scope query_scope;

  uint64_t digest; /* of all in the scenario that can change a result */
};

extern const eco_table eco_scenario_table, eco_parameter_table, eco_species_table, eco_field_table,
    eco_terrain_table, eco_measure_table;
extern const eco_builtin eco_measure_names[];
extern const char *const eco_edge_names[];

/* Colours that colour-blind readers can tell apart. */
enum { ECO_PALETTE_SIZE = 8 };
const char *eco_palette_colour(int number);

/* Refuses a scenario or study whose `format` is not ours. */
bool eco_check_format(const eco_node *root, eco_error *error);

/* In each of these, `reader` is on the scenario's own record. */
bool eco_parameters_build(eco_model *model, const eco_reader *reader);
bool eco_all_species_name(eco_model *model, const eco_reader *reader);
bool eco_all_species_declare(eco_model *model, const eco_reader *reader);
bool eco_all_species_build(eco_model *model, const eco_reader *reader);
bool eco_terrain_load(eco_model *model, const eco_reader *reader);
bool eco_terrain_assemble(eco_model *model, const eco_reader *reader, int index);
bool eco_field_assemble_begin(eco_model *model, const eco_reader *reader, const eco_node *name,
                              int index);
bool eco_field_assemble(eco_model *model, const eco_reader *reader, int index);
bool eco_occupancies_build(eco_model *model, const eco_reader *reader);
bool eco_measures_build(eco_model *model, const eco_reader *reader);

/* A time that must be a whole number of `unit`, and is one by default. */
eco_expr eco_read_interval(const eco_reader *reader, const char *name, eco_expr unit);

/* The key `period` of a species or a field. */
eco_expr eco_read_period(const eco_model *model, const eco_reader *reader);

/* As eco_model_compile, with the step and every period divided. */
eco_model *eco_model_compile_finer(const char *name, const eco_loader *loader,
                                   const eco_allocator *allocator, int step_division,
                                   eco_error *error);

/* Compiles what the parts have put in the columns. */
bool eco_behaviour_compile(eco_graph *g, eco_species *species, eco_behaviour *behaviour);

bool eco_percepts_compile(eco_plan *plan, const eco_species *species, eco_behaviour *behaviour);

/* Compiles a formula that may use all that a measure may, and the measures by name. This is the one
 * change that a compiled model allows, and only before it has a world. */
bool eco_model_add_query(eco_model *model, const eco_node *formula, eco_query *query,
                         eco_error *error);
bool eco_query_compile(eco_model *model, const eco_node *formula,
                       eco_query *query); /* while compiling */

/* Marks the parameters that are `fixed` or `initial`. */
bool eco_parameters_fix(eco_model *model);

int eco_parameter_find(const eco_model *model, const char *name, eco_site site,
                       eco_error *error);                                    /* or -1 */
int eco_parameter_standing_for(const eco_model *model, eco_stands_for what); /* or -1 */

/* A value as the scenario would write it: by name, or as a number of its `written_unit`. */
typedef struct {
  char text[ECO_MAX_NAME + 1];
} eco_written;

eco_written eco_parameter_write(const eco_parameter *parameter, double value, int digits);

/* Whether the text is a bare number for a parameter that is written in days, say, and not seconds.
 */
bool eco_parameter_is_misread(const eco_parameter *parameter, const char *text, eco_error *warning);

/* On the command line, that is refused. */
bool eco_parameter_check_typed(const eco_parameter *parameter, const char *text, eco_site site,
                               eco_error *error);

bool eco_parameter_check(const eco_parameter *parameter, double value, eco_status status,
                         eco_site site, eco_error *error);
bool eco_parameter_check_live(const eco_parameter *parameter, eco_site site, eco_error *error);

#endif

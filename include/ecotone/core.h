/* The Ecotone core: compile a scenario to a model, make worlds of it, step them and read them.
 *
 * The core needs only the C library. It opens no files, starts no threads, keeps no globals and
 * prints nothing; ecotone.h adds files and threads. A model never changes, so any number of
 * threads may share one. A world belongs to one thread at a time, and its model must outlive it.
 *
 * A function that takes an eco_error needs one. It clears it, and if it fails, fills it in and
 * returns false, NULL or -1.
 * Quantities are in metres, seconds and radians. A later release may add fields to the end of a
 * structure, so fill them in by name. */
#ifndef ECOTONE_CORE_H
#define ECOTONE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

const char *eco_version(void);

/* ---- Errors ---- */

typedef enum {
  ECO_OK,
  ECO_BAD_INPUT,  /* a scenario, a setting or an argument is wrong */
  ECO_RUN_FAILED, /* a value stopped being finite, or passed a limit, during a run */
  ECO_NO_MEMORY,
  ECO_IO_FAILED
} eco_status;

typedef struct {
  eco_status status;
  int line, column; /* from 1; 0 when the error has no place in a file */
  char file[1024];  /* empty when it concerns no file */
  char message[1024];
} eco_error;

/* ---- What the host lends ---- */

/* Wherever one is asked for, NULL means malloc and free. */
typedef struct {
  void *(*allocate)(void *context, size_t size);
  void (*release)(void *context, void *block);
  void *context;
} eco_allocator;

/* Takes bytes that are being written, and returns false if it cannot. */
typedef bool eco_sink(void *context, const char *bytes, size_t size);

typedef void eco_task(void *data, int index, int worker);

/* A parallel-for. `run` calls `task` once for each index below `count` and returns when all are
 * done. Calls that overlap in time must have different values of `worker`, all below `workers`. */
typedef struct {
  void (*run)(void *context, eco_task *task, void *data, int count);
  void *context;
  int workers;
} eco_jobs;

/* ---- Documents: the tree that a YAML or JSON reader finds in a file ---- */

typedef struct eco_document eco_document;

typedef enum {
  ECO_TOKEN_TEXT,   /* any scalar, numbers too */
  ECO_TOKEN_QUOTED, /* a scalar whose text begins one column after its position */
  ECO_TOKEN_NULL,
  ECO_TOKEN_LIST,
  ECO_TOKEN_MAP, /* keys and values follow in turn */
  ECO_TOKEN_END, /* closes the latest list or map */
  ECO_TOKEN_ALIAS
} eco_token_kind;

typedef struct {
  eco_token_kind kind;
  const char *text;   /* UTF-8: a scalar's text, or the anchor that an alias repeats */
  const char *anchor; /* a name for this value, or NULL */
  int line, column;
} eco_token;

eco_document *eco_document_create(const char *name, const eco_allocator *allocator,
                                  eco_error *error);
bool eco_document_add(eco_document *document, const eco_token *token, eco_error *error);
void eco_document_destroy(eco_document *document);

/* Fetches the document that the document called `from` knows as `name`. `from` is NULL for the
 * scenario itself. The core destroys what it is given. */
typedef struct {
  eco_document *(*load)(void *context, const char *name, const char *from, eco_error *error);
  void *context;

  /* Gives `sink` the bytes of a data file. An image is given as a binary PGM; and a text as UTF-8,
   * where the core is built alone. A name of several lines asks for a map, or for the file as it
   * is; see docs/formats.md. This may be NULL. */
  bool (*read)(void *context, const char *name, const char *from, eco_sink *sink,
               void *sink_context, eco_error *error);
} eco_loader;

/* ---- Models ---- */

typedef struct eco_model eco_model;

eco_model *eco_model_compile(const char *name, const eco_loader *loader,
                             const eco_allocator *allocator, eco_error *error);
void eco_model_destroy(eco_model *model);

typedef struct {
  const char *title, *doc, *source; /* empty when the scenario gives none */
  int parameter_count, species_count, measure_count, event_kind_count, warning_count, field_count;
} eco_model_info;

typedef struct {
  const char *name, *doc;
  const char *unit;           /* such as "m/s"; empty when the scenario gives none */
  const char *button;         /* for a time: the label of a button that sets it to now; or empty */
  const char *const *choices; /* the names of its values from 0, where it has any */
  int choice_count;
  double value, least, most;
  bool whole;
  bool ours;    /* the scenario's source leaves this value open */
  bool fixed;   /* it shapes the world, so it cannot change once a world exists */
  bool initial; /* it sets a starting count, a trait or the terrain, which a change leaves as they
                   are */
} eco_parameter_info;

typedef struct {
  const char *name, *colour;
} eco_stage_info;

typedef struct {
  const char *name, *doc;
  const char *colour;        /* #rrggbb */
  const char *const *states; /* the column `state` numbers these */
  int state_count;
  const eco_stage_info *stages; /* of life; the column `stage` numbers these */
  int stage_count;
  const char *shape;
  bool sized; /* it has the column `body.size` */
  bool solid, moves, flies;
  bool plant;                  /* it has the columns `radius`, `maturity` and `standing` */
  const char *pose;            /* "stand", "graze", "rest" or "dead" */
  const char *const *poses;    /* by state; the body's, where the state has none */
  const char *const *percepts; /* what eco_world_sense gives, in order */
  int percept_count;
} eco_species_info;

typedef struct {
  const char *name, *doc, *colour;
} eco_field_info;

typedef struct {
  const char *name, *doc, *formula;
} eco_measure_info;

/* These point into the model. They are NULL for an index out of range. */
const eco_model_info *eco_model_about(const eco_model *model);
const eco_parameter_info *eco_model_parameter(const eco_model *model, int index);
const eco_species_info *eco_model_species(const eco_model *model, int index);
const eco_measure_info *eco_model_measure(const eco_model *model, int index);
const eco_field_info *eco_model_field(const eco_model *model, int index);
const char *eco_model_event_kind(const eco_model *model, int index);

/* Each gives the index of what has that name. */
int eco_model_find_species(const eco_model *model, const char *name, eco_error *error);
int eco_model_find_state(const eco_model *model, int species, const char *name, eco_error *error);
int eco_model_find_percept(const eco_model *model, int species, const char *name, eco_error *error);

/* Something that is allowed, but is probably a mistake. Its status is ECO_OK. */
const eco_error *eco_model_warning(const eco_model *model, int index);

typedef struct {
  int parameter;
  double value;
} eco_setting;

/* Reads a value such as "35 m" for the parameter called `name`, and checks its unit and range. */
bool eco_model_read_setting(const eco_model *model, const char *name, const char *value,
                            eco_setting *setting, eco_error *error);

/* ---- Worlds ---- */

typedef struct eco_world eco_world;

typedef struct {
  uint64_t seed;
  const eco_setting *settings;
  int setting_count;
  const eco_jobs *jobs; /* NULL: the calling thread does all the work */
  const char *simd;     /* "scalar", "sse2", "avx2", "avx512" or "neon"; NULL: the widest */
  bool logged;          /* keep every intervention, for eco_world_save_replay */
} eco_world_options;

/* Seed 1, as on the command line, and nothing else. Options that are NULL mean these. */
eco_world_options eco_world_defaults(void);
eco_world *eco_world_create(const eco_model *model, const eco_world_options *options,
                            eco_error *error);
void eco_world_destroy(eco_world *world);

/* Moves the clock to the next tick at which anything is due. A world that has failed can still be
 * read, but takes no more steps. */
bool eco_world_step(eco_world *world, eco_error *error);

/* Whether the species takes the next step, and whether it also thinks in it. One with a long
 * `period` or `think_every`, or that is dormant, may not. */
bool eco_world_due(const eco_world *world, int species);
bool eco_world_thinks(const eco_world *world, int species);

/* From now on, the world draws as one with this seed would. */
void eco_world_reseed(eco_world *world, uint64_t seed);

double eco_world_parameter(const eco_world *world, int index);

typedef struct {
  uint64_t seed;
  int64_t steps, agent_steps;
  double time, next_time; /* now, and after the next step */
  double duration;        /* how long the scenario asks to be run */
  double record_every;    /* the time between rows of results that it asks for; 0 for every step */
  double width, height;
  const char *edges; /* "wall", "torus" or "open" */
  const char *simd;
  bool terrain, arena, building;
  double water; /* its level now; minus infinity where there is none */
} eco_world_info;

eco_world_info eco_world_about(const eco_world *world);

/* Whether the next step would fall after `time`. */
bool eco_world_reached(const eco_world *world, double time);

/* count = the count at step 0 + births - deaths. `released` is the timeline's share of births. */
typedef struct {
  int64_t count, births, deaths, released;
} eco_census;

eco_census eco_world_census(const eco_world *world, int species);

/* Each fills one entry for every living agent, and fails if there are more than `room`. The order
 * holds until the next step or intervention. `name` is x, y, vx, vy, heading, speed, state, stage,
 * body.size, a trait or a drive. */
bool eco_world_read_ids(const eco_world *world, int species, uint64_t *ids, size_t room,
                        eco_error *error);
bool eco_world_read(eco_world *world, int species, const char *name, float *values, size_t room,
                    eco_error *error);

typedef struct {
  double height;
  double east, north; /* how much it rises in a metre each way */
  bool water;
} eco_ground;

/* The ground at a point. With no terrain, it is flat and dry. */
eco_ground eco_world_ground(const eco_world *world, double x, double y);

/* The reference manual has the meaning of each, as `weather.NAME`. */
typedef struct {
  bool given; /* the scenario has a `weather` */
  double day, hour, sun, daylight, temperature, wind_east, wind_north, rain, fog;
} eco_weather;

eco_weather eco_world_weather(const eco_world *world);

typedef struct {
  double x, y, to_x, to_y, thickness;
  bool opaque, standing;
} eco_wall_info;

/* One straight stretch of wall, as it is now: the scenario's, and then the host's. Returns false
 * when `index` is past the last. */
bool eco_world_wall(const eco_world *world, int index, eco_wall_info *wall);

typedef struct {
  const char *name;
  double x, y, width, height; /* its centre, and its size */
  bool round;
} eco_zone_info;

/* A zone, where it is now; for polygons, the box round them. Returns false when `index` is past the
 * last. */
bool eco_world_zone(const eco_world *world, int index, eco_zone_info *zone);

typedef struct {
  int across, up;
  double cell;
  const float *levels; /* west to east, then south to north; valid until the next step */
} eco_cells;

/* All zero for an index out of range. */
eco_cells eco_world_field(const eco_world *world, int index);

/* Fills one entry for every measure: NaN where it has no value, as for the mean of nobody. */
bool eco_world_measure(eco_world *world, double *values, eco_error *error);

typedef struct {
  int kind, species, other_species; /* other_species is -1 when there is no other */
  uint64_t id, other_id;
  float x, y;
  const char *detail;
} eco_event;

/* The events of the latest step, valid until the next. */
const eco_event *eco_world_events(const eco_world *world, size_t *count);
int64_t eco_world_event_total(const eco_world *world, int kind);

/* A digest of the clock and of every agent. It is the same on every machine. */
uint64_t eco_world_hash(const eco_world *world);

/* ---- Interventions. A `logged` world keeps them. One refused as bad input changes nothing. ----
 */

bool eco_world_set(eco_world *world, eco_setting setting, eco_error *error);

/* Puts one new agent at a point that it can stand on, at rest unless its speed is constant. `id`
 * may be NULL. */
bool eco_world_add(eco_world *world, int species, double x, double y, uint64_t *id,
                   eco_error *error);

/* Puts an agent at such a point at once, whatever lies between. It keeps its velocity. One whose
 * body is solid may go anywhere in the world, and pushes aside the animals on its way. */
bool eco_world_move(eco_world *world, int species, uint64_t id, double x, double y,
                    eco_error *error);

/* It counts among the deaths, but is not an event and leaves no remains. */
bool eco_world_remove(eco_world *world, int species, uint64_t id, eco_error *error);

/* In its next step, the agent takes this velocity instead of steering. Its top speed, water and
 * obstacles still hold, and it senses, feels and acts as ever. */
bool eco_world_lead(eco_world *world, int species, uint64_t id, double vx, double vy,
                    eco_error *error);

/* At its next thought, the agent is in this state, whatever its brain would choose. It steers and
 * acts as that state says. */
bool eco_world_choose(eco_world *world, int species, uint64_t id, int state, eco_error *error);

/* ---- Brains of the host's own ---- */

/* Fills one entry for each of the species' `percepts`: the agent's body and traits, and what it
 * will sense and feel if it thinks in the next step. This changes nothing. */
bool eco_world_sense(eco_world *world, int species, uint64_t id, float *percepts, eco_error *error);

/* What is left as it comes is decided by the agent's own brain. */
typedef struct {
  int state; /* for eco_world_choose; it comes as -1 */
  bool led;  /* for eco_world_lead; it comes as false */
  double vx, vy;
} eco_action;

/* It is called on the thread that steps the world, and must not change the world itself. */
typedef void eco_brain(void *context, uint64_t id, const float *percepts, eco_action *action);

#define ECO_ANYONE UINT64_MAX

/* From now on, `brain` answers for the agent before each of its steps; NULL ends that claim.
 * ECO_ANYONE stands for all of the species that have no claim of their own, newcomers too. A wrong
 * answer fails the step as bad input, and the step can be tried again. Snapshots hold no claims. */
bool eco_world_claim(eco_world *world, int species, uint64_t id, eco_brain *brain, void *context,
                     eco_error *error);

/* ---- Guides, and the stories that they tell ---- */

typedef struct {
  const char *name, *title, *doc;
} eco_profile_info;

/* These are NULL for an index out of range, and for a scenario that has no guide. */
const eco_profile_info *eco_model_profile(const eco_model *model, int index);
const char *eco_model_topic(const eco_model *model, int index);
const char *eco_model_language(const eco_model *model);

/* These two are interventions. "The guide" is the living one with the lowest id. The first has her
 * begin a new tour with this profile, and brings her into the world if need be. The second has her
 * turn to a topic, when she has finished any sentence that she is saying. */
bool eco_world_choose_guide(eco_world *world, const char *profile, eco_error *error);
bool eco_world_ask_guide(eco_world *world, const char *topic, eco_error *error);

/* An intervention too. She breaks off, and her next stop is her answer to a question in a visitor's
 * own words, or says that she does not know. */
bool eco_world_question_guide(eco_world *world, const char *question, eco_error *error);

typedef struct {
  int profile; /* -1 when no guide lives */
  int species;
  uint64_t id;
  int stop_count; /* with any that she is on her way to */
  int line;       /* of the last stop, which she is saying; or -1 */
  bool walking, finished;
} eco_tour;

eco_tour eco_world_tour(const eco_world *world);

/* A line of a storyboard. One with no `element` opens or closes the story. */
typedef struct {
  const char *element, *text, *attitude, *gesture, *effect, *reason;
  const char *artefact; /* or empty */
} eco_stop_line;

typedef struct {
  const char *place;
  double time;     /* when she began it; NaN while she is on her way */
  double distance; /* that she had to walk */
  const eco_stop_line *lines;
  int line_count;
} eco_stop;

typedef struct {
  const char *name, *title;
  double x, y;
} eco_place_info;

/* What these give is valid until the next call of either. Both return
 * false, with no error, when `index` is past the last. */
bool eco_world_tour_stop(eco_world *world, int index, eco_stop *stop, eco_error *error);
bool eco_world_tour_place(eco_world *world, int index, eco_place_info *place, eco_error *error);

/* What the character with this profile answers. It needs no living guide, and changes nothing.
 * Only the reply's lines have a meaning; they last as those of a stop do. */
bool eco_world_interview(eco_world *world, const char *profile, const char *question,
                         eco_stop *reply, eco_error *error);

/* ---- Snapshots: a world and its scenario, as bytes that load on any machine ---- */

bool eco_world_save(const eco_world *world, eco_sink *sink, void *context, eco_error *error);

/* Compiles the scenario that is saved in a snapshot. */
eco_model *eco_snapshot_model(const void *bytes, size_t size, const eco_allocator *allocator,
                              eco_error *error);

/* `model` must be of the saved scenario. The world keeps its saved seed and parameters, and then
 * takes the settings in `options`. It cannot be `logged`. */
eco_world *eco_world_restore(const eco_model *model, const void *bytes, size_t size,
                             const eco_world_options *options, eco_error *error);

/* ---- Replays: a scenario, how its world began, and every intervention since ---- */

/* The world must have been created `logged`, and not reseeded. */
bool eco_world_save_replay(const eco_world *world, eco_sink *sink, void *context, eco_error *error);

typedef struct {
  int64_t steps;
  uint64_t hash;
} eco_replay_end;

eco_model *eco_replay_model(const void *bytes, size_t size, const eco_allocator *allocator,
                            eco_error *error);

/* A world, as the logged one began, that makes the logged interventions as it is stepped. `model`
 * comes from eco_replay_model. The seed and settings in `options` are ignored. `end` is where the
 * log was saved. */
eco_world *eco_world_replay(const eco_model *model, const void *bytes, size_t size,
                            const eco_world_options *options, eco_replay_end *end,
                            eco_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif

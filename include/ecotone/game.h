/* What a game, or any other host with a world of its own, needs beyond core.h. It is part of the
 * core.
 *
 * All that changes a world here is an intervention: a `logged` world keeps it, and one that is
 * refused as bad input changes nothing. */
#ifndef ECOTONE_GAME_H
#define ECOTONE_GAME_H

#include "ecotone/core.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct {
  double x, y;
} eco_position;

/* ---- Frames ---- */

/* Takes the steps that fall in the next `seconds`, and keeps the rest of the time for the next
 * call. eco_world_events then gives the events of them all. From the first call on, the clock keeps
 * the pace of the quickest species, even while none of that is alive or awake. */
bool eco_world_advance(eco_world *world, double seconds, eco_error *error);

typedef struct {
  uint64_t id;
  double x, y, height; /* the last is that of the ground; or of the water, over that */
  double heading, speed;
  int state;        /* -1 with no brain */
  const char *pose; /* "stand", "graze", "rest" or "dead" */
  double pose_time; /* how long it has had that pose */
} eco_figure;

/* Fills one entry for every living agent, in order of id. In a world that is advanced, each is
 * between where its last two steps left it, so the picture is one step behind. */
bool eco_world_figures(eco_world *world, int species, eco_figure *figures, size_t room,
                       eco_error *error);

/* ---- Debug drawing ---- */

typedef struct {
  enum {
    ECO_BOX,  /* from one corner to the other; `size` is its height, or 0 */
    ECO_LINE, /* `size` is 1 for a thin one */
    ECO_DOT,  /* it is drawn at one size, however near */
    ECO_RING  /* `size` is its radius */
  } shape;
  const char *label;  /* what it is, for a legend */
  const char *colour; /* #rrggbb; or NULL, for its owner's */
  uint64_t owner;     /* or ECO_ANYONE */
  double x, y, to_x, to_y, size;
  double faded; /* from 0 to 1 */
} eco_stroke;

typedef void eco_pen(void *context, const eco_stroke *stroke);

/* An overlay shows what a part holds, such as scent, calls, links or mental maps. This gives its
 * name; or NULL, for an index out of range. */
const char *eco_model_overlay(const eco_model *model, int index);

/* `owner` is the id of the agent whose things to draw, or ECO_ANYONE. */
void eco_world_overlay(const eco_world *world, int index, uint64_t owner, eco_pen *pen,
                       void *context);

/* A ring for the range of each sense, a line to what each heeds, and a line for the pull of each
 * steering rule, as long as the velocity that it adds in a second. */
bool eco_world_draw_mind(eco_world *world, int species, uint64_t id, eco_pen *pen, void *context,
                         eco_error *error);

/* ---- Agents, many at a time. If one is refused, so are all. ---- */

/* `name` is a trait, a drive or "heading". A value is held within its `range`. */
bool eco_world_write(eco_world *world, int species, const char *name, const uint64_t *ids,
                     const double *values, size_t count, eco_error *error);

/* As eco_world_add, eco_world_move and eco_world_remove. The first's `ids` may be NULL. */
bool eco_world_add_many(eco_world *world, int species, const eco_position *points, size_t count,
                        uint64_t *ids, eco_error *error);
bool eco_world_move_many(eco_world *world, int species, const uint64_t *ids,
                         const eco_position *points, size_t count, eco_error *error);
bool eco_world_remove_many(eco_world *world, int species, const uint64_t *ids, size_t count,
                           eco_error *error);

/* ---- Sounds, smells, walls and the ground ---- */

/* Makes one of the scenario's `host.calls` at a point. Each listener hears it at its next thought.
 */
bool eco_world_call(eco_world *world, const char *call, eco_position at, double meaning,
                    eco_error *error);

/* Gives off an amount of one of the scenario's `signals` at a point. */
bool eco_world_exude(eco_world *world, const char *signal, eco_position at, double amount,
                     eco_error *error);

/* Puts up the host's wall of this number, from 0, or moves it there; one that is NULL or not
 * `standing` is taken down. It pushes animals aside. The scenario needs `host: {walls: true}`. */
bool eco_world_set_wall(eco_world *world, int number, const eco_wall_info *wall, eco_error *error);

/* The terrain's cells; all zero with none. */
eco_cells eco_world_heights(const eco_world *world);

/* Replaces some of them. `column` and `row` are those of the patch's south-west cell, and its own
 * `cell` is not read. */
bool eco_world_set_heights(eco_world *world, int column, int row, eco_cells patch,
                           eco_error *error);

/* ---- Streaming ---- */

/* Takes every agent out of a box, which includes its south and west sides, and gives them to `sink`
 * as a parcel. Links to them hold, and so do their territories. They count among the deaths, and
 * among the births when they come back. */
bool eco_world_park(eco_world *world, eco_position south_west, eco_position north_east,
                    eco_sink *sink, void *context, eco_error *error);

/* Brings a parcel back, once. They have aged meanwhile, but all else is as they left it. */
bool eco_world_unpark(eco_world *world, const void *bytes, size_t size, eco_error *error);

/* ---- Reloading ---- */

typedef void eco_notice(void *context, const char *message);

/* A new world of an edited scenario, with all of this one's state that still has a meaning.
 * `dropped`, which may be NULL, is told of the rest. The old world is left as it was. The seed in
 * `options` is ignored. If the new one is `logged`, its replay begins here. */
eco_world *eco_world_reload(eco_world *world, const eco_model *edited,
                            const eco_world_options *options, eco_notice *dropped, void *context,
                            eco_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif

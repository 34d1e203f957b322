/* Whether real animals were kept where the scenario's are. Walls shape nearly every measure, so a
 * fit in the wrong arena gives wrong values with narrow intervals. */
#include "cli/arena_match.h"

#include "analysis/arena_box.h"
#include "base/number.h"
#include "base/text.h"
#include "host/files.h"
#include "sim/world.h"
#include "space/obstacles.h"

#define TOLERANCE 0.05 /* of a side */
#define EDGE 0.05      /* of a side: the band along it */
#define FLUSH 0.02     /* of a side: a narrower band, for an animal that follows a wall */
#define FOLLOWED 0.4   /* of a side: how far it does */
#define OFTEN 0.01     /* of the fixes */

#define NO_BOX                                                                                     \
  ((cli_box){{(double)INFINITY, (double)INFINITY}, {-(double)INFINITY, -(double)INFINITY}})

static double side_of(cli_box b, int axis) { return b.most[axis] - b.least[axis]; }
static double along(eco_fix fix, int axis) { return axis ? fix.y : fix.x; }
static bool differs(double side, double own) { return fabs(side / own - 1) > TOLERANCE; }

static void take_in(cli_box *b, eco_fix fix) {
  for (int axis = 0; axis < 2; axis++)
    b->least[axis] = fmin(b->least[axis], along(fix, axis)),
    b->most[axis] = fmax(b->most[axis], along(fix, axis));
}

cli_box cli_box_round(const eco_track *tracks, int count) {
  eco_envelope box = eco_arena_box(tracks, count);
  return (cli_box){{box.west, box.south}, {box.east, box.north}};
}

/* Animals that roam free reach their furthest point once, and turn. At a wall they either come back
 * in both halves of the recording, or go along it. */
typedef struct {
  bool revisited, followed;
} wall_signs;

static wall_signs signs_at(const eco_tracks *set, cli_box b, int axis, double place) {
  double near[2] = {0}, fixes[2] = {0}, flush = 0;
  cli_box trodden = NO_BOX;
  eco_fix fix;
  for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i]) {
      int half = 2 * at_ >= set->tracks.items[i].count;
      double away = fabs(along(fix, axis) - place) / side_of(b, axis);
      fixes[half]++, near[half] += away < EDGE;
      if (away < FLUSH) flush++, take_in(&trodden, fix);
    }
  return (wall_signs){near[0] >= fmax(OFTEN * fixes[0], 3) && near[1] >= fmax(OFTEN * fixes[1], 3),
                      flush >= fmax(2 * OFTEN * (fixes[0] + fixes[1]), 6) &&
                          side_of(trodden, !axis) > FOLLOWED * side_of(b, !axis)};
}

/* Sets, for each axis, whether there is a wall at both ends. */
static void find_walls(const eco_tracks *set, cli_box b, bool *walled) {
  int sides = 0;
  for (int axis = 0; axis < 2; axis++) {
    wall_signs low = signs_at(set, b, axis, b.least[axis]),
               high = signs_at(set, b, axis, b.most[axis]);
    walled[axis] = low.followed && high.followed;
    sides += (low.revisited || low.followed) + (high.revisited || high.followed);
  }
  for (int axis = 0; axis < 2; axis++) walled[axis] = sides == 4 || (sides == 3 && walled[axis]);
}

/* They come to the rim of the circle in the box towards every corner, and hardly ever pass it. */
static bool keep_within_a_circle(const eco_tracks *set, cli_box b) {
  double at_rim[4] = {0}, beyond = 0;
  eco_fix fix;
  for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i]) {
      double x = 2 * (fix.x - b.least[0]) / side_of(b, 0) - 1,
             y = 2 * (fix.y - b.least[1]) / side_of(b, 1) - 1, radius = sqrt(x * x + y * y);
      beyond += radius > 1 + TOLERANCE;
      at_rim[2 * (x > 0) + (y > 0)] += radius > 1 - 2 * EDGE && fmin(fabs(x), fabs(y)) > 0.5;
    }
  double fewest = fmin(fmin(at_rim[0], at_rim[1]), fmin(at_rim[2], at_rim[3]));
  return fewest >= 5 && beyond <= OFTEN * fewest;
}

/* The world's sides, where each is known; otherwise NaN, which differs from nothing. */
static void find_sides(const cli_call *call, const eco_world *world, double *sides) {
  const eco_node *size = eco_node_find(eco_node_find(world->model->plan.scenario, "world"), "size");
  sides[0] = eco_world_about(world).width, sides[1] = eco_world_about(world).height;
  for (int i = 0; size && cli_nth(call, "fit", i); i++) {
    const char *own = cli_nth(call, "fit", i);
    for (int axis = 0; axis < 2; axis++)
      if (eco_node_uses(eco_node_item(size, axis % eco_node_item_count(size)),
                        eco_path_of("%.*s", (int)strcspn(own, " ="), own).text))
        sides[axis] = (double)NAN;
  }
}

static void refuse_size(const char *what, cli_box b, const eco_world *world, const char *advice,
                        eco_error *mismatch) {
  eco_world_info about = eco_world_about(world);
  eco_reject(mismatch, ECO_NOWHERE, "%s %s by %s m, and the scenario's world is %s by %s m; %s",
             what, eco_number_text(side_of(b, 0), 4).text, eco_number_text(side_of(b, 1), 4).text,
             eco_number_text(about.width, 4).text, eco_number_text(about.height, 4).text, advice);
}

static void note_obstacle(void *found, const eco_capsule *capsule) {
  *(bool *)found |= capsule != NULL;
}

/* Then the animals may be kept by something other than the world's edge. */
static bool has_inner_walls(const eco_world *world) {
  bool found = world->state.floor;
  if (world->model->plan.has_obstacles)
    eco_obstacles_visit(&world->state,
                        (eco_bounds){0, world->state.space.width, 0, world->state.space.height},
                        note_obstacle, &found);
  return found;
}

/* Each animal may have had a box of its own, so it is one track that must fit in the world. */
static void match_unstated(const eco_tracks *set, const eco_world *world, const double *sides,
                           eco_error *mismatch) {
  cli_box all = cli_box_round(set->tracks.items, set->tracks.count);
  bool walled[2] = {0};
  if (!has_inner_walls(world)) find_walls(set, all, walled);
  for (int axis = 0; axis < 2; axis++) {
    if (walled[axis] && differs(side_of(all, axis), sides[axis]))
      refuse_size("the tracks keep within walls of about", all, world,
                  "give their walls with --arena and make the world agree with --set, or if the "
                  "scenario keeps them in otherwise, give the whole world as --arena",
                  mismatch);
    for (int i = 0; i < set->tracks.count; i++) {
      cli_box own = cli_box_round(&set->tracks.items[i], 1);
      if (side_of(own, axis) > (1 + TOLERANCE) * sides[axis])
        refuse_size("a track spans", own, world, "make the world larger", mismatch);
    }
  }
}

static void match_shape(const cli_observed *o, const eco_world *world, eco_error *mismatch) {
  for (int i = 0; eco_model_parameter(world->model, i); i++)
    if (eco_same(eco_model_parameter(world->model, i)->name, "round") &&
        (eco_world_parameter(world, i) != 0) != o->method.round)
      eco_reject(mismatch, ECO_NOWHERE, "%s",
                 o->method.round
                     ? "the arena is round, and the scenario's is not; add --set round=1"
                     : "the scenario's arena is round, and is measured as a box; add --round");
  cli_box all = cli_box_round(o->set.tracks.items, o->set.tracks.count);
  if (!has_inner_walls(world) &&
      side_of(all, 0) > (1 - 4 * TOLERANCE) * eco_world_about(world).width &&
      keep_within_a_circle(&o->set, all))
    eco_reject(mismatch, ECO_NOWHERE,
               "the tracks keep within a round wall, and the scenario has none; give it one, and "
               "add --round");
}

void cli_match_arena(const cli_call *call, const cli_observed *o, const eco_world *world,
                     eco_error *mismatch) {
  const eco_track_method *m = &o->method;
  double sides[2];
  find_sides(call, world, sides);
  if (m->width > 0 && (differs(m->width, sides[0]) || differs(m->height, sides[1])))
    refuse_size("the arena is", (cli_box){.most = {m->width, m->height}}, world,
                "make them agree with --set", mismatch);
  if (m->width == 0 && eco_same(eco_world_about(world).edges, "wall"))
    match_unstated(&o->set, world, sides, mismatch);
  match_shape(o, world, mismatch);
}

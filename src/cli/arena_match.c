/* Whether real animals were kept where the scenario's are. Walls shape nearly every measure, so a
 * fit in the wrong arena gives wrong values with narrow intervals. */
#include "cli/arena_match.h"

#include "base/number.h"
#include "base/text.h"

#define TOLERANCE 0.05 /* of a side */
#define EDGE 0.05      /* of a side: the band along it */
#define OFTEN 0.01     /* of the fixes */

enum { WEST, EAST, SOUTH, NORTH, SIDES };

typedef struct {
  double sides[SIDES];
} box;

static double width_of(box b) { return b.sides[EAST] - b.sides[WEST]; }
static double height_of(box b) { return b.sides[NORTH] - b.sides[SOUTH]; }

static box box_round(const eco_track *tracks, int count) {
  box b = {{(double)INFINITY, -(double)INFINITY, (double)INFINITY, -(double)INFINITY}};
  eco_fix fix;
  for (int i = 0; i < count; i++) ECO_EACH_FIX(fix, &tracks[i]) {
      b.sides[WEST] = fmin(b.sides[WEST], fix.x), b.sides[EAST] = fmax(b.sides[EAST], fix.x);
      b.sides[SOUTH] = fmin(b.sides[SOUTH], fix.y), b.sides[NORTH] = fmax(b.sides[NORTH], fix.y);
    }
  return b;
}

/* Animals that roam free reach each of their furthest points once. Those within walls come back to
 * every side, in both halves of the recording. */
static bool is_walled(const eco_tracks *set, box b) {
  double near[2][SIDES] = {0}, fixes[2] = {0};
  eco_fix fix;
  for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i]) {
      int half = 2 * at_ >= set->tracks.items[i].count;
      fixes[half]++;
      for (int side = 0; side < SIDES; side++)
        near[half][side] += side < SOUTH ? fabs(fix.x - b.sides[side]) < EDGE * width_of(b)
                                         : fabs(fix.y - b.sides[side]) < EDGE * height_of(b);
    }
  for (int i = 0; i < 2 * SIDES; i++)
    if (near[i / SIDES][i % SIDES] < fmax(OFTEN * fixes[i / SIDES], 3)) return false;
  return true;
}

static bool differs(double side, double own) { return fabs(side / own - 1) > TOLERANCE; }

static void refuse_size(const char *what, double width, double height, eco_world_info world,
                        const char *advice, eco_error *mismatch) {
  eco_reject(mismatch, ECO_NOWHERE, "%s %s by %s m, and the scenario's world is %s by %s m; %s",
             what, eco_number_text(width, 4).text, eco_number_text(height, 4).text,
             eco_number_text(world.width, 4).text, eco_number_text(world.height, 4).text, advice);
}

/* Each animal may have had a box of its own, so it is one track that must fit in the world. */
static void match_unstated(const eco_tracks *set, eco_world_info world, eco_error *mismatch) {
  static const char *const advice =
      "give their walls with --arena, and make the world agree with --set";
  box all = box_round(set->tracks.items, set->tracks.count);
  if (is_walled(set, all) &&
      (differs(width_of(all), world.width) || differs(height_of(all), world.height)))
    refuse_size("the tracks keep within walls of about", width_of(all), height_of(all), world,
                advice, mismatch);
  for (int i = 0; i < set->tracks.count; i++) {
    box own = box_round(&set->tracks.items[i], 1);
    if (width_of(own) > (1 + TOLERANCE) * world.width ||
        height_of(own) > (1 + TOLERANCE) * world.height)
      refuse_size("a track spans", width_of(own), height_of(own), world, "make the world larger",
                  mismatch);
  }
}

void cli_match_arena(const cli_observed *o, const eco_model *model, const eco_world *world,
                     bool sized, eco_error *mismatch) {
  eco_world_info about = eco_world_about(world);
  const eco_track_method *m = &o->method;
  if (sized && m->width > 0 && (differs(m->width, about.width) || differs(m->height, about.height)))
    refuse_size("the arena is", m->width, m->height, about, "make them agree with --set", mismatch);
  if (sized && m->width == 0 && o->set.tracks.count && eco_same(about.edges, "wall"))
    match_unstated(&o->set, about, mismatch);
  for (int i = 0; eco_model_parameter(model, i); i++)
    if (eco_same(eco_model_parameter(model, i)->name, "round") &&
        (eco_world_parameter(world, i) != 0) != m->round)
      eco_reject(mismatch, ECO_NOWHERE, "%s",
                 m->round ? "the arena is round, and the scenario's is not; add --set round=1"
                          : "the scenario's arena is round, and is measured as a box; add --round");
}

/* What agents and those who watch can ask of an arena's floor. */
#include "space/floor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "state/overlay.h"

const eco_tile eco_ways[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

const eco_builtin eco_floor_names[] = {
    {"ground.wall", "Whether this tile touches a no-go one, and is neither of the next two."},
    {"ground.choice",
     "Whether it is a choice point: the tile at a corner, inside or out, that is not in a tunnel."},
    {"ground.tunnel", "Whether it is in a tunnel."},
    {"ground.open", "Whether it is free, and none of those."},
    {"ground.safety", "Its degree of safety: the mean over the free tiles round it of 0 for open "
                      "ground, 1 for a wall, 2 for a choice point and 3 for a tunnel."},
    {0},
};

float eco_floor_safety(const eco_floor *f, eco_tile t) {
  int sum = 0, count = 0;
  for (int way = 0; way < 8; way++) {
    eco_ground_type type = eco_type_of(f, eco_tile_plus(t, eco_ways[way]));
    if (type < ECO_NO_GO) sum += (int)type, count++;
  }
  return count ? (float)sum / (float)count : 0;
}

int eco_line_steps(eco_tile from, eco_tile to) {
  int east = abs(to.x - from.x), north = abs(to.y - from.y);
  return east > north ? east : north;
}

/* A quotient that should end in a half does so exactly, so both ends round it the same way. */
eco_tile eco_line_tile(eco_tile from, eco_tile to, int step) {
  double steps = eco_line_steps(from, to);
  if (step >= steps) return to;
  return (eco_tile){(int)(from.x + 0.5 + (double)(to.x - from.x) * step / steps),
                    (int)(from.y + 0.5 + (double)(to.y - from.y) * step / steps)};
}

bool eco_line_is_clear(const eco_floor *f, eco_tile from, eco_tile to) {
  for (int step = 0, steps = eco_line_steps(from, to); step <= steps;) {
    eco_tile t = eco_line_tile(from, to, step);
    bool busy = eco_is_busy(f, t);
    if (busy && !eco_is_free(f, t)) return false;
    step += busy ? 1 : ECO_BLOCK;
  }
  return true;
}

enum { SAFETY = ECO_TUNNEL + 1, TYPE }; /* the readings, after one for each free type */

static bool read_ground(const void *data, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  (void)data;
  const eco_floor *f = ((const eco_state *)frame->world)->floor;
  for (int i = 0; i < frame->count; i++) {
    eco_tile t = eco_tile_at(f, eco_span_at(args[0], i), eco_span_at(args[1], i));
    bool busy = eco_is_busy(f, t);
    int type = busy ? (int)eco_type_of(f, t) : ECO_OPEN_GROUND;
    for (int kind = 0; kind <= ECO_TUNNEL; kind++)
      if (outputs[kind]) outputs[kind][i] = (float)(type == kind);
    if (outputs[SAFETY]) outputs[SAFETY][i] = busy ? eco_floor_safety(f, t) : 0;
    if (outputs[TYPE]) outputs[TYPE][i] = (float)type;
  }
  return true;
}

static const eco_probe *ground_at(eco_plan *plan, eco_vector at) {
  return eco_add_probe(
      &plan->graph, &(eco_probe){read_ground, NULL, {at.x, at.y}, .arg_count = 2, .finite = true});
}

eco_expr eco_floor_is(eco_plan *plan, eco_vector at, eco_ground_type least) {
  eco_graph *g = &plan->graph;
  return ex_at_most(g, eco_number(g, least), eco_reading(g, ground_at(plan, at), TYPE));
}

/* Rows that are alike are drawn as one. */
static void draw_types(const eco_floor *f, const eco_canvas *canvas, const eco_stroke *looks) {
  size_t across = (size_t)f->across;
  for (int south = 0, north = 1; south < f->up; south = north++) {
    const uint8_t *row = f->tiles + (size_t)south * across;
    while (north < f->up && !memcmp(row, f->tiles + (size_t)north * across, across)) north++;
    for (int west = 0, east = 1; west < f->across; west = east++) {
      while (east < f->across && !((row[east] ^ row[west]) & ECO_TYPE_BITS)) east++;
      eco_stroke box = looks[row[west] & ECO_TYPE_BITS];
      box.x = west * f->side, box.to_x = east * f->side, box.y = south * f->side,
      box.to_y = north * f->side;
      if (box.label) eco_draw(canvas, box);
    }
  }
}

static void overlay_types(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  static const eco_stroke looks[ECO_SOLID + 1] = {
      [ECO_BY_WALL] = {ECO_BOX, "wall", .colour = "#e6b94d"},
      [ECO_CHOICE_POINT] = {ECO_BOX, "choice point", .colour = "#b3261e"},
      [ECO_TUNNEL] = {ECO_BOX, "tunnel", .colour = "#56b4e9"},
      [ECO_NO_GO] = {ECO_BOX, "no-go", .colour = "#cfcbc2"}};
  draw_types(state->floor, canvas, looks);
}

static void overlay_solids(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  eco_stroke looks[ECO_SOLID + 1] = {
      [ECO_SOLID] = {ECO_BOX, "obstruction", "#8f877a",
                     .size = 2 * eco_shared_value(state, state->plan->layout->arena->margin)}};
  draw_types(state->floor, canvas, looks);
}

void eco_floor_declare(eco_plan *plan) {
  static const char *const names[] = {"open", "wall", "choice", "tunnel", "safety"};
  eco_graph *g = &plan->graph;
  const eco_probe *here =
      ground_at(plan, (eco_vector){eco_column_value(g, ECO_X), eco_column_value(g, ECO_Y)});
  for (int i = 0; i <= SAFETY; i++)
    eco_scope_define(g, &plan->ground, "ground", names[i], eco_reading(g, here, i), ECO_PLAIN);
  eco_plan_add_overlay(plan, "obstructions", overlay_solids, NULL);
  eco_plan_add_overlay(plan, "ground types", overlay_types, NULL);
}

/* It searches square rings, and goes on until no later ring could hold a nearer tile. */
static eco_tile nearest_free(const eco_floor *f, eco_tile from) {
  eco_tile best = from;
  double least = (double)INFINITY;
  for (int ring = 1; (ring < f->across || ring < f->up) && (double)ring * ring < least; ring++)
    for (int north = -ring; north <= ring; north++)
      for (int east = -ring; east <= ring; east += abs(north) == ring ? 1 : 2 * ring) {
        eco_tile t = {from.x + east, from.y + north};
        double squared = (double)east * east + (double)north * north;
        if (squared < least && eco_is_free(f, t)) best = t, least = squared;
      }
  return best;
}

void eco_floor_evict(eco_state *state) {
  eco_floor *f = state->floor;
  if (f->arrivals == state->next_id) return;
  f->arrivals = state->next_id;
  for (const eco_species *species = state->plan->species;
       species < state->plan->species + state->plan->species_count; species++) {
    eco_population *population = &state->populations[species->index];
    float *x = population->columns[ECO_X], *y = population->columns[ECO_Y];
    if (species->flies || species->columns.items[ECO_X].next == ECO_ABSENT) continue;
    for (int row = 0; row < population->count; row++) {
      eco_tile t = eco_tile_at(f, x[row], y[row]);
      if (eco_type_of(f, t) < (species->keeps_to_tiles ? ECO_NO_GO : ECO_SOLID)) continue;
      t = nearest_free(f, t);
      x[row] = (float)eco_tile_middle(f, t.x), y[row] = (float)eco_tile_middle(f, t.y);
      population->sorted = false;
    }
  }
}

#include "country.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char scenario[] =
    "world: {step: 0.1 s}\n"
    "terrain: {file: heights}\n"
    "host: {walls: true, calls: {shout: 60 m}}\n"
    "species:\n"
    "  walker: {body: {size: 0.6 m}, motion: {max_speed: 6 m/s}}\n"
    "  tree: {body: {shape: tree, size: 1.5 m, solid: true}}\n"
    "  deer:\n"
    "    body: {shape: deer, size: 1.4 m}\n"
    "    far: {from: walker, beyond: 70 m, think_every: 1 s}\n"
    "    senses:\n"
    "      herd: {see: kin, range: 25 m, nearest: 6, through: true}\n"
    "      danger: {see: walker, range: 12 m}\n"
    "      noise: {hear: shout}\n"
    "    drives:\n"
    "      fear: {jump_to: 1, when: danger.count or noise.count, half_life: 3 s}\n"
    "    brain:\n"
    "      start: graze\n"
    "      interrupts: [{flee: fear > 0.4}]\n"
    "      graph:\n"
    "        graze: {pose: graze, speed: 0.4 m/s, steer: {wander: 20 s, weight: 0.2}}\n"
    "        flee:\n"
    "          log: true\n"
    "          until: fear < 0.2\n"
    "          then: graze\n"
    "          steer:\n"
    "            - {flee: danger, weight: 3}\n"
    "            - {flee: noise, weight: 10}\n"
    "            - {seek: [x + vx * 1 s, y + vy * 1 s]}\n"
    "    steer:\n"
    "      - {cohere: herd, weight: 0.02}\n"
    "      - {separate: herd, within: 3 m, weight: 3}\n"
    "      - {avoid: 2 m, weight: 4}\n"
    "    motion: {max_speed: 8 m/s}\n";

enum { CELLS = 200, TREES = 60, HERD = 12, FENCES = 5, GATE = FENCES, GATE_WIDTH = 10 };

const eco_position country_gate = {130, 145}; /* its hinge */

bool bytes_add(void *all, const char *more, size_t size) {
  bytes *b = all;
  char *grown = realloc(b->data, b->size + size + 1);
  if (grown) memcpy(grown + b->size, more, size), b->data = grown, b->size += size;
  return grown;
}

static eco_model *load(eco_error *error) {
  static float heights[CELLS][CELLS];
  for (int row = 0; row < CELLS; row++)
    for (int column = 0; column < CELLS; column++)
      heights[row][column] = 8 * sinf((float)column / 11) * cosf((float)row / 17);
  eco_memory_file files[] = {
      {.name = "country", .bytes = scenario, .size = sizeof scenario - 1},
      {.name = "heights", .grid = {CELLS, CELLS, 1.0 * REGIONS * REGION_SIDE / CELLS, heights[0]}}};
  return eco_model_load_memory(files, 2, NULL, error);
}

static bool put_wall(country *c, int number, eco_position from, eco_position to) {
  eco_wall_info wall = {from.x, from.y, to.x, to.y, .thickness = 0.3, .standing = true};
  return eco_world_set_wall(c->world, number, &wall, &c->error);
}

static bool hang_gate(country *c) {
  eco_position end = {country_gate.x + GATE_WIDTH * sin(c->gate),
                      country_gate.y + GATE_WIDTH * cos(c->gate)};
  return put_wall(c, GATE, country_gate, end);
}

static bool build_paddock(country *c) {
  static const eco_position posts[FENCES + 1] = {{130, 145}, {130, 130}, {170, 130},
                                                 {170, 170}, {130, 170}, {130, 155}};
  for (int i = 0; i < FENCES; i++)
    if (!put_wall(c, i, posts[i], posts[i + 1])) return false;
  return hang_gate(c);
}

/* Trees in the north and south of a region, and a herd in its middle. */
static bool stock(country *c, eco_position corner) {
  eco_position points[TREES];
  for (int i = 0; i < TREES; i++) {
    double across = fmod(i * 0.618034 + corner.y / 777, 1), up = fmod(i * i * 0.754878, 1);
    points[i] = (eco_position){corner.x + 2 + 96 * across, corner.y + (i % 2 ? 2 : 78) + 20 * up};
  }
  if (!eco_world_add_many(c->world, c->tree, points, TREES, NULL, &c->error)) return false;
  for (int i = 0; i < HERD; i++)
    points[i] = (eco_position){corner.x + 52 + 9 * cos(i), corner.y + 52 + 9 * sin(i)};
  return eco_world_add_many(c->world, c->deer, points, HERD, NULL, &c->error);
}

static bool stream_region(country *c, region *r, eco_position corner) {
  double away = fmax(fabs(corner.x + REGION_SIDE / 2.0 - c->at.x),
                     fabs(corner.y + REGION_SIDE / 2.0 - c->at.y));
  if (r->standing == LIVE && away > 1.8 * REGION_SIDE) {
    r->standing = PARKED, r->parcel.size = 0, c->parked++;
    return eco_world_park(c->world, corner,
                          (eco_position){corner.x + REGION_SIDE, corner.y + REGION_SIDE}, bytes_add,
                          &r->parcel, &c->error);
  }
  if (r->standing == LIVE || away > 1.5 * REGION_SIDE) return true;
  bool known = r->standing == PARKED;
  r->standing = LIVE, c->returned += known;
  return known ? eco_world_unpark(c->world, r->parcel.data, r->parcel.size, &c->error)
               : stock(c, corner);
}

static bool stream(country *c) {
  for (int row = 0; row < REGIONS; row++)
    for (int column = 0; column < REGIONS; column++)
      if (!stream_region(c, &c->regions[row][column],
                         (eco_position){column * REGION_SIDE, row * REGION_SIDE}))
        return false;
  return true;
}

bool country_open(country *c) {
  *c = (country){.at = {90, 150}};
  c->model = load(&c->error);
  if (c->model)
    c->world =
        eco_world_create(c->model, &(eco_world_options){.seed = 1, .logged = true}, &c->error);
  if (!c->world) return false;
  c->deer = eco_model_find_species(c->model, "deer", &c->error);
  c->tree = eco_model_find_species(c->model, "tree", &c->error);
  c->walker = eco_model_find_species(c->model, "walker", &c->error);
  return eco_world_add(c->world, c->walker, c->at.x, c->at.y, &c->player, &c->error) &&
         build_paddock(c) && stream(c);
}

/* It pushes aside whoever is in its way. */
static bool swing_gate(country *c, double seconds) {
  double swung = fmin(fmax(c->gate + (c->gate_open ? seconds : -seconds), 0), 1.5);
  if (swung == c->gate) return true;
  c->gate = swung;
  return hang_gate(c);
}

bool country_play(country *c, controls in, double seconds) {
  eco_figure player;
  c->gate_open ^= in.use && hypot(c->at.x - country_gate.x, c->at.y - country_gate.y) < 15;
  if ((in.shout && !eco_world_call(c->world, "shout", c->at, 1, &c->error)) ||
      !swing_gate(c, seconds) ||
      !eco_world_lead(c->world, c->walker, c->player, 6 * in.east, 6 * in.north, &c->error) ||
      !eco_world_advance(c->world, seconds, &c->error) ||
      !eco_world_figures(c->world, c->walker, &player, 1, &c->error))
    return false;
  c->at = (eco_position){player.x, player.y};
  return stream(c);
}

void country_close(country *c) {
  for (int i = 0; i < REGIONS * REGIONS; i++)
    free(c->regions[i / REGIONS][i % REGIONS].parcel.data);
  eco_world_destroy(c->world);
  eco_model_destroy(c->model);
}

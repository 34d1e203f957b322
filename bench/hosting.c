/* Times what a game does. Usage: bench_hosting JOB TREES. It prints the seconds as JSON. */
#include <ecotone/ecotone.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ADDED = 500, MOVES = 20000, REFILINGS = 20, FRAMES = 1200, DEER = 2000 };

static const char scenario[] =
    "world: {size: 2 km, step: 0.1 s}\n"
    "species:\n"
    "  tree: {body: {size: 1 m, solid: true}, count: %d}\n"
    "  wolf: {count: 1, motion: {speed: 2 m/s}}\n"
    "  deer: {like: 'library/deer#deer', count: %d, place: {box: [2 km, 2 km]}%s}\n"
    "signals: {alarm: {half_life: 10 s}}\nweather: {}\n"
    "params: {deer_sight: 25 m, warning: 1}\n";

static eco_error error;

static double now(void) {
  struct timespec t;
  timespec_get(&t, TIME_UTC);
  return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

static void check(bool done) {
  if (!done) fprintf(stderr, "%s\n", error.message), exit(1);
}

typedef struct {
  char data[4096];
  size_t size;
} parcel;

static bool keep(void *context, const char *bytes, size_t size) {
  parcel *p = context;
  if (p->size + size <= sizeof p->data) memcpy(p->data + p->size, bytes, size);
  return (p->size += size) <= sizeof p->data;
}

/* A place that one tree, and nobody else, is at. */
static uint64_t plant(eco_world *world, int number, eco_position *at) {
  uint64_t id;
  for (*at = (eco_position){1000.25 + number % 25 * 4, 1000.25 + floor(number / 25.0) * 4};
       !eco_world_add(world, 0, at->x, at->y, &id, &error);)
    at->x += 0.5;
  return id;
}

static double add(eco_world *world, bool at_once) {
  eco_position points[ADDED];
  uint64_t ids[ADDED];
  for (int i = 0; i < ADDED; i++) ids[i] = plant(world, i, &points[i]);
  check(eco_world_remove_many(world, 0, ids, ADDED, &error));
  double began = now();
  for (int i = 0; i < (at_once ? 1 : ADDED); i++)
    check(eco_world_add_many(world, 0, &points[i], at_once ? ADDED : 1, NULL, &error));
  return now() - began;
}

/* Bringing a tree back files them all afresh, as adding one did in release 0.1.0. */
static double refile(eco_world *world) {
  eco_position at;
  double seconds = 0;
  plant(world, 0, &at);
  for (int i = 0; i < REFILINGS; i++) {
    parcel p = {.size = 0};
    check(eco_world_park(world, at, (eco_position){at.x + 1e-3, at.y + 1e-3}, keep, &p, &error));
    double began = now();
    check(eco_world_unpark(world, p.data, p.size, &error));
    seconds += now() - began;
  }
  return seconds * ADDED / REFILINGS;
}

static double move(eco_world *world) {
  eco_position at;
  uint64_t id = plant(world, 0, &at);
  double began = now();
  for (int i = 0; i < MOVES; i++)
    check(eco_world_move(world, 0, id, 1000 + 50 * cos(i / 100.0), 1000 + 50 * sin(i / 100.0),
                         &error));
  return (now() - began) / MOVES;
}

static double frames(eco_world *world) {
  double began = now();
  for (int i = 0; i < FRAMES; i++) check(eco_world_advance(world, 0.1, &error));
  return (now() - began) / FRAMES;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return fprintf(stderr, "usage: bench_hosting add|add_many|refile|move|near|far TREES\n"), 2;
  const char *job = argv[1];
  char text[1000];
  snprintf(text, sizeof text, scenario, (int)strtol(argv[2], NULL, 10), DEER,
           strcmp(job, "far") ? "" : ", far: {from: wolf, beyond: 100 m, think_every: 1 s}");
  eco_model *model = eco_model_load_text("game", text, strlen(text), NULL, &error);
  eco_world *world = model ? eco_world_create(model, NULL, &error) : NULL;
  check(world);
  printf("{\"seconds\": %.9f}\n", !strncmp(job, "add", 3)  ? add(world, job[3])
                                  : !strcmp(job, "refile") ? refile(world)
                                  : !strcmp(job, "move")   ? move(world)
                                                           : frames(world));
  eco_world_destroy(world), eco_model_destroy(model);
}

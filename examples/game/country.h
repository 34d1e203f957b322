/* The game's world: country that is streamed in round the player, and a paddock with a gate. */
#ifndef COUNTRY_H
#define COUNTRY_H

#include <ecotone/ecotone.h>

enum { REGIONS = 8, REGION_SIDE = 100, MOST_AGENTS = 20000 };

typedef struct {
  char *data;
  size_t size;
} bytes;

typedef struct {
  enum { UNSEEN, LIVE, PARKED } standing;
  bytes parcel;
} region;

typedef struct {
  eco_model *model;
  eco_world *world;
  eco_error error;
  int deer, tree, walker; /* species */
  uint64_t player;
  eco_position at;
  double gate; /* how far it has swung, in radians */
  bool gate_open;
  region regions[REGIONS][REGIONS];
  int parked, returned;
} country;

typedef struct {
  double east, north; /* from -1 to 1 */
  bool shout, use;
} controls;

extern const eco_position country_gate;

/* Each leaves the cause of a failure in `error`. */
bool country_open(country *c);
bool country_play(country *c, controls in, double seconds);
void country_close(country *c);

/* An eco_sink. */
bool bytes_add(void *all, const char *more, size_t size);

#endif

/* A small game. The arrows walk, Space shouts, E works the gate, and Tab shows the deer's minds.
 * With --demo it plays itself. At the end it replays its own log, and compares the hashes. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "view.h"

typedef struct {
  country country;
  bool demo, minds, over;
  int leg, frights;
} game;

static controls read_keys(game *g) {
  controls in = {0};
  for (SDL_Event event; SDL_PollEvent(&event);) {
    SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
    in.shout |= key == SDLK_SPACE, in.use |= key == SDLK_e, g->minds ^= key == SDLK_TAB;
    g->over |= event.type == SDL_QUIT || key == SDLK_ESCAPE;
  }
  const Uint8 *down = SDL_GetKeyboardState(NULL);
  in.east = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT];
  in.north = down[SDL_SCANCODE_UP] - down[SDL_SCANCODE_DOWN];
  return in;
}

/* It opens the gate, goes round the paddock to shout, walks far off, and comes back. */
static controls play_itself(game *g) {
  static const struct {
    eco_position to;
    bool shout, use;
  } legs[] = {{{126, 150}, .use = true},   {{126, 125}, false, false}, {{176, 125}, false, false},
              {{176, 150}, .shout = true}, {{400, 150}, false, false}, {{200, 150}, false, false}};
  double east = legs[g->leg].to.x - g->country.at.x, north = legs[g->leg].to.y - g->country.at.y,
         left = hypot(east, north);
  if (left > 1.5) return (controls){.east = east / left, .north = north / left};
  controls in = {.shout = legs[g->leg].shout, .use = legs[g->leg].use};
  g->over |= ++g->leg == sizeof legs / sizeof *legs;
  return in;
}

static bool play(game *g, SDL_Renderer *renderer) {
  country *c = &g->country;
  for (Uint64 before = SDL_GetTicks64(), frame = 0; !g->over; frame++) {
    Uint64 now = SDL_GetTicks64();
    controls in = read_keys(g);
    if (!country_play(c, g->demo ? play_itself(g) : in,
                      g->demo ? 1.0 / 60 : fmin((double)(now - before) / 1000, 0.1)))
      return false;
    size_t count;
    const eco_event *events = eco_world_events(c->world, &count);
    for (size_t i = 0; i < count; i++)
      g->frights += !strcmp(eco_model_event_kind(c->model, events[i].kind), "flee");
    if ((!g->demo || frame % 30 == 0) && !view_draw(renderer, c, g->minds)) return false;
    before = now;
  }
  return true;
}

/* Leaves `hash` as it is after an error. */
static bool replay(country *c, uint64_t *hash) {
  bytes log = {0};
  eco_replay_end end;
  eco_model *model = eco_world_save_replay(c->world, bytes_add, &log, &c->error)
                         ? eco_replay_model(log.data, log.size, NULL, &c->error)
                         : NULL;
  eco_world *world =
      model ? eco_world_replay(model, log.data, log.size, NULL, &end, &c->error) : NULL;
  bool going = world;
  while (going && eco_world_about(world).steps < end.steps)
    going = eco_world_step(world, &c->error);
  if (going) *hash = eco_world_hash(world);
  eco_world_destroy(world), eco_model_destroy(model), free(log.data);
  return going;
}

int main(int argc, char **argv) {
  game g = {.demo = argc > 1 && !strcmp(argv[1], "--demo")};
  SDL_Window *window;
  SDL_Renderer *renderer;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) ||
      SDL_CreateWindowAndRenderer(VIEW_SIDE, VIEW_SIDE, 0, &window, &renderer))
    return fprintf(stderr, "%s\n", SDL_GetError()), 1;
  country *c = &g.country;
  uint64_t replayed = 0;
  bool played = country_open(c) && play(&g, renderer) && replay(c, &replayed),
       same = played && replayed == eco_world_hash(c->world);
  if (played)
    printf("frights %d\ngate %s\nparked %d\nreturned %d\nhash %016" PRIx64 "\nreplayed %016" PRIx64
           "\n",
           g.frights, c->gate > 0 ? "open" : "shut", c->parked, c->returned,
           eco_world_hash(c->world), replayed);
  else
    fprintf(stderr, "%s:%d: %s\n", c->error.file, c->error.line, c->error.message);
  country_close(c);
  SDL_DestroyRenderer(renderer), SDL_DestroyWindow(window), SDL_Quit();
  return !same;
}

#include "view.h"

#include <math.h>
#include <string.h>

enum { PIXELS_A_METRE = 5, RING_SIDES = 24 };

typedef struct {
  SDL_Renderer *renderer;
  eco_position middle;
} view;

static SDL_FPoint pixel(const view *v, double x, double y) {
  return (SDL_FPoint){(float)(VIEW_SIDE / 2.0 + (x - v->middle.x) * PIXELS_A_METRE),
                      (float)(VIEW_SIDE / 2.0 - (y - v->middle.y) * PIXELS_A_METRE)};
}

static void ink(const view *v, int red, int green, int blue) {
  SDL_SetRenderDrawColor(v->renderer, (Uint8)red, (Uint8)green, (Uint8)blue, 255);
}

static void line(const view *v, double x, double y, double to_x, double to_y) {
  SDL_RenderDrawLinesF(v->renderer, (SDL_FPoint[]){pixel(v, x, y), pixel(v, to_x, to_y)}, 2);
}

static void square(const view *v, double x, double y, double side) {
  SDL_FPoint corner = pixel(v, x - side / 2, y + side / 2);
  SDL_RenderFillRectF(v->renderer, &(SDL_FRect){corner.x, corner.y, (float)side * PIXELS_A_METRE,
                                                (float)side * PIXELS_A_METRE});
}

static void draw_ground(const view *v, const eco_world *world) {
  enum { TILE = 4, REACH = VIEW_SIDE / PIXELS_A_METRE / TILE / 2 + 1 };
  for (int row = -REACH; row <= REACH; row++)
    for (int column = -REACH; column <= REACH; column++) {
      double x = (floor(v->middle.x / TILE) + column) * TILE,
             y = (floor(v->middle.y / TILE) + row) * TILE;
      int light = (int)(3 * eco_world_ground(world, x, y).height);
      ink(v, 110 + light, 150 + light, 80 + light), square(v, x, y, TILE + 0.2);
    }
}

static void draw_stroke(void *context, const eco_stroke *s) {
  ink(context, 235, 235, 235);
  if (s->shape == ECO_LINE) line(context, s->x, s->y, s->to_x, s->to_y);
  for (int i = 0; s->shape == ECO_RING && i < RING_SIDES; i++) {
    double from = 2 * M_PI * i / RING_SIDES, to = 2 * M_PI * (i + 1) / RING_SIDES;
    line(context, s->x + s->size * cos(from), s->y + s->size * sin(from), s->x + s->size * cos(to),
         s->y + s->size * sin(to));
  }
}

/* A grazing deer's head is down, and one that has just looked up flashes its tail. */
static void draw_deer(const view *v, const eco_figure *deer) {
  bool grazes = !strcmp(deer->pose, "graze");
  double east = cos(deer->heading), north = sin(deer->heading), neck = grazes ? 0.8 : 1.2;
  ink(v, 125, 75, 30), square(v, deer->x, deer->y, 1.4),
      square(v, deer->x + neck * east, deer->y + neck * north, 0.8);
  if (!grazes && deer->pose_time < 2)
    ink(v, 255, 255, 255), square(v, deer->x - east, deer->y - north, 0.7);
}

bool view_draw(SDL_Renderer *renderer, country *c, bool minds) {
  static eco_figure figures[MOST_AGENTS];
  view v = {renderer, c->at};
  eco_wall_info wall;
  draw_ground(&v, c->world);
  ink(&v, 50, 35, 20);
  for (int i = 0; eco_world_wall(c->world, i, &wall); i++)
    line(&v, wall.x, wall.y, wall.to_x, wall.to_y);

  if (!eco_world_figures(c->world, c->tree, figures, MOST_AGENTS, &c->error)) return false;
  ink(&v, 25, 75, 35);
  for (int i = 0; i < eco_world_census(c->world, c->tree).count; i++)
    square(&v, figures[i].x, figures[i].y, 2.5);

  if (!eco_world_figures(c->world, c->deer, figures, MOST_AGENTS, &c->error)) return false;
  for (int i = 0; i < eco_world_census(c->world, c->deer).count; i++) {
    draw_deer(&v, &figures[i]);
    if (minds && !eco_world_draw_mind(c->world, c->deer, figures[i].id, draw_stroke, &v, &c->error))
      return false;
  }
  ink(&v, 30, 60, 220), square(&v, c->at.x, c->at.y, 1.4);
  SDL_RenderPresent(renderer);
  return true;
}

/* The shapes of buildings. They are plain stand-ins, for an artist to replace. */
#include "base/limits.h"
#include "base/text.h"
#include "export/mesh.h"

typedef struct {
  const char *name;
  int steps;
  double base, top,
      rise; /* the half-widths of its lowest and highest steps, and the height of each */
  double depth, width, height,
      roof; /* of the room on them; the last is how much its roof narrows */
} building;

static const building buildings[] = {{"pyramid", 9, 0.35, 0.15, 0.036, 0.08, 0.13, 0.08, 0.7},
                                     {"temple", 3, 0.35, 0.26, 0.07, 0.15, 0.21, 0.17, 0.6},
                                     {"hall", 1, 0.35, 0.35, 0.06, 0.2, 0.33, 0.15, 0.7},
                                     {"tower", 4, 0.33, 0.27, 0.4, 0.24, 0.24, 0.2, 0.5},
                                     {"hut", 0, 0, 0, 0, 0.28, 0.36, 0.3, 0.05},
                                     {"stela", 0, 0, 0, 0, 0.2, 0.45, 1.6, 0.8}};

static void block(eco_mesh *mesh, double depth, double width, double floor, double height,
                  double taper, eco_tint tint) {
  eco_point low[4], high[4];
  for (int i = 0; i < 4; i++) {
    low[i] = (eco_point){i == 0 || i == 3 ? depth : -depth, i < 2 ? width : -width, floor};
    high[i] = (eco_point){taper * low[i].x, taper * low[i].y, floor + height};
  }
  for (int i = 0; i < 4; i++)
    eco_mesh_quad(mesh, (eco_point[]){low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]}, tint);
  eco_mesh_quad(mesh, high, tint);
}

bool eco_mesh_building(eco_mesh *mesh, const eco_figure *figure) {
  for (const building *b = buildings; b < buildings + ECO_COUNT_OF(buildings); b++) {
    if (!eco_same(b->name, figure->shape)) continue;
    for (int i = 0; i < b->steps; i++) {
      double half = b->base + (b->top - b->base) * i / (b->steps > 1 ? b->steps - 1 : 1);
      block(mesh, half, half, i * b->rise, b->rise, 0.97, figure->tint);
    }
    double floor = b->steps * b->rise;
    block(mesh, b->depth, b->width, floor, b->height, 1, figure->tint);
    block(mesh, 1.1 * b->depth, 1.1 * b->width, floor + b->height, 0.7 * b->depth, b->roof,
          eco_tint_shade(figure->tint, 0.6));
    return true;
  }
  return false;
}

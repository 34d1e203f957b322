/* The shapes of animals, people and rocks. They are plain stand-ins, for an artist to replace. */
#include "base/limits.h"
#include "base/text.h"
#include "export/mesh.h"

typedef struct {
  const char *name;
  double legs, girth,
      neck; /* the height of the belly; the body's radius; how far the head is above the back */
} build;

static const build builds[] = {{"antelope", 0.42, 0.12, 0.28}, {"deer", 0.42, 0.12, 0.28},
                               {"sheep", 0.22, 0.2, 0.12},     {"cow", 0.26, 0.17, 0.05},
                               {"hare", 0.08, 0.2, 0.2},       {"mouse", 0.03, 0.16, 0},
                               {"wolf", 0.28, 0.11, 0.12},     {"fox", 0.2, 0.1, 0.1}};

static void quadruped(eco_mesh *mesh, const build *b, eco_tint coat) {
  double back = b->legs + b->girth, poll = back + b->neck + 0.3 * b->girth;
  eco_tint dark = eco_tint_shade(coat, 0.45);
  eco_mesh_lump(mesh, (eco_point){-0.2, 0, back}, (eco_point){0.24, 0.9 * b->girth, b->girth},
                coat);
  eco_mesh_lump(mesh, (eco_point){0.05, 0, back}, (eco_point){0.26, 0.9 * b->girth, b->girth},
                coat);
  eco_mesh_tube(mesh, (eco_point){0.15, 0, back}, (eco_point){0.4, 0, poll}, 0.8 * b->girth, 0.055,
                8, coat);
  eco_mesh_lump(mesh, (eco_point){0.44, 0, poll}, (eco_point){0.09, 0.06, 0.07}, coat);
  eco_mesh_lump(mesh, (eco_point){0.52, 0, poll - 0.035}, (eco_point){0.06, 0.04, 0.04}, dark);
  eco_mesh_tube(mesh, (eco_point){-0.41, 0, back + 0.4 * b->girth},
                (eco_point){-0.5, 0, 0.7 * b->legs}, 0.012, 0.018, 4, dark);
  for (int side = -1; side <= 1; side += 2) {
    double y = 0.5 * b->girth * side;
    eco_mesh_tube(mesh, (eco_point){0.4, 0.04 * side, poll + 0.03},
                  (eco_point){0.38, 0.13 * side, poll + 0.08}, 0.025, 0.008, 4, dark);
    eco_mesh_tube(mesh, (eco_point){0.15, y, back}, (eco_point){0.16 + 0.04 * side, y, 0}, 0.06,
                  0.022, 6, coat);
    eco_mesh_tube(mesh, (eco_point){-0.3, y, back}, (eco_point){-0.33 - 0.04 * side, y, 0}, 0.07,
                  0.022, 6, coat);
  }
}

static void person(eco_mesh *mesh, eco_tint shirt) {
  eco_mesh_lump(mesh, (eco_point){0, 0, 1.9}, (eco_point){0.24, 0.36, 0.58}, shirt);
  eco_mesh_lump(mesh, (eco_point){0.02, 0, 2.63}, (eco_point){0.2, 0.19, 0.23},
                eco_tint_of("#c99468"));
  eco_mesh_tube(mesh, (eco_point){0, 0, 2.73}, (eco_point){0, 0, 2.98}, 0.42, 0, 10,
                eco_tint_of("#d9c48f"));
  for (int side = -1; side <= 1; side += 2) {
    eco_mesh_tube(mesh, (eco_point){0, 0.13 * side, 1.6}, (eco_point){0.2 * side, 0.17 * side, 0},
                  0.16, 0.09, 6, eco_tint_of("#414a5a"));
    eco_mesh_tube(mesh, (eco_point){0, 0.28 * side, 2.28},
                  (eco_point){-0.15 * side, 0.48 * side, 1.35}, 0.1, 0.06, 6, shirt);
  }
}

void eco_mesh_body(eco_mesh *mesh, const eco_figure *figure) {
  if (eco_mesh_building(mesh, figure)) return;
  for (int i = 0; i < ECO_COUNT_OF(builds); i++)
    if (eco_same(builds[i].name, figure->shape)) {
      quadruped(mesh, &builds[i], figure->tint);
      return;
    }
  if (eco_same(figure->shape, "person")) {
    person(mesh, figure->tint);
  } else if (eco_same(figure->shape, "rock")) {
    eco_mesh_lump(mesh, (eco_point){0, 0, 0.1}, (eco_point){0.52, 0.48, 0.4}, figure->tint);
  } else {
    double span = eco_same(figure->shape, "bird") ? 0.8 : 0.25;
    eco_mesh_lump(mesh, (eco_point){0, 0, 0.15}, (eco_point){0.5, 0.1, 0.13}, figure->tint);
    eco_mesh_triangle(mesh, (eco_point){0.3, 0, 0.17}, (eco_point){-0.25, span, 0.17},
                      (eco_point){-0.25, -span, 0.17}, figure->tint);
  }
}

/* The shapes of plants, by age and by how much is left standing. Each is about 1 wide. */
#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "export/mesh.h"

#define GOLDEN_ANGLE 2.399963

static const eco_point foot = {0, 0, 0};

static double jitter(int piece, int which) {
  return eco_random_bits((uint64_t)which, (uint32_t)piece) / 4294967296.0;
}

static eco_tint aged(eco_tint tint, const eco_sitter *f) {
  return eco_tint_mix(tint, eco_tint_of("#c2ad68"), 2 * (f->maturity - 0.6));
}

static void add_stem(eco_mesh *mesh, eco_point from, eco_point to, double radius, double to_radius,
                     int sides, eco_tint tint) {
  eco_mesh_tube(mesh, (eco_station[]){{from, radius, radius}, {to, to_radius, to_radius}}, 2, sides,
                tint, tint);
}

/* It arches outwards and tapers to a point, unless it has been cut off. */
static void add_blade(eco_mesh *mesh, int number, double height, double standing, eco_tint tint) {
  enum { PIECES = 4 };
  double angle = GOLDEN_ANGLE * number, reach = 0.25 + 0.7 * jitter(number, 1);
  eco_point corners[4] = {foot, foot, foot, foot};
  height *= 0.55 + 0.45 * jitter(number, 2);
  for (int i = 0; i <= PIECES; i++) {
    double along = standing * i / PIECES, width = 0.035 * (1 - along * along);
    eco_point middle = eco_point_from(foot, angle, 0.35 * jitter(number, 3) + reach * along * along,
                                      height * along * (1 - 0.25 * along * along));
    corners[0] = corners[3], corners[1] = corners[2];
    corners[2] = eco_point_from(middle, angle + ECO_PI / 2, width, 0),
    corners[3] = eco_point_from(middle, angle - ECO_PI / 2, width, 0);
    if (i) eco_mesh_quad(mesh, corners, eco_tint_shade(tint, 0.8 + 0.1 * i + 0.2 * (number % 3)));
  }
}

/* Returns its tip. */
static eco_point add_stalk(eco_mesh *mesh, int number, double height, eco_tint tint) {
  eco_point root = eco_point_from(foot, GOLDEN_ANGLE * number, 0.15, 0),
            tip = eco_point_from(root, GOLDEN_ANGLE * number, 0.1 * height * jitter(number, 4),
                                 height * (0.8 + 0.2 * jitter(number, 5)));
  add_stem(mesh, root, tip, 0.02, 0.013, 3, tint);
  return tip;
}

static void grass(eco_mesh *mesh, const eco_sitter *f) {
  for (int i = 0; i < 22; i++) add_blade(mesh, i, 3 + f->maturity, f->standing, aged(f->tint, f));
}

/* Green while young; its own colour, and in ear, once it ripens. */
static void cereal(eco_mesh *mesh, const eco_sitter *f) {
  eco_tint tint = eco_tint_mix(eco_tint_of("#7fa544"), f->tint, 2.4 * f->maturity);
  for (int i = 0; i < 7; i++) add_blade(mesh, i, 3, f->standing, tint);
  for (int i = 0; f->maturity > 0.25 && i < 4; i++) {
    eco_point tip = add_stalk(mesh, i, 6 * f->standing, tint);
    for (int grain = 0; f->standing == 1 && grain < 14; grain++) {
      eco_point base = eco_point_from(tip, GOLDEN_ANGLE * i, 0.012 * grain, 0.055 * grain),
                end = eco_point_from(base, GOLDEN_ANGLE * grain, 0.06, 0.1);
      add_stem(mesh, base, end, 0.025, 0.04, 3, eco_tint_shade(tint, 1.2));
      add_stem(mesh, end, eco_point_from(end, GOLDEN_ANGLE * grain, 0.1, 0.35), 0.02, 0, 3,
               eco_tint_shade(tint, 1.4));
    }
  }
}

/* Its own colour is that of its bells. */
static void bellflower(eco_mesh *mesh, const eco_sitter *f) {
  eco_tint leaf = aged(eco_tint_of("#4c8340"), f);
  for (int i = 0; i < 8; i++) add_blade(mesh, i, 1.4, fmin(2 * f->standing, 1), leaf);
  for (int i = 0; f->maturity > 0.25 && i < 3; i++) {
    eco_point tip = add_stalk(mesh, i, 5.5 * f->standing, leaf);
    for (int bell = 0; f->standing == 1 && bell < 2; bell++) {
      double way = GOLDEN_ANGLE * (i + 3 * bell);
      eco_point neck = eco_point_from(tip, way, 0.2, 0.1 - 0.6 * bell),
                waist = eco_point_from(neck, way, 0.06, -0.08),
                lip = eco_point_from(waist, way, 0.16, -0.22);
      add_stem(mesh, eco_point_from(tip, 0, 0, -0.7 * bell), neck, 0.01, 0.01, 3, leaf);
      add_stem(mesh, neck, waist, 0.01, 0.1, 5, f->tint);
      add_stem(mesh, waist, lip, 0.1, 0.13, 5, f->tint);
      add_stem(mesh, lip, eco_point_from(lip, way, 0.03, -0.04), 0.13, 0.19, 5,
               eco_tint_shade(f->tint, 1.4));
    }
  }
}

typedef struct {
  eco_point from;
  double way, rise, length;
  int number, forks;
} branch;

static void add_branch(eco_mesh *mesh, branch b, eco_tint leaf) {
  eco_point end =
      eco_point_from(b.from, b.way, b.length * eco_cos(b.rise), b.length * eco_sin(b.rise));
  add_stem(mesh, b.from, end, 0.035 * b.length, 0.025 * b.length, 4, eco_tint_of("#5d4630"));
  for (int i = 3 * b.number + 1; b.forks && i <= 3 * b.number + 3; i++)
    add_branch(mesh,
               (branch){end, b.way + 2.6 * (jitter(i, 1) - 0.5),
                        b.rise + 1.5 * (jitter(i, 2) - 0.55), 0.68 * b.length, i, b.forks - 1},
               leaf);
  for (int i = 8 * b.number; b.forks < 2 && i < 8 * b.number + 8; i++) {
    double way = GOLDEN_ANGLE * i, size = 0.5 * b.length, tilt = size * (jitter(i, 3) - 0.4);
    eco_point stem = eco_point_from(end, way, 0.3 * size, size * (jitter(i, 4) - 0.6));
    eco_mesh_quad(mesh,
                  (eco_point[]){stem, eco_point_from(stem, way - 0.55, 0.6 * size, tilt / 2),
                                eco_point_from(stem, way, size, tilt),
                                eco_point_from(stem, way + 0.55, 0.6 * size, tilt / 2)},
                  eco_tint_shade(leaf, 1 + 0.5 * (i % 3)));
  }
}

/* Its boughs spring from `height`. The older it is, the more often they fork. */
static void add_crown(eco_mesh *mesh, const eco_sitter *f, double height, double width) {
  for (int i = 0; i < 6; i++)
    add_branch(mesh,
               (branch){{0, 0, height},
                        GOLDEN_ANGLE * i,
                        0.7 + 0.15 * i,
                        width * (0.16 + 0.2 * f->standing),
                        1 + i,
                        f->maturity > 0.25 ? 3 : 2},
               f->tint);
}

static void bush(eco_mesh *mesh, const eco_sitter *f) { add_crown(mesh, f, 0, 1); }

static void tree(eco_mesh *mesh, const eco_sitter *f) {
  add_stem(mesh, foot, (eco_point){0, 0, 0.65}, 0.06, 0.04, 7, eco_tint_of("#5d4630"));
  add_crown(mesh, f, 0.6, 0.9);
}

bool eco_mesh_plant(eco_mesh *mesh, const eco_sitter *figure) {
  static const struct {
    const char *name;
    void (*build)(eco_mesh *mesh, const eco_sitter *figure);
  } shapes[] = {{"grass", grass},
                {"cereal", cereal},
                {"bellflower", bellflower},
                {"bush", bush},
                {"tree", tree}};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
    if (eco_same(shapes[i].name, figure->shape)) return shapes[i].build(mesh, figure), true;
  return false;
}

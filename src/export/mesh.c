/* The pieces that meshes are made of. */
#include "export/mesh.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"

static float linear(long channel) {
  return (float)eco_pow((double)(channel & 255) / 255 + 1e-9, 2.2);
}

eco_tint eco_tint_of(const char *colour) {
  long bits = strtol(colour + 1, NULL, 16);
  return (eco_tint){linear(bits >> 16), linear(bits >> 8), linear(bits)};
}

eco_tint eco_tint_mix(eco_tint from, eco_tint to, double share) {
  float s = (float)fmin(fmax(share, 0), 1);
  return (eco_tint){from.red + (to.red - from.red) * s, from.green + (to.green - from.green) * s,
                    from.blue + (to.blue - from.blue) * s};
}

eco_tint eco_tint_shade(eco_tint tint, double factor) {
  float f = (float)factor;
  return (eco_tint){fminf(tint.red * f, 1), fminf(tint.green * f, 1), fminf(tint.blue * f, 1)};
}

eco_point eco_point_from(eco_point from, double angle, double out, double up) {
  return (eco_point){from.x + out * eco_cos(angle), from.y + out * eco_sin(angle), from.z + up};
}

void eco_mesh_triangle(eco_mesh *mesh, eco_point a, eco_point b, eco_point c, eco_tint tint) {
  (void)ECO_APPEND(mesh->region, mesh->faces, mesh->error, (eco_face){{a, b, c}, tint});
}

void eco_mesh_quad(eco_mesh *mesh, const eco_point *corners, eco_tint tint) {
  eco_mesh_triangle(mesh, corners[0], corners[1], corners[2], tint);
  eco_mesh_triangle(mesh, corners[0], corners[2], corners[3], tint);
}

static eco_point moved(eco_point from, eco_point way, double times) {
  return (eco_point){from.x + times * way.x, from.y + times * way.y, from.z + times * way.z};
}

static eco_point cross(eco_point a, eco_point b) {
  return (eco_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static eco_point with_length(eco_point way, double length) {
  double own = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
  return moved((eco_point){0}, way, own > 0 ? length / own : 0);
}

/* A cross-section of a tube: an ellipse with these half-axes. */
typedef struct {
  eco_point centre, depth, width;
} ring;

static ring ring_at(const eco_station *stations, int count, int i) {
  eco_point along = moved(stations[i + (i + 1 < count)].centre, stations[i - (i > 0)].centre, -1),
            across = cross((eco_point){0, -1, 0}, along);
  return (ring){stations[i].centre, with_length(across, stations[i].depth),
                with_length(cross(along, across), stations[i].width)};
}

static eco_point corner_of(ring section, int corner, int sides) {
  double angle = 2 * ECO_PI * (corner + 0.5) / sides;
  return moved(moved(section.centre, section.depth, eco_cos(angle)), section.width, eco_sin(angle));
}

static void add_face(eco_mesh *mesh, eco_point a, eco_point b, eco_point c, eco_tint upper,
                     eco_tint under) {
  eco_point normal = with_length(cross(moved(b, a, -1), moved(c, a, -1)), 1);
  if (normal.x != 0 || normal.y != 0 || normal.z != 0)
    eco_mesh_triangle(mesh, a, b, c, normal.z < -0.45 ? under : upper);
}

/* Each end is closed by a ring of no size. */
void eco_mesh_tube(eco_mesh *mesh, const eco_station *stations, int count, int sides,
                   eco_tint upper, eco_tint under) {
  ring behind = {.centre = stations[0].centre};
  for (int i = 0; i <= count; i++) {
    ring ahead = i < count ? ring_at(stations, count, i) : (ring){.centre = behind.centre};
    for (int side = 0; side < sides; side++) {
      eco_point first = corner_of(behind, side, sides), last = corner_of(ahead, side + 1, sides);
      add_face(mesh, first, corner_of(behind, side + 1, sides), last, upper, under);
      add_face(mesh, first, last, corner_of(ahead, side, sides), upper, under);
    }
    behind = ahead;
  }
}

void eco_mesh_lump(eco_mesh *mesh, eco_point centre, eco_point radii, eco_tint tint) {
  enum { BANDS = 6, SIDES = 10 };
  for (int band = 0; band < BANDS; band++)
    for (int side = 0; side < SIDES; side++) {
      eco_point corners[4];
      for (int i = 0; i < 4; i++) {
        double round = 2 * ECO_PI * (side + (i == 1 || i == 2)) / SIDES,
               up = ECO_PI * (band + (i >= 2)) / BANDS;
        corners[i] = (eco_point){centre.x + radii.x * eco_sin(up) * eco_cos(round),
                                 centre.y + radii.y * eco_sin(up) * eco_sin(round),
                                 centre.z - radii.z * eco_cos(up)};
      }
      eco_mesh_quad(mesh, corners, tint);
    }
}

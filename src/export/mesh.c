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

void eco_mesh_tube(eco_mesh *mesh, eco_point from, eco_point to, double radius, double to_radius,
                   int sides, eco_tint tint) {
  double east = to.x - from.x, north = to.y - from.y, way = eco_atan2(north, east),
         rise = eco_atan2(to.z - from.z, sqrt(east * east + north * north));
  for (int side = 0; side < sides; side++) {
    eco_point corners[4];
    for (int i = 0; i < 4; i++) {
      double round = 2 * ECO_PI * (side + (i == 1 || i == 2)) / sides,
             r = i < 2 ? radius : to_radius;
      eco_point aside = eco_point_from(i < 2 ? from : to, way + ECO_PI / 2, r * eco_cos(round), 0);
      corners[i] = eco_point_from(aside, way, -r * eco_sin(round) * eco_sin(rise),
                                  r * eco_sin(round) * eco_cos(rise));
    }
    eco_mesh_quad(mesh, corners, tint);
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

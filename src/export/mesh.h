/* Meshes of flat-shaded triangles, in metres or in a body's sizes. x is east, y is north and z is
 * up. */
#ifndef ECO_EXPORT_MESH_H
#define ECO_EXPORT_MESH_H

#include "base/memory.h"

typedef struct {
  double x, y, z;
} eco_point;

typedef struct {
  float red, green, blue; /* linear, from 0 to 1 */
} eco_tint;

typedef struct {
  eco_point corners[3];
  eco_tint tint;
} eco_face;

typedef struct {
  eco_region *region;
  eco_error *error;
  ECO_LIST(eco_face) faces;
} eco_mesh;

eco_tint eco_tint_of(const char *colour); /* from #rrggbb */
eco_tint eco_tint_mix(eco_tint from, eco_tint to, double share);
eco_tint eco_tint_shade(eco_tint tint, double factor);

/* The point that is `out` from `from` towards `angle`, and `up` above it. */
eco_point eco_point_from(eco_point from, double angle, double out, double up);

void eco_mesh_triangle(eco_mesh *mesh, eco_point a, eco_point b, eco_point c, eco_tint tint);
void eco_mesh_quad(eco_mesh *mesh, const eco_point *corners, eco_tint tint);

/* A point on a tube's axis, and the half-axes of its section there. */
typedef struct {
  eco_point centre;
  double depth, width;
} eco_station;

/* `under` is for faces that look down. */
void eco_mesh_tube(eco_mesh *mesh, const eco_station *stations, int count, int sides,
                   eco_tint upper, eco_tint under);

/* An ellipsoid. */
void eco_mesh_lump(eco_mesh *mesh, eco_point centre, eco_point radii, eco_tint tint);

/* What a body looks like. It stands on z = 0, faces east, and has a size of 1. */
typedef struct {
  const char *shape;
  eco_tint tint;
  double maturity, standing; /* of a plant */
} eco_sitter;

/* A plant is drawn as old and as cut as it is. Gives false for a shape that is no plant's. */
bool eco_mesh_plant(eco_mesh *mesh, const eco_sitter *figure);

typedef struct {
  double size; /* in metres, for a species that gives none */
  bool built;  /* it faces the way that it was placed */
} eco_design;

eco_design eco_mesh_body(eco_mesh *mesh, const eco_sitter *figure);

#endif

/* Meshes of the bodies in shapes/, which the lab draws too. docs/architecture.md has their format.
 * There, y is up; here, z is. */
#include <jansson.h>
#include <math.h>

#include "base/maths.h"
#include "base/text.h"
#include "export/mesh.h"
#include "host/shipped.h"

/* A cross-section of a tube: an ellipse with these half-axes. */
typedef struct {
  eco_point centre, depth, width;
} ring;

static double number_at(const json_t *list, size_t index) {
  return json_number_value(json_array_get(list, index));
}

static eco_point point_of(const json_t *list) {
  return (eco_point){number_at(list, 0), -number_at(list, 2), number_at(list, 1)};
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

static eco_tint tint_of(const json_t *paint, eco_tint coat) {
  return json_is_string(paint) ? eco_tint_of(json_string_value(paint))
                               : eco_tint_shade(coat, json_number_value(paint));
}

static ring ring_at(const json_t *stations, size_t index) {
  const json_t *own = json_array_get(stations, index), *ahead = json_array_get(stations, index + 1),
               *behind = index ? json_array_get(stations, index - 1) : own;
  eco_point along = moved(point_of(ahead ? ahead : own), point_of(behind), -1),
            across = cross((eco_point){0, -1, 0}, along);
  return (ring){point_of(own), with_length(across, number_at(own, 3)),
                with_length(cross(along, across), number_at(own, json_array_size(own) - 1))};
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
static void add_tube(eco_mesh *mesh, const json_t *stations, int sides, eco_tint upper,
                     eco_tint under) {
  size_t count = json_array_size(stations);
  ring behind = {.centre = point_of(json_array_get(stations, 0))};
  for (size_t i = 0; i <= count; i++) {
    ring ahead = i < count ? ring_at(stations, i) : (ring){.centre = behind.centre};
    for (int side = 0; side < sides; side++) {
      eco_point first = corner_of(behind, side, sides), last = corner_of(ahead, side + 1, sides);
      add_face(mesh, first, corner_of(behind, side + 1, sides), last, upper, under);
      add_face(mesh, first, last, corner_of(ahead, side, sides), upper, under);
    }
    behind = ahead;
  }
}

static void add_piece(eco_mesh *mesh, const json_t *piece, eco_tint coat) {
  const json_t *tube = json_object_get(piece, "tube"), *lump = json_object_get(piece, "lump"),
               *sheet = json_object_get(piece, "sheet"), *radii = json_object_get(piece, "radii"),
               *under = json_object_get(piece, "under");
  eco_tint tint = tint_of(json_object_get(piece, "paint"), coat);
  if (tube)
    add_tube(mesh, tube, (int)json_integer_value(json_object_get(piece, "sides")), tint,
             under ? tint_of(under, coat) : tint);
  if (lump)
    eco_mesh_lump(mesh, point_of(lump),
                  (eco_point){number_at(radii, 0), number_at(radii, 2), number_at(radii, 1)}, tint);
  for (size_t i = 2; i < json_array_size(sheet); i++)
    add_face(mesh, point_of(json_array_get(sheet, 0)), point_of(json_array_get(sheet, i - 1)),
             point_of(json_array_get(sheet, i)), tint, tint);
}

void eco_mesh_body(eco_mesh *mesh, const eco_figure *figure) {
  const char *path = eco_region_format(mesh->region, mesh->error, "shapes/%s.json", figure->shape);
  if (!path) return;
  const eco_shipped_file *file = eco_shipped_files;
  while (file->path && !eco_same(file->path, path)) file++;
  json_t *shape = json_loadb(file->bytes, file->size, 0, NULL);
  if (!shape) eco_reject(mesh->error, ECO_NOWHERE, "cannot read the built-in `%s`", path);
  const json_t *pieces = json_object_get(shape, "full");
  for (size_t i = 0; i < json_array_size(pieces); i++)
    add_piece(mesh, json_array_get(pieces, i), figure->tint);
  json_decref(shape);
}

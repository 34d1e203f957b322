/* Meshes of the bodies in shapes/, which the lab draws too. docs/architecture.md has their format.
 * There, y is up; here, z is. */
#include <jansson.h>

#include "base/text.h"
#include "export/mesh.h"
#include "host/shipped.h"

static double number_at(const json_t *list, size_t index) {
  return json_number_value(json_array_get(list, index));
}

static eco_point point_of(const json_t *list) {
  return (eco_point){number_at(list, 0), -number_at(list, 2), number_at(list, 1)};
}

static eco_tint tint_of(const json_t *paint, eco_tint coat) {
  return json_is_string(paint) ? eco_tint_of(json_string_value(paint))
                               : eco_tint_shade(coat, json_number_value(paint));
}

static void add_tube(eco_mesh *mesh, const json_t *list, int sides, eco_tint upper,
                     eco_tint under) {
  size_t count = json_array_size(list);
  eco_station *stations = ECO_NEW(mesh->region, eco_station, count, mesh->error);
  for (size_t i = 0; stations && i < count; i++) {
    const json_t *own = json_array_get(list, i);
    stations[i] =
        (eco_station){point_of(own), number_at(own, 3), number_at(own, json_array_size(own) - 1)};
  }
  if (stations) eco_mesh_tube(mesh, stations, (int)count, sides, upper, under);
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
    eco_mesh_triangle(mesh, point_of(json_array_get(sheet, 0)),
                      point_of(json_array_get(sheet, i - 1)), point_of(json_array_get(sheet, i)),
                      tint);
}

eco_design eco_mesh_body(eco_mesh *mesh, const eco_sitter *figure) {
  const char *path = eco_region_format(mesh->region, mesh->error, "shapes/%s.json", figure->shape);
  if (!path) return (eco_design){0};
  const eco_shipped_file *file = eco_shipped_files;
  while (file->path && !eco_same(file->path, path)) file++;
  json_t *shape = json_loadb(file->bytes, file->size, 0, NULL);
  if (!shape) eco_reject(mesh->error, ECO_NOWHERE, "cannot read the built-in `%s`", path);
  const json_t *pieces = json_object_get(shape, "full");
  for (size_t i = 0; i < json_array_size(pieces); i++)
    add_piece(mesh, json_array_get(pieces, i), figure->tint);
  eco_design design = {json_number_value(json_object_get(shape, "size")),
                       json_is_true(json_object_get(shape, "built"))};
  json_decref(shape);
  return design;
}

/* How large a .glb is, from the box that it gives for each mesh. */
#include <math.h>
#include <string.h>

#include "export/glb.h"

typedef struct {
  double at[3];
} point;

static double item_or(const json_t *list, size_t index, double otherwise) {
  const json_t *item = json_array_get(list, index);
  return item ? json_number_value(item) : otherwise;
}

/* glTF's matrices go by columns. */
static point by_matrix(const double *matrix, point p) {
  point moved;
  for (int i = 0; i < 3; i++)
    moved.at[i] =
        matrix[i] * p.at[0] + matrix[4 + i] * p.at[1] + matrix[8 + i] * p.at[2] + matrix[12 + i];
  return moved;
}

static point cross(point a, point b) {
  return (point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                  a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static point into_parent(const json_t *node, point p) {
  const json_t *given = json_object_get(node, "matrix"), *turn = json_object_get(node, "rotation");
  if (given) {
    double matrix[16];
    for (size_t i = 0; i < 16; i++) matrix[i] = item_or(given, i, 0);
    return by_matrix(matrix, p);
  }
  point axis;
  for (size_t i = 0; i < 3; i++)
    p.at[i] *= item_or(json_object_get(node, "scale"), i, 1), axis.at[i] = item_or(turn, i, 0);
  point once = cross(axis, p), twice = cross(axis, once);
  for (size_t i = 0; i < 3; i++)
    p.at[i] += 2 * (item_or(turn, 3, 1) * once.at[i] + twice.at[i]) +
               item_or(json_object_get(node, "translation"), i, 0);
  return p;
}

/* From a skinned mesh to its first joint. */
static point into_joint(const eco_glb *glb, const json_t *skin, point p) {
  const json_t *matrices =
                   eco_glb_entry(glb, "accessors", json_object_get(skin, "inverseBindMatrices")),
               *view = eco_glb_entry(glb, "bufferViews", json_object_get(matrices, "bufferView"));
  float stored[16];
  double matrix[16];
  size_t offset = eco_glb_whole(matrices, "byteOffset"), length = eco_glb_whole(view, "byteLength");
  if (length < sizeof stored || offset > length - sizeof stored) return p;
  memcpy(stored, glb->data + eco_glb_whole(view, "byteOffset") + offset, sizeof stored);
  for (int i = 0; i < 16; i++) matrix[i] = (double)stored[i];
  return by_matrix(matrix, p);
}

static point into_scene(const eco_glb *glb, const int *parents, int node, point p) {
  const json_t *skin = eco_glb_entry(
      glb, "skins", json_object_get(json_array_get(glb->nodes, (size_t)node), "skin"));
  if (skin) {
    p = into_joint(glb, skin, p);
    node = (int)json_integer_value(json_array_get(json_object_get(skin, "joints"), 0));
  }
  for (; node >= 0; node = parents[node])
    p = into_parent(json_array_get(glb->nodes, (size_t)node), p);
  return p;
}

/* The whole number that stands for 1, in an accessor that is `normalized`. */
static double unit_of(const json_t *accessor) {
  enum { BYTE = 5120 };
  static const double units[] = {127, 255, 32767, 65535};
  size_t type = eco_glb_whole(accessor, "componentType") - BYTE;
  return json_is_true(json_object_get(accessor, "normalized")) && type < 4 ? units[type] : 1;
}

static point corner_of(const json_t *accessor, size_t corner) {
  point p;
  for (size_t i = 0; i < 3; i++)
    p.at[i] = item_or(json_object_get(accessor, corner >> i & 1 ? "max" : "min"), i, 0) /
              unit_of(accessor);
  return p;
}

double eco_glb_extent(const eco_glb *glb, const int *parents) {
  point least = {{1e300, 1e300, 1e300}}, most = {{-1e300, -1e300, -1e300}};
  size_t node, index;
  const json_t *own, *primitive;
  json_array_foreach(glb->nodes, node, own) {
    const json_t *mesh =
        parents[node] < -1 ? NULL : eco_glb_entry(glb, "meshes", json_object_get(own, "mesh"));
    json_array_foreach(json_object_get(mesh, "primitives"), index, primitive) {
      const json_t *box = eco_glb_entry(
          glb, "accessors", json_object_get(json_object_get(primitive, "attributes"), "POSITION"));
      for (size_t corner = 0; eco_glb_whole(box, "count") && corner < 8; corner++) {
        point p = into_scene(glb, parents, (int)node, corner_of(box, corner));
        for (int i = 0; i < 3; i++)
          least.at[i] = fmin(least.at[i], p.at[i]), most.at[i] = fmax(most.at[i], p.at[i]);
      }
    }
  }
  return fmax(0, fmax(most.at[0] - least.at[0], most.at[2] - least.at[2]));
}

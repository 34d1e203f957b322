/* A binary glTF 2.0, whose x is east, y is up and z is south. Each prop is one node, with its
 * copies in EXT_mesh_gpu_instancing or else as its children. There are no normals, so readers shade
 * it flat. */
#include "export/gltf.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "base/text.h"

#define INSTANCING "EXT_mesh_gpu_instancing"

enum { FLOAT = 5126, ARRAY_BUFFER = 34962 };

void eco_gltf_append(eco_gltf *file, json_t *list, json_t *item) {
  file->failed |= json_array_append_new(list, item) != 0;
}

size_t eco_gltf_count(const eco_gltf *file, const char *list) {
  return json_array_size(json_object_get(file->root, list));
}

json_int_t eco_gltf_add(eco_gltf *file, const char *list, json_t *item) {
  size_t number = eco_gltf_count(file, list);
  if (!number) json_object_set_new(file->root, list, json_array());
  eco_gltf_append(file, json_object_get(file->root, list), item);
  return (json_int_t)number;
}

void eco_gltf_declare(eco_gltf *file, const char *list, const char *extension) {
  for (size_t i = 0; i < eco_gltf_count(file, list); i++)
    if (eco_same(json_string_value(json_array_get(json_object_get(file->root, list), i)),
                 extension))
      return;
  eco_gltf_add(file, list, json_string(extension));
}

json_t *eco_gltf_placed_node(const eco_placement *copy, double turn, double scale) {
  double half = ((double)copy->heading + turn) / 2;
  return json_pack("{s[fff] s[ffff] s[fff]}", "translation", (double)copy->x, (double)copy->z,
                   (double)-copy->y, "rotation", 0.0, eco_sin(half), 0.0, eco_cos(half), "scale",
                   scale, scale, scale);
}

/* Vectors that are being added to the file's data. */
typedef struct {
  eco_gltf *file;
  int width;
  json_int_t count;
  double least[4], most[4];
} accessor;

static void put(accessor *a, const double *values) {
  for (int i = 0; i < a->width; i++) {
    float value = (float)values[i];
    a->least[i] = a->count ? fmin(a->least[i], (double)value) : (double)value;
    a->most[i] = a->count ? fmax(a->most[i], (double)value) : (double)value;
    a->file->failed |= !eco_bytes_add(&a->file->data, (const char *)&value, sizeof value);
  }
  a->count++;
}

/* Gives its number, and leaves it empty for the next. */
static json_int_t finish(accessor *a, bool of_vertices) {
  eco_gltf *file = a->file;
  json_int_t count = a->count, size = 4 * count * a->width;
  json_t *least = json_array(), *most = json_array();
  for (int i = 0; i < a->width; i++)
    eco_gltf_append(file, least, json_real(a->least[i])),
        eco_gltf_append(file, most, json_real(a->most[i]));
  json_int_t view = eco_gltf_add(
      file, "bufferViews",
      json_pack("{si sI sI so*}", "buffer", 0, "byteOffset", (json_int_t)file->data.size - size,
                "byteLength", size, "target", of_vertices ? json_integer(ARRAY_BUFFER) : NULL));
  a->count = 0;
  return eco_gltf_add(file, "accessors",
                      json_pack("{sI si sI ss so so}", "bufferView", view, "componentType", FLOAT,
                                "count", count, "type", a->width == 3 ? "VEC3" : "VEC4", "min",
                                least, "max", most));
}

static json_int_t add_mesh(eco_gltf *file, const eco_mesh *mesh, const char *name) {
  const eco_face *faces = mesh->faces.items;
  accessor vertices = {file, .width = 3};
  for (int i = 0; i < 3 * mesh->faces.count; i++) {
    eco_point point = faces[i / 3].corners[i % 3];
    put(&vertices, (double[]){point.x, point.z, -point.y});
  }
  json_int_t positions = finish(&vertices, true);
  for (int i = 0; i < 3 * mesh->faces.count; i++) {
    eco_tint tint = faces[i / 3].tint;
    put(&vertices, (double[]){(double)tint.red, (double)tint.green, (double)tint.blue});
  }
  return eco_gltf_add(file, "meshes",
                      json_pack("{ss s[{s{sI sI} si}]}", "name", name, "primitives", "attributes",
                                "POSITION", positions, "COLOR_0", finish(&vertices, true),
                                "material", 0));
}

static json_t *instanced_node(eco_gltf *file, const eco_prop *prop) {
  const eco_placement *first = prop->copies.items, *end = first + prop->copies.count;
  json_int_t mesh = add_mesh(file, &prop->mesh, prop->name);
  accessor triples = {file, .width = 3}, quaternions = {file, .width = 4};
  for (const eco_placement *c = first; c < end; c++)
    put(&triples, (double[]){(double)c->x, (double)c->z, (double)-c->y});
  json_int_t places = finish(&triples, false);
  for (const eco_placement *c = first; c < end; c++)
    put(&quaternions,
        (double[]){0, eco_sin((double)c->heading / 2), 0, eco_cos((double)c->heading / 2)});
  json_int_t turns = finish(&quaternions, false);
  for (const eco_placement *c = first; c < end; c++)
    put(&triples, (double[]){(double)c->scale, (double)c->scale, (double)c->scale});
  eco_gltf_declare(file, "extensionsUsed", INSTANCING);
  eco_gltf_declare(file, "extensionsRequired", INSTANCING); /* or one copy would pass for all */
  return json_pack("{ss sI s{s{s{sI sI sI}}}}", "name", prop->name, "mesh", mesh, "extensions",
                   INSTANCING, "attributes", "TRANSLATION", places, "ROTATION", turns, "SCALE",
                   finish(&triples, false));
}

/* The copies are its children, and share one mesh. */
static json_t *plain_node(eco_gltf *file, const eco_prop *prop) {
  json_int_t mesh = add_mesh(file, &prop->mesh, prop->name);
  json_t *children = json_array();
  for (const eco_placement *c = prop->copies.items; c < ECO_END(prop->copies); c++) {
    json_t *node = eco_gltf_placed_node(c, 0, (double)c->scale);
    file->failed |= json_object_set_new(node, "mesh", json_integer(mesh)) != 0;
    eco_gltf_append(file, children, json_integer(eco_gltf_add(file, "nodes", node)));
  }
  return json_pack("{ss so}", "name", prop->name, "children", children);
}

static void add_top(eco_gltf *file, json_t *node) {
  eco_gltf_append(file, file->tops, json_integer(eco_gltf_add(file, "nodes", node)));
}

static char *describe(eco_gltf *file, const eco_scene *scene, eco_error *error) {
  add_top(file, json_pack("{ss sI}", "name", "land", "mesh", add_mesh(file, &scene->land, "land")));
  for (int i = 0; i < scene->props.count; i++) {
    const eco_prop *prop = scene->props.items[i];
    if (!prop->model)
      add_top(file, (scene->plain_nodes ? plain_node : instanced_node)(file, prop));
    else if (!eco_gltf_add_model(file, prop, error))
      return NULL;
  }
  eco_gltf_add(file, "buffers", json_pack("{sI}", "byteLength", (json_int_t)file->data.size));
  return file->failed ? NULL : json_dumps(file->root, JSON_COMPACT | JSON_REAL_PRECISION(9));
}

static void write_word(eco_writer *out, size_t value) {
  for (int i = 0; i < 4; i++) eco_write_bytes(out, &(char){(char)(value >> 8 * i)}, 1);
}

bool eco_export_gltf(eco_writer *out, eco_scene *scene, eco_error *error) {
  eco_gltf f = {.tops = json_array()};
  f.root = json_pack("{s{ss ss+} si s[{so}] s[{sb s{sf sf}}]}", "asset", "version", "2.0",
                     "generator", "Ecotone ", eco_version(), "scene", 0, "scenes", "nodes", f.tops,
                     "materials", "doubleSided", 1, "pbrMetallicRoughness", "metallicFactor", 0.0,
                     "roughnessFactor", 0.9);
  char *text = f.root ? describe(&f, scene, error) : NULL;
  json_decref(f.root);
  size_t length = text ? strlen(text) : 0, padded = (length + 3) / 4 * 4,
         total = 28 + padded + f.data.size;
  if (!text) {
    eco_out_of_memory(error);
  } else if (total > UINT32_MAX) {
    eco_reject(error, ECO_NOWHERE,
               "this world is more than the 4 GB that a .glb can hold; export a .csv");
  } else {
    eco_write(out, "glTF"), write_word(out, 2), write_word(out, total);
    write_word(out, padded), eco_write(out, "JSON"), eco_write(out, text),
        eco_write_bytes(out, "   ", padded - length);
    write_word(out, f.data.size), eco_write_bytes(out, "BIN", 4),
        eco_write_bytes(out, f.data.data, f.data.size);
  }
  free(text);
  eco_bytes_free(&f.data);
  return !eco_failed(error);
}

/* A binary glTF 2.0, whose x is east, y is up and z is south. Each prop is one node, with its
 * copies in EXT_mesh_gpu_instancing or else as its children. There are no normals, so readers shade
 * it flat. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "export/scene.h"
#include "host/files.h"

#define INSTANCING "EXT_mesh_gpu_instancing"

enum { FLOAT = 5126, ARRAY_BUFFER = 34962 };

typedef struct {
  eco_bytes data;
  json_t *views, *accessors, *meshes, *nodes;
  bool failed;
  size_t begun; /* where the accessor that is being filled begins */
  double least[4], most[4];
} file;

static void put(file *f, int width, const double *values) {
  for (int i = 0; i < width; i++) {
    float value = (float)values[i];
    bool first = f->data.size < f->begun + (size_t)width * sizeof value;
    f->least[i] = first ? (double)value : fmin(f->least[i], (double)value),
    f->most[i] = first ? (double)value : fmax(f->most[i], (double)value);
    f->failed |= !eco_bytes_add(&f->data, (const char *)&value, sizeof value);
  }
}

static void append(file *f, json_t *list, json_t *item) {
  f->failed |= json_array_append_new(list, item) != 0;
}

/* Makes an accessor of what has been put since the last, and gives its number. */
static int finish(file *f, int width, bool of_vertices) {
  int number = (int)json_array_size(f->accessors);
  json_int_t size = (json_int_t)(f->data.size - f->begun);
  json_t *least = json_array(), *most = json_array();
  for (int i = 0; i < width; i++)
    append(f, least, json_real(f->least[i])), append(f, most, json_real(f->most[i]));
  append(f, f->views,
         json_pack("{si sI sI so*}", "buffer", 0, "byteOffset", (json_int_t)f->begun, "byteLength",
                   size, "target", of_vertices ? json_integer(ARRAY_BUFFER) : NULL));
  append(f, f->accessors,
         json_pack("{si si sI ss so so}", "bufferView", number, "componentType", FLOAT, "count",
                   size / 4 / width, "type", width == 3 ? "VEC3" : "VEC4", "min", least, "max",
                   most));
  f->begun = f->data.size;
  return number;
}

static int add_mesh(file *f, const eco_mesh *mesh, const char *name) {
  const eco_face *faces = mesh->faces.items;
  for (int i = 0; i < 3 * mesh->faces.count; i++) {
    eco_point point = faces[i / 3].corners[i % 3];
    put(f, 3, (double[]){point.x, point.z, -point.y});
  }
  int positions = finish(f, 3, true);
  for (int i = 0; i < 3 * mesh->faces.count; i++) {
    eco_tint tint = faces[i / 3].tint;
    put(f, 3, (double[]){(double)tint.red, (double)tint.green, (double)tint.blue});
  }
  append(f, f->meshes,
         json_pack("{ss s[{s{si si} si}]}", "name", name, "primitives", "attributes", "POSITION",
                   positions, "COLOR_0", finish(f, 3, true), "material", 0));
  return (int)json_array_size(f->meshes) - 1;
}

static void add_prop(file *f, const eco_prop *prop) {
  const eco_placement *first = prop->copies.items, *end = first + prop->copies.count;
  int mesh = add_mesh(f, &prop->mesh, prop->name);
  for (const eco_placement *c = first; c < end; c++)
    put(f, 3, (double[]){(double)c->x, (double)c->z, (double)-c->y});
  int places = finish(f, 3, false);
  for (const eco_placement *c = first; c < end; c++)
    put(f, 4, (double[]){0, eco_sin((double)c->heading / 2), 0, eco_cos((double)c->heading / 2)});
  int turns = finish(f, 4, false);
  for (const eco_placement *c = first; c < end; c++)
    put(f, 3, (double[]){(double)c->scale, (double)c->scale, (double)c->scale});
  append(f, f->nodes,
         json_pack("{ss si s{s{s{si si si}}}}", "name", prop->name, "mesh", mesh, "extensions",
                   INSTANCING, "attributes", "TRANSLATION", places, "ROTATION", turns, "SCALE",
                   finish(f, 3, false)));
}

/* The copies come before their parent, and share its mesh. */
static void add_plain_prop(file *f, const eco_prop *prop) {
  int mesh = add_mesh(f, &prop->mesh, prop->name);
  json_t *children = json_array();
  for (const eco_placement *c = prop->copies.items; c < ECO_END(prop->copies); c++) {
    double half = (double)c->heading / 2, scale = (double)c->scale;
    append(f, children, json_integer((json_int_t)json_array_size(f->nodes)));
    append(f, f->nodes,
           json_pack("{si s[fff] s[ffff] s[fff]}", "mesh", mesh, "translation", (double)c->x,
                     (double)c->z, (double)-c->y, "rotation", 0.0, eco_sin(half), 0.0,
                     eco_cos(half), "scale", scale, scale, scale));
  }
  append(f, f->nodes, json_pack("{ss so}", "name", prop->name, "children", children));
}

/* It takes over the file's lists. The nodes that have names are the roots. */
static char *describe(file *f, bool instanced) {
  json_t *roots = json_array();
  for (size_t i = 0; i < json_array_size(f->nodes); i++)
    if (json_object_get(json_array_get(f->nodes, i), "name"))
      append(f, roots, json_integer((json_int_t)i));
  json_t *root = json_pack(
      "{s{ss ss+} so* si s[{so}] so so s[{sb s{sf sf}}] so so s[{sI}]}", "asset", "version", "2.0",
      "generator", "Ecotone ", eco_version(), "extensionsUsed",
      instanced ? json_pack("[s]", INSTANCING) : NULL, "scene", 0, "scenes", "nodes", roots,
      "nodes", f->nodes, "meshes", f->meshes, "materials", "doubleSided", 1, "pbrMetallicRoughness",
      "metallicFactor", 0.0, "roughnessFactor", 0.9, "accessors", f->accessors, "bufferViews",
      f->views, "buffers", "byteLength", (json_int_t)f->data.size);
  char *text = root && !f->failed ? json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(9)) : NULL;
  json_decref(root);
  return text;
}

static void write_word(eco_writer *out, size_t value) {
  for (int i = 0; i < 4; i++) eco_write_bytes(out, &(char){(char)(value >> 8 * i)}, 1);
}

bool eco_export_gltf(eco_writer *out, eco_scene *scene, eco_error *error) {
  file f = {.views = json_array(),
            .accessors = json_array(),
            .meshes = json_array(),
            .nodes = json_array()};
  append(&f, f.nodes,
         json_pack("{ss si}", "name", "land", "mesh", add_mesh(&f, &scene->land, "land")));
  for (int i = 0; i < scene->props.count; i++)
    (scene->plain_nodes ? add_plain_prop : add_prop)(&f, scene->props.items[i]);
  char *text = describe(&f, scene->props.count && !scene->plain_nodes);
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

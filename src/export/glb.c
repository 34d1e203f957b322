/* Reads and checks a species' own .glb. */
#include "export/glb.h"

#include "base/text.h"
#include "model/model.h"

const char *const eco_glb_lists[] = {"bufferViews", "accessors", "images", "samplers",
                                     "textures",    "materials", "meshes"};

static bool damaged(const eco_glb *glb, const char *how, eco_error *error) {
  return eco_reject(error, glb->model->site, "`%.200s` is damaged: %.200s; export it again",
                    glb->model->file, how);
}

/* The list that the numbers under this key point into; or `otherwise`. */
static int list_for(const char *key, int otherwise) {
  static const struct {
    const char *key;
    int list;
  } references[] = {{"bufferView", ECO_VIEWS},
                    {"attributes", ECO_ACCESSORS},
                    {"targets", ECO_ACCESSORS},
                    {"input", ECO_ACCESSORS},
                    {"output", ECO_ACCESSORS},
                    {"indices", ECO_ACCESSORS},
                    {"inverseBindMatrices", ECO_ACCESSORS},
                    {"source", ECO_IMAGES},
                    {"sampler", ECO_SAMPLERS},
                    {"index", ECO_TEXTURES},
                    {"material", ECO_MATERIALS},
                    {"mesh", ECO_MESHES}};
  for (int i = 0; i < ECO_COUNT_OF(references); i++)
    if (eco_same(key, references[i].key)) return references[i].list;
  return otherwise;
}

/* `list` is the one that `value` points into, or -1. Returns false if a number points to nothing.
 */
static bool renumber(const eco_glb *glb, json_t *value, int list, const size_t *firsts) {
  if (json_is_number(value) && list >= 0)
    return eco_glb_entry(glb, eco_glb_lists[list], value) &&
           !json_integer_set(value, json_integer_value(value) + (json_int_t)firsts[list]);
  bool sound = true;
  const char *key;
  size_t index;
  json_t *inner;
  json_array_foreach(value, index, inner) sound &= renumber(glb, inner, list, firsts);
  json_object_foreach(value, key, inner) {
    bool attribute = *key == '_' || (*key >= 'A' && *key <= 'Z');
    if (!eco_same(key, "extras") &&
        !eco_same(key, "channels")) /* those have samplers of their own */
      sound &= renumber(glb, inner, list_for(key, attribute ? list : -1), firsts);
  }
  return sound;
}

void eco_glb_renumber(eco_glb *glb, const size_t *firsts) { renumber(glb, glb->root, -1, firsts); }

static bool check_is_whole(const eco_glb *glb, eco_error *error) {
  size_t i;
  const json_t *item;
  for (const char *const *list = (const char *const[]){"buffers", "images", NULL}; *list; list++)
    json_array_foreach(json_object_get(glb->root, *list), i, item) {
      const char *uri = json_string_value(json_object_get(item, "uri"));
      if (uri)
        return eco_reject(error, glb->model->site,
                          "`%.200s` needs `%.60s`; export it with everything inside the one file",
                          glb->model->file, uri);
    }
  json_array_foreach(json_object_get(glb->root, "extensionsRequired"), i, item) {
    const char *name = json_is_string(item) ? json_string_value(item) : "";
    if (strstr(name, "compression") || strstr(name, "basisu"))
      return eco_reject(error, glb->model->site,
                        "`%.200s` is compressed with %.60s; export it with no compression",
                        glb->model->file, name);
  }
  json_array_foreach(json_object_get(glb->root, "bufferViews"), i, item) {
    size_t offset = eco_glb_whole(item, "byteOffset");
    if (offset > glb->data_size || eco_glb_whole(item, "byteLength") > glb->data_size - offset)
      return damaged(glb, "part of its data is missing", error);
  }
  return renumber(glb, glb->root, -1, (size_t[ECO_GLB_LISTS]){0}) ||
         damaged(glb, "it refers to a part that it lacks", error);
}

static bool are_nodes(const eco_glb *glb, const json_t *numbers) {
  size_t i;
  const json_t *number;
  json_array_foreach(numbers, i, number) if (!eco_glb_entry(glb, "nodes", number)) return false;
  return true;
}

/* Gives each node of the scene its parent, or -1 at the top. The rest keep -2. */
static bool descend(const eco_glb *glb, const json_t *children, int parent, int *parents) {
  size_t i;
  const json_t *number;
  if (!are_nodes(glb, children)) return false;
  json_array_foreach(children, i, number) {
    const json_t *node = eco_glb_entry(glb, "nodes", number), *skin = json_object_get(node, "skin"),
                 *joints = json_object_get(eco_glb_entry(glb, "skins", skin), "joints");
    int own = (int)json_integer_value(number);
    if (parents[own] != -2 || (skin && !json_array_size(joints)) || !are_nodes(glb, joints))
      return false;
    parents[own] = parent;
    if (!descend(glb, json_object_get(node, "children"), own, parents)) return false;
  }
  return true;
}

static double vertices_of(const eco_glb *glb, const json_t *node) {
  double count = 0;
  size_t i;
  const json_t *mesh = eco_glb_entry(glb, "meshes", json_object_get(node, "mesh")), *primitive;
  json_array_foreach(json_object_get(mesh, "primitives"), i, primitive) {
    const json_t *points = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    count += (double)eco_glb_whole(eco_glb_entry(glb, "accessors", points), "count");
  }
  return count;
}

static bool measure(eco_glb *glb, eco_error *error) {
  const eco_body_model *model = glb->model;
  size_t count = json_array_size(glb->nodes);
  if (count > ECO_MAX_MODEL_NODES)
    return eco_reject(error, model->site, "`%.200s` has %zu nodes, and the limit is %d",
                      model->file, count, ECO_MAX_MODEL_NODES);
  int parents[ECO_MAX_MODEL_NODES];
  for (size_t i = 0; i < count; i++) parents[i] = -2;
  if (!descend(glb, glb->roots, -1, parents)) return damaged(glb, "its nodes make no tree", error);
  double vertices = 0;
  for (size_t i = 0; i < count; i++)
    if (parents[i] != -2) vertices += vertices_of(glb, json_array_get(glb->nodes, i));
  if (vertices > ECO_MAX_MODEL_VERTICES)
    return eco_reject(error, model->site,
                      "`%.200s` has %.0f vertices, and the limit is %d; decimate it", model->file,
                      vertices, ECO_MAX_MODEL_VERTICES);
  glb->extent = eco_glb_extent(glb, parents);
  return (glb->extent > 1e-30 && glb->extent < 1e30) ||
         eco_reject(error, model->site, "`%.200s` has nothing to draw", model->file);
}

static const char *name_of(const json_t *clip) {
  const char *name = json_string_value(json_object_get(clip, "name"));
  return name ? name : "";
}

static bool is_chosen(const char *name, const eco_clip_choice *choice) {
  if (*choice->given) return eco_same(name, choice->given);
  for (const char *const *usual = choice->usual; *usual; usual++)
    if (eco_same_ignoring_case(strrchr(name, '|') ? strrchr(name, '|') + 1 : name, *usual))
      return true;
  return false;
}

static bool find_clip(eco_glb *glb, int pose, eco_error *error) {
  const eco_clip_choice *choice = &glb->model->clips[pose];
  eco_hint hint = eco_hint_for(choice->given);
  size_t i;
  json_t *clip;
  json_array_foreach(json_object_get(glb->root, "animations"), i, clip) {
    if (is_chosen(name_of(clip), choice)) return glb->clips[pose] = clip, true;
    eco_hint_offer(&hint, name_of(clip));
  }
  return !*choice->given || eco_reject(error, choice->site, "`%.200s` has no clip `%.80s`%s",
                                       glb->model->file, choice->given, eco_hint_text(&hint));
}

bool eco_glb_read(eco_glb *glb, const eco_body_model *model, eco_error *error) {
  const char *text = model->bytes + ECO_GLB_HEADER + ECO_GLB_CHUNK_HEADER;
  size_t length = eco_glb_word(model->bytes + ECO_GLB_HEADER),
         left = model->size - ECO_GLB_HEADER - ECO_GLB_CHUNK_HEADER - length;
  json_error_t fault;
  *glb = (eco_glb){model, .root = json_loadb(text, length, 0, &fault)};
  if (!glb->root) return damaged(glb, fault.text, error);
  if (left > ECO_GLB_CHUNK_HEADER)
    glb->data = text + length + ECO_GLB_CHUNK_HEADER, glb->data_size = left - ECO_GLB_CHUNK_HEADER;
  glb->nodes = json_object_get(glb->root, "nodes");
  glb->roots = json_object_get(
      json_array_get(json_object_get(glb->root, "scenes"), eco_glb_whole(glb->root, "scene")),
      "nodes");
  if (!check_is_whole(glb, error) || !measure(glb, error)) return false;
  for (int pose = 0; pose < ECO_CLIP_COUNT; pose++)
    if (!find_clip(glb, pose, error)) return false;
  return true;
}

bool eco_glb_check_all(const eco_model *model, eco_error *error) {
  for (int i = 0; i < model->plan.species_count && !eco_failed(error); i++) {
    eco_glb glb = {0};
    if (model->plan.species[i].model) eco_glb_read(&glb, model->plan.species[i].model, error);
    json_decref(glb.root);
  }
  return !eco_failed(error);
}

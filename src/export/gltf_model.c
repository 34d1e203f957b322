/* Copies a species' own .glb into an export. The agents share its meshes, textures and key frames.
 * Each has its own skeleton, and is moved by the clip of its present pose. */
#include "base/maths.h"
#include "export/glb.h"
#include "export/gltf.h"

enum { MOST_NODES = 1000000 };

static json_t *shifted(const json_t *number, size_t by) {
  return json_integer(json_integer_value(number) + (json_int_t)by);
}

static json_t *all_shifted(eco_gltf *file, const json_t *numbers, size_t by) {
  json_t *all = json_array();
  for (size_t i = 0; i < json_array_size(numbers); i++)
    eco_gltf_append(file, all, shifted(json_array_get(numbers, i), by));
  return all;
}

static void set(eco_gltf *file, json_t *object, const char *key, json_t *value) {
  file->failed |= json_object_set_new(object, key, value) != 0;
}

static void add_shared(eco_gltf *file, eco_glb *glb) {
  size_t firsts[ECO_GLB_LISTS], i;
  json_t *item;
  for (int list = 0; list < ECO_GLB_LISTS; list++)
    firsts[list] = eco_gltf_count(file, eco_glb_lists[list]);
  eco_glb_renumber(glb, firsts);
  json_array_foreach(json_object_get(glb->root, "bufferViews"), i, item)
      set(file, item, "byteOffset", shifted(json_object_get(item, "byteOffset"), file->data.size));
  file->failed |= !eco_bytes_add(&file->data, glb->data, glb->data_size) ||
                  !eco_bytes_add(&file->data, "\0\0", -glb->data_size % 4);
  for (int list = 0; list < ECO_GLB_LISTS; list++)
    json_array_foreach(json_object_get(glb->root, eco_glb_lists[list]), i, item)
        eco_gltf_add(file, eco_glb_lists[list], json_incref(item));
  for (const char *const *list =
           (const char *const[]){"extensionsUsed", "extensionsRequired", NULL};
       *list; list++)
    json_array_foreach(json_object_get(glb->root, *list), i, item) if (json_is_string(item))
        eco_gltf_declare(file, *list, json_string_value(item));
}

/* Cameras and lights stay behind. */
static void add_skeleton(eco_gltf *file, const eco_glb *glb) {
  size_t first = eco_gltf_count(file, "nodes"), first_skin = eco_gltf_count(file, "skins"), i;
  json_t *item;
  json_array_foreach(glb->nodes, i, item) {
    json_t *node = json_copy(item), *children = json_object_get(item, "children"),
           *skin = json_object_get(item, "skin");
    json_object_del(node, "camera"), json_object_del(node, "extensions");
    if (children) set(file, node, "children", all_shifted(file, children, first));
    if (skin) set(file, node, "skin", shifted(skin, first_skin));
    eco_gltf_add(file, "nodes", node);
  }
  json_array_foreach(json_object_get(glb->root, "skins"), i, item) {
    json_t *skin = json_copy(item);
    json_object_del(skin, "skeleton");
    set(file, skin, "joints", all_shifted(file, json_object_get(item, "joints"), first));
    eco_gltf_add(file, "skins", skin);
  }
}

static void add_channels(eco_gltf *file, const eco_glb *glb, int clip, size_t first,
                         json_t *channels) {
  size_t i;
  const json_t *channel;
  json_array_foreach(json_object_get(glb->clips[clip], "channels"), i, channel) {
    const json_t *target = json_object_get(channel, "target"),
                 *node = json_object_get(target, "node");
    if (eco_glb_entry(glb, "nodes", node))
      eco_gltf_append(file, channels,
                      json_pack("{sO* s{so sO*}}", "sampler", json_object_get(channel, "sampler"),
                                "target", "node", shifted(node, first), "path",
                                json_object_get(target, "path")));
  }
}

static int clip_for(const eco_glb *glb, int pose) {
  if (pose == ECO_RUN && !glb->clips[pose]) pose = ECO_WALK;
  return glb->clips[pose] ? pose : ECO_STAND;
}

static void add_copies(eco_gltf *file, const eco_glb *glb, const eco_prop *prop) {
  const eco_body_model *model = glb->model;
  bool sized = prop->species->sized || prop->species->plant;
  json_t *copies = json_array(), *channels[ECO_CLIP_COUNT];
  for (int clip = 0; clip < ECO_CLIP_COUNT; clip++) channels[clip] = json_array();
  for (const eco_placement *c = prop->copies.items; c < ECO_END(prop->copies); c++) {
    size_t first = eco_gltf_count(file, "nodes");
    int clip = clip_for(glb, c->clip);
    json_t *node = eco_gltf_placed_node(c, ECO_PI / 2 + model->turn,
                                        sized ? (double)c->size * model->length / glb->extent : 1);
    add_skeleton(file, glb);
    add_channels(file, glb, clip, first, channels[clip]);
    set(file, node, "children", all_shifted(file, glb->roots, first));
    eco_gltf_append(file, copies, json_integer(eco_gltf_add(file, "nodes", node)));
  }
  eco_gltf_append(
      file, file->tops,
      json_integer(eco_gltf_add(file, "nodes",
                                json_pack("{ss so}", "name", prop->name, "children", copies))));
  for (int clip = 0; clip < ECO_CLIP_COUNT; clip++) {
    if (json_array_size(channels[clip]))
      eco_gltf_add(file, "animations",
                   json_pack("{ss++ sO sO*}", "name", prop->name, "_", model->clips[clip].pose,
                             "channels", channels[clip], "samplers",
                             json_object_get(glb->clips[clip], "samplers")));
    json_decref(channels[clip]);
  }
}

bool eco_gltf_add_model(eco_gltf *file, const eco_prop *prop, eco_error *error) {
  eco_glb glb;
  if (eco_glb_read(&glb, prop->model, error) &&
      (json_array_size(glb.nodes) * (size_t)prop->copies.count <= MOST_NODES ||
       eco_reject(error, ECO_NOWHERE,
                  "%d copies of `%.200s` are over the limit of %d nodes; export a .csv",
                  prop->copies.count, prop->model->file, MOST_NODES))) {
    add_shared(file, &glb);
    add_copies(file, &glb, prop);
  }
  json_decref(glb.root);
  return !eco_failed(error);
}

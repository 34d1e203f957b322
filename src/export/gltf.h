/* A glTF that is being written. */
#ifndef ECO_EXPORT_GLTF_H
#define ECO_EXPORT_GLTF_H

#include <jansson.h>

#include "export/scene.h"
#include "host/files.h"

typedef struct {
  json_t *root;
  json_t *tops; /* the numbers of the nodes at the top of the scene */
  eco_bytes data;
  bool failed;
} eco_gltf;

/* Both take over `item`. The second makes the list if need be, and gives the item's number. */
void eco_gltf_append(eco_gltf *file, json_t *list, json_t *item);
json_int_t eco_gltf_add(eco_gltf *file, const char *list, json_t *item);

size_t eco_gltf_count(const eco_gltf *file, const char *list);

/* Adds the name to `extensionsUsed` or `extensionsRequired`, once. */
void eco_gltf_declare(eco_gltf *file, const char *list, const char *extension);

/* A node that stands where the copy does, turned by this much more and with this scale. */
json_t *eco_gltf_placed_node(const eco_placement *copy, double turn, double scale);

/* Adds the species' own model, with a copy of its nodes and skins for each agent. */
bool eco_gltf_add_model(eco_gltf *file, const eco_prop *prop, eco_error *error);

#endif

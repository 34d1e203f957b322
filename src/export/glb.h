/* A species' own .glb, read and checked as far as copying it needs. Its geometry stays as bytes. */
#ifndef ECO_EXPORT_GLB_H
#define ECO_EXPORT_GLB_H

#include <jansson.h>

#include "parts/life/body_model.h"

/* The lists of a glTF that are copied whole, and that other entries point into. */
enum {
  ECO_VIEWS,
  ECO_ACCESSORS,
  ECO_IMAGES,
  ECO_SAMPLERS,
  ECO_TEXTURES,
  ECO_MATERIALS,
  ECO_MESHES,
  ECO_GLB_LISTS
};
extern const char *const eco_glb_lists[ECO_GLB_LISTS];

typedef struct {
  const eco_body_model *model;
  json_t *root, *nodes;
  json_t *roots;                 /* the numbers of the nodes at the top of its scene */
  json_t *clips[ECO_CLIP_COUNT]; /* animations; NULL for a pose that has none */
  const char *data;
  size_t data_size;
  double extent; /* its longer side from above, in its own units */
} eco_glb;

/* Let go of `root` even when this fails. */
bool eco_glb_read(eco_glb *glb, const eco_body_model *model, eco_error *error);

/* Moves every reference into those lists on by `firsts`, as when other entries come before them. */
void eco_glb_renumber(eco_glb *glb, const size_t *firsts);

bool eco_glb_check_all(const eco_model *model, eco_error *error);

/* `parents` has each node's, or -1. Gives 0 for a model with nothing to draw. */
double eco_glb_extent(const eco_glb *glb, const int *parents);

/* The entry of the named list that `number` points to; or NULL. */
static inline json_t *eco_glb_entry(const eco_glb *glb, const char *list, const json_t *number) {
  return json_is_integer(number)
             ? json_array_get(json_object_get(glb->root, list), (size_t)json_integer_value(number))
             : NULL;
}

/* A count, an offset or a number in a list; 0 where it is left out. */
static inline size_t eco_glb_whole(const json_t *object, const char *key) {
  return (size_t)json_integer_value(json_object_get(object, key));
}

#endif

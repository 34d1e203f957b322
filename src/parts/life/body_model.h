/* A species' own 3D model. The core only carries the file; the lab and the exporter read it. */
#ifndef ECO_PARTS_LIFE_BODY_MODEL_H
#define ECO_PARTS_LIFE_BODY_MODEL_H

#include "state/plan.h"

/* In the order of the keys of `clips`. */
enum { ECO_STAND, ECO_WALK, ECO_RUN, ECO_GRAZE, ECO_REST, ECO_DEAD, ECO_CLIP_COUNT };

typedef struct {
  const char *pose;
  const char *given;        /* the name that the scenario gives the clip; or empty */
  const char *const *usual; /* else the names to look for, in lower case; ends with NULL */
  eco_site site;
} eco_clip_choice;

typedef struct eco_body_model {
  const char *file;
  eco_site site;
  const char *bytes; /* a .glb, whose header and first chunk are whole */
  size_t size;
  double turn, length;
  eco_clip_choice clips[ECO_CLIP_COUNT];
} eco_body_model;

extern const eco_table eco_body_model_table;

/* `body` is on the species' body. Gives NULL where that names no model, and after an error. */
const eco_body_model *eco_body_model_read(eco_plan *plan, const eco_reader *body);

/* A .glb is a header, and then chunks that each begin with their length and their type. */
enum { ECO_GLB_HEADER = 12, ECO_GLB_CHUNK_HEADER = 8 };
size_t eco_glb_word(const char *at);

#endif

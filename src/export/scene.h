/* A scene: a world at one moment, as a few meshes and where each copy of them stands. */
#ifndef ECO_EXPORT_SCENE_H
#define ECO_EXPORT_SCENE_H

#include "export/mesh.h"
#include "parts/life/body_model.h"
#include "report/writer.h"

typedef struct {
  uint64_t id;
  float x, y, z, heading;
  float size;  /* in metres: a body's size, or the width of a plant's circle */
  float scale; /* of the mesh */
  float maturity, standing;
  int clip; /* the pose that it is in; see body_model.h */
} eco_placement;

/* One species, at one stage of life, or in one class of age and of cutting. */
typedef struct {
  const eco_species_info *species;
  const char *name, *colour;
  const eco_body_model *model; /* for a glTF, in place of the mesh; or NULL */
  eco_design design;
  eco_mesh mesh;
  ECO_LIST(eco_placement) copies;
} eco_prop;

typedef struct {
  eco_region region;
  const eco_world *world;
  double width, height, tallest; /* the last is how high its copies reach above the ground */
  const char *earth;             /* the ground's colour, outside the zones that have their own */
  eco_mesh land;                 /* with water and walls */
  ECO_LIST(eco_prop *) props;
  bool plain_nodes; /* for a glTF: each copy is a node of its own */
} eco_scene;

#define ECO_WATER_COLOUR "#4f86a8"
#define ECO_WALL_COLOUR "#9a9180"

/* Free the scene's region even when this fails. */
bool eco_scene_gather(eco_scene *scene, const eco_model *model, eco_world *world, eco_error *error);

/* That of the dry ground at a point. */
const char *eco_scene_colour(const eco_scene *scene, double x, double y);

/* Gives `pen` boxes that cover an arena's obstructions, tile for tile. */
void eco_scene_obstructions(const eco_scene *scene, eco_pen *pen, void *context);

typedef bool eco_exporter(eco_writer *out, eco_scene *scene, eco_error *error);
eco_exporter eco_export_povray, eco_export_gltf, eco_export_placements, eco_export_map;

/* By these, a table and a map are known to be Ecotone's. */
#define ECO_PLACEMENT_HEADINGS "species,id,shape,x,y,z,heading,size,maturity,standing"
#define ECO_MAP_MAKER "ecotone export"

#endif

/* Gathers a scene. */
#include "export/scene.h"

#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "sim/world.h"

enum { AGES = 4, CUTS = 3, LAND_CELLS = 160, TRUNKS_ACROSS_A_CROWN = 8 };

typedef struct {
  eco_scene *scene;
  eco_world *world;
  int species;
  eco_error *error;
} gathering;

/* Filled with `otherwise` where the species lacks the column. */
static const float *column(const gathering *g, const char *name, bool present, float otherwise) {
  int64_t count = eco_world_census(g->world, g->species).count;
  float *values = ECO_NEW(&g->scene->region, float, count + 1, g->error);
  for (int row = 0; values && row < count; row++) values[row] = otherwise;
  if (values && present && !eco_failed(g->error))
    eco_world_read(g->world, g->species, name, values, (size_t)count, g->error);
  return values;
}

static eco_prop *add_prop(const gathering *g, const eco_species_info *info, int stage, int age,
                          int cut) {
  static const double standings[CUTS] = {0.25, 0.6, 1};
  eco_region *region = &g->scene->region;
  eco_prop *prop = ECO_NEW(region, eco_prop, 1, g->error);
  if (!prop || !ECO_APPEND(region, g->scene->props, g->error, prop)) return NULL;
  *prop = (eco_prop){info,
                     info->name,
                     info->colour,
                     g->world->model->plan.species[g->species].model,
                     .design = {1, false},
                     .mesh = {region, .error = g->error}};
  if (info->stage_count)
    prop->name = eco_region_format(region, g->error, "%s_%s", prop->name, info->stages[stage].name),
    prop->colour = info->stages[stage].colour;
  if (info->plant)
    prop->name =
        eco_region_format(region, g->error, "%s_age%d_standing%d", prop->name, age + 1, cut + 1);
  eco_sitter figure = {info->shape, eco_tint_of(prop->colour), (age + 0.5) / AGES, standings[cut]};
  if (!eco_mesh_plant(&prop->mesh, &figure)) prop->design = eco_mesh_body(&prop->mesh, &figure);
  return prop;
}

/* As in the lab, animals of all sizes break into a run at about the same Froude number. */
static int clip_of(const char *pose, double speed, double size) {
  double pace = speed / sqrt(9.8 * size);
  if (eco_same(pose, "dead")) return ECO_DEAD;
  if (eco_same(pose, "graze") && pace < 0.35) return ECO_GRAZE;
  if (eco_same(pose, "rest") && pace < 0.05) return ECO_REST;
  return pace > 0.78 ? ECO_RUN : pace > 0.01 ? ECO_WALK : ECO_STAND;
}

static bool gather_species(const gathering *g, const eco_species_info *info) {
  eco_scene *scene = g->scene;
  int64_t count = eco_world_census(g->world, g->species).count;
  uint64_t *ids = ECO_NEW(&scene->region, uint64_t, count + 1, g->error);
  eco_prop **props =
      ECO_NEW(&scene->region, eco_prop *, (info->stage_count + 1) * AGES * CUTS, g->error);
  const float *x = column(g, "x", true, 0), *y = column(g, "y", true, 0),
              *heading = column(g, "heading", true, 0),
              *stage = column(g, "stage", info->stage_count, 0),
              *state = column(g, "state", info->state_count, 0),
              *speed = column(g, "speed", info->moves, 0);
  const float *size = column(g, "body.size", info->sized, 0),
              *radius = column(g, "radius", info->plant, 0.5F),
              *maturity = column(g, "maturity", info->plant, 0.4F),
              *standing = column(g, "standing", info->plant, 1);
  if (eco_failed(g->error) ||
      !eco_world_read_ids(g->world, g->species, ids, (size_t)count, g->error))
    return false;
  for (int row = 0; row < count; row++) {
    int age = (int)fminf(maturity[row] * AGES, AGES - 1),
        cut = (standing[row] > 0.4F) + (standing[row] > 0.85F);
    eco_prop **prop = &props[((int)stage[row] * AGES + age) * CUTS + cut];
    if (!*prop) *prop = add_prop(g, info, (int)stage[row], age, cut);
    if (!*prop) return false;
    eco_placement copy = {ids[row],
                          x[row],
                          y[row],
                          (float)eco_world_ground(g->world, (double)x[row], (double)y[row]).height,
                          heading[row],
                          info->sized   ? size[row]
                          : info->plant ? 2 * radius[row]
                                        : (float)(*prop)->design.size,
                          .maturity = maturity[row],
                          .standing = standing[row]};
    copy.scale = info->sized && eco_same(info->shape, "tree") ? copy.size * TRUNKS_ACROSS_A_CROWN
                                                              : copy.size;
    copy.clip = clip_of(info->state_count ? info->poses[(int)state[row]] : info->pose,
                        (double)speed[row], (double)copy.size);
    if (!info->moves && !(*prop)->design.built && (!(*prop)->model || info->plant))
      copy.heading = (float)(ECO_PI * (eco_random_bits(0, (uint32_t)ids[row]) / 2147483648.0 - 1));
    if (!ECO_APPEND(&scene->region, (*prop)->copies, g->error, copy)) return false;
  }
  return true;
}

const char *eco_scene_colour(const eco_scene *scene, double x, double y) {
  const eco_cover *cover = eco_world_zone_cover(scene->world, x, y);
  return cover ? cover->colour : scene->earth;
}

static void add_ground(eco_scene *scene) {
  eco_world_info about = eco_world_about(scene->world);
  int cells = about.terrain || scene->world->model->plan.layout->zones.count ? LAND_CELLS : 1;
  for (int row = 0; row < cells; row++)
    for (int cell = 0; cell < cells; cell++) {
      eco_point corners[4];
      bool wet = true;
      for (int i = 0; i < 4; i++) {
        double x = scene->width * (cell + (i == 1 || i == 2)) / cells,
               y = scene->height * (row + (i >= 2)) / cells;
        eco_ground ground = eco_world_ground(scene->world, x, y);
        corners[i] = (eco_point){x, y, fmax(ground.height, about.water)};
        wet &= ground.water;
      }
      eco_mesh_quad(&scene->land, corners,
                    eco_tint_of(wet ? ECO_WATER_COLOUR
                                    : eco_scene_colour(scene, (corners[0].x + corners[2].x) / 2,
                                                       (corners[0].y + corners[2].y) / 2)));
    }
}

void eco_scene_obstructions(const eco_scene *scene, eco_pen *pen, void *context) {
  for (int i = 0; eco_model_overlay(scene->world->model, i); i++)
    if (eco_same(eco_model_overlay(scene->world->model, i), "obstructions"))
      eco_world_overlay(scene->world, i, ECO_ANYONE, pen, context);
}

static double wall_height(const eco_scene *scene) {
  return fmin(1.5, fmax(scene->width, scene->height) / 20);
}

/* An obstruction's sides are walls. */
static void add_top(void *context, const eco_stroke *box) {
  eco_scene *scene = context;
  eco_point corners[] = {{box->x, box->y, 0},
                         {box->to_x, box->y, 0},
                         {box->to_x, box->to_y, 0},
                         {box->x, box->to_y, 0}};
  for (eco_point *at = corners; at < corners + ECO_COUNT_OF(corners); at++)
    at->z = eco_world_ground(scene->world, at->x, at->y).height + wall_height(scene);
  eco_mesh_quad(&scene->land, corners, eco_tint_of(ECO_WALL_COLOUR));
}

static void add_walls(eco_scene *scene) {
  double height = wall_height(scene);
  eco_wall_info wall;
  for (int i = 0; eco_world_wall(scene->world, i, &wall); i++) {
    double from = eco_world_ground(scene->world, wall.x, wall.y).height,
           to = eco_world_ground(scene->world, wall.to_x, wall.to_y).height;
    if (wall.standing)
      eco_mesh_quad(&scene->land,
                    (eco_point[]){{wall.x, wall.y, from},
                                  {wall.to_x, wall.to_y, to},
                                  {wall.to_x, wall.to_y, to + height},
                                  {wall.x, wall.y, from + height}},
                    eco_tint_of(ECO_WALL_COLOUR));
  }
}

/* That of the tallest of each prop's first few copies. */
static double tallest_of(const eco_prop *prop) {
  double top = 0, scale = 0;
  for (int i = 0; i < prop->mesh.faces.count; i++)
    top = fmax(top, prop->mesh.faces.items[i].corners[2].z);
  for (int i = 0; i < prop->copies.count && i < 100; i++)
    scale = fmax(scale, (double)prop->copies.items[i].scale);
  return top * scale;
}

bool eco_scene_gather(eco_scene *scene, const eco_model *model, eco_world *world,
                      eco_error *error) {
  eco_world_info about = eco_world_about(world);
  *scene = (eco_scene){eco_region_make(NULL), world, about.width, about.height,
                       .earth = eco_world_cover(world)->colour};
  scene->land = (eco_mesh){&scene->region, .error = error};
  for (int i = 0; eco_model_species(model, i); i++) {
    if (eco_model_species(model, i)->plant && !model->cover)
      scene->earth = eco_cover_named("soil")->colour;
    if (!gather_species(&(gathering){scene, world, i, error}, eco_model_species(model, i)))
      return false;
  }
  for (int i = 0; i < scene->props.count; i++)
    scene->tallest = fmax(scene->tallest, tallest_of(scene->props.items[i]));
  add_ground(scene);
  add_walls(scene);
  eco_scene_obstructions(scene, add_top, scene);
  return !eco_failed(error);
}

/* A scene for POV-Ray 3.7, whose x is east, y is up and z is north. */
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "base/number.h"
#include "export/scene.h"

enum { MOST_TINTS = 32 };

static void write_vector(eco_writer *out, const char *before, double x, double y, double z) {
  eco_writef(out, "%s<%s,%s,%s>", before, eco_number_text(x, 7).text, eco_number_text(y, 7).text,
             eco_number_text(z, 7).text);
}

static void write_point(eco_writer *out, const char *before, eco_point point) {
  write_vector(out, before, point.x, point.z, point.y);
}

typedef struct {
  eco_tint all[MOST_TINTS];
  int count;
} palette;

static int number_of(palette *p, eco_tint tint) {
  for (int i = 0; i < p->count; i++)
    if (p->all[i].red == tint.red && p->all[i].green == tint.green && p->all[i].blue == tint.blue)
      return i;
  if (p->count < MOST_TINTS) p->all[p->count++] = tint;
  return p->count - 1;
}

static void write_mesh(eco_writer *out, const eco_mesh *mesh) {
  const eco_face *faces = mesh->faces.items;
  int count = mesh->faces.count;
  palette p = {0};
  eco_writef(out, "mesh2 {\n  vertex_vectors {%d", 3 * count);
  for (int i = 0; i < count; i++) {
    number_of(&p, faces[i].tint);
    for (int corner = 0; corner < 3; corner++)
      write_point(out, corner ? "," : ",\n", faces[i].corners[corner]);
  }
  eco_writef(out, "}\n  texture_list {%d", p.count);
  for (int i = 0; i < p.count; i++) {
    write_vector(out, ",\ntexture {pigment {rgb ", (double)p.all[i].red, (double)p.all[i].green,
                 (double)p.all[i].blue);
    eco_write(out, "} finish {Surface}}");
  }
  eco_writef(out, "}\n  face_indices {%d", count);
  for (int i = 0; i < count; i++)
    eco_writef(out, ",\n<%d,%d,%d>,%d", 3 * i, 3 * i + 1, 3 * i + 2, number_of(&p, faces[i].tint));
  eco_write(out, "}\n  double_illuminate\n}\n");
}

/* From the south-west of the middle, and near enough to make out the things that stand there. */
static void write_setting(eco_writer *out, const eco_scene *scene) {
  double span = fmax(scene->width, scene->height),
         away = fmin(0.8 * span, fmax(0.2 * span, 5 * scene->tallest));
  eco_point middle = {scene->width / 2, scene->height / 2,
                      eco_world_ground(scene->world, scene->width / 2, scene->height / 2).height};
  eco_point eye = eco_point_from(middle, -2.3, away, 0);
  eye.z = fmax(middle.z, eco_world_ground(scene->world, eye.x, eye.y).height) + 0.38 * away;
  eco_write(out, "// From Ecotone. Metres: x is east, y is up and z is north.\n#version "
                 "3.7;\nglobal_settings {assumed_gamma 1}\n"
                 "#declare Surface = finish {ambient 0.3 diffuse 0.7}\n"
                 "sky_sphere {pigment {gradient y color_map {[0 rgb <0.7,0.8,0.9>] [0.4 rgb "
                 "<0.15,0.35,0.8>]}}}\n");
  write_point(out, "camera {location ", eye);
  write_point(out, " right x * image_width / image_height angle 55 look_at ", middle);
  write_point(out, "}\nlight_source {", eco_point_from(middle, -1, 20 * span, 25 * span));
  eco_write(out, " rgb <1.5,1.4,1.25>}\n");
}

bool eco_export_povray(eco_writer *out, eco_scene *scene, eco_error *error) {
  write_setting(out, scene);
  write_mesh(out, &scene->land);
  for (int i = 0; i < scene->props.count; i++) {
    const eco_prop *prop = scene->props.items[i];
    eco_writef(out, "// %s\n#declare Prop%d = ", prop->name, i);
    write_mesh(out, &prop->mesh);
    for (const eco_placement *copy = prop->copies.items; copy < ECO_END(prop->copies); copy++) {
      if (copy->scale < 1e-6F) continue;
      eco_writef(out, "object {Prop%d scale %s rotate y * %s", i,
                 eco_number_text((double)copy->scale, 4).text,
                 eco_number_text((double)copy->heading * -180 / ECO_PI, 4).text);
      write_point(out, " translate ",
                  (eco_point){(double)copy->x, (double)copy->y, (double)copy->z});
      eco_write(out, "}\n");
    }
  }
  return !eco_failed(error);
}

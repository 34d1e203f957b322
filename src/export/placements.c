/* A CSV with a row for each agent. A placement's `table` reads it back. */
#include "base/number.h"
#include "export/scene.h"

static void write_value(eco_writer *out, float value, bool known) {
  eco_writef(out, ",%s", known ? eco_float_text(value).text : "");
}

bool eco_export_placements(eco_writer *out, eco_scene *scene, eco_error *error) {
  eco_write(out, ECO_PLACEMENT_HEADINGS "\n");
  for (int i = 0; i < scene->props.count; i++) {
    const eco_prop *prop = scene->props.items[i];
    for (const eco_placement *c = prop->copies.items; c < ECO_END(prop->copies); c++) {
      eco_writef(out, "%s,%s,%s", prop->species->name, eco_integer_text((int64_t)c->id).text,
                 prop->species->shape);
      write_value(out, c->x, true), write_value(out, c->y, true), write_value(out, c->z, true),
          write_value(out, c->heading, true);
      write_value(out, c->size, prop->species->sized || prop->species->plant);
      write_value(out, c->maturity, prop->species->plant),
          write_value(out, c->standing, prop->species->plant);
      eco_write(out, "\n");
    }
  }
  return !eco_failed(error);
}

/* What a world looks like: its ground's cover, the species' own models, and the user's drawings. */
#include "base/number.h"
#include "model/model.h"
#include "parts/life/body_model.h"
#include "reply.h"
#include "report/backdrop.h"
#include "space/zones.h"

static void describe_site(eco_site site) {
  OBJECT("site") { TEXT(site, file), NUMBER(site, line), NUMBER(site, column); }
}

static void describe_clip(eco_clip_choice clip) {
  OBJECT(clip.pose) {
    TEXT(clip, given), describe_site(clip.site);
    LIST("usual") for (const char *const *name = clip.usual; *name; name++) json_text(NULL, *name);
  }
}

static void describe_body_model(int species, eco_body_model m) {
  OBJECT(NULL) {
    json_number("species", species), json_number("address", (uintptr_t)m.bytes);
    json_number("most_vertices", ECO_MAX_MODEL_VERTICES),
        json_number("most_nodes", ECO_MAX_MODEL_NODES);
    TEXT(m, file), NUMBER(m, size), NUMBER(m, turn), NUMBER(m, length), describe_site(m.site);
    OBJECT("clips") for (int i = 0; i < ECO_CLIP_COUNT; i++) describe_clip(m.clips[i]);
  }
}

void LAB_EXPORT(lab_describe_body_models)(const eco_model *model) {
  reply_clear();
  LIST(NULL) for (int i = 0; i < model->plan.species_count; i++) {
    if (model->plan.species[i].model) describe_body_model(i, *model->plan.species[i].model);
  }
}

static void describe_cover(const char *name, eco_cover cover) {
  OBJECT(NULL) {
    json_text("name", name);
    TEXT(cover, colour), TEXT(cover, patches), NUMBER(cover, woods), NUMBER(cover, tufts);
  }
}

void LAB_EXPORT(lab_describe_covers)(const eco_model *model, const eco_world *world) {
  const struct eco_layout *layout = model->plan.layout;
  reply_clear();
  OBJECT(NULL) {
    json_number("usual", (double)(eco_world_cover(world) - eco_covers));
    LIST("kinds")
    for (int i = 0; eco_cover_names[i]; i++) describe_cover(eco_cover_names[i], eco_covers[i]);
    LIST("zones")
    for (const struct eco_zone *zone = layout->zones.items; zone < ECO_END(layout->zones); zone++) {
      if (zone->cover) json_text(NULL, zone->name);
    }
  }
}

/* The number of the cover in the middle of each cell of a grid over the world. */
void LAB_EXPORT(lab_survey_covers)(const eco_world *world, int columns, int rows, uint8_t *cells) {
  eco_world_info about = eco_world_about(world);
  const eco_cover *usual = eco_world_cover(world);
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      const eco_cover *own = eco_world_zone_cover(world, about.width * (column + 0.5) / columns,
                                                  about.height * (row + 0.5) / rows);
      *cells++ = (uint8_t)((own ? own : usual) - eco_covers);
    }
}

void LAB_EXPORT(lab_describe_drawings)(const eco_model *model) {
  const struct eco_layout *layout = model->plan.layout;
  reply_clear();
  LIST(NULL)
  for (const eco_drawing *d = layout->drawings.items; d < ECO_END(layout->drawings); d++) {
    OBJECT(NULL) {
      NUMBER(d->corner, x), NUMBER(d->corner, y), NUMBER(*d, unit);
      json_number("width", d->size.x), json_number("height", d->size.y);
    }
  }
}

/* As an SVG file. */
void LAB_EXPORT(lab_write_drawing)(const eco_model *model, int index) {
  const eco_drawing *d = &model->plan.layout->drawings.items[index];
  eco_writer out;
  reply_clear(), eco_writer_open(&out, reply_bytes, NULL);
  eco_writef(&out, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%s %s %s %s\">",
             ECO_SHOW(d->corner.x), ECO_SHOW(-d->corner.y - d->size.y), ECO_SHOW(d->size.x),
             ECO_SHOW(d->size.y));
  eco_write_drawing(&out, d);
  eco_write(&out, "</svg>");
  eco_writer_flush(&out);
}

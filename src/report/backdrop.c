/* A picture goes in as an image, so that nothing in it can run. */
#include "report/backdrop.h"

#include "base/number.h"
#include "space/outline.h"

static void write_point(eco_writer *out, char command, const eco_drawing *d, eco_position at) {
  eco_writef(out, "%c%s %s", command,
             eco_number_text(d->corner.x + (at.x - d->origin.x) * d->unit, 6).text,
             eco_number_text(-d->corner.y - (at.y - d->origin.y) * d->unit, 6).text);
}

static void write_lines(eco_writer *out, const eco_drawing *d) {
  const eco_segment *all = d->lines->segments.items;
  eco_write(out, "<path fill=\"none\" stroke=\"#000\" vector-effect=\"non-scaling-stroke\" d=\"");
  for (int i = 0; i < d->lines->segments.count; i++) {
    if (!i || eco_squared_gap(all[i - 1].to, all[i].from) > 0)
      write_point(out, 'M', d, all[i].from);
    write_point(out, 'L', d, all[i].to);
  }
  eco_write(out, "\"/>");
}

static void write_picture(eco_writer *out, const eco_drawing *d) {
  eco_writef(out,
             "<image x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\" "
             "href=\"data:%s;base64,",
             ECO_SHOW(d->corner.x), ECO_SHOW(-d->corner.y - d->size.y), ECO_SHOW(d->size.x),
             ECO_SHOW(d->size.y), d->media_type);
  eco_write_base64(out, d->bytes, d->length);
  eco_write(out, "\"/>");
}

void eco_write_drawing(eco_writer *out, const eco_drawing *drawing) {
  (drawing->lines ? write_lines : write_picture)(out, drawing);
}

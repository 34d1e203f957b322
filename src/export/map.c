/* A PNG of the world from above, with north at the top. Each agent is a disc of its size, and the
 * larger is on top. */
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "export/scene.h"

enum { PIXELS = 2048, LEAST_ANIMAL = 3 };

typedef struct {
  int columns, rows;
  double per_metre;
  uint8_t *pixels;
  float *sizes;
} picture;

static void paint(const picture *p, int column, int row, long colour, double light) {
  uint8_t *pixel =
      p->pixels + 3 * ((size_t)(p->rows - 1 - row) * (size_t)p->columns + (size_t)column);
  for (int i = 0; i < 3; i++)
    pixel[i] = (uint8_t)fmin(fmax((double)(colour >> (16 - 8 * i) & 255) * light, 0), 255);
}

static long bits_of(const char *colour) { return strtol(colour + 1, NULL, 16); }

static void paint_ground(const picture *p, const eco_scene *scene) {
  for (int row = 0; row < p->rows; row++)
    for (int column = 0; column < p->columns; column++) {
      double x = (column + 0.5) / p->per_metre, y = (row + 0.5) / p->per_metre;
      eco_ground ground = eco_world_ground(scene->world, x, y);
      paint(p, column, row,
            bits_of(ground.water ? ECO_WATER_COLOUR : eco_scene_colour(scene, x, y)),
            ground.water ? 1 : 1 + 0.6 * (ground.east - ground.north));
    }
}

static int within(double pixel, int count) { return (int)fmin(fmax(pixel, 0), count); }

static void paint_box(void *context, const eco_stroke *box) {
  const picture *p = context;
  int west = within(box->x * p->per_metre + 0.5, p->columns),
      east = within(box->to_x * p->per_metre + 0.5, p->columns),
      north = within(box->to_y * p->per_metre + 0.5, p->rows);
  for (int row = within(box->y * p->per_metre + 0.5, p->rows); row < north; row++)
    for (int column = west; column < east; column++)
      paint(p, column, row, bits_of(ECO_WALL_COLOUR), 0.6);
}

/* As a row of squares, each at least two pixels wide. */
static void paint_wall(picture *p, const eco_wall_info *wall) {
  double east = wall->to_x - wall->x, north = wall->to_y - wall->y,
         half = fmax(wall->thickness / 2, 1 / p->per_metre);
  int count = (int)fmin(4 * (fabs(east) + fabs(north)) / half + 1, 16 * PIXELS);
  for (int i = 0; i <= count; i++) {
    double x = wall->x + east * i / count, y = wall->y + north * i / count;
    paint_box(p, &(eco_stroke){.x = x - half, .y = y - half, .to_x = x + half, .to_y = y + half});
  }
}

static void paint_disc(const picture *p, const eco_placement *copy, long colour, double least) {
  double x = (double)copy->x * p->per_metre - 0.5, y = (double)copy->y * p->per_metre - 0.5,
         radius = fmax((double)copy->scale / 2 * p->per_metre, least);
  for (int row = within(y - radius, p->rows); row < within(y + radius + 1, p->rows); row++)
    for (int column = within(x - radius, p->columns); column < within(x + radius + 1, p->columns);
         column++) {
      double out = ((column - x) * (column - x) + (row - y) * (row - y)) / (radius * radius);
      float *size = &p->sizes[row * p->columns + column];
      if (out < 1 && (float)radius > *size)
        *size = (float)radius, paint(p, column, row, colour, 1.1 - 0.3 * out);
    }
}

/* libpng's simple interface writes no text, so the chunk that names the maker goes in afterwards.
 */
static void write_signed(eco_writer *out, const char *png, size_t size) {
  enum { AFTER_HEADER = 33 };
  static const char chunk[] = "tEXtSoftware\0" ECO_MAP_MAKER;
  png_byte length[4], checksum[4];
  png_save_uint_32(length, sizeof chunk - 1 - 4);
  png_save_uint_32(checksum, (png_uint_32)crc32(0, (const Bytef *)chunk, sizeof chunk - 1));
  eco_write_bytes(out, png, AFTER_HEADER);
  eco_write_bytes(out, (const char *)length, sizeof length);
  eco_write_bytes(out, chunk, sizeof chunk - 1);
  eco_write_bytes(out, (const char *)checksum, sizeof checksum);
  eco_write_bytes(out, png + AFTER_HEADER, size - AFTER_HEADER);
}

bool eco_export_map(eco_writer *out, eco_scene *scene, eco_error *error) {
  double per_metre = PIXELS / fmax(scene->width, scene->height);
  picture p = {(int)fmax(scene->width * per_metre + 0.5, 1),
               (int)fmax(scene->height * per_metre + 0.5, 1), .per_metre = per_metre};
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)p.columns,
                     .height = (png_uint_32)p.rows,
                     .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = 4 * (size_t)p.columns * (size_t)p.rows + 65536;
  p.pixels = ECO_NEW(&scene->region, uint8_t, 3 * p.columns * p.rows, error),
  p.sizes = ECO_NEW(&scene->region, float, p.columns *p.rows, error);
  char *bytes = ECO_NEW(&scene->region, char, size, error);
  if (!p.pixels || !p.sizes || !bytes) return false;
  paint_ground(&p, scene);
  eco_scene_obstructions(scene, paint_box, &p);
  eco_wall_info wall;
  for (int i = 0; eco_world_wall(scene->world, i, &wall); i++)
    if (wall.standing) paint_wall(&p, &wall);
  for (int i = 0; i < scene->props.count; i++) {
    const eco_prop *prop = scene->props.items[i];
    for (int j = 0; j < prop->copies.count; j++)
      paint_disc(&p, &prop->copies.items[j], bits_of(prop->colour),
                 prop->species->moves ? LEAST_ANIMAL : 0.5);
  }
  if (!png_image_write_to_memory(&image, bytes, &size, 0, p.pixels, 0, NULL))
    return eco_fail(error, ECO_IO_FAILED, ECO_NOWHERE, "cannot make the PNG: %s", image.message);
  write_signed(out, bytes, size);
  return true;
}

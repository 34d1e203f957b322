/* PNG images, through libpng. */
#include "host/png.h"

#include <png.h>
#include <string.h>

#include "base/limits.h"

typedef struct {
  const char *name;
  const eco_bytes *bytes;
  size_t at;
  eco_error *error;
} source;

bool eco_is_png(const eco_bytes *bytes) {
  return bytes->size >= 4 && memcmp(bytes->data, "\x89PNG", 4) == 0;
}

static void give_up(png_structp png, png_const_charp message) {
  const source *s = png_get_error_ptr(png);
  eco_reject(s->error, (eco_site){.file = s->name}, "this PNG cannot be read: %s", message);
  png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void feed(png_structp png, png_bytep out, size_t size) {
  source *s = png_get_io_ptr(png);
  if (size > s->bytes->size - s->at) png_error(png, "it is cut short");
  memcpy(out, s->bytes->data + s->at, size);
  s->at += size;
}

/* The width and height are at fixed places, so the limit is checked before anything is allocated.
 */
static void check_size(png_structp png, const eco_bytes *bytes) {
  const png_byte *header = (const png_byte *)bytes->data;
  if (bytes->size < 24 ||
      (double)png_get_uint_32(header + 16) * png_get_uint_32(header + 20) <= ECO_MAX_CELLS)
    return;
  char message[48];
  snprintf(message, sizeof message, "it has more than %d pixels", ECO_MAX_CELLS);
  png_error(png, message);
}

static bool write_grey(png_structp png, png_infop info, eco_sink *sink, void *context) {
  size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info),
         channels = png_get_channels(png, info);
  char header[48];
  bool written = sink(context, header,
                      (size_t)snprintf(header, sizeof header, "P5 %zu %zu 65535\n", width, height));
  for (size_t y = 0; written && y < height; y++) {
    const png_byte *row = png_get_rows(png, info)[y];
    for (size_t x = 0; written && x < width; x++) {
      const png_byte *pixel = row + 2 * channels * x;
      unsigned grey = png_get_uint_16(pixel);
      if (channels >= 3)
        grey = (grey + png_get_uint_16(pixel + 2) + png_get_uint_16(pixel + 4) + 1) / 3;
      if (channels % 2 == 0) grey = grey * png_get_uint_16(pixel + 2 * (channels - 1)) / 65535;
      written = sink(context, (const char[]){(char)(grey >> 8), (char)grey}, 2);
    }
  }
  return written;
}

static bool write_colours(png_structp png, png_infop info, eco_sink *sink, void *context) {
  size_t width = png_get_image_width(png, info), channels = png_get_channels(png, info);
  bool written = true;
  for (size_t y = 0; written && y < png_get_image_height(png, info); y++) {
    const png_byte *pixel = png_get_rows(png, info)[y];
    for (size_t x = 0; written && x < width; x++, pixel += 2 * channels) {
      int opacity = channels % 2 ? 255 : pixel[2 * (channels - 1)];
      char rgb[3];
      for (size_t i = 0; i < 3; i++)
        rgb[i] = (char)(255 - (255 - pixel[channels >= 3 ? 2 * i : 0]) * opacity / 255);
      written = sink(context, rgb, 3);
    }
  }
  return written;
}

bool eco_png_to_grey(const char *name, const eco_bytes *png, eco_sink *sink, void *context,
                     eco_error *error) {
  source s = {name, png, 0, error};
  png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, &s, give_up, ignore);
  png_infop info = reader ? png_create_info_struct(reader) : NULL;
  if (!info) {
    eco_out_of_memory(error);
  } else if (!setjmp(
                 png_jmpbuf(reader))) { // NOLINT(cert-err52-cpp): libpng has no other way to fail
    check_size(reader, png);
    png_set_read_fn(reader, &s, feed);
    png_read_png(reader, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16, NULL);
    if (!write_grey(reader, info, sink, context) || !write_colours(reader, info, sink, context))
      eco_out_of_memory(error);
  }
  png_destroy_read_struct(&reader, &info, NULL);
  return !eco_failed(error);
}

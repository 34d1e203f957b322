/* Reads a drawn floor plan. */
#include "import/floor_drawing.h"

#include "import/raster.h"
#include "space/text_map.h"

enum { SHADES = 16, LEAST_CONTRAST = 32, PLAIN_CONTRAST = 60, DARK = 180 };

static int shade_of(const uint8_t *rgb) {
  return (rgb[0] / SHADES * SHADES + rgb[1] / SHADES) * SHADES + rgb[2] / SHADES;
}

/* The paper is the commonest colour. */
static const uint8_t *find_paper(const eco_photo *photo) {
  int counts[SHADES * SHADES * SHADES] = {0};
  const uint8_t *paper = photo->rgb;
  for (size_t i = 0; i < (size_t)photo->columns * (size_t)photo->rows; i++)
    if (++counts[shade_of(photo->rgb + 3 * i)] > counts[shade_of(paper)])
      paper = photo->rgb + 3 * i;
  return paper;
}

static int most_of(int a, int b, int c) { return a > b ? (a > c ? a : c) : (b > c ? b : c); }

static int chroma_of(const uint8_t *rgb) {
  return most_of(rgb[0], rgb[1], rgb[2]) + most_of(-rgb[0], -rgb[1], -rgb[2]);
}

static int contrast_of(const uint8_t *rgb, const uint8_t *paper) {
  int most = 0;
  for (int i = 0; i < 3; i++) most = most_of(most, rgb[i] - paper[i], paper[i] - rgb[i]);
  return most;
}

/* A colour that fades into the paper, or into black, is told from grey by less chroma than the
 * rest. */
static bool is_coloured(const uint8_t *rgb, const uint8_t *paper) {
  int chroma = chroma_of(rgb);
  return chroma >= 64 || (chroma >= 16 && 2 * chroma > contrast_of(rgb, paper)) ||
         (chroma >= 36 && 2 * chroma > most_of(rgb[0], rgb[1], rgb[2]));
}

static eco_fabric fabric_of_hue(const uint8_t *rgb) {
  int red = rgb[0], green = rgb[1], blue = rgb[2], top = most_of(red, green, blue),
      hue = top == red     ? 360 + 60 * (green - blue) / chroma_of(rgb)
            : top == green ? 120 + 60 * (blue - red) / chroma_of(rgb)
                           : 240 + 60 * (red - green) / chroma_of(rgb);
  hue %= 360;
  if (top < DARK && (hue < 15 || hue >= 335)) return ECO_RACK; /* a dark red is brown */
  return hue < 15    ? ECO_GAP
         : hue < 45  ? ECO_RACK
         : hue < 72  ? ECO_SHELTER
         : hue < 170 ? ECO_FOOD
         : hue < 260 ? ECO_WATER
         : hue < 335 ? ECO_DOOR
                     : ECO_GAP;
}

/* A thin line that is smoothed over two pixels leaves half its ink in each, so less than half of
 * the strongest ink is enough for a wall; and so is a grey that is plain to see. */
bool eco_floor_drawing_of_image(eco_floor_drawing *drawing, eco_plan *plan, const eco_node *file) {
  eco_graph *g = &plan->graph;
  eco_photo photo;
  const eco_data *data = plan->fetch(plan->fetch_context, file, "drawing");
  if (!data) return false;
  if (!eco_photo_find(&photo, data->bytes.data, data->size))
    return eco_reject(g->error, file->site, "`%.200s` is not a PNG; save the drawing as one",
                      file->text);
  size_t pixels = (size_t)photo.columns * (size_t)photo.rows;
  const uint8_t *paper = find_paper(&photo);
  int ink = 0;
  for (const uint8_t *rgb = photo.rgb; rgb < photo.rgb + 3 * pixels; rgb += 3)
    if (!is_coloured(rgb, paper)) ink = most_of(ink, contrast_of(rgb, paper), 0);
  if (ink < LEAST_CONTRAST)
    return eco_reject(g->error, file->site,
                      "no walls can be seen in `%.200s`; draw them in black or grey on white",
                      file->text);
  *drawing =
      (eco_floor_drawing){photo.columns, photo.rows, ECO_NEW(g->region, uint8_t, pixels, g->error)};
  for (size_t i = 0; drawing->fabric && i < pixels; i++) {
    const uint8_t *rgb = photo.rgb + 3 * i;
    int contrast = contrast_of(rgb, paper);
    drawing->fabric[i] =
        (uint8_t)(contrast >= LEAST_CONTRAST && is_coloured(rgb, paper) ? fabric_of_hue(rgb)
                  : 5 * contrast > 2 * ink || contrast > PLAIN_CONTRAST ? ECO_MASONRY
                                                                        : ECO_BARE_FLOOR);
  }
  return drawing->fabric;
}

bool eco_floor_drawing_of_text(eco_floor_drawing *drawing, eco_graph *g, const eco_node *map) {
  static const char letters[] = ".FWS R#GD"; /* by fabric */
  if (!eco_text_map_measure(map, &drawing->columns, &drawing->rows, g->error)) return false;
  drawing->fabric =
      ECO_NEW(g->region, uint8_t, (size_t)drawing->columns * (size_t)drawing->rows, g->error);
  const char *row = map->text;
  for (int y = 0; drawing->fabric && y < drawing->rows; y++, row += strcspn(row, "\n") + 1)
    for (int x = 0; row[x] && row[x] != '\n'; x++) {
      if (row[x] == ' ') continue;
      const char *letter = strchr(letters, row[x] >= 'a' && row[x] <= 'z' ? row[x] - 32 : row[x]);
      if (!letter)
        return eco_reject(g->error, (eco_site){map->site.file, map->site.line + 1 + y, 1},
                          "character %d of this row of the map is none of # R D G F W S . or a "
                          "space",
                          x + 1);
      drawing->fabric[(size_t)y * (size_t)drawing->columns + (size_t)x] =
          (uint8_t)(letter - letters);
    }
  return drawing->fabric;
}

enum { IN_A_LINE = 1, THICK_ACROSS = 2, THICK_UP = 4 };
#define SHORTEST_WALL 0.5
#define THINNEST_PILLAR 0.15

/* A door or a gap carries a wall's line on. */
static void measure_runs(const uint8_t *fabric, uint8_t *marks, size_t stride, int count,
                         double pixel, int thick) {
  for (int first = 0, end = 0; first < count; first = ++end) {
    while (end < count && fabric[(size_t)end * stride] >= ECO_MASONRY) end++;
    double length = (end - first) * pixel;
    for (int i = first; i < end; i++)
      marks[(size_t)i * stride] |=
          (uint8_t)((length >= SHORTEST_WALL) * IN_A_LINE | (length >= THINNEST_PILLAR) * thick);
  }
}

void eco_floor_drawing_find_strays(const eco_floor_drawing *drawing, double pixel, uint8_t *stray) {
  size_t columns = (size_t)drawing->columns, rows = (size_t)drawing->rows;
  for (size_t y = 0; y < rows; y++)
    measure_runs(drawing->fabric + y * columns, stray + y * columns, 1, drawing->columns, pixel,
                 THICK_ACROSS);
  for (size_t x = 0; x < columns; x++)
    measure_runs(drawing->fabric + x, stray + x, columns, drawing->rows, pixel, THICK_UP);
  for (size_t i = 0; i < columns * rows; i++)
    stray[i] = drawing->fabric[i] == ECO_MASONRY && !(stray[i] & IN_A_LINE) &&
               stray[i] != (THICK_ACROSS | THICK_UP);
}

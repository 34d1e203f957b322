/* The terrain under a map, as one path of east-west runs for each tint. */
#include "report/relief.h"

#include <math.h>

#include "report/chart.h"

enum { SAMPLES = 125 /* along each side */, BANDS = 5, WATER = BANDS };

/* The lowest band is the map's own background. */
static const char *const tints[] = {NULL, "#eff3e4", "#e6ebd5", "#dde2c6", "#d4d8b8", "#cfe3f0"};

typedef struct {
  const eco_world *world;
  eco_view view;
  double lowest, highest; /* of the land */
} relief;

static eco_ground sample(const relief *r, int column, int row) {
  return eco_world_ground(r->world, r->view.west + r->view.width * (column + 0.5) / SAMPLES,
                          r->view.north - r->view.height * (row + 0.5) / SAMPLES);
}

static int tint_at(const relief *r, int column, int row) {
  eco_ground ground = sample(r, column, row);
  if (ground.water) return WATER;
  if (r->highest <= r->lowest) return 0;
  return (int)fmin(BANDS - 1, BANDS * (ground.height - r->lowest) / (r->highest - r->lowest));
}

static void draw_tint(eco_writer *out, const relief *r, int tint) {
  eco_writef(out, "<path stroke=\"%s\" d=\"", tints[tint]);
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++) {
      int first = column;
      while (column < SAMPLES && tint_at(r, column, row) == tint) column++;
      if (column > first) eco_writef(out, "M%d %d.5H%d", first, row, column);
    }
  eco_write(out, "\"/>\n");
}

void eco_relief(eco_writer *out, const eco_world *world, eco_view view, bool only_water) {
  relief r = {world, view, (double)INFINITY, -(double)INFINITY};
  bool wet = false;
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    eco_ground ground = sample(&r, i % SAMPLES, i / SAMPLES);
    wet |= ground.water;
    if (ground.water) continue;
    r.lowest = fmin(r.lowest, ground.height);
    r.highest = fmax(r.highest, ground.height);
  }
  if (!wet && r.highest <= r.lowest) return;
  eco_writef(out, "<g class=\"relief\" transform=\"scale(%s %s) scale(%s)\">\n",
             ECO_SVG(view.width * view.scale), ECO_SVG(view.height * view.scale),
             eco_friendly(1.0 / SAMPLES).text);
  for (int tint = only_water ? WATER : 1; tint <= WATER; tint++) draw_tint(out, &r, tint);
  eco_write(out, "</g>\n");
}

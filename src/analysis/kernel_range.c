/* Kernel home ranges, and the habitat that an animal used and had within reach. The kernel is a
 * round Gaussian with the reference bandwidth of Worton (1989). Fixes are shared among the four
 * nearest cells of a grid, which is then blurred along each axis. */
#include "analysis/moments.h"
#include "analysis/movement.h"
#include "base/maths.h"
#include "base/sort.h"
#include <string.h>

enum {
  CELLS_IN_A_BANDWIDTH = 4,
  MOST_ALONG = 600,
  REACH = 4 /* bandwidths */,
  MOST_SAMPLED = 250000
};

typedef struct {
  eco_grid grid;
  double *cells, *spare;
  double bandwidth, stretch; /* x is multiplied by the latter, to be true on the globe */
} density;

/* Returns false for a track that has no spread. */
static bool lay_out(density *d, const eco_tracks *set, const eco_track *track) {
  eco_moments x = {0}, y = {0};
  eco_fix fix;
  ECO_EACH_FIX(fix, track) eco_moments_add(&x, fix.x, 0), eco_moments_add(&y, fix.y, 0);
  eco_envelope box = eco_tracks_box(track, 1);
  d->stretch = eco_tracks_stretch(set, (box.south + box.north) / 2);
  double east = eco_moments_deviation(&x) * d->stretch, north = eco_moments_deviation(&y);
  d->bandwidth = sqrt((east * east + north * north) / 2) * eco_pow((double)x.count, -1.0 / 6);
  if (x.count < 5 || !(d->bandwidth > 0)) return false;
  double margin = REACH * d->bandwidth, width = (box.east - box.west) * d->stretch + 2 * margin,
         height = box.north - box.south + 2 * margin,
         side = fmax(d->bandwidth / CELLS_IN_A_BANDWIDTH, fmax(width, height) / MOST_ALONG);
  d->grid = eco_grid_of((int)(width / side) + 3, (int)(height / side) + 3, side, side);
  d->grid.west = box.west * d->stretch - margin - side, d->grid.south = box.south - margin - side;
  return true;
}

static void spread_fixes(const density *d, const eco_track *track) {
  eco_fix fix;
  ECO_EACH_FIX(fix, track) {
    double u = (fix.x * d->stretch - d->grid.west) * d->grid.per_metre - 0.5,
           v = (fix.y - d->grid.south) * d->grid.per_metre - 0.5;
    double *first = d->cells + eco_grid_cell(&d->grid, (eco_tile){(int)u, (int)v});
    u -= (int)u, v -= (int)v;
    first[0] += (1 - u) * (1 - v), first[1] += u * (1 - v);
    first[d->grid.columns] += (1 - u) * v, first[d->grid.columns + 1] += u * v;
  }
}

/* Sharing among cells has added a sixth of a cell's area to the variance already. */
static void blur(const density *d, const double *from, double *to, int stride) {
  double width = d->bandwidth * d->grid.per_metre, variance = fmax(width * width - 1.0 / 6, 1e-9);
  int cells = eco_grid_cells(&d->grid), reach = (int)(REACH * width);
  memset(to, 0, (size_t)cells * sizeof *to);
  for (int away = -reach; away <= reach; away++) {
    double weight = eco_exp(-away * away / (2 * variance));
    for (int i = reach * stride; i < cells - reach * stride; i++)
      to[i + away * stride] += weight * from[i];
  }
}

/* The area of the densest cells that hold this share, and the density at its edge. */
static double area_holding(const density *d, const double *sorted, double share, double *edge) {
  int cells = eco_grid_cells(&d->grid), taken = 1;
  double wanted = 0;
  for (int i = 0; i < cells; i++) wanted += share * sorted[i];
  for (; wanted > sorted[cells - taken]; taken++) wanted -= sorted[cells - taken];
  *edge = sorted[cells - taken];
  return (taken - 1 + wanted / *edge) * d->grid.side * d->grid.side;
}

typedef struct {
  double sum, count;
} mean;

static void add(mean *m, const eco_track_method *method, int habitat, eco_position at) {
  double value = eco_habitat_at(&method->habitats.items[habitat],
                                (eco_position){at.x - method->corner.x, at.y - method->corner.y});
  if (!isnan(value)) m->sum += value, m->count++;
}

/* Each cell of the range is sampled about as finely as the layer, within a limit. */
static double available(const density *d, double edge, const eco_track_method *method,
                        int habitat) {
  int cells = eco_grid_cells(&d->grid),
      along = (int)fmax(fmin(d->grid.side / method->habitats.items[habitat].layer->grid.side,
                             sqrt((double)MOST_SAMPLED / cells)),
                        1);
  mean all = {0};
  for (int cell = 0; cell < cells; cell++)
    for (int i = 0; d->cells[cell] >= edge && i < along * along; i++) {
      eco_position at = eco_cell_middle(&d->grid, cell);
      int column = i % along, row = i / along;
      add(&all, method, habitat,
          (eco_position){at.x + ((column + 0.5) / along - 0.5) * d->grid.side,
                         at.y + ((row + 0.5) / along - 0.5) * d->grid.side});
    }
  return all.sum / all.count;
}

bool eco_measure_kernel(const eco_track_findings *f, int animal, eco_error *error) {
  const eco_track *track = &f->set->tracks.items[animal];
  const eco_track_method *method = &f->method;
  eco_animal_findings *own = &f->animals[animal];
  own->values[ECO_KERNEL_RANGE_95] = own->values[ECO_KERNEL_RANGE_50] = (double)NAN;
  for (int i = 0; i < method->habitats.count; i++) {
    mean used = {0};
    eco_fix fix;
    ECO_EACH_FIX(fix, track) add(&used, method, i, (eco_position){fix.x, fix.y});
    own->used[i] = used.sum / used.count, own->available[i] = (double)NAN;
  }
  density d;
  if (!method->kernel || f->set->torus[0] > 0 || !lay_out(&d, f->set, track)) return true;
  int cells = eco_grid_cells(&d.grid);
  d.cells =
      eco_allocate_zeroed(&f->set->region->allocator, 2 * (size_t)cells, sizeof *d.cells, error);
  if (!d.cells) return false;
  d.spare = d.cells + cells;
  spread_fixes(&d, track);
  blur(&d, d.cells, d.spare, 1);
  blur(&d, d.spare, d.cells, d.grid.columns);
  eco_sort_values(memcpy(d.spare, d.cells, (size_t)cells * sizeof *d.cells), cells);
  double edge;
  own->values[ECO_KERNEL_RANGE_50] = area_holding(&d, d.spare, 0.5, &edge);
  own->values[ECO_KERNEL_RANGE_95] = area_holding(&d, d.spare, 0.95, &edge);
  for (int i = 0; i < method->habitats.count; i++)
    own->available[i] = available(&d, edge, method, i);
  eco_free(&f->set->region->allocator, d.cells);
  return true;
}

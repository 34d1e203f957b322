/* The canopy. */
#include "modules/plants/canopy.h"

#include "modules/plants/plant.h"

#include <string.h>

enum { OVERLAY_CELLS = 140 };

static int point_after(double at, double spacing, int count) {
  return (int)fmin(fmax(ceil(at / spacing - 0.5), 0), count);
}

static void paint(const eco_canopy *c, double x, double y, float radius, int species) {
  double east = c->grid.side, north = c->grid.side_north, reach = (double)radius;
  x -= c->grid.west, y -= c->grid.south;
  if (x < -reach || y < -reach || x > east * c->grid.columns + reach ||
      y > north * c->grid.rows + reach)
    return;
  int first = point_after(x - reach, east, c->grid.columns),
      end = point_after(x + reach, east, c->grid.columns);
  for (int row = point_after(y - reach, north, c->grid.rows),
           top = point_after(y + reach, north, c->grid.rows);
       row < top; row++)
    for (int column = first; column < end; column++) {
      double dx = (column + 0.5) * east - x, dy = (row + 0.5) * north - y;
      int at = row * c->grid.columns + column;
      if (dx * dx + dy * dy < reach * reach && radius > c->radii[at])
        c->radii[at] = radius, c->species[at] = (uint8_t)(species + 1);
    }
}

void eco_canopy_survey(const eco_canopy *canopy, const eco_state *state, const bool *wanted) {
  const eco_plan *plan = state->plan;
  size_t points = (size_t)canopy->grid.columns * (size_t)canopy->grid.rows;
  int laps = state->space.edges == ECO_TORUS;
  memset(canopy->species, 0, points), memset(canopy->radii, 0, points * sizeof(float));
  for (const int *next = plan->by_name; next < plan->by_name + plan->species_count; next++) {
    int column = eco_plant_column(plan, *next);
    float *const *columns = state->populations[*next].columns;
    for (int row = 0; column && (!wanted || wanted[*next]) && row < state->populations[*next].count;
         row++)
      for (int north = -laps; north <= laps; north++)
        for (int east = -laps; east <= laps; east++)
          paint(canopy, (double)columns[ECO_X][row] + east * (double)state->space.width,
                (double)columns[ECO_Y][row] + north * (double)state->space.height,
                columns[column + ECO_RADIUS][row], *next);
  }
}

void eco_canopy_overlay(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  double width = (double)state->space.width, height = (double)state->space.height,
         side = fmax(width, height) / OVERLAY_CELLS;
  eco_canopy c = {.grid = eco_grid_over((eco_position){0}, (eco_position){width, height},
                                        (int)fmax(width / side, 1), (int)fmax(height / side, 1))};
  c.radii = eco_allocate(&state->allocator, (size_t)c.grid.columns * (size_t)c.grid.rows,
                         sizeof(float) + 1, &(eco_error){0});
  if (!c.radii) return;
  c.species = (uint8_t *)(c.radii + (size_t)c.grid.columns * (size_t)c.grid.rows);
  eco_canopy_survey(&c, state, NULL);
  for (int row = 0; row < c.grid.rows; row++) {
    const uint8_t *top = c.species + (size_t)row * (size_t)c.grid.columns;
    for (int first = 0, end = 0; first < c.grid.columns; first = end) {
      while (end < c.grid.columns && top[end] == top[first]) end++;
      if (!top[first]) continue;
      const eco_species *species = &state->plan->species[top[first] - 1];
      eco_draw(canvas, (eco_stroke){ECO_BOX, species->name,
                                    eco_plants_of(state->plan)->colours[species->index], ECO_ANYONE,
                                    width * first / c.grid.columns, height * row / c.grid.rows,
                                    .to_x = width * end / c.grid.columns,
                                    .to_y = height * (row + 1) / c.grid.rows});
    }
  }
  eco_free(&state->allocator, c.radii);
}

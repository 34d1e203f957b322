/* Terrain. Heights are at the centres of cells, and are interpolated between. Water is by the cell.
 */
#include "space/terrain.h"

#include "base/maths.h"
#include "base/random.h"

enum { OCTAVES = 4 };

const eco_builtin eco_terrain_names[] = {
    {"terrain.height", "The height of the ground here."},
    {"terrain.slope", "How much it rises in a metre, the steepest way."},
    {"terrain.east", "How much it rises in a metre to the east; `terrain.north` likewise."},
    {"terrain.water", "Whether this is water."},
    {0},
};

typedef eco_relief_map ground;

eco_relief_map eco_relief_map_of(const eco_state *state) {
  const eco_species *field = state->plan->terrain;
  float *const *columns = state->populations[field->index].columns;
  const double *values = state->shared.values;
  return (ground){columns[ECO_LEVEL], columns[ECO_UNKNOWN], eco_field_grid(field, state),
                  (float)values[state->plan->water], state->space.edges == ECO_TORUS};
}

static double arg(const eco_span *args, int number, int i) {
  return (double)eco_span_at(args[number], i);
}

/* The two cells whose centres lie either side of a point, and how far it is from the first. */
typedef struct {
  int low, high;
  double share;
} straddle;

static inline straddle straddle_at(double cells, int count, bool torus) {
  cells -= 0.5;
  if (cells >= 0 && cells < count - 1)
    return (straddle){(int)cells, (int)cells + 1, cells - (int)cells};
  double low = floor(cells);
  return (straddle){eco_cell_within(low, count, torus), eco_cell_within(low + 1, count, torus),
                    cells - low};
}

static inline __attribute__((always_inline)) eco_ground relief_at(const ground *g, double x,
                                                                  double y) {
  straddle u = straddle_at(x * g->grid.per_metre, g->grid.columns, g->torus),
           v = straddle_at(y * g->grid.per_metre_north, g->grid.rows, g->torus);
  const float *south = g->heights + (size_t)v.low * (size_t)g->grid.columns,
              *north = g->heights + (size_t)v.high * (size_t)g->grid.columns;
  double south_rise = (double)south[u.high] - (double)south[u.low],
         north_rise = (double)north[u.high] - (double)north[u.low];
  double below = (double)south[u.low] + south_rise * u.share,
         above = (double)north[u.low] + north_rise * u.share;
  return (eco_ground){.height = below + (above - below) * v.share,
                      .east =
                          (south_rise + (north_rise - south_rise) * v.share) * g->grid.per_metre,
                      .north = (above - below) * g->grid.per_metre_north};
}

eco_ground eco_terrain_at(const eco_state *state, double x, double y) {
  if (!state->plan->terrain) return (eco_ground){0};
  ground g = eco_relief_map_of(state);
  eco_ground here = relief_at(&g, x, y);
  here.water = eco_is_wet_at(&g, x, y);
  return here;
}

double eco_terrain_height(const eco_state *state, double x, double y) {
  if (!state->plan->terrain) return 0;
  ground g = eco_relief_map_of(state);
  return relief_at(&g, x, y).height;
}

double eco_relief_height(const eco_relief_map *relief, double x, double y) {
  return relief_at(relief, x, y).height;
}

static inline double surface_at(const ground *g, double x, double y) {
  double height = relief_at(g, x, y).height;
  return height > (double)g->water ? height : (double)g->water;
}

/* The ground is looked at where the line passes the middles of cells along its longer axis, which
 * is where a ridge is highest. */
bool eco_hills_hide(const ground *g, eco_viewpoint from, eco_viewpoint to) {
  double dx = to.x - from.x, dy = to.y - from.y, columns = dx * g->grid.per_metre,
         rows = dy * g->grid.per_metre_north;
  bool sideways = fabs(columns) > fabs(rows);
  double start = (sideways ? from.x * g->grid.per_metre : from.y * g->grid.per_metre_north) - 0.5,
         cells = sideways ? columns : rows;
  if (!(fabs(cells) > 0 && fabs(cells) < ECO_LONGEST_LINE)) return false;
  double each = 1 / fabs(cells),
         first = (cells > 0 ? floor(start) + 1 - start : start - floor(start)) * each;
  if (first >= 1) return false;
  double eye = surface_at(g, from.x, from.y) + from.height,
         rise = surface_at(g, to.x, to.y) + to.height - eye;
  for (int i = 0; first + i * each < 1; i++) {
    double share = first + i * each;
    if (relief_at(g, from.x + share * dx, from.y + share * dy).height > eye + share * rise + 1e-6)
      return true;
  }
  return false;
}

enum { HEIGHT, EAST, NORTH, WET };

static bool survey(const void *data, eco_frame *frame, const eco_span *args,
                   float *const *outputs) {
  (void)data;
  ground g = eco_relief_map_of(frame->world);
  int32_t rows[ECO_REGISTER_SIZE];
  for (int left = ECO_KERNEL(eco_survey_inland, eco_frame_simd(frame))(&g, args, frame->count,
                                                                       outputs, rows);
       left--;) {
    int i = rows[left];
    eco_ground here = relief_at(&g, arg(args, 0, i), arg(args, 1, i));
    if (outputs[HEIGHT]) outputs[HEIGHT][i] = (float)here.height;
    if (outputs[EAST]) outputs[EAST][i] = (float)here.east;
    if (outputs[NORTH]) outputs[NORTH][i] = (float)here.north;
  }
  for (int i = 0; outputs[WET] && i < frame->count; i++)
    outputs[WET][i] = eco_is_wet_at(&g, arg(args, 0, i), arg(args, 1, i));
  return true;
}

static const eco_probe *survey_at(eco_plan *plan, eco_vector at) {
  return eco_add_probe(&plan->graph, &(eco_probe){survey, NULL, {at.x, at.y}, .arg_count = 2});
}

eco_vector eco_terrain_gradient(eco_plan *plan, eco_vector at) {
  const eco_probe *probe = survey_at(plan, at);
  return (eco_vector){eco_reading(&plan->graph, probe, EAST),
                      eco_reading(&plan->graph, probe, NORTH)};
}

eco_expr eco_terrain_is_wet(eco_plan *plan, eco_vector at) {
  return eco_reading(&plan->graph, survey_at(plan, at), WET);
}

void eco_terrain_declare(eco_plan *plan, const eco_species *field, eco_expr water) {
  eco_graph *g = &plan->graph;
  plan->terrain = field;
  plan->water = water;
  const eco_probe *here = survey_at(plan, field->position);
  eco_vector gradient = {eco_reading(g, here, EAST), eco_reading(g, here, NORTH)};
  eco_scope_define(g, &plan->land, "terrain", "height", eco_reading(g, here, HEIGHT), ECO_LENGTH);
  eco_scope_define(g, &plan->land, "terrain", "slope", vec_length(g, gradient), ECO_ANY_DIMENSION);
  eco_scope_define(g, &plan->land, "terrain", "east", gradient.x, ECO_ANY_DIMENSION);
  eco_scope_define(g, &plan->land, "terrain", "north", gradient.y, ECO_ANY_DIMENSION);
  eco_scope_define(g, &plan->land, "terrain", "water", eco_reading(g, here, WET), ECO_PLAIN);
}

static double lattice(uint64_t key, double column, double row) {
  return (double)(eco_combine(eco_combine(key, (uint64_t)(int64_t)column),
                              (uint64_t)(int64_t)row) >>
                  11) /
             4503599627370496.0 -
         1;
}

static double smooth_noise(uint64_t key, double x, double y) {
  double column = floor(x), row = floor(y), u = x - column, v = y - row;
  u *= u * (3 - 2 * u), v *= v * (3 - 2 * v);
  return (lattice(key, column, row) * (1 - u) + lattice(key, column + 1, row) * u) * (1 - v) +
         (lattice(key, column, row + 1) * (1 - u) + lattice(key, column + 1, row + 1) * u) * v;
}

static bool raise_hills(const void *data, eco_frame *frame, const eco_span *args,
                        float *const *outputs) {
  (void)data;
  uint64_t key = eco_substream(frame->moment, "hills");
  for (int i = 0; i < frame->count; i++) {
    double sum = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
      double scale = (1 << octave) / arg(args, 2, i);
      sum +=
          smooth_noise(key + (uint64_t)octave, arg(args, 0, i) * scale, arg(args, 1, i) * scale) /
          (1 << octave);
    }
    outputs[0][i] = (float)(sum / (2 - 2.0 / (1 << OCTAVES)));
  }
  return true;
}

eco_expr eco_hills(eco_plan *plan, eco_expr size) {
  eco_graph *g = &plan->graph;
  eco_probe probe = {raise_hills,
                     NULL,
                     {eco_column_value(g, ECO_X), eco_column_value(g, ECO_Y), size},
                     .arg_count = 3,
                     .of_map = true};
  return eco_reading(g, eco_add_probe(g, &probe), 0);
}

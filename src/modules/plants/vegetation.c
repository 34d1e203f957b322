/* Summaries of the vegetation. Unlike the rest, they take in several species at once. */
#include "base/maths.h"
#include "modules/plants/canopy.h"
#include "modules/plants/plant.h"
#include "space/outline.h"
#include "space/zones.h"

enum { POINTS_ALONG = 300 };

/* What such a summary is taken over. */
typedef struct {
  bool species[ECO_MAX_SPECIES];
  eco_area area;
  bool everywhere;
} eco_plot;

static const eco_plot *plot_of(const eco_survey *s) { return s->subject; }

static bool take_name(eco_plot *plot, const eco_plan *plan, const eco_word *name) {
  eco_error *error = plan->graph.error;
  eco_hint hint = eco_hint_for(name->text);
  for (int i = 0; i < plan->species_count; i++) {
    if (!eco_plant_column(plan, i)) continue;
    if (eco_same(plan->species[i].name, name->text)) return plot->species[i] = true;
    eco_hint_offer(&hint, plan->species[i].name);
  }
  for (const struct eco_zone *zone = plan->layout->zones.items; zone < ECO_END(plan->layout->zones);
       zone++) {
    eco_hint_offer(&hint, zone->name);
    if (!eco_same(zone->name, name->text)) continue;
    if (!plot->everywhere) return eco_reject(error, name->site, "this can take only one zone");
    plot->area = zone->area, plot->everywhere = false;
    return true;
  }
  return eco_reject(error, name->site, "there is no plant or zone `%s`%s", name->text,
                    eco_hint_text(&hint));
}

/* Reads the names of any plants and at most one zone. */
static const void *read_plot(eco_plan *plan, eco_parser *parser) {
  eco_plot *plot = ECO_NEW(plan->graph.region, eco_plot, 1, plan->graph.error);
  if (!plot) return NULL;
  *plot = (eco_plot){.area = eco_whole_world(plan), .everywhere = true};
  for (eco_word name = eco_parser_word(parser); *name.text; name = eco_parser_word(parser))
    if (!take_name(plot, plan, &name) || !eco_parser_accept(parser, ",")) break;
  if (!memchr(plot->species, true, sizeof plot->species))
    for (int i = 0; i < plan->species_count; i++) plot->species[i] = eco_plant_column(plan, i);
  return eco_failed(plan->graph.error) ? NULL : plot;
}

typedef struct {
  double x, y, half_x, half_y;
  bool round;
  const eco_outline *polygons;
} outline;

static outline outline_of(const eco_survey *s) {
  const double *values = s->state->shared.values;
  eco_area a = plot_of(s)->area;
  return (outline){
      values[a.centre.x], values[a.centre.y], values[a.half.x], values[a.half.y], a.round,
      a.polygons};
}

static bool holds(outline o, double x, double y) {
  if (o.polygons) return eco_outline_holds(o.polygons, (eco_position){x, y});
  x -= o.x, y -= o.y;
  return o.round ? x * x + y * y <= o.half_x * o.half_x
                 : fabs(x) <= o.half_x && fabs(y) <= o.half_y;
}

static bool counts(const eco_survey *s, outline o, const eco_population *population, int row) {
  return plot_of(s)->everywhere ||
         holds(o, (double)population->columns[ECO_X][row], (double)population->columns[ECO_Y][row]);
}

static double cover(const eco_survey *s) {
  enum { POINTS = POINTS_ALONG * POINTS_ALONG };
  outline o = outline_of(s);
  float *radii =
      eco_buffer_reserve(s->room, &s->state->allocator, POINTS, sizeof(float) + 1, s->error);
  if (!radii || !(o.half_x > 0 && o.half_y > 0)) return (double)NAN;
  eco_canopy c = {eco_grid_over((eco_position){o.x - o.half_x, o.y - o.half_y},
                                (eco_position){2 * o.half_x, 2 * o.half_y}, POINTS_ALONG,
                                POINTS_ALONG),
                  (uint8_t *)(radii + POINTS), radii};
  eco_canopy_survey(&c, s->state, plot_of(s)->species);
  double inside = 0, covered = 0;
  for (int cell = 0; cell < POINTS; cell++) {
    eco_position at = eco_cell_middle(&c.grid, cell);
    if (holds(o, at.x, at.y)) inside++, covered += c.species[cell] > 0;
  }
  return covered / inside;
}

static double crowns_of(const eco_survey *s, int species) {
  const eco_population *population = &s->state->populations[species];
  const float *radii = population->columns[eco_plant_column(s->state->plan, species) + ECO_RADIUS];
  outline o = outline_of(s);
  double sum = 0;
  for (int row = 0; plot_of(s)->species[species] && row < population->count; row++)
    if (counts(s, o, population, row)) sum += (double)radii[row] * (double)radii[row];
  return ECO_PI * sum;
}

static double crown_area(const eco_survey *s) {
  double sum = 0;
  for (int i = 0; i < s->state->plan->species_count; i++)
    sum += crowns_of(s, s->state->plan->by_name[i]);
  return sum;
}

static double diversity(const eco_survey *s) {
  double total = crown_area(s), sum = 0;
  for (int i = 0; i < s->state->plan->species_count; i++) {
    double share = crowns_of(s, s->state->plan->by_name[i]) / total;
    if (share > 0) sum -= share * eco_log(share);
  }
  return total > 0 ? sum : (double)NAN;
}

static double clark_evans(const eco_survey *s) {
  const eco_state *state = s->state;
  size_t room = ECO_MAX_LANES;
  for (int i = 0; i < state->plan->species_count; i++) room += (size_t)state->populations[i].count;
  float *x = eco_buffer_reserve(s->room, &state->allocator, 2 * room, sizeof *x, s->error);
  if (!x) return (double)NAN;
  float *y = x + room;
  outline o = outline_of(s);
  int count = 0;
  for (const int *next = state->plan->by_name;
       next < state->plan->by_name + state->plan->species_count; next++) {
    const eco_population *population = &state->populations[*next];
    for (int row = 0; plot_of(s)->species[*next] && row < population->count; row++)
      if (counts(s, o, population, row))
        x[count] = population->columns[ECO_X][row], y[count++] = population->columns[ECO_Y][row];
  }
  double area =
      o.polygons ? eco_outline_area(o.polygons) : (o.round ? ECO_PI : 4) * o.half_x * o.half_y;
  return 2 * sqrt(count / area) *
         eco_nearest_distance(&(eco_group){count, x, y, .space = state->space}, s->surveyor,
                              s->error);
}

const eco_summary_kind eco_vegetation_summaries[] = {
    {"cover", "PLANT, ..., ZONE",
     "The share of the ground that is under a plant's circle, at 90,000 points. This and the next "
     "three take no condition, but any plants and one zone; by default, all plants everywhere.",
     ECO_OF_THE_WORLD, .read = read_plot, .survey = cover, .gives = ECO_GIVES_A_SHARE},
    {"crown_area", "PLANT, ..., ZONE",
     "The sum of the circles' areas. `crown_area(oak) / crown_area()` is a share of all plant "
     "cover.",
     ECO_OF_THE_WORLD, .read = read_plot, .survey = crown_area, .dimension = ECO_LENGTH + 1},
    {"diversity", "PLANT, ..., ZONE",
     "Shannon's index of the species' crown areas, in natural logarithms.", ECO_OF_THE_WORLD,
     .read = read_plot, .survey = diversity},
    {"clark_evans", "PLANT, ..., ZONE",
     "The mean distance to the nearest plant, over that in a random scatter: below 1 is clumped, "
     "and above is even. There is no correction for edges.",
     ECO_OF_THE_WORLD, .read = read_plot, .survey = clark_evans},
    {0},
};

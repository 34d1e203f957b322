/* Real tracks, from the command line. */
#include "cli/observed.h"

#include "analysis/arena_box.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "host/process.h"
#include "host/track_maps.h"
#include "schema/units.h"

/* A bare number is in the units that are reported. A fraction such as 0.5/640 will do too. */
static double amount(const cli_call *call, const char *option, eco_dimension dimension,
                     const eco_tracks *set, eco_error *error) {
  const char *text = cli_value(call, option);
  if (!text) return 0;
  eco_quantity quantity = {0};
  double over = 1;
  const char *slash = strrchr(text, '/');
  bool fraction = slash && eco_cell_number(slash + 1, NULL, &over);
  char top[64];
  snprintf(top, sizeof top, "%.*s", (int)(fraction ? (size_t)(slash - text) : strlen(text)), text);
  size_t length = eco_quantity_scan(top, &quantity, ECO_NOWHERE, &(eco_error){0});
  double value = quantity.value / (fraction ? over : 1);
  if (!length || top[length] || !(value > 0 && value < 1e15) ||
      !eco_dimensions_agree(quantity.dimension, dimension))
    return eco_reject(error, ECO_NOWHERE, "--%s must be %s above 0, and `%.80s` is not", option,
                      eco_dimension_name(dimension), text);
  if (!set || quantity.dimension == ECO_ANY_DIMENSION) return value;
  double metres = dimension == ECO_TIME ? 1 : eco_unit_factor(set->length_unit, ECO_OF_LENGTH);
  if (metres == 0 || (dimension != ECO_LENGTH && !set->in_seconds))
    return eco_reject(error, ECO_NOWHERE,
                      "--%s has a unit, and the tracks have none; give --%s, or a bare number",
                      option, metres == 0 ? "scale" : "fps");
  return value / metres;
}

/* Gives how many there were, or 0 if there is anything else. */
static int read_numbers(const char *text, double *values, int most) {
  for (int count = 0; count < most; text += strcspn(text, ",") + 1) {
    char one[64];
    snprintf(one, sizeof one, "%.*s", (int)strcspn(text, ","), text);
    if (!eco_cell_number(one + strspn(one, " "), NULL, &values[count]) ||
        !(fabs(values[count++]) < 1e15))
      return 0;
    if (!strchr(text, ',')) return count;
  }
  return 0;
}

#define IN_DEGREES "epsg 4326|4326|wgs 84|degrees"

/* One that only PROJ knows. */
static bool names_a_system(const cli_call *call) {
  return cli_value(call, "crs") && !eco_is_one_of(cli_value(call, "crs"), IN_DEGREES "|none");
}

static bool read_coordinates(const cli_call *call, eco_track_options *o, eco_error *error) {
  const char *crs = cli_value(call, "crs"), *torus = cli_value(call, "torus");
  bool degrees = crs && eco_is_one_of(crs, IN_DEGREES);
  if (names_a_system(call) && cli_value(call, "scale"))
    return eco_reject(error, ECO_NOWHERE,
                      "a coordinate system has its own scale, so leave --scale out");
  o->crs = degrees                           ? ECO_IN_DEGREES
           : crs || cli_value(call, "scale") ? ECO_ON_A_PLANE
                                             : ECO_CRS_UNSAID;
  o->on_a_map = crs || cli_value(call, "layer");
  o->torus_known = torus;
  if (torus && !eco_same(torus, "none") &&
      !(read_numbers(torus, o->torus, 2) == 2 && o->torus[0] > 0 && o->torus[1] > 0))
    return eco_reject(error, ECO_NOWHERE,
                      "--torus must be its width and height, as in 20,10, or `none`");
  return !o->x == !o->y || eco_reject(error, ECO_NOWHERE, "give both --x and --y");
}

static bool read_options(const cli_call *call, eco_track_options *o, eco_error *error) {
  *o = (eco_track_options){cli_value(call, "point"),
                           cli_value(call, "species"),
                           cli_value(call, "sensor"),
                           cli_value(call, "x"),
                           cli_value(call, "y"),
                           cli_value(call, "id"),
                           {cli_value(call, "time-column"), cli_value(call, "date-column"),
                            cli_value(call, "frame-column"), cli_value(call, "time-unit"),
                            .fps = amount(call, "fps", ECO_PLAIN, NULL, error)},
                           cli_value(call, "wide"),
                           .keep_jumps = cli_value(call, "keep-jumps")};
  const char *dates = cli_value(call, "dates"), *least = cli_value(call, "min-likelihood"),
             *unit = o->times.unit;
  if (least && !(eco_cell_number(least, NULL, &o->min_likelihood) && o->min_likelihood >= 0 &&
                 o->min_likelihood <= 1))
    return eco_reject(error, ECO_NOWHERE,
                      "--min-likelihood must be from 0 to 1, and `%.80s` is not", least);
  if (dates && !eco_date_order_read(dates, &o->times.dates, error)) return false;
  if (unit && eco_unit_factor(unit, ECO_OF_TIME) == 0 && !eco_is_one_of(unit, ECO_CLOCK_FORMS))
    return eco_reject(error, ECO_NOWHERE,
                      "--time-unit must be s, ms, us, ns, min, h, days, hhmm, hhmmss or mmss");
  return read_coordinates(call, o, error) &&
         cli_either(call, "time-column", "frame-column", error) && !eco_failed(error);
}

/* Corners given the other way round turn the tracks over, as a video's need. */
static bool read_arena(cli_observed *o, const char *text, eco_error *error) {
  double n[4];
  if (read_numbers(text, n, 4) != 4 || n[0] == n[2] || n[1] == n[3])
    return eco_reject(error, ECO_NOWHERE,
                      "--arena must be two opposite corners, as in 0,0,640,480, and `%.80s` is not",
                      text);
  eco_tracks_scale(&o->set, n[0] < n[2] ? 1 : -1, n[1] < n[3] ? 1 : -1);
  eco_track_method *m = &o->method;
  m->west = n[0] * o->set.frame.scale_x, m->width = (n[2] - n[0]) * o->set.frame.scale_x;
  m->south = n[1] * o->set.frame.scale_y, m->height = (n[3] - n[1]) * o->set.frame.scale_y;
  double outside = 0, all = 0;
  eco_fix fix;
  for (int i = 0; i < o->set.tracks.count; i++) ECO_EACH_FIX(fix, &o->set.tracks.items[i])
  all++, outside += fabs((fix.x - m->west) / m->width - 0.5) > 0.52 ||
                    fabs((fix.y - m->south) / m->height - 0.5) > 0.52;
  if (outside > 0.01 * all)
    eco_tracks_note(&o->set, error, ECO_NOWHERE, true,
                    "%.0f%% of positions are outside --arena, which is in the file's own "
                    "coordinates; they count as at its wall",
                    100 * outside / all);
  return true;
}

static bool read_zone(cli_observed *o, const char *text, eco_error *error) {
  double n[4] = {0};
  size_t length = eco_name_length(text);
  int count =
      length && length < 50 && text[length] == '=' ? read_numbers(text + length + 1, n, 4) : 0;
  if (count < 3 || (count == 3 && n[2] <= 0) || o->method.zones.count == 50)
    return eco_reject(error, ECO_NOWHERE,
                      "--zone must be like nest=10,10,60,40 or cup=200,150,25, at most 50 times, "
                      "and `%.80s` is not",
                      text);
  eco_frame_of_reference f = o->set.frame;
  eco_track_zone zone = {eco_region_format(&o->region, error, "%.*s", (int)length, text),
                         n[0] * f.scale_x,
                         n[1] * f.scale_y,
                         n[2] * f.scale_x,
                         n[3] * f.scale_y,
                         count == 4 ? 0 : n[2] * (o->set.geographic ? 1 : fabs(f.scale_x))};
  for (int i = 0; i < ECO_FIXED_ZONES + o->method.zones.count; i++)
    if (eco_same_ignoring_case(eco_track_zone_name(&o->method, i), zone.name))
      return eco_reject(error, ECO_NOWHERE, "there is already a zone `%s`", zone.name);
  return ECO_APPEND(&o->region, o->method.zones, error, zone);
}

bool cli_observed_method(cli_observed *o, cli_call *call, eco_error *error) {
  eco_track_method *m = &o->method;
  m->margin = amount(call, "margin", ECO_LENGTH, &o->set, error);
  m->pause_speed = amount(call, "pause-speed", ECO_SPEED, &o->set, error);
  m->min_pause = amount(call, "min-pause", ECO_TIME, &o->set, error);
  m->max_speed = amount(call, "max-speed", ECO_SPEED, &o->set, error);
  m->smooth = amount(call, "smooth", ECO_TIME, &o->set, error);
  m->resample = amount(call, "resample", ECO_TIME, &o->set, error);
  m->round = cli_value(call, "round");
  if (cli_value(call, "arena")) read_arena(o, cli_value(call, "arena"), error);
  for (int i = 0; cli_nth(call, "zone", i); i++) read_zone(o, cli_nth(call, "zone", i), error);
  return !eco_failed(error);
}

static void note_strays(eco_tracks *set, eco_error *error) {
  eco_envelope box = eco_arena_box(set->tracks.items, set->tracks.count);
  int strays = 0;
  eco_fix fix;
  for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i])
  strays += eco_is_stray(box, fix);
  if (strays)
    eco_tracks_note(set, error, ECO_NOWHERE, true,
                    "the arena leaves out %d position%s far from all the rest, and counts %s as at "
                    "its wall; give --arena if that is wrong, or --max-speed to drop jumps",
                    strays, strays == 1 ? "" : "s", strays == 1 ? "it" : "them");
}

bool cli_observed_read(cli_observed *o, cli_call *call, int first, int end, bool in_metres,
                       eco_error *error) {
  *o = (cli_observed){.region = eco_region_make(NULL)};
  o->set = eco_tracks_make(&o->region);
  eco_tracks *set = &o->set;
  eco_track_options options;
  const char **paths = ECO_NEW(&call->region, const char *, end, error);
  double scale = amount(call, "scale", ECO_LENGTH, NULL, error);
  if (!read_options(call, &options, error)) return false;
  for (int i = first; i < end; i++) paths[i] = cli_nth(call, NULL, i);
  o->no_heading = eco_track_files_read(set, paths + first, end - first, &options, error) ==
                  ECO_TRACKS_NO_HEADING;
  if (!eco_failed(error) && names_a_system(call))
    eco_tracks_take_crs(set, cli_value(call, "crs"), error);
  if (scale == 0 && cli_value(call, "crs") && cli_value(call, "layer") && !set->geographic &&
      !*set->length_unit)
    scale = 1;
  if (scale == 0 && in_metres && !set->geographic)
    scale = eco_unit_factor(set->length_unit, ECO_OF_LENGTH);
  if (eco_failed(error) || !eco_tracks_settle(set, scale, error)) return false;
  if (!set->in_seconds)
    eco_tracks_note(set, error, ECO_NOWHERE, false, "with no --fps, times are in frames");
  if (!eco_same(set->length_unit, "m"))
    eco_tracks_note(set, error, ECO_NOWHERE, false,
                    "with no --scale, lengths are in the file's own units%s%s",
                    *set->length_unit ? ": " : "", set->length_unit);
  if (in_metres && (!set->in_seconds || !*set->length_unit))
    return eco_reject(error, ECO_NOWHERE,
                      "a simulation is in metres and seconds, so these tracks need %s",
                      set->in_seconds     ? "--scale"
                      : *set->length_unit ? "--fps"
                                          : "--fps and --scale");
  bool in_the_field = set->geographic || set->crs || cli_value(call, "layer") ||
                      (set->dated && eco_track_interval(set->tracks.items) >= 60);
  o->method.unwalled = in_the_field && !cli_value(call, "arena") && !cli_value(call, "round");
  o->method.kernel = !in_metres || o->method.unwalled;
  bool guesses_walls = !cli_value(call, "arena") && set->torus[0] == 0 && !o->method.unwalled;
  if (guesses_walls && !cli_value(call, "max-speed")) note_strays(set, error);
  if (guesses_walls && !in_metres)
    eco_tracks_note(set, error, ECO_NOWHERE, false,
                    "with no --arena, the walls are taken to be the box round the tracks");
  return cli_observed_method(o, call, error);
}

void cli_print_notes(const eco_tracks *set) {
  for (int i = 0; i < set->notes.count; i++) {
    eco_error note = {0};
    eco_reject(&note, set->notes.items[i].site, "%s", set->notes.items[i].text);
    cli_report(set->notes.items[i].warns ? "warning" : "note", &note);
  }
}

/* A fit with no --fit. */
#include "cli/offered.h"

#include "analysis/arena_box.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/arena_match.h"

#define LEEWAY 0.01 /* of the arena, beyond the furthest fix on each side */

typedef struct {
  double x, y, width, height; /* its middle, and its sides */
} extent;

static extent box_round(const eco_tracks *set) {
  cli_box b = cli_box_round(set->tracks.items, set->tracks.count);
  return (extent){(b.least[0] + b.most[0]) / 2, (b.least[1] + b.most[1]) / 2,
                  b.most[0] - b.least[0], b.most[1] - b.least[1]};
}

/* Nearly the least circle, by Badoiu and Clarkson's ever shorter steps towards the furthest fix. */
static extent circle_round(const eco_tracks *set, extent box) {
  enum { STEPS = 100, FIRST = 10 };
  eco_fix middle = {0, box.x, box.y}, fix;
  eco_envelope walls = eco_arena_box(set->tracks.items, set->tracks.count);
  double squared = 0;
  for (int step = FIRST; step <= STEPS; step++) {
    eco_fix furthest = middle;
    squared = 0;
    for (int i = 0; i < set->tracks.count; i++) ECO_EACH_FIX(fix, &set->tracks.items[i])
    if (eco_squared_step(middle, fix) > squared && !eco_is_stray(walls, fix))
      squared = eco_squared_step(middle, furthest = fix);
    if (step < STEPS)
      middle.x += (furthest.x - middle.x) / step, middle.y += (furthest.y - middle.y) / step;
  }
  return (extent){middle.x, middle.y, 2 * sqrt(squared), 2 * sqrt(squared)};
}

static bool is_set(const cli_call *call, const eco_parameter *parameter) {
  for (int i = 0; cli_nth(call, "set", i); i++) {
    const char *text = cli_nth(call, "set", i);
    if (strcspn(text, " =") == strlen(parameter->info.name) &&
        !strncmp(text, parameter->info.name, strlen(parameter->info.name)))
      return true;
  }
  return false;
}

static void set_from_data(cli_call *call, const eco_model *model, eco_stands_for what, double value,
                          eco_error *error) {
  int index = eco_parameter_standing_for(model, what);
  if (index < 0 || is_set(call, &model->parameters.items[index])) return;
  const eco_parameter_info *info = eco_model_parameter(model, index);
  (void)ECO_APPEND(
      &call->region, call->arguments, error,
      (cli_argument){"set", eco_region_format(&call->region, error, "%s=%s%s", info->name,
                                              eco_number_text(value, 6).text, info->unit)});
}

/* Mice in a box go into its corners, so the circle round their tracks is half as large again. */
static void find_arena(const cli_call *call, cli_observed *o, const eco_model *model,
                       eco_error *error) {
  eco_track_method *m = &o->method;
  extent box = box_round(&o->set), circle = circle_round(&o->set, box);
  int shape = eco_parameter_standing_for(model, ECO_FOR_ROUND_ARENA);
  m->round |= shape >= 0 && !is_set(call, &model->parameters.items[shape]) &&
              circle.width * circle.width < 1.3 * box.width * box.height &&
              (m->width == 0 || circle.width < 1.05 * m->width);
  if (m->width == 0) {
    extent own = m->round ? circle : box;
    m->width = own.width * (1 + 2 * LEEWAY), m->height = own.height * (1 + 2 * LEEWAY);
    m->west = own.x - m->width / 2, m->south = own.y - m->height / 2;
  }
  eco_tracks_note(&o->set, error, ECO_NOWHERE, false,
                  "the arena is taken as %s, %s by %s m; --arena, --round and --set say otherwise",
                  m->round ? "round" : "a box", eco_number_text(m->width, 3).text,
                  eco_number_text(m->height, 3).text);
}

bool cli_take_from_data(cli_call *call, cli_observed *o, const eco_model *model, eco_error *error) {
  int *sizes = ECO_NEW(&o->region, int, o->set.groups.count + 1, error), most = 0;
  for (int i = 0; sizes && i < o->set.tracks.count; i++)
    most = (int)fmax(most, ++sizes[o->set.tracks.items[i].group]);
  set_from_data(call, model, ECO_FOR_ANIMALS, most, error);
  if (eco_parameter_standing_for(model, ECO_FOR_ARENA_WIDTH) < 0) return !eco_failed(error);
  find_arena(call, o, model, error);
  set_from_data(call, model, ECO_FOR_ARENA_WIDTH, o->method.width, error);
  set_from_data(call, model, ECO_FOR_ARENA_DEPTH, o->method.height, error);
  set_from_data(call, model, ECO_FOR_ROUND_ARENA, o->method.round, error);
  return !eco_failed(error);
}

const eco_node *cli_offered_design(cli_editing *e, const cli_call *call, int fitted_animals) {
  const eco_model *model = e->study->model;
  const eco_node *ranges = NULL, *ratios = NULL;
  for (int i = 0; model && i < model->parameters.count; i++) {
    const eco_parameter *own = &model->parameters.items[i];
    if (!own->offered || is_set(call, own) ||
        (own->stands_for == ECO_FOR_INDIVIDUALITY && fitted_animals < 3))
      continue;
    const eco_node *ends = NULL;
    for (int end = 0; end < 2; end++)
      ends = cli_edit_with(
          e, ends, NULL,
          cli_edit_word(e, eco_region_format(&e->study->region, e->error, "%s %s",
                                             eco_double_text(own->fit[end]).text, own->info.unit)));
    ranges = cli_edit_with(e, ranges, own->info.name, ends);
    if (own->fit[0] > 0 && !own->info.whole)
      ratios = cli_edit_with(e, ratios, NULL, cli_edit_word(e, own->info.name));
  }
  return ranges ? cli_edit_with(e, cli_edit_with(e, NULL, "latin_hypercube", ranges), "by_ratio",
                                ratios)
                : NULL;
}

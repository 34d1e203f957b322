/* What happens where a stride meets a road, a fence or a river. Lines are met in the order of the
 * stride, and as often as it crosses them. */
#include "base/random.h"
#include "parts/environment/features.h"
#include "parts/motion/steps.h"
#include "state/pool.h"

enum { TURNS_BACK, KILLS, CHANCES };

typedef struct {
  const eco_outline *outline;
  eco_program chances;
  int crossing, refusal; /* kinds of event */
} barrier;

typedef struct {
  ECO_LIST(barrier) lines;
  int killed_by; /* a column: the line, from 1 */
} crossings;

typedef struct {
  double share;
  int line;
} meeting;

/* The spares hold where it stood, unless a pool moves it. On a torus, `from` may be outside. */
static eco_segment latest_stride(const eco_state *state, const eco_species *species, int row) {
  const eco_population *population = &state->populations[species->index];
  double ends[2][2], wraps[] = {(double)eco_wrap_x(state->space), (double)eco_wrap_y(state->space)};
  for (int axis = 0; axis < 2; axis++) {
    double to = (double)population->columns[ECO_X + axis][row],
           about = to - (double)population->columns[ECO_VX + axis][row] *
                            eco_shared_value(state, species->dt),
           from = species->motion->lead ? (double)population->spares[ECO_X + axis][row] : about;
    if (wraps[axis] > 0) from += wraps[axis] * floor((about - from) / wraps[axis] + 0.5);
    ends[0][axis] = from, ends[1][axis] = to;
  }
  return (eco_segment){{ends[0][0], ends[0][1]}, {ends[1][0], ends[1][1]}};
}

/* The share is infinite where there is none. */
static meeting next_meeting(const crossings *own, eco_space space, eco_segment stride,
                            meeting after) {
  meeting first = {(double)INFINITY, 0};
  double width = (double)space.width, height = (double)space.height;
  bool torus = space.edges == ECO_TORUS;
  int east = torus ? (int)fmin(fmax(floor(stride.from.x / width), -8), 8) : 0,
      north = torus ? (int)fmin(fmax(floor(stride.from.y / height), -8), 8) : 0;
  for (int up = north < 0 ? north : 0; up <= (north > 0 ? north : 0); up++)
    for (int along = east < 0 ? east : 0; along <= (east > 0 ? east : 0); along++) {
      eco_segment lap = {{stride.from.x - along * width, stride.from.y - up * height},
                         {stride.to.x - along * width, stride.to.y - up * height}};
      for (int i = 0; i < own->lines.count; i++) {
        double share = eco_outline_crossing(own->lines.items[i].outline, lap,
                                            i > after.line ? after.share - 1e-15 : after.share);
        if (share < first.share) first = (meeting){share, i};
      }
    }
  return first;
}

/* A stride that is cut short leaves no remainder. */
static void put_at(eco_state *state, const eco_species *species, int row, eco_position at) {
  eco_population *population = &state->populations[species->index];
  double values[] = {at.x, at.y},
         wraps[] = {(double)eco_wrap_x(state->space), (double)eco_wrap_y(state->space)};
  for (int axis = 0; axis < 2; axis++) {
    int remainder = species->columns.items[ECO_X + axis].remainder;
    population->columns[ECO_X + axis][row] =
        (float)(wraps[axis] > 0 ? eco_op_compute(ECO_OP_WRAP, values[axis], wraps[axis], 0)
                                : values[axis]);
    if (remainder) population->columns[remainder][row] = 0;
  }
}

/* The speed of one that takes steps is that of its last, which has come to nothing. */
static void turn_about(eco_state *state, const eco_species *species, int row) {
  float *const *columns = state->populations[species->index].columns;
  for (int axis = 0; axis < 2; axis++) {
    float *velocity = &columns[ECO_VX + axis][row];
    *velocity = species->motion == &eco_steps_motion ? 0 : -*velocity;
    if (species->facing_column) columns[species->facing_column + axis][row] *= -1;
  }
}

/* The animal stands on the line while its chances are asked, and while the event is logged. */
static bool follow_stride(const crossings *own, eco_state *state, const eco_species *species,
                          int row, eco_segment stride, meeting at, eco_error *error) {
  eco_population *population = &state->populations[species->index];
  uint64_t key =
      eco_combine(eco_substream(eco_random_moment(state->seed, state->clock.tick), "lines"),
                  eco_tags(population)[row]);
  for (; isfinite(at.share); at = next_meeting(own, state->space, stride, at)) {
    const barrier *line = &own->lines.items[at.line];
    float chances[CHANCES];
    put_at(state, species, row, eco_part_way(stride.from, stride.to, at.share));
    if (!eco_state_run_for(state, (eco_solo){species->index, row, .attempt = key++}, &line->chances,
                           chances, CHANCES, error))
      return false;
    bool refuses = eco_random_share(key++) < (double)chances[TURNS_BACK];
    if (!eco_state_add_event(state, refuses ? line->refusal : line->crossing, species->index, row,
                             error))
      return false;
    if (refuses)
      return put_at(state, species, row, stride.from), turn_about(state, species, row), true;
    if (eco_random_share(key++) < (double)chances[KILLS])
      return population->columns[own->killed_by][row] = (float)(at.line + 1), true;
  }
  put_at(state, species, row, stride.to);
  return true;
}

static bool cross(const eco_pool *pool, eco_state *state, eco_error *error) {
  const eco_species *species = &state->plan->species[pool->species];
  for (int row = 0; row < state->populations[pool->species].count; row++) {
    eco_segment stride = latest_stride(state, species, row);
    meeting first = next_meeting(pool->data, state->space, stride, (meeting){-1, 0});
    if (isfinite(first.share) &&
        !follow_stride(pool->data, state, species, row, stride, first, error))
      return false;
  }
  return true;
}

static const eco_pool_kind kind = {.on[ECO_MOVING] = cross};

static bool affects(const eco_plan *plan, const eco_node *line, const eco_species *species) {
  const eco_node *names = eco_node_find(line, "affects");
  bool named = false;
  for (int i = 0; i < eco_node_item_count(names); i++) {
    const eco_node *name = eco_node_item(names, i);
    named |= eco_plan_find_species(plan, NULL, name->text, name->site) == species->index;
  }
  return species->motion && (names ? named : !species->flies);
}

static bool add_line(crossings *own, eco_plan *plan, eco_species *species, const eco_reader *reader,
                     const eco_line_feature *line) {
  eco_graph *g = &plan->graph;
  eco_reader keys;
  if (!eco_reader_open(&keys, reader, line->node, &eco_line_table, line->name)) return false;
  barrier added = {line->outline,
                   .crossing = eco_plan_event_kind(
                       plan, eco_region_format(g->region, g->error, "%s_crossing", line->name))};
  eco_expr chances[CHANCES];
  chances[TURNS_BACK] = eco_read(&keys, "turns_back");
  chances[KILLS] = eco_read(&keys, "kills");
  if (chances[TURNS_BACK] != ECO_ZERO)
    added.refusal =
        eco_plan_event_kind(plan, eco_region_format(g->region, g->error, "%s_refusal", line->name));
  if (chances[KILLS] != ECO_ZERO) {
    if (!own->killed_by)
      own->killed_by =
          eco_species_add_column(plan, species, "killed at a line", ECO_PRIVATE, species->site);
    eco_expr killed =
        ex_equal(g, eco_column_value(g, own->killed_by), eco_number(g, own->lines.count + 1));
    (void)ECO_APPEND(g->region, species->fates, g->error, (eco_fate){line->name, killed});
  }
  return eco_program_compile(&added.chances, g, chances, CHANCES, ECO_INDIVIDUAL) &&
         ECO_APPEND(g->region, own->lines, g->error, added);
}

bool eco_crossings_build(eco_plan *plan, eco_species *species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  if (!plan->layout->lines.count) return true;
  crossings *own = ECO_NEW(g->region, crossings, 1, g->error);
  for (int i = 0; own && i < plan->layout->lines.count; i++) {
    const eco_line_feature *line = &plan->layout->lines.items[i];
    if (affects(plan, line->node, species) && !add_line(own, plan, species, reader, line))
      return false;
  }
  return !eco_failed(g->error) &&
         (!own->lines.count || eco_plan_add_pool(plan, &kind, species, "crossings", own));
}

/* Those of a batch who have yet to land are gathered, and leap together. */
#include "parts/life/dispersal.h"

#include "base/maths.h"
#include "parts/life/release.h"
#include "parts/motion/steps.h"

static eco_vector cell_of(eco_graph *g, eco_vector at, eco_expr side) {
  return (eco_vector){ex_floor(g, ex_div(g, at.x, side)), ex_floor(g, ex_div(g, at.y, side))};
}

static eco_vector read_leap(const eco_reader *reader) {
  eco_graph *g = reader->graph;
  eco_vector given = eco_read_pair(reader, "disperse", (eco_vector){0});
  if (eco_given(reader, "disperse")->kind == ECO_NODE_LIST) return given;
  return vec_scale(
      g,
      vec_at_angle(g, ex_times(g, ex_uniform(g, eco_substream(reader->stream, "way")), 2 * ECO_PI)),
      given.x);
}

/* From anywhere in its own cell to the middle of another. Returns whether it is in the same. */
static eco_expr leap_by_cells(eco_plan *plan, const eco_reader *reader, eco_vector leap,
                              eco_vector *end) {
  eco_graph *g = &plan->graph;
  eco_expr side = eco_read(reader, "cell"), half = eco_number(g, 0.5);
  eco_vector from = cell_of(g, eco_plan_here(plan), side),
             within = {ex_uniform(g, eco_substream(reader->stream, "east")),
                       ex_uniform(g, eco_substream(reader->stream, "north"))},
             cells = cell_of(g, vec_add(g, vec_scale(g, within, side), leap), side);
  *end = vec_scale(g, vec_add(g, vec_add(g, from, cells), (eco_vector){half, half}), side);
  return ex_not(g, ex_or(g, cells.x, cells.y));
}

const eco_dispersal *eco_dispersal_read(eco_plan *plan, int species, const eco_reader *reader) {
  eco_graph *g = &plan->graph;
  const eco_species *own = &plan->species[species];
  eco_dispersal *dispersal = ECO_NEW(g->region, eco_dispersal, 1, g->error);
  eco_reader leaping = *reader;
  leaping.scope = &own->scope, leaping.applies = ECO_TRUE;
  eco_vector leap = read_leap(&leaping);
  eco_candidate step = {vec_length(g, leap), .way = vec_unit_or(g, leap, own->facing),
                        .end = vec_add(g, own->position, leap)};
  step.turn = ex_atan2(g, vec_cross(g, own->facing, step.way), vec_dot(g, own->facing, step.way));
  eco_expr refused = eco_given(reader, "cell") ? leap_by_cells(plan, &leaping, leap, &step.end)
                                               : ECO_ZERO,
           unfit;
  eco_scope there = {.outer = &own->scope};
  refused = ex_or(g, refused, eco_candidate_define(plan, &there, step));
  leaping.scope = &there, leaping.applies = ex_not(g, refused);
  refused = ex_or(g, refused, ex_not(g, eco_read_or(&leaping, "into", ECO_TRUE)));
  eco_vector end = eco_standing_place(plan, own, step.end, &unfit);
  if (!dispersal) return NULL;
  dispersal->species = species;
  return eco_program_compile(&dispersal->leap, g,
                             (eco_expr[]){end.x, end.y, ex_or(g, refused, unfit)}, 3,
                             ECO_INDIVIDUAL)
             ? dispersal
             : NULL;
}

typedef struct {
  const eco_dispersal *dispersal;
  const int32_t *rows;
  float *room; /* for each worker: a register for the tags, and one for each column that is read */
} leaping;

static bool disperse_batch(const void *data, eco_frame *frame) {
  const leaping *l = data;
  const eco_state *state = frame->world;
  const eco_program *leap = &l->dispersal->leap;
  float *const *all = state->populations[l->dispersal->species].columns;
  int worker = frame->worker, read = leap->columns.count;
  float x[ECO_REGISTER_SIZE], y[ECO_REGISTER_SIZE], refused[ECO_REGISTER_SIZE],
      *columns[ECO_MAX_COLUMNS],
      *from[1 + ECO_MAX_COLUMNS] = {all[ECO_TAG]},
                *to[1 + ECO_MAX_COLUMNS] = {l->room + (size_t)worker * (size_t)(1 + read) *
                                                          ECO_REGISTER_SIZE};
  for (int i = 1; i <= read; i++)
    from[i] = all[leap->columns.items[i - 1]],
    to[i] = columns[leap->columns.items[i - 1]] = to[i - 1] + ECO_REGISTER_SIZE;
  int32_t rows[ECO_REGISTER_SIZE];
  memcpy(rows, l->rows + frame->first, (size_t)frame->count * sizeof *rows);
  eco_frame own = *frame;
  own.first = 0, own.columns = columns, own.keys = (const uint32_t *)to[0],
  own.results = (float *[]){x, y, refused};
  for (int tries = 0; own.count && tries < ECO_MOST_LEAPS; tries++, own.moment++) {
    eco_gather_rows(from, to, 1 + read, rows, 0, own.count);
    if (!eco_program_run(leap, &own))
      return eco_frame_fault(frame, own.fault_guard, rows[own.fault_row] - frame->first);
    int left = 0;
    for (int i = 0; i < own.count; i++)
      if (refused[i] != 0)
        rows[left++] = rows[i];
      else
        all[ECO_X][rows[i]] = x[i], all[ECO_Y][rows[i]] = y[i];
    own.count = left;
  }
  return true;
}

bool eco_disperse(const eco_dispersal *dispersal, eco_state *state, const int32_t *rows, int count,
                  eco_error *error) {
  leaping l = {
      dispersal, rows,
      eco_allocate_zeroed(&state->allocator,
                          (size_t)state->worker_count * (size_t)(1 + dispersal->leap.columns.count),
                          ECO_REGISTER_SIZE * sizeof(float), error)};
  bool done = l.room &&
              eco_state_each_batch(state, dispersal->species, 0, count, disperse_batch, &l, error);
  eco_free(&state->allocator, l.room);
  return done;
}

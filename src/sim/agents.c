/* Adds, moves, removes and writes to agents, one or many at a time. */
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"
#include "sim/world.h"
#include "space/obstacles.h"

/* What an intervention's data holds for each agent. A value is in `at.x`. */
typedef struct {
  uint64_t id;
  eco_position at;
} item;

typedef struct {
  eco_world *world;
  eco_state *state;
  const eco_species *species;
  eco_population *population;
  item only;
  const item *items;
  int count;
  int32_t *rows;
  float *points; /* where each would stand */
  eco_error *error;
} batch;

static bool begin(batch *b, eco_world *world, eco_intervention in, eco_error *error) {
  bool many = in.kind >= ECO_WRITE;
  if (!eco_world_check_species(world, in.subject, error)) return false;
  if (many && in.id > in.size / sizeof(item)) return eco_refuse_data(error), false;
  *b = (batch){world,
               &world->state,
               &world->model->plan.species[in.subject],
               &world->state.populations[in.subject],
               {in.id, {in.x, in.y}},
               many ? in.data : &b->only,
               many ? (int)in.id : 1,
               .error = error};
  b->rows = eco_buffer_reserve(&world->column, &b->state->allocator, 3 * (size_t)b->count,
                               sizeof *b->rows, error);
  if (b->rows) b->points = (float *)(b->rows + b->count);
  return b->rows;
}

/* Puts which of many it was before the message. Returns false. */
static bool blame(const batch *b, int number) {
  eco_error cause = *b->error;
  if (b->count == 1 || cause.status != ECO_BAD_INPUT) return false;
  eco_error_clear(b->error);
  return eco_reject(b->error, ECO_NOWHERE, "number %d of %d: %.900s", number + 1, b->count,
                    cause.message);
}

/* Between steps nobody is doomed, so those marks can show who has been named. */
static bool find_rows(batch *b) {
  int found = 0;
  for (; found < b->count; found++) {
    int row = b->rows[found] =
        eco_world_find_agent(b->world, b->species->index, b->items[found].id, b->error);
    if (row >= 0 && b->population->doomed[row])
      eco_reject(b->error, ECO_NOWHERE, "the id %s is given twice",
                 eco_integer_text((int64_t)b->items[found].id).text);
    if (eco_failed(b->error)) break;
    b->population->doomed[row] = ECO_DOOMED;
  }
  for (int i = 0; i < found; i++) b->population->doomed[b->rows[i]] = 0;
  return found == b->count || blame(b, found);
}

/* `stand` becomes the point, or the centre of its tile. */
static bool check_footing(const batch *b, eco_position at, bool anywhere, float *stand) {
  if (!eco_check_point(at, b->error)) return false;
  float results[3][ECO_MAX_LANES + 1];
  eco_frame frame = eco_state_frame(b->state, b->species->index, 0, 1, 0);
  frame.subject = (float[]){(float)at.x, (float)at.y};
  frame.results = (float *[]){results[0], results[1], results[2]};
  bool outside =
      eco_is_off_the_world(b->state->space, (eco_position){eco_as_float(at.x), eco_as_float(at.y)});
  if (!outside &&
      eco_program_run(&b->world->model->behaviours[b->species->index].added.position, &frame) &&
      (anywhere || results[2][0] == 0))
    return stand[0] = results[0][0], stand[1] = results[1][0], true;
  return eco_reject(b->error, ECO_NOWHERE, "a `%s` cannot be put there: that is %s",
                    b->species->name, outside ? "outside the world" : "in water or in an obstacle");
}

static bool find_points(batch *b, bool anywhere) {
  for (int i = 0; i < b->count; i++)
    if (!check_footing(b, b->items[i].at, anywhere, b->points + 2 * (size_t)i)) return blame(b, i);
  return true;
}

/* Notes where solid bodies are, before the change or after it. */
static void note_bodies(const batch *b, bool before, bool there) {
  eco_shift *shifts =
      b->species->solid ? eco_shifts_for(b->state, b->species->index, b->count, b->error) : NULL;
  for (int i = 0; shifts && i < b->count; i++)
    *(before ? &shifts[i].from : &shifts[i].to) =
        there ? eco_body_capsule(b->state, b->species, b->rows[i]) : (eco_capsule){.gone = true};
}

static bool finish(const batch *b) {
  if (b->species->solid && !eco_failed(b->error))
    eco_obstacles_shift(b->state, b->species->index, b->count, b->error);
  return eco_world_settle(b->world, b->error);
}

bool eco_make_add(eco_world *world, eco_intervention in, eco_error *error) {
  batch b;
  if (!begin(&b, world, in, error) || !find_points(&b, false)) return false;
  if (!b.count) return true;
  eco_release release = world->model->behaviours[in.subject].added;
  release.point = b.points, release.point_count = b.count;
  for (int i = 0; i < b.count; i++) b.rows[i] = b.population->count + i;
  if (eco_timeline_release(world, &release, error)) {
    uint64_t *ids =
        eco_buffer_reserve(&world->added, &b.state->allocator, (size_t)b.count, sizeof *ids, error);
    for (int i = 0; ids && i < b.count; i++) ids[i] = eco_id_in(b.state, in.subject, b.rows[i]);
    note_bodies(&b, true, false), note_bodies(&b, false, true);
  }
  return finish(&b);
}

bool eco_make_move(eco_world *world, eco_intervention in, eco_error *error) {
  batch b;
  if (!begin(&b, world, in, error) || !find_rows(&b) || !find_points(&b, b.species->solid))
    return false;
  note_bodies(&b, true, true);
  for (int i = 0; i < b.count; i++) {
    const float *point = b.points + 2 * (size_t)i;
    eco_put_at(b.state, in.subject, b.rows[i], (eco_position){(double)point[0], (double)point[1]});
    eco_trail_jump(world, in.subject, b.rows[i]);
  }
  note_bodies(&b, false, true);
  return finish(&b);
}

bool eco_make_remove(eco_world *world, eco_intervention in, eco_error *error) {
  batch b;
  if (!begin(&b, world, in, error) || !find_rows(&b)) return false;
  note_bodies(&b, true, true), note_bodies(&b, false, false);
  for (int i = 0; i < b.count; i++) eco_population_doom(b.population, b.rows[i], ECO_DOOMED);
  eco_population_bury(b.population, b.state->jobs, b.state->simd);
  return finish(&b);
}

/* It keeps its speed. */
static void turn(const batch *b, int row, double heading) {
  float *const *columns = b->population->columns;
  double east = eco_cos(heading), north = eco_sin(heading),
         speed =
             sqrt(eco_squared_gap((eco_position){0}, (eco_position){(double)columns[ECO_VX][row],
                                                                    (double)columns[ECO_VY][row]}));
  columns[ECO_VX][row] = (float)(east * speed), columns[ECO_VY][row] = (float)(north * speed);
  if (!b->species->facing_column) return;
  columns[b->species->facing_column][row] = (float)east,
  columns[b->species->facing_column + 1][row] = (float)north;
}

static void write_value(const batch *b, int number, int row, double value) {
  const eco_column *column = &b->species->columns.items[number];
  if (column->least != ECO_ABSENT) value = fmax(value, eco_shared_value(b->state, column->least));
  if (column->most != ECO_ABSENT) value = fmin(value, eco_shared_value(b->state, column->most));
  eco_set_exact_value(b->state, b->species->index, number, row, value);
}

static int find_column(const batch *b, const char *name) {
  int column = eco_find_settable(b->species, &(eco_node){.text = name}, true, b->error);
  if (column && column == b->species->state_column)
    return eco_reject(b->error, ECO_NOWHERE, "a state is not written, but chosen");
  return column;
}

bool eco_make_write(eco_world *world, eco_intervention in, eco_error *error) {
  batch b;
  if (!begin(&b, world, in, error)) return false;
  const char *name = (const char *)(b.items + b.count);
  if (!memchr(name, 0, in.size - (size_t)b.count * sizeof(item))) return eco_refuse_data(error);
  int column = eco_same(name, "heading") ? 0 : find_column(&b, name);
  if (eco_failed(error) || !find_rows(&b)) return false;
  for (int i = 0; i < b.count; i++)
    if (!(fabs(b.items[i].at.x) <= 1e15))
      return eco_reject(error, ECO_NOWHERE, "`%s` must be finite, and within 1e15 of 0", name),
             blame(&b, i);
  for (int i = 0; i < b.count; i++) {
    if (column)
      write_value(&b, column, b.rows[i], b.items[i].at.x);
    else
      turn(&b, b.rows[i], b.items[i].at.x);
  }
  return true;
}

typedef struct {
  const uint64_t *ids;
  const eco_position *points;
  const double *values;
  size_t count;
  const char *name;
} request;

static bool ask(eco_world *world, eco_intervention_kind kind, int species, request r,
                eco_error *error) {
  eco_error_clear(error);
  if (r.count > ECO_MAX_AGENTS)
    return eco_reject(error, ECO_NOWHERE, "there may be at most %d agents", ECO_MAX_AGENTS);
  size_t named = r.name ? strlen(r.name) + 1 : 0, size = r.count * sizeof(item) + named;
  item *items = eco_buffer_reserve(&world->request, &world->state.allocator, size, 1, error);
  if (!items) return false;
  for (size_t i = 0; i < r.count; i++)
    items[i] = (item){r.ids ? r.ids[i] : 0,
                      r.points ? r.points[i] : (eco_position){r.values ? r.values[i] : 0, 0}};
  if (named) memcpy(items + r.count, r.name, named);
  return eco_intervene(
      world, (eco_intervention){0, kind, species, r.count, .data = items, .size = size}, error);
}

bool eco_world_write(eco_world *world, int species, const char *name, const uint64_t *ids,
                     const double *values, size_t count, eco_error *error) {
  return ask(world, ECO_WRITE, species, (request){ids, NULL, values, count, name}, error);
}

bool eco_world_add_many(eco_world *world, int species, const eco_position *points, size_t count,
                        uint64_t *ids, eco_error *error) {
  bool added = ask(world, ECO_ADD_MANY, species, (request){NULL, points, .count = count}, error);
  if (added && ids && count) memcpy(ids, world->added.data, count * sizeof *ids);
  return added;
}

bool eco_world_move_many(eco_world *world, int species, const uint64_t *ids,
                         const eco_position *points, size_t count, eco_error *error) {
  return ask(world, ECO_MOVE_MANY, species, (request){ids, points, .count = count}, error);
}

bool eco_world_remove_many(eco_world *world, int species, const uint64_t *ids, size_t count,
                           eco_error *error) {
  return ask(world, ECO_REMOVE_MANY, species, (request){ids, .count = count}, error);
}

bool eco_world_add(eco_world *world, int species, double x, double y, uint64_t *id,
                   eco_error *error) {
  bool added = eco_intervene(
      world, (eco_intervention){.kind = ECO_ADD, .subject = species, .x = x, .y = y}, error);
  if (added && id) *id = world->state.ids.next - 1;
  return added;
}

bool eco_world_move(eco_world *world, int species, uint64_t id, double x, double y,
                    eco_error *error) {
  return eco_intervene(
      world, (eco_intervention){.kind = ECO_MOVE, .subject = species, .id = id, .x = x, .y = y},
      error);
}

bool eco_world_remove(eco_world *world, int species, uint64_t id, eco_error *error) {
  return eco_intervene(world, (eco_intervention){.kind = ECO_REMOVE, .subject = species, .id = id},
                       error);
}

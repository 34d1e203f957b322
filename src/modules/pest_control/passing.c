/* The devices that a straight stride passes, in the order that it passes them. */
#include "modules/pest_control/victims.h"
#include "space/clearance.h"

typedef struct {
  eco_position from, to; /* on a torus, `from` may be outside the world */
} stride;

typedef struct {
  double share; /* of the stride; 0 for none */
  int device;
} meeting;

static bool is_before(meeting a, meeting b) {
  return a.share < b.share || (a.share == b.share && a.device < b.device);
}

static stride stride_between(const eco_state *state, eco_position from, eco_position to) {
  return (stride){{to.x - eco_shorter_way(to.x - from.x, (double)eco_wrap_x(state->space)),
                   to.y - eco_shorter_way(to.y - from.y, (double)eco_wrap_y(state->space))},
                  to};
}

static eco_position place_in(float *const *columns, int row) {
  return (eco_position){(double)columns[ECO_X][row], (double)columns[ECO_Y][row]};
}

/* The spares still hold where it stood before the step. */
static stride latest_stride(const eco_victim *v) {
  const eco_population *population = &v->state->populations[v->species];
  return stride_between(v->state, place_in(population->spares, v->row),
                        place_in(population->columns, v->row));
}

/* The first place in `by_x` that is not west of `x`. */
static int first_from(const eco_devices *d, double x) {
  int low = 0;
  for (int high = d->count; low < high;) {
    int middle = (low + high) / 2;
    if (d->all[d->by_x[middle]].at.x < x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void search_lap(const eco_victim *v, stride s, meeting after, meeting *first) {
  const eco_devices *d = v->devices;
  double east = fmax(s.from.x, s.to.x) + d->widest;
  for (int i = first_from(d, fmin(s.from.x, s.to.x) - d->widest);
       i < d->count && d->all[d->by_x[i]].at.x <= east; i++) {
    const eco_device *device = &d->all[d->by_x[i]];
    meeting own = {eco_victim_nears(v, device, s.from, s.to), d->by_x[i]};
    if (own.share > 0 && is_before(after, own) && (first->share == 0 || is_before(own, *first)) &&
        !eco_obstacle_parts(v->state, eco_part_way(s.from, s.to, own.share), device->at))
      *first = own;
  }
}

static meeting next_meeting(const eco_victim *v, stride s, meeting after) {
  eco_space space = v->state->space;
  meeting first = {0};
  for (int laps = space.edges == ECO_TORUS, north = -laps; north <= laps; north++)
    for (int east = -laps; east <= laps; east++) {
      double x = east * (double)space.width, y = north * (double)space.height;
      search_lap(v, (stride){{s.from.x + x, s.from.y + y}, {s.to.x + x, s.to.y + y}}, after,
                 &first);
    }
  return first;
}

int eco_victims_near_devices(eco_victim v, int32_t *rows) {
  int count = 0;
  for (v.row = 0; v.row < v.state->populations[v.species].count; v.row++)
    if (next_meeting(&v, latest_stride(&v), (meeting){0}).share > 0) rows[count++] = v.row;
  return count;
}

static void put_at(const eco_victim *v, eco_position at) {
  eco_population *population = &v->state->populations[v->species];
  population->columns[ECO_X][v->row] = (float)at.x,
  population->columns[ECO_Y][v->row] = (float)at.y;
}

static void turn_back(const eco_victim *v) {
  const eco_population *population = &v->state->populations[v->species];
  int facing = v->state->plan->species[v->species].facing_column;
  put_at(v, place_in(population->spares, v->row));
  for (int axis = 0; axis < 2; axis++) {
    population->columns[ECO_VX + axis][v->row] *= -1;
    if (facing) population->columns[facing + axis][v->row] *= -1;
  }
}

/* Returns false if it was stopped. `lure` is NULL for one that is following a lure already. */
static bool pass(eco_victim *v, stride s, const eco_device **lure) {
  for (meeting m = {0}; (m = next_meeting(v, s, m)).share > 0;) {
    eco_device *device = &v->devices->all[m.device];
    eco_device_effect effect = eco_kind_of(v, device)->effect;
    if ((effect == ECO_LURE && !lure) || !eco_victim_meet(v, device)) continue;
    if (effect == ECO_TRAP) return put_at(v, device->at), false;
    if (effect == ECO_REPELLENT) return turn_back(v), false;
    if (effect == ECO_LURE && lure) *lure = device;
  }
  return true;
}

/* The walk up to a lure may take it further than its speed allows in a short step. */
void eco_victim_pass(eco_victim *v) {
  const eco_device *lure = NULL;
  stride s = latest_stride(v);
  if (!pass(v, s, &lure) || !lure) return;
  stride aside = stride_between(v->state, s.to, lure->at);
  if (!eco_obstacle_parts(v->state, aside.from, aside.to) && pass(v, aside, NULL))
    put_at(v, lure->at);
}

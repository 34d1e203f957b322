/* Devices during a run: putting them down, servicing them, and keeping their accounts. */
#include "modules/pest_control/devices.h"
#include "modules/pest_control/layouts.h"
#include "modules/pest_control/premises.h"
#include "state/overlay.h"

static eco_devices *devices_of(const eco_state *state) {
  return eco_held(eco_device_plan_of(state->plan)->pool, state);
}

static const eco_device_kind *kind_of(const eco_state *state, const eco_device *device) {
  return &eco_device_plan_of(state->plan)->kinds.items[(int)device->kind];
}

static bool has_room(const eco_state *state, double count, eco_error *error) {
  return devices_of(state)->count + count <= ECO_MAX_DEVICES ||
         eco_reject(error, eco_device_plan_of(state->plan)->site, "there may be at most %d devices",
                    ECO_MAX_DEVICES);
}

bool eco_devices_put(eco_state *state, int kind, const eco_position *points, int count,
                     eco_error *error) {
  eco_devices *d = devices_of(state);
  const eco_device_kind *own = &eco_device_plan_of(state->plan)->kinds.items[kind];
  double now = eco_clock_time(&state->clock, state->clock.tick),
         capacity = eco_shared_value(state, own->capacity);
  if (!has_room(state, count, error)) return false;
  for (int i = 0; i < count; i++)
    d->all[d->count++] = (eco_device){points[i],
                                      kind,
                                      capacity,
                                      .supplied = capacity,
                                      .spent = eco_shared_value(state, own->cost),
                                      .placed_at = now,
                                      .serviced_at = now};
  d->filed = false;
  if (own->treats) eco_premises_of(state)->current = false;
  return true;
}

static bool lay_out_by_rule(eco_state *state, int kind, const eco_device_layout *layout,
                            eco_region *scratch, eco_error *error) {
  const eco_allocator *allocator = &state->allocator;
  const eco_building *b =
      eco_ground_for(state, &eco_device_plan_of(state->plan)->kinds.items[kind], scratch, error);
  if (!b) return false;
  double given = eco_shared_value(state, layout->count),
         wanted = floor((layout->rule == ECO_SPACED ? fmax(eco_wall_length(b) / given, 1) : given) +
                        0.5);
  if (wanted < 1 || !has_room(state, wanted, error)) return !eco_failed(error);
  int count = (int)wanted;
  eco_position *points = ECO_NEW(scratch, eco_position, count, error);
  const eco_traces *traces = layout->rule == ECO_ON_TRAFFIC ? eco_traces_of(state, error) : NULL;
  return !eco_failed(error) &&
         (traces ? eco_lay_on_traffic(b, traces->traffic, eco_shared_value(state, layout->apart),
                                      points, 0, count, allocator, error)
          : layout->rule == ECO_IN_THE_OPEN
              ? eco_lay_in_the_open(b, points, count, allocator, error)
              : eco_lay_along_walls(b, 0.5, points, count, allocator, error)) &&
         eco_devices_put(state, kind, points, count, error);
}

/* They are taken in the plan's order, from the south-west. */
static bool treat_share(eco_state *state, int kind, double share, eco_error *error) {
  const eco_building *b = state->plan->layout->building;
  eco_fabric fabric = eco_device_plan_of(state->plan)->kinds.items[kind].treats;
  int wanted = (int)(share * eco_fixture_count(b, fabric) + 0.5);
  for (const eco_fixture *one = b->fixtures.items; wanted && one < ECO_END(b->fixtures); one++) {
    if (one->fabric != fabric) continue;
    eco_position at = eco_cell_middle(&b->grid, one->cell);
    if (!eco_devices_put(state, kind, &at, 1, error)) return false;
    wanted--;
  }
  return true;
}

static bool lay_out(eco_state *state, int kind, const eco_device_layout *layout, eco_error *error) {
  if (eco_shared_value(state, layout->when) == 0) return true;
  if (layout->rule == ECO_ON_A_SHARE)
    return treat_share(state, kind, eco_shared_value(state, layout->count), error);
  if (layout->rule == ECO_AT_POINTS)
    return eco_devices_put(state, kind, layout->points.items, layout->points.count, error);
  eco_region scratch = eco_region_make(&state->allocator);
  bool laid = lay_out_by_rule(state, kind, layout, &scratch, error);
  eco_region_free(&scratch);
  return laid;
}

void eco_device_refill(const eco_state *state, eco_device *device) {
  double wanting =
      fmax(eco_shared_value(state, kind_of(state, device)->capacity) - device->left, 0);
  device->left += wanting, device->supplied += wanting;
}

static void service(const eco_state *state, eco_device *device, double now) {
  const eco_device_kind *kind = kind_of(state, device);
  if (kind->until != ECO_ABSENT && now >= eco_shared_value(state, kind->until)) {
    device->supplied -= device->left, device->left = 0;
  } else if (now >= device->serviced_at + eco_shared_value(state, kind->service)) {
    eco_device_refill(state, device);
    device->spent += eco_shared_value(state, kind->service_cost);
    device->serviced_at = now;
  }
}

/* No stride is longer than three cells. */
static bool map_reaches(eco_state *state, eco_devices *d, eco_error *error) {
  const eco_building *b = state->plan->layout->building;
  eco_free(&state->allocator, d->near);
  d->near = eco_allocate_zeroed(&state->allocator, (size_t)b->cells, 1, error);
  for (const eco_device *device = d->all; d->near && device < d->all + d->count; device++) {
    if (kind_of(state, device)->treats) continue;
    int home = eco_grid_cell_at(&b->grid, device->at),
        span = (int)fmin(eco_shared_value(state, kind_of(state, device)->reach) / b->grid.side,
                         fmax(b->grid.columns, b->grid.rows)) +
               4;
    for (int north = -span; north <= span; north++)
      for (int east = -span; east <= span; east++) {
        int cell = eco_cell_beside(&b->grid, home, east, north);
        if (cell >= 0) d->near[cell] = 1;
      }
  }
  return d->near;
}

static void sort_by_x(eco_devices *d) {
  for (int i = 0; i < d->count; i++) {
    int place = i;
    for (; place && d->all[d->by_x[place - 1]].at.x > d->all[i].at.x; place--)
      d->by_x[place] = d->by_x[place - 1];
    d->by_x[place] = (int16_t)i;
  }
}

bool eco_devices_tend(eco_state *state, eco_error *error) {
  const struct eco_device_plan *plan = eco_device_plan_of(state->plan);
  eco_devices *d = devices_of(state);
  if (d->filed && d->tended == state->clock.tick) return true;
  d->tended = state->clock.tick;
  double now = eco_clock_time(&state->clock, state->clock.tick), reaches = 0, widest = 0;
  for (int i = 0; i < plan->kinds.count; i++) {
    const eco_device_kind *kind = &plan->kinds.items[i];
    reaches += (i + 1) * eco_shared_value(state, kind->reach);
    widest = fmax(widest, eco_shared_value(state, kind->reach));
    bool due = kind->layouts.count && now >= eco_shared_value(state, kind->from);
    for (int j = 0; due && j < d->count; j++) due = d->all[j].kind != i;
    for (int j = 0; due && j < kind->layouts.count; j++)
      if (!lay_out(state, i, &kind->layouts.items[j], error)) return false;
  }
  for (int i = 0; i < d->count; i++) service(state, &d->all[i], now);
  if (d->filed && d->reaches == reaches) return true;
  d->reaches = reaches, d->widest = widest;
  sort_by_x(d);
  return d->filed = !state->plan->layout->building || map_reaches(state, d, error);
}

enum { WORDS = sizeof(eco_device) / sizeof(uint32_t) };

static void list(const eco_pool *pool, const eco_state *state, eco_record_visitor *visit,
                 void *context) {
  const eco_devices *d = eco_held(pool, state);
  for (int i = 0; i < d->count; i++) {
    uint32_t record[WORDS];
    memcpy(record, &d->all[i], sizeof record);
    visit(context, record);
  }
}

static bool restore(const eco_pool *pool, eco_state *state, const uint32_t *record, size_t left,
                    eco_error *error) {
  (void)left, (void)error;
  eco_devices *d = eco_held(pool, state);
  eco_device device;
  memcpy(&device, record, sizeof device);
  const eco_building *b = state->plan->layout->building;
  if (d->count == ECO_MAX_DEVICES ||
      (b ? eco_grid_cell_at(&b->grid, device.at) < 0 : !isfinite(device.at.x + device.at.y)) ||
      !(device.kind >= 0 && device.kind < eco_device_plan_of(state->plan)->kinds.count))
    return false;
  d->all[d->count++] = device;
  if (b) eco_premises_of(state)->current = false;
  return true;
}

static void publish(const eco_pool *pool, eco_state *state) {
  const eco_devices *d = eco_held(pool, state);
  const struct eco_device_plan *plan = pool->data;
  double *values = state->shared.values;
  for (int i = 0; i < plan->kinds.count; i++)
    for (int j = 0; j < ECO_DEVICE_FIGURES; j++) values[plan->kinds.items[i].figures[j]] = 0;
  for (const eco_device *one = d->all; one < d->all + d->count; one++) {
    double own[ECO_DEVICE_FIGURES] = {1, one->met, one->used, one->supplied, one->left, one->spent};
    for (int j = 0; j < ECO_DEVICE_FIGURES; j++) values[kind_of(state, one)->figures[j]] += own[j];
  }
}

static void free_devices(void *held, const eco_allocator *allocator) {
  eco_free(allocator, ((eco_devices *)held)->near);
}

static bool update(const eco_pool *pool, eco_state *state, eco_error *error) {
  (void)pool;
  return eco_devices_tend(state, error);
}

const eco_pool_kind eco_devices_pool = {sizeof(eco_devices),        WORDS,
                                        .on[ECO_UPDATING] = update, .list = list,
                                        .restore = restore,         .publish = publish,
                                        .free = free_devices};

static void draw(const void *data, const eco_state *state, const eco_canvas *canvas) {
  (void)data;
  const eco_devices *d = devices_of(state);
  for (const eco_device *one = d->all; one < d->all + d->count; one++) {
    const eco_device_kind *kind = kind_of(state, one);
    eco_draw(
        canvas,
        (eco_stroke){ECO_RING, kind->name, kind->colour, ECO_ANYONE, one->at.x, one->at.y,
                     .size = fmax(eco_shared_value(state, kind->reach),
                                  2 * eco_shared_value(state, state->plan->layout->tiling.tile)),
                     .faded = one->left > 0 ? 0 : 0.7});
  }
}

void eco_devices_overlay(eco_plan *plan) { eco_plan_add_overlay(plan, "devices", draw, NULL); }

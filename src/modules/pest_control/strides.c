/* One stride indoors: the walls, the devices and the marks that it meets. */
#include "base/maths.h"
#include "modules/pest_control/indoors.h"

/* A diagonal move needs both cells that it might cut the corner of. */
static bool can_step(const eco_walker *w, eco_position from, eco_position to) {
  const eco_building *b = w->building;
  return eco_cell_is_free(b, eco_cell_at(b, to), w->open) &&
         eco_cell_is_free(b, eco_cell_at(b, (eco_position){from.x, to.y}), w->open) &&
         eco_cell_is_free(b, eco_cell_at(b, (eco_position){to.x, from.y}), w->open);
}

static eco_position part_way(eco_position from, eco_position to, double share) {
  return (eco_position){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

bool eco_walker_can_reach(const eco_walker *w, eco_position from, eco_position to) {
  int pieces = 1 + (int)(fmax(fabs(to.x - from.x), fabs(to.y - from.y)) / w->building->side);
  eco_position at = from;
  for (int i = 1; i <= pieces; i++) {
    eco_position next = i < pieces ? part_way(from, to, (double)i / pieces) : to;
    if (!can_step(w, at, next)) return false;
    at = next;
  }
  return true;
}

/* Whether the stride comes within reach from beyond it. */
static bool enters(eco_position from, eco_position to, eco_position centre, double reach) {
  double along = ((centre.x - from.x) * (to.x - from.x) + (centre.y - from.y) * (to.y - from.y)) /
                 eco_squared_gap(from, to);
  return along > 0 && eco_squared_gap(from, centre) > reach * reach &&
         eco_squared_gap(part_way(from, to, fmin(along, 1)), centre) <= reach * reach;
}

static bool shuns(eco_walker *w, const eco_device *device) {
  double halvings = (w->now - device->placed_at) / eco_walker_value(w, w->own->habituation);
  return eco_walker_draw(w) < (double)*eco_note(w, ECO_WARINESS) * eco_exp(-ECO_LN2 * halvings);
}

static void eat(const eco_walker *w, const eco_device *device, const eco_device_kind *kind,
                double meal) {
  *eco_note(w, ECO_BAIT_EATEN) += (float)meal;
  if (*eco_note(w, ECO_KILLED_BY) != 0 ||
      *eco_note(w, ECO_BAIT_EATEN) < (float)eco_walker_value(w, kind->dose))
    return;
  *eco_note(w, ECO_KILLED_BY) = (float)device->kind + 1;
  *eco_note(w, ECO_TIME_LEFT) = (float)eco_walker_value(w, kind->delay);
}

/* Returns whether the device had its effect. */
static bool meet(eco_walker *w, eco_device *device, const eco_device_kind *kind) {
  device->met++;
  if (kind->effect <= ECO_BAIT && shuns(w, device)) return false;
  if (eco_walker_draw(w) >= eco_walker_value(w, kind->chance)) {
    if (kind->effect == ECO_TRAP) *eco_note(w, ECO_STARTLED) = 1;
    return false;
  }
  double used = fmin(eco_walker_value(w, kind->meal), device->left);
  device->left -= used, device->used += used;
  if (kind->effect == ECO_BAIT) eat(w, device, kind, used);
  if (kind->effect == ECO_TRAP) {
    *eco_note(w, ECO_KILLED_BY) = (float)device->kind + 1, *eco_note(w, ECO_TIME_LEFT) = 0;
    w->at = device->at;
  }
  if (kind->effect == ECO_REPELLENT) {
    *eco_note(w, ECO_STARTLED) = 1;
    w->facing = (eco_position){-w->facing.x, -w->facing.y};
  }
  return true;
}

/* Returns false if its turn is over. */
static bool pass_devices(eco_walker *w, eco_position to, const eco_device **lure) {
  for (eco_device *one = w->devices->all; one < w->devices->all + w->devices->count; one++) {
    const eco_device_kind *kind = &w->device_kinds[(int)one->kind];
    double reach = eco_walker_value(w, kind->reach), furthest = reach + 3 * w->building->side;
    if (eco_squared_gap(to, one->at) > furthest * furthest ||
        (kind->effect == ECO_BAIT ? one->left <= 0 : one->left < 1) ||
        (kind->effect == ECO_LURE && !lure) || !enters(w->at, to, one->at, reach) ||
        !eco_walker_can_reach(w, w->at, one->at) || !meet(w, one, kind))
      continue;
    if (kind->effect == ECO_TRAP || kind->effect == ECO_REPELLENT) return false;
    if (kind->effect == ECO_LURE && lure) *lure = one;
  }
  return true;
}

static void meet_mark(eco_walker *w) {
  eco_floor_mark *mark = &w->traces->marks[w->cell];
  bool foreign = mark->owner && mark->owner != w->id + 1 &&
                 w->now - mark->made < eco_walker_value(w, w->own->marks_last);
  if (foreign) *eco_note(w, ECO_SCENT_MET) = 1;
  if (*eco_note(w, ECO_MARKS) == 0) return;
  if (foreign && *eco_note(w, ECO_ERRAND) == ECO_BARE_FLOOR &&
      eco_walker_draw(w) < eco_walker_value(w, w->own->respect)) {
    w->facing = (eco_position){-w->facing.x, -w->facing.y};
    return;
  }
  *eco_note(w, ECO_OVERMARKED) += (float)foreign;
  *mark = (eco_floor_mark){w->id + 1, (uint32_t)fmin(w->now, UINT32_MAX)};
}

static void enter(eco_walker *w, int cell) {
  int fabric = w->building->fabric[w->cell = cell];
  w->traces->traffic[cell] += w->traces->traffic[cell] < UINT32_MAX;
  if (fabric == ECO_FOOD || fabric == ECO_WATER)
    *eco_note(w, fabric == ECO_FOOD ? ECO_FOOD_AT : ECO_WATER_AT) = w->building->fixture[cell];
  meet_mark(w);
}

/* The walk up to a lure may take it further than its speed allows in a short step. */
static void follow(eco_walker *w, eco_position lure) {
  eco_position from = w->at;
  int pieces = 1 + (int)(sqrt(eco_squared_gap(from, lure)) / w->building->side);
  if (!eco_walker_can_reach(w, from, lure)) return;
  for (int i = 1; i <= pieces && w->budget > -(double)INFINITY; i++)
    eco_walker_stride(w, part_way(from, lure, (double)i / pieces), false);
}

void eco_walker_stride(eco_walker *w, eco_position to, bool can_be_lured) {
  const eco_device *lure = NULL;
  int cell = eco_cell_at(w->building, to);
  double length = sqrt(eco_squared_gap(w->at, to)), least = w->building->side / 16;
  w->budget -= length > least ? length : least;
  if (length == 0 || cell < 0) return;
  w->facing = (eco_position){(to.x - w->at.x) / length, (to.y - w->at.y) / length};
  if (w->devices && w->devices->near[cell] && !pass_devices(w, to, can_be_lured ? &lure : NULL)) {
    w->budget = -(double)INFINITY;
    return;
  }
  w->at = to;
  if (cell != w->cell) enter(w, cell);
  if (lure) follow(w, lure->at);
}

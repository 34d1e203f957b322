/* One stride indoors: the walls, the devices and the marks that it meets. */
#include "modules/pest_control/indoors.h"

/* A diagonal move needs both cells that it might cut the corner of. */
static bool can_step(const eco_walker *w, eco_position from, eco_position to) {
  const eco_building *b = w->building;
  return eco_cell_is_free(b, eco_grid_cell_at(&b->grid, to), w->open) &&
         eco_cell_is_free(b, eco_grid_cell_at(&b->grid, (eco_position){from.x, to.y}), w->open) &&
         eco_cell_is_free(b, eco_grid_cell_at(&b->grid, (eco_position){to.x, from.y}), w->open);
}

bool eco_walker_can_reach(const eco_walker *w, eco_position from, eco_position to) {
  int pieces = 1 + (int)(fmax(fabs(to.x - from.x), fabs(to.y - from.y)) / w->building->grid.side);
  eco_position at = from;
  for (int i = 1; i <= pieces; i++) {
    eco_position next = i < pieces ? eco_part_way(from, to, (double)i / pieces) : to;
    if (!can_step(w, at, next)) return false;
    at = next;
  }
  return true;
}

/* Returns false if its turn is over. */
static bool pass_devices(eco_walker *w, eco_position to, const eco_device **lure) {
  eco_devices *devices = w->victim.devices;
  double furthest = devices->widest + 3 * w->building->grid.side;
  for (eco_device *one = devices->all; one < devices->all + devices->count; one++) {
    if (eco_squared_gap(to, one->at) > furthest * furthest) continue;
    eco_device_effect effect = eco_kind_of(&w->victim, one)->effect;
    if ((effect == ECO_LURE && !lure) || eco_victim_nears(&w->victim, one, w->at, to) == 0 ||
        !eco_walker_can_reach(w, w->at, one->at) || !eco_victim_meet(&w->victim, one))
      continue;
    if (effect == ECO_TRAP) return w->at = one->at, false;
    if (effect == ECO_REPELLENT)
      return w->facing = (eco_position){-w->facing.x, -w->facing.y}, false;
    if (effect == ECO_LURE && lure) *lure = one;
  }
  return true;
}

void eco_walker_tread(eco_walker *w, int cell) {
  w->traces->traffic[cell] += w->traces->traffic[cell] < UINT32_MAX;
  eco_mark *mark = eco_marks_on(&w->traces->marks, (uint32_t)cell);
  bool foreign = mark->time != 0 && mark->owner != w->tag &&
                 w->victim.now - (mark->time - 1) < eco_walker_value(w, w->own->marks_last);
  if (foreign) *eco_note(w, ECO_SCENT_MET) = 1;
  if (*eco_note(w, ECO_MARKS) == 0) return;
  if (foreign && *eco_note(w, ECO_ERRAND) == ECO_BARE_FLOOR &&
      eco_walker_draw(w) < eco_walker_value(w, w->own->respect)) {
    w->facing = (eco_position){-w->facing.x, -w->facing.y};
    return;
  }
  *eco_note(w, ECO_OVERMARKED) += (float)foreign;
  eco_mark own = {(uint32_t)cell, w->tag,
                  (uint32_t)(w->victim.now < UINT32_MAX ? w->victim.now : UINT32_MAX) + 1.0};
  if (mark->time != 0)
    *mark = own;
  else
    eco_traces_mark(w->traces, own, &w->victim.state->allocator, w->error);
}

static void enter(eco_walker *w, int cell) {
  int fabric = w->building->fabric[w->cell = cell];
  /* Food that it crosses on its way to other food is not the food that it has found. */
  if (fabric == ECO_WATER ||
      (fabric == ECO_FOOD &&
       !(w->own->eats && w->goal >= 0 && w->goal == eco_walker_fixture(w, ECO_FOOD_AT))))
    *eco_note(w, fabric == ECO_FOOD ? ECO_FOOD_AT : ECO_WATER_AT) = w->building->fixture[cell];
  if (w->trail)
    w->trail->cells[w->trail->count++] = cell;
  else
    eco_walker_tread(w, cell);
}

/* Its start moves too, so that the distance across the drawing is no part of its velocity. */
void eco_walker_cross(eco_walker *w, const eco_link *link) {
  int end = eco_link_from(link, w->cell);
  eco_position to = eco_cell_middle(&w->building->grid, end);
  w->start = (eco_position){w->start.x + to.x - w->at.x, w->start.y + to.y - w->at.y};
  w->at = to, w->budget -= link->length;
  enter(w, end);
}

/* The walk up to a lure may take it further than its speed allows in a short step. */
static void follow(eco_walker *w, eco_position lure) {
  eco_position from = w->at;
  int pieces = 1 + (int)(sqrt(eco_squared_gap(from, lure)) / w->building->grid.side);
  if (!eco_walker_can_reach(w, from, lure)) return;
  for (int i = 1; i <= pieces && w->budget > -(double)INFINITY; i++)
    eco_walker_stride(w, eco_part_way(from, lure, (double)i / pieces), false);
}

void eco_walker_stride(eco_walker *w, eco_position to, bool can_be_lured) {
  const eco_device *lure = NULL;
  int cell = eco_grid_cell_at(&w->building->grid, to);
  double length = sqrt(eco_squared_gap(w->at, to)), least = w->building->grid.side / 16;
  w->budget -= length > least ? length : least;
  if (length == 0 || cell < 0) return;
  w->facing = (eco_position){(to.x - w->at.x) / length, (to.y - w->at.y) / length};
  if (w->victim.devices && w->victim.devices->near[cell] &&
      !pass_devices(w, to, can_be_lured ? &lure : NULL)) {
    w->budget = -(double)INFINITY;
    return;
  }
  w->at = to;
  if (cell != w->cell) enter(w, cell);
  if (lure) follow(w, lure->at);
}

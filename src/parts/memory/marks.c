/* The store of marks. */
#include "parts/memory/marks.h"

#include <string.h>

enum { FEWEST_SLOTS = 256 };

void eco_marks_place(eco_marks *marks, eco_mark mark, double now) {
  eco_mark *spare = NULL;
  size_t slot = eco_marks_home(marks, mark.tile);
  for (; marks->slots[slot].time != 0; slot = eco_marks_after(marks, slot)) {
    eco_mark *old = &marks->slots[slot];
    if (old->tile == mark.tile && old->owner == mark.owner) {
      if (old->time < mark.time) old->time = mark.time;
      return;
    }
    if (!spare && old->time <= now) spare = old;
  }
  marks->used += !spare;
  *(spare ? spare : &marks->slots[slot]) = mark;
}

/* Takes out each mark, and puts back those that are left. It begins after an unused slot, so a mark
 * can only move back. */
static void sweep(eco_marks *marks, double now) {
  size_t slot = 0;
  while (marks->slots[slot].time != 0) slot++;
  marks->used = 0;
  for (size_t i = 0; i < marks->size; i++, slot = eco_marks_after(marks, slot)) {
    eco_mark mark = marks->slots[slot];
    marks->slots[slot].time = 0;
    if (mark.time <= now) continue;
    size_t to = eco_marks_home(marks, mark.tile);
    while (marks->slots[to].time != 0) to = eco_marks_after(marks, to);
    marks->slots[to] = mark, marks->used++;
  }
}

bool eco_marks_find_room(eco_marks *marks, size_t more, double now, bool young, eco_marks *larger,
                         const eco_allocator *allocator, eco_error *error) {
  if (3 * (marks->used + more) < 2 * marks->size) return true;
  if (marks->size && !young) sweep(marks, now);
  if (2 * (marks->used + more) < marks->size) return true;
  larger->size = FEWEST_SLOTS + (young ? 8 : 4) * (marks->used + more);
  if (larger->size > UINT32_MAX) return eco_out_of_memory(error);
  return (larger->slots = eco_allocate(allocator, larger->size, sizeof(eco_mark), error));
}

void eco_marks_move(eco_marks *marks, eco_marks *larger, double now) {
  if (!larger->slots) return;
  eco_marks old = *marks;
  *marks = *larger, *larger = old;
  memset(marks->slots, 0, marks->size * sizeof(eco_mark));
  for (size_t slot = 0; slot < old.size; slot++)
    if (old.slots[slot].time != 0) eco_marks_place(marks, old.slots[slot], now);
}

bool eco_marks_reserve(eco_marks *marks, size_t more, double now, bool young,
                       const eco_allocator *allocator, eco_error *error) {
  eco_marks other = {0};
  if (!eco_marks_find_room(marks, more, now, young, &other, allocator, error)) return false;
  eco_marks_move(marks, &other, now);
  eco_marks_free(&other, allocator);
  return true;
}

void eco_marks_free(eco_marks *marks, const eco_allocator *allocator) {
  eco_free(allocator, marks->slots);
}

/* The one store of marks that agents leave on the floor. It is a hash table by tile, so it grows
 * with the marks and not with the floor. */
#ifndef ECO_PARTS_MEMORY_MARKS_H
#define ECO_PARTS_MEMORY_MARKS_H

#include "base/memory.h"

typedef struct {
  uint32_t tile, owner;
  double time; /* the mark is gone once the caller's `now` has reached it; 0 in a slot never used */
} eco_mark;

/* All the marks of a tile lie between its home slot and the next unused one. Start it at zero. */
typedef struct {
  eco_mark *slots;
  size_t size, used;
} eco_marks;

/* Four tiles in a row have homes in a row, so a walk along them stays in the cache. */
static inline size_t eco_marks_home(const eco_marks *marks, uint32_t tile) {
  return (size_t)((uint64_t)(tile / 4 * 0x9e3779b1U) * (marks->size / 4) >> 32) * 4 + tile % 4;
}

static inline size_t eco_marks_after(const eco_marks *marks, size_t slot) {
  return slot + 1 < marks->size ? slot + 1 : 0;
}

/* Call it before placing `more`. While the table is `young`, few marks have faded and many more
 * will come, so it grows faster. */
bool eco_marks_reserve(eco_marks *marks, size_t more, double now, bool young,
                       const eco_allocator *allocator, eco_error *error);

/* The same in two parts, of which any thread may do the second. The first allocates `larger`, which
 * must be zero, if it is needed. The second leaves the old table there, to be freed. */
bool eco_marks_find_room(eco_marks *marks, size_t more, double now, bool young, eco_marks *larger,
                         const eco_allocator *allocator, eco_error *error);
void eco_marks_move(eco_marks *marks, eco_marks *larger, double now);

/* The mark takes the place of its owner's older one on the tile, or else of one that is gone. */
void eco_marks_place(eco_marks *marks, eco_mark mark, double now);

/* For animals that mark over each other, so that a tile has at most one: that mark, or else the
 * unused slot where it would go. The table must have been reserved. */
static inline eco_mark *eco_marks_on(const eco_marks *marks, uint32_t tile) {
  size_t slot = eco_marks_home(marks, tile);
  while (marks->slots[slot].time != 0 && marks->slots[slot].tile != tile)
    slot = eco_marks_after(marks, slot);
  return &marks->slots[slot];
}

void eco_marks_free(eco_marks *marks, const eco_allocator *allocator);

#endif

/* Memory through the host's allocator: aligned blocks, reusable buffers, regions and lists. */
#ifndef ECO_BASE_MEMORY_H
#define ECO_BASE_MEMORY_H

#include "base/error.h"

/* A copy of `allocator`, or malloc and free when it is NULL. */
eco_allocator eco_allocator_or_default(const eco_allocator *allocator);

/* The block is aligned to a cache line, and is not cleared. */
void *eco_allocate(const eco_allocator *allocator, size_t count, size_t size, eco_error *error);
void *eco_allocate_zeroed(const eco_allocator *allocator, size_t count, size_t size,
                          eco_error *error);
void eco_free(const eco_allocator *allocator, void *block);

/* A block that is used again and again, and only ever grows. */
typedef struct {
  void *data;
  size_t size;
} eco_buffer;

/* Makes room for `count` items, keeping the contents. Returns the data, or NULL. */
/* The next size of what has outgrown `count` items. Each move touches fresh pages, which is slow,
 * so what is small takes longer strides. */
static inline size_t eco_grown(size_t count, size_t size) {
  enum { SMALL = 1 << 17 };
  return count * size < SMALL ? 3 * count : count + count / 2;
}

void *eco_buffer_grow(eco_buffer *buffer, const eco_allocator *allocator, size_t count, size_t size,
                      eco_error *error);
static inline void *eco_buffer_reserve(eco_buffer *buffer, const eco_allocator *allocator,
                                       size_t count, size_t size, eco_error *error) {
  size_t needed;
  bool fits =
      buffer->data && !__builtin_mul_overflow(count, size, &needed) && needed <= buffer->size;
  return fits ? buffer->data : eco_buffer_grow(buffer, allocator, count, size, error);
}
void eco_buffer_free(eco_buffer *buffer, const eco_allocator *allocator);

/* Bytes that are added to, as by a sink. Give it its allocator first. */
typedef struct {
  const eco_allocator *allocator;
  eco_buffer buffer;
  size_t size;
} eco_pile;

bool eco_pile_add(void *pile, const char *bytes, size_t size);

/* Many small blocks that are all released together. */
typedef struct {
  eco_allocator allocator;
  struct eco_slab *slabs;
  char *next;
  size_t left;
} eco_region;

eco_region eco_region_make(const eco_allocator *allocator);
void *eco_region_take(eco_region *region, size_t count, size_t size, eco_error *error); /* zeroed */
ECO_PRINTF(3)
const char *eco_region_format(eco_region *region, eco_error *error, const char *format, ...);
void eco_region_free(eco_region *region);

#define ECO_NEW(region, type, count, error)                                                        \
  ((type *)eco_region_take(region, (size_t)(count), sizeof(type), error))

/* Where a list's items stop. An empty one may have none to count from. */
#define ECO_END(list) ((list).count ? (list).items + (list).count : (list).items)

/* A growing array in a region. ECO_APPEND is false when memory runs out, and may move the items. */
#define ECO_LIST(type)                                                                             \
  struct {                                                                                         \
    type *items;                                                                                   \
    int count, capacity;                                                                           \
  }
#define ECO_APPEND(region, list, error, ...)                                                       \
  (eco_list_grow(region, &(list).items, (list).count, &(list).capacity, sizeof *(list).items,      \
                 error) &&                                                                         \
   ((list).items[(list).count] = (__VA_ARGS__), (list).count++, true))

bool eco_list_grow(eco_region *region, void *items_address, int count, int *capacity, size_t size,
                   eco_error *error);

#endif

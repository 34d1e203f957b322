/* Memory through the host's allocator. */
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, ARENA_ALIGNMENT = 16 };

#ifndef SLAB_BYTES /* the fuzzers' build has 0 */
#define SLAB_BYTES 32768
#endif

static void *default_allocate(void *context, size_t size) {
  (void)context;
  return malloc(size);
}

static void default_release(void *context, void *block) {
  (void)context;
  free(block);
}

eco_allocator eco_allocator_or_default(const eco_allocator *allocator) {
  return allocator ? *allocator : (eco_allocator){default_allocate, default_release, NULL};
}

static bool too_large(size_t count, size_t size) { return size && count > SIZE_MAX / 2 / size; }

/* The byte before the block holds its distance from what the host gave. */
void *eco_allocate(const eco_allocator *allocator, size_t count, size_t size, eco_error *error) {
  unsigned char *raw = too_large(count, size)
                           ? NULL
                           : allocator->allocate(allocator->context, count * size + CACHE_LINE);
  if (!raw) return eco_out_of_memory(error), NULL;
  size_t offset = CACHE_LINE - (uintptr_t)raw % CACHE_LINE;
  raw[offset - 1] = (unsigned char)offset;
  return raw + offset;
}

void *eco_allocate_zeroed(const eco_allocator *allocator, size_t count, size_t size,
                          eco_error *error) {
  void *block = eco_allocate(allocator, count, size, error);
  return block ? memset(block, 0, count * size) : NULL;
}

void eco_free(const eco_allocator *allocator, void *block) {
  unsigned char *bytes = block;
  if (bytes) allocator->release(allocator->context, bytes - bytes[-1]);
}

void *eco_buffer_grow(eco_buffer *buffer, const eco_allocator *allocator, size_t count, size_t size,
                      eco_error *error) {
  if (too_large(count, size)) return eco_out_of_memory(error), NULL;
  size_t needed = count * size, grown = eco_grown(buffer->size, 1);
  if (needed < grown) needed = grown;
  void *data = eco_allocate(allocator, needed, 1, error);
  if (!data) return NULL;
  if (buffer->data) memcpy(data, buffer->data, buffer->size);
  eco_free(allocator, buffer->data);
  *buffer = (eco_buffer){data, needed};
  return data;
}

void eco_buffer_free(eco_buffer *buffer, const eco_allocator *allocator) {
  eco_free(allocator, buffer->data);
  *buffer = (eco_buffer){0};
}

struct eco_slab {
  struct eco_slab *next;
  _Alignas(ARENA_ALIGNMENT) char bytes[];
};

eco_region eco_region_make(const eco_allocator *allocator) {
  return (eco_region){.allocator = eco_allocator_or_default(allocator)};
}

void *eco_region_take(eco_region *region, size_t count, size_t size, eco_error *error) {
  if (too_large(count, size)) return eco_out_of_memory(error), NULL;
  size_t bytes = (count * size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
  if (!region->next || bytes > region->left) {
    size_t room = bytes > SLAB_BYTES ? bytes : SLAB_BYTES;
    struct eco_slab *slab = eco_allocate(&region->allocator, 1, sizeof *slab + room, error);
    if (!slab) return NULL;
    slab->next = region->slabs;
    region->slabs = slab;
    region->next = slab->bytes;
    region->left = room;
  }
  char *block = region->next;
  region->next += bytes;
  region->left -= bytes;
  return memset(block, 0, bytes);
}

/* Gives "" when memory runs out, so that the result is always safe to read. */
/* As vsnprintf, given room enough or none. Most formats only join names, and a model makes
 * thousands. A browser that saw the library's formatter so busy would stop to compile it anew. */
static size_t format_into(char *text, size_t room, const char *format, va_list arguments) {
  for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%'))
    if (at[1] != 's') return (size_t)vsnprintf(text, room, format, arguments);
  size_t length = 0;
  for (; *format; format++) {
    const char *piece = *format == '%' ? va_arg(arguments, const char *) : format;
    size_t count = *format == '%' ? strlen(piece) : 1;
    if (text) memcpy(text + length, piece, count);
    length += count, format += *format == '%';
  }
  if (text) text[length] = 0;
  return length;
}

const char *eco_region_format(eco_region *region, eco_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = format_into(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = eco_region_take(region, size, 1, error);
  if (!text) return "";
  va_start(arguments, format);
  format_into(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void eco_region_free(eco_region *region) {
  eco_region copy = *region; /* the region may itself live in one of its slabs */
  *region = eco_region_make(&copy.allocator);
  for (struct eco_slab *slab = copy.slabs, *next; slab; slab = next) {
    next = slab->next;
    eco_free(&copy.allocator, slab);
  }
}

bool eco_list_grow(eco_region *region, void *items_address, int count, int *capacity, size_t size,
                   eco_error *error) {
  if (count < *capacity) return true;
  int grown = count ? 2 * count : 4;
  void *old, *items = eco_region_take(region, (size_t)grown, size, error);
  if (!items) return false;
  memcpy(&old, items_address, sizeof old);
  if (count) memcpy(items, old, (size_t)count * size);
  memcpy(items_address, &items, sizeof items);
  *capacity = grown;
  return true;
}

bool eco_pile_add(void *pile, const char *bytes, size_t size) {
  eco_pile *p = pile;
  char *all = eco_buffer_reserve(&p->buffer, p->allocator, p->size + size, 1, &(eco_error){0});
  if (all && size) memcpy(all + p->size, bytes, size), p->size += size;
  return all;
}

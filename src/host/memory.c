/* The program's allocator. A table that is read at random is far quicker on large pages. */
#include "host/memory.h"

#include <stdlib.h>

#include "host/os/process.h"

enum { LARGE_BLOCK = 8 << 20 };

static void *allocate(void *context, size_t size) {
  (void)context;
  char *block = malloc(size);
  if (block && size >= LARGE_BLOCK) eco_advise_large_pages(block, size);
  return block;
}

static void release(void *context, void *block) {
  (void)context;
  free(block);
}

const eco_allocator eco_host_allocator = {allocate, release, NULL};

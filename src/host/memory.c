/* The program's allocator. A table that is read at random is far quicker on large pages. */
#include "host/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { LARGE_PAGE = 2 << 20, LARGE_BLOCK = 4 * LARGE_PAGE };

static void *allocate(void *context, size_t size) {
  (void)context;
  char *block = malloc(size);
#ifdef MADV_HUGEPAGE
  size_t skipped = -(uintptr_t)block % LARGE_PAGE;
  if (block && size >= LARGE_BLOCK)
    madvise(block + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
  return block;
}

static void release(void *context, void *block) {
  (void)context;
  free(block);
}

const eco_allocator eco_host_allocator = {allocate, release, NULL};

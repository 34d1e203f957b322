/* The program's allocator. */
#ifndef ECO_HOST_MEMORY_H
#define ECO_HOST_MEMORY_H

#include "ecotone/core.h"

/* malloc, but large blocks ask for large pages where the system has them. */
extern const eco_allocator eco_host_allocator;

#endif

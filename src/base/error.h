/* Filling in errors. The first failure is kept, so a caller may carry on and check once. */
#ifndef ECO_BASE_ERROR_H
#define ECO_BASE_ERROR_H

#include <stdarg.h>

#include "ecotone/core.h"

/* Under MinGW, GCC takes plain `printf` to mean Microsoft's, which the build does not use. */
#if defined __MINGW32__ && !defined __clang__
#define ECO_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define ECO_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

/* A place in a user's file. */
typedef struct {
  const char *file;
  int line, column;
} eco_site;

#define ECO_NOWHERE ((eco_site){0})

void eco_error_clear(eco_error *error);
static inline bool eco_failed(const eco_error *error) { return error->status != ECO_OK; }

/* These all return false. */
bool eco_fail_with(eco_error *error, eco_status status, eco_site site, const char *format,
                   va_list arguments);
ECO_PRINTF(4)
bool eco_fail(eco_error *error, eco_status status, eco_site site, const char *format, ...);
ECO_PRINTF(3) bool eco_reject(eco_error *error, eco_site site, const char *format, ...);
bool eco_out_of_memory(eco_error *error);

/* Gives a place to an error that has none. */
void eco_error_locate(eco_error *error, eco_site site);

/* An invariant that the code relies on. Builds for testing define ECO_ASSERTING, and stop where one
 * fails. */
#ifdef ECO_ASSERTING
#define ECO_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ECO_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif

/* Windows names things in UTF-16, and has error numbers of its own. */
#ifndef ECO_HOST_OS_WINDOWS_WIDE_TEXT_H
#define ECO_HOST_OS_WINDOWS_WIDE_TEXT_H

#include <windows.h>

#include "host/files.h"

typedef struct {
  wchar_t text[ECO_PATH_SIZE];
} eco_wide_text;

/* What is too long comes out empty. */
eco_wide_text eco_widened(const char *text);
eco_path eco_narrowed(const wchar_t *text);

/* From the root, with backslashes, and in the form that may pass 260 characters if it must. */
eco_wide_text eco_wide_path(const char *path);

/* Sets `errno` from Windows' last error. Returns false. */
bool eco_windows_failed(void);

#endif

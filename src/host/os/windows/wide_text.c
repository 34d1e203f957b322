/* Between UTF-8 and UTF-16, and from Windows' errors to the C library's. */
#include "host/os/windows/wide_text.h"

#include <errno.h>

eco_wide_text eco_widened(const char *text) {
  eco_wide_text wide;
  if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, ECO_PATH_SIZE)) wide.text[0] = 0;
  return wide;
}

eco_path eco_narrowed(const wchar_t *text) {
  eco_path narrow;
  if (!WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow.text, ECO_PATH_SIZE, NULL, NULL))
    narrow.text[0] = 0;
  return narrow;
}

eco_wide_text eco_wide_path(const char *path) {
  enum { LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
  eco_wide_text whole;
  DWORD length = GetFullPathNameW(eco_widened(path).text, ECO_PATH_SIZE, whole.text, NULL);
  if (!length || length >= ECO_PATH_SIZE) return (eco_wide_text){L""};
  if (length <= LONGEST_PLAIN_FOLDER || whole.text[2] == L'?') return whole;
  bool shared = whole.text[0] == L'\\';
  return eco_widened(
      eco_path_of("\\\\?\\%s%s", shared ? "UNC" : "", eco_narrowed(whole.text + shared).text).text);
}

/* ntdll's, which no header declares. */
LONG WINAPI RtlGetLastNtStatus(void);

/* A file that is on its way out is otherwise reported as one to which access is denied. */
bool eco_windows_failed(void) {
  const DWORD delete_pending = 0xC0000056;
  if (GetLastError() == ERROR_ACCESS_DENIED && (DWORD)RtlGetLastNtStatus() == delete_pending)
    return errno = ENOENT, false;
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH:
  case ERROR_DELETE_PENDING: return errno = ENOENT, false;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: return errno = EEXIST, false;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION: return errno = EBUSY, false;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: return errno = ENOSPC, false;
  case ERROR_ACCESS_DENIED:
  case ERROR_WRITE_PROTECT: return errno = EACCES, false;
  case ERROR_INVALID_NAME: return errno = EINVAL, false;
  case ERROR_FILENAME_EXCED_RANGE: return errno = ENAMETOOLONG, false;
  default: return errno = EIO, false;
  }
}

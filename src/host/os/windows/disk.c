/* Files on Windows. */
#include "host/os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "base/random.h"
#include "base/text.h"
#include "host/os/windows/wide_text.h"

enum { SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static bool separates(char c) { return c == '/' || c == '\\'; }

eco_path eco_path_with_slashes(const char *path) {
  eco_path plain = eco_path_of("%s", path);
  for (char *at = plain.text; (at = strchr(at, '\\'));) *at = '/';
  return plain;
}

size_t eco_path_root(const char *path) {
  if (*path && path[1] == ':') return 2 + (size_t)separates(path[2]);
  if (!separates(path[0]) || !separates(path[1])) return separates(*path);
  size_t length = 2;
  for (int parts = 0; parts < 2 && path[length]; length++) parts += separates(path[length]);
  return length;
}

const char *eco_path_name(const char *path) {
  const char *name = path + strlen(path);
  while (name > path + eco_path_root(path) && !separates(name[-1])) name--;
  return name;
}

static HANDLE handle_of(int descriptor) {
  return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

/* Only to ask about it, which no other program's use of it prevents. */
static HANDLE look_up(const char *path, DWORD flags) {
  HANDLE file = CreateFileW(eco_wide_path(path).text, 0, SHARED, NULL, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
  return file != INVALID_HANDLE_VALUE || eco_windows_failed() ? file : NULL;
}

eco_path eco_real_path(const char *path) {
  HANDLE file = look_up(path, 0);
  if (!file) return (eco_path){""};
  eco_wide_text whole;
  DWORD length = GetFinalPathNameByHandleW(file, whole.text, ECO_PATH_SIZE, 0);
  CloseHandle(file);
  if (!length || length >= ECO_PATH_SIZE) whole = eco_wide_path(path); /* some drives cannot say */
  eco_path real = eco_path_with_slashes(eco_narrowed(whole.text).text);
  if (!strncmp(real.text, "//?/UNC/", strlen("//?/UNC/")))
    return eco_path_of("/%s", real.text + strlen("//?/UNC"));
  return strncmp(real.text, "//?/", strlen("//?/")) ? real
                                                    : eco_path_of("%s", real.text + strlen("//?/"));
}

/* OneDrive's files are reparse points too, but stand for no other name. */
static bool is_link(HANDLE file) {
  FILE_ATTRIBUTE_TAG_INFO about;
  return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &about, sizeof about) &&
         about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
         IsReparseTagNameSurrogate(about.ReparseTag);
}

/* Some network drives number no file. Its name then stands for it. */
static uint64_t number_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION *about) {
  uint64_t number = (uint64_t)about->nFileIndexHigh << 32 | about->nFileIndexLow;
  if (number && number != UINT64_MAX) return number;
  eco_wide_text name;
  DWORD length =
      GetFinalPathNameByHandleW(file, name.text, ECO_PATH_SIZE, FILE_NAME_OPENED | VOLUME_NAME_NT);
  if (length >= ECO_PATH_SIZE) return number;
  CharLowerBuffW(name.text, length);
  for (DWORD i = 0; i < length; i++) number = eco_combine(number, name.text[i]);
  return number;
}

static eco_file_facts facts_from(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
    return (eco_file_facts){.type = ECO_DEVICE};
  return (eco_file_facts){is_link(file)                                       ? ECO_LINK
                          : about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ECO_FOLDER
                                                                              : ECO_PLAIN_FILE,
                          (int64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                          about.dwVolumeSerialNumber, number_of(file, &about)};
}

static eco_file_facts facts_at(const char *path, DWORD flags) {
  HANDLE file = look_up(path, flags);
  if (!file) return (eco_file_facts){.type = ECO_NO_FILE};
  eco_file_facts facts = facts_from(file);
  return CloseHandle(file), facts;
}

eco_file_facts eco_facts_of(const char *path) { return facts_at(path, 0); }
eco_file_facts eco_facts_of_entry(const char *path) {
  return facts_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
}
eco_file_facts eco_facts_of_open(int descriptor) { return facts_from(handle_of(descriptor)); }

int eco_open(const char *path, eco_opening how) {
  static const struct {
    DWORD access, disposition;
  } ways[] = {[ECO_TO_READ] = {GENERIC_READ, OPEN_EXISTING},
              [ECO_TO_WRITE] = {GENERIC_WRITE, OPEN_EXISTING},
              [ECO_TO_CREATE] = {GENERIC_WRITE, CREATE_NEW},
              [ECO_TO_UPDATE] = {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS}};
  if (how == ECO_TO_UPDATE && eco_facts_of_entry(path).type == ECO_LINK) return errno = EACCES, -1;
  HANDLE file = CreateFileW(eco_wide_path(path).text, ways[how].access, SHARED, NULL,
                            ways[how].disposition, FILE_ATTRIBUTE_NORMAL, NULL);
  if (file == INVALID_HANDLE_VALUE) return eco_windows_failed(), -1;
  int descriptor = _open_osfhandle((intptr_t)file, O_BINARY | O_NOINHERIT);
  if (descriptor < 0) CloseHandle(file);
  return descriptor;
}

bool eco_sync(int descriptor) {
  return FlushFileBuffers(handle_of(descriptor)) || eco_windows_failed();
}

/* A lock keeps readers off its bytes, so it is on one that no file reaches. */
bool eco_try_lock(int descriptor) {
  OVERLAPPED place = {.OffsetHigh = 1U << 30};
  return LockFileEx(handle_of(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0,
                    1, 0, &place) ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

/* A virus scanner holds a new file for a moment. And only here does a file's being read-only keep
 * it from being replaced or removed. */
static bool is_worth_another_try(const char *doomed, int tries) {
  enum { MOST_TRIES = 10, PAUSE_MS = 50 };
  eco_windows_failed();
  DWORD attributes = GetFileAttributesW(eco_wide_path(doomed).text);
  if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY)
    SetFileAttributesW(eco_wide_path(doomed).text, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
  return (errno == EBUSY || errno == EACCES) && tries < MOST_TRIES && (Sleep(PAUSE_MS), true);
}

/* Where the file in the way is open, Windows says only that access is denied. */
static bool is_in_use(const char *path) {
  HANDLE file = CreateFileW(eco_wide_path(path).text, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
  if (file != INVALID_HANDLE_VALUE) return CloseHandle(file), false;
  return GetLastError() == ERROR_SHARING_VIOLATION;
}

bool eco_rename(const char *from, const char *to) {
  for (int tries = 1;
       !MoveFileExW(eco_wide_path(from).text, eco_wide_path(to).text, MOVEFILE_REPLACE_EXISTING);
       tries++)
    if (!is_worth_another_try(to, tries)) return errno = is_in_use(to) ? EBUSY : errno, false;
  return true;
}

bool eco_remove_file(const char *path) {
  for (int tries = 1; !DeleteFileW(eco_wide_path(path).text); tries++)
    if (!is_worth_another_try(path, tries)) return false;
  return true;
}

bool eco_make_folder(const char *path) {
  return CreateDirectoryW(eco_wide_path(path).text, NULL) || eco_windows_failed();
}
bool eco_remove_empty_folder(const char *path) {
  return RemoveDirectoryW(eco_wide_path(path).text) || eco_windows_failed();
}

bool eco_each_in_folder(const char *folder, eco_name_visitor *visit, void *context) {
  WIN32_FIND_DATAW found;
  HANDLE list = FindFirstFileW(eco_wide_path(eco_path_of("%s/*", folder).text).text, &found);
  if (list == INVALID_HANDLE_VALUE) return true;
  bool going = true;
  do {
    eco_path name = eco_narrowed(found.cFileName);
    if (!eco_same(name.text, ".") && !eco_same(name.text, "..")) going = visit(context, name.text);
  } while (going && FindNextFileW(list, &found));
  return FindClose(list), going;
}

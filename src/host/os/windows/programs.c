/* Other programs and the shell, on Windows. */
#include <errno.h>
#include <string.h>

#include "host/os/process.h"
#include "host/os/windows/wide_text.h"

#include <shellapi.h>

/* As a program's C runtime reads it back: backslashes are doubled only before a quote. */
const char *eco_shell_word(eco_region *region, const char *word, eco_error *error) {
  if (*word &&
      !word[strspn(word,
                   "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./\\:")])
    return word;
  char *quoted = ECO_NEW(region, char, 2 * strlen(word) + 3, error), *out = quoted;
  if (!quoted) return "";
  *out++ = '"';
  for (; *word; *out++ = *word++) {
    char next = word[strspn(word, "\\")];
    if (next == '"' || !next) *out++ = '\\';
  }
  *out = '"';
  return quoted;
}

static eco_wide_text command_line(const char *const *words, eco_error *error) {
  eco_region region = eco_region_make(NULL);
  eco_path line = eco_path_of("%s", eco_shell_word(&region, *words, error));
  while (*++words) line = eco_path_of("%s %s", line.text, eco_shell_word(&region, *words, error));
  eco_region_free(&region);
  return eco_widened(line.text);
}

bool eco_process_read(const char *const *words, bool overheard, eco_sink *sink, void *context,
                      bool *succeeded, eco_error *error) {
  *succeeded = false;
  HANDLE ours, theirs;
  if (!CreatePipe(&ours, &theirs, NULL, 0))
    return eco_windows_failed(), eco_file_failed(error, ECO_IO_FAILED, "start", words[0]);
  SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW streams = {sizeof streams, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = theirs,
                          .hStdError = overheard ? theirs : GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child;
  eco_wide_text line = command_line(words, error);
  bool started =
           CreateProcessW(NULL, line.text, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &child) ||
           eco_windows_failed(),
       wanted = started;
  CloseHandle(theirs);
  char piece[16384];
  for (DWORD size; wanted && ReadFile(ours, piece, sizeof piece, &size, NULL);)
    wanted = sink(context, piece, size);
  CloseHandle(ours);
  if (!started) return eco_file_failed(error, ECO_BAD_INPUT, "start", words[0]);
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE), GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hProcess), CloseHandle(child.hThread);
  *succeeded = !status || !wanted;
  return true;
}

void eco_open_in_browser(const char *path) {
  ShellExecuteW(NULL, L"open", eco_wide_path(path).text, NULL, NULL, SW_SHOWNORMAL);
}

/* Other programs and the shell, on Linux and macOS. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/limits.h"
#include "host/files.h"
#include "host/os/process.h"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

bool eco_process_read(const char *const *words, bool overheard, eco_sink *sink, void *context,
                      bool *succeeded, eco_error *error) {
  *succeeded = false;
  int ends[2];
  if (pipe(ends) != 0) return eco_file_failed(error, ECO_IO_FAILED, "start", words[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addclose(&actions, ends[0]);
  if (overheard) posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child;
  int failure = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  char piece[16384];
  bool wanted = !failure;
  for (ssize_t size;
       wanted && ((size = read(ends[0], piece, sizeof piece)) > 0 || (size < 0 && errno == EINTR));)
    wanted = size < 0 || sink(context, piece, (size_t)size);
  close(ends[0]);
  int status;
  if (!failure)
    *succeeded =
        (waitpid(child, &status, 0) == child && WIFEXITED(status) && !WEXITSTATUS(status)) ||
        !wanted;
  errno = failure;
  return !failure || eco_file_failed(error, ECO_BAD_INPUT, "start", words[0]);
}

static bool start_silenced(const char *const *words) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  pid_t child;
  int failure = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return !failure;
}

void eco_open_in_browser(const char *path) {
  const char *const openers[] = {getenv("BROWSER"), "xdg-open", "open"};
  for (int i = 0; i < ECO_COUNT_OF(openers); i++)
    if (openers[i] && start_silenced((const char *const[]){openers[i], path, NULL})) return;
}

const char *eco_shell_word(eco_region *region, const char *word, eco_error *error) {
  if (*word &&
      !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:")])
    return word;
  char *quoted = ECO_NEW(region, char, 4 * strlen(word) + 3, error), *out = quoted;
  if (!quoted) return "";
  *out++ = '\'';
  for (; *word; *out++ = *word++)
    if (*word == '\'') out = stpcpy(out, "'\\'");
  *out = '\'';
  return quoted;
}

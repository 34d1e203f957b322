/* Other programs, and the shell. */
#include "host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "base/limits.h"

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

static bool add_to_reply(void *context, const char *bytes, size_t size) {
  eco_reply *reply = context;
  size_t room = sizeof reply->text - 1 - strlen(reply->text);
  memcpy(reply->text + strlen(reply->text), bytes, size < room ? size : room);
  return true;
}

bool eco_process_run(const char *const *words, bool overheard, eco_reply *reply, eco_error *error) {
  *reply = (eco_reply){0};
  return eco_process_read(words, overheard, add_to_reply, reply, &reply->succeeded, error);
}

bool eco_process_start(const char *const *words) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  pid_t child;
  int failure = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return !failure;
}

eco_path eco_own_program(void) {
  eco_path path = {""};
  if (readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0) return path;
#ifdef __linux__                                               /* in a root with no /proc */
  const char *started_as = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
  if (started_as && realpath(started_as, path.text)) return path;
#endif
  return eco_path_of("ecotone");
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

int eco_processors(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online < 1 ? 1 : online < ECO_MAX_THREADS ? (int)online : ECO_MAX_THREADS;
}

double eco_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

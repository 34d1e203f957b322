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

static void read_reply(int descriptor, eco_reply *reply) {
  char piece[256];
  size_t used = 0;
  for (ssize_t size;
       (size = read(descriptor, piece, sizeof piece)) > 0 || (size < 0 && errno == EINTR);)
    for (ssize_t i = 0; i < size && used + 1 < sizeof reply->text; i++)
      reply->text[used++] = piece[i];
}

bool eco_process_run(const char *const *words, bool overheard, eco_reply *reply, eco_error *error) {
  *reply = (eco_reply){0};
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
  if (!failure) {
    read_reply(ends[0], reply);
    int status;
    reply->succeeded =
        waitpid(child, &status, 0) == child && WIFEXITED(status) && !WEXITSTATUS(status);
  }
  close(ends[0]);
  errno = failure;
  return !failure || eco_file_failed(error, ECO_BAD_INPUT, "start", words[0]);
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

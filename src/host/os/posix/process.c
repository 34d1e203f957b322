/* This process, on Linux and macOS. */
#include "host/os/process.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#elif defined __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/limits.h"
#include "host/files.h"

const char eco_program_ending[] = "";

// NOLINTNEXTLINE(readability-non-const-parameter)
void eco_process_begin(int *count, char ***words) {
  (void)count, (void)words;
  signal(SIGXFSZ, SIG_IGN);
}

static atomic_int caught;

static void note_signal(int number) { caught = number; }

/* A hang-up stays ignored under nohup, and often takes with it whatever was reading our messages.
 */
void eco_catch_signals(void) {
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, on_hang_up;
  signal(SIGPIPE, SIG_IGN);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGXCPU, &action, NULL);
  if (sigaction(SIGHUP, NULL, &on_hang_up) == 0 && on_hang_up.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, NULL);
  action.sa_flags |= (int)SA_RESETHAND;
  sigaction(SIGINT, &action, NULL);
}

int eco_caught_signal(void) { return caught; }

eco_path eco_environment(const char *name) {
  const char *value = getenv(name);
  return eco_path_of("%s", value ? value : "");
}

void eco_unset_environment(const char *name) { unsetenv(name); }

eco_path eco_own_program(void) {
  eco_path path = {""};
#ifdef __linux__
  if (readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0) return path;
  const char *started_as = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
  if (started_as) path = eco_real_path(started_as);            /* in a root with no /proc */
#elif defined __APPLE__
  if (_NSGetExecutablePath(path.text, &(uint32_t){sizeof path.text}) == 0)
    path = eco_real_path(path.text);
#endif
  return *path.text ? path : eco_path_of("ecotone");
}

bool eco_has_terminal(void) { return isatty(STDERR_FILENO); }

int eco_processors(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online < 1 ? 1 : online < ECO_MAX_THREADS ? (int)online : ECO_MAX_THREADS;
}

bool eco_thread_start(pthread_t *thread, void *(*work)(void *), void *context) {
  pthread_attr_t attributes;
  sigset_t all, old;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, ECO_STACK_BYTES);
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &old);
  bool started = pthread_create(thread, &attributes, work, context) == 0;
  pthread_sigmask(SIG_SETMASK, &old, NULL);
  pthread_attr_destroy(&attributes);
  return started;
}

void eco_seal_thread(void) {
#ifdef __linux__
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execve, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)};
  prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER,
        &(struct sock_fprog){ECO_COUNT_OF(rules), rules});
#endif
}

void eco_advise_large_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  enum { LARGE_PAGE = 2 << 20 };
  size_t skipped = -(uintptr_t)block % LARGE_PAGE;
  if (size > skipped)
    madvise((char *)block + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#else
  (void)block, (void)size;
#endif
}

bool eco_random_bytes(void *bytes, size_t size) { return getentropy(bytes, size) == 0; }

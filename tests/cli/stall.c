/* Preloaded by test_mishaps.py. The process stops itself just before its Nth call that makes a
 * write durable or visible, where N is STALL_AT. The test then kills it, or starts another beside
 * it. */
#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void count_call(void) {
  static atomic_long calls;
  const char *at = getenv("STALL_AT");
  if (at && ++calls == strtol(at, NULL, 10)) raise(SIGSTOP);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) int fsync(int descriptor) {
  int (*real)(int) = (int (*)(int))dlsym(RTLD_NEXT, "fsync");
  return count_call(), real(descriptor);
}

__attribute__((visibility("default"))) int rename(const char *from, const char *to) {
  int (*real)(const char *, const char *) =
      (int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename");
  return count_call(), real(from, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* Other programs, and the clock. */
#include "host/process.h"

#include <string.h>
#include <time.h>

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

double eco_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void eco_nap(double seconds) {
  nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

/* This process and others, as far as operating systems differ about them. */
#ifndef ECO_HOST_OS_PROCESS_H
#define ECO_HOST_OS_PROCESS_H

#include <pthread.h>

#include "base/memory.h"
#include "host/os/disk.h"

/* Call this first in `main`. The arguments and all that is printed are then UTF-8, and a limit on
 * file size is an error like a full disk. */
void eco_process_begin(int *count, char ***words);

/* After this, Ctrl-C, a hang-up, a request to terminate and the end of a limit on processor time
 * are only noted. A second Ctrl-C ends the process, for a step that is too long to wait for. */
void eco_catch_signals(void);

/* The number of the one that came; or 0. */
int eco_caught_signal(void);

/* Empty if it is not set. */
eco_path eco_environment(const char *name);
void eco_unset_environment(const char *name);

/* Where this program is; or just its name, where the system does not say. */
eco_path eco_own_program(void);

/* What the file of a program ends with. */
extern const char eco_program_ending[];

/* Runs a program from the PATH, with no shell, and waits for it. `words` ends with NULL. All that
 * it prints goes to `sink`, which may stop it; and so do its complaints, if it is `overheard`. This
 * fails only if it cannot be started. */
bool eco_process_read(const char *const *words, bool overheard, eco_sink *sink, void *context,
                      bool *succeeded, eco_error *error);

/* Does not wait, and says nothing if there is no browser. */
void eco_open_in_browser(const char *path);

/* `word`, in quotes if this system's shell needs them. */
const char *eco_shell_word(eco_region *region, const char *word, eco_error *error);

/* Whether standard error is a terminal that can redraw a line. */
bool eco_has_terminal(void);

/* How many processors this process may use. */
int eco_processors(void);

/* It has as much stack as a main thread on Linux, and takes no signals. */
bool eco_thread_start(pthread_t *thread, void *(*work)(void *), void *context);
enum { ECO_STACK_BYTES = 8 << 20 };

/* On Linux, this thread and any that it starts can then open no socket and start no program. */
void eco_seal_thread(void);

/* Asks for large pages, where there are any. */
void eco_advise_large_pages(void *block, size_t size);

bool eco_random_bytes(void *bytes, size_t size);

#endif

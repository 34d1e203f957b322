/* Other programs, and the shell. */
#ifndef ECO_HOST_PROCESS_H
#define ECO_HOST_PROCESS_H

#include "host/files.h"

typedef struct {
  char text[1024]; /* the start of what it printed */
  bool succeeded;
} eco_reply;

/* Runs a program from the PATH, with no shell, and waits for it. `words` ends with NULL. Its
 * complaints go to our standard error, or with `overheard` into the reply. This fails only if it
 * cannot be started. */
bool eco_process_run(const char *const *words, bool overheard, eco_reply *reply, eco_error *error);

/* The same, with all that it prints going to `sink`, which may stop it. */
bool eco_process_read(const char *const *words, bool overheard, eco_sink *sink, void *context,
                      bool *succeeded, eco_error *error);

/* Starts one, silenced, and does not wait. Returns whether it could be started. */
bool eco_process_start(const char *const *words);

/* Where this program is; or just its name, where the system does not say. */
eco_path eco_own_program(void);

/* `word`, in quotes if a shell needs them. */
const char *eco_shell_word(eco_region *region, const char *word, eco_error *error);

/* A clock that never goes back. */
double eco_seconds(void);

/* How many processors this process may use. */
int eco_processors(void);

#endif

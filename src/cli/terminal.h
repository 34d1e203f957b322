/* The terminal: messages and the progress bar. */
#ifndef ECO_CLI_TERMINAL_H
#define ECO_CLI_TERMINAL_H

#include "base/memory.h"
#include "report/writer.h"

/* Prints "file:line:column: kind: message" on standard error. */
void cli_report(const char *kind, const eco_error *error);

/* Prints users' text with no control characters in it. */
void cli_print(const char *text);

/* Runs `write` with a writer on standard output. */
void cli_print_with(void (*write)(eco_writer *out));
void cli_print_of(void (*write)(eco_writer *out, const void *subject), const void *subject);

typedef struct {
  bool wanted, showing;
  double began, next_draw;
  double log_every; /* away from a terminal, a line is written this often, if it is set */
} cli_progress;

/* The bar is on standard error. */
cli_progress cli_progress_begin(void);
void cli_progress_show(cli_progress *progress, double share, const char *unit, int64_t done);
void cli_progress_end(cli_progress *progress);

#endif

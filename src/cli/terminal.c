/* The terminal. */
#include "cli/terminal.h"

#include <stdio.h>

#include "base/text.h"
#include "host/process.h"
#include "report/page.h"

void cli_report(const char *kind, const eco_error *error) {
  fputs(*error->file ? error->file : "ecotone", stderr);
  if (error->line) fprintf(stderr, ":%d", error->line);
  if (error->column) fprintf(stderr, ":%d", error->column);
  fprintf(stderr, ": %s: %s\n", kind, error->message);
}

void cli_print(const char *text) {
  char copy[4096];
  snprintf(copy, sizeof copy, "%s", text);
  eco_text_make_printable(copy);
  fputs(copy, stdout);
}

static bool to_standard_output(void *context, const char *bytes, size_t size) {
  (void)context;
  return fwrite(bytes, 1, size, stdout) == size;
}

void cli_print_of(void (*write)(eco_writer *out, const void *subject), const void *subject) {
  eco_writer out;
  eco_writer_open(&out, to_standard_output, NULL);
  write(&out, subject);
  eco_writer_flush(&out);
}

void cli_print_with(void (*write)(eco_writer *out)) {
  eco_writer out;
  eco_writer_open(&out, to_standard_output, NULL);
  write(&out);
  eco_writer_flush(&out);
}

cli_progress cli_progress_begin(void) {
  double now = eco_seconds();
  return (cli_progress){.wanted = eco_has_terminal(), .began = now, .next_draw = now + 0.2};
}

void cli_progress_show(cli_progress *progress, double share, const char *unit, int64_t done) {
  enum { WIDTH = 30 };
  double now = eco_seconds();
  bool logs = progress->log_every > 0 && now > progress->began + progress->log_every;
  if (!(progress->wanted || logs) || now < progress->next_draw || !(share > 0 && share <= 1))
    return;
  char bar[WIDTH + 1] = {0};
  for (int i = 0; i < WIDTH; i++) bar[i] = i < share * WIDTH ? '#' : '.';
  double left = (now - progress->began) * (1 - share) / share;
  int64_t seconds = left < 1e9 ? (int64_t)left : 999999999;
  fprintf(stderr, "%s[%s] %3d%%  %s %s  %d:%02d:%02d left%s", progress->wanted ? "\r" : "", bar,
          (int)(share * 100), eco_friendly((double)done).text, unit, (int)(seconds / 3600),
          (int)(seconds / 60 % 60), (int)(seconds % 60), progress->wanted ? "\033[K" : "\n");
  progress->showing = progress->wanted;
  progress->next_draw = now + (progress->wanted ? 0.1 : progress->log_every);
}

void cli_progress_end(cli_progress *progress) {
  if (progress->showing) fputs("\r\033[K", stderr);
  progress->showing = false;
}

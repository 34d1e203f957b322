/* The `ecotone` program: finds the command, runs it, and turns its error into an exit status. */

#include "base/limits.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "host/process.h"

/* The build defines ECO_MODULE_COMMANDS, from the files in each module's `commands`. */
#define X(name) extern const cli_command cli_##name;
ECO_MODULE_COMMANDS
#undef X

#define X(name) &cli_##name,
const cli_command *const cli_commands[] = {&cli_run,
                                           &cli_lab,
                                           &cli_study,
                                           &cli_merge,
                                           &cli_measure,
                                           &cli_compare,
                                           &cli_fit,
                                           &cli_selection,
                                           ECO_MODULE_COMMANDS &cli_serve,
                                           &cli_export,
                                           &cli_check,
                                           &cli_describe,
                                           &cli_list,
                                           &cli_new,
                                           &cli_reference,
                                           &cli_schema,
                                           NULL};

static void print_overview(FILE *to) {
  fputs("Ecotone simulates animals, plants and the people among them.\n\n"
        "Usage: ecotone COMMAND [ARGUMENT]...\n\n",
        to);
  for (int i = 0; cli_commands[i]; i++)
    fprintf(to, "  %s %-*s %s\n", cli_commands[i]->name, 24 - (int)strlen(cli_commands[i]->name),
            cli_commands[i]->operands, cli_commands[i]->doc);
  fputs("\n`ecotone COMMAND --help` lists a command's options, and `ecotone --version` gives the "
        "version.\n"
        "To begin, try `ecotone run NAME` with a name from `ecotone list`.\n",
        to);
}

static const cli_command *find_command(const char *name, eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; cli_commands[i]; i++) {
    if (eco_same(cli_commands[i]->name, name)) return cli_commands[i];
    eco_hint_offer(&hint, cli_commands[i]->name);
  }
  eco_reject(error, ECO_NOWHERE, "there is no command `%.80s`%s", name, eco_hint_text(&hint));
  return NULL;
}

static bool asks_for_help(const char *word) {
  return eco_same(word, "--help") || eco_same(word, "-h");
}

static int dispatch(cli_call *call, int count, char **words, eco_error *error) {
  if (!count) return print_overview(stderr), EXIT_BAD_INPUT;
  if (eco_same(words[0], "--version")) return printf("ecotone %s\n", eco_version()), 0;
  bool help = asks_for_help(words[0]) || eco_same(words[0], "help");
  if (help && count == 1) return print_overview(stdout), 0;
  const cli_command *command = find_command(words[help], error);
  if (!command) return 0;
  for (int i = 1; i < count; i++) help |= asks_for_help(words[i]);
  if (help) return cli_print_help(command), 0;
  return cli_parse(call, command, count - 1, words + 1, error) ? command->run(call, error) : 0;
}

int main(int count, char **words) {
  eco_process_begin(&count, &words);
  eco_error error = {0};
  cli_call call = {.region = eco_region_make(NULL)};
  int status = dispatch(&call, count - 1, words + 1, &error);
  eco_region_free(&call.region);
  if (fflush(stdout) != 0 || ferror(stdout))
    eco_file_failed(&error, ECO_IO_FAILED, "write to", "standard output");
  if (!eco_failed(&error)) return status;
  cli_report("error", &error);
  return error.status == ECO_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

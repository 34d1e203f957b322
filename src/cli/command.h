/* Commands and their options. Each command's file declares them once, for parsing and for help. */
#ifndef ECO_CLI_COMMAND_H
#define ECO_CLI_COMMAND_H

#include <stdio.h>

#include "base/warnings.h"
#include "ecotone/ecotone.h"
#include "output/file.h"
#include "output/folder.h"

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_SIGNAL = 128 };

typedef struct {
  const char *name;  /* without its dashes */
  const char *value; /* what the help calls its value; NULL for a switch */
  const char *doc;
  bool repeats;
} cli_option;

typedef struct {
  const char *option; /* NULL for an operand */
  const char *value;
} cli_argument;

typedef struct {
  eco_region region; /* for whatever the command needs until it ends */
  ECO_LIST(cli_argument) arguments;
  int after_dashes; /* how many of the operands came after `--` */
  eco_inputs inputs;
  eco_warnings warnings;
} cli_call;

typedef struct {
  const char *name, *operands, *doc;
  int fewest, most;          /* operands */
  const cli_option *options; /* ends with an empty one */

  /* Returns the exit status, unless it sets `error`, which then decides it. */
  int (*run)(cli_call *call, eco_error *error);
} cli_command;

extern const cli_command cli_run, cli_serve, cli_measure, cli_compare, cli_fit, cli_selection,
    cli_export, cli_lab, cli_study, cli_merge, cli_check, cli_describe, cli_list, cli_new,
    cli_reference, cli_schema;

extern const cli_command *const cli_commands[]; /* ends with NULL */

bool cli_parse(cli_call *call, const cli_command *command, int count, char **words,
               eco_error *error);
void cli_print_help(const cli_command *command);

/* The value of the option's `nth` use, "" for a switch, or NULL. With no option, an operand. */
const char *cli_nth(const cli_call *call, const char *option, int nth);
static inline const char *cli_value(const cli_call *call, const char *option) {
  return cli_nth(call, option, 0);
}

int cli_operand_count(const cli_call *call);

/* These leave `value` alone when the option is absent. */
bool cli_whole(const cli_call *call, const char *option, int64_t least, int64_t most,
               int64_t *value, eco_error *error);
bool cli_time(const cli_call *call, const char *option, double *value, eco_error *error);

/* Splits the option's `nth` use at its `=`. Returns the name, or NULL after an error. */
const char *cli_name_and_value(cli_call *call, const char *option, int nth, const char *example,
                               const char **value, eco_error *error);

bool cli_either(const cli_call *call, const char *one, const char *other, eco_error *error);

/* Reads each --set into the options, with the seed and ECOTONE_SIMD. */
bool cli_world_options(cli_call *call, const eco_model *model, eco_world_options *options,
                       eco_error *error);

/* Says so when a shipped name is used although the user has a file like it here. */
void cli_warn_if_shadowed(const char *folder, const char *name);

/* Prints a warning the first time that it comes, and keeps it for the results. */
void cli_warn(cli_call *call, const eco_error *warning);

/* Loads the scenario, notes its files as inputs, and gives its warnings. */
eco_model *cli_load(cli_call *call, const char *name, eco_error *error);

/* Opens the folder that --out names, or else a new one under results/ that is called after `name`.
 */
eco_folder *cli_open_folder(cli_call *call, const eco_result_set *set, const char *name,
                            eco_error *error);
bool cli_open_file(cli_call *call, eco_output_file *file, const char *path,
                   const eco_file_kind *kind, eco_error *error);

#define CLI_SET_OPTION                                                                             \
  { "set", "NAME=VALUE", "Change a parameter; a unit may follow the number", true }

#define CLI_STUDY_OPTION                                                                           \
  { "study", .doc = "For study files, instead of scenarios" }

/* Says which columns of its tables were taken, and which were left. */
void cli_print_data_accounts(const eco_model *model);

#endif

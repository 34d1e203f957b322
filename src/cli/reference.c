/* ecotone reference */
#include "report/reference.h"
#include "cli/command.h"
#include "cli/terminal.h"

static int print_reference(cli_call *call, eco_error *error) {
  (void)call, (void)error;
  cli_print_with(eco_scenario_reference);
  return 0;
}

const cli_command cli_reference = {"reference", "",
                                   "Print the manual of every key, name and function, as Markdown",
                                   .run = print_reference};

/* ecotone reference */
#include "report/reference.h"
#include "cli/command.h"
#include "cli/manual.h"
#include "cli/terminal.h"
#include "study/study.h"

static void study_reference(eco_writer *out) {
  eco_write(out, "# Study reference\n\n`ecotone reference --study` writes this page from the "
                 "engine's own key tables. "
                 "[Studies](studies.md) explains how the pieces fit.\n");
  eco_reference_tables(out, &eco_study_table);
  eco_writef(out,
             "\n## Limits\n\nA study may have %d runs, %d varied parameters, %d outcomes and %d "
             "series. Series are kept when there "
             "are at most %d conditions, for the first %d seeds.\n",
             ECO_MAX_RUNS, ECO_MAX_FACTORS, ECO_MAX_OUTCOMES, ECO_MAX_SERIES, ECO_DRAWN_CONDITIONS,
             ECO_DRAWN_REPLICATES);
}

static int print_reference(cli_call *call, eco_error *error) {
  if (!cli_either(call, "man", "completion", error) || !cli_either(call, "study", "man", error) ||
      !cli_either(call, "study", "completion", error))
    return 0;
  if (cli_value(call, "man"))
    cli_print_man_page();
  else if (cli_value(call, "completion"))
    cli_print_completion();
  else
    cli_print_with(cli_value(call, "study") ? study_reference : eco_scenario_reference);
  return 0;
}

const cli_command cli_reference = {
    "reference", "", "Print the manual of every key, name and function, as Markdown",
    .options = (const cli_option[]){CLI_STUDY_OPTION,
                                    {"man", .doc = "Print the man page of the commands instead"},
                                    {"completion",
                                     .doc = "Print the script that completes them in Bash instead"},
                                    {0}},
    .run = print_reference};

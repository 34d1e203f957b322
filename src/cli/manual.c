/* The man page and the shell's completion, from the commands' own tables. */
#include "cli/manual.h"

#include <string.h>

#include "cli/command.h"

static void print_roff(const char *before, const char *text) {
  printf("%s\\&", before);
  for (; *text; text++)
    fputs(*text == '\\' ? "\\e" : *text == '-' ? "\\-" : (char[]){*text, 0}, stdout);
}

void cli_print_man_page(void) {
  printf(".TH ECOTONE 1 \"\" \"Ecotone %s\"\n"
         ".SH NAME\necotone \\- simulate animals, plants and the people among them\n"
         ".SH SYNOPSIS\n.B ecotone\n.I COMMAND\n[\\fIARGUMENT\\fR]...\n.SH COMMANDS",
         eco_version());
  for (const cli_command *const *command = cli_commands; *command; command++) {
    print_roff("\n.SS ", (*command)->name), print_roff(" ", (*command)->operands);
    print_roff("\n", (*command)->doc), putchar('.');
    for (const cli_option *option = (*command)->options; option && option->name; option++) {
      print_roff("\n.TP\n\\fB\\-\\-", option->name);
      print_roff("\\fR ", option->value ? option->value : "");
      print_roff("\n", option->doc);
    }
  }
  printf("\n.SH EXIT STATUS\n0 for success, %d for a failed run or file, and %d for bad input.\n"
         ".SH SEE ALSO\n.B ecotone reference\nprints every key of a scenario.\n",
         EXIT_FAILED, EXIT_BAD_INPUT);
}

void cli_print_completion(void) {
  printf("# Completion of ecotone, for Bash.\n_ecotone() {\n"
         "  local word=${COMP_WORDS[COMP_CWORD]} choices='' shipped=''\n"
         "  case $COMP_CWORD:${COMP_WORDS[1]} in\n  1:*) choices='");
  for (const cli_command *const *command = cli_commands; *command; command++)
    printf(" %s", (*command)->name);
  printf("' ;;\n");
  for (const cli_command *const *command = cli_commands; *command; command++) {
    printf("  *:%s) choices='--help", (*command)->name);
    for (const cli_option *option = (*command)->options; option && option->name; option++)
      printf(" --%s", option->name);
    const char *operands = (*command)->operands;
    printf("'%s ;;\n",
           strstr(operands, "NAME|FILE") || strstr(operands, "SCENARIO") ? " shipped=yes" : "");
  }
  printf("  esac\n  if [[ $COMP_CWORD != 1 && $word != -* ]]; then\n    choices=''\n"
         "    [[ $shipped && $COMP_CWORD = 2 ]] &&\n"
         "      choices=$(\"$1\" list | awk '/^  / {print $1}')\n  fi\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n}\n"
         "complete -o default -F _ecotone ecotone\n");
}

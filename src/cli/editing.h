/* Making a study's tree from options, so that they are checked and frozen as a file's keys are. */
#ifndef ECO_CLI_EDITING_H
#define ECO_CLI_EDITING_H

#include "cli/command.h"
#include "study/study.h"

typedef struct {
  eco_study *study;
  eco_node origin; /* its site names the option, for messages */
  eco_error *error;
} cli_editing;

const eco_node *cli_edit_text(cli_editing *e, const char *start, size_t length);
const eco_node *cli_edit_word(cli_editing *e, const char *text);

/* As eco_node_with. */
const eco_node *cli_edit_with(cli_editing *e, const eco_node *map, const char *key,
                              const eco_node *value);
void cli_edit_put(cli_editing *e, const char *key, const eco_node *value);

/* What is made from now on comes from this option. */
void cli_edit_blame(cli_editing *e, const char *option, const char *value);

/* Splits NAME=VALUE. Returns NULL when it is not that. */
const char *cli_edit_name_in(cli_editing *e, const char *option, const char *assignment,
                             const char **value);

/* Lays each --set over the study. */
void cli_edit_settings(cli_editing *e, const cli_call *call);

#endif

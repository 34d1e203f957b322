/* What a study found, on the terminal. */
#ifndef ECO_CLI_FINDINGS_TEXT_H
#define ECO_CLI_FINDINGS_TEXT_H

#include "study/comparison.h"

void cli_print_findings(const eco_findings *findings, const char *folder);
void cli_print_comparison(const eco_comparison *c, const char *folder);

#endif

/* What `ecotone reference` prints for an installation. */
#ifndef ECO_CLI_MANUAL_H
#define ECO_CLI_MANUAL_H

void cli_print_man_page(void);
void cli_print_completion(void);

#endif

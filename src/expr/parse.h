/* Turns the text of an expression into terms of the graph. */
#ifndef ECO_EXPR_PARSE_H
#define ECO_EXPR_PARSE_H

#include "base/limits.h"
#include "expr/scope.h"

/* `stream` keys the expression's random draws. */
eco_value eco_parse(eco_graph *graph, const eco_scope *scope, const char *text, eco_site site,
                    uint64_t stream);

/* Refuses a rate, which would count as true. */
eco_expr eco_as_condition(eco_graph *graph, eco_value value, eco_site site);

/* Whether the language gives `name` a meaning of its own, as it does `and` and `pi`. */
bool eco_is_keyword(const char *name);

/* For functions that read their own arguments; see eco_scope. */
typedef struct {
  char text[3 * ECO_MAX_NAME + 8];
  eco_site site;
} eco_word;

eco_word eco_parser_word(eco_parser *parser); /* empty when no name comes next */
bool eco_parser_accept(eco_parser *parser, const char *symbol);
eco_value eco_parser_argument(eco_parser *parser,
                              const eco_scope *scope); /* NULL for the call's own */
eco_site eco_parser_site(eco_parser *parser);
const char *eco_parser_skip_arguments(eco_parser *parser); /* and gives their text */

/* For what eco_parse gave: the condition that it is no number because of what it compared; or
 * ECO_ZERO. */
eco_expr eco_spoilt_when(const eco_graph *graph, eco_expr parsed);

#endif

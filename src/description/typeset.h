/* Formulas as LaTeX or as MathML. */
#ifndef ECO_DESCRIPTION_TYPESET_H
#define ECO_DESCRIPTION_TYPESET_H

#include "description/formula.h"
#include "report/writer.h"

typedef enum { ECO_AS_MARKDOWN, ECO_AS_HTML } eco_format;

/* With its delimiters. One that is `displayed` has a line of its own, and so room for fractions. */
void eco_typeset(eco_writer *out, eco_format format, const eco_formula *formula, bool displayed);

#endif

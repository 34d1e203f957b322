/* Tells R of the routines. */
#include "glue.h"

#include <R_ext/Rdynload.h>

#define ENTRY(name, count) {#name, (DL_FUNC)(void (*)(void))name, count},

void R_init_ecotoneglue(DllInfo *library) {
  static const R_CallMethodDef routines[] = {ROUTINES(ENTRY){0}};
  R_registerRoutines(library, NULL, routines, NULL, NULL);
  R_useDynamicSymbols(library, FALSE);
}

/* The engine's values as R's, and R's as the engine's. */
#include "glue.h"

#include <math.h>
#include <stdio.h>

SEXP new_record(void) { return PROTECT(Rf_cons(R_NilValue, R_NilValue)); }

void put(SEXP record, const char *name, SEXP value) {
  SEXP cell = PROTECT(Rf_cons(value, R_NilValue));
  SET_TAG(cell, Rf_install(name));
  Rf_listAppend(record, cell);
  UNPROTECT(1);
}

SEXP finish(SEXP record) {
  SEXP list = Rf_coerceVector(CDR(record), VECSXP);
  UNPROTECT(1);
  return list;
}

SEXP utf8(const char *text) { return Rf_mkCharCE(text ? text : "", CE_UTF8); }

SEXP text_value(const char *text) { return Rf_ScalarString(utf8(text)); }

const char *text_at(SEXP texts, R_xlen_t index) {
  return Rf_translateCharUTF8(STRING_ELT(texts, index));
}

const char *path_of(SEXP path) { return Rf_translateChar(STRING_ELT(path, 0)); }

uint64_t *ids_of(SEXP numbers) {
  uint64_t *ids = (uint64_t *)R_alloc((size_t)XLENGTH(numbers), sizeof *ids);
  for (R_xlen_t i = 0; i < XLENGTH(numbers); i++) ids[i] = (uint64_t)REAL(numbers)[i];
  return ids;
}

SEXP id_values(const uint64_t *ids, size_t count) {
  SEXP numbers = Rf_allocVector(REALSXP, (R_xlen_t)count);
  for (size_t i = 0; i < count; i++) REAL(numbers)[i] = (double)ids[i];
  return numbers;
}

SEXP float_values(const float *values, size_t count) {
  SEXP numbers = Rf_allocVector(REALSXP, (R_xlen_t)count);
  for (size_t i = 0; i < count; i++)
    REAL(numbers)[i] = isnan(values[i]) ? NA_REAL : (double)values[i];
  return numbers;
}

SEXP error_record(const eco_error *error) {
  SEXP record = new_record();
  put(record, "reason", text_value(error->message));
  put(record, "file", text_value(error->file));
  put(record, "line", Rf_ScalarInteger(error->line));
  put(record, "column", Rf_ScalarInteger(error->column));
  put(record, "bad_input", Rf_ScalarLogical(error->status == ECO_BAD_INPUT));
  return finish(record);
}

void stop_with(const eco_error *error) {
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("ecotone"))));
  SEXP record = PROTECT(error_record(error));
  Rf_eval(PROTECT(Rf_lang2(Rf_install("stop_at"), record)), package);
  UNPROTECT(4);
}

void stop_for(eco_status status, const char *message) {
  eco_error error = {.status = status};
  snprintf(error.message, sizeof error.message, "%s", message);
  stop_with(&error);
}

/* What a model declares, as lists. */
#include "glue.h"

static SEXP texts(const char *const *items, int count) {
  SEXP values = PROTECT(Rf_allocVector(STRSXP, count));
  for (int i = 0; i < count; i++) SET_STRING_ELT(values, i, utf8(items[i]));
  UNPROTECT(1);
  return values;
}

static SEXP each(const eco_model *model, int count, SEXP (*describe)(const eco_model *, int)) {
  SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
  for (int i = 0; i < count; i++) SET_VECTOR_ELT(list, i, describe(model, i));
  UNPROTECT(1);
  return list;
}

static SEXP parameter(const eco_model *model, int index) {
  const eco_parameter_info *info = eco_model_parameter(model, index);
  SEXP record = new_record();
  put(record, "name", text_value(info->name));
  put(record, "value", Rf_ScalarReal(info->value));
  put(record, "unit", text_value(info->unit));
  put(record, "least", Rf_ScalarReal(info->least));
  put(record, "most", Rf_ScalarReal(info->most));
  put(record, "fixed", Rf_ScalarLogical(info->fixed));
  put(record, "initial", Rf_ScalarLogical(info->initial));
  put(record, "doc", text_value(info->doc));
  return finish(record);
}

static SEXP species(const eco_model *model, int index) {
  const eco_species_info *info = eco_model_species(model, index);
  const char **stages = (const char **)R_alloc((size_t)info->stage_count, sizeof(const char *));
  for (int i = 0; i < info->stage_count; i++) stages[i] = info->stages[i].name;
  SEXP record = new_record();
  put(record, "name", text_value(info->name));
  put(record, "colour", text_value(info->colour));
  put(record, "states", texts(info->states, info->state_count));
  put(record, "stages", texts(stages, info->stage_count));
  put(record, "percepts", texts(info->percepts, info->percept_count));
  return finish(record);
}

static SEXP measure(const eco_model *model, int index) {
  return text_value(eco_model_measure(model, index)->name);
}

static SEXP field(const eco_model *model, int index) {
  return text_value(eco_model_field(model, index)->name);
}

static SEXP model_warning(const eco_model *model, int index) {
  return error_record(eco_model_warning(model, index));
}

SEXP model_about(SEXP handle) {
  const eco_model *model = model_of(handle);
  const eco_model_info *info = eco_model_about(model);
  SEXP record = new_record();
  put(record, "title", text_value(info->title));
  put(record, "doc", text_value(info->doc));
  put(record, "parameters", each(model, info->parameter_count, parameter));
  put(record, "species", each(model, info->species_count, species));
  put(record, "measures", each(model, info->measure_count, measure));
  put(record, "fields", each(model, info->field_count, field));
  put(record, "warnings", each(model, info->warning_count, model_warning));
  return finish(record);
}

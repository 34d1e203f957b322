/* Reading a world. All that R gets is a copy. */
#include "glue.h"

#include <math.h>
#include <stdio.h>

static size_t count_of(SEXP world, int species) {
  return (size_t)eco_world_census(world_of(world), species).count;
}

/* The new column belongs to the record, which protects it. */
static SEXP column(SEXP record, const char *name, SEXPTYPE type, size_t rows) {
  SEXP values = Rf_allocVector(type, (R_xlen_t)rows);
  put(record, name, values);
  return values;
}

SEXP world_about(SEXP handle) {
  const eco_world *world = world_of(handle);
  eco_world_info info = eco_world_about(world);
  SEXP record = new_record();
  put(record, "step", Rf_ScalarReal((double)info.steps));
  put(record, "time", Rf_ScalarReal(info.time));
  put(record, "duration", Rf_ScalarReal(info.duration));
  put(record, "finished", Rf_ScalarLogical(eco_world_reached(world, info.duration)));
  put(record, "width", Rf_ScalarReal(info.width));
  put(record, "height", Rf_ScalarReal(info.height));
  char seed[24];
  snprintf(seed, sizeof seed, "%llu", (unsigned long long)info.seed);
  put(record, "seed", text_value(seed));
  return finish(record);
}

SEXP world_hash(SEXP world) {
  char hash[17];
  snprintf(hash, sizeof hash, "%016llx", (unsigned long long)eco_world_hash(world_of(world)));
  return text_value(hash);
}

SEXP world_counts(SEXP world) {
  int count = eco_model_about(model_of_world(world))->species_count;
  SEXP counts = Rf_allocVector(REALSXP, count);
  for (int i = 0; i < count; i++) REAL(counts)[i] = (double)count_of(world, i);
  return counts;
}

SEXP world_parameters(SEXP world) {
  int count = eco_model_about(model_of_world(world))->parameter_count;
  SEXP values = Rf_allocVector(REALSXP, count);
  for (int i = 0; i < count; i++) REAL(values)[i] = eco_world_parameter(world_of(world), i);
  return values;
}

SEXP world_measures(SEXP world) {
  int count = eco_model_about(model_of_world(world))->measure_count;
  SEXP values = Rf_allocVector(REALSXP, count);
  eco_error error;
  if (!eco_world_measure(world_of(world), REAL(values), &error)) stop_with(&error);
  for (int i = 0; i < count; i++)
    if (isnan(REAL(values)[i])) REAL(values)[i] = NA_REAL;
  return values;
}

SEXP world_ids(SEXP world, SEXP name) {
  int species = species_of(world, name);
  size_t count = count_of(world, species);
  uint64_t *ids = (uint64_t *)R_alloc(count, sizeof *ids);
  eco_error error;
  if (!eco_world_read_ids(world_of(world), species, ids, count, &error)) stop_with(&error);
  return id_values(ids, count);
}

SEXP world_read(SEXP world, SEXP name, SEXP quantity) {
  int species = species_of(world, name);
  size_t count = count_of(world, species);
  float *values = (float *)R_alloc(count, sizeof *values);
  eco_error error;
  if (!eco_world_read(world_of(world), species, text_at(quantity, 0), values, count, &error))
    stop_with(&error);
  return float_values(values, count);
}

/* The percepts of each agent in turn. */
SEXP world_sense(SEXP world, SEXP name, SEXP agents) {
  int species = species_of(world, name);
  size_t each = (size_t)eco_model_species(model_of_world(world), species)->percept_count,
         count = (size_t)XLENGTH(agents);
  const uint64_t *ids = ids_of(agents);
  float *percepts = (float *)R_alloc(count * each, sizeof *percepts);
  eco_error error;
  for (size_t i = 0; i < count; i++)
    if (!eco_world_sense(world_of(world), species, ids[i], percepts + i * each, &error))
      stop_with(&error);
  return float_values(percepts, count * each);
}

SEXP world_events(SEXP world) {
  const eco_model *model = model_of_world(world);
  size_t count;
  const eco_event *events = eco_world_events(world_of(world), &count);
  SEXP record = new_record();
  SEXP kind = column(record, "event", STRSXP, count);
  SEXP species = column(record, "species", STRSXP, count);
  double *id = REAL(column(record, "id", REALSXP, count));
  SEXP other = column(record, "other_species", STRSXP, count);
  double *other_id = REAL(column(record, "other_id", REALSXP, count));
  double *x = REAL(column(record, "x", REALSXP, count));
  double *y = REAL(column(record, "y", REALSXP, count));
  SEXP detail = column(record, "detail", STRSXP, count);
  for (R_xlen_t i = 0; i < (R_xlen_t)count; i++) {
    const eco_event *event = &events[i];
    const eco_species_info *others = eco_model_species(model, event->other_species);
    SET_STRING_ELT(kind, i, utf8(eco_model_event_kind(model, event->kind)));
    SET_STRING_ELT(species, i, utf8(eco_model_species(model, event->species)->name));
    SET_STRING_ELT(other, i, others ? utf8(others->name) : NA_STRING);
    SET_STRING_ELT(detail, i, event->detail && *event->detail ? utf8(event->detail) : NA_STRING);
    id[i] = (double)event->id;
    other_id[i] = others ? (double)event->other_id : NA_REAL;
    x[i] = (double)event->x;
    y[i] = (double)event->y;
  }
  return finish(record);
}

/* The terrain's heights, for an index below 0. */
SEXP world_cells(SEXP world, SEXP index) {
  int field = Rf_asInteger(index);
  eco_cells cells =
      field < 0 ? eco_world_heights(world_of(world)) : eco_world_field(world_of(world), field);
  SEXP record = new_record();
  put(record, "columns", Rf_ScalarInteger(cells.across));
  put(record, "rows", Rf_ScalarInteger(cells.up));
  put(record, "cell", Rf_ScalarReal(cells.cell));
  put(record, "levels", float_values(cells.levels, (size_t)cells.across * (size_t)cells.up));
  return finish(record);
}

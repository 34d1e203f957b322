/* Stepping a world, intervening in it, and saving it. */
#include "glue.h"

static eco_position *positions_of(SEXP x, SEXP y) {
  eco_position *points = (eco_position *)R_alloc((size_t)XLENGTH(x), sizeof *points);
  for (R_xlen_t i = 0; i < XLENGTH(x); i++) points[i] = (eco_position){REAL(x)[i], REAL(y)[i]};
  return points;
}

/* Takes so many steps; or if `steps` is NULL, those up to the time `until`. An interrupt comes
 * between two steps, so it leaves the world whole. */
SEXP world_step(SEXP handle, SEXP steps, SEXP until) {
  eco_world *world = world_of(handle);
  eco_error error;
  for (int64_t taken = 0; Rf_isNull(steps) ? !eco_world_reached(world, Rf_asReal(until))
                                           : (double)taken < Rf_asReal(steps);
       taken++) {
    if (!eco_world_step(world, &error)) stop_with(&error);
    R_CheckUserInterrupt();
  }
  return R_NilValue;
}

SEXP world_save(SEXP world, SEXP path, SEXP replay) {
  eco_error error;
  if (!(Rf_asLogical(replay) ? eco_world_save_replay_file
                             : eco_world_save_file)(world_of(world), path_of(path), &error))
    stop_with(&error);
  return R_NilValue;
}

/* If one is refused, those before it are put back. */
SEXP world_set(SEXP handle, SEXP texts) {
  eco_world *world = world_of(handle);
  eco_setting *settings = settings_of(model_of_world(handle), texts);
  eco_error error, ignored;
  for (int i = 0; i < Rf_length(texts); i++) {
    double before = eco_world_parameter(world, settings[i].parameter);
    if (!eco_world_set(world, settings[i], &error)) {
      while (i--) eco_world_set(world, settings[i], &ignored);
      stop_with(&error);
    }
    settings[i].value = before;
  }
  return R_NilValue;
}

SEXP world_add(SEXP world, SEXP species, SEXP x, SEXP y) {
  size_t count = (size_t)XLENGTH(x);
  uint64_t *ids = (uint64_t *)R_alloc(count, sizeof *ids);
  eco_error error;
  if (!eco_world_add_many(world_of(world), species_of(world, species), positions_of(x, y), count,
                          ids, &error))
    stop_with(&error);
  return id_values(ids, count);
}

SEXP world_move(SEXP world, SEXP species, SEXP ids, SEXP x, SEXP y) {
  eco_error error;
  if (!eco_world_move_many(world_of(world), species_of(world, species), ids_of(ids),
                           positions_of(x, y), (size_t)XLENGTH(ids), &error))
    stop_with(&error);
  return R_NilValue;
}

SEXP world_remove(SEXP world, SEXP species, SEXP ids) {
  eco_error error;
  if (!eco_world_remove_many(world_of(world), species_of(world, species), ids_of(ids),
                             (size_t)XLENGTH(ids), &error))
    stop_with(&error);
  return R_NilValue;
}

SEXP world_write(SEXP world, SEXP species, SEXP ids, SEXP quantity, SEXP values) {
  eco_error error;
  if (!eco_world_write(world_of(world), species_of(world, species), text_at(quantity, 0),
                       ids_of(ids), REAL(values), (size_t)XLENGTH(ids), &error))
    stop_with(&error);
  return R_NilValue;
}

SEXP world_lead(SEXP world, SEXP name, SEXP agents, SEXP vx, SEXP vy) {
  int species = species_of(world, name);
  const uint64_t *ids = ids_of(agents);
  eco_error error;
  for (R_xlen_t i = 0; i < XLENGTH(agents); i++)
    if (!eco_world_lead(world_of(world), species, ids[i], REAL(vx)[i], REAL(vy)[i], &error))
      stop_with(&error);
  return R_NilValue;
}

SEXP world_choose(SEXP world, SEXP name, SEXP agents, SEXP states) {
  int species = species_of(world, name);
  const uint64_t *ids = ids_of(agents);
  eco_error error;
  for (R_xlen_t i = 0; i < XLENGTH(agents); i++) {
    int state = eco_model_find_state(model_of_world(world), species, text_at(states, i), &error);
    if (state < 0 || !eco_world_choose(world_of(world), species, ids[i], state, &error))
      stop_with(&error);
  }
  return R_NilValue;
}

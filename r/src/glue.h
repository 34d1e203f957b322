/* What the files of the glue share.
 *
 * R leaves a function by longjmp when it fails or is interrupted. So the engine is never lent a
 * function that calls R, scratch memory is R's own, and a handle has its finalizer before the
 * engine makes what it will own. */
#ifndef ECOTONE_GLUE_H
#define ECOTONE_GLUE_H

#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <R.h>
#include <Rinternals.h>

#include "ecotone/ecotone.h"

/* Every function that R calls, and how many arguments it takes. R has checked their types. */
#define ROUTINES(X)                                                                                \
  X(model_load, 1)                                                                                 \
  X(model_of_snapshot, 1)                                                                          \
  X(model_about, 1)                                                                                \
  X(world_create, 6)                                                                               \
  X(world_step, 3)                                                                                 \
  X(world_save, 3)                                                                                 \
  X(world_about, 1)                                                                                \
  X(world_hash, 1)                                                                                 \
  X(world_counts, 1)                                                                               \
  X(world_parameters, 1)                                                                           \
  X(world_measures, 1)                                                                             \
  X(world_ids, 2)                                                                                  \
  X(world_read, 3)                                                                                 \
  X(world_sense, 3)                                                                                \
  X(world_events, 1)                                                                               \
  X(world_cells, 2)                                                                                \
  X(world_set, 2)                                                                                  \
  X(world_add, 4)                                                                                  \
  X(world_move, 5)                                                                                 \
  X(world_remove, 3)                                                                               \
  X(world_write, 5)                                                                                \
  X(world_lead, 5)                                                                                 \
  X(world_choose, 4)

#define TAKES_1 SEXP
#define TAKES_2 SEXP, SEXP
#define TAKES_3 SEXP, TAKES_2
#define TAKES_4 SEXP, TAKES_3
#define TAKES_5 SEXP, TAKES_4
#define TAKES_6 SEXP, TAKES_5
#define DECLARE(name, count) SEXP name(TAKES_##count);
ROUTINES(DECLARE)

/* ---- values.c ---- */

/* Each raises an R condition, and does not return. */
void stop_with(const eco_error *error);
void stop_for(eco_status status, const char *message);

SEXP error_record(const eco_error *error);
SEXP utf8(const char *text);
SEXP text_value(const char *text);
const char *text_at(SEXP texts, R_xlen_t index);
const char *path_of(SEXP path);

/* An id counts the agents so far, so a double holds it exactly. */
uint64_t *ids_of(SEXP numbers);
SEXP id_values(const uint64_t *ids, size_t count);
SEXP float_values(const float *values, size_t count);

/* A named list, built an element at a time. It is protected from `new_record` until `finish`. */
SEXP new_record(void);
void put(SEXP record, const char *name, SEXP value);
SEXP finish(SEXP record);

/* ---- handles.c ---- */

const eco_model *model_of(SEXP handle);
const eco_model *model_of_world(SEXP handle);
eco_world *world_of(SEXP handle);
int species_of(SEXP world, SEXP name);

/* Reads a named vector of texts, such as c(sight = "40 m"). */
eco_setting *settings_of(const eco_model *model, SEXP texts);

#endif

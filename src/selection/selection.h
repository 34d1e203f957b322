/* Integrated step-selection analysis (Avgar et al. 2016). Each real step is set against control
 * steps that might have been taken instead, and a regression finds what sets it apart.
 * docs/landscapes.md has the method. */
#ifndef ECO_SELECTION_SELECTION_H
#define ECO_SELECTION_SELECTION_H

#include "analysis/clogit.h"
#include "analysis/movement.h"
#include "model/model.h"
#include "output/folder.h"
#include "study/check.h"

/* A step that follows another, so that it has a turn. */
typedef struct {
  int animal;
  eco_fix from, to;
  double heading; /* of the step before */
} eco_real_step;

/* An expression of a step, as the motion `steps` reads it in `select`. */
typedef struct {
  const char *name, *formula;
  eco_site site; /* where the user wrote it; or nowhere, for one of ours */
} eco_selection_term;

/* What a row of a stratum has after its terms. */
enum { ECO_STEP_X, ECO_STEP_Y, ECO_STEP_LENGTH, ECO_STEP_TURN, ECO_STEP_EXTRAS };

typedef struct {
  eco_tracks *set; /* it takes the notes, and its region holds all that is found */
  eco_track_method method;
  eco_model *landscape;
  uint64_t seed;
  int controls; /* for each step; or 0 for as many as are quick */
  ECO_LIST(eco_selection_term) terms;

  /* eco_selection_find_steps fills these in. */
  double interval;
  int64_t regular_steps;
  double mean_length, shape, scale; /* of those, and of the gamma distribution that fits them */
  ECO_LIST(eco_real_step) steps;
  eco_position *homes; /* each animal's mean position */

  /* eco_selection_fit does these. Steps that cannot be judged leave the list. */
  eco_choices choices;
  eco_clogit fit;
  double *draws;     /* from its sampling distribution: ECO_WRITTEN_DRAWS of each term in turn */
  eco_clogit *alone; /* by animal, where there are several; its `aic` is NaN if that fit failed */

  /* And eco_selection_check these. */
  int runs;
  eco_check check;
  eco_tracks simulated; /* in the first run */
} eco_selection;

bool eco_selection_find_steps(eco_selection *s, eco_error *error);

/* The distribution of control steps' lengths, as an expression. */
const char *eco_selection_lengths(const eco_selection *s, eco_error *error);

bool eco_selection_add_term(eco_selection *s, eco_selection_term term, eco_error *error);

/* Each habitat, but for the most used class of each layer; and length, its logarithm and the turn.
 */
bool eco_selection_add_usual_terms(eco_selection *s, eco_error *error);

/* An ellipse about each animal's mean position. */
bool eco_selection_add_home_range(eco_selection *s, eco_error *error);

/* Draws the controls, and reads the terms of every step. It is the first part of the fit. */
bool eco_selection_draw(eco_selection *s, eco_error *error);
bool eco_selection_fit(eco_selection *s, eco_error *error);

/* The gamma distribution of lengths that the animal would have with nothing to select; or NaNs. */
void eco_selection_free_lengths(const eco_selection *s, double *shape, double *scale);

/* The fitted model. `layers` is that key, and `frame` the world's `crs` and `extent`, as lines of
 * YAML. Only the one that is `for_check` holds any real fix: the others may be handed on. */
const char *eco_selection_scenario(const eco_selection *s, const char *layers, const char *frame,
                                   bool for_check, eco_error *error);

/* Runs that model from the first fixes, and samples it when the real animals were. */
bool eco_selection_check(eco_selection *s, const eco_model *fitted, int runs, eco_error *error);

void eco_selection_json(eco_writer *out, const eco_selection *s);
void eco_selection_page(eco_writer *out, const eco_selection *s);
void eco_selection_steps_write(eco_writer *out, const eco_selection *s);
void eco_selection_fixes_write(eco_writer *out, const eco_selection *s);

#endif

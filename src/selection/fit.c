/* Fits the animals together, and each alone. */
#include "analysis/cholesky.h"
#include "base/maths.h"
#include "base/random.h"
#include "selection/selection.h"
#include "study/uncertainty_text.h"

static void note_doubts(eco_selection *s, eco_error *error) {
  for (int i = 0; i < s->terms.count; i++) {
    const eco_coefficient *own = &s->fit.coefficients[i];
    const char *name = s->terms.items[i].name;
    if (isnan(own->estimate.value))
      eco_tracks_note(s->set, error, ECO_NOWHERE, true,
                      "`%s` has no coefficient: it is the same for every step from one place, or "
                      "follows from the terms before it",
                      name);
    else if (own->unbounded)
      eco_tracks_note(s->set, error, ECO_NOWHERE, true,
                      "the coefficient of `%s` has no %s bound, as when a habitat is %s taken; "
                      "trust only its sign",
                      name, own->estimate.value < 0 ? "lower" : "upper",
                      own->estimate.value < 0 ? "never" : "always");
  }
}

static void fit_each(eco_selection *s) {
  const eco_stratum *first = s->choices.strata, *last = first + s->choices.count;
  for (int animal = 0; animal < s->set->tracks.count; animal++) {
    eco_choices own = {first, 0, s->choices.terms, s->choices.stride};
    for (; first < last && first->cluster == animal; first++) own.count++;
    if (own.count <= own.terms || !eco_clogit_fit(&s->alone[animal], own, NULL, &(eco_error){0}))
      s->alone[animal].aic = (double)NAN;
  }
}

/* By Box and Muller. */
static double normal_draw(uint64_t key) {
  return sqrt(-2 * eco_log(eco_random_share(key))) *
         eco_cos(2 * ECO_PI * eco_random_share(eco_combine(key, 0)));
}

/* With fewer animals than terms the covariance may be singular, and its factor then has no column
 * for the terms that follow from the others. */
static void draw_coefficients(eco_selection *s, double *covariance) {
  int n = s->terms.count;
  eco_cholesky c = eco_cholesky_of(covariance, n);
  for (int draw = 0; draw < ECO_WRITTEN_DRAWS; draw++) {
    double normals[ECO_MOST_TERMS];
    for (int i = 0; i < n; i++) {
      const double *row = c.factor + (size_t)i * (size_t)n;
      normals[i] = normal_draw(eco_combine(eco_combine(s->seed, (uint64_t)draw), (uint64_t)i));
      s->draws[i * ECO_WRITTEN_DRAWS + draw] =
          s->fit.coefficients[i].estimate.value + eco_dot(row, normals, i + !eco_is_aliased(c, i));
    }
  }
}

bool eco_selection_fit(eco_selection *s, eco_error *error) {
  double covariance[ECO_MOST_TERMS * ECO_MOST_TERMS];
  if (!eco_selection_draw(s, error) || !eco_clogit_fit(&s->fit, s->choices, covariance, error) ||
      !(s->draws = ECO_NEW(s->set->region, double, ECO_WRITTEN_DRAWS * s->terms.count, error)))
    return false;
  draw_coefficients(s, covariance);
  note_doubts(s, error);
  if (s->set->tracks.count > 1 &&
      (s->alone = ECO_NEW(s->set->region, eco_clogit, s->set->tracks.count, error)))
    fit_each(s);
  return !eco_failed(error);
}

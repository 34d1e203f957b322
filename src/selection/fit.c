/* Fits the animals together, and each alone. */
#include "selection/selection.h"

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
    if (own.count <= own.terms || !eco_clogit_fit(&s->alone[animal], own, &(eco_error){0}))
      s->alone[animal].aic = (double)NAN;
  }
}

bool eco_selection_fit(eco_selection *s, eco_error *error) {
  if (!eco_selection_draw(s, error) || !eco_clogit_fit(&s->fit, s->choices, error)) return false;
  note_doubts(s, error);
  if (s->set->tracks.count > 1 &&
      (s->alone = ECO_NEW(s->set->region, eco_clogit, s->set->tracks.count, error)))
    fit_each(s);
  return !eco_failed(error);
}

/* The terms of the regression, and what their coefficients say. */
#include "base/text.h"
#include "selection/selection.h"

static int term_named(const eco_selection *s, const char *name) {
  for (int i = 0; i < s->terms.count; i++)
    if (eco_same(s->terms.items[i].name, name)) return i;
  return -1;
}

bool eco_selection_add_term(eco_selection *s, eco_selection_term term, eco_error *error) {
  if (term_named(s, term.name) >= 0)
    return eco_reject(error, term.site, "there are two terms called `%.80s`; give one another name",
                      term.name);
  if (s->terms.count == ECO_MOST_TERMS)
    return eco_reject(error, term.site,
                      "a fit may have at most %d terms; give several classes one name",
                      ECO_MOST_TERMS);
  return ECO_APPEND(s->set->region, s->terms, error, term);
}

static bool add_all(eco_selection *s, const eco_selection_term *terms, int count,
                    eco_error *error) {
  for (int i = 0; i < count; i++)
    if (!eco_selection_add_term(s, terms[i], error)) return false;
  return true;
}

static double use_of(const eco_selection *s, const eco_habitat *habitat) {
  double sum = 0;
  for (const eco_real_step *step = s->steps.items; step < ECO_END(s->steps); step++)
    sum += eco_habitat_at(habitat, (eco_position){step->to.x - s->method.corner.x,
                                                  step->to.y - s->method.corner.y}) == 1;
  return sum;
}

/* The classes of a layer add up to 1, so one must be what the others are measured against. */
static const eco_habitat *reference_among(const eco_selection *s, const eco_habitat *first,
                                          const eco_habitat *end, eco_error *error) {
  const eco_habitat *best = first;
  double most = 0;
  for (const eco_habitat *own = first; own < end; own++) {
    double use = use_of(s, own);
    if (use > most) most = use, best = own;
  }
  eco_tracks_note(s->set, error, ECO_NOWHERE, false,
                  "the classes of `%s` are set against `%s`, the most used", best->layer->name,
                  best->name);
  return best;
}

bool eco_selection_add_usual_terms(eco_selection *s, eco_error *error) {
  static const eco_selection_term of_movement[] = {
      {"step_length", .formula = "step.length / 1 m"},
      {"log_step_length", .formula = "log(max(step.length / 1 m, 1e-9))"},
      {"turn_cosine", .formula = "cos(step.turn)"}};
  const eco_habitat *own = s->method.habitats.items, *last = ECO_END(s->method.habitats);
  while (own < last) {
    const eco_habitat *end = own;
    while (end < last && end->layer == own->layer) end++;
    for (const eco_habitat *left_out = own->class ? reference_among(s, own, end, error) : NULL;
         own < end; own++)
      if (own != left_out &&
          !eco_selection_add_term(s, (eco_selection_term){own->name, .formula = own->formula},
                                  error))
        return false;
  }
  return add_all(s, of_movement, ECO_COUNT_OF(of_movement), error);
}

bool eco_selection_add_home_range(eco_selection *s, eco_error *error) {
  static const eco_selection_term ellipse[] = {
      {"home_xx", .formula = "((step.x - home_x) / 1 km) ^ 2"},
      {"home_yy", .formula = "((step.y - home_y) / 1 km) ^ 2"},
      {"home_xy", .formula = "(step.x - home_x) / 1 km * ((step.y - home_y) / 1 km)"}};
  return add_all(s, ellipse, ECO_COUNT_OF(ellipse), error);
}

static double coefficient_named(const eco_selection *s, const char *name) {
  int term = term_named(s, name);
  return term < 0 ? 0 : s->fit.coefficients[term].estimate.value;
}

void eco_selection_free_lengths(const eco_selection *s, double *shape, double *scale) {
  *shape = s->shape + coefficient_named(s, "log_step_length");
  *scale = 1 / (1 / s->scale - coefficient_named(s, "step_length"));
  if (!(*shape > 0 && *scale > 0)) *shape = *scale = (double)NAN;
}

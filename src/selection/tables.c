/* A fit as JSON, and its steps and fixes as CSV. docs/landscapes.md describes them. */
#include "selection/selection.h"

#include "base/number.h"

static json_t *coefficients_json(const eco_selection *s, const eco_clogit *fit) {
  if (isnan(fit->aic)) return json_null();
  json_t *all = json_object();
  for (int i = 0; i < s->terms.count; i++) {
    const eco_coefficient *own = &fit->coefficients[i];
    json_object_set_new(
        all, s->terms.items[i].name,
        json_pack("{so so so so so so sb so}", "estimate", eco_json_number(own->estimate.value),
                  "se", eco_json_number(own->se), "low", eco_json_number(own->estimate.low), "high",
                  eco_json_number(own->estimate.high), "se_within", eco_json_number(own->se_within),
                  "se_among", eco_json_number(own->se_among), "unbounded", own->unbounded,
                  "formula", eco_json_text(s->terms.items[i].formula)));
  }
  return all;
}

static json_t *gamma_json(double shape, double scale) {
  return json_pack("{so so}", "shape", eco_json_number(shape), "scale", eco_json_number(scale));
}

void eco_selection_json(eco_writer *out, const eco_selection *s) {
  json_t *animals = json_array(), *warnings = json_array();
  for (int i = 0; i < s->set->tracks.count; i++)
    json_array_append_new(
        animals,
        json_pack("{so s[oo] so}", "id", eco_json_text(s->set->tracks.items[i].id), "home",
                  eco_json_number(s->homes[i].x), eco_json_number(s->homes[i].y), "coefficients",
                  coefficients_json(s, s->alone ? &s->alone[i] : &s->fit)));
  for (int i = 0; i < s->set->notes.count; i++)
    if (s->set->notes.items[i].warns)
      json_array_append_new(warnings, eco_json_text(s->set->notes.items[i].text));
  double shape, scale;
  eco_selection_free_lengths(s, &shape, &scale);
  eco_json_write(out,
                 json_pack("{ss so so sI si si so so so so so si so so so}", "version",
                           eco_version(), "coefficients", coefficients_json(s, &s->fit), "interval",
                           eco_json_number(s->interval), "steps", (json_int_t)s->regular_steps,
                           "strata", s->steps.count, "controls", s->controls, "mean_length",
                           eco_json_number(s->mean_length), "gamma", gamma_json(s->shape, s->scale),
                           "free_gamma", gamma_json(shape, scale), "log_likelihood",
                           eco_json_number(s->fit.log_likelihood), "aic",
                           eco_json_number(s->fit.aic), "runs", s->runs, "check",
                           eco_check_json(&s->check), "animals", animals, "warnings", warnings));
}

static void number_field(eco_writer *out, double value, int digits) {
  eco_write(out, ","), eco_write(out, eco_number_text(value, digits).text);
}

void eco_selection_steps_write(eco_writer *out, const eco_selection *s) {
  eco_write(out, "id,stratum,case,end_x,end_y,length,turn");
  for (int i = 0; i < s->terms.count; i++) eco_writef(out, ",%s", s->terms.items[i].name);
  for (int i = 0; i < s->choices.count; i++) {
    eco_stratum own = s->choices.strata[i];
    for (int row = 0; row < own.count; row++) {
      const float *terms = own.rows + (size_t)row * (size_t)s->choices.stride,
                  *extras = terms + s->terms.count;
      eco_write(out, "\n"), eco_write_csv(out, s->set->tracks.items[own.cluster].id);
      eco_writef(out, ",%d,%d", i + 1, !row);
      number_field(out, s->method.corner.x + (double)extras[ECO_STEP_X], 10);
      number_field(out, s->method.corner.y + (double)extras[ECO_STEP_Y], 10);
      number_field(out, (double)extras[ECO_STEP_LENGTH], 9),
          number_field(out, (double)extras[ECO_STEP_TURN], 9);
      for (int j = 0; j < s->terms.count; j++) number_field(out, (double)terms[j], 9);
    }
  }
  eco_write(out, "\n");
}

void eco_selection_fixes_write(eco_writer *out, const eco_selection *s) {
  eco_fix fix;
  eco_write(out, "id,x,y\n");
  for (int i = 0; i < s->set->tracks.count; i++) ECO_EACH_FIX(fix, &s->set->tracks.items[i]) {
      eco_write_csv(out, s->set->tracks.items[i].id);
      number_field(out, fix.x, 10), number_field(out, fix.y, 10), eco_write(out, "\n");
    }
}

/* A species' outlook in words. */
#include "study/outlook_wording.h"

#include "report/plots.h"

static eco_digits time_text(double time) {
  return eco_friendly_time(time, eco_time_unit_for(time));
}

const char *eco_extinction_meaning(const eco_findings *f, eco_region *region) {
  const eco_study *study = f->study;
  const eco_viability *own = study->viability;
  const char *text = "Extinct means that none is left";
  if (own->below_formula)
    text =
        eco_region_format(region, f->error, "%s, or fewer than %s", text, own->below_formula->text);
  if (own->extinct_formula)
    text =
        eco_region_format(region, f->error, "%s, or that `%s`", text, own->extinct_formula->text);
  text = eco_region_format(region, f->error, "%s. A run stays extinct from the first such time.",
                           text);
  if ((own->below_formula || own->extinct_formula) && own->from > study->burn_in)
    text = eco_region_format(region, f->error, "%s For the first %s, only having none left counts.",
                             text, time_text(own->from - study->burn_in).text);
  if ((own->below_formula || own->extinct_formula) && !own->from_given)
    text = eco_region_format(
        region, f->error,
        "%s Founders that are too few from the start have until the end to build up.", text);
  if (study->burn_in > 0)
    text = eco_region_format(region, f->error, "%s Times count from the end of the burn-in, at %s.",
                             text, time_text(study->burn_in).text);
  return text;
}

eco_digits eco_milestone_name(const eco_outlook *o, int milestone) {
  return eco_friendly_time(o->milestones[milestone].time, eco_time_unit_for(o->span));
}

/* In whole points, but that a chance which is neither nil nor sure is never shown as such. */
static eco_digits points_of(double share) {
  double points = 100 * share;
  if (points > 0 && points < 1) return eco_number_text(points, 1);
  if (points > 99 && points < 100) return eco_number_text(floor(10 * points + 1e-9) / 10, 3);
  return eco_friendly(floor(points + 0.5));
}

eco_digits eco_percent_text(double share) {
  eco_digits text = {"–"};
  if (!isnan(share)) snprintf(text.text, sizeof text.text, "%.22s%%", points_of(share).text);
  return text;
}

eco_remark eco_percent_interval_text(eco_estimate share) {
  eco_remark s = {"–"};
  if (!isnan(share.value) && !isnan(share.low))
    snprintf(s.text, sizeof s.text, "%s to %s", points_of(share.low).text,
             eco_percent_text(share.high).text);
  return s;
}

eco_remark eco_alive_range_text(const eco_milestone *milestone) {
  eco_remark s;
  snprintf(s.text, sizeof s.text, "%s to %s",
           eco_friendly(floor(milestone->alive[ECO_P5] + 0.5)).text,
           eco_friendly(floor(milestone->alive[ECO_P95] + 0.5)).text);
  return s;
}

eco_remark eco_outlook_gaps(const eco_findings *f, const eco_outlook *o) {
  int64_t planned = eco_study_runs(f->study) / eco_outlook_count(f->study);
  eco_digits runs = eco_integer_text(o->runs);
  eco_remark s = {""};
  if (o->runs < planned)
    eco_remark_add(&s, "; ", "%s of %s runs failed or are missing",
                   eco_integer_text(planned - o->runs).text, eco_integer_text(planned).text);
  if (o->absent)
    eco_remark_add(&s, "; ", "none ever lived in %s of %s runs, which the chance leaves out",
                   eco_integer_text(o->absent).text, runs.text);
  return s;
}

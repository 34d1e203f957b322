/* A finding in words. */
#include "study/wording.h"

#include "report/plots.h"

eco_shown_unit eco_unit_shown(const eco_findings *f, const eco_finding *found) {
  const eco_outcome *outcome = &f->study->outcomes.items[found->outcome];
  eco_time_unit own = {found->has_unit ? eco_dimension_unit(outcome->dimension) : "", 1};
  if (found->has_unit && outcome->kind == ECO_A_TIME)
    own = eco_time_unit_for(f->readings.surveys[found->outcome].largest);
  eco_shown_unit unit = {.size = own.seconds};
  if (*own.name) snprintf(unit.suffix, sizeof unit.suffix, " %s", own.name);
  return unit;
}

eco_estimate eco_estimate_shown(const eco_findings *f, const eco_finding *found) {
  eco_estimate e = found->estimate;
  double size = eco_unit_shown(f, found).size;
  return (eco_estimate){e.value / size, e.low / size, e.high / size, e.count};
}

void eco_remark_add(eco_remark *s, const char *between, const char *format, ...) {
  size_t used = strlen(s->text);
  if (used) used += (size_t)snprintf(s->text + used, sizeof s->text - used, "%s", between);
  va_list arguments;
  va_start(arguments, format);
  if (used < sizeof s->text) vsnprintf(s->text + used, sizeof s->text - used, format, arguments);
  va_end(arguments);
}

eco_remark eco_finding_text(const eco_findings *f, const eco_finding *found) {
  eco_estimate e = eco_estimate_shown(f, found);
  eco_remark s = {""};
  if (isnan(e.value)) return (eco_remark){"no value"};
  eco_remark_add(&s, "", "%s%s", eco_brief(e.value).text, eco_unit_shown(f, found).suffix);
  if (!isnan(e.low)) eco_remark_add(&s, " ", "(%s)", eco_interval_text(e).text);
  return s;
}

eco_remark eco_finding_gaps(const eco_findings *f, const eco_finding *found) {
  eco_gaps gaps = found->gaps;
  eco_digits runs = eco_integer_text(gaps.runs);
  eco_shown_unit unit =
      eco_unit_shown(f, &(eco_finding){.outcome = found->outcome, .has_unit = true});
  eco_remark s = {""};
  if (gaps.missing)
    eco_remark_add(&s, "; ", "%s%s of %s runs have a value",
                   gaps.missing < gaps.runs ? "only " : "",
                   eco_integer_text(gaps.runs - gaps.missing).text, runs.text);
  if (gaps.missing && found->by_seed && found->estimate.count != gaps.runs - gaps.missing)
    eco_remark_add(&s, ", ", "which leaves %s seeds", eco_integer_text(found->estimate.count).text);
  if (gaps.cut_short)
    eco_remark_add(&s, "; ", "%s were cut short before the window's end",
                   eco_integer_text(gaps.cut_short).text);
  if (gaps.censored)
    eco_remark_add(&s, "; ", "never reached in %s of %s runs", eco_integer_text(gaps.censored).text,
                   runs.text);
  if (gaps.censored && isfinite(found->horizon))
    eco_remark_add(&s, ", ", "so times count up to %s%s",
                   eco_brief(found->horizon / unit.size).text, unit.suffix);
  if (gaps.stopped)
    eco_remark_add(&s, "; ", "cut short by stop_when in %s of %s runs",
                   eco_integer_text(gaps.stopped).text, runs.text);
  return s;
}

void eco_finding_pool_gaps(eco_finding *all, const eco_finding *one) {
  eco_gaps a = all->gaps, b = one->gaps;
  all->outcome = one->outcome, all->has_unit = one->has_unit;
  if (b.censored)
    all->horizon = !a.censored || all->horizon == one->horizon ? one->horizon : (double)INFINITY;
  all->gaps = (eco_gaps){a.runs + b.runs, a.missing + b.missing, a.censored + b.censored,
                         a.stopped + b.stopped, a.cut_short + b.cut_short};
}

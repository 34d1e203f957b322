/* Reads a study's `tracks`. */
#include "study/sampler.h"

#define AMOUNT(name, doc, kind)                                                                    \
  { name, ECO_NUMBER, doc, "0", .dimension = (kind), .range = ECO_AT_LEAST(0) }

static const eco_table followed_table = {
    .name = "followed animal",
    .doc = "When one animal is sampled.",
    .keys =
        (const eco_key[]){
            {"session", ECO_NUMBER, "Each session is a world of its own.", "0",
             .range = ECO_BETWEEN(0, ECO_MAX_TRACKS)},
            {"slot", ECO_NUMBER, "Which of that world's agents it is, from 0 in order of id.", "0",
             .range = ECO_BETWEEN(0, ECO_MAX_TRACKS)},
            {"times", ECO_TEXT,
             "Stretches of even samples, as `FROM TO COUNT;` in seconds after the burn-in. A count "
             "below 0 is of missing ones.",
             .required = true},
            {"held_out", ECO_FLAG, "It is kept for checking a fit.", .default_text = "false"},
            {0}},
};

const eco_table eco_sampler_table = {
    .name = "tracks",
    .doc = "Makes the outcomes measures of tracks, and the report a comparison with what was "
           "observed; with a `latin_hypercube`, a fit. "
           "`ecotone compare` and `ecotone fit` write this for you. The settings are those of "
           "`ecotone measure`, in metres from the world's corner.",
    .keys =
        (const eco_key[]){
            {"of", ECO_TEXT,
             .doc = "The species. The default is the only one that moves and has a `count`."},
            {"animals", ECO_RECORD, "Those that are followed.", .required = true, .holds = ECO_MANY,
             .table = &followed_table},
            {"measures", ECO_TEXT, "The outcomes.", .required = true, .holds = ECO_MANY},
            {"whole_world", ECO_FLAG, "The arena is the world, and not the box round the tracks.",
             .default_text = "true"},
            {"round", ECO_FLAG, "The arena is round.", .default_text = "false"},
            {"columns", ECO_NUMBER, "Of the grid.", "5", .range = ECO_BETWEEN(1, 1000)},
            {"rows", ECO_NUMBER, "Likewise.", "5", .range = ECO_BETWEEN(1, 1000)},
            {"zones", ECO_NUMBERS, "Four numbers for a box, and three for a circle.",
             .holds = ECO_NAMED, .any_names = true},
            AMOUNT("margin", "How near is by the wall.", ECO_LENGTH),
            AMOUNT("pause_speed", "How slow a pause is.", ECO_SPEED),
            AMOUNT("min_pause", "The shortest.", ECO_TIME),
            AMOUNT("max_speed", "Faster steps are jumps.", ECO_SPEED),
            AMOUNT("smooth", "The window of a moving mean.", ECO_TIME),
            AMOUNT("resample", "Only the fixes that are nearest to being this far apart are used.",
                   ECO_TIME),
            {"observed", ECO_SETTINGS, "The real value of each measure.", .prose = true},
            {"observed_held_out", ECO_SETTINGS, "The same for the animals that are held out.",
             .prose = true},
            {"sightings", ECO_NUMBER, "The total, when the data are a table of counts.", "0",
             .prose = true, .range = ECO_AT_LEAST(0)},
            {"data", ECO_TEXT, "What the data are.", .prose = true},
            {"held_out", ECO_TEXT, "Which of them are held out.", .prose = true},
            {"warnings", ECO_TEXT, "Doubts about the data, to show with the results.",
             .holds = ECO_MANY, .prose = true},
            {0}},
};

static bool read_times(eco_followed *own, const eco_node *node, double *samples, eco_region *region,
                       eco_error *error) {
  double latest = 0;
  for (const char *at = node->text; *(at += strspn(at, " ;\n"));) {
    double numbers[3] = {0};
    bool missing = false, read = true;
    for (int i = 0; i < 3; i++) {
      at += strspn(at, " \n");
      missing = i == 2 && *at == '-';
      size_t length = eco_number_scan(at + missing, &numbers[i]);
      read &= length > 0, at += missing + length;
    }
    if (!read || numbers[0] < latest || numbers[1] < numbers[0] || numbers[1] > 1e15)
      return eco_reject(error, node->site,
                        "`times` must be stretches in order, each as FROM TO COUNT");
    latest = numbers[1], *samples += numbers[2];
    if (*samples > ECO_MAX_COMPARED)
      return eco_reject(error, node->site, "at most %d samples can be compared, in all",
                        ECO_MAX_COMPARED);
    if (!ECO_APPEND(region, own->stretches, error,
                    (eco_even_samples){numbers[0], numbers[1], (int64_t)numbers[2], missing}))
      return false;
  }
  return true;
}

static bool read_animals(eco_study *study, eco_sampler *s, const eco_node *all, eco_error *error) {
  double samples = 0;
  for (int i = 0; i < eco_node_item_count(all); i++) {
    eco_record record;
    if (!eco_record_open(&record, eco_node_item(all, i), &followed_table, all->site, error))
      return false;
    eco_followed own = {.session = (int)eco_record_whole(&record, "session", error),
                        .held_out = eco_record_flag(&record, "held_out")};
    own.slot = (int)eco_record_whole(&record, "slot", error);
    if (!read_times(&own, eco_record_get(&record, "times"), &samples, &study->region, error) ||
        !ECO_APPEND(&study->region, s->animals, error, own))
      return false;
    s->sessions = own.session < s->sessions ? s->sessions : own.session + 1;
    s->any_held_out |= own.held_out;
  }
  return !eco_failed(error);
}

int eco_sampler_species(const eco_model *model, const eco_node *name, eco_error *error) {
  eco_plan plan = model->plan;
  plan.graph.error = error;
  if (name) return eco_plan_find_species(&plan, NULL, name->text, name->site);
  eco_hint hint = eco_hint_for("");
  int chosen = -1;
  for (int i = 0; i < plan.species_count; i++)
    if (model->behaviours[i].info.moves && model->behaviours[i].first.count != ECO_ZERO)
      chosen = i, eco_hint_offer(&hint, plan.species[i].name);
  if (hint.count != 1)
    eco_reject(error, ECO_NOWHERE,
               "say with --as which of the scenario's species the data are of%s",
               eco_hint_text(&hint));
  return hint.count == 1 ? chosen : -1;
}

static double number_in(const eco_node *node, eco_error *error) {
  eco_quantity quantity = {.value = (double)NAN};
  if (node) eco_quantity_read(node->text, &quantity, node->site, error);
  return quantity.value;
}

static bool read_method(eco_study *study, eco_track_method *m, const eco_record *record,
                        eco_error *error) {
  const char *const names[] = {"margin",    "pause_speed", "min_pause",
                               "max_speed", "smooth",      "resample"};
  double *values[] = {&m->margin,    &m->pause_speed, &m->min_pause,
                      &m->max_speed, &m->smooth,      &m->resample};
  for (int i = 0; i < ECO_COUNT_OF(names); i++)
    *values[i] = eco_record_number(record, names[i], 0, error);
  m->round = eco_record_flag(record, "round"), m->picks = true;
  m->columns = (int)eco_record_whole(record, "columns", error),
  m->rows = (int)eco_record_whole(record, "rows", error);
  const eco_node *zones = eco_record_get(record, "zones");
  for (int i = 0; i < eco_node_count(zones); i++) {
    const eco_node *list = zones->entries[i].value;
    if (list->count != 3 && list->count != 4)
      return eco_reject(error, list->site, "a zone is [x, y, to_x, to_y] or [x, y, radius]");
    double n[4] = {0};
    for (int j = 0; j < list->count; j++) n[j] = number_in(list->entries[j].value, error);
    (void)ECO_APPEND(&study->region, m->zones, error,
                     (eco_track_zone){zones->entries[i].key->text, n[0], n[1], n[2], n[3],
                                      list->count == 3 ? n[2] : 0});
  }
  return !eco_failed(error);
}

bool eco_sampler_read(eco_study *study, const eco_record *outer, eco_error *error) {
  eco_record record;
  eco_sampler *s = study->sampler = ECO_NEW(&study->region, eco_sampler, 1, error);
  const char *const others[] = {"outcomes",  "series", "claims", "branch",
                                "stop_when", "steps",  "time"};
  for (int i = 0; i < ECO_COUNT_OF(others); i++)
    eco_record_either(outer, "tracks", others[i], error);
  if (eco_failed(error) ||
      !eco_record_open(&record, eco_record_get(outer, "tracks"), &eco_sampler_table, ECO_NOWHERE,
                       error) ||
      !read_animals(study, s, eco_record_get(&record, "animals"), error) ||
      !read_method(study, &s->method, &record, error))
    return false;
  if (study->design.kind != ECO_LATIN_HYPERCUBE && study->design.factors.count)
    return eco_reject(error, eco_record_site(outer, "design"),
                      "with `tracks`, the only design is a `latin_hypercube`");
  s->species = eco_sampler_species(study->model, eco_record_get(&record, "of"), error);
  s->whole_world = eco_record_flag(&record, "whole_world");
  s->sightings = eco_record_number(&record, "sightings", 0, error);
  s->about = eco_record_text(&record, "data"), s->held_about = eco_record_text(&record, "held_out");
  s->warnings = eco_record_get(&record, "warnings");
  const eco_node *names = eco_record_get(&record, "measures");
  int count = eco_node_item_count(names);
  eco_habitats_list(&s->method.habitats, &study->model->plan, &study->region, error);
  s->method.kernel =
      eco_node_mentions(names, "kernel_range_95") || eco_node_mentions(names, "kernel_range_50");
  eco_track_findings none = {&(eco_tracks){0}, s->method, &(eco_animal_findings){.lag_count = 0},
                             NULL, 0};
  for (int part = 0; part < 2; part++)
    s->observed[part] = ECO_NEW(&study->region, double, count + 1, error);
  for (int i = 0; i < count && !eco_failed(error); i++) {
    const eco_node *name = eco_node_item(names, i);
    if (!eco_findings_value(&none, name->text, &(double){0}))
      return eco_reject(error, name->site, "tracks have no measure `%.80s`", name->text);
    s->observed[0][i] =
        number_in(eco_node_find(eco_record_get(&record, "observed"), name->text), error);
    s->observed[1][i] =
        number_in(eco_node_find(eco_record_get(&record, "observed_held_out"), name->text), error);
    (void)ECO_APPEND(
        &study->region, study->outcomes, error,
        (eco_outcome){name->text, "", name->site, .tally = ECO_FINAL, .to = (double)INFINITY});
  }
  return !eco_failed(error);
}

uint64_t eco_sampler_digest(const eco_study *study) {
  uint64_t digest = 0;
  for (int i = 0; study->sampler && i < 2 * study->outcomes.count; i++)
    digest = eco_substream(digest, ECO_SHOW(study->sampler->observed[i % 2][i / 2]));
  return digest;
}

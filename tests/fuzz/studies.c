/* Fuzzes the readers of study files and of the options that are laid over them, and runs a little
 * of whatever they accept. */
#include <string.h>

#include "cli/observed.h"
#include "cli/study_source.h"
#include "study/sampler.h"
#include "study/trial.h"
#include "support.h"

#define TEXT(text)                                                                                 \
  (fuzz_file) { text, sizeof(text) - 1 }

enum { MOST_WORDS = 32, MOST_STEPS = 12, MOST_SAMPLES = 200 };

static const char scenario[] =
    "params: {pace: {value: 2 m/s, range: [0, 9]}, hares: {value: 4, range: [0, 9], whole: true},\n"
    "  reach: 30 m, mood: {value: calm, choices: [calm, wild]}}\n"
    "world: {duration: 10 s}\n"
    "species:\n"
    "  hare: {count: hares, motion: {speed: pace * (1 + mood.wild)}}\n"
    "  fox: {count: 1, acts: {kill: hare, within: reach}}\n"
    "measures: {east: 'mean(hare, x)'}\n";

static bool is_brief(const eco_study *study) {
  if (study->burn_in > MOST_STEPS) return false;
  const eco_sampler *sampler = study->sampler;
  int64_t samples = 0;
  for (int i = 0; sampler && i < sampler->animals.count; i++)
    for (int j = 0; j < sampler->animals.items[i].stretches.count; j++) {
      const eco_even_samples *stretch = &sampler->animals.items[i].stretches.items[j];
      if (stretch->to > MOST_STEPS) return false;
      samples += stretch->count;
    }
  return !sampler || (samples <= MOST_SAMPLES && sampler->sessions <= MOST_STEPS);
}

static void run_the_last(eco_study *study) {
  static eco_result result;
  int64_t run = eco_study_runs(study) - 1, condition = study->design.conditions - 1;
  eco_design_label(&study->design, condition);
  eco_study_seed_text(study, run);
  for (int i = 0; i < study->columns.count; i++) eco_study_value(study, condition, i);
  for (int i = 0; i < study->claims.count; i++)
    eco_selects(&study->claims.items[i].in, &study->design, condition);
  if (!is_brief(study)) return;
  if (study->steps > MOST_STEPS) study->steps = MOST_STEPS;
  if (study->time > MOST_STEPS) study->time = MOST_STEPS;
  atomic_bool never = false;
  eco_bench bench = {.study = study, .abandon = &never};
  eco_trial_run(&bench, run, &result);
  eco_bytes_free(&bench.snapshot);
}

static void read_study(cli_call *call, fuzz_file file) {
  fuzz_enter_folder();
  if (!eco_path_exists("hares.yaml")) fuzz_write("hares.yaml", "wb", TEXT(scenario));
  fuzz_write("study.yaml", "wb", TEXT("scenario: hares.yaml"));
  fuzz_write("study.yaml", "ab", file);
  eco_path folder;
  eco_study *study = cli_study_from(call, &folder, &(eco_error){0});
  if (study) run_the_last(study);
  eco_study_destroy(study);
}

static void read_method(cli_call *call) {
  cli_observed observed = {.region = eco_region_make(NULL)};
  observed.set = eco_tracks_make(&observed.region);
  observed.set.in_seconds = true, observed.set.length_unit = "m";
  cli_observed_method(&observed, call, &(eco_error){0});
  eco_region_free(&observed.region);
}

/* The first line is the options of `study`, or of `measure`. The rest is the study's file, but for
 * its `scenario`. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *bytes = (const char *)data, *end = size ? memchr(bytes, '\n', size) : NULL;
  if (!end) return 0;
  eco_error error = {0};
  cli_call study = {.region = eco_region_make(NULL)}, measure = {.region = eco_region_make(NULL)};
  char *line = (char *)eco_region_format(&study.region, &error, "%.*s", (int)(end - bytes), bytes);
  char *words[MOST_WORDS] = {"study.yaml"}, *rest;
  int count = 1;
  for (; count < MOST_WORDS && (words[count] = strtok_r(line, " ", &rest)); line = NULL) count++;
  if (cli_parse(&study, &cli_study, count, words, &error))
    read_study(&study, (fuzz_file){end, size - (size_t)(end - bytes)});
  else if (cli_parse(&measure, &cli_measure, count, words, &(eco_error){0}))
    read_method(&measure);
  eco_region_free(&study.region), eco_region_free(&measure.region);
  return 0;
}

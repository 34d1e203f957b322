/* run.json. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "host/json.h"
#include "output/run_files.h"

/* Enough for every parameter to read back exactly, and no more, so that 0.1 looks like 0.1. */
static int digits_needed(const eco_model *model, const double *parameters) {
  for (int i = 0; eco_model_parameter(model, i); i++)
    if (!eco_same(eco_double_text(parameters[i]).text, eco_number_text(parameters[i], 15).text))
      return 17;
  return 15;
}

/* NULL for a run that was not timed. */
static json_t *profile_of(const eco_world *world) {
  json_t *list = NULL;
  eco_timing one;
  for (int i = 0; eco_world_timing(world, i, &one); i++) {
    if (!list) list = json_array();
    if (one.seconds > 0)
      json_array_append_new(list,
                            json_pack("{ss ss sf}", "stage", one.stage, "species", one.species,
                                      "seconds", floor(one.seconds * 1e9 + 0.5) / 1e9));
  }
  return list;
}

char *eco_run_json(const eco_model *model, const eco_world *world, const eco_run_account *account,
                   eco_error *error) {
  json_t *populations = json_object(), *events = json_object(), *measures = json_object(),
         *parameters = json_object();
  int failed = 0;
  for (int i = 0; eco_model_species(model, i); i++)
    failed |= json_object_set_new(populations, eco_model_species(model, i)->name,
                                  json_integer(eco_world_census(world, i).count));
  for (int i = 0; eco_model_event_kind(model, i); i++)
    failed |= json_object_set_new(events, eco_model_event_kind(model, i),
                                  json_integer(eco_world_event_total(world, i)));
  for (int i = 0; eco_model_measure(model, i); i++)
    failed |= json_object_set_new(measures, eco_model_measure(model, i)->name,
                                  eco_json_number(account->measures[i]));
  for (int i = 0; eco_model_parameter(model, i); i++)
    failed |= json_object_set_new(parameters, eco_model_parameter(model, i)->name,
                                  eco_json_number(account->parameters[i]));

  eco_world_info about = eco_world_about(world);
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, eco_world_hash(world));
  json_t *root = json_pack(
      "{ss so ss ss ss* sI so sI sf ss ss si s{so so ss} so so so so so so*}", "version",
      eco_version(), "scenario", eco_json_text(account->scenario), "seed", account->seed, "status",
      eco_ending_name(account->ending), "error",
      account->ending == ECO_FAILED ? account->failure->message : NULL, "steps",
      (json_int_t)about.steps, "time", eco_json_number(about.time), "agent_steps",
      (json_int_t)about.agent_steps, "seconds", floor(account->seconds * 1e9 + 0.5) / 1e9, "hash",
      hash, "simd", about.simd, "threads", account->threads, "world", "width",
      eco_json_number(about.width), "height", eco_json_number(about.height), "edges", about.edges,
      "populations", populations, "events", events, "measures", measures, "parameters", parameters,
      "warnings", eco_json_warnings(account->warnings), "profile", profile_of(world));
  size_t flags =
      JSON_INDENT(2) | (size_t)JSON_REAL_PRECISION(digits_needed(model, account->parameters));
  char *text = root && !failed ? json_dumps(root, flags) : NULL;
  json_decref(root);
  if (!text) eco_out_of_memory(error);
  return text;
}

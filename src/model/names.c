/* Finding a model's species, states and percepts by name. */
#include "model/model.h"

static const eco_species_info *species_numbered(const eco_model *model, int species,
                                                eco_error *error) {
  eco_error_clear(error);
  const eco_species_info *info = eco_model_species(model, species);
  if (!info) eco_reject(error, ECO_NOWHERE, "there is no species number %d", species);
  return info;
}

static int find_among(const char *const *names, int count, const char *name, const char *owner,
                      const char *kind, eco_error *error) {
  for (int i = 0; i < count; i++)
    if (eco_same(names[i], name)) return i;
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < count; i++) eco_hint_offer(&hint, names[i]);
  eco_reject(error, ECO_NOWHERE, "`%s` has no %s `%.80s`%s", owner, kind, name,
             eco_hint_text(&hint));
  return -1;
}

int eco_model_find_species(const eco_model *model, const char *name, eco_error *error) {
  eco_error_clear(error);
  eco_hint hint = eco_hint_for(name);
  for (int i = 0; i < model->plan.species_count; i++) {
    if (eco_same(model->plan.species[i].name, name)) return i;
    eco_hint_offer(&hint, model->plan.species[i].name);
  }
  eco_reject(error, ECO_NOWHERE, "there is no species `%.80s`%s", name, eco_hint_text(&hint));
  return -1;
}

int eco_model_find_state(const eco_model *model, int species, const char *name, eco_error *error) {
  const eco_species_info *info = species_numbered(model, species, error);
  return info ? find_among(info->states, info->state_count, name, info->name, "state", error) : -1;
}

int eco_model_find_percept(const eco_model *model, int species, const char *name,
                           eco_error *error) {
  const eco_species_info *info = species_numbered(model, species, error);
  return info ? find_among(info->percepts, info->percept_count, name, info->name, "percept", error)
              : -1;
}

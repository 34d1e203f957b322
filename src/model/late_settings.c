/* Looks through a scenario for a use of a parameter that still lies ahead. */
#include "model/late_settings.h"
#include "parts/environment/weather.h"

typedef struct {
  const eco_model *model;
  const eco_late_setting *late;
  const char *name;
  bool live;
  const char *spent; /* what it did, in words; or NULL */
} search;

static void find_live(search *s, const eco_node *node) {
  s->live |= node && eco_node_uses(node, s->name);
}

static void find_spent(search *s, const eco_node *node, const char *what) {
  if (!s->spent && node && eco_node_uses(node, s->name)) s->spent = what;
}

/* In a record whose key `spent_key` is used only at the start, such as a drive's `start`. */
static void find_in_record(search *s, const eco_node *record, const char *spent_key,
                           const char *what) {
  if (record->kind != ECO_NODE_MAP) find_live(s, record);
  for (int i = 0; record->kind == ECO_NODE_MAP && i < record->count; i++)
    if (eco_same(record->entries[i].key->text, spent_key))
      find_spent(s, record->entries[i].value, what);
    else if (!eco_same(record->entries[i].key->text, "doc"))
      find_live(s, record->entries[i].value);
}

static double latest(const search *s, eco_expr time) {
  return eco_model_extent(s->model, s->late->parameters, time).most;
}

static bool has_passed(const search *s, const eco_cue *cue) {
  eco_interval last = cue->every.seconds == ECO_ABSENT ? cue->at : cue->until;
  if (last.seconds == ECO_ABSENT) return false;
  bool leaps = last.in_years && eco_weather_of(&s->model->plan);
  return fmax(latest(s, last.seconds), latest(s, cue->at.seconds)) * (leaps ? 1.0007 : 1) +
             latest(s, cue->delay) <=
         s->late->time;
}

static bool is_released_later(const search *s, int species) {
  bool released = s->late->outsiders;
  for (int i = 0; i < s->model->timeline.cues.count; i++) {
    const eco_cue *cue = &s->model->timeline.cues.items[i];
    released |= cue->release && cue->release->species == species && !has_passed(s, cue);
  }
  return released;
}

static bool young_start_with(const search *s, int species, const char *name) {
  const eco_species *own = &s->model->plan.species[species];
  int column = own->columns.count - 1;
  while (column >= 0 && !eco_same(own->columns.items[column].name, name)) column--;
  return eco_model_bears(s->model, species, column);
}

#define STARTS "sets how agents start, and no more can come that start so"

static void find_in_columns(search *s, int species, const eco_entry *section) {
  for (int i = 0; i < section->value->count; i++) {
    eco_entry own = section->value->entries[i];
    if (young_start_with(s, species, own.key->text))
      find_live(s, own.value);
    else if (eco_same(section->key->text, "traits"))
      find_spent(s, own.value, "draws a trait, and no more agents can come that draw it");
    else
      find_in_record(s, own.value, "start", STARTS);
  }
}

/* The young are placed by their parents, and begin at no age. */
static void find_in_species(search *s, int species, const eco_node *record) {
  bool released = is_released_later(s, species);
  for (const eco_entry *entry = record->entries; entry < record->entries + record->count; entry++) {
    const char *key = entry->key->text;
    if (eco_same(key, "count"))
      find_spent(s, entry->value, "sets a starting count");
    else if (!released && (eco_same(key, "traits") || eco_same(key, "drives")))
      find_in_columns(s, species, entry);
    else if (!released && eco_same(key, "place"))
      find_spent(s, entry->value, STARTS);
    else if (!released && eco_same(key, "life"))
      find_in_record(s, entry->value, "age", STARTS);
    else if (!eco_same(key, "doc"))
      find_live(s, entry->value);
  }
}

/* A visit is two cues, of which its leaving comes first in the list. */
static void find_in_timeline(search *s, const eco_node *entries) {
  const eco_cue *cue = s->model->timeline.cues.items;
  for (int i = 0; i < eco_node_item_count(entries); i++, cue++) {
    bool passed = has_passed(s, cue);
    cue += cue->leaving != NULL;
    if (passed)
      find_spent(s, eco_node_item(entries, i), "belongs to a timeline entry whose time has passed");
    else
      find_live(s, eco_node_item(entries, i));
  }
}

/* Measures do not count: one that uses a spent parameter would speak of agents who never were. */
static void find_in_scenario(search *s, const eco_node *root) {
  ECO_EACH_KEY(key, &eco_scenario_table) {
    const eco_node *section = eco_node_find(root, key->name);
    if (!section || !key->table || key->table == &eco_parameter_table) continue;
    if (key->table == &eco_species_table)
      for (int i = 0; i < section->count; i++) find_in_species(s, i, section->entries[i].value);
    else if (key->table == &eco_field_table)
      for (int i = 0; i < section->count; i++)
        find_in_record(s, section->entries[i].value, "start", "sets how a field starts");
    else if (key->table == &eco_cue_table)
      find_in_timeline(s, section);
    else if (key->table != &eco_measure_table)
      find_live(s, section);
  }
}

bool eco_check_late_setting(const eco_model *model, int parameter, const eco_late_setting *late,
                            eco_site site, eco_error *error) {
  search s = {model, late, .name = model->parameters.items[parameter].info.name};
  find_in_scenario(&s, model->plan.scenario);
  return s.live || !s.spent ||
         eco_reject(error, site, "`%s` only %s, so %s", s.name, s.spent, late->advice);
}

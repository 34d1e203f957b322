/* Replays: the input log as an archive. docs/formats.md describes the fields. */
#include <stdio.h>

#include "sim/world.h"

static const eco_archive_kind kind = {"ECOPLAY\n", "replay log", 2};

/* An intervention is stored as four whole numbers and two real ones. */
enum { STEP, KIND, SUBJECT, ID, WHOLES, REALS = 2 };

typedef struct {
  char text[16 + ECO_MAX_NAME];
} field_name;

static field_name field_for(const eco_model *model, int parameter) {
  field_name name;
  snprintf(name.text, sizeof name.text, "parameter/%s",
           eco_model_parameter(model, parameter)->name);
  return name;
}

static bool put_interventions(eco_archive_writer *writer, const eco_world *world,
                              eco_error *error) {
  const eco_intervention *made = world->log.made.buffer.data;
  size_t count = world->log.made.count;
  eco_region region = eco_region_make(&world->state.allocator);
  int64_t *wholes = ECO_NEW(&region, int64_t, WHOLES * count, error);
  double *reals = ECO_NEW(&region, double, REALS *count, error);
  for (size_t i = 0; wholes && reals && i < count; i++) {
    int64_t own[WHOLES] = {made[i].step, made[i].kind, made[i].subject, (int64_t)made[i].id};
    memcpy(wholes + WHOLES * i, own, sizeof own);
    reals[REALS * i] = made[i].x, reals[REALS * i + 1] = made[i].y;
  }
  if (wholes && reals) {
    eco_archive_put(writer, "interventions", ECO_INT64, wholes, WHOLES * count);
    eco_archive_put(writer, "values", ECO_DOUBLE, reals, REALS * count);
  }
  eco_region_free(&region);
  return !eco_failed(error);
}

bool eco_world_save_replay(const eco_world *world, eco_sink *sink, void *context,
                           eco_error *error) {
  eco_error_clear(error);
  if (!world->log.kept)
    return eco_reject(error, ECO_NOWHERE,
                      "a replay needs a world that was created `logged`, and not reseeded");
  eco_archive_writer writer;
  eco_archive_begin(&writer, &kind, sink, context);
  eco_archive_put_text(&writer, "version", eco_version());
  eco_library_store(&world->model->library, &writer);
  eco_archive_put(&writer, "seed", ECO_INT64, &world->state.seed, 1);
  eco_archive_put(&writer, "steps", ECO_INT64, &world->state.steps, 1);
  eco_archive_put(&writer, "hash", ECO_INT64, &(uint64_t){eco_world_hash(world)}, 1);
  for (int i = 0; i < world->model->parameters.count; i++)
    eco_archive_put(&writer, field_for(world->model, i).text, ECO_DOUBLE, &world->log.parameters[i],
                    1);
  return put_interventions(&writer, world, error) && eco_archive_end(&writer, error);
}

eco_model *eco_replay_model(const void *bytes, size_t size, const eco_allocator *allocator,
                            eco_error *error) {
  return eco_stored_model(&kind, bytes, size, allocator, error);
}

static bool get_script(eco_world *world, const eco_archive *archive, int64_t steps,
                       eco_error *error) {
  eco_field wholes = eco_archive_find(archive, "interventions", ECO_INT64),
            reals = eco_archive_find(archive, "values", ECO_DOUBLE);
  size_t count = wholes.count / WHOLES;
  if (!wholes.values || wholes.count % WHOLES || reals.count != REALS * count)
    return eco_archive_refuse(archive, "interventions", error);
  int64_t latest = 0, own[WHOLES];
  double values[REALS];
  for (size_t i = 0; i < count; i++, latest = own[STEP]) {
    memcpy(own, wholes.values + i * sizeof own, sizeof own);
    memcpy(values, reals.values + i * sizeof values, sizeof values);
    if (own[STEP] < latest || own[STEP] > steps || own[KIND] < 0 ||
        own[KIND] >= ECO_INTERVENTION_KINDS || own[SUBJECT] < 0 || own[SUBJECT] > ECO_MAX_VALUES)
      return eco_archive_refuse(archive, "interventions", error);
    eco_intervention *next =
        eco_interventions_grow(&world->log.script, &world->state.allocator, error);
    if (!next) return false;
    *next = (eco_intervention){own[STEP],         (eco_intervention_kind)own[KIND],
                               (int)own[SUBJECT], (uint64_t)own[ID],
                               values[0],         values[1]};
    world->log.script.count++;
  }
  return true;
}

static eco_world *begin_as_logged(const eco_model *model, const eco_archive *archive,
                                  eco_world_options options, eco_error *error) {
  eco_region region = eco_region_make(&model->region.allocator);
  eco_setting *settings = ECO_NEW(&region, eco_setting, model->parameters.count, error);
  options.settings = settings, options.setting_count = model->parameters.count;
  for (int i = 0; settings && i < options.setting_count; i++) {
    settings[i].parameter = i;
    eco_archive_get(archive, field_for(model, i).text, ECO_DOUBLE, &settings[i].value, 1, error);
  }
  eco_archive_get(archive, "seed", ECO_INT64, &options.seed, 1, error);
  eco_world *world = eco_failed(error) ? NULL : eco_world_create(model, &options, error);
  eco_region_free(&region);
  return world;
}

eco_world *eco_world_replay(const eco_model *model, const void *bytes, size_t size,
                            const eco_world_options *options, eco_replay_end *end,
                            eco_error *error) {
  eco_error_clear(error);
  eco_archive archive;
  if (!eco_archive_open(&archive, &kind, bytes, size, error) ||
      !eco_archive_get(&archive, "steps", ECO_INT64, &end->steps, 1, error) ||
      !eco_archive_get(&archive, "hash", ECO_INT64, &end->hash, 1, error))
    return NULL;
  if (end->steps < 0) return eco_archive_refuse(&archive, "steps", error), NULL;
  eco_world *world =
      begin_as_logged(model, &archive, options ? *options : eco_world_defaults(), error);
  const char *version = eco_archive_text(&archive, "version");
  if (world && version && !eco_same(version, eco_version()))
    snprintf(world->log.made_by, sizeof world->log.made_by, "%s", version);
  if (world && get_script(world, &archive, end->steps, error) && eco_log_play(world, error))
    return world;
  eco_world_destroy(world);
  return NULL;
}

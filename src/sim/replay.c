/* Replays: the input log as an archive. docs/formats.md describes the fields. */
#include <stdio.h>

#include "sim/world.h"

static const eco_archive_kind kind = {"ECOPLAY\n", "replay log", 2};

/* An intervention is stored as four whole numbers and two real ones. */
enum { STEP, KIND, SUBJECT, ID, WHOLES, REALS = 2 };

static eco_field_name field_for(const eco_model *model, int parameter) {
  return eco_name_field("parameter", eco_model_parameter(model, parameter)->name, "");
}

static bool put_interventions(eco_archive_writer *writer, const eco_world *world,
                              eco_error *error) {
  const eco_interventions *made = &world->log.made;
  eco_region region = eco_region_make(&world->state.allocator);
  int64_t *wholes = ECO_NEW(&region, int64_t, WHOLES * made->count, error),
          *sizes = ECO_NEW(&region, int64_t, made->count, error);
  double *reals = ECO_NEW(&region, double, REALS * made->count, error);
  char *data = ECO_NEW(&region, char, made->size, error);
  size_t size = 0;
  for (size_t i = 0; !eco_failed(error) && i < made->count; i++) {
    eco_intervention in = eco_intervention_at(made, i);
    memcpy(wholes + WHOLES * i, (int64_t[]){in.step, in.kind, in.subject, (int64_t)in.id},
           WHOLES * sizeof *wholes);
    reals[REALS * i] = in.x, reals[REALS * i + 1] = in.y, sizes[i] = (int64_t)in.size;
    if (in.size) memcpy(data + size, in.data, in.size), size += in.size;
  }
  if (!eco_failed(error)) {
    eco_archive_put(writer, "interventions", ECO_INT64, wholes, WHOLES * made->count);
    eco_archive_put(writer, "values", ECO_DOUBLE, reals, REALS * made->count);
    if (size) eco_archive_put(writer, "sizes", ECO_INT64, sizes, made->count);
    if (size) eco_archive_put(writer, "data", ECO_BYTES, data, size);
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
  if (world->log.start.size)
    eco_archive_put(&writer, "start", ECO_BYTES, world->log.start.buffer.data,
                    world->log.start.size);
  return put_interventions(&writer, world, error) && eco_archive_end(&writer, error);
}

eco_model *eco_replay_model(const void *bytes, size_t size, const eco_allocator *allocator,
                            eco_error *error) {
  return eco_stored_model(&kind, bytes, size, allocator, error);
}

static bool get_script(eco_world *world, const eco_archive *archive, int64_t steps,
                       eco_error *error) {
  eco_field wholes = eco_archive_find(archive, "interventions", ECO_INT64),
            reals = eco_archive_find(archive, "values", ECO_DOUBLE),
            sizes = eco_archive_find(archive, "sizes", ECO_INT64),
            data = eco_archive_find(archive, "data", ECO_BYTES);
  size_t count = wholes.count / WHOLES;
  if (!wholes.values || wholes.count % WHOLES || reals.count != REALS * count ||
      (sizes.values && sizes.count != count))
    return eco_archive_refuse(archive, "interventions", error);
  int64_t latest = world->state.steps, own[WHOLES];
  uint64_t size = 0;
  double values[REALS];
  for (size_t i = 0; i < count; i++, latest = own[STEP]) {
    memcpy(own, wholes.values + i * sizeof own, sizeof own);
    memcpy(values, reals.values + i * sizeof values, sizeof values);
    if (sizes.values) memcpy(&size, sizes.values + i * sizeof size, sizeof size);
    if (size > data.count || own[STEP] < latest || own[STEP] > steps || own[KIND] < 0 ||
        own[KIND] >= ECO_INTERVENTION_KINDS || own[SUBJECT] < 0 || own[SUBJECT] > ECO_MAX_VALUES)
      return eco_archive_refuse(archive, "interventions", error);
    eco_intervention next = {own[STEP],         (eco_intervention_kind)own[KIND],
                             (int)own[SUBJECT], (uint64_t)own[ID],
                             values[0],         values[1],
                             data.values,       (size_t)size};
    if (!eco_interventions_add(&world->log.script, next, &world->state.allocator, error))
      return false;
    if (size) data.values += size, data.count -= (size_t)size;
  }
  return true;
}

static eco_world *begin_at(const eco_model *model, eco_field start, eco_world_options options,
                           eco_error *error) {
  options.setting_count = 0;
  eco_world *world = eco_world_restore(model, start.values, start.count, &options, error);
  if (!world || !options.logged ||
      (eco_log_begin(world, error) &&
       (eco_pile_add(&world->log.start, start.values, start.count) || eco_out_of_memory(error))))
    return world;
  eco_world_destroy(world);
  return NULL;
}

static eco_world *begin_as_logged(const eco_model *model, const eco_archive *archive,
                                  eco_world_options options, eco_error *error) {
  eco_field start = eco_archive_find(archive, "start", ECO_BYTES);
  if (start.values) return begin_at(model, start, options, error);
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

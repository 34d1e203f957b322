/* The core's calls that take or give structures, with arguments that JavaScript can pass. The rest
 * are exported as they are; see cmake/lab.cmake. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reply.h"
#include "sim/world.h"

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name

eco_document *FROM_PAGE(page_load)(const char *name, const char *from);

/* Gives a block from malloc, or NULL. */
char *FROM_PAGE(page_read)(const char *name, const char *from, size_t *size);

eco_error *LAB_EXPORT(lab_error)(void) {
  static eco_error error;
  return &error;
}

void LAB_EXPORT(lab_refuse)(const char *message, const char *file, int line, int column) {
  eco_error *error = lab_error();
  *error = (eco_error){.status = ECO_BAD_INPUT, .line = line, .column = column};
  snprintf(error->file, sizeof error->file, "%s", file);
  snprintf(error->message, sizeof error->message, "%s", message);
}

bool LAB_EXPORT(lab_token)(eco_document *document, eco_token_kind kind, const char *text,
                           const char *anchor, int line, int column) {
  return eco_document_add(document, &(eco_token){kind, text, anchor, line, column}, lab_error());
}

static eco_document *load(void *context, const char *name, const char *from, eco_error *error) {
  (void)context, (void)error;
  return page_load(name, from);
}

static bool read(void *context, const char *name, const char *from, eco_sink *sink,
                 void *sink_context, eco_error *error) {
  (void)context, (void)error;
  size_t size = 0;
  char *bytes = page_read(name, from, &size);
  bool given = bytes && sink(sink_context, bytes, size);
  free(bytes);
  return given;
}

const eco_loader lab_loader = {load, NULL, read};

eco_model *LAB_EXPORT(lab_compile)(const char *name) {
  return eco_model_compile(name, &lab_loader, NULL, lab_error());
}

double LAB_EXPORT(lab_read_setting)(const eco_model *model, const char *name, const char *text) {
  eco_setting setting;
  return eco_model_read_setting(model, name, text, &setting, lab_error()) ? setting.value
                                                                          : (double)NAN;
}

/* `values` has one for every parameter. */
eco_world *LAB_EXPORT(lab_create)(const eco_model *model, uint64_t seed, const double *values) {
  int count = eco_model_about(model)->parameter_count;
  eco_setting *settings = calloc((size_t)count + 1, sizeof *settings);
  if (!settings) return lab_refuse("out of memory", "", 0, 0), NULL;
  for (int i = 0; i < count; i++) settings[i] = (eco_setting){i, values[i]};
  eco_world_options options = {
      .seed = seed, .settings = settings, .setting_count = count, .logged = true};
  eco_world *world = eco_world_create(model, &options, lab_error());
  free(settings);
  return world;
}

bool LAB_EXPORT(lab_set)(eco_world *world, int parameter, double value) {
  return eco_world_set(world, (eco_setting){parameter, value}, lab_error());
}

/* False if all that the parameter does in this run is over. */
bool LAB_EXPORT(lab_heeds)(const eco_world *world, int parameter, double value) {
  return eco_world_check_late_settings(world, &(eco_setting){parameter, value}, 1, false,
                                       &(eco_error){0});
}

/* Gives the id, or -1. */
double LAB_EXPORT(lab_add)(eco_world *world, int species, double x, double y) {
  uint64_t id;
  return eco_world_add(world, species, x, y, &id, lab_error()) ? (double)id : -1;
}

double LAB_EXPORT(lab_time)(const eco_world *world) { return eco_world_about(world).time; }

int LAB_EXPORT(lab_count)(const eco_world *world, int species) {
  return (int)eco_world_census(world, species).count;
}

/* Writes the x and y of the latest step's events of one kind, up to `most`, and says how many. */
size_t LAB_EXPORT(lab_event_places)(const eco_world *world, int kind, float *places, size_t most) {
  size_t count, found = 0;
  const eco_event *events = eco_world_events(world, &count);
  for (size_t i = 0; i < count && found < most; i++)
    if (events[i].kind == kind)
      places[2 * found] = events[i].x, places[2 * found++ + 1] = events[i].y;
  return found;
}

/* Whether an agent is the subject of one of the latest step's events of one kind. */
bool LAB_EXPORT(lab_befell)(const eco_world *world, int kind, int species, double id) {
  size_t count;
  const eco_event *events = eco_world_events(world, &count);
  for (size_t i = 0; i < count; i++)
    if (events[i].kind == kind && events[i].species == species && events[i].id == (uint64_t)id)
      return true;
  return false;
}

/* The height at each corner of a grid over the world. It is NaN where water hides what is known. */
void LAB_EXPORT(lab_survey)(const eco_world *world, int columns, int rows, float *heights) {
  eco_world_info about = eco_world_about(world);
  for (int row = 0; row <= rows; row++)
    for (int column = 0; column <= columns; column++) {
      eco_ground ground =
          eco_world_ground(world, about.width * column / columns, about.height * row / rows);
      *heights++ = ground.water && ground.height >= about.water ? NAN : (float)ground.height;
    }
}

bool LAB_EXPORT(lab_save_replay)(const eco_world *world) {
  reply_clear();
  return eco_world_save_replay(world, reply_bytes, NULL, lab_error());
}

bool LAB_EXPORT(lab_save)(const eco_world *world) {
  reply_clear();
  return eco_world_save(world, reply_bytes, NULL, lab_error());
}

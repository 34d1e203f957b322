/* What the unit tests share. */
#include "support.h"

#include "base/memory.h"

static eco_region region;
static ECO_LIST(eco_model *) models;
static ECO_LIST(eco_world *) worlds;
static eco_error error;

static eco_region *scratch(void) {
  if (!region.allocator.allocate) region = eco_region_make(NULL);
  return &region;
}

static void expect(bool succeeded, const char *yaml) {
  if (!succeeded) fail_msg("%d:%d: %s\n%s", error.line, error.column, error.message, yaml);
}

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
  if (fabs(actual - expected) <= tolerance) return;
  print_error("%s is %.10g, not within %g of %.10g\n", what, actual, tolerance, expected);
  _fail(file, line);
}

const char *text_of(const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  assert_true(vasprintf(&text, format, arguments) >= 0);
  va_end(arguments);
  const char *kept = eco_region_format(scratch(), &error, "%s", text);
  free(text);
  return kept;
}

eco_model *model_of(const char *yaml) {
  eco_model *model = eco_model_load_text("test.yaml", yaml, strlen(yaml), NULL, &error);
  expect(model && ECO_APPEND(scratch(), models, &error, model), yaml);
  return model;
}

trial start_with(eco_model *model, eco_world_options options) {
  eco_world *world = eco_world_create(model, &options, &error);
  expect(world && ECO_APPEND(scratch(), worlds, &error, world), "");
  return (trial){model, world};
}

trial adopt(eco_model *model, eco_world *world, const eco_error *why) {
  if (!world) fail_msg("%s", why->message);
  expect(ECO_APPEND(scratch(), worlds, &error, world), "");
  return (trial){model, world};
}

static void *take_from_region(void *context, size_t size) {
  return eco_region_take(context, size, 1, &error);
}
static void leave_in_region(void *context, void *block) { (void)context, (void)block; }

eco_pile *new_pile(void) {
  static const eco_allocator allocator = {take_from_region, leave_in_region, &region};
  eco_pile *pile = ECO_NEW(scratch(), eco_pile, 1, &error);
  return pile->allocator = &allocator, pile;
}

trial start(uint64_t seed, const char *yaml) {
  return start_with(model_of(yaml), (eco_world_options){.seed = seed});
}

void take_steps(trial t, int steps) {
  for (int i = 0; i < steps; i++) expect(eco_world_step(t.world, &error), "");
}

trial after(int steps, uint64_t seed, const char *yaml) {
  trial t = start(seed, yaml);
  take_steps(t, steps);
  return t;
}

int end_worlds(void **state) {
  (void)state;
  for (int i = 0; i < worlds.count; i++) eco_world_destroy(worlds.items[i]);
  for (int i = 0; i < models.count; i++) eco_model_destroy(models.items[i]);
  memset(&worlds, 0, sizeof worlds);
  memset(&models, 0, sizeof models);
  eco_region_free(scratch());
  eco_error_clear(&error);
  return 0;
}

eco_error failure_of(const char *yaml, int steps) {
  eco_error failure;
  eco_model *model = eco_model_load_text("test.yaml", yaml, strlen(yaml), NULL, &failure);
  eco_world *world = model ? eco_world_create(model, NULL, &failure) : NULL;
  while (world && steps-- && eco_world_step(world, &failure)) continue;
  eco_world_destroy(world);
  eco_model_destroy(model);
  return failure;
}

int species_of(trial t, const char *name) {
  for (int i = 0; eco_model_species(t.model, i); i++)
    if (strcmp(eco_model_species(t.model, i)->name, name) == 0) return i;
  fail_msg("no species %s", name);
  return -1;
}

int count_of(trial t, const char *species) {
  return (int)eco_world_census(t.world, species_of(t, species)).count;
}

double measure_of(trial t, const char *name) {
  double *values = ECO_NEW(scratch(), double, eco_model_about(t.model)->measure_count, &error);
  expect(eco_world_measure(t.world, values, &error), name);
  for (int i = 0; eco_model_measure(t.model, i); i++)
    if (strcmp(eco_model_measure(t.model, i)->name, name) == 0) return values[i];
  fail_msg("no measure %s", name);
  return 0;
}

typedef struct {
  uint64_t id;
  double value;
} keyed;

static int by_id(const void *a, const void *b) {
  uint64_t left = ((const keyed *)a)->id, right = ((const keyed *)b)->id;
  return (left > right) - (left < right);
}

const double *column_of(trial t, const char *species, const char *name) {
  int count = count_of(t, species);
  uint64_t *ids = ECO_NEW(scratch(), uint64_t, count, &error);
  float *values = ECO_NEW(scratch(), float, count, &error);
  keyed *pairs = ECO_NEW(scratch(), keyed, count, &error);
  double *result = ECO_NEW(scratch(), double, count, &error);
  bool wants_ids = strcmp(name, "id") == 0;
  expect(eco_world_read_ids(t.world, species_of(t, species), ids, (size_t)count, &error), "id");
  expect(wants_ids ||
             eco_world_read(t.world, species_of(t, species), name, values, (size_t)count, &error),
         name);
  for (int i = 0; i < count; i++)
    pairs[i] = (keyed){ids[i], wants_ids ? (double)ids[i] : (double)values[i]};
  qsort(pairs, (size_t)count, sizeof *pairs, by_id);
  for (int i = 0; i < count; i++) result[i] = pairs[i].value;
  return result;
}

double mean_of(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += values[i];
  return sum / count;
}

double deviation_of(const double *values, int count) {
  double mean = mean_of(values, count), sum = 0;
  for (int i = 0; i < count; i++) sum += (values[i] - mean) * (values[i] - mean);
  return sqrt(sum / count);
}

static uint64_t generator;

void seed_random(uint64_t seed) {
  generator = seed * 2654435761U;
  for (int i = 0; i < 8; i++) random_between(0, 1);
}

double random_between(double from, double to) {
  generator = generator * 6364136223846793005U + 1442695040888963407U;
  return from + (to - from) * (double)(generator >> 11) / 9007199254740992.0;
}

int random_below(int count) { return (int)random_between(0, count); }

/* Runs a scenario for 100 steps, and prints how many of each species are alive.
 *
 *   cc census.c $(pkg-config --cflags --libs ecotone) -o census && ./census wolf-sheep */
#include <ecotone/ecotone.h>
#include <inttypes.h>
#include <stdio.h>

int main(int count, char **words) {
  eco_error error;
  eco_model *model = eco_model_load(count > 1 ? words[1] : "hunt", NULL, &error);
  eco_world *world = model ? eco_world_create(model, NULL, &error) : NULL;
  bool going = world != NULL;
  for (int step = 0; going && step < 100; step++) going = eco_world_step(world, &error);

  if (going) {
    for (int i = 0; i < eco_model_about(model)->species_count; i++)
      printf("%s %" PRId64 "\n", eco_model_species(model, i)->name,
             eco_world_census(world, i).count);
    printf("hash %016" PRIx64 "\n", eco_world_hash(world));
  } else if (error.line) {
    fprintf(stderr, "%s:%d: %s\n", error.file, error.line, error.message);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  eco_world_destroy(world);
  eco_model_destroy(model);
  return !going;
}

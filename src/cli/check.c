/* ecotone check */
#include <inttypes.h>

#include "cli/command.h"
#include "cli/study_source.h"
#include "cli/terminal.h"
#include "export/glb.h"
#include "model/module.h"
#include "parts/environment/weather.h"
#include "report/page.h"
#include "space/building.h"

static void describe(const char *name, const eco_model *model, const eco_world *world,
                     eco_region *region, eco_error *error) {
  eco_world_info about = eco_world_about(world);
  cli_print(name);
  printf(" is ok: a world of %s x %s m with %s edges, run for %s.\n\nSpecies, and how many start\n",
         eco_friendly(about.width).text, eco_friendly(about.height).text, about.edges,
         eco_friendly_time(about.duration, eco_time_unit_for(about.duration)).text);
  for (int i = 0; eco_model_species(model, i); i++)
    printf("  %-22s %8" PRId64 "\n", eco_model_species(model, i)->name,
           eco_world_census(world, i).count);
  const eco_raster *r = &model->raster;
  if (r->values)
    printf("\nTerrain: %d x %d cells, %d with no data; from %s to %s, mean %s; south-west corner "
           "(%s, %s)\n",
           r->grid.columns, r->grid.rows, r->missing, eco_number_text(r->least, 6).text,
           eco_number_text(r->most, 6).text, eco_number_text(r->mean, 6).text,
           ECO_SHOW(r->grid.west), ECO_SHOW(r->grid.south));
  cli_print_data_accounts(model);
  ECO_EACH_MODULE(module) {
    const char *line = module->describe ? module->describe(&model->plan, region, error) : NULL;
    if (line) printf("\n%s\n", line);
  }
  const eco_building *building = model->plan.layout->building;
  if (building)
    printf("\nThe building has %.0f m along the foot of its walls. Shelters: %d; food: %d; water: "
           "%d; gaps: %d.\n",
           eco_wall_length(building), eco_fixture_count(building, ECO_SHELTER),
           eco_fixture_count(building, ECO_FOOD), eco_fixture_count(building, ECO_WATER),
           eco_fixture_count(building, ECO_GAP));
  if (eco_model_parameter(model, 0)) printf("\nParameters, for --set\n");
  for (int i = 0; eco_model_parameter(model, i); i++) {
    const eco_parameter_info *parameter = eco_model_parameter(model, i);
    const eco_parameter *declared = &model->parameters.items[i];
    printf("  %-22s %8s %-6s ", parameter->name,
           eco_parameter_write(declared, eco_world_parameter(world, i), 6).text,
           declared->written_unit);
    cli_print(parameter->doc);
    for (int j = 0; j < parameter->choice_count; j++)
      printf("%s %s", j ? "," : " One of:", parameter->choices[j]);
    printf("\n");
  }
}

static int check_study(cli_call *call, eco_error *error) {
  eco_path folder;
  eco_study *study = cli_study_from(call, &folder, error);
  if (study) {
    cli_print(cli_value(call, NULL));
    printf(" is ok: %" PRId64 " runs (conditions: %" PRId64 ", seeds: %" PRId64
           "); outcomes: %d; claims: %d.\n",
           eco_study_runs(study), study->design.conditions, study->replicates,
           study->outcomes.count, study->claims.count);
  }
  eco_study_destroy(study);
  return 0;
}

/* Making the world checks what depends on the parameters' values. */
static int check(cli_call *call, eco_error *error) {
  const char *name = cli_value(call, NULL);
  if (cli_names_a_study(name)) return check_study(call, error);
  eco_model *model = cli_load(call, name, error);
  eco_world_options options;
  eco_world *world =
      model && eco_glb_check_all(model, error) && cli_world_options(call, model, &options, error)
          ? eco_world_create(model, &options, error)
          : NULL;
  if (world && eco_weather_check_span(&model->plan, eco_world_about(world).duration, error))
    describe(name, model, world, &call->region, error);
  eco_world_destroy(world);
  eco_model_destroy(model);
  return 0;
}

const cli_command cli_check = {"check", "NAME|FILE", "Look for mistakes in a scenario or a study",
                               1,       1,           (const cli_option[]){CLI_SET_OPTION, {0}},
                               check};
